"""All that other threads may know. The session makes a new snapshot after each event, and changes none."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from device.journal.match import Match
from device.match.aids import Aids
from device.match.asking import Asking
from device.match.invitation import Invitation
from device.match.judging import Reading
from device.match.views import View
from device.night import lineup
from device.night.night import Night
from device.text import Words
from rules.game import Hint
from rules.rulings import Message, say

CueKind = Literal["tick", "hand", "goal", "foul", "ask", "refused"]


class Cue(NamedTuple):
    """Something to be sounded or flashed once."""

    serial: int
    kind: CueKind
    seat: int | None = None


@dataclass(frozen=True)
class Snapshot:
    match: Match
    words: Words
    news: Message | None = None
    prompt: Message | None = None  # about the dice on the table
    asking: Asking | None = None
    view: View | None = None  # the menu or the review, over the match
    advice: Hint | None = None
    cue: Cue | None = None
    faults: tuple[Message, ...] = ()
    activity: int = 0  # counts throws and presses, so that a display can tell an idle table
    lesson: int | None = None  # the number of the lesson that the camera should be giving
    invitation: Callable[[], Invitation] | None = None  # while the page is served
    aiming: bool = False  # the camera is being aimed, so throws do not count
    camera_fault: Message | None = None
    seats: tuple[tuple[float, float] | None, ...] = ()  # where each arm comes in, as shares of the picture
    night: Night = field(default_factory=Night)
    night_carried_on: bool = False  # nobody has played since start-up, which may be on a new day
    tapping: bool = False  # no camera sees the table, so throws are tapped in on the page
    doubt: Asking | None = None  # asks whether the score is right, while play goes on
    reading: Callable[[], Reading] | None = None  # reads the dice that lie on the table
    aids: Aids = field(default_factory=Aids)
    answer: Message | None = None  # to "What is best?"

    def say(self, message: Message) -> str:
        return self.words(message, self.match.players)

    @property
    def awaited(self) -> Message:
        """What the players should do next."""
        match = self.match
        if match.paused or self.prompt:
            return self.prompt if self.prompt and not match.paused else Message("paused")
        ending = lineup.after_full_time(self.night, match) if match.game.over else None
        return say("result-and", result=match.game.awaited(), then=ending) if ending else match.game.awaited()

    @property
    def hint(self) -> Message | None:
        return self.answer or (self.advice.message if self.advice else None)

    @property
    def clock_s(self) -> float | None:
        """Time left if the match is against the clock."""
        minutes = getattr(self.match.setup.house, "minutes", 0)
        return max(0, minutes * 60 - self.match.elapsed) if minutes else None


def version_of(match: Match) -> str:
    """Changes whenever the record does, so that a phone can say which record it saw."""
    return f"{match.key}/{len(match.log.entries)}"
