"""All that other threads may know. The session makes a new one after each event; none is changed."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, NamedTuple

from device.journal.match import Match
from device.match.events import Invitation
from device.match.menu.views import View
from device.text import Words
from rules.game import Advice
from rules.rulings import Message, say

CueKind = Literal["tick", "hand", "goal", "foul", "ask", "refused"]


class Cue(NamedTuple):
    """Something to be sounded or flashed once."""

    serial: int
    kind: CueKind
    seat: int | None = None


class Asking(NamedTuple):
    question: Message
    left: Message
    right: Message


@dataclass(frozen=True)
class Snapshot:
    match: Match
    words: Words
    news: Message | None = None
    prompt: Message | None = None  # about the dice on the table
    asking: Asking | None = None
    view: View | None = None  # the menu or the review, over the match
    advice: Advice | None = None
    cue: Cue | None = None
    faults: tuple[Message, ...] = ()
    activity: int = 0  # counts throws and presses, so that a display can tell an idle table
    lesson: int | None = None  # the number of the lesson that the camera should be giving
    invitation: Callable[[], Invitation] | None = None  # while the page is served
    aiming: bool = False  # the camera is being aimed, so throws do not count
    camera_fault: Message | None = None
    seats: tuple[tuple[float, float] | None, ...] = ()  # where each arm comes in, as shares of the picture

    def say(self, message: Message) -> str:
        return self.words(message, self.match.players)

    @property
    def awaited(self) -> Message:
        return Message("paused") if self.match.paused else self.prompt or self.match.game.awaited()

    @property
    def hint(self) -> Message | None:
        if self.advice is None:
            return None
        seat, keep, percent = self.advice.seat, self.advice.keep, round(100 * self.advice.win)
        return say("hint", seat=seat, keep=keep, kept=len(keep), percent=percent)

    @property
    def clock_s(self) -> float | None:
        """Time left if the match is against the clock."""
        minutes = getattr(self.match.setup.house, "minutes", 0)
        return max(0, minutes * 60 - self.match.elapsed) if minutes else None


def version_of(match: Match) -> str:
    return f"{match.key}/{len(match.log.entries)}"
