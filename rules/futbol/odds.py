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


@cache
def _wins_after_their_reroll(theirs: str, kickers: bool) -> Chances:
    """The chance that each hand still wins after the opponent's best re-roll from `theirs`."""
    return np.asarray(1 - (keeps.options(theirs) @ _wins(kickers)).max(axis=0))


def chance(mine: str, theirs: str, kickers: bool, they_answer: bool) -> tuple[float, str]:
    """For the player about to re-roll: his chance, and what to keep."""
    worth = _wins_after_their_reroll(theirs, kickers) if they_answer else _wins(kickers)[:, INDEX[theirs]]
    return keeps.best(mine, worth)
