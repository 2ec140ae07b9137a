"""Cubilete on the panel: the dice in play, the hand to beat, and everyone's patas."""

from typing import cast

from device.match.snapshot import Snapshot
from device.panel.screens import status
from device.panel.screens.canvas import DIE_PX, OFF, ON, WIDTH, Canvas, width_of
from device.panel.screens.names import short_names
from rules.cubilete import ranking
from rules.cubilete.match import Cubilete
from rules.dice import HAND, POKER

_FOOTER_TOP = 44
_BESIDE_DICE = HAND * (DIE_PX + 1) + 2
_SCORES_TOP = 16
_MOST_SCORES = 6


def lights(game: Cubilete) -> tuple[bool, ...]:
    best = game.to_beat
    size = ranking.group(best.dice).size if best else 0
    return tuple(n < size for n in range(HAND))


def _dice(canvas: Canvas, snapshot: Snapshot, game: Cubilete, dice: str | None) -> None:
    canvas.row_of_dice(0, 0, dice)
    if best := game.to_beat:
        group = ranking.group(best.dice)
        canvas.text(_BESIDE_DICE, 3, snapshot.words("to-beat"), "R10")
        canvas.text(WIDTH - DIE_PX - 1, 2, f"{group.size}×", "B12", "r")
        canvas.die(
            WIDTH - DIE_PX, 0, group.face if best.dice[0] in POKER else group.face.translate(ranking.AS_PIPS)
        )
    elif game.in_turn:
        for n in range(game.throws_left):
            x = _BESIDE_DICE + 4 + 11 * n
            canvas.pen.polygon([(x, 2), (x + 8, 2), (x + 7, 11), (x + 1, 11)], OFF, ON)  # a cup


def _scores(canvas: Canvas, snapshot: Snapshot, game: Cubilete, lit: int | None) -> None:
    """Draws the patas in the order of play. If not all fit, it draws the group that has the `lit` seat."""
    seats = game.seated
    groups = -(-len(seats) // _MOST_SCORES)
    size = -(-len(seats) // groups)
    first = seats.index(lit) // size * size if lit in seats else 0
    across = size if size <= 2 else -(-size // 2)
    width, top = WIDTH // across, _SCORES_TOP + 6 * (size <= 2)
    score_px = max(width_of(str(patas)) for patas in game.score) + 3
    names = short_names([snapshot.match.players[seat] for seat in seats], width - score_px - 5, "R10")
    for place, seat in enumerate(seats[first : first + size]):
        left, y = place % across * width, top + place // across * 13
        name, ink = names[first + place], OFF if seat == lit else ON
        name += ":" * name[-1].isdigit()  # or "Player 1" would run into his score
        canvas.label(left, y, left + width - 2, "", seat == lit)
        start = left + (width - width_of(name, "R10") - score_px) // 2
        canvas.text(start, y + 2, name, "R10", ink=ink)
        canvas.text(start + width_of(name, "R10") + 2, y + 2, str(game.score[seat]), "B10", ink=ink)


def play(canvas: Canvas, snapshot: Snapshot) -> None:
    game = cast(Cubilete, snapshot.match.game)
    shown = game.turn.dice if game.turn else "".join(game.opening[-1:]) or None
    _dice(canvas, snapshot, game, shown if game.round.winner is None else game.dice[game.round.winner])
    _scores(canvas, snapshot, game, game.winner if game.over else game.to_move)
    status.footer(canvas, snapshot, _FOOTER_TOP)


def review(canvas: Canvas, snapshot: Snapshot, index: int) -> None:
    match = snapshot.match
    game = cast(Cubilete, match.after(index + 1))
    seat = getattr(match.played[index].move, "seat", game.turn.seat if game.turn else 0)
    canvas.row_of_dice(0, 0, match.dice_at(index)[seat])
    canvas.label(_BESIDE_DICE + 8, 0, WIDTH - 1, "VAR", lit=True)
    _scores(canvas, snapshot, game, seat)
    canvas.paragraph(status.reviewed(snapshot, index), _FOOTER_TOP, 2)
