"""The chances that all games share. They are estimates, and only their rough size matters.

Other chances are set where they are used. Each game's `gestures.py` gives each of its moves a grade from
OFTEN to HARDLY_EVER, `seats.py` weighs arms and halves, and vision puts a chance in each report.
"""

import math

# Grades of how often a sensible player does something, when he could
OFTEN = 1 / 3
AT_TIMES = 1 / 5
SELDOM = 1 / 15
RARELY = 1 / 30
HARDLY_EVER = 1 / 100
FOUL = 1 / 150

# What happens to dice
LIFTED = 1 / 25  # dice leave the table, and are put back by hand
KNOCKED = 1 / 30  # a throw or a passing hand moves a die
LATE = 1 / 8  # for each die of a throw that comes well after the rest
STRAY = 1 / 30  # dice land on the other player's half, at a table that keeps to its halves
HANDED = 1 / 4  # all five dice are tipped toward someone
IDLE_THROW = 1 / 3000  # dice are thrown, and are no part of the game
IDLE_PUTTING = 1 / 300  # dice are put down, and are no part of the game

# What the camera gets wrong
MISSED = 1 / 100  # a die is missed, or some other thing is taken for a doubtful die
MISTAKEN = 1 / 300  # a die is taken for another, or a throw for a turn by hand
STRANGE_ARM = 1 / 50  # an arm is like none that its player has shown


def cost(chance: float) -> float:
    """The cost of a chance, in nats. Costs add up, and each nat is about three times less likely."""
    return -math.log(chance)
