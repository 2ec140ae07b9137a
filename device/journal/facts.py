"""What is decided at the table between and around matches. The journal keeps these in order, for good."""

from typing import Literal

import msgspec

from device.journal.match import Sets
from device.text import Language
from vision.table import DiceKind

Counts = Literal["league", "friendly", "removed"]
TournamentKind = Literal["round-robin", "knock-out"]


class _Fact(msgspec.Struct, frozen=True, tag_field="fact", tag=str.lower, kw_only=True):
    at: str = ""  # local time, ISO 8601. A Pi's clock may be wrong, so order never comes from this


class NewNight(_Fact, frozen=True):
    key: str


class Began(_Fact, frozen=True):
    """This match is now the one on the board, for the first time or again."""

    match: str
    over: bool = False  # it is back only because the one after it was undone
    after: str | None = None  # the match before, if play itself began this one


class Renamed(_Fact, frozen=True):
    """Holds for the matches begun before it, so that someone else can later go by the old name."""

    old: str
    new: str


class Marked(_Fact, frozen=True):
    match: str
    counts: Counts


class Queued(_Fact, frozen=True):
    waiting: tuple[str, ...]


class Drawn(_Fact, frozen=True):
    """A tournament begins. Its results are those of the matches that follow."""

    kind: TournamentKind
    entrants: tuple[str, ...]
    game: str
    rules: tuple[str, ...]
    dice: DiceKind
    sets: Sets


class CalledOff(_Fact, frozen=True):
    """The tournament is over, finished or not."""


class Spoke(_Fact, frozen=True):
    language: Language


class Configured(_Fact, frozen=True):
    """What the settings file said at a start, so that the next can tell what has been edited since."""

    settings: dict[str, str]


Fact = NewNight | Began | Renamed | Marked | Queued | Drawn | CalledOff | Spoke | Configured
_DECODER = msgspec.json.Decoder(Fact)


def dump(fact: Fact) -> str:
    return msgspec.json.encode(fact).decode()


def load(stored: bytes) -> Fact | None:
    """None if it is damaged."""
    try:
        fact: Fact = _DECODER.decode(stored)
    except (msgspec.DecodeError, UnicodeDecodeError):
        return None
    return fact
