"""What one hand is worth with best play, for every pair of hands at once.

Here the captain is always seat 0, and a worth is his chance: he raises it, and the other lowers it.
A table has a row for each hand of the captain's, and a column for each of the other's.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import product
from statistics import fmean
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rules import keeps
from rules.futbol.house import House
from rules.futbol.pitch import OWN_FIELD, THEIR_FIELD, Pitch
from rules.futbol.ranking import ahead
from rules.keeps import HANDS, Chances

Volteos = tuple[int, ...]  # left, by seat
Worth = Callable[[Pitch, Volteos], float]  # the captain's chance before the next hand
Ranks = NDArray[np.unsignedinteger[Any]]

CAPTAIN, OTHER, LEVEL = 0, 1, 2  # who is ahead
BEST = (np.maximum, np.minimum)  # for each seat
THROWN = keeps.outcomes("")
_ORDERS_KEPT = 24  # of 64 kB each


@cache
def who_is_ahead(kickers: bool, shoot_out: bool = False) -> NDArray[np.intp]:
    leaders = (ahead(mine, theirs, kickers, shoot_out) for mine, theirs in product(HANDS, HANDS))
    return np.fromiter((LEVEL if seat is None else seat for seat in leaders), np.intp).reshape(len(HANDS), -1)


@lru_cache(maxsize=_ORDERS_KEPT)
def _after_volteos(order: tuple[int, ...], volteos: Volteos, free: int | None, kickers: bool) -> Ranks:
    """The ending that each pair of hands comes to, as its rank among all the endings.

    `order` has the ranks, by the volteos that each has left and then by who is ahead. No die is thrown from
    here on, so only that order matters, and it is the same for many positions. `free` has a free volteo.
    """
    leader, turned = who_is_ahead(kickers), keeps.with_turned(1)
    ranks = np.array(order, np.min_scalar_type(len(order))).reshape(volteos[0] + 1, volteos[1] + 1, -1)
    # Only the player who is not ahead may turn. These masks give any other volteo the worst rank for him.
    captain_may = (leader != CAPTAIN).astype(ranks.dtype)
    other_may_not = (leader == OTHER) * ranks.max()

    def choosing(endings: Ranks, captains: Ranks | None, others: Ranks | None) -> Ranks:
        """`captains` and `others` are the tables after a volteo by each. If level, the other goes first."""
        table = endings.take(leader)
        if captains is not None:
            table = np.maximum(table, captains.take(turned, 0).max(0) * captain_may)
        if others is not None:
            turning = others.T.take(turned, 0).min(0).T
            table = np.minimum(table, np.maximum(turning, other_may_not))
        return table

    counted: dict[Volteos, Ranks] = {}
    with_free: dict[Volteos, Ranks] = {}
    for left in product(range(volteos[0] + 1), range(volteos[1] + 1)):
        fewer = (left[0] - 1, left[1]), (left[0], left[1] - 1)
        counted[left] = choosing(ranks[left], *map(counted.get, fewer))
        if free is not None and left[free] == volteos[free]:
            after = [counted[left] if seat == free else with_free.get(fewer[seat]) for seat in (0, 1)]
            with_free[left] = choosing(ranks[left], *after)
    return (counted if free is None else with_free)[volteos]


def _rerolled(table: Chances) -> Chances:
    """The table before the best re-roll, or none, of the player who has its rows and wants it high."""
    return np.maximum(table, keeps.best_keep(keeps.kept(table)))


def before_rerolls(table: Chances, rerolls: Sequence[bool]) -> Chances:
    """The table before the re-rolls. The other player re-rolls first, and the captain sees the result."""
    if rerolls[CAPTAIN]:
        table = _rerolled(table)
    return -_rerolled(np.negative(table.T, order="C")).T if rerolls[OTHER] else table


@lru_cache(maxsize=256)
def _where_it_may_go(house: House, pitch: Pitch, winner: int, shot: bool) -> tuple[Pitch, list[Pitch]]:
    kicks = range(1, 7) if pitch.may_clear(winner, house, shot) else ()
    return pitch.won_by(winner, shot), [pitch.cleared_by(winner, pips, house, shot) for pips in kicks]


@dataclass(frozen=True)
class Stakes:
    """A hand on this pitch, given the `worth` of each place where it may leave the ball."""

    house: House
    pitch: Pitch
    worth: Worth

    def ways_on(self, winner: int, volteos: Volteos, shot: bool) -> list[float]:
        """The worth of moving the ball as usual and, if he may take one, of a despeje."""
        moved, cleared = _where_it_may_go(self.house, self.pitch, winner, shot)
        despeje = [fmean([self.worth(pitch, volteos) for pitch in cleared])] if cleared else []
        return [self.worth(moved, volteos), *despeje]

    def endings(self, volteos: Volteos, shot: bool) -> tuple[float, float, float]:
        """The worth if the captain wins, if he loses, and if it goes to a shoot-out, which is even."""
        won, lost = max(self.ways_on(CAPTAIN, volteos, shot)), min(self.ways_on(OTHER, volteos, shot))
        return won, lost, (won + lost) / 2

    def _by_rank(self, volteos: Volteos, shot: bool, free_spent: bool = False) -> tuple[Chances, Ranks]:
        """The worth of each ending, from the lowest, and which one each pair of hands comes to."""
        lefts = product(range(volteos[0] + 1), range(volteos[1] + 1))
        worths, order = np.unique([self.endings(left, shot) for left in lefts], return_inverse=True)
        free = None if free_spent else self.pitch.free_volteo(self.house)
        return worths, _after_volteos(tuple(order.ravel().tolist()), volteos, free, self.house.kickers)

    def before_volteos(self, volteos: Volteos, shot: bool, free_spent: bool) -> Chances:
        worths, ranks = self._by_rank(volteos, shot, free_spent)
        return worths.take(ranks)

    def _by_captains_throw(self, volteos: Volteos, shot: bool) -> Chances:
        """The worth of each first throw. Offsets from the mean fit in float32, which halves the time."""
        worths, ranks = self._by_rank(volteos, shot)
        table = (worths - worths.mean()).astype(np.float32).take(ranks)
        return np.asarray(before_rerolls(table, (not shot, not shot)) @ THROWN + worths.mean())

    def before_throws(self, volteos: Volteos) -> float:
        """The captain throws first, so only he can see his dice and then call a sit down."""
        mode = self.house.sit_down if self.pitch.ball in (OWN_FIELD, THEIR_FIELD) else "off"
        shots = {"off": [False], "always": [True]}.get(mode, [False, True])
        ways = np.array([self._by_captains_throw(volteos, shot) for shot in shots])
        if mode == "called" and self.pitch.attacker == CAPTAIN:
            return float(ways.max(0) @ THROWN)
        return float(BEST[self.pitch.attacker or CAPTAIN].reduce(ways @ THROWN))
