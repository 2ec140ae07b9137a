"""All that the referee can be told. It comes in one stream, in the order in which it happened."""

from dataclasses import dataclass

from rules.game import Game
from rules.moves import Move
from vision.table import StillTable


@dataclass(frozen=True)
class Waited:
    """The camera has watched until this time."""

    time: float


@dataclass(frozen=True)
class Told:
    """A move that was typed or tapped. It raises `Illegal` if the history on show cannot take it."""

    move: Move


@dataclass(frozen=True)
class Pressed:
    """A side button: the answer to the question, or else that side's call."""

    side: int


@dataclass(frozen=True)
class Corrected:
    """The table has changed the record, which now stands so. Dice that are landing still count."""

    game: Game


@dataclass(frozen=True)
class TakenUp:
    """After a break the match stands so, and the dice lie so. Nothing that led to that counts."""

    game: Game
    lying: StillTable | None


@dataclass(frozen=True)
class Ended:
    """The film is over."""


Evidence = StillTable | Waited | Told | Pressed | Corrected | TakenUp | Ended
