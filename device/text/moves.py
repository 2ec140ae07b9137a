"""Moves as messages, so that a correction can quote one in whichever language it is read."""

from functools import reduce

from rules.futbol.pitch import MIDFIELD
from rules.moves import Move, SetRight
from rules.rulings import Message, say

_MOST_LISTED = 3


def named(move: Move) -> Message:
    """A move by itself, without what the laws made of it."""
    if isinstance(move, SetRight):
        return say("move", kind="SetRight", changes=_changes(move))
    details = {name: getattr(move, name) for name in ("seat", "dice", "face") if hasattr(move, name)}
    return say("move", kind=type(move).__name__, **details)


def zone_name(zone: int) -> Message:
    return say("zone", zone=zone, seat=int(zone > MIDFIELD))


def _changes(move: SetRight) -> Message:
    parts = [say("set-captain", seat=move.captain)] if move.captain is not None else []
    if move.ball is not None:
        parts.append(zone_name(move.ball))
    for name, counts in (("score", move.score), ("volteos", move.volteos)):
        if counts:
            parts.append(say(f"set-{name}", counts="-".join(map(str, counts))))
    return _joined(parts or [say("set-right")])


def listed(moves: list[Move]) -> Message:
    more = [say("as-is", text="…")] if moves[_MOST_LISTED:] else []
    return _joined([*map(named, moves[:_MOST_LISTED]), *more])


def _joined(parts: list[Message]) -> Message:
    return reduce(lambda first, then: say("and-then", first=first, then=then), parts)
