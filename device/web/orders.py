"""What the page may ask for, checked and turned into the session's commands."""

from collections.abc import Callable
from dataclasses import fields
from typing import Annotated, Literal

import msgspec

from device.journal import facts
from device.journal.facts import Counts, Format, Pair
from device.journal.match import Equipment, Match
from device.match import events, typed
from rules.rulings import Refused
from rules.setup import Setup

_Label = Annotated[str, msgspec.Meta(max_length=64)]
_Id = Annotated[int, msgspec.Meta(ge=0, le=2**40)]
_Score = Annotated[int, msgspec.Meta(ge=0, le=999)]
_Entrant = Annotated[tuple[str, ...], msgspec.Meta(min_length=1, max_length=2)]
_Face = Literal["1", "2", "3", "4", "5", "6", "A", "K", "Q", "J", "T", "9"]


class _Order(msgspec.Struct, tag_field="do", tag=str.lower, forbid_unknown_fields=True, kw_only=True):
    version: str | None = None
    id: _Label | None = None
    phone: _Label | None = None
    drop: int = 0
    unsettle: int = 0


class Call(_Order):
    side: Annotated[int, msgspec.Meta(ge=0)]


class Press(_Order):
    button: Literal["left", "middle", "right"]
    held: bool = False


class _Agreed(_Order):
    game: str
    rules: list[str]
    dice: Literal["pips", "poker"]
    sets: Literal["auto", "1", "2"]


class New(_Agreed):
    players: list[str]
    friendly: bool = False
    others: tuple[str, ...] = ()


class Found(_Agreed):
    name: str
    format: Format
    entrants: tuple[_Entrant, ...]
    by_lot: bool = False


class Play(_Order):
    line: str


class TakeUp(_Order):
    key: str


class NewNight(_Order):
    pass


class Wait(_Order):
    who: str
    place: events.Place


class Meet(_Order):
    name: str
    nickname: str = ""


class Rename(_Order):
    old: str
    new: str
    nickname: str = ""


class Unmerge(_Order):
    person: str


class Mark(_Order):
    key: str
    counts: Counts


class PlayTie(_Order):
    championship: str
    tie: str


class Rest(_Order):
    pass


class Rule(_Order):
    championship: str
    tie: str
    players: Pair
    winner: str | None = None
    score: tuple[_Score, _Score] | None = None


class Withdraw(_Order):
    championship: str
    person: str


class AddEntrant(_Order):
    championship: str
    names: _Entrant


class CallOff(_Order):
    championship: str


class TakeBack(_Order):
    championship: str
    act: str


class Speak(_Order):
    language: Literal["es", "en"]


class Aid(_Order):
    aid: facts.Aid
    on: bool


class WhatIsBest(_Order):
    pass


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
    Call | Press | New | Speak | Pause | Aim | Undo | Redo | Die | Overrule | Strike | Enter | Set | Agree
    | Give | Judge | Play | TakeUp | NewNight | Wait | Meet | Rename | Unmerge | Mark | Found | PlayTie | Rest
    | Rule | Withdraw | AddEntrant | CallOff | TakeBack | Aid | WhatIsBest
)  # fmt: skip


def read(body: bytes, match_of: Callable[[str | None], Match]) -> events.Request:
    """`match_of` gives the match that a version is of, or with none the one in play."""
    try:
        order = _DECODER.decode(body)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise Refused("bad-request") from error
    match = match_of(order.version if isinstance(order, Enter) else None)
    agreed = {name: getattr(order, name) for name in ("version", "id", "phone", "drop", "unsettle")}
    return events.Request(_command(order, match), **agreed)


def _command(order: _Order, match: Match) -> events.Command | events.Pressed:
    match order:
        case Press():
            return events.Pressed(order.button, order.held)
        case New():
            setup = Setup.agree(order.game, order.players, rules=order.rules)
            return events.NewMatch(setup, _equipment(order, setup), order.friendly, order.others)
        case Found():
            setup = Setup.agree(order.game, "AB", rules=order.rules)
            about = order.name, order.format, order.entrants
            return events.Found(*about, setup, _equipment(order, setup), order.by_lot)
        case Die():
            return events.CorrectDie(order.index, order.seat, order.old, order.new, order.die)
        case Enter():
            if move := typed.move(order.line, match):
                return events.Insert(move, order.index)
            raise Refused("bad-request")
    # The rest are the commands of the same names, field for field.
    command: type[events.Command] = getattr(events, type(order).__name__)
    return command(*(getattr(order, field.name) for field in fields(command)))


def _equipment(order: _Agreed, setup: Setup) -> Equipment:
    return Equipment(order.dice, order.sets).checked(setup.game)
