"""How a match of Futbol Cacho stands.

The state holds the pitch as the hand found it, and the hand. Where the ball is now follows from
the two, so a despeje, or a volteo that reopens a hand, has nothing to take back.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal, Self

from rules import dice as faces
from rules import moves
from rules.chain import Chain
from rules.futbol import ranking
from rules.futbol.hand import Hand
from rules.futbol.house import PRESETS, House
from rules.futbol.pitch import OWN_FIELD, THEIR_FIELD, Pitch
from rules.game import Contest, Result
from rules.rulings import Message, say

SEATS = (0, 1)
Stage = Literal["sit-down", "reroll", "volteo", "despeje"]


@dataclass(frozen=True)
class FutbolState(Contest):
    name = "futbol"
    kinds = (faces.PIPS,)
    seat_counts = range(2, 3)
    presets = PRESETS
    has_odds = True
    last_word_law = "F14"

    house: House
    volteos: tuple[int, ...]
    before: Pitch = Pitch()  # as the hand found it
    hand: Hand = Hand()
    toss: tuple[str | None, ...] = (None, None)
    kicked_off: bool = False
    time_up: bool = False
    fouls: int = field(default=0, hash=False)
    unsure: bool = field(default=False, hash=False)
    results: Chain[Result] = field(default=Chain(), hash=False)

    @classmethod
    def start(cls, house: House, seats: int = 2, leader: int | None = None) -> Self:
        return cls(house, (house.volteos,) * 2, Pitch(captain=leader))

    @cached_property
    def pitch(self) -> Pitch:
        winner = self.hand.winner
        if winner is None:
            return self.before
        if self.hand.despeje:
            return self.before.cleared_by(winner, self.hand.despeje, self.house, self.shot)
        return self.before.won_by(winner, self.shot)

    @property
    def score(self) -> tuple[int, ...]:
        return self.pitch.score

    @property
    def dice(self) -> tuple[str | None, ...]:
        return self.hand.dice

    @property
    def in_play(self) -> bool:
        return self.hand.in_play or (self.hand.called and self.hand.winner is None)

    @property
    def position(self) -> Mapping[str, int]:
        return {"ball": self.pitch.ball}

    @property
    def over(self) -> bool:
        if 0 < self.house.goals <= max(self.score):
            return True
        golden_goal = self.score[0] == self.score[1] and self.house.level == "golden-goal"
        return self.time_up and not self.hand.in_play and not golden_goal

    @property
    def time_limit_s(self) -> int | None:
        return None if self.time_up or self.over else self.house.minutes * 60 or None

    @property
    def shot(self) -> bool:
        """Whether this hand is a sit down."""
        in_a_field = self.before.ball in (OWN_FIELD, THEIR_FIELD)
        return in_a_field and (self.hand.called or self.house.sit_down == "always")

    @property
    def ahead(self) -> int | None:
        """The seat whose dice lead as they lie. None while a throw is missing or a shoot-out looms."""
        first, second = self.hand.dice
        if first is None or second is None:
            return None
        return ranking.ahead(first, second, self.house.kickers, self.hand.shoot_out)

    @property
    def behind(self) -> tuple[int, ...]:
        """The seat that is not ahead, or both seats if neither is."""
        return tuple(seat for seat in SEATS if seat != self.ahead)

    def may_reroll(self, seat: int) -> bool:
        return self.hand.rerolls[seat] and not (self.shot or self.hand.shoot_out or self.hand.final)

    @property
    def may_clear(self) -> int | None:
        """Who may take a despeje now."""
        seat = self.hand.winner
        if seat is None or self.hand.despeje or self.over:
            return None
        return seat if self.before.may_clear(seat, self.house, self.shot) else None

    def _has_free_volteo(self, seat: int) -> bool:
        return seat == self.before.free_volteo(self.house) and not self.hand.free_volteo_spent

    def could_turn_it(self, seat: int) -> bool:
        """Whether this player's volteos could win the hand or, if he is behind, force a shoot-out."""
        mine, theirs = self.hand.dice[seat], self.hand.dice[1 - seat]
        if not mine or not theirs or self.hand.shoot_out:
            return False
        reach = ranking.turned(mine, self.volteos[seat] + self._has_free_volteo(seat))
        saving = (0,) if self.ahead is None else (0, None)
        return any(ranking.ahead(hand, theirs, self.house.kickers) in saving for hand in reach)

    @property
    def _settled(self) -> bool:
        """Whether nothing that the loser may still do could change who wins the hand."""
        if not self.hand.complete or any(self.hand.in_cup):
            return False
        return not any(self.may_reroll(seat) or self.could_turn_it(seat) for seat in self.behind)

    @property
    def _next_to_reroll(self) -> int | None:
        captain = self.before.captain or 0
        if not self.hand.in_play or not self.hand.complete:
            return None
        return next((seat for seat in (1 - captain, captain) if self.may_reroll(seat)), None)

    def awaited(self) -> Message:
        captain, hand = self.pitch.captain, self.hand
        if self.over:
            return say("draw") if self.winner is None else say("match-won", seat=self.winner)
        if captain is None:
            tossing = self.toss.index(None) if any(self.toss) else None
            return say("await-kick-off") if tossing is None else say("await-toss", seat=tossing)
        if self.may_clear is not None:
            return say("await-despeje", seat=self.may_clear)
        if hand.winner is not None:
            return say("await-throw", seat=captain)
        if not hand.complete:
            key = "await-shoot-out" if hand.shoot_out else "await-shot" if self.shot else "await-throw"
            return say(key, seat=1 - captain if hand.dice[captain] else captain)
        for seat in (1 - captain, captain):
            if self.may_reroll(seat) and (seat in self.behind or hand.in_cup[seat]):
                return say("await-reroll", seat=seat)
        return say("await-volteo", seat=next(filter(self.could_turn_it, self.behind), self.behind[0]))

    @cached_property
    def choices(self) -> list[tuple[Stage, int]]:
        """The choices open before any more dice are thrown, each with its seat, in the order of best play."""
        captain, attacker, hand = self.before.captain, self.pitch.attacker, self.hand
        if self.over or captain is None or attacker is None:
            return []
        if self.may_clear is not None:
            return [("despeje", self.may_clear)]
        if hand.winner is not None or not hand.complete:
            called = self.house.sit_down == "always" or (hand.called and hand.winner is None)
            return [("sit-down", attacker)] if not called and self.allows(moves.SitDown(attacker)) else []
        order = 1 - captain, captain
        rerolls: list[tuple[Stage, int]] = [("reroll", seat) for seat in order if self.may_reroll(seat)]
        return rerolls + [
            ("volteo", seat) for seat in order if seat in self.behind and self.could_turn_it(seat)
        ]

    def _reopened(self) -> Self:
        if self.hand.winner is None:
            return self
        hand = replace(self.hand, winner=None, final=False, despeje=None)
        return replace(self, hand=hand, results=self.results[:-1])

    def unless_final(self) -> Self:
        """The match with its last hand in play again, if a re-roll or volteo could still reopen that hand."""
        return self if self.hand.final else self._reopened()

    @property
    def chooser(self) -> int | None:
        seats = [] if self.over else [seat for _, seat in self.unless_final().choices + self.choices]
        return self.to_move if self.to_move in seats else next(iter(seats), None)
