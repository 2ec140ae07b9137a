"""Which hand takes the round: C3 to C6. Pip dice stand in for poker dice."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from rules.dice import HAND, POKER
from rules.game import Verdict
from rules.rulings import Message, rule, say

STAND_INS = "165432"  # for A K Q J T 9
AS_POKER = str.maketrans(STAND_INS, POKER)
AS_PIPS = str.maketrans(POKER, STAND_INS)
CARABINA_POINTS = {"aces": 10, "naturales": 5, "no-naturales": 2}


def rank(face: str) -> int:
    return -POKER.index(face.translate(AS_POKER))


class Group(NamedTuple):
    """A hand's biggest group, aces included. The tuple is greater for the hand that ranks higher."""

    size: int
    rank: int

    @property
    def face(self) -> str:
        return POKER[-self.rank]


@cache
def group(dice: str) -> Group:
    dice = dice.translate(AS_POKER)
    aces = dice.count("A")
    return max(
        (Group(dice.count(face) + aces, rank(face)) for face in set(dice) - {"A"}), default=Group(aces, 0)
    )


def carabina(dice: str) -> str | None:
    best = group(dice)
    if best.size < HAND or best.face not in "AK":
        return None
    return "aces" if best.face == "A" else "naturales" if len(set(dice)) == 1 else "no-naturales"


def name(dice: str) -> Message:
    best = group(dice)
    return say("cubilete-group", count=best.size, face=best.face)


def best_of(hands: Sequence[str]) -> list[int]:
    best = max(map(group, hands))
    return [n for n, hand in enumerate(hands) if group(hand) == best]


def judge(hands: Sequence[str], first_holds: bool) -> Verdict:
    """The hands come in the order in which they were thrown."""
    for n, hand in enumerate(hands):
        if kind := carabina(hand):
            return Verdict(n, rule("C6", "carabina", kind=kind), CARABINA_POINTS[kind])
    winner, *tied = best_of(hands)
    won = name(hands[winner])
    if not tied:
        runner_up = max((hand for n, hand in enumerate(hands) if n != winner), key=group)
        return Verdict(winner, rule("C3", "group-beats", won=won, lost=name(runner_up)), 1)
    if first_holds:
        return Verdict(winner, rule("C5", "first-holds", hand=won), 1)
    return Verdict(None, rule("C5", "roll-off", hand=won), 0)
