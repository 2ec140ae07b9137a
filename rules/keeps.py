"""Exact chances of what a re-roll brings, for every choice of dice to keep."""

from collections import Counter
from functools import cache
from itertools import combinations, combinations_with_replacement
from math import factorial, prod

import numpy as np
from numpy.typing import NDArray

from rules.dice import HAND, PIPS, in_order, opposite

Chances = NDArray[np.float64]
Rows = NDArray[np.intp]
# Every set of so many dice, each with its row in an array of what it is worth.
ROWS = [
    {"".join(dice): row for row, dice in enumerate(combinations_with_replacement(PIPS, count))}
    for count in range(HAND + 1)
]
INDEX = ROWS[HAND]
HANDS = tuple(INDEX)
_SAME_WORTH = 1e-12


@cache
def keeps(hand: str) -> tuple[str, ...]:
    """Every set of dice that can be kept from this hand, from standing pat down to throwing all five."""
    return tuple(dict.fromkeys("".join(kept) for n in range(HAND, -1, -1) for kept in combinations(hand, n)))


@cache
def outcomes(kept: str) -> Chances:
    """The chance of ending with each of `HANDS`."""
    chances, count = np.zeros(len(HANDS)), HAND - len(kept)
    for thrown in combinations_with_replacement(PIPS, count):
        orders = factorial(count) // prod(map(factorial, Counter(thrown).values()))
        chances[INDEX[in_order((*kept, *thrown))]] = orders / 6**count
    return chances


@cache
def options(hand: str) -> Chances:
    """A row of `outcomes` for each of `keeps`."""
    return np.array([outcomes(kept) for kept in keeps(hand)])


def best(hand: str, worth: Chances) -> tuple[float, str]:
    """The best worth that one re-roll can expect, and what to keep. Of equal keeps it gives the largest."""
    values = options(hand) @ worth
    choice = int(np.argmax(values >= values.max() - _SAME_WORTH))
    return float(values[choice]), keeps(hand)[choice]


# The functions below treat all hands at once. An array of worths has a row a hand and a column a case.


@cache
def _with_one_more(count: int) -> Rows:
    return np.array([[ROWS[count + 1][in_order(few + face)] for few in ROWS[count]] for face in PIPS])


@cache
def _with_one_fewer(count: int) -> Rows:
    return np.array([[ROWS[count - 1][few[:n] + few[n + 1 :]] for few in ROWS[count]] for n in range(count)])


@cache
def with_turned(count: int) -> Rows:
    """For each way to turn so many dice over, the row that each hand then has."""

    def turned(hand: str, which: tuple[int, ...]) -> str:
        return in_order(opposite(face) if n in which else face for n, face in enumerate(hand))

    ways = combinations(range(HAND), count)
    return np.array([[INDEX[turned(hand, which)] for hand in HANDS] for which in ways])


def _reduced(how: np.ufunc, worth: Chances, ways: Rows) -> Chances:
    """`how.reduce(worth[ways])`, a way at a time so that it stays in the processor's cache."""
    so_far: Chances = worth.take(ways[0], 0)
    for rows in ways[1:]:
        how(so_far, worth.take(rows, 0), out=so_far)
    return so_far


def kept(landed: Chances) -> list[Chances]:
    """The worth of keeping each set of dice, listed by its size. Each is the mean over one more die."""
    worth = [landed]
    for count in reversed(range(HAND)):
        worth.insert(0, _reduced(np.add, worth[0], _with_one_more(count)) / len(PIPS))
    return worth


def best_keep(worth: list[Chances]) -> Chances:
    """For each hand, the most that keeping up to four of its dice is worth, given what `kept` gives."""
    most = worth[0]
    for count in range(1, HAND):
        most = np.maximum(worth[count], _reduced(np.maximum, most, _with_one_fewer(count)))
    return _reduced(np.maximum, most, _with_one_fewer(HAND))
