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


# The camera's id for each die, and the face that counts. The most confident reading comes first.
DiceSeen = tuple[tuple[int, str], ...]


@dataclass(frozen=True, slots=True)
class Step:
    """A move, with what the camera saw of it."""

    move: Move | Rematch
    before: Game = field(compare=False, repr=False)
    seen_at: float | None  # the time of the table that showed the move; None if no camera did
    dice: DiceSeen = ()  # the player's dice after the move


Steps = Chain[Step]


def agreed(steps: Steps, others: Steps) -> int:
    """How many moves two histories share from the start."""
    return shared(steps, others, lambda one, other: one.move == other.move)


@dataclass(frozen=True, slots=True)
class History:
    game: Game
    seats: Seats
    layout: Layout = Layout()
    steps: Steps = Chain()  # from the start of the match
    cost: float = 0  # in nats: see `chances.cost`
    missed: frozenset[int] = frozenset()  # the sides whose last throw was never seen whole
    one_set: bool = False  # two opposed players seem to share five dice
    tossed: frozenset[int] = frozenset()  # the ids of the opening's dice, until five have been thrown
    why: str = ""  # the latest account, for the log
    rematch_at: int | None = None  # the index of the first `Rematch` among the steps

    @property
    def full_time(self) -> int:
        """How many of the steps belong to this match. Any others belong to a rematch."""
        return len(self.steps) if self.rematch_at is None else self.rematch_at

    def game_after(self, count: int) -> Game:
        return self.steps[count].before if count < len(self.steps) else self.game

    def with_steps(self, steps: Steps) -> "History":
        rematches = (n for n, step in enumerate(steps) if isinstance(step.move, Rematch))
        return replace(
            self, steps=steps, rematch_at=None if self.rematch_at is None else next(rematches, None)
        )

    @property
    def merge_key(self) -> object:
        """Histories with the same key will fare alike from now on, so only the likeliest is kept."""
        game, layout = self.game, self.layout
        hands = tuple(frozenset((one.die.id, one.counts_as) for one in hand) for hand in layout.hands)
        waiting = frozenset(die.id for lot in layout.waiting for die in lot.dice)
        return hash(game), game.score, hands, waiting, self.missed, self.one_set, self.tossed

    @property
    def has_just_fouled(self) -> bool:
        return bool(self.steps) and isinstance(self.steps[-1].move, Foul)

    def costing(self, more: float) -> "History":
        return replace(self, cost=self.cost + more) if more else self

    def by_chance(self, chance: float) -> "History":
        return self.costing(cost(chance))

    def then(self, time: float | None, *moves: Move, chance: float = 1, dice: Hand = ()) -> "list[History]":
        """The history after these moves, or an empty list if the laws refuse one.

        `dice` are the player's dice after the moves.
        """
        game, steps = self.game, self.steps
        seen = tuple((one.die.id, one.counts_as) for one in sorted(dice, key=lambda one: -one.die.confidence))
        try:
            for move in moves:
                steps, game = steps.plus(Step(move, game, time, seen)), game.play(move)[0]
        except Illegal:
            return []
        seats = self.seats
        if any(isinstance(move, Join | Leave) for move in moves):
            seats = seats.for_game(game)
        return [replace(self, game=game, seats=seats, steps=steps, cost=self.cost + cost(chance))]

    def thrown_by(self, seat: int, lot: Landed, observed: Observed, opens_turn: bool = False) -> "History":
        """Adds the cost of this seat having thrown the lot, and remembers the arm as the seat's."""
        more, seats = self.seats.after(seat, lot, observed.table, opens_turn)
        return replace(self, seats=seats, cost=self.cost + more)

    def or_rematch(self, time: float | None, leader: int | None) -> "History":
        """The history with a rematch begun if the match is over, and otherwise unchanged."""
        if not self.game.over:
            return self
        rematch, seats = Rematch(leader), self.seats.renumbered(self.game.next_seats)
        steps, layout = self.steps.plus(Step(rematch, self.game, time)), self.layout.cleared()
        begun = History(rematch.after(self.game), seats, layout, steps, self.cost)
        return replace(begun, one_set=self.one_set, rematch_at=self.full_time)

    def for_another_camera(self) -> "History":
        """Forgets where the dice and the seats are in the picture."""
        return replace(
            self, layout=self.layout.off_the_table(), seats=Seats((), self.seats.line).for_game(self.game)
        )

    def holding(self, side: int, hand: Iterable[Held]) -> "History":
        return replace(self, layout=self.layout.holding(side, hand), missed=self.missed - {side})

    def with_spare(self, lot: Landed) -> "History":
        """Makes this lot's dice spare."""
        return replace(self, layout=self.layout.with_spare(lot.dice))

    def with_the_rest_spare(self, dice: Iterable[Die]) -> "History":
        """Makes spare those of these dice that have no place yet."""
        known = self.layout.ids
        return replace(self, layout=self.layout.with_spare(die for die in dice if die.id not in known))

    def gathered(self, observed: Observed, side: int) -> bool:
        return all(observed.is_gone(one.die) for one in self.layout.hands[side])
