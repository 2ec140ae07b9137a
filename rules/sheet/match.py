"""A game on a score sheet.

Always true of it: the next turn belongs to the first seat in order among those with the fewest boxes
filled; only `turn` can still change; and if `turn` has a box, it is the last of `written`.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from typing import TYPE_CHECKING, Protocol, Self

from rules import dice as faces
from rules import moves, opening
from rules.chain import Chain
from rules.game import Hint, Result, Rulings, check_keep, put
from rules.rulings import Illegal, Message, Refused, Ruling, rule, say
from rules.seating import DropIn, Seating
from rules.sheet.advice import SheetAdvice, label
from rules.sheet.boxes import Box, all_alike
from rules.sheet.turn import Sheet, Terms, Turn

if TYPE_CHECKING:
    from rules.sheet.solver import Solution

MOST_POINTS = 999  # that the table may set a total to
_LOWEST_FIRST = "234561"


class House(Protocol):
    @property
    def outright(self) -> bool: ...

    @property
    def terms(self) -> Terms: ...


def _solved(terms: Terms) -> "Solution":
    from rules.sheet.solver import solved  # numpy is slow to import

    return solved(terms)


def _verdict(seat: int, why: Ruling) -> Ruling:
    """A turn that is written is announced as a hand is in other games, with its player for the winner."""
    return rule(why.law, "hand-won", seat=seat, why=why.message)


@dataclass(frozen=True)
class SheetGame(DropIn):
    """A game of this kind adds only its name, and house rules that give its `Terms`."""

    kinds = (faces.PIPS,)
    seat_counts = range(1, 13)

    house: House
    sheets: tuple[Sheet, ...]
    added: tuple[int, ...]  # to each total, by the table's word
    seating: Seating
    leader: int = 0
    openers: tuple[int, ...] = ()  # who is still in the opening throw
    opening: tuple[str, ...] = ()  # their dice so far
    turn: Turn | None = None  # the latest, written or not
    written: Chain[Turn] = field(default=Chain(), hash=False)
    fouls: int = field(default=0, hash=False)
    results: Chain[Result] = field(default=Chain(), hash=False)

    @classmethod
    def start(cls, house: House, seats: int, leader: int | None = None) -> Self:
        openers = tuple(range(seats)) if leader is None and seats > 1 else ()
        return cls(house, (house.terms.blank,) * seats, (0,) * seats, Seating.of(seats), leader or 0, openers)

    # How the game stands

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
    def standing(self) -> moves.SetRight:
        return moves.SetRight(self.score)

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
        """Counting one that is under way."""
        under_way = self.turn is not None and self.turn.seat == seat and self.turn.box is None
        return len(self.sheets[seat]) - self.sheets[seat].count(None) + under_way

    @cached_property
    def due(self) -> tuple[int, ...]:
        """Who is to throw a fresh five once the latest turn has ended, in order, to the end of a round."""
        taken = {seat: self.turns_taken(seat) for seat in self.seating.starting_with(self.leader)}
        fewest = min(taken.values(), default=0)
        return tuple(seat for seat in taken if taken[seat] == fewest)

    @property
    def up_next(self) -> int:
        return next(iter(self.due), 0)

    @property
    def round(self) -> int:
        """The one being played, from 1."""
        done = min((len(sheet) - sheet.count(None) for sheet in self._sheets_in_play), default=0)
        return min(done + 1, len(self.terms.boxes))

    @property
    def _sheets_in_play(self) -> list[Sheet]:
        return [self.sheets[seat] for seat in self.seated]

    @cached_property
    def dormida(self) -> bool:
        return (
            self.house.outright and self.turn is not None and self.turn.de_mano and all_alike(self.turn.dice)
        )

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
        """Its player's, as the turn found it."""
        if self.turn is None:
            return self.sheets[self.up_next]
        sheet = self.sheets[self.turn.seat]
        return self.terms.filled(sheet, self.turn.box, None) if self.turn.box else sheet

    @property
    def throws_left(self) -> int:
        """Even if its player was only taken to have stopped."""
        return 0 if not self.turn or self.turn.final or self.dormida else self.terms.throws_left(self.turn)

    @cached_property
    def lawful_boxes(self) -> list[Box]:
        """Where its dice may be written, from the box that scores most."""
        return self.terms.lawful_boxes(self.sheet, self.turn) if self.turn and not self.dormida else []

    def points(self, box: Box) -> int:
        return self.terms.points(self.sheet, self.turn, box) if self.turn else 0

    def label(self, box: Box) -> Message:
        return label(self.name, box)

    def offer(self, advice: Hint | None = None) -> Box | None:
        """The box that it fills if it ends now: the one picked, or advised, or else that scores most."""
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

    def afterword(self) -> tuple[Message, ...]:
        from rules.sheet.account import accounts  # numpy is slow to import

        found = accounts(self) if self.over and self.written else ()
        return tuple(account.of(self.name, seat) for seat, account in enumerate(found))

    # Moves

    def _check_form(self, move: moves.Move) -> None:
        super()._check_form(move)
        totals = move.score if isinstance(move, moves.SetRight) else None
        if totals is not None and (
            len(totals) != len(self.sheets) or not all(0 <= total <= MOST_POINTS for total in totals)
        ):
            raise Refused("bad-counts", count=len(self.sheets), most=MOST_POINTS)

    def _apply(self, move: moves.Move) -> tuple[Self, Rulings]:
        self.seating.check_present("S1", getattr(move, "seat", None))
        game, rulings = self._step(move)
        if game.over and (not self.over or game.score != self.score):
            rulings += (Ruling("S6" if game.dormida else "S7", game.awaited()),)
        return game, rulings

    def _step(self, move: moves.Move) -> tuple[Self, Rulings]:
        match move:
            case moves.Toss():
                return self._toss(move)
            case moves.Throw():
                return self._throw(move)
            case moves.Reroll():
                return self._reroll(move)
            case moves.Volteo():
                return self._volteo(move)
            case moves.Stand():
                turn = replace(self._turn_of(move.seat), stood=True)
                return self._with_turn(turn), (rule("S2", "stands", seat=move.seat),)
            case moves.Pick():
                return self._pick(move)
            case moves.Score():
                turn = self._unscored_turn_of(move.seat)
                return self._writing(replace(turn, final=True), self._lawful_box(turn, move.box))
            case moves.Decide():
                return self._ended()
            case moves.Skip():
                return self._skip(move)
            case moves.Join():
                return self._join(move)
            case moves.Leave():
                return self._leave(move.seat)
        return self._by_the_table(move)

    def _by_the_table(self, move: moves.Move) -> tuple[Self, Rulings]:
        match move:
            case moves.Foul():
                kind = "throw" if move.kind == "reroll" else move.kind
                return replace(self, fouls=self.fouls + 1), (rule("S8", "foul", seat=move.seat, kind=kind),)
            case moves.Allow():
                turn = replace(self._turn_of(move.seat), dice=move.dice, allowed=True)
                game = self._with_turn(replace(turn, picked=None, box=None, final=False))
                return game, (rule("S8", "allowed", seat=move.seat, dice=move.dice),)
            case moves.Void():
                self._check_playing()
                return replace(self, turn=None), (rule("S8", "void"),)
            case moves.SetRight(ball=None, volteos=None):
                return self._set_right(move), (rule("S8", "set-right"),)
        raise Illegal("S8", "not-in-this-game")

    def _set_right(self, move: moves.SetRight) -> Self:
        game = self
        if move.captain is not None:
            self._check_playing()
            self.seating.check_present("S1", move.captain)
            if self.turn or self.written:
                raise Illegal("S1", "order-holds")
            game = replace(self, leader=move.captain, openers=(), opening=())
        totals = zip(move.score or self.score, self.score, self.added, strict=True)
        return replace(game, added=tuple(added + new - old for new, old, added in totals))

    def _check_playing(self) -> None:
        if self.over:
            raise Illegal("S7", "match-over")

    # Seats: S1

    def _toss(self, move: moves.Toss) -> tuple[Self, Rulings]:
        tossed = opening.toss("S1", _LOWEST_FIRST.index, self.openers, self.opening, move)
        leader = self.leader if tossed.ahead is None else tossed.ahead
        return replace(self, leader=leader, openers=tossed.openers, opening=tossed.opening), tossed.rulings

    def _skip(self, move: moves.Skip) -> tuple[Self, Rulings]:
        self._check_playing()
        game = self._without_the_turn_of(move.seat)
        sheet = game.sheets[move.seat]
        if None not in sheet or move.seat not in game.due:
            raise Illegal("S1", "nothing-to-skip", seat=move.seat)
        box = self._open_box(sheet, move.box) if move.box else self.terms.cheapest_first(sheet)[0]
        why = rule("S1", "skips-a-turn", box=self.label(box))
        return replace(game, openers=(), opening=())._filling(Turn(move.seat, box=box), 0, why), (
            _verdict(move.seat, why),
        )

    def _without_the_turn_of(self, seat: int) -> Self:
        """Forgets a turn that is written, and voids one that this seat has under way."""
        goes_on = self.turn and self.turn.box is None and self.turn.seat != seat
        return self if goes_on else replace(self, turn=None)

    def _join(self, move: moves.Join) -> tuple[Self, Rulings]:
        self._check_playing()
        if self.round > 1:
            raise Illegal("S1", "too-late-to-join")
        seating, seat = self.seating.joined("S1", move, self.seat_counts[-1]), len(self.sheets)
        game = replace(self, seating=seating, sheets=(*self.sheets, self.terms.blank), added=(*self.added, 0))
        if len(self.openers) == len(self.seated):  # nobody is out of the opening yet
            game = replace(game, openers=(*self.openers, seat))
        return game, (rule("S1", "joins", name=move.name),)

    def _leave(self, seat: int) -> tuple[Self, Rulings]:
        self._check_playing()
        seating = self.seating.without(seat)
        openers = seating.seated if self.openers and seating.seated[1:] else ()  # the opening starts again
        game = replace(self._without_the_turn_of(seat), seating=seating, openers=openers, opening=())
        return game, (rule("S1", "leaves", seat=seat),)

    # Throwing and turning: S2, S3 and S6

    def _turn_of(self, seat: int) -> Turn:
        if self.dormida or (self.over and not (self.turn and self.turn.box)):
            raise Illegal("S7", "match-over")
        if self.turn is None or self.turn.seat != seat:
            raise Illegal("S2", "not-in-turn", seat=seat)
        return self.turn

    def _unscored_turn_of(self, seat: int) -> Turn:
        turn = self._turn_of(seat)
        if turn.final:
            raise Illegal("S5", "has-scored", seat=seat)
        return turn

    def _with_turn(self, turn: Turn) -> Self:
        """Rewrites the latest turn. If that leaves it with no box, the one that it had is open again."""
        if turn.box or not (self.turn and self.turn.box):
            return replace(self, turn=turn)
        sheets = put(self.sheets, turn.seat, self.sheet)
        return replace(self, turn=turn, sheets=sheets, written=self.written[:-1], results=self.results[:-1])

    def _throw(self, move: moves.Throw) -> tuple[Self, Rulings]:
        self._check_playing()
        if move.seat != self.up_next:
            raise Illegal("S1", "out-of-turn", seat=move.seat, other=self.up_next)
        game, rulings = self._ended()
        game._check_playing()
        turn = Turn(move.seat).throwing(moves.Reroll(move.seat, "", move.dice))
        game = replace(game, turn=turn, openers=(), opening=())
        rulings += (rule("S2", "throws", seat=move.seat, dice=move.dice),)
        if not game.dormida:
            return game, rulings
        why = rule("S6", "dormida")
        results = game.results.plus(Result(game.dice, move.seat, why, game.score))
        return replace(game, results=results), (*rulings, _verdict(move.seat, why))

    def _reroll(self, move: moves.Reroll) -> tuple[Self, Rulings]:
        turn = self._unscored_turn_of(move.seat)
        if len(turn.throws) == self.terms.throws:
            raise Illegal("S8", "no-throw-left", seat=move.seat)
        if turn.turned:
            raise Illegal("S3", "no-throw-after-volteo", seat=move.seat)
        check_keep("S2", turn.dice, move)
        why = rule("S2", "rerolls", seat=move.seat, count=len(move.thrown), dice=move.dice)
        return self._with_turn(turn.throwing(move)), (why,)

    def _volteo(self, move: moves.Volteo) -> tuple[Self, Rulings]:
        if not self.terms.volteos[-1]:
            raise Illegal("S3", "not-in-this-game")
        turn = self._unscored_turn_of(move.seat)
        if len(turn.turned) == self.terms.volteos[-1]:
            raise Illegal("S8", "volteo-too-many", seat=move.seat)
        if move.face not in turn.dice:
            raise Illegal("S3", "not-held", seat=move.seat, dice=move.face, held=turn.dice)
        if move.face not in turn.unturned:
            raise Illegal("S3", "turned-already", seat=move.seat)
        why = rule("S3", "turns-a-die", seat=move.seat, old=move.face, new=faces.opposite(move.face))
        return self._with_turn(turn.turning(move.face)), (why,)

    # Writing: S4 and S5

    def _open_box(self, sheet: Sheet, name: str) -> Box:
        box = self.terms.box(name)
        if self.terms.held(sheet, box) is not None:
            raise Illegal("S5", "box-filled", box=self.label(box))
        return box

    def _lawful_box(self, turn: Turn, name: str) -> Box:
        box = self._open_box(self.sheet, name)
        if self.terms.owes_volteo(turn, box):
            raise Illegal("S3", "volteo-owed", seat=turn.seat)
        return box

    def _pick(self, move: moves.Pick) -> tuple[Self, Rulings]:
        turn = self._turn_of(move.seat)
        box = self._lawful_box(turn, move.box)
        return self._writing(turn, box) if turn.box else (self._with_turn(replace(turn, picked=box)), ())

    def _ended(self) -> tuple[Self, Rulings]:
        """With the turn that is under way written as it lies."""
        if not (self.turn and self.in_turn):
            return self, ()
        if (box := self.offer()) is None:
            raise Illegal("S3", "volteo-owed", seat=self.turn.seat)
        return self._writing(self.turn, box)

    def _writing(self, turn: Turn, box: Box) -> tuple[Self, Rulings]:
        game, points = self._with_turn(replace(turn, box=None)), self.points(box)
        why = rule("S5", "scratches", box=self.label(box))
        if points:
            bonus = points - box.worth(turn.dice)
            why = rule("S4", "scores", box=self.label(box), points=points, bonus=bonus)
        cheer = (rule("S4", "five-alike", seat=turn.seat),) if points and box.is_five_alike else ()
        turn = replace(turn, box=box)
        return replace(game._filling(turn, points, why), turn=turn), (_verdict(turn.seat, why), *cheer)

    def _filling(self, turn: Turn, points: int, why: Ruling) -> Self:
        assert turn.box
        sheets = put(self.sheets, turn.seat, self.terms.filled(self.sheets[turn.seat], turn.box, points))
        game = replace(self, sheets=sheets, written=self.written.plus(turn))
        dice = put((None,) * len(sheets), turn.seat, turn.dice or None)
        return replace(game, results=self.results.plus(Result(dice, turn.seat, why, game.score)))
