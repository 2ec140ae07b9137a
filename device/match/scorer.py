"""`Scorer` owns the match on the board: it gives the referee all evidence, and keeps the record and clock.

It has no disk, display or words, and knows nothing of the night. `Session` stores and shows what it reports
through `Hooks`, and `Host` says which match comes next.

Always true: the record has the moves that the referee shows; one referee follows a match from start to end;
and each change to the match is reported before the next is made.
"""

import math
import secrets
from collections import deque
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace

from device.journal.match import WITHDRAWN, Match
from device.match import asking, corrections, events, transcript
from device.match.asking import Asking
from device.match.corrections import Amended
from device.match.rerun import Begun
from device.night import lineup
from device.night.lineup import Fixture
from device.referee.evidence import (
    Corrected,
    Evidence,
    NewCamera,
    Paused,
    Pressed,
    Rematched,
    Told,
    Unseen,
    Waited,
)
from device.referee.follower import Follower, Preferences
from device.referee.history import Steps
from device.referee.unwatched import FIRST_LOOK_S
from rules.chain import Chain
from rules.moves import Join, Leave, Move, Throw, TimeUp, Toss
from rules.rulings import Message, Refused
from vision.table import StillTable

_AIMING_LASTS_S = 3.0  # aiming ends this long after the page last showed the camera
_MOST_HELD_TABLES = 60  # so many tables after full time are kept for the next match


@dataclass(frozen=True)
class Hooks:
    """What the scorer tells its owner, and asks of it about the matches before and after."""

    # Is given the new match, and the finished one if the players just played on.
    on_begin: Callable[[Match, Match | None], None] = lambda *_: None
    on_change: Callable[[Match], None] = lambda _: None  # is given the match as it was before the change
    following: Callable[[Match], Fixture] = lineup.rematch
    opened: Callable[[Fixture, Match], Match] = lambda next_, last: Match.new(
        next_.setup, next_.equipment, last.league
    )
    # The finished match, if the players began this one just by playing on.
    preceding: Callable[[Match], Match | None] = lambda _: None
    check: Callable[[Match], None] = lambda _: None  # may raise `Refused` for a corrected match
    # Is given the follower's id, the match's key and the evidence.
    on_evidence: Callable[[str, str, Begun | Evidence], None] = lambda *_: None


class Scorer:
    def __init__(self, match: Match, preferences: Preferences | None = None, hooks: Hooks = Hooks()) -> None:
        self.match, self._preferences, self._hooks = match, preferences or Preferences(), hooks
        self._new_follower(watching=False)
        self.proposal: Amended | None = None  # a correction that would drop moves, until the table agrees
        self.photo_prefix = secrets.token_hex(4)
        self._time: float | None = None
        self._aiming_until: float | None = None
        self._check_due = False  # the aiming check, until it is passed or skipped
        self._blind_until = -math.inf  # until then, stillness decides nothing: the camera could not see
        self._told_at = -math.inf
        # After full time: the last table before anything that may begin a match, and each table since.
        self._since_full_time: deque[StillTable | None] = deque(maxlen=_MOST_HELD_TABLES)

    def _new_follower(self, watching: bool) -> None:
        begun = Begun.at(self.match, self._preferences)
        self.follower: Follower = begun.follower(self._preferences.advise)
        self._follower_id = secrets.token_hex(4)
        self._hooks.on_evidence(self._follower_id, self.match.key, begun)
        if not watching:
            self._give(NewCamera(math.inf))

    def _give(self, evidence: Evidence) -> None:
        """All evidence goes through here, so that `on_evidence` gets enough to referee the match again."""
        before, self.follower = self.follower, self.follower.take(evidence)
        if self.follower is not before:
            self._hooks.on_evidence(self._follower_id, self.match.key, evidence)

    @property
    def time(self) -> float:
        return self._time or 0.0

    @property
    def asking(self) -> Asking | None:
        if self.proposal:
            return corrections.whether_to_drop(self.match, self.proposal)
        question = self.follower.question
        return asking.which_happened(question, self.match.game, self.follower.gestures) if question else None

    @property
    def doubt(self) -> Asking | None:
        """The question of whether the score is right. Play goes on while it is asked."""
        game = self.match.game
        return asking.is_it_right(game, self.follower.gestures) if game.unsure else None

    # Play

    def see(self, table: StillTable) -> None:
        if not (self.match.game.over and self._since_full_time and self.follower.awaits_more):
            self._since_full_time = deque([self.match.lying], _MOST_HELD_TABLES)
        self._since_full_time.append(table)
        self.match = replace(self.match, lying=table)
        self.take(table)

    def tick(self, time: float) -> None:
        time = time if self._time is None else max(time, self._time)  # frames lag behind the clock's ticks
        passed, self._time = 0 if self._time is None else time - self._time, time
        if self._aiming_until is not None and time > self._aiming_until:
            self._aiming_until = None
        if self.clock_runs:
            self.match = replace(self.match, elapsed=self.match.elapsed + passed)
            if self._time_is_up:
                self.tell(TimeUp())
        if time > self._blind_until:
            self.take(Waited(time))

    @property
    def clock_runs(self) -> bool:
        return bool(self.match.played) and not self.match.paused and not self.match.game.over

    @property
    def _time_is_up(self) -> bool:
        """False while moves are being undone, or each undo would only take back a new "time up"."""
        match, limit = self.match, self.match.game.time_limit_s
        return bool(limit and match.elapsed >= limit and not match.log.future and not self.asking)

    def tell(self, move: Move) -> None:
        """Plays a move that was typed or tapped. During a pause, only joining and leaving are allowed."""
        if not isinstance(move, Join | Leave):
            self._check_playing()
        self.take(Told(move))
        self._told_at = self.time

    def call(self, side: int) -> None:
        """A press of a side's button: the number of an answer, or else that side's call."""
        if side >= (len(self.asking.answers) if self.asking else 2):
            raise Refused("record-changed")
        if proposal := self.proposal:
            self.proposal = None
            if side:
                self._rewrite(corrections.applied(self.match, proposal, len(proposal.dropped)))
            return
        if not self.asking:
            self._check_playing()
        self.take(Pressed(side))

    def _check_playing(self) -> None:
        if self.match.paused:
            raise Refused("is-paused")

    def take(self, evidence: Evidence) -> None:
        self._tell_of_any_pause()
        believed = self.follower
        self._give(evidence)
        if self.follower is not believed:
            self._write(believed.steps, bool(believed.question))

    # Corrections

    def correct(self, command: events.Correction, drop: int | None = None) -> Message | None:
        """Applies a correction. If it changes nothing, returns a message that says so.

        If later moves no longer fit, the table is asked before they are dropped. A phone says instead how
        many it agrees to `drop`, and is refused with the question if that number is wrong.
        """
        seen_at = command.seen_at if isinstance(command, events.Judge) else None
        photo = None if seen_at is None else transcript.photo_name(self.photo_prefix, seen_at)
        if isinstance(command, events.Judge) and self.match.game.over and not command.on_the_board:
            fixture = self._hooks.following(self.match)
            # The command is tried first, so that no match begins if it is refused.
            corrections.amended(Match.new(fixture.setup, fixture.equipment, False), command)
            self._begin_next(fixture)
        amended = corrections.amended(self.match, command, photo)
        if amended.dropped and drop is None:
            self.proposal = amended
        elif (match := corrections.applied(self.match, amended, drop or 0)) is self.match:
            return amended.note
        else:
            self._rewrite(match)
        return None

    def undo(self) -> None:
        """Taking back the first move of a rematch takes back the rematch."""
        finished = self._hooks.preceding(self.match) if len(self.match.log.past) == 1 else None
        self._rewrite(corrections.undone(self.match, WITHDRAWN if finished else None))
        if finished:
            self.begin(replace(finished, paused=self.match.paused))

    def redo(self) -> None:
        self._rewrite(corrections.redone(self.match))

    def _rewrite(self, match: Match) -> None:
        self._hooks.check(match)
        self.proposal, believed = None, self.follower
        self._give(Corrected(match.played))
        self._change(match)
        self._write(self.follower.steps[: len(match.played)], bool(believed.question))

    # Pauses, aiming and blind spells

    def pause(self, paused: bool) -> None:
        self._change(replace(self.match, paused=paused))
        self._tell_of_any_pause()

    def aim(self) -> None:
        self._aiming_until = self.time + _AIMING_LASTS_S
        self._tell_of_any_pause()

    def await_check(self, due: bool) -> None:
        self._check_due = due
        self._tell_of_any_pause()

    @property
    def aiming(self) -> bool:
        """Whether throws are ignored for aiming. Never in mid-match, or a look would stop the game."""
        under_way = (self.match.played or self.follower.question) and not self.match.game.over
        return (self._check_due or self._aiming_until is not None) and not under_way

    def _tell_of_any_pause(self) -> None:
        self._give(Paused(self.time, self.match.paused or self.aiming))

    def camera_out(self, out: bool) -> None:
        self._blind_until = math.inf if out else self.time + FIRST_LOOK_S

    def sees_again(self, time: float, unseen_s: float) -> None:
        self.take(Unseen(time, unseen_s, told=self._told_at > time - unseen_s))

    # From match to match

    def open_next(self, fixture: Fixture, move: Throw | Toss) -> None:
        """After full time, begins the next match with a move that was typed or tapped."""
        self._check_playing()
        setup = fixture.setup if isinstance(move, Throw) else replace(fixture.setup, leader=None)
        setup.start().play(move)
        self._begin_next(replace(fixture, setup=setup))
        self.tell(move)

    def rename_players(self, renamed: Mapping[str, str]) -> None:
        self.match = replace(self.match, renamed=renamed)

    def _begin_next(self, fixture: Fixture, followed: bool = False) -> None:
        finished = self.match
        match = self._hooks.opened(fixture, finished)
        self.begin(replace(match, paused=finished.paused), finished, followed)

    def begin(self, match: Match, after: Match | None = None, followed: bool = False) -> None:
        """Puts a new or resumed match on the board. `after` is the finished match, if the players played on.

        If the follower has `followed` the new match's first moves already, that follower is kept.
        """
        self.match, self.proposal = replace(match, lying=self.match.lying), None
        if followed:
            self._give(Rematched())
        else:
            self._new_follower(self.follower.watching)
        self._hooks.on_begin(self.match, after)
        if followed:
            self._write(Chain(), was_asked=False)

    def _write(self, believed: Steps, was_asked: bool) -> None:
        """Updates the record from the `believed` steps to those shown now, and begins any rematch."""
        follower = self.follower
        match = replace(self.match, questions=self.match.questions + (bool(follower.question) > was_asked))
        self._change(transcript.written(match, believed, follower.steps, self.photo_prefix))
        if not (rematch := follower.rematch):
            return
        fixture = self._hooks.following(self.match)
        leader = None if rematch.leader is None else fixture.setup.leader
        next_ = replace(fixture, setup=replace(fixture.setup, leader=leader))
        if fixture == lineup.rematch(self.match):
            self._begin_next(next_, followed=True)
            return
        # Others have sat down, with other arms, so a new follower is shown all that came after full time.
        lying, *tables = self._since_full_time or [None]
        self.match = replace(self.match, lying=lying)
        self._begin_next(next_)
        for table in filter(None, tables):
            self.see(table)

    def _change(self, match: Match) -> None:
        before, self.match = self.match, match
        self._hooks.on_change(before)
        if match.log is not before.log:
            self.proposal = None
