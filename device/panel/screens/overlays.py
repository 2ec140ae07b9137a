"""Screens that are the same in every game: menu, question, cheer, fair dice and invitation."""

from device.match.asking import Asking
from device.match.snapshot import Snapshot
from device.match.views import FairDice, Menu
from device.panel.screens.canvas import DIE_PX, HEIGHT, OFF, ON, WIDTH, Canvas, Type, fitted, width_of
from device.panel.screens.names import short_names
from rules.rulings import say

_MENU_ROWS = 4


def qr_rows(text: str) -> list[list[int]]:
    import segno  # only needed when someone asks

    return [list(row) for row in segno.make_qr(text, error="l", boost_error=False).matrix]


def menu(canvas: Canvas, snapshot: Snapshot, page: Menu) -> None:
    place = f"{page.cursor + 1}/{len(page.items)}"
    canvas.text(0, 1, fitted(snapshot.say(page.title), WIDTH - width_of(place, "R10") - 3, "R10"), "R10")
    canvas.text(WIDTH, 1, place, "R10", "r")
    canvas.pen.line((0, 11, WIDTH, 11), ON)
    first = max(0, min(page.cursor - 1, len(page.items) - _MENU_ROWS))
    labels = short_names([snapshot.say(item.label) for item in page.items], WIDTH - 3)
    for row, label in enumerate(labels[first : first + _MENU_ROWS]):
        canvas.label(0, 13 + row * 13, WIDTH - 1, label, first + row == page.cursor, "l")


def question(canvas: Canvas, snapshot: Snapshot, asking: Asking) -> None:
    """Each answer stands over the button that gives it."""
    canvas.paragraph(snapshot.say(asking.question), 1, 3)
    first, second, *more = asking.answers
    for left, option, tip in ((0, first, 2), (65, say("option-another") if more else second, WIDTH - 3)):
        canvas.pen.rounded_rectangle((left, 34, left + 62, HEIGHT - 1), 3, None, ON)
        base = tip + (4 if left == 0 else -4)
        canvas.pen.polygon([(tip, 49), (base, 45), (base, 53)], ON)
        start = left + (8 if left == 0 else 2)
        canvas.paragraph(snapshot.say(option), 40, 2, left=start, right=start + 53)


def cheer(canvas: Canvas, snapshot: Snapshot) -> None:
    game, seat = snapshot.match.game, snapshot.cue.seat if snapshot.cue else None
    shout = snapshot.say(say("cheer-win" if game.over else f"cheer-{game.name}"))
    font: Type = "B24" if width_of(shout, "B24") <= WIDTH else "B18"
    canvas.pen.rounded_rectangle((0, 0, WIDTH - 1, 30), 4, ON)
    canvas.text(WIDTH // 2, 5 if font == "B24" else 8, shout, font, "m", OFF)
    if seat is not None:
        name = short_names(snapshot.match.players, WIDTH - 3, "B12")[seat]
        canvas.label(0, 32, WIDTH - 1, name, lit=False, font="B12")
    scores = game.score if len(game.score) <= 4 or seat is None else (game.score[seat],)
    canvas.text(WIDTH // 2, 48, " - ".join(map(str, scores)), "B18", "m")


def fair_dice(canvas: Canvas, snapshot: Snapshot, view: FairDice) -> None:
    player = view.players[view.seat]
    left, tallest = WIDTH - len(player.faces) * (DIE_PX + 1) + 1, 17
    names = short_names([one.player for one in view.players], left - 5)
    canvas.label(0, 0, left - 3, names[view.seat], lit=True)
    canvas.paragraph(snapshot.words("this-evening"), 13, 2, "R10", 0, left - 2)
    for n, (face, count) in enumerate(zip(player.faces, player.counts, strict=True)):
        x = left + n * (DIE_PX + 1)
        canvas.pen.rectangle(
            (x + 2, tallest - round(tallest * count / max(*player.counts, 1)), x + DIE_PX - 3, tallest), ON
        )
        canvas.die(x, tallest + 2, face)
    canvas.paragraph(snapshot.say(player.verdict), 34, 3)


def invite(canvas: Canvas, snapshot: Snapshot) -> None:
    if snapshot.invitation is None:
        canvas.paragraph(snapshot.words("no-page"), 0, 6)
        return
    invitation = snapshot.invitation()
    rows = qr_rows(invitation.link)
    scale = max(1, (HEIGHT - 4) // len(rows))
    margin = (HEIGHT - scale * len(rows)) // 2
    canvas.pen.rectangle((0, 0, HEIGHT - 1, HEIGHT - 1), ON)
    for y, row in enumerate(rows):
        for x in (x for x, dark in enumerate(row) if dark):
            left, top = margin + x * scale, margin + y * scale
            canvas.pen.rectangle((left, top, left + scale - 1, top + scale - 1), OFF)
    middle = (HEIGHT + WIDTH) // 2 + 1
    canvas.text(middle, 1, snapshot.words("table-code"), "R10", "m")
    canvas.text(middle, 13, invitation.code, "B18", "m")
    canvas.paragraph(invitation.address.replace(":", " :"), 33, 3, "R10", HEIGHT + 1)
