"""The one place where referee, journal and displays meet. One thread feeds it one event at a time.

Always true of it: a change is stored, then shown, and then its photograph is saved; a refused event
changes nothing in the match; and other threads see only `snapshot`, which is replaced whole.
"""

import logging
import secrets
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import count
from typing import get_args

from device.journal.match import WITHDRAWN, Equipment, Match
from device.journal.photos import PhotoStore
from device.journal.writer import Journal
from device.match import announcer, events
from device.match.announcer import Line
from device.match.menu.pages import Pages
from device.match.menu.views import View
from device.match.recorder import Recorder, photo_name
from device.match.snapshot import Cue, CueKind, Snapshot, version_of
from device.night import fairness
from device.referee.follower import Follower, Habits
from device.text import Words
from rules import moves
from rules.game import Advice, Contest, Game
from rules.notation import lines
from rules.rulings import Message, Refused, say
from rules.setup import Setup, folded
from vision.table import StillTable

_logger = logging.getLogger(__name__)
_SAVE_CLOCK_S = 5.0  # the most that a power cut can put a timed match's clock back
_RETRY_DISK_S = 30.0
_MENU_IDLE_S = 30.0
_AIMING_LASTS_S = 3.0  # after the page last said that it shows the camera
_TOSS_WAITS_S = 20.0  # for a second one, after full time. Then it was a stray die
_MOST_HELD_TABLES = 12  # about a hand. A question that is played past for so long gets its likelier answer
_NOT_ACTIVITY = (events.Tick, events.Fault, events.Serving, events.Request, events.Aim)
_TYPED_COMMANDS: dict[str, events.Command] = {
    "undo": events.Undo(),
    "deshacer": events.Undo(),
    "redo": events.Redo(),
    "rehacer": events.Redo(),
    "pause": events.Pause(True),
    "pausa": events.Pause(True),
    "resume": events.Pause(False),
    "seguir": events.Pause(False),
}


@dataclass
class Wiring:
    """What the session needs from the world outside."""

    journal: Journal
    photos: PhotoStore
    tell: Callable[[Line], None]
    habits: Habits = Habits()
    hints: bool = False
    live_camera: bool = False  # only that can be aimed, or taught
    shut_down: Callable[[], None] | None = None


class Session:
    def __init__(self, match: Match, words: Words, wiring: Wiring) -> None:
        self._wiring, self._words = wiring, words
        self._photo_prefix = secrets.token_hex(4)
        self._faults: dict[str, Message] = {}
        self._time: float | None = None
        self._saved_at = self._pressed_at = 0.0
        self._view: View | None = None
        self._news: Message | None = None
        self._lesson: int | None = None
        self._lesson_numbers = count()
        self._lesson_prompt: Message | None = None
        self._invitation: Callable[[], events.Invitation] | None = None
        self._aiming_until: float | None = None
        # Since a break in play, the tables that the follower has yet to see. None while it is in step.
        self._held: list[StillTable] | None = [] if match.paused else None
        self._finished: Match | None = None  # the one before, if play itself began this one
        self._cue: Cue | None = None
        self._activity = self._hands_told = 0
        self._recorder = Recorder.begin(match, wiring.habits)
        self._begin(self._recorder)
        self.snapshot = self._snapshot()

    @property
    def match(self) -> Match:
        return self._recorder.match

    def handle(self, event: events.Event) -> None:
        before = self.match
        refusal = None
        try:
            self._dispatch(event)
            self._rejoin()
        except Refused as error:
            _logger.debug("%s was refused: %s", type(event).__name__, error)
            refusal = error.cited
            self._announce(refusal, "refused", "refused")
        self.snapshot = self._snapshot()
        if isinstance(event, events.Request):
            event.reply(refusal)
        self._save_photos(event, before)

    def close(self) -> None:
        self._store(self.match)
        self._wiring.tell({"event": "end", **self.match.summary()})

    def _dispatch(self, event: events.Event) -> None:  # noqa: C901
        recorder, time = self._recorder, self._time or 0.0
        self._activity += not isinstance(event, _NOT_ACTIVITY)
        match event:
            case events.Seen(table):
                self._see(table)
            case events.Tick():
                self._tick(event.time)
            case events.FilmEnded():
                self._follow(recorder.follower.end())
            case events.Pressed():
                self._press(event)
            case events.Typed(line):
                self._type(line)
            case events.Fault(part, message):
                self._fault(part, message)
            case events.News(message):
                self._announce(message, "tick", "news")
            case events.Prompt():
                self._prompt(event)
            case events.Serving(invitation):
                self._invitation = invitation
            case events.Request(command, _, version):
                if version is not None and version != version_of(self.match):
                    raise Refused("record-changed")
                self._dispatch(command)
            case events.Call(side) if recorder.proposal:
                self._commit(recorder.answer(bool(side), time))
            case events.Call(side):
                self._follow(recorder.follower.press(side))
            case events.NewMatch(setup, equipment):
                self._begin(Recorder.begin(self._next_match(setup, equipment), recorder.habits, time))
            case events.Speak(language):
                self._words = Words(language)
            case events.Pause(paused):
                self._commit(replace(recorder, match=replace(self.match, paused=paused)))
            case events.Aim():
                self._aim(time)
            case events.Undo():
                self._undo(time)
            case events.Redo():
                self._commit(recorder.redo(time))
            case events.Teach():
                self._teach()
            case events.ShutDown():
                self._shut_down()
            case _:
                self._commit(recorder.correct(event, time))

    # Events

    def _see(self, table: StillTable) -> None:
        _logger.debug(
            "at %.1f s the table shows %s", table.time, "".join(die.face for die in table.dice) or "no dice"
        )
        self._tick(table.time)
        if self._in_a_break:
            self._lay(table)
        elif self._held is not None:
            self._held.append(table)
        else:
            self._follow_table(table)

    def _lay(self, table: StillTable) -> None:
        self._recorder = replace(self._recorder, match=replace(self.match, lying=table))

    def _follow_table(self, table: StillTable) -> None:
        self._lay(table)
        self._follow(self._recorder.follower.see(table))

    def _tick(self, time: float) -> None:
        time = time if self._time is None else max(time, self._time)  # frames lag behind the clock's ticks
        passed, self._time = 0 if self._time is None else time - self._time, time
        if self._view and time - self._pressed_at > _MENU_IDLE_S:
            self._view = None
        tossed_at = self._recorder.lone_toss_at if self.match.game.over else None
        if tossed_at is not None and time - tossed_at > _TOSS_WAITS_S:
            self._recorder = self._recorder.afresh(time)
        if self._aiming_until is not None and time > self._aiming_until:
            self._aiming_until = None
        if self.match.played and not self.match.paused and not self.match.game.over:
            self._recorder = replace(
                self._recorder, match=replace(self.match, elapsed=self.match.elapsed + passed)
            )
            limit = self.match.game.time_limit_s
            # Not while moves are being undone: the next undo would only take back the time up.
            if (
                limit
                and self.match.elapsed >= limit
                and not self.match.log.future
                and not self._recorder.asking
            ):
                self._follow(self._recorder.follower.tell(moves.TimeUp()))
            elif limit and time - self._saved_at >= _SAVE_CLOCK_S:
                self._store(self.match)
            if self._held is None:
                self._follow(self._recorder.follower.tick(time))
        if self._wiring.journal.fault and time - self._saved_at >= _RETRY_DISK_S:
            self._store(self.match)

    def _press(self, press: events.Pressed) -> None:
        self._pressed_at = self._time or 0.0
        if self._lesson_prompt:
            self._lesson = self._lesson_prompt = None
            self._announce(say("teach-stopped"), "tick", "news")
            return
        outcome = Pages(self.match, self._words, self._fairness).press(self._view, press)
        self._view = outcome if isinstance(outcome, View) else None
        if isinstance(outcome, get_args(events.Command)):
            self._dispatch(outcome)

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
            return  # it was in the queue when its lesson was stopped
        self._lesson, self._lesson_prompt = prompt.lesson if prompt.message else None, prompt.message
        self._sound("tick")

    def _type(self, line: str) -> None:
        if command := _TYPED_COMMANDS.get(folded(line)):
            self._dispatch(command)
        elif move := lines.read(line, self.match.setup.players, self.match.game.kinds):
            self._follow(self._recorder.follower.tell(move))

    def _fairness(self) -> list[fairness.Fairness]:
        try:
            evening = fairness.evening_of(self.match, self._wiring.journal.archive)
        except Refused:
            _logger.warning("the evening's matches cannot be read", exc_info=True)
            evening = []
        return fairness.of(self.match, evening)

    def _fault(self, part: str, message: Message | None) -> None:
        if self._faults.get(part) == message:
            return
        self._faults = {name: fault for name, fault in {**self._faults, part: message}.items() if fault}
        text = self._words(message or say("part-back", part=part))
        self._wiring.tell({"event": "fault", "part": part, "text": text, "mended": not message})

    # Breaks in play

    @property
    def _under_way(self) -> bool:
        return bool(self.match.played or self._recorder.asking) and not self.match.game.over

    @property
    def _aiming(self) -> bool:
        """Never in mid-match, or whoever looked at the camera would stop the others' game."""
        return self._aiming_until is not None and not self._under_way

    @property
    def _in_a_break(self) -> bool:
        return self.match.paused or self._aiming

    def _aim(self, time: float) -> None:
        if self._wiring.live_camera:
            self._aiming_until = time + _AIMING_LASTS_S

    def _rejoin(self) -> None:
        """After a break, a new follower starts from the dice as they then lay.

        An open question is the old follower's, so that one stays until it is answered.
        """
        if self._in_a_break:
            self._held = []
        if self._held is None or self._in_a_break:
            return
        if self._recorder.follower.question and len(self._held) < _MOST_HELD_TABLES:
            return
        while self._recorder.follower.question:
            self._follow(self._recorder.follower.press(0))
        tables, self._held = self._held, None
        self._recorder = self._recorder.afresh(self._time or 0.0)
        for table in tables:
            self._follow_table(table)

    # Keeping the record

    def _next_match(self, setup: Setup, equipment: Equipment) -> Match:
        last = self.match
        return replace(Match.new(setup, equipment, last.league, last.asked), lying=last.lying)

    def _undo(self, time: float) -> None:
        """Taking back the first move of a rematch takes back the rematch."""
        finished = self._finished
        if finished is None or len(self.match.log.past) != 1:
            self._commit(self._recorder.undo(time))
            return
        self._commit(self._recorder.undo(time, WITHDRAWN))
        finished = replace(finished, lying=self.match.lying, paused=self.match.paused)
        self._begin(Recorder.begin(finished, self._recorder.habits, time))
        self._news = WITHDRAWN

    def _begin(self, recorder: Recorder, finished: Match | None = None) -> None:
        self._finished = finished
        self._recorder, self._hands_told = recorder, len(recorder.match.game.results)
        self._news = self._view = None
        self._store(recorder.match)
        about = {"game": recorder.match.game.name, "players": list(recorder.match.setup.players)}
        self._wiring.tell({"event": "resumed" if recorder.match.played else "start", **about})

    def _follow(self, follower: Follower) -> None:
        if follower is self._recorder.follower:
            return
        self._commit(self._recorder.following(follower, self._photo_prefix))
        if rematch := self._recorder.rematch:
            setup = replace(self.match.setup, leader=rematch.leader)
            match = self._next_match(setup, self.match.equipment)
            self._begin(Recorder.begin(match, self._recorder.habits), finished=self.match)
            self._follow(follower.after_rematch())

    def _commit(self, recorder: Recorder) -> None:
        before, asked = self.match, self._recorder.asking
        self._recorder, match = recorder, recorder.match
        logged = match.log is not before.log
        if logged or match.paused != before.paused or match.questions != before.questions:
            self._store(match)
        if logged:
            entry = match.log.entries[-1]
            _logger.debug(
                "%s, after move %d: %s", entry.cause, entry.keep, [one.move for one in entry.played]
            )
            for line in announcer.lines_for(before, match, self._hands_told, self._words):
                self._wiring.tell(line)
            self._hands_told = max(self._hands_told, len(match.game.results))
            news, kind, seat = announcer.news_of(match.log.entries[-1])
            if news:
                self._news = news
                self._sound(kind, seat)
            self._view = None  # the menu would hide the new move, and may point at one that has changed
        if (asking := recorder.asking) and asking != asked:
            question, *options = (self._words(part, match.setup.players) for part in asking)
            self._wiring.tell({"event": "question", "text": question, "options": options})
            self._sound("ask")

    def _store(self, match: Match) -> None:
        journal, self._saved_at = self._wiring.journal, self._time or 0.0
        journal.store(match)
        self._fault("disk", journal.fault)
        if journal.news:
            self._announce(journal.news, "ask", "news")
            journal.news = None

    def _save_photos(self, event: events.Event, before: Match) -> None:
        photos = self._wiring.photos
        if isinstance(event, events.Seen) and event.image is not None:
            photos.hold(photo_name(self._photo_prefix, event.table.time), event.image, event.table)
        if self.match.log is not before.log and self.match.log.entries:
            photos.keep(one.photo for one in self.match.log.entries[-1].played if one.photo)

    # Showing it

    def _sound(self, kind: CueKind, seat: int | None = None) -> None:
        self._cue = Cue(self._cue.serial + 1 if self._cue else 0, kind, seat)

    def _announce(self, message: Message, kind: CueKind, event: str) -> None:
        self._news = message
        self._sound(kind)
        self._wiring.tell({"event": event, "text": self._words(message, self.match.setup.players)})

    def _snapshot(self) -> Snapshot:
        recorder = self._recorder
        return Snapshot(
            recorder.match,
            self._words,
            self._news,
            self._lesson_prompt or (say("aiming") if self._aiming else recorder.follower.prompt),
            recorder.asking,
            self._view,
            _advice(recorder.match.game) if self._wiring.hints else None,
            self._cue,
            tuple(self._faults.values()),
            self._activity,
            self._lesson,
            self._invitation,
            self._aiming,
        )


@lru_cache(maxsize=1)
def _advice(game: Game) -> Advice | None:
    return game.advice() if isinstance(game, Contest) else None
