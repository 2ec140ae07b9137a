"""The captain's chance before every hand of a match, with best play on both sides.

A position is the goals that each still needs, the volteos that each has left, and the zone. Goals and volteos
only run down, so positions are solved from the end of the match back. The ball can go to and fro for ever,
so the ten positions that differ only in the zone and the captain are solved together, as a fixed point.
"""

import threading
from collections.abc import Callable
from dataclasses import dataclass, replace
from hashlib import sha256
from io import BytesIO
from itertools import product

import numpy as np

from rules.cache import Cache
from rules.futbol.house import House
from rules.futbol.pitch import ZONES, Pitch
from rules.futbol.stakes import Stakes, Volteos
from rules.keeps import Chances
from rules.rulings import Refused

VERSION = 1  # of what is cached. It changes with anything that changes a chance
_CLOSE_ENOUGH = 2e-6  # a solve stops once one more hand moves no chance by this much
_MOST_GUESSES = 40  # Broyden's method takes under ten. After this many, plain iteration takes over
_SPARE_BYTES = 4_000_000
_MOST_WORK = 60_000  # in the units of `_work`, in which `oruro` is 950


@dataclass(frozen=True, eq=False)
class Solution:
    house: House
    # Indexed by the goals that each side needs less one, each side's volteos, and the zone. NaN is unsolved.
    chances: Chances

    def covers(self, goals: int, volteos: int) -> bool:
        """Whether it has every match to so many goals, with so many volteos each."""
        last = self.chances[
            goals - 1 : goals, goals - 1 : goals, volteos : volteos + 1, volteos : volteos + 1
        ]
        return bool(np.isfinite(last).any())

    def chance(self, pitch: Pitch, volteos: Volteos) -> float:
        """Seat 0's chance. Here a score counts up to 0, which wins: at (-1, -3) seat 0 needs one goal."""
        first, second = pitch.score
        if first >= 0 or second >= 0:
            return float(first > second)
        if pitch.captain == 0:
            return self.chances.item(-1 - first, -1 - second, *volteos, pitch.ball)
        return 1 - self.chances.item(-1 - second, -1 - first, *volteos[::-1], pitch.zone(1))


def _fixed_point(step: Callable[[Chances], Chances], guess: Chances, inverse: Chances) -> Chances:
    """Solves step(x) = x by Broyden's method, and updates its `inverse` Jacobian in place for reuse."""
    gap = step(guess) - guess
    for _ in range(_MOST_GUESSES):
        move = inverse @ gap
        if abs(gap).max() < _CLOSE_ENOUGH:
            return guess + move
        guess, last_gap = guess + move, gap
        gap = step(guess) - guess
        expected = inverse @ (last_gap - gap)
        inverse += np.outer(move - expected, move @ inverse) / (move @ expected)
    inverse[:], guess = np.identity(len(guess)), np.full_like(guess, 0.5)
    while abs((after := step(guess)) - guess).max() >= _CLOSE_ENOUGH:
        guess = after
    return guess


def _solve_together(solution: Solution, sides: list[tuple[int, ...]], inverse: Chances) -> None:
    """Solves all zones of one score. `sides` has its goals and volteos as seen by each possible captain."""
    where = tuple(zip(*sides, strict=True))
    hands = [
        (Stakes(solution.house, Pitch(zone, (-1 - mine, -1 - theirs), 0), solution.chance), tuple(volteos))
        for mine, theirs, *volteos in sides
        for zone in range(ZONES)
    ]

    def one_more_hand(guess: Chances) -> Chances:
        solution.chances[where] = guess.reshape(-1, ZONES)
        return np.array([stakes.before_throws(volteos) for stakes, volteos in hands])

    first_guess = np.concatenate([_similar_chances(solution.chances, side) for side in sides])
    solution.chances[where] = _fixed_point(one_more_hand, first_guess, inverse).reshape(-1, ZONES)


def _similar_chances(chances: Chances, side: tuple[int, ...]) -> Chances:
    """The chances of a solved position that is much like this one."""
    mine, theirs, my_volteos, their_volteos = side
    if my_volteos or their_volteos:
        return np.asarray(chances[mine, theirs, max(0, my_volteos - 1), max(0, their_volteos - 1)])
    return np.linspace(0.3, 0.7, ZONES)


def solve(house: House, goals: int, volteos: int, known: Solution | None = None) -> Solution:
    """A solution that `covers` these goals and volteos, and keeps all that is `known`."""
    # Freeing one large block makes glibc keep that much spare. Without it, page faults take most of the time.
    np.empty(_SPARE_BYTES, np.uint8)
    wanted = (goals, goals, volteos + 1, volteos + 1, ZONES)
    chances = np.full(np.maximum(wanted, known.chances.shape) if known else wanted, np.nan)
    if known:
        chances[tuple(map(slice, known.chances.shape))] = known.chances
    solution, inverses = Solution(house, chances), dict[object, Chances]()
    for side in product(*map(range, wanted[:-1])):
        if np.isnan(chances[side][0]):
            sides = list(dict.fromkeys([side, (side[1], side[0], side[3], side[2])]))
            inverse = inverses.setdefault((len(sides), side[2:]), np.identity(len(sides) * ZONES))
            _solve_together(solution, sides, inverse)
    return solution


def _work(goals: int, volteos: int) -> float:
    """The size of a solve: its positions, weighted by the number of ways to spend the volteos."""
    ways = (volteos + 1) ** 2
    return goals**2 * ZONES * ways * (1 + ways / 50)


def check_size(goals: int, volteos: int) -> None:
    if _work(goals, volteos) > _MOST_WORK:
        raise Refused("too-big-to-solve", goals=goals, volteos=volteos)


_solving: dict[House, threading.Lock] = {}
_solutions: dict[House, Solution] = {}


def solved(house: House, goals: int, volteos: int, cache: Cache) -> Solution:
    """Solves only what neither this process nor the cache has. Matches of any length share one solution."""
    house = replace(house, goals=1, minutes=0, level="golden-goal", volteos=0)
    name = f"futbol-{VERSION}-{sha256(repr(house).encode()).hexdigest()[:16]}"
    if (known := _solutions.get(house)) and known.covers(goals, volteos):
        return known
    check_size(goals, volteos)
    with _solving.setdefault(house, threading.Lock()):
        known = _solutions.get(house)
        if not (known and known.covers(goals, volteos)) and (stored := cache.get(name)):
            known = Solution(house, np.load(BytesIO(stored)))
        if not (known and known.covers(goals, volteos)):
            known = solve(house, goals, volteos, known)
            np.save(file := BytesIO(), known.chances)
            cache[name] = file.getvalue()
        _solutions[house] = known
    return known
