"""The moves of a game on a score sheet."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

from rules import dice as faces
from rules import moves, opening
from rules.account import Account
from rules.cache import Cache
from rules.game import Result, Rulings, check_keep, put
from rules.rulings import Illegal, Message, Refused, Ruling, rule, say
from rules.sheet.boxes import Box
from rules.sheet.state import SheetState
from rules.sheet.turn import Sheet, Turn

MOST_POINTS = 999  # the highest total that the table may set
_LOWEST_FIRST = "234561"


def _verdict(seat: int, why: Ruling) -> Ruling:
    """Announces a written turn as other games announce a won hand, with its player as the winner."""
    return rule(why.law, "hand-won", seat=seat, why=why.message)


@dataclass(frozen=True)
class SheetGame(SheetState):
    """A game of this kind adds only its name, and house rules that give its `Terms`."""

    @property
    def chooser(self) -> int | None:
        return self.turn.seat if self.turn and not self.turn.final and not self.over else None

    def best_play(self, cache: Cache) -> Message:
        """Advises on the latest turn even if it is written, since a further throw or volteo reopens it."""
        assert self.turn
        advice = self._with_turn(replace(self.turn, box=None)).advice()
        assert advice
        return say("best-for", seat=advice.seat, play=advice.best.named(self.name))

    @classmethod
    def account(cls, states: Sequence[Self], played: Sequence[moves.Move], cache: Cache) -> Account | None:
        from rules.sheet.account import account  # numpy is slow to import

        return account(states) if states[-1].over and states[-1].written else None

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
                return self._allow(move)
            case moves.Void():
                self._check_playing()
                return replace(self, turn=None), (self._whose_word(move),)
            case moves.SetRight(ball=None, volteos=None):
                return self._set_right(move), (self._whose_word(move),)
        raise Illegal("S8", "not-in-this-game")

    def _allow(self, move: moves.Allow) -> tuple[Self, Rulings]:
        """Between turns, these dice are the next player's whole turn, however they came to lie so."""
        if self.turn is None and move.seat == self.up_next and not self.over:
            turn = Turn(move.seat).throwing(moves.Reroll(move.seat, "", move.dice))
        else:
            turn = self._turn_of(move.seat)
        turn = replace(turn, dice=move.dice, allowed=True, altered=True, picked=None, box=None, final=False)
        game = replace(self._with_turn(turn), openers=(), opening=())
        return game, (rule("S8", "allowed", seat=move.seat, dice=move.dice),)

    def _set_right(self, move: moves.SetRight) -> Self:
        """A new leader throws next, and play goes round from him. Anyone passed over plays that turn last."""
        game = self
        if move.captain is not None:
            self._check_playing()
            self.seating.check_present("S1", move.captain)
            if self.turns_taken(move.captain) == len(self.terms.boxes):
                raise Illegal("S7", "no-box-left", seat=move.captain)
            level_at = tuple(map(self.turns_taken, range(len(self.sheets))))
            game = replace(self, leader=move.captain, level_at=level_at, openers=(), opening=())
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
        turn = replace(turn.turning(move.face), altered=turn.altered or move.guessed)
        return self._with_turn(turn), (why,)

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
        """Ends the turn under way by writing its dice, as they lie, in the box on offer."""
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
