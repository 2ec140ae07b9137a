"""Exact chances of what a re-roll brings, for every choice of dice to keep."""

from collections import Counter
from functools import cache
from itertools import combinations, combinations_with_replacement
from math import factorial, prod

import numpy as np
from numpy.typing import NDArray

from rules.dice import HAND, PIPS, in_order

Chances = NDArray[np.float64]
HANDS = tuple(map("".join, combinations_with_replacement(PIPS, HAND)))
INDEX = {hand: n for n, hand in enumerate(HANDS)}
_SAME = 1e-12


@cache
def keeps(hand: str) -> tuple[str, ...]:
    """Every choice, from standing pat down to throwing all five."""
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
    """The best that one re-roll can expect, and the most dice that can be kept for it."""
    values = options(hand) @ worth
    choice = int(np.argmax(values >= values.max() - _SAME))
    return float(values[choice]), keeps(hand)[choice]
