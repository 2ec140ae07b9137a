"""Moves as messages, so that a correction can quote one in whichever language it is read."""

from collections.abc import Sequence
from functools import reduce

from device.match.last_word import last_word_of
from rules.moves import Move, SetRight
from rules.rulings import Message, say

_MOST_LISTED = 3
_DETAILS = ("seat", "dice", "face", "name", "box")


def named(move: Move, game: str) -> Message:
    """Names a move, without its rulings."""
    if isinstance(move, SetRight):
        changes = last_word_of(game).changes(move) or [say("set-right")]
        return say("move", kind="SetRight", changes=joined(changes))
    details = {name: value for name in _DETAILS if (value := getattr(move, name, None)) is not None}
    return say("move", kind=type(move).__name__, **details)


def listed(moves: Sequence[Move], game: str) -> Message:
    more = [say("as-is", text="…")] if moves[_MOST_LISTED:] else []
    return joined([*(named(move, game) for move in moves[:_MOST_LISTED]), *more])


def joined(parts: list[Message]) -> Message:
    return reduce(lambda first, then: say("and-then", first=first, then=then), parts)
