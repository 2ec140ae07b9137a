"""What is decided at the table between and around matches. The journal keeps these in order, for good."""

from typing import Literal

import msgspec

from device.journal.match import Sets
from device.text import Language
from vision.table import DiceKind

Counts = Literal["league", "friendly", "removed"]
Format = Literal["round-robin", "twice-round", "knock-out", "groups"]
Place = Literal["first", "last", "out", "home"]  # in the queue. "home" is for a player who is at the table
Pair = tuple[str, str]
Aid = Literal["chance", "advice"]


class _Fact(msgspec.Struct, frozen=True, tag_field="fact", tag=str.lower, kw_only=True):
    at: str = ""  # local time, ISO 8601. A Pi's clock may be wrong, so order never comes from this


class NewNight(_Fact, frozen=True):
    key: str


class Began(_Fact, frozen=True):
    """This match is now the one on the board, for the first time or again."""

    match: str
    over: bool = False  # it is back only because the one after it was undone
    after: str | None = None  # the match before, if play itself began this one


class Marked(_Fact, frozen=True):
    match: str
    counts: Counts


class Imported(_Fact, frozen=True):
    match: str


# People. Each is an id, which never changes.


class Met(_Fact, frozen=True):
    person: str
    name: str
    nickname: str = ""
    members: tuple[str, ...] = ()  # of a pair that shares a seat, and goes by their names


class Called(_Fact, frozen=True):
    person: str
    name: str
    nickname: str = ""


class Merged(_Fact, frozen=True):
    person: str
    into: str | None  # None takes a merge back


class Seated(_Fact, frozen=True):
    match: str
    people: dict[str, str]  # by the name that each has in the match's record


class Waits(_Fact, frozen=True):
    person: str
    place: Place


# Championships


class Founded(_Fact, frozen=True):
    championship: str
    name: str
    format: Format
    entrants: tuple[str, ...]  # the top seed first
    bracket: tuple[str | None, ...]  # of a knock-out: neighbours meet, and None is a bye
    game: str
    rules: tuple[str, ...]
    dice: DiceKind
    sets: Sets


class Tied(_Fact, frozen=True):
    """This match is played for that tie."""

    championship: str
    tie: str
    players: Pair  # as they sit
    match: str


def round_robin_tie(first: str, second: str, leg: int = 1) -> str:
    return f"{leg} {min(first, second)} {max(first, second)}"


def knock_out_tie(path: str) -> str:
    """`path` leads to it from the final, by the first (0) or the second (1) half of the bracket each time."""
    return f"k{path}"


class _Act(_Fact, frozen=True):
    """Something that the organiser did, and can take back."""

    championship: str
    act: str


class Added(_Act, frozen=True):
    person: str
    against: str | None = None  # in a knock-out, who must beat him to keep his place


class Withdrew(_Act, frozen=True):
    person: str


class Ruled(_Act, frozen=True):
    """A result from elsewhere or, with no score, a walkover."""

    tie: str
    players: Pair
    winner: str | None
    score: tuple[int, int] | None


class Ended(_Act, frozen=True):
    """It is called off."""


class TakenBack(_Act, frozen=True):
    pass


class Rested(_Fact, frozen=True):
    """No tie begins by itself until one is chosen."""


# The live chance, and advice


class Aided(_Fact, frozen=True):
    """During this match the table turned the live chance, or leave to ask for advice, on or off."""

    match: str
    aid: Aid
    on: bool


class Asked(_Fact, frozen=True):
    """Advice was asked for the player in this seat."""

    match: str
    seat: int
    moves: int  # how many had been played
    elapsed: float  # seconds of the match


# The device


class Spoke(_Fact, frozen=True):
    language: Language


class Configured(_Fact, frozen=True):
    """What the settings file said at a start, so that the next can tell what has been edited since."""

    settings: dict[str, str]


Act = Added | Withdrew | Ruled | Ended
Fact = (
    NewNight | Began | Marked | Imported | Met | Called | Merged | Seated | Waits | Founded | Tied | Act
    | TakenBack | Rested | Aided | Asked | Spoke | Configured
)  # fmt: skip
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
