"""A score sheet on the panel: the dice, the box on offer and the totals, and in the end the accounts."""

from typing import cast

from device.match.snapshot import Snapshot
from device.panel.screens import status
from device.panel.screens.canvas import DIE_PX, OFF, ON, PAGE_S, WIDTH, Canvas, fitted, width_of
from device.panel.screens.names import short_names
from rules.account import costing, rounded, signed
from rules.dice import HAND
from rules.rulings import say
from rules.sheet.boxes import Box
from rules.sheet.match import SheetGame

_LIGHTS = 5
_BESIDE_DICE = HAND * (DIE_PX + 1) + 2
_BOX_TOP, _TOTALS_TOP, _FOOTER_TOP = 15, 29, 44
_MOST_ACROSS = 4
_GAP_PX = 4  # between a name and its total, where there is room
_ACCOUNT_PAGES = 3  # each player's account stays on show for this many `PAGE_S`


def lights(game: SheetGame) -> tuple[bool, ...]:
    """Lights one more LED for each fifth of the game that has begun."""
    boxes = [held for seat in game.seated for held in game.sheets[seat]]
    filled = len(boxes) if game.over else len(boxes) - boxes.count(None)
    return tuple(n * len(boxes) < _LIGHTS * filled for n in range(_LIGHTS))


def _box(canvas: Canvas, snapshot: Snapshot, game: SheetGame, box: Box, offered: bool) -> None:
    """Draws a box and its points. One on offer is lit, between arrows for the buttons that pick another."""
    text = snapshot.say(say("box-points", box=game.label(box), points=game.points(box)))
    canvas.label(10, _BOX_TOP, WIDTH - 11, text, offered)
    for tip, base in ((0, 5), (WIDTH - 1, WIDTH - 6)) if offered and game.lawful_boxes[1:] else ():
        canvas.pen.polygon([(tip, _BOX_TOP + 5), (base, _BOX_TOP), (base, _BOX_TOP + 10)], ON)


def _totals(canvas: Canvas, snapshot: Snapshot, game: SheetGame, lit: int | None) -> None:
    """Draws one row of totals. Several rows take turns, starting with the one that has the `lit` seat."""
    seats = game.seated
    if not seats:
        return
    rows = -(-len(seats) // _MOST_ACROSS)
    across = -(-len(seats) // rows)
    row = ((seats.index(lit) // across if lit in seats else 0) + int(canvas.age / PAGE_S)) % rows
    width, digits = WIDTH // across, max(width_of(str(game.score[seat]), "R10") for seat in seats)
    names = short_names([snapshot.match.players[seat] for seat in seats], width - digits - 4, "R10")
    for n, (seat, name) in enumerate([*zip(seats, names, strict=True)][row * across :][:across]):
        left, total, ink = n * width, str(game.score[seat]), OFF if seat == lit else ON
        canvas.label(left, _TOTALS_TOP, left + width - 1, "", seat == lit)
        spare = width - width_of(name, "R10") - width_of(total, "R10")
        gap = max(1, min(_GAP_PX, spare - _GAP_PX - 1))
        start = left + (spare - gap + 1) // 2
        canvas.text(start, _TOTALS_TOP + 2, name, "R10", ink=ink)
        canvas.text(start + width_of(name, "R10") + gap, _TOTALS_TOP + 2, total, "R10", ink=ink)


def _account(canvas: Canvas, snapshot: Snapshot, game: SheetGame, seat: int) -> None:
    from rules.sheet.account import ledger  # numpy is slow to import

    (shares, costliest), total = ledger(game, seat), str(game.score[seat])
    shown = rounded(shares, 1)
    name = fitted(snapshot.match.players[seat], WIDTH - width_of(total) - 8)
    canvas.label(0, 0, WIDTH - 1, name, True, "l")
    canvas.text(WIDTH - 2, 2, total, "B10", "r", OFF)
    for top, key, points in ((14, "ui-luck", shown["dice"]), (24, "ui-choices", shown["choices"])):
        canvas.text(2, top, snapshot.words(key), "R10")
        canvas.text(WIDTH - 2, top, signed(points), "B10", "r")
    canvas.paragraph(snapshot.say(costing(costliest)), 34, 3, "R10")


def play(canvas: Canvas, snapshot: Snapshot) -> None:
    game = cast(SheetGame, snapshot.match.game)
    if game.over and game.written and not (snapshot.prompt or snapshot.faults):
        # The result and the accounts take turns.
        turn, canvas.age = divmod(canvas.age, _ACCOUNT_PAGES * PAGE_S)
        if shown := int(turn) % (len(game.seated) + 1):
            _account(canvas, snapshot, game, game.seated[shown - 1])
            return
    canvas.row_of_dice(0, 0, game.turn.dice if game.turn else "".join(game.opening[-1:]) or None)
    for n in range(game.throws_left if game.in_turn else 0):
        x = _BESIDE_DICE + 11 * n
        canvas.pen.polygon([(x, 2), (x + 8, 2), (x + 7, 11), (x + 1, 11)], OFF, ON)  # a cup
    canvas.text(WIDTH, 3, f"{game.round}/{len(game.terms.boxes)}", "R10", "r")
    offer = game.offer(snapshot.advice)
    if box := offer or (game.turn and game.turn.box):
        _box(canvas, snapshot, game, box, offered=offer is not None)
    _totals(canvas, snapshot, game, game.winner if game.over else game.to_move)
    status.footer(canvas, snapshot, _FOOTER_TOP)


def review(canvas: Canvas, snapshot: Snapshot, index: int) -> None:
    match = snapshot.match
    game = cast(SheetGame, match.after(index + 1))
    seat, dice = next(((n, dice) for n, dice in enumerate(match.dice_at(index)) if dice), (None, None))
    canvas.row_of_dice(0, 0, dice)
    canvas.label(_BESIDE_DICE + 8, 0, WIDTH - 1, "VAR", lit=True)
    _totals(canvas, snapshot, game, seat)
    canvas.paragraph(status.reviewed(snapshot, index), _FOOTER_TOP, 2)
