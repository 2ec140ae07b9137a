"""How a game on a score sheet stands.

Invariants: the next turn belongs to the first seat in order among those with the fewest turns
taken since the table last set the turn; only `turn` can still change; and if `turn` has a box, it is the last
of `written`.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import TYPE_CHECKING, Protocol, Self

from rules import dice as faces
from rules import moves
from rules.chain import Chain
from rules.game import Hint, Result, put
from rules.rulings import Message, say
from rules.seating import DropIn, Seating
from rules.sheet.advice import SheetAdvice, label
from rules.sheet.boxes import Box, all_alike
from rules.sheet.turn import Sheet, Terms, Turn

if TYPE_CHECKING:
    from rules.sheet.solver import Solution


class House(Protocol):
    def wins_outright(self, sheet: Sheet) -> bool:
        """Whether five alike on a first throw win for the player who has this sheet."""

    @property
    def terms(self) -> Terms: ...


def _solved(terms: Terms) -> "Solution":
    from rules.sheet.solver import solved  # numpy is slow to import

    return solved(terms)


@dataclass(frozen=True)
class SheetState(DropIn):
    kinds = (faces.PIPS,)
    seat_counts = range(1, 13)
    last_word_law = "S8"

    house: House
    sheets: tuple[Sheet, ...]
    added: tuple[int, ...]  # the points that the table has added to each total, by setting it
    seating: Seating
    leader: int = 0
    openers: tuple[int, ...] = ()  # who is still in the opening throw
    opening: tuple[str, ...] = ()  # their dice so far
    turn: Turn | None = None  # the latest, written or not
    written: Chain[Turn] = field(default=Chain(), hash=False)
    level_at: tuple[int, ...] = ()  # the turns that each had taken when the table last set the turn
    fouls: int = field(default=0, hash=False)
    unsure: bool = field(default=False, hash=False)
    results: Chain[Result] = field(default=Chain(), hash=False)

    @classmethod
    def start(cls, house: House, seats: int, leader: int | None = None) -> Self:
        openers = tuple(range(seats)) if leader is None and seats > 1 else ()
        return cls(house, (house.terms.blank,) * seats, (0,) * seats, Seating.of(seats), leader or 0, openers)

    @property
    def terms(self) -> Terms:
        return self.house.terms

    @cached_property
    def score(self) -> tuple[int, ...]:
        return tuple(sum(filter(None, sheet), n) for sheet, n in zip(self.sheets, self.added, strict=True))

    @property
    def dice(self) -> tuple[str | None, ...]:
        nothing = (None,) * len(self.sheets)
        return put(nothing, self.turn.seat, self.turn.dice) if self.turn else nothing

    @property
    def in_play(self) -> bool:
        return self.in_turn

    @property
    def position(self) -> Mapping[str, object]:
        names = [box.name for box in self.terms.boxes]
        sheets = [
            {n: held for n, held in zip(names, one, strict=True) if held is not None} for one in self.sheets
        ]
        return {"sheets": sheets, "drawn": list(self.best) if self.over and self.winner is None else []}

    @property
    def in_opening(self) -> bool:
        return bool(self.opening) or 0 < len(self.openers) < len(self.seated)

    @property
    def in_turn(self) -> bool:
        return self.turn is not None and self.turn.box is None and not self.over

    def turns_taken(self, seat: int) -> int:
        """This player's turns so far, counting one that is under way."""
        under_way = self.turn is not None and self.turn.seat == seat and self.turn.box is None
        return len(self.sheets[seat]) - self.sheets[seat].count(None) + under_way

    @cached_property
    def due(self) -> tuple[int, ...]:
        """Who is to throw a fresh five once the latest turn has ended, in order, to the end of a round."""
        order, level_at = self.seating.starting_with(self.leader), dict(enumerate(self.level_at))
        with_room = [seat for seat in order if self.turns_taken(seat) < len(self.sheets[seat])] or order
        taken = {seat: self.turns_taken(seat) - level_at.get(seat, 0) for seat in with_room}
        fewest = min(taken.values(), default=0)
        return tuple(seat for seat in taken if taken[seat] == fewest)

    @property
    def up_next(self) -> int:
        return next(iter(self.due), 0)

    @property
    def round(self) -> int:
        """The number of the round being played, from 1."""
        done = min((len(sheet) - sheet.count(None) for sheet in self._sheets_in_play), default=0)
        return min(done + 1, len(self.terms.boxes))

    @property
    def _sheets_in_play(self) -> list[Sheet]:
        return [self.sheets[seat] for seat in self.seated]

    @cached_property
    def dormida(self) -> bool:
        turn = self.turn
        if turn is None or len(turn.throws) > 1 or not (turn.as_thrown and all_alike(turn.dice)):
            return False
        return self.house.wins_outright(self.sheet)

    @cached_property
    def over(self) -> bool:
        left_alone = len(self.seated) == 1 < len(self.sheets)
        return left_alone or self.dormida or not any(None in sheet for sheet in self._sheets_in_play)

    @property
    def best(self) -> tuple[int, ...]:
        """The seats that would win or draw if it ended now."""
        if self.turn and self.dormida:
            return (self.turn.seat,)
        score = self.score
        most = max((score[seat] for seat in self.seated), default=0)
        return tuple(seat for seat in sorted(self.seated) if score[seat] == most)

    @property
    def winner(self) -> int | None:
        return self.best[0] if self.over and len(self.best) == 1 else None

    def awaited(self) -> Message:
        if self.over:
            return say("draw") if self.winner is None else say("match-won", seat=self.winner)
        if self.in_opening:
            return say("await-toss", seat=self.openers[len(self.opening)])
        if not (self.turn and self.in_turn):
            return say("await-throw", seat=self.up_next)
        if self.throws_left and not self.turn.stood:
            return say("await-more", seat=self.turn.seat, left=self.throws_left)
        return say("await-box" if self.lawful_boxes else "await-owed-volteo", seat=self.turn.seat)

    # The latest turn

    @cached_property
    def sheet(self) -> Sheet:
        """The sheet of the latest turn's player, as it was before that turn was written."""
        if self.turn is None:
            return self.sheets[self.up_next]
        sheet = self.sheets[self.turn.seat]
        return self.terms.filled(sheet, self.turn.box, None) if self.turn.box else sheet

    @property
    def throws_left(self) -> int:
        """The throws left in the latest turn, even if the referee took its player to have stopped."""
        return 0 if not self.turn or self.turn.final or self.dormida else self.terms.throws_left(self.turn)

    @cached_property
    def lawful_boxes(self) -> list[Box]:
        """The boxes that the latest turn may fill, the one that scores most first."""
        return self.terms.lawful_boxes(self.sheet, self.turn) if self.turn and not self.dormida else []

    def points(self, box: Box) -> int:
        return self.terms.points(self.sheet, self.turn, box) if self.turn else 0

    def label(self, box: Box) -> Message:
        return label(self.name, box)

    def offer(self, advice: Hint | None = None) -> Box | None:
        """The box that the turn fills if it ends now: the one picked, else advised, else that scores most."""
        if not (self.turn and self.in_turn):
            return None
        advised = advice.box if isinstance(advice, SheetAdvice) else None
        return self.turn.picked or advised or next(iter(self.lawful_boxes), None)

    def proposed(self, advice: Hint | None) -> moves.Move | None:
        box = self.offer(advice)
        if box and self.turn and (self.turn.picked or self.turn.stood or not self.throws_left):
            return moves.Score(self.turn.seat, box.name)
        return None

    @property
    def groundwork(self) -> Callable[[], object]:
        return partial(_solved, self.terms)

    def advice(self) -> SheetAdvice | None:
        if not (self.turn and self.in_turn):
            return None
        solution = _solved(self.terms)
        stopping = solution.best_box(self.sheet, self.turn)
        best = solution.best(self.sheet, self.turn)
        return SheetAdvice(self.name, self.turn.seat, best, stopping.box if stopping else None)
