"""`Session` handles every event, one at a time on one thread, and then stores and shows what changed.

It makes no decision about play itself. `Scorer` owns the match on the board, and `Host` owns the night; the
session passes each its events, and joins both to the journal and the displays.

Always true: a change is stored, then shown, and then its photograph is saved; a refused event changes nothing
in the match; and other threads see only `snapshot`, which is replaced whole.
"""

import logging
import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from itertools import count
from typing import get_args

from device.journal.match import Match
from device.journal.photos import PhotoStore
from device.journal.writer import Journal
from device.match import announcer, corrections, events, requests, rerun, typed
from device.match.aids import Adviser
from device.match.announcer import Line
from device.match.hints import Hints
from device.match.host import Host
from device.match.invitation import Invitation
from device.match.judging import Reading
from device.match.menu.corrections import set_right
from device.match.menu.pages import Pages
from device.match.photo_keeper import PhotoKeeper
from device.match.scorer import Hooks, Scorer
from device.match.snapshot import Cue, CueKind, Snapshot, version_of
from device.match.views import Menu, View
from device.night import fairness, lineup
from device.referee import evidence
from device.referee.follower import Preferences
from device.referee.gestures import no_advice
from device.text import Language, Words
from rules.rulings import Message, Refused, say
from vision.table import StillTable

_logger = logging.getLogger(__name__)
_SAVE_CLOCK_S = 5.0  # the most that a power cut can put a timed match's clock back
_RETRY_DISK_S = 30.0
_MENU_IDLE_S = 30.0
_MENU_GONE_S = 1.0  # a press so soon after a move has closed the menu was meant for the menu
_BLINDING_PARTS = {"camera", "picture"}
_NOT_ACTIVITY = (events.Tick, events.Fault, events.Serving, events.Request, events.Aim)


@dataclass
class Wiring:
    """What the session needs from the world outside."""

    journal: Journal
    photos: PhotoStore
    tell: Callable[[Line], None]
    preferences: Preferences = Preferences()
    hints: bool = False
    live_camera: bool = False  # only a live camera can be aimed or taught
    shut_down: Callable[[], None] | None = None
    no_camera: bool = False  # throws are tapped in on the page


class Session:
    def __init__(self, match: Match, words: Words, wiring: Wiring, host: Host | None = None) -> None:
        self._wiring, self._words = wiring, words
        self._host = host or Host(wiring.journal, match.league)
        self._night_carried_on = match.league and self._host.has_begun
        self._faults: dict[str, Message] = {}
        self._saved_at = self._pressed_at = 0.0
        self._view: View | None = None
        self._menu_gone_at = -math.inf
        # What the last question was about, and whether there was a doubt.
        self._asked: tuple[object, bool] = None, False
        self._news: Message | None = None
        self._lesson: int | None = None
        self._lesson_numbers = count()
        self._lesson_prompt: Message | None = None
        self._invitation: Callable[[], Invitation] | None = None
        self._cue: Cue | None = None
        self._activity = self._hands_told = 0
        self._photo_keeper = PhotoKeeper(wiring.photos)
        self._frame: int | None = None  # the number of a film's latest frame
        self._replies = requests.Replies()
        self._hints = Hints(wiring.hints)
        self._adviser = Adviser(wiring.hints, wiring.journal.archive, self._host.record)
        self._unsettle = 0  # how many ties the present order may unsettle
        host = self._host
        hooks = Hooks(
            self._on_begin,
            self._on_change,
            host.following,
            lambda fixture, finished: host.open(fixture, finished.asked),
            host.preceding,
            lambda corrected: host.check_result(corrected, self._unsettle),
            lambda follower, key, given: wiring.photos.hold_evidence(follower, key, rerun.as_line(given)),
        )
        self._scorer = Scorer(
            match, replace(wiring.preferences, advise=self._hints.of if wiring.hints else no_advice), hooks
        )
        self._on_begin(match)
        self.snapshot = self._snapshot()

    @property
    def match(self) -> Match:
        return self._scorer.match

    def handle(self, event: events.Event) -> None:
        request = event if isinstance(event, events.Request) else None
        if request and not self._replies.is_due(request):
            return
        refusal, self._unsettle = None, request.unsettle if request else 0
        try:
            self._dispatch(event)
        except Refused as error:
            _logger.debug("%s was refused: %s", type(event).__name__, error)
            refusal = error.cited
            if not request:  # a phone's mistake is no news to the table
                self._announce(refusal, "refused", "refused")
        self._ask()
        self.snapshot = self._snapshot()
        if request:
            self._replies.give(request, refusal, self._scorer.time)
        self._photo_keeper.after(event, self._scorer)

    def close(self) -> None:
        self._store(self.match)
        self._wiring.tell({"event": "end", **self.match.summary()})

    def _dispatch(self, event: events.Event) -> None:  # noqa: C901
        scorer = self._scorer
        self._activity += not isinstance(event, _NOT_ACTIVITY)
        if isinstance(event, events.Seen | events.Tick) and event.frame is not None:
            self._frame = event.frame
        match event:
            case events.Seen(table):
                self._see(table)
            case events.NewView():
                scorer.take(evidence.NewCamera(0))
            case events.Unseen(time, seconds):
                scorer.sees_again(time, seconds)
            case events.Source(camera):
                self._wiring.live_camera, self._wiring.no_camera = camera, not camera
                for part in _BLINDING_PARTS:
                    self._fault(part, None)
                scorer.take(evidence.NewCamera(math.inf))
            case events.CheckDue(due):
                scorer.await_check(due)
            case events.Tick():
                self._tick(event.time)
            case events.FilmEnded():
                scorer.take(evidence.Ended())
            case events.Pressed():
                self._press(event)
            case events.Typed(line):
                self._dispatch(typed.command(line))
            case events.Fault(part, message):
                self._fault(part, message)
            case events.News(message):
                self._announce(message, "tick", "news")
            case events.Prompt():
                self._prompt(event)
            case events.Serving(invitation):
                self._invitation = invitation
            case events.Request():
                self._request(event)
            case events.Call(side):
                scorer.call(side)
            case events.Play(line):
                self._play(line)
            case events.Speak(language):
                self._speak(language)
            case events.Aid() | events.WhatIsBest():
                self._adviser.do(event, self.match)
                self._store(self.match)
            case events.Pause(paused):
                scorer.pause(paused)
            case events.Aim():
                if self._wiring.live_camera:
                    scorer.aim()
            case events.Undo():
                scorer.undo()
            case events.Redo():
                scorer.redo()
            case events.Teach():
                self._teach()
            case events.ShutDown():
                self._shut_down()
            case _ if isinstance(event, events.Correction):
                self._correct(event)
            case _:
                self._arrange(event)

    # Events

    def _request(self, request: events.Request) -> None:
        command, version = request.command, request.version or version_of(self.match)
        key = requests.key_in(version)
        if key != self.match.key and isinstance(command, events.Correction | events.Undo):
            earlier = self._host.named(self._wiring.journal.latest(key).replayed())
            self._replies.check_new(request, earlier, self._scorer.time)
            self._correct_earlier(earlier, command, version, request.drop)
        elif isinstance(command, events.Correction):
            self._activity += 1
            self._replies.check_new(request, self.match, self._scorer.time)
            self._correct(requests.brought_up_to_date(command, self.match, version), request.drop)
        elif version == version_of(self.match):
            self._dispatch(command)
        else:
            raise Refused("record-changed")

    def _correct(self, command: events.Correction, drop: int | None = None) -> None:
        if unchanged := self._scorer.correct(command, drop):
            self._announce(unchanged, "tick", "news")

    def _correct_earlier(
        self, match: Match, change: events.Correction | events.Undo, version: str, drop: int
    ) -> None:
        """Corrects a match that is no longer on the board, without disturbing the match in play."""
        if not isinstance(change, events.Undo):
            amended = corrections.amended(match, requests.brought_up_to_date(change, match, version))
            corrected = corrections.applied(match, amended, drop)
        elif version == version_of(match) and match.log.ends_in_a_correction:
            corrected = corrections.undone(match)
        else:
            raise Refused("record-changed")
        if corrected is not match and (note := corrected.log.entries[-1].note):
            self._host.check_result(corrected, self._unsettle)
            self._store(corrected)
            self._announce(say("past-corrected", what=note.naming(corrected.players)), "ask", "news")

    def _see(self, table: StillTable) -> None:
        _logger.debug(
            "at %.1f s the table shows %s", table.time, "".join(die.face for die in table.dice) or "no dice"
        )
        self._tick(table.time)
        self._scorer.see(table)

    def _tick(self, time: float) -> None:
        scorer = self._scorer
        scorer.tick(time)
        if scorer.time - self._pressed_at > _MENU_IDLE_S:
            self._view = None
        if self._host.has_ended(self.match, scorer.time):
            self._arrange(events.NewNight())
        unsaved_s = scorer.time - self._saved_at
        clock_due = scorer.clock_runs and self.match.game.time_limit_s and unsaved_s >= _SAVE_CLOCK_S
        if clock_due or (self._wiring.journal.fault and unsaved_s >= _RETRY_DISK_S):
            self._store(self.match)

    def _press(self, press: events.Pressed) -> None:
        self._pressed_at = self._scorer.time
        if self._lesson_prompt:
            self._lesson = self._lesson_prompt = None
            self._announce(say("teach-stopped"), "tick", "news")
            return
        if not press.held and self._scorer.time < self._menu_gone_at + _MENU_GONE_S:
            return
        view, busy = self._view, self._view or self.snapshot.asking or self.match.paused
        if (
            press == events.Pressed("middle")
            and not busy
            and (move := self.match.game.proposed(self.snapshot.advice))
        ):
            self._scorer.tell(move)
            return
        outcome = Pages(self.snapshot, self._fairness).press(view, press)
        self._view = outcome if isinstance(outcome, View) else None
        if isinstance(outcome, get_args(events.Command)):
            self._dispatch(outcome)
        if isinstance(outcome, events.Set):  # the menu stays open, since more may need setting
            self._view = set_right(self.match, outcome)

    def _shut_down(self) -> None:
        if not self._wiring.shut_down:
            raise Refused("not-available")
        self._store(self.match)
        self._wiring.shut_down()
        self._announce(say("shutting-down"), "ask", "news")

    def _teach(self) -> None:
        if not self._wiring.live_camera:
            raise Refused("not-available")
        self._lesson = next(self._lesson_numbers)

    def _prompt(self, prompt: events.Prompt) -> None:
        if prompt.lesson != self._lesson:
            return  # the prompt was already queued when its lesson was stopped
        self._lesson, self._lesson_prompt = prompt.lesson if prompt.message else None, prompt.message
        self._sound("tick")

    def _play(self, line: str) -> None:
        match = self.match
        fixture = self._host.following(match) if match.game.over else None
        if fixture and (first := typed.opening(line, match, fixture)):
            self._scorer.open_next(fixture, first)
        elif move := typed.move(line, match):
            self._scorer.tell(move)

    def _arrange(self, order: events.NightOrder) -> None:
        if match := self._host.do(order, self.match, self._unsettle):
            self._news = None
            self._scorer.begin(match)
            return
        self._host.begin(self.match)
        self._rename_players()
        self._store(self.match)
        if isinstance(order, events.NewNight):
            self._night_carried_on = False
            self._announce(say("night-begun"), "tick", "news")

    def _speak(self, language: Language) -> None:
        self._words = Words(language)
        self._host.speak(language)
        self._rename_players()
        self._store(self.match)
        self._wiring.tell({"event": "language", "language": language})

    def _rename_players(self) -> None:
        self._scorer.rename_players(self._host.named(self.match, self._words).renamed)

    def _fairness(self) -> list[fairness.Fairness]:
        try:
            evening = fairness.evening_of(self.match, self._wiring.journal.archive)
        except Refused:
            _logger.warning("the evening's matches cannot be read", exc_info=True)
            evening = []
        return fairness.of(self.match, map(self._host.named, evening))

    def _fault(self, part: str, message: Message | None) -> None:
        if self._faults.get(part) == message:
            return
        self._faults = {name: fault for name, fault in {**self._faults, part: message}.items() if fault}
        if part in _BLINDING_PARTS:
            self._scorer.camera_out(self._is_blind)
        text = self._words(message or say("part-back", part=part))
        self._wiring.tell({"event": "fault", "part": part, "text": text, "mended": not message})

    @property
    def _is_blind(self) -> bool:
        return not _BLINDING_PARTS.isdisjoint(self._faults)

    # Keeping the record

    def _on_begin(self, match: Match, after: Match | None = None) -> None:
        self._hands_told, self._view = len(match.game.results), None
        self._news = self._news if match.played else None  # a resumed match keeps the news of why it is back
        self._host.begin(match, after)
        self._rename_players()
        match, news, self._host.news = self.match, self._host.news, []
        self._store(match)
        about = {"game": match.game.name, "players": list(match.players)}
        self._wiring.tell({"event": "resumed" if match.played else "start", **about})
        for message in news:
            self._announce(message, "tick", "news")

    def _on_change(self, before: Match) -> None:
        match = self.match
        logged = match.log is not before.log
        if logged or match.paused != before.paused or match.questions != before.questions:
            self._store(match)
        if logged:
            entry, self._night_carried_on = match.log.entries[-1], False
            self._photo_keeper.cite(one.photo for one in entry.played if one.photo)
            _logger.debug(
                "%s, after move %d: %s", entry.cause, entry.keep, [one.move for one in entry.played]
            )
            for line in announcer.lines_for(before, match, self._hands_told, self._words, self._frame):
                self._wiring.tell(line)
            self._hands_told = max(self._hands_told, len(match.game.results))
            news, kind, seat = announcer.news_of(match.log.entries[-1])
            if news:
                self._news = news
                self._sound(kind, seat)
            ended = match.game.over and not before.game.over
            if ended and (ending := lineup.after_full_time(self._host.night, match)):
                self._wiring.tell({"event": "news", "text": self._words(ending)})
            if self._scorer.proposal and entry.cause in ("play", "revision"):
                self._announce(say("not-corrected"), "refused", "news")
            if isinstance(self._view, Menu):
                self._menu_gone_at = self._scorer.time
            self._view = None  # the menu would hide the new move, and may point at one that has changed

    def _ask(self) -> None:
        """Announces each question once, though it stays on show."""
        asking, doubt, (about, unsure) = self._scorer.asking, self._scorer.doubt, self._asked
        self._asked = asking and asking.about, bool(doubt)
        if new := asking if asking and asking.about != about else doubt if not unsure else None:
            question, *options = (
                self._words(part, self.match.players) for part in (new.question, *new.answers)
            )
            self._wiring.tell({"event": "question", "text": question, "options": options})
            self._sound("ask")

    def _store(self, match: Match) -> None:
        journal, self._saved_at = self._wiring.journal, self._scorer.time
        self._host.note(match)
        journal.store(match)
        self._fault("disk", journal.fault)
        if journal.news:
            self._announce(journal.news, "ask", "news")
            journal.news = None
        while self._host.news:
            self._announce(self._host.news.pop(0), "tick", "news")

    # Showing what happened

    def _sound(self, kind: CueKind, seat: int | None = None) -> None:
        self._cue = Cue(self._cue.serial + 1 if self._cue else 0, kind, seat)

    def _announce(self, message: Message, kind: CueKind, event: str) -> None:
        self._news = message
        self._sound(kind)
        self._wiring.tell({"event": event, "text": self._words(message, self.match.players)})

    def _snapshot(self) -> Snapshot:
        scorer = self._scorer
        return Snapshot(
            scorer.match,
            self._words,
            self._news,
            self._lesson_prompt or (say("aiming") if scorer.aiming else scorer.follower.prompt),
            scorer.asking,
            self._view,
            self._hints.of(scorer.match.game),
            self._cue,
            tuple(self._faults.values()),
            self._activity,
            self._lesson,
            self._invitation,
            scorer.aiming,
            camera_fault=self._faults.get("camera"),
            seats=scorer.follower.seats,
            night=self._host.night,
            night_carried_on=self._night_carried_on,
            tapping=self._wiring.no_camera or self._is_blind,
            doubt=scorer.doubt,
            reading=partial(Reading.of, scorer.follower, scorer.match.game),
            aids=self._adviser.aids,
            answer=self._adviser.answer(scorer.match),
        )
