"""What the page may ask for, checked and turned into the session's commands."""

from collections.abc import Callable
from typing import Annotated, Literal

import msgspec

from device.journal.facts import Counts
from device.journal.match import Equipment, Match
from device.match import events, typed
from rules.rulings import Message, Refused
from rules.setup import Setup

_Label = Annotated[str, msgspec.Meta(max_length=64)]
_Id = Annotated[int, msgspec.Meta(ge=0, le=2**40)]
_Face = Literal["1", "2", "3", "4", "5", "6", "A", "K", "Q", "J", "T", "9"]


class _Order(msgspec.Struct, tag_field="do", tag=str.lower, forbid_unknown_fields=True, kw_only=True):
    version: str | None = None
    id: _Label | None = None
    phone: _Label | None = None
    drop: int = 0


class Call(_Order):
    side: Annotated[int, msgspec.Meta(ge=0)]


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
    die: int | None = None


class Overrule(_Order):
    index: int


class Strike(_Order):
    index: int


class Enter(_Order):
    line: str
    index: int | None = None


class Set(_Order):
    what: events.Settable
    value: int
    seat: int | None = None


class Agree(_Order):
    pass


class Give(_Order):
    seat: int
    missed: bool


class Judge(_Order):
    hands: Annotated[
        tuple[tuple[int, tuple[tuple[_Id, _Face], ...]], ...], msgspec.Meta(min_length=1, max_length=2)
    ]
    on_the_board: bool = False
    seen_at: Annotated[float, msgspec.Meta(ge=0, le=1e12)] | None = None


_DECODER = msgspec.json.Decoder(
    Call | Press | New | Speak | Pause | Aim | Undo | Redo | Die | Overrule | Strike | Enter
    | Play | TakeUp | Night | Wait | Rename | Mark | CallOff | Set | Agree | Give | Judge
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
    return events.Request(_command(order, match), reply, order.version, order.id, order.phone, order.drop)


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
            return events.CorrectDie(order.index, order.seat, order.old, order.new, order.die)
        case Overrule():
            return events.Overrule(order.index)
        case Strike():
            return events.Strike(order.index)
        case Set():
            return events.Set(order.what, order.value, order.seat)
        case Agree():
            return events.Agree()
        case Give():
            return events.Give(order.seat, order.missed)
        case Judge():
            return events.Judge(order.hands, order.on_the_board, order.seen_at)
        case Enter() if move := typed.move(order.line, match):
            return events.Insert(move, order.index)
    raise Refused("bad-request")
