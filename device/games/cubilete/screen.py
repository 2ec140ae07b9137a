"""Cubilete on the panel: the dice in play, the hand to beat, and everyone's patas."""

from typing import cast

from device.match.snapshot import Snapshot
from device.panel.screens import status
from device.panel.screens.canvas import DIE_PX, OFF, ON, WIDTH, Canvas, fitted, width_of
from rules.cubilete import ranking
from rules.cubilete.match import Cubilete
from rules.dice import HAND, POKER

_FOOTER_TOP = 44
_BESIDE_DICE = HAND * (DIE_PX + 1) + 2
_SCORES_TOP = 16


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


def _short(name: str, room: int) -> str:
    if width_of(name, "R10") > room and name[-1].isdigit():
        return name[0] + name[-1]  # "Player 3" cut short would be the same as "Player 4"
    return fitted(name, room, "R10")


def _scores(canvas: Canvas, snapshot: Snapshot, game: Cubilete, lit: int | None) -> None:
    players = snapshot.match.players[: len(game.score)]
    across = len(players) if len(players) <= 2 else -(-len(players) // 2)
    width, top = WIDTH // across, _SCORES_TOP + 6 * (len(players) <= 2)
    for seat, (name, patas) in enumerate(zip(players, game.score, strict=True)):
        left, y = seat % across * width, top + seat // across * 13
        short = _short(name, room=width - 6 - width_of(str(patas)))
        canvas.label(left, y, left + width - 2, "", seat == lit)
        ink = OFF if seat == lit else ON
        start = left + (width - width_of(short, "R10") - width_of(str(patas)) - 3) // 2
        canvas.text(start, y + 2, short, "R10", ink=ink)
        canvas.text(start + width_of(short, "R10") + 2, y + 2, str(patas), "B10", ink=ink)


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
