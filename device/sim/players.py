"""What every simulated match has: a table, dice that fall at random, and the true state of play."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Generic, TypeVar

from device.sim import habits
from device.sim.tabletop import Moment, Tabletop, Throwing
from rules.dice import in_order
from rules.game import Game
from rules.moves import Move

G = TypeVar("G", bound=Game)
_WAYS: tuple[tuple[Throwing, ...], ...] = (("slam",), ("slam",), ("slam", "pour"), ("pour",), ("cast",))


@dataclass
class Players(ABC, Generic[G]):
    game: G
    table: Tabletop
    faces: str
    one_set: bool = False
    cheating: float = 0.0  # the chance of a foul, each time that a losing player could make one

    def roll(self, count: int) -> str:
        return in_order(self.table.rng.choices(self.faces, k=count))

    def play(self, move: Move) -> None:
        self.game, _ = self.game.play(move)

    def match(self) -> Iterator[Moment]:
        """Plays a whole match, from switching on until the last dice are gathered."""
        table = self.table
        self.sit_down()
        table.ways = table.rng.choice(_WAYS)
        if table.habit("spare die at the start", 1.5):
            habits.spare_die(table, self.roll(1))
        if table.habit("dice lying at the start", 3):
            for face in self.roll(5):
                table.put(0, face, (300, 300))
        yield table.moment()
        yield from table.pick_up(0)
        yield from self.opening()
        while not self.game.over:
            yield from self.hand()
        for side in (0, 1):
            yield from table.pick_up(side)
        yield table.moment(seconds=1.5)
        if table.habit("stray die after full time, at the end", 2):
            yield from table.throw(0, self.roll(1))

    @abstractmethod
    def sit_down(self) -> None:
        """Chooses the seats, and whether to throw on halves."""

    @abstractmethod
    def opening(self) -> Iterator[Moment]: ...

    @abstractmethod
    def hand(self) -> Iterator[Moment]:
        """Plays one hand, or one turn."""
