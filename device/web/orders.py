"""What the page may ask for, checked and turned into the session's commands."""

from typing import Literal

import msgspec

from device.journal.match import Equipment, Match
from device.match import events
from rules.notation import lines
from rules.rulings import Refused
from rules.setup import Setup


class _Order(msgspec.Struct, tag_field="do", tag=str.lower, forbid_unknown_fields=True, kw_only=True):
    version: str | None = None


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


class Overrule(_Order):
    index: int


class Strike(_Order):
    index: int


class Enter(_Order):
    line: str
    index: int | None = None


_DECODER = msgspec.json.Decoder(
    Call | Press | New | Speak | Pause | Aim | Undo | Redo | Die | Overrule | Strike | Enter
)


def read(body: bytes, match: Match) -> tuple[events.Command | events.Pressed, str | None]:
    """The command, and the version of the record that it was made for."""
    try:
        order = _DECODER.decode(body)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise Refused("bad-request") from error
    return _command(order, match), order.version


def _command(order: _Order, match: Match) -> events.Command | events.Pressed:
    match order:
        case Call():
            return events.Call(order.side)
        case Press():
            return events.Pressed(order.button, order.held)
        case New():
            setup = Setup.agree(order.game, order.players, rules=order.rules)
            return events.NewMatch(setup, Equipment(order.dice, order.sets).checked(setup.game))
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
            return events.CorrectDie(order.index, order.seat, order.old, order.new)
        case Overrule():
            return events.Overrule(order.index)
        case Strike():
            return events.Strike(order.index)
        case Enter() if move := lines.read(order.line, match.players, match.game.kinds):
            return events.Insert(move, order.index)
    raise Refused("bad-request")
