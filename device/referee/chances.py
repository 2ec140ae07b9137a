"""Every chance that the referee weighs, beside those that vision gives with each report.

All are estimates, and only their rough size matters.
"""

import math

# What sensible players do, when there is room for it. Each game says which things are which.
OFTEN = 1 / 3
AT_TIMES = 1 / 5
SELDOM = 1 / 15
RARELY = 1 / 30
HARDLY_EVER = 1 / 100
FOUL = 1 / 150

# What happens to dice
LIFTED = 1 / 25  # they leave the table, and are put back by hand
KNOCKED = 1 / 30  # a throw or a passing hand moves one
LATE = 1 / 8  # for each die of a throw that comes well after the rest
STRAY = 1 / 30  # they land on the other half, at a table that keeps to its halves
HANDED = 1 / 4  # all five are tipped toward someone
IDLE_THROW = 1 / 3000  # they are thrown, and are no part of the game
IDLE_PUTTING = 1 / 300  # ... or put down

# What the camera gets wrong
MISSED = 1 / 100  # a die is missed, or a thing is taken for a doubtful one
MISTAKEN = 1 / 300  # a die is taken for another, or a throw for a turn by hand
STRANGE_ARM = 1 / 50  # an arm is like none that its player has shown


def cost(chance: float) -> float:
    """In nats: one more is about three times less likely."""
    return -math.log(chance)
