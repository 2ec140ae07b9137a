"""One way in which the match may have gone."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple

from device.referee.chances import cost
from device.referee.layout import Held, Layout
from device.referee.observed import Observed
from device.referee.seats import Seats
from rules.game import Game
from rules.moves import Foul, Join, Leave, Move
from rules.rulings import Illegal
from vision.table import Landed


@dataclass(frozen=True, slots=True)
class Rematch:
    """Play went on after full time: the steps from here belong to a new match."""

    leader: int | None


class Step(NamedTuple):
    move: Move | Rematch
    seen_at: float | None  # the time of the table that showed it


@dataclass(frozen=True, slots=True)
class History:
    game: Game
    seats: Seats
    layout: Layout = Layout()
    steps: tuple[Step, ...] = ()
    cost: float = 0
    blind: frozenset[int] = frozenset()  # sides whose last throw was never seen whole
    one_set: bool = False
    tossed: frozenset[int] = frozenset()  # the dice of the opening, until five have been thrown
    why: str = ""  # the last account that it took, for the log

    @property
    def future(self) -> object:
        """Histories that agree on this will cost about the same from now on."""
        game, layout = self.game, self.layout
        hands = tuple(frozenset((die.id, face) for die, face in hand) for hand in layout.hands)
        waiting = frozenset(die.id for lot in layout.waiting for die in lot.dice)
        return hash(game), game.score, hands, waiting, self.blind, self.one_set, self.tossed

    @property
    def has_just_fouled(self) -> bool:
        return bool(self.steps) and isinstance(self.steps[-1].move, Foul)

    def costing(self, more: float) -> "History":
        return replace(self, cost=self.cost + more) if more else self

    def by_chance(self, chance: float) -> "History":
        return self.costing(cost(chance))

    def then(self, time: float | None, *moves: Move, chance: float = 1) -> "list[History]":
        """The history with these moves played, or none if the laws refuse one."""
        game = self.game
        try:
            for move in moves:
                game, _ = game.play(move)
        except Illegal:
            return []
        steps = self.steps + tuple(Step(move, time) for move in moves)
        seats = self.seats
        if any(isinstance(move, Join | Leave) for move in moves):
            seats = seats.of(game)
        return [replace(self, game=game, seats=seats, steps=steps, cost=self.cost + cost(chance))]

    def thrown_by(self, seat: int, lot: Landed, observed: Observed, opens_turn: bool = False) -> "History":
        """Pays for what the arm says of that, and learns from it where the seat is."""
        more, seats = self.seats.after(seat, lot, observed.table, opens_turn)
        return replace(self, seats=seats, cost=self.cost + more)

    def or_rematch(self, time: float | None, leader: int | None) -> "History":
        if not self.game.over:
            return self
        staying = self.game.next_seats
        game = self.game.start(self.game.house, len(staying), leader)
        steps, layout = (*self.steps, Step(Rematch(leader), time)), self.layout.cleared()
        return History(game, self.seats.renumbered(staying), layout, steps, self.cost, one_set=self.one_set)

    def holding(self, side: int, hand: Iterable[Held]) -> "History":
        return replace(self, layout=self.layout.holding(side, hand), blind=self.blind - {side})

    def sparing(self, lot: Landed) -> "History":
        """With the dice of this lot no longer of any account."""
        return replace(self, layout=self.layout.sparing(lot.dice))

    def gathered(self, observed: Observed, side: int) -> bool:
        return all(observed.is_gone(one.die) for one in self.layout.hands[side])
