"""What the page may ask for, checked and turned into the session's commands."""

from collections.abc import Callable
from typing import Annotated, Literal

import msgspec

from device.journal.facts import Counts
from device.journal.match import Equipment, Match
from device.match import events, typed
from rules.rulings import Message, Refused
from rules.setup import Setup

_Pixel = Annotated[int, msgspec.Meta(ge=-(2**16), le=2**16)]


class _Order(msgspec.Struct, tag_field="do", tag=str.lower, forbid_unknown_fields=True, kw_only=True):
    version: str | None = None
    id: Annotated[str, msgspec.Meta(max_length=64)] | None = None
    drop: int = 0


class Call(_Order):
    side: Literal[0, 1]


class Press(_Order):
    button: Literal["left", "middle", "right"]
    held: bool = False


class New(_Order):
    game: str
    players: list[str]
    rules: list[str]
    dice: Literal["pips", "poker"]
    sets: Literal["auto", "1", "2"]
    format: Literal["league", "friendly", "round-robin", "knock-out"] = "league"
    others: tuple[str, ...] | None = None


class Play(_Order):
    line: str


class TakeUp(_Order):
    key: str


class Night(_Order):
    pass


class Wait(_Order):
    name: str
    place: events.Place


class Rename(_Order):
    old: str
    new: str


class Mark(_Order):
    key: str
    counts: Counts


class CallOff(_Order):
    pass


class Speak(_Order):
    language: Literal["es", "en"]


class Pause(_Order):
    paused: bool


class Aim(_Order):
    pass


class Undo(_Order):
    pass


class Redo(_Order):
    pass


class Die(_Order):
    index: int
    seat: int
    old: str
    new: str
    at: tuple[_Pixel, _Pixel] | None = None


class Overrule(_Order):
    index: int


class Strike(_Order):
    index: int


class Enter(_Order):
    line: str
    index: int | None = None


_DECODER = msgspec.json.Decoder(
    Call | Press | New | Speak | Pause | Aim | Undo | Redo | Die | Overrule | Strike | Enter
    | Play | TakeUp | Night | Wait | Rename | Mark | CallOff
)  # fmt: skip


def read(
    body: bytes, match_of: Callable[[str | None], Match], reply: Callable[[Message | None], None]
) -> events.Request:
    """`match_of` gives the match that a version is of, or with none the one in play."""
    try:
        order = _DECODER.decode(body)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise Refused("bad-request") from error
    match = match_of(order.version if isinstance(order, Enter) else None)
    return events.Request(_command(order, match), reply, order.version, order.id, order.drop)


def _command(order: _Order, match: Match) -> events.Command | events.Pressed:  # noqa: C901
    match order:
        case Call():
            return events.Call(order.side)
        case Press():
            return events.Pressed(order.button, order.held)
        case New():
            setup = Setup.agree(order.game, order.players, rules=order.rules)
            equipment = Equipment(order.dice, order.sets).checked(setup.game)
            return events.NewMatch(setup, equipment, order.format, order.others)
        case Play():
            return events.Play(order.line)
        case TakeUp():
            return events.TakeUp(order.key)
        case Night():
            return events.NewNight()
        case Wait():
            return events.Wait(order.name, order.place)
        case Rename():
            return events.Rename(order.old, order.new)
        case Mark():
            return events.Mark(order.key, order.counts)
        case CallOff():
            return events.CallOff()
        case Speak():
            return events.Speak(order.language)
        case Pause():
            return events.Pause(order.paused)
        case Aim():
            return events.Aim()
        case Undo():
            return events.Undo()
        case Redo():
            return events.Redo()
        case Die():
            return events.CorrectDie(order.index, order.seat, order.old, order.new, order.at)
        case Overrule():
            return events.Overrule(order.index)
        case Strike():
            return events.Strike(order.index)
        case Enter() if move := typed.move(order.line, match):
            return events.Insert(move, order.index)
    raise Refused("bad-request")
