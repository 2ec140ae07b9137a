"""All that the referee can be told. It comes in one stream, in the order in which it happened."""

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
    """The camera sees again, after so many seconds in which it did not."""

    time: float
    seconds: float
    told: bool = False  # the table typed or tapped the play meanwhile


@dataclass(frozen=True)
class NewCamera:
    """Its ids mean nothing yet, and the dice that it first shows may have lain there all along."""

    unseen_s: float  # between the last camera and this


@dataclass(frozen=True)
class Paused:
    """From this time nothing that is thrown counts, or everything does again."""

    time: float
    paused: bool


@dataclass(frozen=True)
class Told:
    """A move that was typed or tapped. It raises `Illegal` if the history on show cannot take it."""

    move: Move


@dataclass(frozen=True)
class Pressed:
    """The number of an answer to the question, or else the side whose call it is."""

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
    """The rematch that the referee noticed is now the match, so it forgets the one that has ended."""


Evidence = StillTable | Waited | Unseen | NewCamera | Paused | Told | Pressed | Corrected | Ended | Rematched
