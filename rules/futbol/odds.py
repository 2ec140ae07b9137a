"""The exact chance of winning a hand with best play on both sides, leaving volteos out."""

from functools import cache

import numpy as np

from rules import keeps
from rules.futbol.ranking import ahead
from rules.keeps import HANDS, INDEX, Chances


@cache
def _wins(kickers: bool) -> Chances:
    """The chance that the row's hand beats the column's. A shoot-out is even."""
    worth = {0: 1.0, 1: 0.0, None: 0.5}
    return np.array([[worth[ahead(a, b, kickers)] for b in HANDS] for a in HANDS])


def chance(mine: str, theirs: str, kickers: bool, they_answer: bool) -> tuple[float, str]:
    """For the player about to re-roll: his chance, and what to keep."""
    if they_answer:
        worth = 1 - (keeps.options(theirs) @ _wins(kickers)).max(axis=0)
    else:
        worth = _wins(kickers)[:, INDEX[theirs]]
    return keeps.best(mine, worth)
