"""Facts: what is decided between and around matches. The journal keeps them in order, for good."""

from typing import Literal

import msgspec

from device.journal.match import Sets
from device.text import Language
from vision.table import DiceKind

Counts = Literal["league", "friendly", "removed"]
Format = Literal["round-robin", "twice-round", "knock-out", "groups"]
# A place in the queue. "home" is for a player who leaves after the match that he is in.
Place = Literal["first", "last", "out", "home"]
Pair = tuple[str, str]
Aid = Literal["chance", "advice"]


class _Fact(msgspec.Struct, frozen=True, tag_field="fact", tag=str.lower, kw_only=True):
    at: str = ""  # local time, ISO 8601. A Pi's clock may be wrong, so order never comes from this


class NewNight(_Fact, frozen=True):
    key: str


class Began(_Fact, frozen=True):
    """This match is now the one on the board, for the first time or again."""

    match: str
    over: bool = False  # the match is finished, and is back only because the next was undone
    after: str | None = None  # the match before, if the players began this one just by playing on


class Marked(_Fact, frozen=True):
    """Whether a match counts in the league, is a friendly, or is removed."""

    match: str
    counts: Counts


class Imported(_Fact, frozen=True):
    match: str


# People. Each has an id, which never changes.


class Met(_Fact, frozen=True):
    """A new person, or a new pair."""

    person: str
    name: str
    nickname: str = ""
    members: tuple[str, ...] = ()  # of a pair that shares a seat, and goes by their names


class Called(_Fact, frozen=True):
    """A person's new name."""

    person: str
    name: str
    nickname: str = ""


class Merged(_Fact, frozen=True):
    person: str
    into: str | None  # None takes a merge back


class Seated(_Fact, frozen=True):
    """Who played in a match."""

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
    """A match is being played for a tie."""

    championship: str
    tie: str
    players: Pair  # as they sit
    match: str


def round_robin_tie(first: str, second: str, leg: int = 1) -> str:
    return f"{leg} {min(first, second)} {max(first, second)}"


def knock_out_tie(path: str) -> str:
    """A tie's id. `path` leads to the tie from the final: 0 takes the first half, and 1 the second."""
    return f"k{path}"


class _Act(_Fact, frozen=True):
    """An act: something that the organiser did to a championship, and can take back."""

    championship: str
    act: str


class Added(_Act, frozen=True):
    """A latecomer enters the championship."""

    person: str
    against: str | None = None  # in a knock-out, the entrant whom the latecomer plays first


class Withdrew(_Act, frozen=True):
    person: str


class Ruled(_Act, frozen=True):
    """A result that the organiser entered or, with no score, a walkover."""

    tie: str
    players: Pair
    winner: str | None
    score: tuple[int, int] | None


class Ended(_Act, frozen=True):
    """The championship is called off."""


class TakenBack(_Act, frozen=True):
    pass


class Rested(_Fact, frozen=True):
    """Ties no longer begin by themselves, until a tie is chosen."""


# The live chance, and advice


class Aided(_Fact, frozen=True):
    """During this match the table turned the live chance, or permission to ask for advice, on or off."""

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
    """What the settings file said at start-up, so that the next start can tell what has been edited."""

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
    """None if the stored fact is damaged."""
    try:
        fact: Fact = _DECODER.decode(stored)
    except (msgspec.DecodeError, UnicodeDecodeError):
        return None
    return fact
