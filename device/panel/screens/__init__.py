"""A snapshot as a 128x64 picture. `age` is how long it has been on show, for paging long text."""

from dataclasses import replace
from typing import Any, Protocol, cast

from PIL import Image

from device.folders import module_of
from device.match.snapshot import Snapshot
from device.match.views import FairDice, Invite, Menu, Review
from device.panel.screens import overlays
from device.panel.screens.canvas import HEIGHT, ON, PAGE_S, WIDTH, Canvas
from device.panel.screens.names import legible_names

_DOUBT_PAGES = 3  # a doubt cycles through this many pages: the match, and then the question


class Screen(Protocol):
    """A game's screen.py: the game on the OLED and the LEDs."""

    def play(self, canvas: Canvas, snapshot: Snapshot) -> None: ...

    def review(self, canvas: Canvas, snapshot: Snapshot, index: int) -> None:
        """Draws the match as move `index` left it."""

    def lights(self, game: Any) -> tuple[bool, ...]:
        """The row of five LEDs."""


def _screen_of(game: str) -> Screen:
    return cast(Screen, module_of(game, "screen"))


def row_of_lights(snapshot: Snapshot) -> tuple[bool, ...]:
    return _screen_of(snapshot.match.game.name).lights(snapshot.match.game)


def _with_legible_names(snapshot: Snapshot) -> Snapshot:
    match = snapshot.match
    names = legible_names(match.players)
    if names == match.players:
        return snapshot
    return replace(snapshot, match=replace(match, renamed=dict(zip(match.entered_names, names, strict=True))))


def draw(snapshot: Snapshot, age: float = 0, cheering: bool = False) -> Image.Image:
    snapshot = _with_legible_names(snapshot)
    canvas, screen = Canvas(age), _screen_of(snapshot.match.game.name)
    match snapshot.view:
        case Menu() as menu:
            overlays.menu(canvas, snapshot, menu)
        case Review(row):
            screen.review(canvas, snapshot, row.shown)
        case FairDice() as fair:
            overlays.fair_dice(canvas, snapshot, fair)
        case Invite():
            overlays.invite(canvas, snapshot)
        case None if snapshot.asking:
            overlays.question(canvas, snapshot, snapshot.asking)
        case None if cheering:
            overlays.cheer(canvas, snapshot)
        case None if snapshot.doubt and int(age / PAGE_S) % _DOUBT_PAGES:
            canvas.age = age % (_DOUBT_PAGES * PAGE_S) - PAGE_S
            overlays.question(canvas, snapshot, snapshot.doubt)
        case None:
            screen.play(canvas, snapshot)
    return canvas.image


def notice(text: str, age: float = 0, framed: bool = False) -> Image.Image:
    """A whole screen of text, for when there is no match to show."""
    canvas = Canvas(age)
    canvas.paragraph(text, top=2, lines=6, left=2, right=WIDTH - 2)
    if framed:
        canvas.pen.rectangle((0, 0, WIDTH - 1, HEIGHT - 1), None, ON)
    return canvas.image
