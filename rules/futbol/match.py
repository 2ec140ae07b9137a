"""The moves of a match of Futbol Cacho, and its odds."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

from rules import dice as faces
from rules import moves
from rules.account import Account
from rules.cache import Cache
from rules.futbol import ranking
from rules.futbol.hand import Hand
from rules.futbol.house import House
from rules.futbol.pitch import THEIR_FIELD, ZONES, Pitch
from rules.futbol.state import FutbolState
from rules.game import Advice, Forecast, Result, Rulings, Verdict, check_keep, put
from rules.rulings import Illegal, Message, Refused, Ruling, rule, say


@dataclass(frozen=True)
class Futbol(FutbolState):
    # Verdicts, odds and advice

    @classmethod
    def judge(cls, house: House, hands: Sequence[str]) -> Verdict:
        return ranking.judge(hands[0], hands[1], house.kickers)

    @classmethod
    def odds(cls, house: House, first: str, second: str, throws: int | None = None) -> Advice:
        """`first` is the captain's. With `throws` 1, the other has already re-rolled or stood."""
        from rules.futbol import odds  # numpy is slow to import

        if throws not in (None, 1, 2):
            raise Refused("bad-throws", valid="1, 2")
        win, keep = odds.chance(first, second, house.kickers, they_answer=False)
        if throws != 1:
            win = 1 - odds.chance(second, first, house.kickers, they_answer=True)[0]
        return Advice(0, win, keep)

    @classmethod
    def odds_caveat(cls, house: House) -> Message | None:
        return say("odds-no-volteos") if house.volteos or house.free_volteo else None

    def advice(self) -> Advice | None:
        from rules.futbol import odds

        seat = self._next_to_reroll
        if seat is None:
            return None
        mine, theirs = self.hand.dice[seat] or "", self.hand.dice[1 - seat] or ""
        return Advice(seat, *odds.chance(mine, theirs, self.house.kickers, self.may_reroll(1 - seat)))

    def best_play(self, cache: Cache) -> Message:
        from rules.futbol.position import best_play

        return best_play(self, cache)

    def forecast(self, cache: Cache) -> Forecast:
        from rules.futbol.position import forecast

        return forecast(self, cache)

    @classmethod
    def account(cls, states: Sequence[Self], played: Sequence[moves.Move], cache: Cache) -> Account:
        from rules.futbol.account import account

        return account(states, played, cache)

    # Moves

    def _apply(self, move: moves.Move) -> tuple[Self, Rulings]:
        game, rulings = self._step(move)
        if game.hand.winner is None and game._settled:
            game, verdict = game._decided(final=True)
            rulings += verdict
        if game.over and (not self.over or game.results != self.results):
            rulings += (Ruling("F8", game.awaited()),)
        return game, rulings

    def _step(self, move: moves.Move) -> tuple[Self, Rulings]:  # noqa: C901
        match move:
            case moves.Toss():
                return self._toss(move)
            case moves.Throw():
                return self._throw(move)
            case moves.PickUp() | moves.Reroll() | moves.Stand():
                return self._reroll(move)
            case moves.Volteo():
                return self._volteo(move)
            case moves.SitDown():
                return self._sit_down(move.seat)
            case moves.Despeje():
                return self._despeje(move)
            case moves.Decide():
                if self.hand.winner is None and not self.hand.complete and any(self.dice):
                    raise Illegal("F2", "hand-incomplete")
                return self._decided_if_complete()
            case moves.TimeUp():
                if self.time_limit_s is None:
                    raise Illegal("F8", "no-clock")
                game = replace(self, time_up=True)
                return game, (rule("F8", "time-up" if game.over or game.hand.in_play else "golden-goal"),)
            case moves.Foul():
                return replace(self, fouls=self.fouls + 1), (
                    rule("F14", "foul", seat=move.seat, kind=move.kind),
                )
            case moves.Allow():
                self._held(move.seat)
                game = self._reopened()._with_hand(dice=put(self.dice, move.seat, move.dice))
                return game, (rule("F14", "allowed", seat=move.seat, dice=move.dice),)
            case moves.Award():
                game = self._reopened() if move.instead else self._next_hand()
                return game._won(move.seat, self._whose_word(move), final=True)
            case moves.Void():
                return replace(self._next_hand(), hand=Hand()), (self._whose_word(move),)
            case moves.SetRight():
                return self._set_right(move), (self._whose_word(move),)
        raise Illegal("F14", "not-in-this-game")

    def _with_hand(self, **changes: object) -> Self:
        return replace(self, hand=replace(self.hand, **changes))  # type: ignore[arg-type]

    def _held(self, seat: int) -> str:
        held = self.hand.dice[seat]
        if held is None:
            raise Illegal("F2", "not-thrown", seat=seat)
        return held

    def _next_hand(self) -> Self:
        """Closes a decided hand; one in play is left as it is."""
        if self.over:
            raise Illegal("F8", "match-over")
        return self if self.hand.winner is None else replace(self, before=self.pitch, hand=Hand())

    def _still_open(self, law: str) -> Self:
        """Reopens the hand. Call this last, so that "too late" is said only of an otherwise lawful move."""
        if self.hand.final:
            raise Illegal(law, "hand-over")
        return self._reopened()

    def _toss(self, move: moves.Toss) -> tuple[Self, Rulings]:
        if self.kicked_off or self.before.captain is not None:
            raise Illegal("F1", "toss-over")
        if self.toss[move.seat]:
            raise Illegal("F1", "tossed-already", seat=move.seat)
        first, second = toss = put(self.toss, move.seat, move.face)
        tossed = rule("F1", "tossed", seat=move.seat, face=move.face)
        if not first or not second:
            return replace(self, toss=toss), (tossed,)
        if first == second:
            return replace(self, toss=(None, None)), (tossed, rule("F1", "toss-tied"))
        captain = int(ranking.RANK[second] > ranking.RANK[first])
        game = replace(self, toss=toss, before=replace(self.before, captain=captain))
        return game, (tossed, rule("F1", "kicks-off", seat=captain))

    def _throw(self, move: moves.Throw) -> tuple[Self, Rulings]:
        game, rulings = self._decided_if_complete()
        game = game._next_hand()
        if game.dice[move.seat]:
            raise Illegal("F2", "thrown-already", seat=move.seat, other=1 - move.seat)
        if game.before.captain is None:
            game = replace(game, before=replace(game.before, captain=move.seat))
            rulings += (rule("F1", "kicks-off", seat=move.seat),)
        hand = replace(game.hand, dice=put(game.dice, move.seat, move.dice))
        thrown = rule("F5" if hand.shoot_out else "F2", "throws", seat=move.seat, dice=move.dice)
        return replace(game, hand=hand, kicked_off=True), (*rulings, thrown)

    def _reroll(self, move: moves.PickUp | moves.Reroll | moves.Stand) -> tuple[Self, Rulings]:
        seat, other, held = move.seat, 1 - move.seat, self._held(move.seat)
        if isinstance(move, moves.Stand):
            spent = self._with_hand(
                rerolls=put(self.hand.rerolls, seat, False), in_cup=put(self.hand.in_cup, seat, False)
            )
            return spent, (rule("F2", "stands", seat=seat),)
        if self.hand.shoot_out:
            raise Illegal("F5", "no-reroll-in-shoot-out")
        if self.shot:
            raise Illegal("F11", "no-reroll-in-shot")
        if not self.hand.rerolls[seat]:
            raise Illegal("F2", "no-reroll-left", seat=seat)
        if isinstance(move, moves.PickUp):
            game = self._still_open("F2")._with_hand(in_cup=put(self.hand.in_cup, seat, True))
            return game, (rule("F2", "picks-up", seat=seat),)
        check_keep("F2", held, move)
        game, rerolls = self._still_open("F2"), put(self.hand.rerolls, seat, False)
        rulings: Rulings = (rule("F2", "rerolls", seat=seat, count=len(move.thrown), dice=move.dice),)
        if (
            seat == self.before.captain
            and self.ahead == other
            and rerolls[other]
            and not self.hand.in_cup[other]
        ):
            rerolls, rulings = (False, False), (rule("F2", "stands", seat=other), *rulings)
        in_cup = put(self.hand.in_cup, seat, False)
        return game._with_hand(dice=put(self.dice, seat, move.dice), rerolls=rerolls, in_cup=in_cup), rulings

    def _volteo(self, move: moves.Volteo) -> tuple[Self, Rulings]:
        seat, held, free = move.seat, self._held(move.seat), self._has_free_volteo(move.seat)
        if self.hand.shoot_out:
            raise Illegal("F5", "no-volteo-in-shoot-out")
        if not free and not self.volteos[seat]:
            raise Illegal("F12", "no-volteo-left", seat=seat)
        if move.face not in held:
            raise Illegal("F12", "not-held", seat=seat, dice=move.face, held=held)
        new = faces.opposite(move.face)
        game = self._still_open("F12")._with_hand(
            dice=put(self.dice, seat, faces.swapped(held, move.face, new))
        )
        if free:
            return game._with_hand(free_volteo_spent=True), (
                rule("F13", "free-volteo", seat=seat, old=move.face, new=new),
            )
        left = self.volteos[seat] - 1
        turned = rule("F12", "volteo", seat=seat, old=move.face, new=new, left=left)
        return replace(game, volteos=put(self.volteos, seat, left)), (turned,)

    def _sit_down(self, seat: int) -> tuple[Self, Rulings]:
        game, mode = self._next_hand(), self.house.sit_down
        if mode == "off":
            raise Illegal("F11", "no-sit-downs")
        if game.before.zone(seat) != THEIR_FIELD:
            raise Illegal("F11", "sit-down-from-field", seat=seat)
        too_late = game.dice[1 - seat] or game.hand.shoot_out or not all(game.hand.rerolls)
        if mode != "always" and (too_late or (mode == "announced" and game.dice[seat])):
            raise Illegal("F11", "sit-down-too-late")
        return game._with_hand(called=True, in_cup=(False, False)), (rule("F11", "sits-down", seat=seat),)

    def _despeje(self, move: moves.Despeje) -> tuple[Self, Rulings]:
        game, rulings = self._decided_if_complete()
        if game.may_clear != move.seat:
            raise Illegal("F9", "no-despeje", seat=move.seat)
        game = game._with_hand(despeje=int(move.face), final=True)
        result = replace(game.results[-1], ball=game.pitch.ball)
        cleared = rule(
            "F11" if game.shot else "F9",
            "despeje",
            seat=move.seat,
            pips=int(move.face),
            other=game.pitch.captain or 0,
        )
        return replace(game, results=game.results[:-1].plus(result)), (*rulings, cleared)

    def _set_right(self, move: moves.SetRight) -> Self:
        if move.ball is not None and not 0 <= move.ball < ZONES:
            raise Refused("bad-ball", last=ZONES - 1)
        now = self.pitch
        pitch = Pitch(
            now.ball if move.ball is None else move.ball,
            move.score or now.score,
            now.captain if move.captain is None else move.captain,
        )
        hand = self.hand if self.hand.winner is None else Hand()
        return replace(self, before=pitch, hand=hand, volteos=move.volteos or self.volteos)

    def _decided_if_complete(self) -> tuple[Self, Rulings]:
        return self._decided(final=False) if self.hand.complete and self.hand.winner is None else (self, ())

    def _decided(self, final: bool) -> tuple[Self, Rulings]:
        verdict = ranking.judge(self._held(0), self._held(1), self.house.kickers, self.hand.shoot_out)
        if verdict.winner is None:
            return replace(self, hand=Hand(called=self.hand.called, shoot_out=True)), (verdict.ruling,)
        return self._won(verdict.winner, verdict.ruling, final)

    def _won(self, seat: int, why: Ruling, final: bool) -> tuple[Self, Rulings]:
        game = self._with_hand(winner=seat, final=final, in_cup=(False, False))
        pitch = game.pitch
        if pitch.score == self.before.score:
            moved = rule("F6", "ball-moves", seat=seat)
        else:
            moved = rule("F11" if self.shot else "F7", "goal", seat=seat, score="{}-{}".format(*pitch.score))
        results = self.results.plus(Result(self.dice, seat, why, pitch.score, pitch.ball))
        won = rule(why.law, "hand-won", seat=seat, why=why.message)
        return replace(game, results=results, kicked_off=True), (won, moved)
