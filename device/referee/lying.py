"""Groups the dice that lie on the table into hands, for when the players ask to have them judged."""

from functools import lru_cache
from itertools import combinations
from statistics import fmean
from typing import NamedTuple

from device.referee.history import History
from device.referee.placing import spread
from rules.dice import HAND
from vision.table import Die, StillTable

_TWO_HANDS_FROM = 8  # dice. Fewer are one hand, and some spare ones
_MOST_DICE = 12  # hands are looked for among this many of the surest dice
_MISFIT_WIDTHS = 100  # the penalty, in die widths of spread, for each doubtful die or die of another hand

_Owners = frozenset[tuple[int, int]]  # a die's id, and its side


class Lying(NamedTuple):
    side: int
    dice: tuple[Die, ...]  # five, unless fewer show
    on_the_board: bool  # the referee already counts some of them as a hand


def hands_lying(history: History, table: StillTable) -> tuple[Lying, ...]:
    owners = frozenset((one.die.id, side) for side, hand in enumerate(history.layout.hands) for one in hand)
    line = history.seats.line
    return _hands(table.dice, owners, None if line is None else line * table.width)


@lru_cache(maxsize=2)
def _hands(showing: tuple[Die, ...], owners: _Owners, line_px: float | None) -> tuple[Lying, ...]:
    side_of = dict(owners)
    dice = sorted(showing, key=lambda die: (not die.sure, -die.confidence))[:_MOST_DICE]

    def cost(hand: tuple[Die, ...]) -> float:
        sides = [side_of.get(die.id) for die in hand]
        mixed = len(hand) - max(map(sides.count, sides), default=0)
        return spread(hand) + _MISFIT_WIDTHS * (mixed + sum(not die.sure for die in hand))

    def leaning(hand: tuple[Die, ...]) -> float:
        """Positive if the hand seems to be the second side's, by its known dice or else by its half."""
        known = sum(2 * side_of[die.id] - 1 for die in hand if die.id in side_of)
        return known or (fmean(die.x for die in hand) / line_px - 1) / HAND if line_px else 0

    hands = []
    for _ in range(bool(dice) + (line_px is not None and len(dice) >= _TWO_HANDS_FROM)):
        hands.append(min(combinations(dice, min(HAND, len(dice))), key=cost))
        dice = [die for die in dice if die not in hands[-1]]
    hands.sort(key=leaning)
    return tuple(
        Lying(n if hands[1:] else int(leaning(hand) > 0), hand, any(die.id in side_of for die in hand))
        for n, hand in enumerate(hands)
    )
