"""Follows one table through a match: keeps the likely histories, and says which to show."""

import logging
import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from device.referee.gestures import Advise, Gestures, no_advice
from device.referee.history import History, Rematch, Step
from device.referee.observed import ONE_THROW_S, HalfTurn, Observed, faces_of, together
from device.referee.prompts import prompt_for
from device.referee.rates import Rates
from device.referee.resume import resumed
from device.referee.search import Search, likeliest
from device.referee.seats import Seats
from rules.dice import HAND
from rules.game import Game
from rules.moves import Move, Throw, Toss
from rules.rulings import Message
from vision.table import Point, StillTable

_MOST_HISTORIES = 10
_EQUALLY_GOOD_NATS = 0.1
_LYING_AT_START_NATS = 1.0  # dice that were not seen to land were a throw after all
_PATIENCE_STEPS = 10  # a question that the table plays on past is dropped
_MORE_DICE_S = 0.4  # while an arm still moves, the rest of a throw is given so long to show
_TIE_S = 1.0  # ... and a tie, before it is asked about
_HALF_TURN_S = 3.0  # a die on its side is given so long to be turned the rest of the way

_logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Preferences:
    line: float = 0.5
    stillness_s: float = 15.0
    rates: Rates = Rates()
    advise: Advise = no_advice


@dataclass(frozen=True)
class Question:
    """Two histories that fit equally well: the left button picks the first, the right the second."""

    options: tuple[History, History]
    agreed: int  # how many steps they share


class _Landing(NamedTuple):
    """The latest dice. If more follow at once, they are all followed afresh as one table."""

    before: "Follower"
    table: StillTable
    since: float
    half_turn: HalfTurn | None

    def goes_on(self, later: Observed) -> bool:
        waited, turn = later.time - self.since, self.half_turn
        return waited <= (_HALF_TURN_S if turn and turn.is_ended_by(later) else ONE_THROW_S)


class _Held(NamedTuple):
    """The steps that stay on show for now, since the latest dice may be only the start of a gesture."""

    steps: tuple[Step, ...]
    until: float


def _shared(a: Sequence[Step], b: Sequence[Step]) -> int:
    pairs = enumerate(zip(a, b, strict=False))
    return next((n for n, (x, y) in pairs if x is not y and x.move != y.move), min(len(a), len(b)))


@dataclass(frozen=True)
class Follower:
    gestures: Gestures
    preferences: Preferences
    observed: Observed
    histories: tuple[History, ...]  # the likeliest first, at a cost of 0
    watching: bool = False  # whether the table has been seen since switching on
    changed_at: float | None = None  # when dice last came or went; None if they have not since `begin`
    landing: _Landing | None = None
    held: _Held | None = None

    @classmethod
    def begin(
        cls,
        game: Game,
        gestures: Gestures,
        preferences: Preferences,
        lying: StillTable | None = None,
        watching: bool = False,
        earlier: "Follower | None" = None,
    ) -> "Follower":
        """Takes up a match as it stands, with the dice that were last seen `lying` there.

        An `earlier` follower of the same players passes on their seats, and whose dice are whose.
        """
        observed = Observed()
        if lying:
            observed = observed.next(
                replace(lying, time=-math.inf, dice=lying.dice + lying.hidden, hidden=())
            )
        line = preferences.line if gestures.opposed else None
        unknown = History(game, Seats.unknown(len(game.score), line, preferences.rates.arm_misplaced))
        history = resumed(game, gestures, observed, earlier.histories[0] if earlier else unknown)
        return cls(gestures, preferences, observed, (history,), watching)

    # What there is to show

    @property
    def question(self) -> Question | None:
        return None if self.held else self._tie

    @cached_property
    def _tie(self) -> Question | None:
        best = self.histories[0]
        for rival in self._rivals():
            agreed = _shared(best.steps, rival.steps)
            if self._outcome(rival) != self._outcome(best) and len(best.steps) - agreed < _PATIENCE_STEPS:
                return Question((best, rival), agreed)
        return None

    def _rivals(self) -> list[History]:
        return [history for history in self.histories[1:] if history.cost < _EQUALLY_GOOD_NATS]

    def _outcome(self, history: History) -> object:
        """Two histories do not differ just because one has decided a hand that the other soon will."""
        return self.gestures.stakes(self._ended(history)[0].game)

    def _ended(self, history: History) -> list[History]:
        return self.gestures.at_end(history, self.observed) or [history]

    @cached_property
    def steps(self) -> tuple[Step, ...]:
        """The match so far. While two histories tie, only what both agree on."""
        if self.held:
            return self.held.steps
        return self.histories[0].steps[: self._tie.agreed if self._tie else None]

    @property
    def seats(self) -> tuple[Point | None, ...]:
        """Where each player's arm comes in, as shares of the picture's width and height."""
        seats, table = self.histories[0].seats, self.observed.table
        longer = max(table.width, table.height)
        places = map(seats.place, range(len(seats.entries)))
        return tuple(at and (at[0] * longer / table.width, at[1] * longer / table.height) for at in places)

    @property
    def prompt(self) -> Message | None:
        """What stands between the dice on the table and a whole throw."""
        return prompt_for(self.histories[0], self.observed, self.gestures, self.preferences.line)

    # What happens

    def see(self, table: StillTable) -> "Follower":
        start, since, landed = self, table.time, self.landing
        if all(not self.observed.is_gone(die) for die in table.dice):  # no die is new
            held = self.held if self.held and table.time < self.held.until else None
            return replace(self._see(table), landing=landed, held=held)
        if landed and landed.goes_on(self.observed.next(table)):
            start, since, table = landed.before, landed.since, together(landed.table, table)
        after = start._see(table)
        patience = max(
            _MORE_DICE_S * (bool(table.covered) and len(after.observed.new) < HAND),
            _HALF_TURN_S * bool(after.observed.half_turn),
            _TIE_S * bool(after._tie and not self.question),
        )
        held = _Held(self.steps, table.time + patience) if patience and after.observed.sees_arms else None
        landing = _Landing(replace(start, landing=None), table, since, after.observed.half_turn)
        return replace(after, landing=landing, held=held)

    def _see(self, table: StillTable) -> "Follower":
        observed = self.observed.next(table)
        if not (observed.new or observed.went or observed.hidden.keys() != self.observed.hidden.keys()):
            return replace(self, observed=observed, watching=True)
        search = Search(self.preferences.rates, self.gestures, observed)
        histories = [after for history in self.histories for after in search.extend(history)]
        if not self.watching and not any(a.lies_as(b) for a in table.dice for b in self.observed.table.dice):
            histories = self._switched_on(histories, table)
        after = replace(self._keep(histories), observed=observed, watching=True, changed_at=table.time)
        if _logger.isEnabledFor(logging.DEBUG):
            after._log_reasons(self)
        return after

    def _switched_on(self, played: list[History], table: StillTable) -> list[History]:
        """Strange dice that lie there at the start are leftovers, unless the play shows otherwise."""
        played = [one for one in played if not one.layout.waiting]
        least = min((one.cost for one in played), default=0)
        return [
            *(replace(one, layout=replace(one.layout, spare=table.dice)) for one in self.histories),
            *(one.costing(_LYING_AT_START_NATS - least) for one in played),
        ]

    def tick(self, time: float) -> "Follower":
        if self.held and time >= self.held.until:
            return replace(self, held=None).tick(time)
        if (
            self.changed_at is None
            or time - self.changed_at < self.preferences.stillness_s
            or self.observed.hidden
        ):
            return self
        histories = [
            after
            for history in self.histories
            for after in self.gestures.at_rest(history, self.observed, long_still=True) or [history]
        ]
        return replace(self._keep(histories), changed_at=time)

    def end(self) -> "Follower":
        return self._keep(after for history in self.histories for after in self._ended(history))

    def tell(self, move: Move) -> "Follower":
        """A move that no camera sees. Raises `Illegal` if the history on show cannot take it."""
        histories = self.histories
        if isinstance(move, Throw | Toss):
            leader = histories[0].game.next_leader if isinstance(move, Throw) else None
            histories = tuple(history.or_rematch(None, leader) for history in histories)
        histories[0].game.play(move)
        return self._keep(after for history in histories for after in self.gestures.told(history, move))

    def press(self, side: int) -> "Follower":
        """A side button: the answer to the question, or else that side's call."""
        if question := self.question:
            # A third history may be as good as these two, and is then asked about in its turn.
            chosen, other = question.options[side], question.options[1 - side]
            settled = self._outcome(chosen), self._outcome(other)
            tied = [history for history in self._rivals() if self._outcome(history) not in settled]
            return self._keep([replace(chosen, cost=0), *tied])
        return self._keep(self.gestures.called(list(self.histories), side))

    def after_rematch(self) -> "Follower":
        """Forgets the match that has ended."""
        start = max(n for n, step in enumerate(self.steps) if isinstance(step.move, Rematch)) + 1
        same = [one for one in self.histories if _shared(one.steps, self.histories[0].steps) >= start]
        return replace(
            self,
            histories=tuple(replace(one, steps=one.steps[start:]) for one in same),
            landing=None,
            held=None,
        )

    def _keep(self, candidates: Iterable[History]) -> "Follower":
        histories = list(candidates)
        best = min(histories, key=lambda history: history.cost)
        standing = best.game.results[: -self.gestures.revisable_hands]
        tidied = (
            self._without_old_hands(one).costing(-best.cost)
            for one in histories
            if one.game.results[: len(standing)] == standing
        )
        return replace(self, histories=tuple(likeliest(tidied, _MOST_HISTORIES)), landing=None, held=None)

    def _without_old_hands(self, history: History) -> History:
        for side, hand in enumerate(history.layout.hands):
            if hand and not self.gestures.dice_on(history.game, side):
                history = replace(history, layout=history.layout.cleared(side))
        return history

    def _log_reasons(self, before: "Follower") -> None:
        came, went = (faces_of(dice) or "none" for dice in (self.observed.new, self.observed.went))
        _logger.debug("table at %.1f s: %s came, %s went", self.observed.time, came, went)
        start = min(_shared(one.steps, before.histories[0].steps) for one in self.histories[:3])
        for one in self.histories[:3]:
            _logger.debug("  cost %.1f, %s: %s", one.cost, one.why, [step.move for step in one.steps[start:]])
