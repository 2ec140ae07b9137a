"""Everything that can be put on the session's one queue."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from device.journal.facts import Counts, TournamentKind
from device.journal.match import Equipment
from device.match.invitation import Invitation
from device.text import Language
from rules.moves import Move
from rules.rulings import Message
from rules.setup import Setup
from vision.image import Image
from vision.table import StillTable
from vision.tracking.reel import Clip

Button = Literal["left", "middle", "right"]
Place = Literal["first", "last", "out"]


@dataclass(frozen=True)
class Seen:
    table: StillTable
    image: Image | None = None
    clip: Clip = ()
    frame: int | None = None  # of a film


@dataclass(frozen=True)
class NewView:
    """The picture has another shape, so nothing in it is where it was."""


@dataclass(frozen=True)
class Source:
    """The table has chosen another camera, or none."""

    camera: bool


@dataclass(frozen=True)
class Tick:
    time: float
    frame: int | None = None  # of a film


@dataclass(frozen=True)
class FilmEnded:
    pass


@dataclass(frozen=True)
class Pressed:
    button: Button
    held: bool = False


@dataclass(frozen=True)
class Typed:
    line: str


@dataclass(frozen=True)
class Fault:
    """A part has failed or, with no message, come back."""

    part: str
    message: Message | None


@dataclass(frozen=True)
class News:
    message: Message


@dataclass(frozen=True)
class Prompt:
    """What a lesson in reading the table's own dice asks for next, or None when it is over."""

    lesson: int
    message: Message | None


@dataclass(frozen=True)
class Serving:
    """The page is up. Its address is asked for each time, since the machine's may change."""

    invitation: Callable[[], Invitation]


@dataclass(frozen=True)
class Call:
    """What a side's button does outside the menu: an answer, or a call."""

    side: int


@dataclass(frozen=True)
class NewMatch:
    setup: Setup
    equipment: Equipment
    format: Literal["league", "friendly"] | TournamentKind = "league"
    others: tuple[str, ...] | None = None  # the queue, or the other entrants. None leaves the queue to itself


@dataclass(frozen=True)
class Play:
    """An ordinary move, in notation, that no camera sees."""

    line: str


@dataclass(frozen=True)
class TakeUp:
    """Back to an unfinished match."""

    key: str


@dataclass(frozen=True)
class NewNight:
    pass


@dataclass(frozen=True)
class Wait:
    """Gives a player a place in the queue."""

    name: str
    place: Place


@dataclass(frozen=True)
class Rename:
    old: str
    new: str


@dataclass(frozen=True)
class Mark:
    key: str
    counts: Counts


@dataclass(frozen=True)
class CallOff:
    """Ends the tournament."""


@dataclass(frozen=True)
class Speak:
    language: Language


@dataclass(frozen=True)
class Pause:
    paused: bool


@dataclass(frozen=True)
class Aim:
    """Someone is looking at the camera's picture. It is said again for as long as he is."""


@dataclass(frozen=True)
class Undo:
    pass


@dataclass(frozen=True)
class Redo:
    pass


@dataclass(frozen=True)
class CorrectDie:
    index: int
    seat: int
    old: str
    new: str
    at: tuple[int, int] | None = None  # where it lies in the move's photograph, if it was tapped there


@dataclass(frozen=True)
class Insert:
    move: Move
    index: int | None = None  # None: as the latest move


@dataclass(frozen=True)
class Overrule:
    index: int


@dataclass(frozen=True)
class Strike:
    index: int


@dataclass(frozen=True)
class Teach:
    pass


@dataclass(frozen=True)
class ShutDown:
    pass


Correction = CorrectDie | Insert | Overrule | Strike
NightOrder = NewNight | Wait | Rename | Mark | CallOff
Command = (
    Call | Play | NewMatch | TakeUp | Speak | Pause | Aim | Undo | Redo | Correction | NightOrder
    | Teach | ShutDown
)  # fmt: skip


@dataclass(frozen=True)
class Request:
    """A command from the page. `reply` is told why it was refused, or None, and must not block."""

    command: Command | Pressed
    reply: Callable[[Message | None], None]
    version: str | None = None  # of the record that the sender was looking at
    id: str | None = None  # the same each time that one order is sent
    drop: int = 0  # how many later moves the sender has agreed to lose by a correction
    claim: Callable[[], bool] = lambda: True  # False once the sender has been told that it will not be done


Event = (
    Seen | NewView | Source | Tick | FilmEnded | Pressed | Typed | Fault | News | Prompt | Serving | Request
    | Command
)  # fmt: skip
