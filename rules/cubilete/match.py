"""A game of Cubilete.

As in Futbol, the state holds the score as the round found it, and the round, so that a player who
was taken to have stopped can still throw on.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Self

from rules import dice as faces
from rules import moves
from rules.cache import Cache
from rules.chain import Chain
from rules.cubilete import ranking
from rules.cubilete.house import PRESETS, House
from rules.cubilete.round import Round, Turn
from rules.game import Advice, Contest, Result, Rulings, Verdict, check_keep, put
from rules.rulings import Illegal, Message, Refused, Ruling, rule, say
from rules.seating import DropIn, Seating

THROWS = 3


@dataclass(frozen=True)
class Cubilete(DropIn, Contest):
    name = "cubilete"
    kinds = (faces.POKER, faces.PIPS)
    seat_counts = range(2, 13)
    presets = PRESETS
    last_word_law = "C8"

    house: House
    before: tuple[int, ...]  # the score as the round found it
    seating: Seating
    round: Round
    openers: tuple[int, ...] = ()  # who is still in the opening throw
    opening: tuple[str, ...] = ()  # their dice so far
    fouls: int = field(default=0, hash=False)
    unsure: bool = field(default=False, hash=False)
    results: Chain[Result] = field(default=Chain(), hash=False)

    @classmethod
    def start(cls, house: House, seats: int, leader: int | None = None) -> Self:
        openers = tuple(range(seats)) if leader is None else ()
        seating = Seating.of(seats)
        return cls(house, (0,) * seats, seating, _led_by(leader or 0, seating), openers)

    @classmethod
    def judge(cls, house: House, hands: Sequence[str]) -> Verdict:
        return ranking.judge(hands, house.ties == "first-holds")

    @classmethod
    def odds(cls, house: House, first: str, second: str, throws: int | None = None) -> Advice:
        from rules.cubilete import odds  # numpy is slow to import

        if throws not in (None, *range(THROWS)):
            raise Refused("bad-throws", valid="0, 1, 2")
        return Advice(0, *odds.chance(first, second, THROWS - 1 if throws is None else throws))

    # How the game stands

    @property
    def score(self) -> tuple[int, ...]:
        winner = self.round.winner
        return (
            self.before
            if winner is None
            else put(self.before, winner, self.before[winner] + self.round.points)
        )

    @property
    def dice(self) -> tuple[str | None, ...]:
        latest = {turn.seat: turn.dice for turn in self.round.earlier + self.round.turns}
        return tuple(map(latest.get, range(len(self.before))))

    @property
    def leader(self) -> int:
        winner = self.round.winner
        return self.round.order[0] if winner is None else self.seating.starting_with(winner)[0]

    @property
    def in_play(self) -> bool:
        return self.round.begun and self.round.winner is None

    @property
    def _five_aces(self) -> bool:
        return self.round.points == ranking.CARABINA_POINTS["aces"]

    @property
    def over(self) -> bool:
        score, seated = self.score, self.seated
        return self._five_aces or len(seated) == 1 or max(score[seat] for seat in seated) >= self.house.patas

    @property
    def winner(self) -> int | None:
        return self.round.winner if self._five_aces else super().winner

    @property
    def next_leader(self) -> int | None:
        winner, seats = self.winner, self.next_seats
        return seats.index(winner) if winner is not None and winner in seats else None

    @property
    def turn(self) -> Turn | None:
        """The latest turn of the round, whether or not it has ended."""
        return self.round.turns[-1] if self.round.turns else None

    @property
    def throws_allowed(self) -> int:
        turns = self.round.turns
        if self.round.earlier:
            return 1
        led = turns[0].throws if turns and (len(turns) > 1 or turns[0].stopped) else THROWS
        return (self.round.leaders_throws or led) if self.house.opener_limits else THROWS

    @property
    def throws_left(self) -> int:
        """The throws left in the latest turn, even if the referee took its player to have stopped."""
        turn = self.turn
        if turn is None or turn.final or ranking.carabina(turn.dice):
            return 0
        leading = len(self.round.turns) == 1 and not self.round.earlier and not self.round.leaders_throws
        return (THROWS if leading else self.throws_allowed) - turn.throws

    @property
    def in_turn(self) -> bool:
        return self.turn is not None and not self.turn.stopped

    @property
    def in_opening(self) -> bool:
        """Whether the opening has begun, and is not yet settled."""
        return bool(self.opening) or 0 < len(self.openers) < len(self.round.order)

    @property
    def due(self) -> tuple[int, ...]:
        """Who is to throw a fresh five once the latest turn has ended, in order, to the end of a round."""
        game = self._stopped()[0]
        return game.round.waiting or game.seating.starting_with(game.leader)

    @property
    def up_next(self) -> int:
        return self.due[0]

    @property
    def to_beat(self) -> Turn | None:
        """The best turn before the one being played. None once the round is won."""
        if self.round.winner is not None:
            return None
        done = self.round.turns[:-1] if self.in_turn else self.round.turns
        return max(done, key=lambda turn: ranking.group(turn.dice), default=None)

    @property
    def beating(self) -> bool:
        """Whether the latest turn is the best so far."""
        hands = [turn.dice for turn in self.round.turns]
        return bool(hands) and ranking.best_of(hands) == [len(hands) - 1]

    def awaited(self) -> Message:
        if self.over:
            return say("draw") if self.winner is None else say("match-won", seat=self.winner)
        if self.in_opening:
            return say("await-toss", seat=self.openers[len(self.opening)])
        if self.turn and self.in_turn:
            return say("await-more", seat=self.turn.seat, left=self.throws_left)
        rolling_off = self.round.earlier and self.round.winner is None
        return say("await-roll-off" if rolling_off else "await-throw", seat=self.up_next)

    def advice(self) -> Advice | None:
        if not (self.turn and self.in_turn and self.to_beat):
            return None
        return replace(
            self.odds(self.house, self.turn.dice, self.to_beat.dice, self.throws_left), seat=self.turn.seat
        )

    @property
    def chooser(self) -> int | None:
        return self.turn.seat if self.turn and self.throws_left and not self.over else None

    def best_play(self, cache: Cache) -> Message:
        from rules.cubilete import odds

        assert self.turn
        earlier, left = [turn.dice for turn in self.round.turns[:-1]], self.throws_left
        sets_the_limit = self.house.opener_limits and not earlier and not self.round.leaders_throws
        theirs = [THROWS - unused if sets_the_limit else self.throws_allowed for unused in range(left + 1)]
        later, tie = len(self.round.waiting), 0.5 * (self.house.ties == "roll-off")
        return Advice(self.turn.seat, *odds.of_the_round(self.turn.dice, earlier, later, theirs, tie)).message

    # Moves

    def _apply(self, move: moves.Move) -> tuple[Self, Rulings]:
        self.seating.check_present("C9", getattr(move, "seat", None))
        game, rulings = self._step(move)
        if game.over and (not self.over or game.results != self.results):
            rulings += (Ruling("C7" if game.seated[1:] else "C9", game.awaited()),)
        return game, rulings

    def _step(self, move: moves.Move) -> tuple[Self, Rulings]:
        match move:
            case moves.Toss():
                return self._toss(move)
            case moves.Throw():
                return self._throw(move)
            case moves.Reroll():
                return self._reroll(move)
            case moves.Stand():
                self._turn_of(move.seat)
                game, rulings = self._stopped()
                return game, (rule("C2", "stands", seat=move.seat), *rulings)
            case moves.Decide():
                return self._stopped()
            case moves.Foul():
                kind = "throw" if move.kind == "reroll" else move.kind
                return replace(self, fouls=self.fouls + 1), (rule("C8", "foul", seat=move.seat, kind=kind),)
            case moves.Allow():
                turn = replace(self._turn_of(move.seat), dice=move.dice, stopped=False)
                return self._with_latest(turn)._after_throw(
                    rule("C8", "allowed", seat=move.seat, dice=move.dice)
                )
            case moves.Award():
                return self._award(move)
            case moves.Void():
                game = self._next_round()
                return replace(game, round=_led_by(game.leader, self.seating)), (self._whose_word(move),)
            case moves.SetRight(ball=None, volteos=None):
                self.seating.check_present("C9", move.captain)
                fresh = self.round.winner is not None or move.captain not in (None, self.leader)
                leader = self.leader if move.captain is None else move.captain
                round_ = _led_by(leader, self.seating) if fresh else self.round
                game = replace(self, before=move.score or self.score, round=round_, openers=(), opening=())
                erased = fresh and self.round.winner is None and any(self.dice)
                return game, (self._whose_word(move), *[rule("C8", "round-erased", seat=leader)] * erased)
            case moves.Join():
                return self._join(move)
            case moves.Leave():
                return self._leave(move.seat)
            case moves.Skip(box=None):
                return self._skip(move.seat)
        raise Illegal("C8", "not-in-this-game")

    def _turn_of(self, seat: int) -> Turn:
        if self.turn is None or self.turn.seat != seat or self.turn.final:
            raise Illegal("C2", "not-in-turn", seat=seat)
        return self.turn

    def _with_latest(self, turn: Turn) -> Self:
        """Rewrites the latest turn, which reopens a decided round."""
        results = self.results if self.round.winner is None else self.results[:-1]
        round_ = replace(self.round, turns=(*self.round.turns[:-1], turn), winner=None, points=0)
        return replace(self, round=round_, results=results)

    def _next_round(self) -> Self:
        if self.over:
            raise Illegal("C7", "match-over")
        if self.round.winner is None:
            return replace(self, openers=(), opening=()) if self.openers else self
        return replace(self, before=self.score, round=_led_by(self.leader, self.seating))

    def _toss(self, move: moves.Toss) -> tuple[Self, Rulings]:
        if not self.openers:
            raise Illegal("C1", "toss-over")
        if move.seat != (due := self.openers[len(self.opening)]):
            raise Illegal("C1", "out-of-turn", seat=move.seat, other=due)
        game, rulings = replace(self, opening=(*self.opening, move.face))._opened_if_due()
        return game, (rule("C1", "tossed", seat=move.seat, face=move.face), *rulings)

    def _opened_if_due(self) -> tuple[Self, Rulings]:
        if not self.openers or (self.openers[1:] and len(self.opening) < len(self.openers)):
            return self, ()
        ranks = [ranking.rank(face) for face in self.opening] or [0]  # one who is left alone need not throw
        tied = tuple(seat for seat, rank in zip(self.openers, ranks, strict=True) if rank == max(ranks))
        round_ = _led_by(tied[0], self.seating, among=self.round.order)
        game = replace(self, openers=tied if tied[1:] else (), opening=(), round=round_)
        return game, (rule("C1", "toss-tied") if tied[1:] else rule("C1", "leads", seat=tied[0]),)

    def _throw(self, move: moves.Throw) -> tuple[Self, Rulings]:
        game, rulings = self._stopped()
        game = game._next_round()
        if move.seat != game.up_next:
            raise Illegal("C2", "out-of-turn", seat=move.seat, other=game.up_next)
        game = replace(game, round=replace(game.round, turns=(*game.round.turns, Turn(move.seat, move.dice))))
        return game._after_throw(*rulings, rule("C2", "throws", seat=move.seat, dice=move.dice))

    def _reroll(self, move: moves.Reroll) -> tuple[Self, Rulings]:
        turn = self._turn_of(move.seat)
        if not self.throws_left or self._awarded:
            raise Illegal("C8" if turn.throws == THROWS else "C2", "no-throw-left", seat=move.seat)
        check_keep("C2", turn.dice, move)
        game = self._with_latest(Turn(move.seat, move.dice, turn.throws + 1))
        return game._after_throw(
            rule("C2", "rerolls", seat=move.seat, count=len(move.thrown), dice=move.dice)
        )

    @property
    def _awarded(self) -> bool:
        return self.round.winner is not None and self.results[-1].ruling.message.key in ("awarded", "guessed")

    def _award(self, move: moves.Award) -> tuple[Self, Rulings]:
        if move.instead and self.round.winner is not None:
            game = replace(self, round=replace(self.round, winner=None, points=0), results=self.results[:-1])
        else:
            game = self._next_round()
        return game._won(move.seat, self._whose_word(move), 1)

    def _after_throw(self, *rulings: Ruling) -> tuple[Self, Rulings]:
        game, more = (self, ()) if self.throws_left else self._stopped()
        return game, rulings + more

    def _stopped(self) -> tuple[Self, Rulings]:
        """Ends the turn being played, and with it the round if that is due."""
        if self.turn is None or self.turn.stopped or self.round.winner is not None:
            return self, ()
        return self._with_latest(replace(self.turn, stopped=True))._judged_if_due()

    def _judged_if_due(self) -> tuple[Self, Rulings]:
        round_ = self.round
        turns, hands = round_.turns, [turn.dice for turn in round_.turns]
        if not round_.order:
            return replace(self, round=_led_by(round_.leader, self.seating)), (rule("C9", "nobody-scores"),)
        if round_.earlier and not round_.order[1:]:
            return replace(self, round=round_.closed())._won(round_.order[0], rule("C9", "unopposed"), 1)
        carabina = any(map(ranking.carabina, hands[-1:]))
        if self.in_turn or (round_.waiting and not carabina):
            return self, ()
        if not turns[1:] and not carabina:
            return self._won(turns[0].seat, rule("C9", "unopposed"), 1)
        verdict = self.judge(self.house, hands)
        if verdict.winner is None:
            tied = tuple(turns[n].seat for n in ranking.best_of(hands))
            roll_off = Round(round_.leader, tied, earlier=round_.earlier + turns)
            return replace(self, round=roll_off), (verdict.ruling,)
        return self._won(turns[verdict.winner].seat, verdict.ruling, verdict.points or 0)

    def _won(self, seat: int, why: Ruling, points: int) -> tuple[Self, Rulings]:
        game = replace(self, round=replace(self.round, winner=seat, points=points))
        results = self.results.plus(Result(self.dice, seat, why, game.score))
        scored = (
            rule("C6", "carabina-scores", seat=seat, points=points)
            if why.law == "C6"
            else rule("C4", "pata", seat=seat)
        )
        return replace(game, results=results), (rule(why.law, "hand-won", seat=seat, why=why.message), scored)

    # Coming and going

    def _join(self, move: moves.Join) -> tuple[Self, Rulings]:
        if self.over:
            raise Illegal("C7", "match-over")
        seat, seating = len(self.before), self.seating.joined("C9", move, self.seat_counts[-1])
        game = replace(self, seating=seating, before=(*self.before, 0))
        if not self.round.begun:
            game = replace(game, round=_led_by(self.round.leader, seating, among=(*self.round.order, seat)))
        if len(self.openers) == len(self.round.order):  # nobody is out of the opening yet
            tossed, to_toss = self.openers[: len(self.opening)], (*self.openers[len(self.opening) :], seat)
            game = replace(game, openers=tossed + tuple(n for n in seating.seated if n in to_toss))
        at_once = not self.round.begun or self.round.winner is not None
        return game, (rule("C9", "joins" if at_once else "joins-next-round", name=move.name),)

    def _leave(self, seat: int) -> tuple[Self, Rulings]:
        if self.over:
            raise Illegal("C7", "match-over")
        game, leaves = replace(self, seating=self.seating.without(seat)), rule("C9", "leaves", seat=seat)
        game, rulings = game._without(seat) if self.round.winner is None else (game, ())
        if game.over or self.round.winner is not None:  # a reopened round would count the leaver's hand
            game = replace(game, round=game.round.closed())
        return game, (leaves, *rulings)

    def _skip(self, seat: int) -> tuple[Self, Rulings]:
        """The next player's skip ends the open turn, as his throw would. A later player's skip does not."""
        game, before = (self, ()) if seat in self.round.waiting[1:] else self._stopped()
        if game.over:
            raise Illegal("C7", "match-over")
        game = game if game.round.winner is None else game._next_round()
        if seat not in game.round.waiting:
            raise Illegal("C9", "nothing-to-skip", seat=seat)
        game, after = game._without(seat)
        return game, (*before, rule("C9", "skips", seat=seat), *after)

    def _without(self, seat: int) -> tuple[Self, Rulings]:
        """Takes a player out of an undecided round and its opening. That may settle either of them."""
        tossed = zip(self.openers, self.opening, strict=False)
        game = replace(
            self,
            round=self.round.without(seat),
            openers=tuple(other for other in self.openers if other != seat),
            opening=tuple(face for other, face in tossed if other != seat),
        )
        game, opened = game._opened_if_due() if self.in_opening else (game, ())
        game, judged = game._judged_if_due()
        return game, opened + judged


def _led_by(leader: int, seating: Seating, among: Sequence[int] | None = None) -> Round:
    order = seating.starting_with(leader)
    return Round(leader, order if among is None else tuple(seat for seat in order if seat in among))
