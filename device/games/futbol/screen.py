"""Futbol Cacho on the panel. Each player's name and dice are on his side, as at the table."""

from typing import cast

from device.match.snapshot import Snapshot
from device.panel.screens import status
from device.panel.screens.canvas import DIE_PX, OFF, ON, WIDTH, Canvas, grouped
from device.panel.screens.names import short_names
from device.text import clock
from rules.futbol.match import Futbol
from rules.futbol.pitch import ZONES
from rules.futbol.state import SEATS

_STEP = DIE_PX + 1
_DICE_TOP = 15
_PITCH_LEFT, _ZONE_PX = 44, 8
_FOOTER_TOP = 44
_NAME_PX = 44


def lights(game: Futbol) -> tuple[bool, ...]:
    return tuple(zone == game.pitch.ball for zone in range(ZONES))


def _header(canvas: Canvas, snapshot: Snapshot, game: Futbol) -> None:
    """Draws the score between the names, with the captain's name lit."""
    canvas.text(WIDTH // 2, 0, "{}-{}".format(*game.score), "B18" if max(game.score) < 10 else "B12", "m")
    names = short_names(snapshot.match.players, _NAME_PX)
    for seat, (left, right) in enumerate(((0, 46), (81, WIDTH - 1))):
        canvas.label(left, 1, right, names[seat], lit=game.pitch.captain == seat)


def _hands(canvas: Canvas, game: Futbol, dice: tuple[str | None, ...]) -> None:
    """Draws each hand as three dice over two. The sixth place shows the re-roll and the volteos left."""
    for seat in SEATS:
        left, hand = (WIDTH - 3 * _STEP + 1) * seat, dice[seat]
        spare = 5 if seat == 0 else 3
        places = [place for place in range(6) if place != spare]
        for place, face in zip(places, grouped(hand) if hand else [None] * 5, strict=False):
            canvas.die(left + place % 3 * _STEP, _DICE_TOP + place // 3 * _STEP, face)
        x, y = left + spare % 3 * _STEP, _DICE_TOP + _STEP
        if game.hand.in_play and game.may_reroll(seat):
            canvas.pen.polygon([(x + 3, y), (x + 9, y), (x + 8, y + 7), (x + 4, y + 7)], OFF, ON)  # the cup
        left_over = game.volteos[seat]
        if left_over > 4:
            canvas.text(x + DIE_PX - 1, y + 5, str(left_over), "R10", "r")
        for n in range(left_over * (left_over <= 4)):
            start = x + 7 - 3 * left_over // 2 + 3 * n
            canvas.pen.rectangle((start, y + 10, start + 1, y + 12), ON)


def _pitch(canvas: Canvas, ball: int, top: int, bottom: int) -> None:
    left, right, middle = _PITCH_LEFT, _PITCH_LEFT + ZONES * _ZONE_PX - 1, (top + bottom) // 2
    canvas.pen.rectangle((left, top, right, bottom), OFF, ON)
    for x in (left + _ZONE_PX * 2 - 1, left + _ZONE_PX * 3):
        canvas.pen.point([(x, y) for y in range(top, bottom, 2)], ON)
    for x in (left, right - _ZONE_PX):
        canvas.pen.rectangle((x, middle - 6, x + _ZONE_PX, middle + 6), None, ON)
    x = left + ball * _ZONE_PX + 1 + {0: 1, ZONES - 1: -1}.get(ball, 0)
    canvas.pen.ellipse((x, middle - 3, x + 5, middle + 2), ON)


def play(canvas: Canvas, snapshot: Snapshot) -> None:
    game, time_left = cast(Futbol, snapshot.match.game), snapshot.clock_s
    _header(canvas, snapshot, game)
    _hands(canvas, game, game.dice if game.kicked_off else game.toss)
    _pitch(canvas, game.pitch.ball, _DICE_TOP + 1, _DICE_TOP + (25 if time_left is None else 17))
    if time_left is not None:
        canvas.text(WIDTH // 2, _DICE_TOP + 19, clock(time_left), "B10", "m")
    status.footer(canvas, snapshot, _FOOTER_TOP)


def review(canvas: Canvas, snapshot: Snapshot, index: int) -> None:
    match = snapshot.match
    game = cast(Futbol, match.after(index + 1))
    _header(canvas, snapshot, game)
    _hands(canvas, game, match.dice_at(index))
    canvas.label(_PITCH_LEFT, _DICE_TOP + 1, WIDTH - _PITCH_LEFT - 1, "VAR", lit=True)
    canvas.text(WIDTH // 2, _DICE_TOP + 17, clock(match.played[index].elapsed), "R10", "m")
    canvas.paragraph(status.reviewed(snapshot, index), _FOOTER_TOP, 2)
