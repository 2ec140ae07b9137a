"""One way in which the match may have gone."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple

from rules.game import Game, put
from rules.moves import Move
from rules.rulings import Illegal
from vision.table import Die


@dataclass(frozen=True, slots=True)
class Rematch:
    """Play went on after full time: the steps from here belong to a new match."""

    leader: int | None


class Step(NamedTuple):
    move: Move | Rematch
    seen_at: float | None  # the time of the table that showed it


class Held(NamedTuple):
    die: Die
    counts_as: str  # its own face, unless a foul changed it


@dataclass(frozen=True, slots=True)
class Story:
    game: Game
    steps: tuple[Step, ...] = ()
    cost: float = 0
    hands: tuple[tuple[Held, ...], ...] = ((), ())  # which dice are whose, by side of the table
    waiting: frozenset[int] = frozenset()  # dice that have landed but make no whole throw yet
    spent: frozenset[int] = frozenset()  # missing dice that no new one may be taken for
    blind: frozenset[int] = frozenset()  # sides whose last throw was never seen whole
    one_set: bool = False

    @property
    def future(self) -> object:
        """Stories that agree on this will cost the same from now on."""
        game = self.game
        dice = tuple(frozenset((held.die.id, held.counts_as) for held in hand) for hand in self.hands)
        return hash(game), game.score, dice, self.waiting, self.blind, self.one_set

    def at(self, cost: float) -> "Story":
        return replace(self, cost=self.cost + cost) if cost else self

    def then(self, time: float | None, *moves: Move, cost: float = 0) -> "Story | None":
        """The story with these moves played, or None if the laws refuse one."""
        game = self.game
        try:
            for move in moves:
                game, _ = game.play(move)
        except Illegal:
            return None
        steps = self.steps + tuple(Step(move, time) for move in moves)
        return replace(self, game=game, steps=steps, cost=self.cost + cost)

    def or_rematch(self, time: float | None, leader: int | None) -> "Story":
        if not self.game.over:
            return self
        game = self.game.start(self.game.house, len(self.game.score), leader)
        steps = (*self.steps, Step(Rematch(leader), time))
        return replace(self, game=game, steps=steps, hands=((), ()), blind=frozenset())

    def holding(self, side: int, hand: Iterable[Held]) -> "Story":
        return replace(self, hands=put(self.hands, side, tuple(hand)), blind=self.blind - {side})


def as_thrown(dice: Iterable[Die]) -> tuple[Held, ...]:
    return tuple(Held(die, die.face) for die in dice)


def lawful(*stories: Story | None) -> list[Story]:
    return [story for story in stories if story is not None]
