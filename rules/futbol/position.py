"""The chance at any point of a match, and the best play there, from a solution.

Every chance here is seat 0's. It is of winning the match or, with no goal limit, of scoring next.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Literal, NamedTuple

import numpy as np

from rules import keeps, moves
from rules.cache import Cache
from rules.dice import HAND, PIPS
from rules.futbol import solver
from rules.futbol.hand import Hand
from rules.futbol.house import House
from rules.futbol.pitch import Pitch
from rules.futbol.ranking import RANK
from rules.futbol.solver import Solution
from rules.futbol.stakes import (
    BEST,
    CAPTAIN,
    LEVEL,
    OTHER,
    THROWN,
    Stakes,
    Volteos,
    before_rerolls,
    who_is_ahead,
)
from rules.futbol.state import SEATS, FutbolState, Stage
from rules.game import Forecast, put
from rules.keeps import Chances
from rules.rulings import Message, say

SAME_CHANCE = 1e-6  # a smaller difference is the solver's rounding
_TABLES_KEPT = 6  # of 500 kB each
_VERBS = {"stand": "stands", "keep": "keeps", "turn": "turns", "sit-down": "sits-down", "clear": "clears"}


class Play(NamedTuple):
    kind: Literal[
        "stand", "keep", "give-up", "shoot-out", "turn",
        "look", "play-on", "sit-down", "advance", "clear", "wait",
    ]  # fmt: skip
    dice: str = ""  # to keep, or to turn

    @classmethod
    def keeping(cls, dice: str) -> "Play":
        return cls("stand") if len(dice) == HAND else cls("keep", dice)

    @property
    def named(self) -> Message:
        return say("futbol-play", kind=self.kind, count=len(self.dice), dice=" ".join(self.dice))

    def in_notation(self, seat: int, thrower: int | None) -> tuple[int | None, str]:
        """To pass up a sit down or a despeje is to let the next throw come."""
        if self.kind in ("give-up", "shoot-out"):
            return None, "decide"
        if self.kind in _VERBS:
            return seat, "rerolls" if self == Play("keep") else f"{_VERBS[self.kind]} {self.dice}".strip()
        return thrower, "throws"


class Choice(NamedTuple):
    stage: Stage
    seat: int
    chances: dict[Play, float]  # the first play is always to do nothing

    @property
    def passing(self) -> Play:
        return next(iter(self.chances))

    @property
    def chance(self) -> float:
        return float(BEST[self.seat].reduce([*self.chances.values()]))

    @property
    def best(self) -> Play:
        """The best play. Of equally good ones it is the first, so doing nothing wins a tie."""
        best = self.chance
        return next(play for play, chance in self.chances.items() if abs(chance - best) < SAME_CHANCE)


def solution_for(states: Iterable[FutbolState], cache: Cache) -> Solution:
    """A solution that covers all these states of one match. Raises `Refused` if that is too big to solve."""
    states = list(states)
    goals = max(1, *(game.house.goals - min(game.before.score) for game in states))
    return solver.solved(states[0].house, goals, max(max(game.volteos) for game in states), cache)


@dataclass(frozen=True)
class _ChanceAfterHand:
    """The captain's chance once a hand is over, wherever it leaves the ball. The captain is seat 0 here."""

    solution: Solution
    house: House
    score: tuple[int, ...]  # before that hand
    time_up: bool

    def __call__(self, pitch: Pitch, volteos: Volteos) -> float:
        mine, theirs = pitch.score
        targets = (self.house.goals,) * 2 if self.house.goals else (self.score[0] + 1, self.score[1] + 1)
        needs = mine - targets[0], theirs - targets[1]
        if self.time_up and max(needs) < 0:
            if mine != theirs or self.house.level == "draw":
                return 0.5 if mine == theirs or not self.house.goals else float(mine > theirs)
            needs = -1, -1
        return self.solution.chance(Pitch(pitch.ball, needs, pitch.captain), volteos)


@lru_cache(maxsize=_TABLES_KEPT)
def _table(
    stakes: Stakes, volteos: Volteos, shot: bool, free_spent: bool, rerolls: tuple[bool, ...]
) -> Chances:
    if any(rerolls):
        return before_rerolls(_table(stakes, volteos, shot, free_spent, (False, False)), rerolls)
    return stakes.before_volteos(volteos, shot, free_spent)


@dataclass(frozen=True)
class Position:
    solution: Solution
    game: FutbolState
    passed: tuple[int, ...] = ()  # the seats that have declined a volteo with these dice

    def at(self, game: FutbolState) -> "Position":
        return Position(self.solution, game)

    @property
    def onward(self) -> "Position":
        """The position at the next hand if this one is decided and no despeje is open, else this position."""
        game = self.game
        done = game.hand.winner is not None and game.may_clear is None and not game.over
        return self._at_the_next_hand() if done else self

    def _at_the_next_hand(self) -> "Position":
        return self.at(replace(self.game, before=self.game.pitch, hand=Hand()))

    @property
    def chance(self) -> float:
        """Seat 0's chance from here. A draw counts as half."""
        game, hand = self.game, self.game.hand
        if game.over and game.house.goals:
            return 0.5 if game.winner is None else 1.0 - game.winner
        if game.before.captain is None:
            return self._before_the_toss()
        if not game.in_play and game.may_clear is None:
            pitch = game.pitch
            seen = Pitch(
                pitch.zone(self._captain),
                self._captain_first(pitch.score),
                self._stakes_seat(pitch.captain or 0),
            )
            return self._of_seat_0(self._stakes.worth(seen, self._captain_first(game.volteos)))
        in_a_table = game.in_play and hand.complete and not self.passed
        if not in_a_table and self.choice:
            return self.choice.chance
        if self.passed:
            endings = self._stakes.endings(self._captain_first(game.volteos), game.shot)
            return self._of_seat_0(endings[LEVEL if game.ahead is None else self._stakes_seat(game.ahead)])
        return float(self._hand_chances(0) @ self._by_hand(0, game.shot))

    @cached_property
    def choice(self) -> Choice | None:
        """The next choice that falls to a player, before any more dice are thrown."""
        if self.onward is not self:
            return self.onward.choice
        for stage, seat in self.game.choices:
            if seat not in self.passed:
                ways = {
                    "sit-down": self._sit_downs,
                    "reroll": self.rerolls,
                    "volteo": self._volteos,
                    "despeje": self._despejes,
                }
                return Choice(stage, seat, ways[stage](seat))
        return None

    def passing(self) -> "Position":
        """The position once the player has let his re-roll, volteo or despeje go by."""
        assert self.choice
        stage, seat, game = self.choice.stage, self.choice.seat, self.game
        if stage == "reroll":
            return self.at(
                replace(game, hand=replace(game.hand, rerolls=put(game.hand.rerolls, seat, False)))
            )
        return replace(self, passed=(*self.passed, seat)) if stage == "volteo" else self._at_the_next_hand()

    def best_in_full(self) -> Play:
        """The best play. Where that is several volteos in a row, it names all their dice."""
        assert self.choice
        best, seat = self.choice.best, self.choice.seat
        if best.kind == "turn":
            then = self.at(self.game.play(moves.Volteo(seat, best.dice))[0])
            if then.choice and then.choice.seat == seat and then.choice.best.kind == "turn":
                return Play("turn", best.dice + then.best_in_full().dice)
        return best

    def best_plays(self) -> Iterator[tuple[int, Play]]:
        """The chooser's seat and best play, and then the other's if the chooser should pass or is ahead."""
        position = self
        while choice := position.choice:
            yield choice.seat, position.best_in_full()
            may_pass = choice.best == choice.passing or choice.seat == position.game.ahead
            if choice.stage in ("sit-down", "despeje") or not may_pass:
                return
            position = position.passing()

    # What each choice offers

    def rerolls(self, seat: int) -> dict[Play, float]:
        hand = self.game.dice[seat] or ""
        chances = keeps.options(hand) @ self._by_hand(seat, self.game.shot, rerolled=seat)
        return dict(zip(map(Play.keeping, keeps.keeps(hand)), chances.tolist(), strict=True))

    def _volteos(self, seat: int) -> dict[Play, float]:
        game = self.game
        passing = Play("shoot-out" if game.ahead is None else "give-up")
        return {passing: replace(self, passed=(*self.passed, seat)).chance} | {
            Play("turn", face): self.at(game.play(moves.Volteo(seat, face))[0]).chance
            for face in dict.fromkeys(game.dice[seat] or "")
        }

    def _despejes(self, seat: int) -> dict[Play, float]:
        ways = self._stakes.ways_on(
            self._stakes_seat(seat), self._captain_first(self.game.volteos), self.game.shot
        )
        return dict(zip((Play("advance"), Play("clear")), map(self._of_seat_0, ways), strict=True))

    def _sit_downs(self, seat: int) -> dict[Play, float]:
        thrower = self._captain if self.game.dice[self._captain] is None else 1 - self._captain
        passing = Play("look" if self._may_call_after_throwing(thrower) else "play-on")
        shot = float(self._hand_chances(seat) @ self._by_hand(seat, shot=True))
        return {passing: self.chance_on_throwing(thrower), Play("sit-down"): shot}

    def _may_call_after_throwing(self, seat: int) -> bool:
        return self.game.house.sit_down == "called" and ("sit-down", seat) in self.game.choices

    def chance_on_throwing(self, seat: int) -> float:
        """The chance once this player's five dice are in the air."""
        chances = self._by_hand(seat, self.game.shot)
        if self._may_call_after_throwing(seat):
            chances = BEST[seat](chances, self._by_hand(seat, shot=True))
        return float(THROWN @ chances)

    def _before_the_toss(self) -> float:
        first, second = self.game.toss
        share = (RANK[first or second or "1"] + 0.5) / len(PIPS)  # of winning with the die that lies there
        captains = (share, 1 - share) if first else (1 - share, share) if second else (0.5, 0.5)
        games = (replace(self.game, before=replace(self.game.before, captain=seat)) for seat in SEATS)
        return float(np.dot(captains, [self.at(game).chance for game in games]))

    # `Stakes` calls the captain seat 0. These convert between its seats and the match's.

    @property
    def _captain(self) -> int:
        return self.game.before.captain or 0

    def _stakes_seat(self, seat: int) -> int:
        return CAPTAIN if seat == self._captain else OTHER

    def _captain_first(self, by_seat: tuple[int, ...]) -> tuple[int, ...]:
        return by_seat[::-1] if self._captain else by_seat

    def _of_seat_0(self, captains: float) -> float:
        return 1 - captains if self._captain else captains

    @cached_property
    def _stakes(self) -> Stakes:
        game, score = self.game, self._captain_first(self.game.before.score)
        pitch = Pitch(game.before.zone(self._captain), score, CAPTAIN)
        return Stakes(game.house, pitch, _ChanceAfterHand(self.solution, game.house, score, game.time_up))

    def _hand_chances(self, seat: int) -> Chances:
        """The chance that this player holds each of `HANDS`: certain once he has thrown."""
        dice = self.game.dice[seat]
        return THROWN if dice is None else keeps.outcomes(dice)

    def _by_hand(self, seat: int, shot: bool, rerolled: int | None = None) -> Chances:
        """The chance with each hand that this player might hold, against the other's as it lies."""
        hand, volteos = self.game.hand, self._captain_first(self.game.volteos)
        if hand.shoot_out:
            table = np.take(self._stakes.endings(volteos, shot), who_is_ahead(self.game.house.kickers, True))
        else:
            seats = self._captain_first(SEATS)
            rerolls = tuple(hand.rerolls[one] and not shot and one != rerolled for one in seats)
            table = _table(self._stakes, volteos, shot, hand.free_volteo_spent, rerolls)
        captains = (table if seat == self._captain else table.T) @ self._hand_chances(1 - seat)
        return np.asarray(1 - captains if self._captain else captains)


def best_play(game: FutbolState, cache: Cache) -> Message:
    """If the loser of the last hand could still save it by a re-roll or volteo, the advice is for that."""
    position = Position(solution_for([game], cache), game)
    plays = list(position.at(game.unless_final()).best_plays())
    saving = any(play.kind in ("keep", "turn") and seat in game.behind for seat, play in plays)
    if game.hand.winner is not None and not saving:
        plays = list(position.best_plays()) or plays
    *firsts, said = (say("best-for", seat=seat, play=play.named) for seat, play in plays)
    for first in reversed(firsts):
        said = say("and-then", first=first, then=said)
    return said


def forecast(game: FutbolState, cache: Cache) -> Forecast:
    position = Position(solution_for([game], cache), game).onward
    caveat = say("odds-no-clock") if game.house.goals and game.time_limit_s else None
    found = Forecast(position.chance, "match" if game.house.goals else "next-goal", caveat)
    if choice := position.choice:
        advice = say("best-for", seat=choice.seat, play=position.best_in_full().named)
        return replace(found, best=choice.best.in_notation(choice.seat, game.to_move), advice=advice)
    return found
