"""Follows one table through a match: keeps the likely histories, and says which one to show."""

import logging
import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import takewhile
from typing import NamedTuple

from device.referee import evidence, placing, unwatched
from device.referee.chances import OFTEN
from device.referee.edit import Edit, replayed
from device.referee.evidence import Evidence, Recorded
from device.referee.gestures import Advise, Gestures, no_advice
from device.referee.history import History, Rematch, Step, Steps, agreed
from device.referee.layout import Layout
from device.referee.observed import Observed, faces_of
from device.referee.prompts import prompt_for
from device.referee.search import Search, likeliest
from device.referee.seats import Seats
from device.referee.unwatched import FIRST_LOOK_S, THROW_AND_GATHER_S, BlindSpell, Pause
from rules.game import Game
from rules.moves import Guessable, Move, Throw, Toss
from rules.rulings import Message
from vision.table import Landed, Point, Report, StillTable

_EQUALLY_GOOD_NATS = 0.1  # histories whose costs differ by less are tied
_LYING_AT_START_NATS = 1.0  # the cost of counting dice that lay there at switch-on as a throw
_PATIENCE_STEPS = 10  # a question is dropped once so many moves have been played past it
_TIE_S = 1.0  # the table must be still for this long before a tie is asked about
_TOSS_WAITS_S = 20.0  # after full time, a toss that no other follows in this time was a stray die
_AMENDABLE_REPORTS = 4  # so many of the latest reports can be followed again

_logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Preferences:
    line: float = 0.5  # between the two halves, as a share of the picture's width
    stillness_s: float = 15.0  # dice that are left alone for this long may end a hand
    advise: Advise = no_advice


@dataclass(frozen=True)
class Question:
    """Histories that fit equally well, the likeliest first. No two have the same outcome."""

    options: tuple[History, ...]
    outcomes: tuple[Message, ...]
    agreed: int  # how many steps they all share


class _Followed(NamedTuple):
    """A report and the histories before it, from which to start again if vision amends the report."""

    report: Report
    before: tuple[History, ...]


@dataclass(frozen=True)
class Follower:
    """The referee's whole state. It is immutable: `take` gives the state after one piece of evidence."""

    gestures: Gestures
    preferences: Preferences
    observed: Observed
    histories: tuple[History, ...]  # the likeliest first, at a cost of 0
    watching: bool = True  # whether this camera has shown the whole table yet
    changed_at: float | None = None  # when dice last came or went; None while stillness must decide nothing
    landing: bool = False  # more dice may be about to show, and settle a tie
    recent: tuple[_Followed, ...] = ()
    blind_spell: BlindSpell | None = None
    pause: Pause | None = None
    # The state before the latest corrections, until other evidence comes.
    uncorrected: "Follower | None" = None

    @classmethod
    def begin(
        cls,
        start: Game,
        played: Sequence[Recorded],
        lying: StillTable | None,
        gestures: Gestures,
        preferences: Preferences,
    ) -> "Follower":
        """Takes up a match from its record, with the dice that were last seen `lying` there."""
        observed = Observed().next(replace(lying, time=-math.inf, reports=())) if lying else Observed()
        seats = Seats((), preferences.line if gestures.opposed else None)
        history = History(start, seats, Layout(spare=observed.dice))
        history = replayed(history, history, 0, (Step(one.move, start, None, one.dice) for one in played))
        history = placing.as_on_the_board(history, gestures, observed, start)
        one_set = any(hand and history.gathered(observed, n) for n, hand in enumerate(history.layout.hands))
        return cls(gestures, preferences, observed, (replace(history, one_set=one_set),))

    def take(self, given: Evidence) -> "Follower":
        match given:
            case StillTable():
                return self._see(given)
            case evidence.Waited(time):
                return self._wait(time)
            case evidence.Unseen():
                return self._sees_again(given)
            case evidence.NewCamera(seconds):
                return self._new_camera(seconds)
            case evidence.Paused(time, paused):
                return self._pause(time) if paused else self._resume(time)
            case evidence.Told(move):
                return self._keep_said(self._told(move))
            case evidence.Pressed(side):
                return self._keep(self._answered(side)) if self.question else self._called(side)
            case evidence.Corrected(played):
                return self._corrected(played)
            case evidence.Ended():
                # The last table that was seen says nothing of how a blind spell ended.
                last = self._end_blind_spell(Observed())
                return last._keep(after for history in last.histories for after in last._ended(history))
            case evidence.Rematched():
                return self._after_rematch()

    # What there is to show

    @cached_property
    def question(self) -> Question | None:
        """What to ask the table, if the likeliest histories are tied and have different outcomes."""
        best, *others = self.histories
        ties = [] if self.landing else [one for one in others if one.cost < _EQUALLY_GOOD_NATS]
        ties = [one for one in ties if len(best.steps) - agreed(best.steps, one.steps) < _PATIENCE_STEPS]
        options, outcomes = [], []
        for history in [best, *ties] if ties else ():
            if (outcome := self._outcome(history)) not in outcomes:
                options.append(history)
                outcomes.append(outcome)
        if not options[1:]:
            return None
        return Question(
            tuple(options), tuple(outcomes), min(agreed(best.steps, one.steps) for one in options)
        )

    def _outcome(self, history: History) -> Message:
        """The outcome once the hand has ended, since a history that has yet to decide it is no rival."""
        return self.gestures.outcome(self._ended(history)[0].game)

    def _ended(self, history: History) -> list[History]:
        return self.gestures.at_end(history, self.observed) or [history]

    @cached_property
    def steps(self) -> Steps:
        """The moves to record: up to full time and, while a question is open, only those that are agreed."""
        best = self.histories[0]
        return best.steps[: min(best.full_time, self.question.agreed if self.question else len(best.steps))]

    @property
    def rematch(self) -> Rematch | None:
        """The rematch, once the players plainly mean one: by a whole throw, two tosses or a typed move."""
        best = self.histories[0]
        steps = best.steps[best.full_time : self.question.agreed if self.question else None]
        tossed = {step.move.seat for step in steps if isinstance(step.move, Toss)}
        meant = len(tossed) > 1 or any(isinstance(step.move, Throw) or step.seen_at is None for step in steps)
        return next(step.move for step in steps if isinstance(step.move, Rematch)) if meant else None

    @property
    def awaits_more(self) -> bool:
        """Whether dice have come that may yet be part of a move, or of the next match."""
        best = self.histories[0]
        return (
            bool(best.layout.waiting) or best.full_time < len(best.steps) or not self.observed.table.settled
        )

    @property
    def seats(self) -> tuple[Point | None, ...]:
        """The point on the picture's border that faces each seat, as shares of the width and height."""
        seats, table = self.histories[0].seats, self.observed.table
        arms = map(seats.usual_arm, range(len(seats.arms)))
        return tuple(table.on_the_border(arm.bearing) if arm else None for arm in arms)

    @property
    def prompt(self) -> Message | None:
        """What the players must do to make the waiting dice a whole throw."""
        return prompt_for(self.histories[0], self.observed, self.preferences.line)

    # What the camera sees

    def _see(self, table: StillTable) -> "Follower":
        if self.pause and all(report.time >= self.pause.since for report in table.reports):
            observed = self.observed.next(replace(table, reports=()))
            return replace(self, observed=observed, watching=True, blind_spell=None, uncorrected=None)
        seeing = self._with_blind_spell(0, table.time) if table.new_view else self
        return seeing._look_again(seeing.blind_spell, table) if seeing.blind_spell else self._follow(table)

    def _follow(self, table: StillTable, switched_on: bool = False) -> "Follower":
        """Extends the histories by the table's reports, going back to before any that was amended."""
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
        if switched_on:
            histories, recent = self._switched_on(histories, table), ()
        if self.blind_spell:  # no foul is called on what happened out of sight
            fouls = self.histories[0].game.fouls
            histories = tuple(one for one in histories if one.game.fouls <= fouls) or histories
        changed_at = table.time if reports or observed.lying != self.observed.lying else self.changed_at
        after = replace(
            replace(self, observed=observed)._keep(histories),
            watching=self.watching or table.settled,
            changed_at=changed_at,
            landing=observed.sees_arms and bool(reports or self.landing) and not self.question,
            recent=recent,
        )
        if reports and _logger.isEnabledFor(logging.DEBUG):
            after._log_reasons(self)
        return after

    def _switched_on(self, played: Sequence[History], table: StillTable) -> tuple[History, ...]:
        """Unknown dice that lie there at switch-on are spare, unless later play shows they were thrown."""
        played = [one for one in played if not one.layout.waiting and table.reports]
        least = min((one.cost for one in played), default=0)
        return (
            *(one.with_the_rest_spare(table.dice) for one in self.histories),
            *(one.costing(_LYING_AT_START_NATS - least) for one in played),
        )

    def _wait(self, time: float) -> "Follower":
        """Does what time alone brings: ends a blind spell, asks about a tie, or lets a hand end."""
        best, spell = self.histories[0], self.blind_spell
        if self.pause:
            return self
        if spell:
            reported = (
                spell.reported_by is not None and time > spell.reported_by and self.observed.table.settled
            )
            return self._end_blind_spell(self.observed) if reported else self
        if self.landing and time > self.observed.time + _TIE_S:
            return replace(self, landing=False)
        if best.full_time < len(best.steps) and time > (best.steps[-1].seen_at or time) + _TOSS_WAITS_S:
            return self._keep([replayed(best, best, best.full_time, ())])
        still_s = 0 if self.changed_at is None or self.observed.hidden else time - self.changed_at
        if still_s < self.preferences.stillness_s:
            return self
        histories = [
            after
            for history in self.histories
            for after in self.gestures.at_rest(history, self.observed, long_still=True) or [history]
        ]
        return replace(self._keep(histories), changed_at=time)

    # Blind spells and pauses

    def _sees_again(self, unseen: evidence.Unseen) -> "Follower":
        if not self.pause:
            return self._with_blind_spell(unseen.seconds, unseen.time + FIRST_LOOK_S, unseen.told)
        unpaused_s = self.pause.since - (unseen.time - unseen.seconds)
        missed = unpaused_s >= THROW_AND_GATHER_S and self.histories[0].steps and not unseen.told
        return self._with_each(unwatched.with_a_gap) if missed else self

    def _with_blind_spell(self, seconds: float, reported_by: float | None, told: bool = False) -> "Follower":
        """Notes so many more seconds unseen. The spell stays open until the table has been reported at."""
        under_way = bool(self.histories[0].steps)
        spell = self.blind_spell or BlindSpell(self.observed.dice, 0, under_way, told, reported_by)
        reported_by = None if spell.reported_by is None else reported_by
        return replace(
            self, blind_spell=replace(spell, seconds=spell.seconds + seconds, reported_by=reported_by)
        )

    def _new_camera(self, unseen_s: float) -> "Follower":
        forgetting = self._with_blind_spell(unseen_s, None)._with_each(History.for_another_camera)
        return replace(forgetting, observed=Observed(sees_arms=self.observed.sees_arms), watching=False)

    def _look_again(self, spell: BlindSpell, table: StillTable) -> "Follower":
        """Follows a table after a blind spell. Dice that are not recognised show that play was missed."""
        if spell.reported_by is None:
            under_way, reported_by = bool(self.histories[0].steps), table.time + FIRST_LOOK_S
            spell = replace(spell, under_way=under_way, reported_by=reported_by, new_camera=True)
        observed, after = self.observed.next(table), self
        # Across a blind spell, vision cannot tell a die that was slid or turned from a new die.
        if ids_unreliable := spell.seconds and not spell.new_camera:
            moved = {die.id for die in table.dice if not any(map(die.lies_as, self.observed.dice))}
            after = after._with_each(lambda history: replace(history, layout=history.layout.releasing(moved)))
        after = after._with_each(lambda history: placing.found_again(history, observed, spell.before))
        known = after.histories[0].layout.ids
        new = tuple(die for die in table.dice if die.id not in known)
        switched_on = not self.watching and len(new) == len(table.dice)
        seen_thrown = unwatched.seen_thrown(table)
        strange = [die for die in new if die.sure and die not in seen_thrown]
        if ids_unreliable:
            table = replace(table, reports=(Landed(-new[0].id, table.time, new, OFTEN),) if new else ())
        if strange and (spell.under_way or not spell.new_camera):
            after, spell = after._with_a_gap(spell), replace(spell, gap_recorded=True)
        after = after._follow(table, switched_on)
        if not strange and spell.ends_as_it_began(observed):
            return replace(after, blind_spell=None, changed_at=self.changed_at)
        return replace(after, blind_spell=spell)

    def _end_blind_spell(self, observed: Observed) -> "Follower":
        spell = self.blind_spell
        after = self._with_a_gap(spell) if spell and spell.may_hide_play(observed) else self
        return replace(after, blind_spell=None)

    def _with_a_gap(self, spell: BlindSpell) -> "Follower":
        """Records that play may have been missed, once for each blind spell."""
        return self if spell.gap_recorded else self._with_each(unwatched.with_a_gap)

    def _pause(self, time: float) -> "Follower":
        return self if self.pause else replace(self, pause=Pause(time, self.observed))

    def _resume(self, time: float) -> "Follower":
        if not (pause := self.pause):
            return self
        if self.observed is pause.before:
            changed_at = self.changed_at and self.changed_at + time - pause.since
            return replace(self, pause=None, changed_at=changed_at)
        after = self._with_each(lambda history: unwatched.after_a_pause(history, pause, self.observed))
        return replace(after, pause=None, changed_at=None)

    # What people say

    def _told(self, move: Move) -> list[History]:
        """The histories that accept this move. Raises `Illegal` if the likeliest does not."""
        histories = self.histories
        if isinstance(move, Throw | Toss):
            leader = histories[0].game.next_leader if isinstance(move, Throw) else None
            histories = tuple(history.or_rematch(None, leader) for history in histories)
        histories[0].game.play(move)
        return [
            self._as_on_the_board(after, history.game)
            for history in histories
            for after in self.gestures.told(history, move)
        ]

    def _keep_said(self, histories: Iterable[History]) -> "Follower":
        """Keeps histories that people have changed. With no camera, what they say stands in for a gap."""
        spell = self.blind_spell
        if spell and spell.reported_by is None:  # there is no camera yet
            spell = replace(spell, told=True)
        return replace(self._keep(histories), blind_spell=spell)

    def _called(self, side: int) -> "Follower":
        return self._keep(self.gestures.called(list(self.histories), side))

    def _answered(self, number: int) -> list[History]:
        """The chosen history alone, with its guesses confirmed."""
        assert self.question
        chosen, start = self.question.options[number], self.question.agreed
        said = [
            replace(step, move=replace(step.move, guessed=False))
            if isinstance(step.move, Guessable)
            else step
            for step in chosen.steps[start:]
        ]
        return [replayed(chosen, chosen, start, said)]

    def _corrected(self, played: Sequence[Recorded]) -> "Follower":
        """Applies a correction to every history. Undoing all corrections gives back the state before them."""
        uncorrected = self.uncorrected or self
        if [(one.move, one.dice) for one in uncorrected.steps] == [(one.move, one.dice) for one in played]:
            return replace(uncorrected, pause=self.pause, blind_spell=self.blind_spell)
        best, asked = self.histories[0], bool(self.question)
        edit = Edit.of(best, self.steps, played)

        def edited(histories: Sequence[History]) -> tuple[History, ...]:
            pairs = ((edit.applied(one, asked), one.game) for one in histories)
            return tuple(self._as_on_the_board(after, was) for after, was in pairs if after)

        # A report can still be amended if the correction is about what came before it.
        earlier = takewhile(lambda one: edit.applied(one.before[0], asked), reversed(self.recent))
        return replace(
            self._keep_said(edited(self.histories) or [self._as_on_the_board(edit.corrected, best.game)]),
            recent=tuple(_Followed(one.report, edited(one.before)) for one in earlier)[::-1],
            landing=self.landing,
            # Stillness would only decide again what the table has just taken back.
            changed_at=None if edit.takes_from_the_end else self.changed_at,
            uncorrected=uncorrected,
        )

    # Keeping the histories

    def _after_rematch(self) -> "Follower":
        best = self.histories[0]
        same = [one for one in self.histories if agreed(one.steps, best.steps) > best.full_time]
        return self._keep(one.with_steps(one.steps[best.full_time + 1 :]) for one in same)

    def _with_each(self, change: Callable[[History], History]) -> "Follower":
        histories = tuple(map(change, self.histories))
        unchanged = all(one is old for one, old in zip(histories, self.histories, strict=True))
        return self if unchanged else replace(self, histories=histories, recent=(), uncorrected=None)

    def _keep(self, candidates: Iterable[History]) -> "Follower":
        """Keeps the likeliest candidates that agree with the best of them on every old result."""
        histories = list(candidates)
        best = min(histories, key=lambda history: history.cost)
        standing = best.game.results[: -self.gestures.revisable_hands]
        tidied = (
            self._as_on_the_board(one, one.game).costing(-best.cost)
            for one in histories
            if one.game.results[: len(standing)] == standing
        )
        return replace(self, histories=tuple(likeliest(tidied)), recent=(), landing=False, uncorrected=None)

    def _as_on_the_board(self, history: History, was: Game) -> History:
        return placing.as_on_the_board(history, self.gestures, self.observed, was)

    def _log_reasons(self, before: "Follower") -> None:
        for report in self.observed.table.reports:
            _logger.debug(
                "at %.1f s, %s: %s", self.observed.time, faces_of(report.dice), replace(report, dice=())
            )
        start = min(agreed(one.steps, before.histories[0].steps) for one in self.histories[:3])
        for one in self.histories[:3]:
            _logger.debug("  cost %.1f, %s: %s", one.cost, one.why, [step.move for step in one.steps[start:]])
