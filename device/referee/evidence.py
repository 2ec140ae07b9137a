"""Everything that the referee can be told. Evidence comes in one stream, in the order of events."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from device.referee.history import DiceSeen
from rules.moves import Move
from vision.table import StillTable


class Recorded(Protocol):
    """A move of the record."""

    @property
    def move(self) -> Move: ...

    @property
    def dice(self) -> DiceSeen: ...


@dataclass(frozen=True)
class Waited:
    """The camera has watched until this time."""

    time: float


@dataclass(frozen=True)
class Unseen:
    """A blind spell of so many seconds has ended at this time."""

    time: float
    seconds: float
    told: bool = False  # the players typed or tapped their moves during the spell


@dataclass(frozen=True)
class NewCamera:
    """Another camera takes over. Its ids are new, and its first dice may have lain there all along."""

    unseen_s: float  # the time between the last camera and this one


@dataclass(frozen=True)
class Paused:
    """From this time thrown dice do not count or, if `paused` is false, count again."""

    time: float
    paused: bool


@dataclass(frozen=True)
class Told:
    """A move that was typed or tapped. The follower raises `Illegal` if the likeliest history refuses it."""

    move: Move


@dataclass(frozen=True)
class Pressed:
    """A press of a side's button. While a question is asked, `side` is the number of the answer."""

    side: int


@dataclass(frozen=True)
class Corrected:
    """The table has changed the record, which now has these moves."""

    played: Sequence[Recorded]


@dataclass(frozen=True)
class Ended:
    """The film is over."""


@dataclass(frozen=True)
class Rematched:
    """The rematch that the referee noticed is now the live match, so the finished match can be forgotten."""


Evidence = StillTable | Waited | Unseen | NewCamera | Paused | Told | Pressed | Corrected | Ended | Rematched
