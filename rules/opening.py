"""The opening of a game that goes round: one die each, and those tied for highest throw again."""

from collections.abc import Callable
from typing import NamedTuple

from rules.game import Rulings
from rules.moves import Toss
from rules.rulings import Illegal, rule


class Tossed(NamedTuple):
    openers: tuple[int, ...]  # the seats still in the opening; none once it is settled
    opening: tuple[str, ...]  # their dice so far
    ahead: int | None  # once all have thrown, the first seat with the highest die
    rulings: Rulings


def toss(
    law: str, rank: Callable[[str], int], openers: tuple[int, ...], opening: tuple[str, ...], move: Toss
) -> Tossed:
    if not openers:
        raise Illegal(law, "toss-over")
    if move.seat != (due := openers[len(opening)]):
        raise Illegal(law, "out-of-turn", seat=move.seat, other=due)
    opening, tossed = (*opening, move.face), rule(law, "tossed", seat=move.seat, face=move.face)
    if len(opening) < len(openers):
        return Tossed(openers, opening, None, (tossed,))
    highest = max(map(rank, opening))
    tied = tuple(seat for seat, face in zip(openers, opening, strict=True) if rank(face) == highest)
    if tied[1:]:
        return Tossed(tied, (), tied[0], (tossed, rule(law, "toss-tied")))
    return Tossed((), (), tied[0], (tossed, rule(law, "leads", seat=tied[0])))
