"""Reads what the page asks for: the name of a command in `do`, and then that command's fields."""

from collections.abc import Callable
from typing import Annotated, Any, get_args, get_type_hints

import msgspec

from device.journal.match import Match
from device.match import events, typed
from rules.moves import Move
from rules.rulings import Refused
from rules.setup import Setup

_COMMANDS = {
    kind.__name__.lower(): kind
    for kind in (*get_args(events.Command), events.Pressed)
    if kind not in (events.Import, events.Teach, events.ShutDown)  # these three cannot come as orders
}
_Label = Annotated[str, msgspec.Meta(max_length=64)]


class _Envelope(msgspec.Struct):
    """The fields that any order may have beside its command's. `events.Request` explains each."""

    version: str | None = None
    id: _Label | None = None
    phone: _Label | None = None
    drop: int = 0
    unsettle: int = 0


class _Setup(msgspec.Struct, forbid_unknown_fields=True):
    game: str
    players: list[str]
    rules: list[str] = []


def read(body: bytes, match_of: Callable[[str | None], Match]) -> events.Request:
    """`match_of` returns the match that a version belongs to, or the match in play for None."""
    try:
        sent = msgspec.json.decode(body, type=dict)
        envelope = msgspec.structs.asdict(msgspec.convert(sent, _Envelope))
        kind = _COMMANDS[sent.pop("do")]
        types = get_type_hints(kind, include_extras=True)
        fields = {
            name: _field(value, types[name], lambda: match_of(envelope["version"]))
            for name, value in sent.items()
            if name not in envelope
        }
        return events.Request(kind(**fields), **envelope)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError, KeyError, TypeError) as error:
        raise Refused("bad-request") from error


def _field(value: Any, type_: Any, match: Callable[[], Match]) -> Any:
    """Converts one field. The rules check a setup or a move, and msgspec checks any other type."""
    if type_ is Setup:
        asked = msgspec.convert(value, _Setup)
        return Setup.agree(asked.game, asked.players, rules=asked.rules)
    if type_ == Move:
        if move := typed.move(msgspec.convert(value, str), match()):
            return move
        raise Refused("bad-request")
    return msgspec.convert(value, type_)
