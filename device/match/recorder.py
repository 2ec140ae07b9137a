"""Keeps one match's record in step with the referee, and with the table's corrections. Pure."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import dropwhile, takewhile
from typing import cast

from device.games import FOLDERS
from device.journal.match import Cause, Entry, Match, Moves, Played
from device.match import corrections, events
from device.match.quoting import listed, named
from device.match.review import Reviewed
from device.match.snapshot import Asking
from device.referee.evidence import Corrected, TakenUp
from device.referee.follower import Follower, Preferences, Question
from device.referee.history import History, Rematch, Step
from rules.moves import Despeje, Move, SetRight, Throw, Toss, Void
from rules.rulings import Message, Refused, say


@dataclass(frozen=True)
class Proposal:
    """A correction that would drop later moves, waiting for the table's word."""

    played: Moves
    note: Message
    asking: Asking


@dataclass(frozen=True)
class Recorder:
    match: Match
    preferences: Preferences
    follower: Follower
    settled: int  # the moves before this are not the follower's to revise
    proposal: Proposal | None = None

    @classmethod
    def begin(cls, match: Match, preferences: Preferences, watching: bool = False) -> "Recorder":
        """Unless it has been `watching`, the dice that it first sees may have lain there all along."""
        gestures = FOLDERS[match.game.name].gestures(match.equipment.sets, preferences.advise)
        follower = Follower.begin(match.game, gestures, preferences, match.lying, watching)
        return cls(match, preferences, follower, len(match.played))

    def taken_up(self) -> "Recorder":
        """After a break: from the record, and the dice as they lie."""
        follower = self.follower.take(TakenUp(self.match.game, self.match.lying))
        return replace(self, follower=replace(follower, watching=True), settled=len(self.match.played))

    @property
    def asking(self) -> Asking | None:
        if self.proposal:
            return self.proposal.asking
        question = self.follower.question
        if question is None:
            return None
        ways_on = [_up_to_a_rematch(history.steps[question.agreed :]) for history in question.options]
        if asking := self.follower.gestures.asking(self.match.game, ways_on):
            return Asking(*asking)
        return Asking(
            say("which-happened"), *(self._option(question, history) for history in question.options)
        )

    def _option(self, question: Question, history: History) -> Message:
        """A history, by the first thing in it that the other lacks: best of all, a hand's winner."""
        results = history.game.results[len(self.match.game.results) :]
        move = next((step.move for step in history.steps[question.agreed :]), None)
        if results and not isinstance(move, Despeje):
            return say("option-won", seat=results[0].winner)
        if isinstance(move, SetRight) and move.captain is not None:
            return say("leads", seat=move.captain)
        throws = (step.move for step in history.steps[question.agreed :] if isinstance(step.move, Throw))
        if isinstance(move, Toss) and (first := next(throws, None)):
            return say("leads", seat=first.seat)
        if move is None or isinstance(move, Rematch) or not self.match.game.allows(move):
            return say("option-undecided")
        rulings = self.match.game.play(move)[1]
        return rulings[-1].message if rulings and not isinstance(move, Void) else say("option-undecided")

    @property
    def _after_full_time(self) -> tuple[Step, ...]:
        """The follower's steps from its `Rematch` on."""
        steps = self.follower.steps[len(self.match.played) - self.settled :]
        return tuple(dropwhile(lambda step: not isinstance(step.move, Rematch), steps))

    @property
    def rematch(self) -> Rematch | None:
        """Once it is plainly meant: by a whole throw, a toss by two players, or a typed move."""
        steps = self._after_full_time
        tossed = {step.move.seat for step in steps if isinstance(step.move, Toss)}
        if len(tossed) > 1 or any(isinstance(move, Throw) or seen_at is None for move, seen_at in steps):
            return next(step.move for step in steps if isinstance(step.move, Rematch))
        return None

    @property
    def lone_toss_at(self) -> float | None:
        """When a die was thrown after full time that may be a toss, or only a stray."""
        return next((step.seen_at for step in reversed(self._after_full_time)), None)

    def following(self, follower: Follower, photo_prefix: str) -> "Recorder":
        """Writes down what the follower now believes, up to the end of this match."""
        match, steps, known = self.match, follower.steps, self.follower.steps
        start = min(len(steps), len(match.played) - self.settled)
        while start and steps[start - 1] is not known[start - 1]:  # a step is made once, for one past
            start -= 1
        played = match.played[: self.settled + start]
        for move, seen_at in steps[start:]:
            if isinstance(move, Rematch):
                break
            if len(played) < len(match.played) and match.played[len(played)].move == move:
                played = played.plus(match.played[len(played)])
            else:
                photo = None if seen_at is None else photo_name(photo_prefix, seen_at)
                played = played.plus(Played(move, match.elapsed, photo))
        if follower.question and not self.follower.question:
            match = replace(match, questions=match.questions + 1)
        keep = match.shared_with(played)
        if keep == len(played) == len(match.played):
            return replace(self, match=match, follower=follower)
        if keep < len(match.played):
            match = match.rewritten(played, "revision", say("revised"))
        else:
            match = match.rewritten(played, "play")
        return replace(self, match=match, follower=follower, proposal=None)

    def undo(self, note: Message | None = None) -> "Recorder":
        if not self.match.log.past:
            raise Refused("nothing-to-undo")
        note = note or say("undo", what=self._described(self.match.log.done[-1]))
        return self._rewrite(self.match.log.past[-1], "undo", note)

    def redo(self) -> "Recorder":
        if not self.match.log.future:
            raise Refused("nothing-to-redo")
        note = say("redo", what=self._described(self.match.log.undone[-1]))
        return self._rewrite(self.match.log.future[-1], "redo", note)

    def _described(self, entry: Entry) -> Message:
        """A correction by its note; play by its moves, and by what they decided."""
        if entry.note and (entry.cause == "correction" or not entry.played):
            return entry.note
        moves = listed([one.move for one in entry.played], self.match.game.name)
        ruled = Reviewed(entry.keep, tuple(ruling for one in entry.played for ruling in one.rulings))
        return say("and-then", first=moves, then=ruled.text) if ruled.kind in ("goal", "hand") else moves

    def correct(self, command: events.Correction, drop: int | None = None) -> "Recorder":
        """If later moves no longer fit, it asks the table before it drops them.

        A phone says how many it agrees to `drop`. If that is wrong it is refused with the question.
        """
        match = self.match
        played, note = self._corrected(command)
        misfits = dict(match.misfits(played))
        if not misfits:
            return self._rewrite(played, "correction", note)
        dropped = listed([played[n].move for n in misfits], match.game.name)
        dropping = say("drop-misfits", count=len(misfits), moves=dropped)
        asking = Asking(dropping, say("option-cancel"), say("option-drop", count=len(misfits)))
        fitting = tuple(one for n, one in enumerate(played) if n not in misfits)
        note = say("and-dropped", note=note, count=len(misfits))
        if drop == len(misfits):
            return self._rewrite(fitting, "correction", note)
        if drop is not None:
            raise Refused("drop-misfits", **dropping.args)
        return replace(self, proposal=Proposal(fitting, note, asking))

    def _corrected(self, command: events.Correction) -> tuple[Moves, Message]:
        game = self.match.game.name
        match command:
            case events.CorrectDie(index, seat, old, new, at):
                played = corrections.correct_die(self.match, index, seat, old, new)
                place = {"x": at[0], "y": at[1]} if at else {}
                return played, say("corrected-die", seat=seat, old=old, new=new, **place)
            case events.Insert(move, index):
                played, note = (
                    corrections.insert(self.match, index, move),
                    say("entered", move=named(move, game)),
                )
                if isinstance(move, SetRight):  # which may do more than it says
                    before = self.match.game if index is None else self.match.after(index)
                    for ruling in before.play(move)[1][1:]:
                        note = say("and-then", first=note, then=ruling.message)
                return played, note
            case events.Overrule(index):
                return corrections.overrule(self.match, index), say("overruled")
            case events.Strike(index):
                played = corrections.strike(self.match, index)
                return played, say("struck", move=named(self.match.played[index].move, game))

    def answer(self, drop: bool) -> "Recorder":
        if self.proposal and drop:
            return self._rewrite(self.proposal.played, "correction", self.proposal.note)
        return replace(self, proposal=None)

    def _rewrite(self, played: Moves, cause: Cause, note: Message) -> "Recorder":
        match = self.match.rewritten(played, cause, note)
        return Recorder(match, self.preferences, self.follower.take(Corrected(match.game)), len(match.played))


def _up_to_a_rematch(steps: Iterable[Step]) -> list[Move]:
    return cast(
        list[Move], [*takewhile(lambda move: not isinstance(move, Rematch), (move for move, _ in steps))]
    )


def photo_name(prefix: str, time: float) -> str:
    return f"{prefix}-{round(time * 1000)}"
