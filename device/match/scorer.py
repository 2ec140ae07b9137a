"""Decides when play counts and which match it belongs to, and keeps the match's clock.

Always true of it: nothing thrown during a break is ever played; no break loses a question; and each
change to the match is reported before the next is made.
"""

import math
import secrets
from collections import deque
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from device.journal.match import WITHDRAWN, Match
from device.match import events
from device.match.recorder import Recorder
from device.night import lineup
from device.night.lineup import Fixture
from device.referee.evidence import Ended, Evidence, Pressed, Told, Waited
from device.referee.follower import Follower, Preferences
from rules.moves import Move, Throw, TimeUp, Toss
from vision.table import StillTable

_AIMING_LASTS_S = 3.0  # after the page last said that it shows the camera
_TOSS_WAITS_S = 20.0  # for a second one, after full time. Then it was a stray die
_FIRST_LOOK_S = 3.0  # for a camera that has come back to report what changed meanwhile
_MOST_HELD_TABLES = 60  # after full time
_MOST_HELD_REPORTS = 6  # about a hand. A question that is played past for so long gets its likelier answer


class Scorer:
    def __init__(
        self,
        match: Match,
        preferences: Preferences,
        on_begin: Callable[[Match], None],
        on_change: Callable[[Recorder, Recorder], None],
        following: Callable[[Match], Fixture] = lineup.rematch,
    ) -> None:
        """`on_begin` is told of each later match, and `on_change` of the record before and after.

        `following` says which match comes after a finished one.
        """
        self.recorder = Recorder.begin(match, preferences)
        self.photo_prefix = secrets.token_hex(4)
        self._on_begin, self._on_change, self._following = on_begin, on_change, following
        self._time: float | None = None
        self._aiming_until: float | None = None
        self._blind_until = -math.inf  # a hand that nobody can see has not been left alone
        self._view_is_new = False  # and has yet to show a table
        self._same_view = True  # as the follower learned the seats in
        # Since a break, the tables that the follower has yet to see. None while it is in step.
        self._held: list[StillTable] | None = [] if match.paused else None
        self._finished: Match | None = None  # the match before, if play itself began this one
        # After full time: the table as it lay, and each one since.
        self._since_full_time: deque[StillTable | None] = deque(maxlen=_MOST_HELD_TABLES)

    @property
    def match(self) -> Match:
        return self.recorder.match

    @property
    def time(self) -> float:
        return self._time or 0.0

    # Play

    def see(self, table: StillTable) -> None:
        if self._in_a_break:
            self._note(lying=table)
            self._view_is_new = False
        elif self._held is not None:
            self._held.append(table)
        elif self._finds_it_as_left(table):
            # A new camera knows the dice by other numbers, which a follower would take for dice that came.
            self.recorder = Recorder.begin(
                replace(self.match, lying=table), self.recorder.preferences, watching=True
            )
        else:
            self._follow_table(table)

    def _finds_it_as_left(self, table: StillTable) -> bool:
        """Whether this is the first table since the start, and nothing on it has been touched."""
        left = self.match.lying
        if self.recorder.follower.watching or self.recorder.asking or not left or not left.dice:
            return False
        return len(left.dice) == len(table.dice) and all(
            any(map(die.lies_as, left.dice)) for die in table.dice
        )

    def tick(self, time: float) -> None:
        time = time if self._time is None else max(time, self._time)  # frames lag behind the clock's ticks
        passed, self._time = 0 if self._time is None else time - self._time, time
        if self._aiming_until is not None and time > self._aiming_until:
            self._aiming_until = None
        if self.match.game.over:
            tossed_at = self.recorder.lone_toss_at
            if tossed_at is not None and time - tossed_at > _TOSS_WAITS_S:
                self.recorder = self.recorder.taken_up()
                self._since_full_time.clear()
        elif self.clock_runs:
            self._note(elapsed=self.match.elapsed + passed)
            if self._time_is_up:
                self.tell(TimeUp())
        if not self.match.paused and self._held is None and time > self._blind_until:
            self._take(Waited(time))

    @property
    def clock_runs(self) -> bool:
        return bool(self.match.played) and not self.match.paused and not self.match.game.over

    @property
    def _time_is_up(self) -> bool:
        """Not while moves are being undone, or the next undo would only take back the time up."""
        match, limit = self.match, self.match.game.time_limit_s
        return bool(limit and match.elapsed >= limit and not match.log.future and not self.recorder.asking)

    def tell(self, move: Move) -> None:
        """A move that no camera sees."""
        self._take(Told(move))

    def call(self, side: int) -> None:
        """A side's button: an answer, or that side's call."""
        if self.recorder.proposal:
            self._change(self.recorder.answer(bool(side)))
        else:
            self._take(Pressed(side))

    def end_film(self) -> None:
        self._take(Ended())

    # Corrections

    def correct(self, correction: events.Correction, drop: int | None = None) -> None:
        self._change(self.recorder.correct(correction, drop))

    def correct_earlier(self, match: Match, change: events.Correction | events.Undo, drop: int) -> Match:
        """A match that is no longer on the table, which goes on undisturbed."""
        recorder = Recorder.begin(match.replayed(), self.recorder.preferences)
        match = (recorder.undo() if isinstance(change, events.Undo) else recorder.correct(change, drop)).match
        if self._finished and self._finished.key == match.key:
            self._finished = match
        return match

    def undo(self) -> None:
        """Taking back the first move of a rematch takes back the rematch."""
        finished = self._finished
        if finished is None or len(self.match.log.past) != 1:
            self._change(self.recorder.undo())
            return
        self._change(self.recorder.undo(WITHDRAWN))
        self.begin(replace(finished, paused=self.match.paused))

    def redo(self) -> None:
        self._change(self.recorder.redo())

    # Breaks

    def pause(self, paused: bool) -> None:
        self._change(replace(self.recorder, match=replace(self.match, paused=paused)))

    def camera_out(self, out: bool) -> None:
        self._blind_until = math.inf if out else self.time + _FIRST_LOOK_S

    def forget_view(self) -> None:
        """A break until the next table, whose dice are then taken as they lie."""
        self._view_is_new, self._same_view = True, False

    def aim(self) -> None:
        self._aiming_until = self.time + _AIMING_LASTS_S

    @property
    def aiming(self) -> bool:
        """Never in mid-match, or whoever looked at the camera would stop the others' game."""
        under_way = (self.match.played or self.recorder.asking) and not self.match.game.over
        return self._aiming_until is not None and not under_way

    @property
    def _in_a_break(self) -> bool:
        return self.match.paused or self.aiming or self._view_is_new

    def catch_up(self) -> None:
        """Call after every event. Once a break is over, the match is taken up from the dice as they lay.

        An open question stays until it is answered, and the tables since wait for that.
        """
        if self._in_a_break:
            self._held = []
            return
        if self._held is None:
            return
        if (
            self.recorder.follower.question
            and sum(len(one.reports) for one in self._held) < _MOST_HELD_REPORTS
        ):
            return
        while self.recorder.follower.question:
            self._take(Pressed(0))
        tables, self._held = self._held, None
        if not self._same_view:
            anew = Recorder.begin(self.match, self.recorder.preferences)
            self.recorder, self._same_view = replace(anew, proposal=self.recorder.proposal), True
        self.recorder = self.recorder.taken_up()
        self._since_full_time.clear()
        for table in tables:
            self._follow_table(table)

    # From match to match

    def open_next(self, fixture: Fixture, move: Throw | Toss) -> None:
        """After full time, the first move of the next match, which no camera saw."""
        setup = fixture.setup if isinstance(move, Throw) else replace(fixture.setup, leader=None)
        setup.start().play(move)
        self._begin_next(fixture._replace(setup=setup))
        self.tell(move)

    def call_players(self, renamed: Mapping[str, str]) -> None:
        self._note(renamed=renamed)

    def _begin_next(self, fixture: Fixture) -> None:
        finished = self.match
        self.begin(Match.new(*fixture, finished.league, finished.asked))
        self._finished = finished

    def begin(self, match: Match) -> None:
        """A new match, or one that is taken up again."""
        self._finished = None
        self._since_full_time.clear()
        self.recorder = Recorder.begin(
            replace(match, lying=self.match.lying), self.recorder.preferences, watching=True
        )
        self._on_begin(self.match)

    def _follow_table(self, table: StillTable) -> None:
        if self.match.game.over:
            self._since_full_time += [table] if self._since_full_time else [self.match.lying, table]
        else:
            self._since_full_time.clear()
        self._note(lying=table)
        self._take(table)

    def _take(self, evidence: Evidence) -> None:
        self._follow(self.recorder.follower.take(evidence))

    def _follow(self, follower: Follower) -> None:
        if follower is self.recorder.follower:
            return
        self._change(self.recorder.following(follower, self.photo_prefix))
        if not (rematch := self.recorder.rematch):
            return
        fixture = self._following(self.match)
        leader = None if rematch.leader is None else fixture.setup.leader
        next_ = fixture._replace(setup=replace(fixture.setup, leader=leader))
        if fixture == lineup.rematch(self.match):
            self._begin_next(next_)
            self._follow(follower.after_rematch())
            return
        # Other people have sat down, so a new follower is shown all that they have done.
        lying, *tables = self._since_full_time or [self.match.lying]
        self._note(lying=lying)
        self._begin_next(next_)
        for table in filter(None, tables):
            self._follow_table(table)

    def _change(self, recorder: Recorder) -> None:
        before, self.recorder = self.recorder, recorder
        self._on_change(before, recorder)

    def _note(self, **changes: Any) -> None:
        """For what is not worth a write to the disk by itself."""
        self.recorder = replace(self.recorder, match=replace(self.match, **changes))
