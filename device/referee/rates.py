"""How often cameras err and hands do things: one model, for every game.

All are estimates, and only their rough size matters. `python -m benchmarks.pixels rates` measures the
camera's on renders, to compare; real tables are harder.
"""

import math
from dataclasses import dataclass


@dataclass(frozen=True)
class Rates:
    # The camera
    die_missed: float = 1 / 100  # a table lacks a die that is there
    face_misread: float = 1 / 200  # a sure reading is wrong
    arm_missed: float = 1 / 25  # dice come with no arm, at a table where arms are seen
    arm_misplaced: float = 1 / 150  # ... or with one that seems to come from another player's seat
    stop_unseen: float = 1 / 25  # a hand changed a die, and was not seen to stop at it
    false_roll: float = 1 / 20  # dice that were put down seem to have rolled

    # Hands
    moved: float = 1 / 8  # dice are slid, sorted or turned
    lifted: float = 1 / 25  # dice leave the table, and are put back by hand
    at_once: float = 1 / 25  # dice are picked up and thrown with no still table in between
    late: float = 1 / 8  # for each die of a throw that comes into view well after the rest
    turned_elsewhere: float = 1 / 20  # a die is turned and not left where it lay
    knocked: float = 1 / 30  # a throw or a passing hand knocks a die to another face
    jumbled: float = 1 / 20  # dice are tipped toward someone, or lie in a cup or a palm
    idle: float = 1 / 3000  # dice land that are no part of the game

    # Chance
    lands_near: float = 1 / 10  # a thrown die stops within two widths of where it lay
    lands_in_place: float = 1 / 2000  # ... or on the very spot, at the same angle


def cost(chance: float) -> float:
    """In nats: one more is about three times less likely."""
    return -math.log(chance)
