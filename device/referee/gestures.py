"""The things that people do to dice, and the interface by which a game says which moves those mean."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import ClassVar, Literal

from device.referee.chances import FOUL
from device.referee.history import History
from device.referee.layout import Hand, as_thrown, counted, stand_ins
from device.referee.observed import Observed, faces_of
from rules import dice as faces
from rules.game import Game, Hint
from rules.moves import Foul, FoulKind, Move, Reroll
from rules.rulings import Message
from vision.table import Landed

Sets = Literal["auto", "1", "2"]
Advise = Callable[[Game], Hint | None]


def no_advice(game: Game) -> None:
    """Hints are off."""


@dataclass(frozen=True, slots=True)
class Threw:
    """Dice were thrown, whoever held them before."""

    lot: Landed

    @property
    def faces(self) -> str:
        return faces.in_order(faces_of(self.lot.dice))


@dataclass(frozen=True, slots=True)
class Changed:
    """Some dice of a side's hand were replaced by as many others.

    They were `thrown` again, `turned` by hand to some face or `turned over` to the opposite one, or
    `laid out` with faces that the hand did not have before the rest were thrown.
    """

    how: Literal["thrown", "turned", "turned over", "laid out"]
    side: int
    stayed: Hand
    picked: Hand  # the dice that were replaced
    lot: Landed  # the dice that replaced them

    @property
    def hand(self) -> Hand:
        """The hand after the change, if the change is lawful."""
        return self.stayed + as_thrown(self.lot.dice)

    @property
    def void_hand(self) -> Hand:
        """The hand after an unlawful change: the new dice count as the faces that they replaced."""
        return self.stayed + stand_ins(self.lot.dice, counted(self.picked))

    def reroll(self, seat: int) -> Reroll:
        return Reroll(seat, faces.in_order(counted(self.stayed)), faces.in_order(faces_of(self.lot.dice)))

    def as_a_foul(self, history: History, observed: Observed, seat: int, kind: FoulKind) -> list[History]:
        """The history with this change as the seat's foul. Empty if the change is doubtful or harmless."""
        covered = self.how == "thrown" and any(one.die.id in observed.hidden for one in self.picked)
        short = any(observed.is_gone(one.die) for one in self.stayed)  # the new die may be the missing one
        harmless = sorted(one.die.face for one in self.hand) == sorted(counted(self.stayed + self.picked))
        if covered or short or harmless or history.missed:
            return []
        foul = Foul(seat, kind, faces.in_order(one.die.face for one in self.hand))
        fouling, lying = history.thrown_by(seat, self.lot, observed), as_thrown(one.die for one in self.hand)
        fouled = fouling.then(observed.time, foul, chance=FOUL, dice=lying)
        return [after.holding(self.side, self.void_hand) for after in fouled]


@dataclass(frozen=True, slots=True)
class Handed:
    """A side's whole hand was tipped toward another player, so its new faces mean nothing."""

    side: int
    lot: Landed


Gesture = Threw | Changed | Handed


@dataclass(frozen=True)
class Gestures(ABC):
    """What gestures mean in one game, and how likely a sensible player is to mean each thing."""

    opposed: ClassVar[bool]  # two players, each with a side of the table; otherwise the dice go round
    revisable_hands: ClassVar[int]  # a result stands for good once so many more have followed it
    sets: Sets = "auto"
    advise: Advise = no_advice  # gives the hint on show, for games that assume that a player follows it

    @abstractmethod
    def dice_on(self, game: Game, side: int) -> str | None:
        """The lawful dice that lie, or last lay, on this side."""

    @abstractmethod
    def awaits_dice(self, game: Game, side: int) -> bool:
        """Whether dice on this side could change how the match goes."""

    @abstractmethod
    def outcome(self, game: Game) -> Message:
        """How the match stands. Tied histories are asked about only if their outcomes differ."""

    def laying_out(self, history: History) -> Iterable[int]:
        """The sides that have handed their dice over, and must lay them out again to play on."""
        return ()

    def told(self, history: History, move: Move) -> list[History]:
        """The history after a move that was typed or tapped, or none if the laws refuse it."""
        return history.then(None, move)

    def asking(self, game: Game, options: Sequence[Sequence[Move]]) -> tuple[Message, ...] | None:
        """A question and an answer for each of these runs of moves, or None to ask who won."""
        return None

    @abstractmethod
    def meanings(self, history: History, observed: Observed, gesture: Gesture) -> Iterator[History]:
        """The history after each lawful thing that this gesture could mean."""

    @abstractmethod
    def at_rest(self, history: History, observed: Observed, long_still: bool) -> list[History]:
        """What follows from dice being gathered, or left alone. Empty if nothing does."""

    @abstractmethod
    def at_end(self, history: History, observed: Observed) -> list[History]:
        """What follows from the film ending. Empty if nothing does."""

    @abstractmethod
    def called(self, histories: list[History], side: int) -> list[History]:
        """The histories that fit a press of this side's button. Raises `Illegal` if none does."""
