"""One way in which the match may have gone."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from device.referee.chances import cost
from device.referee.layout import Hand, Held, Layout
from device.referee.observed import Observed
from device.referee.seats import Seats
from rules.chain import Chain, shared
from rules.game import Game
from rules.moves import Foul, Join, Leave, Move
from rules.rulings import Illegal
from vision.table import Die, Landed


@dataclass(frozen=True, slots=True)
class Rematch:
    """Play went on after full time: the steps from here belong to a new match."""

    leader: int | None

    def after(self, ended: Game) -> Game:
        return ended.start(ended.house, len(ended.next_seats), self.leader)


# For each physical die, the surest first: the camera's id for it, and the face that counts.
DiceSeen = tuple[tuple[int, str], ...]


@dataclass(frozen=True, slots=True)
class Step:
    move: Move | Rematch
    before: Game = field(compare=False, repr=False)
    seen_at: float | None  # the time of the table that showed it
    dice: DiceSeen = ()  # its player's, as it left them


Steps = Chain[Step]


def agreed(steps: Steps, others: Steps) -> int:
    """How many moves the two begin with alike."""
    return shared(steps, others, lambda one, other: one.move == other.move)


@dataclass(frozen=True, slots=True)
class History:
    game: Game
    seats: Seats
    layout: Layout = Layout()
    steps: Steps = Chain()  # from the start of the match
    cost: float = 0
    blind: frozenset[int] = frozenset()  # sides whose last throw was never seen whole
    one_set: bool = False
    tossed: frozenset[int] = frozenset()  # the dice of the opening, until five have been thrown
    why: str = ""  # the last account that it took, for the log
    rematch_at: int | None = None  # the place of its first `Rematch` among the steps

    @property
    def full_time(self) -> int:
        """How many of the steps are of this match."""
        return len(self.steps) if self.rematch_at is None else self.rematch_at

    def game_after(self, count: int) -> Game:
        return self.steps[count].before if count < len(self.steps) else self.game

    def with_steps(self, steps: Steps) -> "History":
        rematches = (n for n, step in enumerate(steps) if isinstance(step.move, Rematch))
        return replace(
            self, steps=steps, rematch_at=None if self.rematch_at is None else next(rematches, None)
        )

    @property
    def future(self) -> object:
        """Histories that agree on this will cost about the same from now on."""
        game, layout = self.game, self.layout
        hands = tuple(frozenset((one.die.id, one.counts_as) for one in hand) for hand in layout.hands)
        waiting = frozenset(die.id for lot in layout.waiting for die in lot.dice)
        return hash(game), game.score, hands, waiting, self.blind, self.one_set, self.tossed

    @property
    def has_just_fouled(self) -> bool:
        return bool(self.steps) and isinstance(self.steps[-1].move, Foul)

    def costing(self, more: float) -> "History":
        return replace(self, cost=self.cost + more) if more else self

    def by_chance(self, chance: float) -> "History":
        return self.costing(cost(chance))

    def then(self, time: float | None, *moves: Move, chance: float = 1, dice: Hand = ()) -> "list[History]":
        """The history with these moves played, or none if the laws refuse one. They leave these `dice`."""
        game, steps = self.game, self.steps
        seen = tuple((one.die.id, one.counts_as) for one in sorted(dice, key=lambda one: -one.die.confidence))
        try:
            for move in moves:
                steps, game = steps.plus(Step(move, game, time, seen)), game.play(move)[0]
        except Illegal:
            return []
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
        rematch, seats = Rematch(leader), self.seats.renumbered(self.game.next_seats)
        steps, layout = self.steps.plus(Step(rematch, self.game, time)), self.layout.cleared()
        begun = History(rematch.after(self.game), seats, layout, steps, self.cost)
        return replace(begun, one_set=self.one_set, rematch_at=self.full_time)

    def for_another_camera(self) -> "History":
        """Neither the dice nor the seats are where they were."""
        return replace(self, layout=self.layout.lost(), seats=Seats((), self.seats.line).of(self.game))

    def holding(self, side: int, hand: Iterable[Held]) -> "History":
        return replace(self, layout=self.layout.holding(side, hand), blind=self.blind - {side})

    def sparing(self, lot: Landed) -> "History":
        """With the dice of this lot no longer of any account."""
        return replace(self, layout=self.layout.sparing(lot.dice))

    def sparing_the_rest(self, dice: Iterable[Die]) -> "History":
        """Any of these that have no place yet are left over."""
        known = self.layout.ids
        return replace(self, layout=self.layout.sparing(die for die in dice if die.id not in known))

    def gathered(self, observed: Observed, side: int) -> bool:
        return all(observed.is_gone(one.die) for one in self.layout.hands[side])
