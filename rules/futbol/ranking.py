"""Which of two hands wins: F3, F4 and F5."""

from collections import Counter
from enum import IntEnum
from functools import cache
from itertools import combinations
from typing import NamedTuple

from rules.dice import in_order, opposite
from rules.game import Verdict
from rules.rulings import Message, rule, say

RANK = {face: rank for rank, face in enumerate("234561")}
_ESCALERAS = ("12345", "23456", "13456")


class Class(IntEnum):
    NOTHING = 0
    PAIR = 1
    TWO_PAIRS = 2
    TRICA = 3
    ESCALERA = 4
    FULL = 5
    POKER = 6
    GRANDE = 7


_BY_GROUPS: dict[tuple[int, ...], Class] = {
    (): Class.NOTHING,
    (2,): Class.PAIR,
    (2, 2): Class.TWO_PAIRS,
    (3,): Class.TRICA,
    (3, 2): Class.FULL,
    (4,): Class.POKER,
    (5,): Class.GRANDE,
}


class Strength(NamedTuple):
    """A hand as a tuple, which is greater for the hand that the laws rank higher."""

    kind: Class
    groups: tuple[int, ...]
    spares: tuple[int, ...]


@cache
def strength(dice: str) -> Strength:
    if in_order(dice) in _ESCALERAS:
        return Strength(Class.ESCALERA, (_ESCALERAS.index(in_order(dice)),), ())
    counted = sorted(((n, RANK[face]) for face, n in Counter(dice).items()), reverse=True)
    return Strength(
        _BY_GROUPS[tuple(n for n, _ in counted if n > 1)],
        tuple(rank for n, rank in counted if n > 1),
        tuple(rank for n, rank in counted if n == 1),
    )


def ahead(first: str, second: str, kickers: bool, shoot_out: bool = False) -> int | None:
    """0 or 1 for the better hand, or None where it takes a shoot-out."""
    a, b = strength(first), strength(second)
    if a.kind == b.kind == Class.NOTHING:
        if not shoot_out:
            return None
    elif not kickers:
        a, b = a._replace(spares=()), b._replace(spares=())
    return None if a == b else int(b > a)


def name(dice: str) -> Message:
    return say("futbol-class", kind=strength(dice).kind.name.lower())


def judge(first: str, second: str, kickers: bool, shoot_out: bool = False) -> Verdict:
    winner = ahead(first, second, kickers, shoot_out)
    if winner is None:
        nothing = strength(first).kind == Class.NOTHING and not shoot_out
        return Verdict(None, rule("F5", "both-nothing" if nothing else "equal-hands"))
    won, lost = (first, second) if winner == 0 else (second, first)
    a, b = strength(won), strength(lost)
    if a.kind != b.kind:
        return Verdict(winner, rule("F3", "beats", won=name(won), lost=name(lost)))
    if a.kind == Class.ESCALERA:
        return Verdict(winner, rule("F3", "higher-escalera", won=won, lost=lost))
    high, low = next((x, y) for x, y in zip(a.groups + a.spares, b.groups + b.spares, strict=True) if x != y)
    faces = list(RANK)
    if a.kind == Class.NOTHING:
        return Verdict(winner, rule("F5", "higher-die", high=faces[high], low=faces[low]))
    key = "higher-group" if a.groups != b.groups else "higher-spare"
    return Verdict(winner, rule("F4", key, hand=name(won), high=faces[high], low=faces[low]))


@cache
def turned(dice: str, volteos: int) -> frozenset[str]:
    """Every hand within reach of one to `volteos` volteos."""
    return frozenset(
        in_order(opposite(face) if n in chosen else face for n, face in enumerate(dice))
        for count in range(1, min(volteos, len(dice)) + 1)
        for chosen in combinations(range(len(dice)), count)
    )
