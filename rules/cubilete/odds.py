"""The exact chance of reaching a wanted hand with the throws that are left."""

from collections.abc import Callable

import numpy as np

from rules import keeps
from rules.cubilete import ranking
from rules.dice import PIPS, in_order
from rules.keeps import HANDS, INDEX, Chances


def worth(wanted: Callable[[str], bool], throws: int) -> Chances:
    """For each of `HANDS`, the chance of ending with a wanted one, playing for it."""
    chances = np.array([wanted(hand) for hand in HANDS], float)
    for _ in range(throws):
        chances = np.array([(keeps.options(hand) @ chances).max() for hand in HANDS])
    return chances


def chance(mine: str, to_beat: str, throws: int) -> tuple[float, str]:
    """The chance of beating a hand, and what to keep, in the faces that `mine` has."""
    hand, target = in_order(mine.translate(ranking.AS_PIPS)), ranking.group(to_beat)

    def beats(dice: str) -> bool:
        return ranking.group(dice) > target and not ranking.carabina(to_beat)

    if not throws:
        return float(worth(beats, 0)[INDEX[hand]]), mine
    win, keep = keeps.best(hand, worth(beats, throws - 1))
    return win, keep if mine[0] in PIPS else in_order(keep.translate(ranking.AS_POKER))
