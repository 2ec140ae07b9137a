"""Why a match ended as it did: how much was the dice, and how much the players' choices.

Each throw moves what best play could expect, and each choice keeps it or lowers it. Every such change is
put down to one cause, so a player's shares add up to his result.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Literal, NamedTuple

from rules.rulings import Message, say

Unit = Literal["chance", "goals", "points"]
# `rival` is the other player's choices. `table` is what the table's word or the referee's guess changed.
Cause = Literal["start", "dice", "choices", "rival", "table", "clock", "unplayed"]
_TURNING_POINTS = 3


class Point(NamedTuple):
    """What each seat could expect, after so many moves."""

    moves: int
    expected: tuple[float, ...]


class Swing(NamedTuple):
    """What a hand or a turn did for a player."""

    move: int  # the index of the move that decided the hand or turn
    seat: int
    gain: float


class Mistake(NamedTuple):
    move: int  # the index of the move whose photograph shows the dice that the choice was about
    cost: float
    what: Message


class Ledger(NamedTuple):
    shares: Mapping[Cause, float]
    costliest: Mistake | None

    @property
    def result(self) -> float:
        return sum(self.shares.values())


class Account(NamedTuple):
    unit: Unit
    line: Sequence[Point]
    turning_points: Sequence[Swing] = ()
    ledgers: Sequence[Ledger] = ()  # by seat, once the match is over


def decided_by(results: Iterable[int]) -> dict[int, int]:
    """Maps each hand or turn to the move that decided it. `results` counts those decided after each move."""
    moves, before = dict[int, int](), 0
    for move, count in enumerate(results):
        moves |= dict.fromkeys(range(before, count), move)
        before = count
    return moves


def greatest(swings: Iterable[Swing]) -> list[Swing]:
    """The largest swings, which are the turning points, in the order in which they came."""
    return sorted(sorted(swings, key=lambda swing: -abs(swing.gain))[:_TURNING_POINTS])


def rounded(shares: Mapping[Cause, float], digits: int) -> dict[Cause, float]:
    """The shares, rounded so that they add up to their rounded sum. The dice's share absorbs the error."""
    others: dict[Cause, float] = {
        cause: round(share, digits) for cause, share in shares.items() if cause != "dice"
    }
    dice = round(round(sum(shares.values()), digits) - sum(others.values()), digits)
    return {cause: others.get(cause, dice) for cause in shares}


def signed(amount: float, digits: int = 1) -> str:
    return f"{amount:+.{digits}f}" if round(amount, digits) else "0"


def costing(mistake: Mistake | None, scale: float = 1) -> Message:
    """A mistake in words, with its cost to one decimal, or to two if the cost is under 0.1."""
    if mistake is None:
        return say("flawless")
    cost = mistake.cost * scale
    return say("with-cost", what=mistake.what, cost=f"{-cost:.{1 if cost >= 0.1 else 2}f}")
