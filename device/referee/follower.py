"""Follows one table through a match: keeps the likely histories, and says which to show."""

import logging
import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from device.referee.evidence import Corrected, Ended, Evidence, Pressed, TakenUp, Told, Waited
from device.referee.gestures import Advise, Gestures, no_advice
from device.referee.history import History, Rematch, Step
from device.referee.layout import counted
from device.referee.observed import Observed, faces_of
from device.referee.prompts import prompt_for
from device.referee.resume import resumed
from device.referee.search import Search, likeliest
from device.referee.seats import Seats
from rules.dice import in_order
from rules.game import Game
from rules.moves import Move, Throw, Toss
from rules.rulings import Message
from vision.table import Point, Report, StillTable

_EQUALLY_GOOD_NATS = 0.1
_LYING_AT_START_NATS = 1.0  # dice that were not seen to land were a throw after all
_PATIENCE_STEPS = 10  # a question that the table plays on past is dropped
_TIE_S = 1.0  # for which the table must be still before a tie is asked about
_AMENDABLE_REPORTS = 4

_logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Preferences:
    line: float = 0.5
    stillness_s: float = 15.0
    advise: Advise = no_advice


@dataclass(frozen=True)
class Question:
    """Two histories that fit equally well: the left button picks the first, the right the second."""

    options: tuple[History, History]
    agreed: int  # how many steps they share


class _Followed(NamedTuple):
    """If vision amends a report, the match is followed again from before it."""

    report: Report
    before: tuple[History, ...]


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
    changed_at: float | None = None  # when dice last came or went; None if they have not since it began
    landing: bool = False  # more dice may be about to show, and settle a tie
    recent: tuple[_Followed, ...] = ()  # since anyone last spoke

    @classmethod
    def begin(
        cls,
        game: Game,
        gestures: Gestures,
        preferences: Preferences,
        lying: StillTable | None,
        watching: bool,
    ) -> "Follower":
        """Takes up a match as it stands, with the dice that were last seen `lying` there."""
        unknown = History(game, Seats((), preferences.line if gestures.opposed else None))
        return cls(gestures, preferences, Observed(), (unknown,), watching).take(TakenUp(game, lying))

    def take(self, evidence: Evidence) -> "Follower":
        match evidence:
            case StillTable():
                return self._see(evidence)
            case Waited(time):
                return self._wait(time)
            case Told(move):
                return self._keep(self._told(move))
            case Pressed(side):
                return self._keep(self._pressed(side))
            case Ended():
                return self._keep(after for history in self.histories for after in self._ended(history))
            case Corrected(game):
                history = resumed(game, self.gestures, self.observed, self.histories[0], keep_waiting=True)
                return replace(self._keep([history]), changed_at=None)
            case TakenUp(game, lying):
                observed = (
                    self.observed.next(replace(lying, time=-math.inf, reports=())) if lying else self.observed
                )
                history = resumed(game, self.gestures, observed, self.histories[0], keep_waiting=False)
                return replace(self._keep([history]), observed=observed, changed_at=None)

    # What there is to show

    @cached_property
    def question(self) -> Question | None:
        best = self.histories[0]
        for rival in () if self.landing else self._rivals():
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
        return self.histories[0].steps[: self.question.agreed if self.question else None]

    @property
    def seats(self) -> tuple[Point | None, ...]:
        """Where the way to each player's seat leaves the picture, as shares of its width and height."""
        seats, table = self.histories[0].seats, self.observed.table
        arms = map(seats.usual_arm, range(len(seats.arms)))
        return tuple(table.on_the_border(arm.bearing) if arm else None for arm in arms)

    @property
    def prompt(self) -> Message | None:
        """What stands between the dice on the table and a whole throw."""
        return prompt_for(self.histories[0], self.observed, self.preferences.line)

    # What happens

    def _see(self, table: StillTable) -> "Follower":
        observed = self.observed.next(table)
        search = Search(self.gestures, observed)
        histories, recent, reports = self.histories, self.recent, {one.id: one for one in table.reports}
        if amended := [n for n, one in enumerate(recent) if one.report.id in reports]:
            recent, again = recent[: amended[0]], recent[amended[0] :]
            histories, reports = again[0].before, {one.report.id: one.report for one in again} | reports
        for report in reports.values():
            recent = (*recent, _Followed(report, histories))[-_AMENDABLE_REPORTS:]
            histories = tuple(search.reported(histories, report))
        histories = tuple(search.checked(histories))
        if not self.watching and not any(a.lies_as(b) for a in table.dice for b in self.observed.table.dice):
            histories, recent = self._switched_on(histories, table), ()
        changed_at = table.time if reports or observed.lying != self.observed.lying else self.changed_at
        watching = self.watching or table.settled
        after = replace(
            replace(self, observed=observed)._keep(histories),
            watching=watching,
            changed_at=changed_at,
            landing=observed.sees_arms and bool(reports or self.landing) and not self.question,
            recent=recent,
        )
        if reports and _logger.isEnabledFor(logging.DEBUG):
            after._log_reasons(self)
        return after

    def _switched_on(self, played: Sequence[History], table: StillTable) -> tuple[History, ...]:
        """Strange dice that lie there at the start are leftovers, unless the play shows otherwise."""
        played = [one for one in played if not one.layout.waiting and table.reports]
        least = min((one.cost for one in played), default=0)
        return (
            *(replace(one, layout=replace(one.layout, spare=table.dice)) for one in self.histories),
            *(one.costing(_LYING_AT_START_NATS - least) for one in played),
        )

    def _wait(self, time: float) -> "Follower":
        if self.landing and time > self.observed.time + _TIE_S:
            return replace(self, landing=False)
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

    def _told(self, move: Move) -> list[History]:
        histories = self.histories
        if isinstance(move, Throw | Toss):
            leader = histories[0].game.next_leader if isinstance(move, Throw) else None
            histories = tuple(history.or_rematch(None, leader) for history in histories)
        histories[0].game.play(move)
        return [after for history in histories for after in self.gestures.told(history, move)]

    def _pressed(self, side: int) -> list[History]:
        if not self.question:
            return self.gestures.called(list(self.histories), side)
        # A third history may be as good as these two, and is then asked about in its turn.
        settled = [self._outcome(history) for history in self.question.options]
        tied = [history for history in self._rivals() if self._outcome(history) not in settled]
        return [replace(self.question.options[side], cost=0), *tied]

    def after_rematch(self) -> "Follower":
        """Forgets the match that has ended."""
        start = max(n for n, step in enumerate(self.steps) if isinstance(step.move, Rematch)) + 1
        same = [one for one in self.histories if _shared(one.steps, self.histories[0].steps) >= start]
        return self._keep(replace(one, steps=one.steps[start:]) for one in same)

    def _keep(self, candidates: Iterable[History]) -> "Follower":
        histories = list(candidates)
        best = min(histories, key=lambda history: history.cost)
        standing = best.game.results[: -self.gestures.revisable_hands]
        tidied = (
            self._as_on_the_board(one).costing(-best.cost)
            for one in histories
            if one.game.results[: len(standing)] == standing
        )
        return replace(self, histories=tuple(likeliest(tidied)), recent=(), landing=False)

    def _as_on_the_board(self, history: History) -> History:
        """A move that no camera saw, or the end of a hand, may have changed the dice that count."""
        for side, hand in enumerate(history.layout.hands):
            lawful = self.gestures.dice_on(history.game, side)
            if hand and not lawful:
                history = replace(history, layout=history.layout.cleared(side))
            elif hand and lawful != in_order(counted(hand)):
                again = resumed(history.game, self.gestures, self.observed, history, keep_waiting=True)
                return replace(history, layout=again.layout)
        return history

    def _log_reasons(self, before: "Follower") -> None:
        for report in self.observed.table.reports:
            _logger.debug(
                "at %.1f s, %s: %s", self.observed.time, faces_of(report.dice), replace(report, dice=())
            )
        start = min(_shared(one.steps, before.histories[0].steps) for one in self.histories[:3])
        for one in self.histories[:3]:
            _logger.debug("  cost %.1f, %s: %s", one.cost, one.why, [step.move for step in one.steps[start:]])
