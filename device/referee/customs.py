"""What the follower needs to know about how one game looks on a table."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar, Literal

from device.referee.sight import Sight
from device.referee.story import Story
from rules.game import Game
from vision.table import Die

Sets = Literal["auto", "1", "2"]


@dataclass(frozen=True)
class Customs(ABC):
    halves: ClassVar[bool]  # whether each player throws on his own half
    revisable_hands: ClassVar[int]  # a result stands for good once so many more have followed it
    sets: Sets = "auto"

    @abstractmethod
    def dice_on(self, game: Game, side: int) -> str | None:
        """The lawful dice that lie, or last lay, on this side."""

    @abstractmethod
    def awaits_dice(self, game: Game, side: int) -> bool:
        """Whether dice on this side could change how the match goes."""

    def stakes(self, game: Game) -> object:
        """What is worth asking the table about."""
        return game.standing.score, game.standing.ball

    def order(self, game: Game) -> tuple[int, ...]:
        """Whose dice count first when both sides' land at once."""
        return (0,)

    def passing_over(self, story: Story) -> Story:
        """The story once it has left a legible die out of every move."""
        return story

    @abstractmethod
    def landed(self, story: Story, sight: Sight, side: int, dice: list[Die]) -> Iterator[Story]:
        """Every story in which these dice make a whole move."""

    @abstractmethod
    def at_rest(self, story: Story, sight: Sight, long_still: bool) -> list[Story]:
        """What follows from dice being gathered, or left alone. Never empty."""

    @abstractmethod
    def at_end(self, story: Story, sight: Sight) -> list[Story]:
        """What follows from the film ending. Never empty."""

    @abstractmethod
    def called(self, stories: list[Story], side: int) -> list[Story]:
        """The stories that fit a press of this side's button. Raises `Illegal` if none does."""
