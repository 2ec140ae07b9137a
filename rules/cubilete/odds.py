"""The exact chance of reaching a wanted hand with the throws that are left."""

from collections.abc import Callable, Sequence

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
    return win, _in_faces_of(mine, keep)


def _in_faces_of(mine: str, pips: str) -> str:
    return pips if mine[0] in PIPS else in_order(pips.translate(ranking.AS_POKER))


def of_the_round(
    mine: str, earlier: Sequence[str], later: int, their_throws: Sequence[int], tie: float
) -> tuple[float, str]:
    """The chance of taking the round if so many `later` players each play to beat it, and what to keep.

    `their_throws` is how many each will have, by how many this player leaves unused. `tie` is the chance that
    a hand wins against an earlier one that is as good.
    """
    groups = sorted({*map(ranking.group, HANDS)})
    rank = np.array([groups.index(ranking.group(hand)) for hand in HANDS])
    carabina = np.array([bool(ranking.carabina(hand)) for hand in HANDS])
    beats = (rank[:, np.newaxis] > rank) + tie * (rank[:, np.newaxis] == rank)
    to_beat = max(earlier, key=ranking.group, default=None)
    leads = beats[:, INDEX[in_order(to_beat.translate(ranking.AS_PIPS))]] if to_beat else 1

    def stopping(throws: int) -> Chances:
        beaten = beats
        for _ in range(throws - 1):
            beaten = np.maximum(beaten, keeps.best_keep(keeps.kept(beaten)))
        return np.where(carabina, 1, leads * (1 - keeps.outcomes("") @ beaten) ** later)

    *after_throwing, now = map(stopping, their_throws)
    landed, hand = after_throwing[0], in_order(mine.translate(ranking.AS_PIPS))
    for worth_then in after_throwing[1:]:
        landed = np.maximum(worth_then, keeps.best_keep(keeps.kept(landed)))
    chances = [now[INDEX[hand]], *keeps.options(hand)[1:] @ landed]
    best = int(np.argmax(np.round(chances, 12)))
    return float(chances[best]), _in_faces_of(mine, keeps.keeps(hand)[best])
