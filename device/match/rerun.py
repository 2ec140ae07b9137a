"""The referee's evidence as lines of JSON, from which a match can be refereed again.

A follower is pure, so the same beginning and the same evidence give the same moves.
"""

import dataclasses
import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any, get_args

import msgspec

from device.folders import module_of
from device.journal.codec import ENCODER, SEATS
from device.journal.match import Match, Played, Sets
from device.referee.evidence import Corrected, Evidence, Recorded
from device.referee.follower import Follower, Preferences
from device.referee.gestures import Advise, Gestures, no_advice
from device.referee.history import DiceSeen, Rematch
from rules.moves import Move
from rules.notation import lines, record
from rules.setup import Setup
from vision.table import FACES, Die, Landed, StillTable, Turned


@dataclass(frozen=True)
class Begun:
    """All that a follower knows before its first evidence."""

    setup: Setup
    sets: Sets
    played: Iterable[Recorded]
    lying: StillTable | None
    line: float
    stillness_s: float
    advised: bool  # whether hints choose the box that is offered on a score sheet

    @classmethod
    def at(cls, match: Match, chosen: Preferences) -> "Begun":
        table = chosen.line, chosen.stillness_s, chosen.advise is not no_advice
        return cls(match.setup, match.equipment.sets, match.played, match.lying, *table)

    def follower(self, advise: Advise) -> Follower:
        gestures: Gestures = module_of(self.setup.game.name, "gestures").GESTURES(self.sets, advise)
        preferences = Preferences(self.line, self.stillness_s, advise)
        return Follower.begin(self.setup.start(), [*self.played], self.lying, gestures, preferences)


def moves_from(evidence: Iterable[Begun | Evidence], corrected: bool = True) -> list[Move]:
    """The moves that today's referee makes of the evidence, with or without the table's corrections.

    A restart began another follower from the stored moves. If today's moves differ from those, this stops
    there.
    """
    follower = None
    for given in evidence:
        if isinstance(given, Begun):
            stored = (one.move for one in given.played)
            if follower and any(a != b for a, b in zip(_moves(follower), stored, strict=False)):
                break
            follower = given.follower((lambda game: game.advice()) if given.advised else no_advice)
        elif follower and (corrected or not isinstance(given, Corrected)):
            follower = follower.take(given)
    return _moves(follower) if follower else []


def _moves(follower: Follower) -> list[Move]:
    return [step.move for step in follower.steps if not isinstance(step.move, Rematch)]


# Writing

_WRITTEN: dict[str, Callable[[Any], object]] = {
    "setup": lambda setup: record.write(setup, ()),
    "move": lambda move: lines.write(move, SEATS),
    "played": lambda played: [(lines.write(one.move, SEATS), one.dice) for one in played],
}


def as_line(given: Begun | Evidence) -> bytes:
    """The kind under "is", and then the fields. Moves and the setup are written in the notation."""
    fields = {field.name: getattr(given, field.name) for field in dataclasses.fields(given)}
    return ENCODER.encode_lines([{"is": type(given).__name__, **_converted(fields, _WRITTEN)}])


def _converted(fields: dict[str, Any], by_name: dict[str, Callable[[Any], object]]) -> dict[str, Any]:
    return {name: by_name[name](value) if name in by_name else value for name, value in fields.items()}


# Reading


def _move(line: str) -> Move:
    if (move := lines.parse(line, SEATS, tuple(FACES.values()))) is None:
        raise ValueError("a move is empty")
    return move


_KINDS: dict[str, Any] = {kind.__name__: kind for kind in (Begun, *get_args(Evidence))}
_READ: dict[str, Callable[[Any], object]] = {
    "setup": lambda header: record.read(header).setup,
    "move": _move,
    "played": lambda played: [
        Played(_move(line), 0, dice=dice)
        for line, dice in msgspec.convert(played, list[tuple[str, DiceSeen]])
    ],
    "lying": lambda table: table and StillTable(**_converted(table, _READ)),
    **dict.fromkeys(("dice", "hidden"), lambda dice: msgspec.convert(dice, tuple[Die, ...])),
    "reports": lambda some: tuple(
        msgspec.convert(one, Landed if "thrown" in one else Turned) for one in some
    ),
    **dict.fromkeys(
        ("unseen_s", "seconds"), lambda time: math.inf if time is None else time
    ),  # JSON has no inf
}


def read(text: bytes) -> Iterator[Begun | Evidence]:
    for fields in msgspec.json.Decoder(dict).decode_lines(text):
        yield _KINDS[fields.pop("is")](**_converted(fields, _READ))
