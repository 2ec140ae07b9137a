"""Everything that can be put on the session's one queue.

The page sends a command by its name and fields, which `web/orders.py` checks against the types here.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, Literal

from msgspec import Meta

from device.journal import facts
from device.journal.facts import Counts, Format, Pair
from device.journal.match import Equipment, Match
from device.match.invitation import Invitation
from device.text import Language
from rules.moves import Move
from rules.rulings import Message
from rules.setup import Setup
from vision.image import Image
from vision.table import StillTable
from vision.tracking.reel import Clip

Button = Literal["left", "middle", "right"]
Settable = Literal["score", "captain", "ball", "volteos"]
Place = Literal["first", "last", "out"]
Entrant = Annotated[tuple[str, ...], Meta(min_length=1, max_length=2)]  # one person, or a pair
_Score = Annotated[int, Meta(ge=0, le=999)]
_Face = Annotated[str, Meta(pattern=r"^[1-6AKQJT9]\Z")]
_Dice = tuple[tuple[Annotated[int, Meta(ge=0, le=2**40)], _Face], ...]  # each die's id, and its face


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
class Unseen:
    """The camera has a picture again, after so many seconds without one."""

    time: float
    seconds: float


@dataclass(frozen=True)
class Source:
    """The table has chosen another camera, or to play with none."""

    camera: bool


@dataclass(frozen=True)
class CheckDue:
    """Whether the aiming check is still to be passed or skipped. No match begins while it is."""

    due: bool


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
    """A part of the device has failed or, if there is no message, has come back."""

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
    """The page is being served. The invitation is a function, since the machine's address may change."""

    invitation: Callable[[], Invitation]


@dataclass(frozen=True)
class Call:
    """A side's button outside the menu: that side's call or, during a question, an answer's number."""

    side: Annotated[int, Meta(ge=0)]


@dataclass(frozen=True)
class NewMatch:
    setup: Setup
    equipment: Equipment
    friendly: bool = False
    others: tuple[str, ...] = ()  # people who join the queue


@dataclass(frozen=True)
class Play:
    """A move that was typed or tapped, in notation."""

    line: str


@dataclass(frozen=True)
class TakeUp:
    """Puts an unfinished match back on the board."""

    key: str


@dataclass(frozen=True)
class NewNight:
    pass


@dataclass(frozen=True)
class Wait:
    """Gives a player a place in the queue. Here and below, a person is named by his id or his name."""

    who: str
    place: Place


@dataclass(frozen=True)
class Meet:
    """Adds a person, whose name may be one that someone else has or had."""

    name: str
    nickname: str = ""


@dataclass(frozen=True)
class Rename:
    """Renames a person. If `new` is another person's name or id, the two are merged."""

    old: str
    new: str
    nickname: str = ""


@dataclass(frozen=True)
class Unmerge:
    person: str


@dataclass(frozen=True)
class Mark:
    key: str
    counts: Counts


@dataclass(frozen=True)
class Import:
    matches: tuple[tuple[Match, Counts], ...]


@dataclass(frozen=True)
class Found:
    """Founds a championship. The players of `setup` are ignored."""

    name: str
    format: Format
    entrants: tuple[Entrant, ...]  # the top seed first
    setup: Setup
    equipment: Equipment
    by_lot: bool = False


@dataclass(frozen=True)
class PlayTie:
    championship: str
    tie: str


@dataclass(frozen=True)
class Rest:
    """Stops a championship's ties from beginning by themselves, until a tie is chosen."""


@dataclass(frozen=True)
class Rule:
    """Enters a tie's result or, with no score, a walkover to the `winner` or to neither player."""

    championship: str
    tie: str
    players: Pair
    winner: str | None = None
    score: tuple[_Score, _Score] | None = None


@dataclass(frozen=True)
class Withdraw:
    championship: str
    person: str


@dataclass(frozen=True)
class AddEntrant:
    championship: str
    names: Entrant


@dataclass(frozen=True)
class CallOff:
    championship: str


@dataclass(frozen=True)
class TakeBack:
    championship: str
    act: str


@dataclass(frozen=True)
class Speak:
    language: Language


@dataclass(frozen=True)
class Aid:
    """Turns the live chance, or permission to ask for advice, on or off."""

    aid: facts.Aid
    on: bool


@dataclass(frozen=True)
class WhatIsBest:
    pass


@dataclass(frozen=True)
class Pause:
    paused: bool


@dataclass(frozen=True)
class Aim:
    """Someone is looking at the camera's picture. The page repeats this for as long as he looks."""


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
    die: int | None = None  # the camera's id for the die, if it was tapped in the move's photograph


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
class Set:
    """Sets one thing, such as a score or the ball's place."""

    what: Settable
    value: int
    seat: int | None = None  # whose score or volteos


@dataclass(frozen=True)
class Agree:
    """Confirms the match as it is shown, whatever the referee may have missed."""


@dataclass(frozen=True)
class Give:
    """Awards this seat the hand on the board or, if `missed`, a hand that the referee never saw."""

    seat: int
    missed: bool


@dataclass(frozen=True)
class Judge:
    """Has the dice on the table judged, as the players agree that they read. An unseen die has the id 0."""

    hands: Annotated[tuple[tuple[int, _Dice], ...], Meta(min_length=1, max_length=2)]
    on_the_board: bool = False  # they replace the hand on the board, and are not a further hand
    seen_at: Annotated[float, Meta(ge=0, le=1e12)] | None = None  # the time of the table that showed them


@dataclass(frozen=True)
class Teach:
    pass


@dataclass(frozen=True)
class ShutDown:
    pass


AboutAMove = CorrectDie | Overrule | Strike
Correction = AboutAMove | Insert | Set | Agree | Give | Judge
OfAChampionship = Rule | Withdraw | AddEntrant | CallOff | TakeBack
NightOrder = (
    NewMatch | TakeUp | NewNight | Wait | Meet | Rename | Unmerge | Mark | Import | Found | PlayTie | Rest
    | OfAChampionship
)  # fmt: skip
Command = (
    Call | Play | Speak | Aid | WhatIsBest | Pause | Aim | Undo | Redo | Correction | NightOrder | Teach
    | ShutDown
)  # fmt: skip


@dataclass(frozen=True)
class Request:
    """A command from the page. `reply` is told why it was refused, or None, and must not block."""

    command: Command | Pressed
    reply: Callable[[Message | None], None] = lambda _: None
    version: str | None = None  # of the record that the sender was looking at
    id: str | None = None  # the same each time that one order is sent
    phone: str | None = None  # the same for every order from one page
    drop: int = 0  # how many later moves the sender has agreed to lose by a correction
    unsettle: int = 0  # how many ties the sender has agreed may lose their results
    claim: Callable[[], bool] = lambda: True  # False once the sender has been told that the order timed out


Event = (
    Seen | NewView | Unseen | Source | CheckDue | Tick | FilmEnded | Pressed | Typed | Fault | News | Prompt
    | Serving | Request | Command
)  # fmt: skip
