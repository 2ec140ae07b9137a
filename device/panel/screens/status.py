"""The two lines at the foot of a match screen: the last news, and what is awaited."""

from device.match.snapshot import Snapshot
from device.match.views import Review
from device.panel.screens.canvas import LINE_PX, PAGE_S, WIDTH, Canvas, width_of, wrapped
from rules.moves import is_a_guess
from rules.rulings import say

_PLAIN_TO_SEE = ("throws", "rerolls")  # news that the dice on the screen already show


def _side_note(snapshot: Snapshot) -> str:
    news = snapshot.hint or (None if snapshot.prompt else snapshot.news)
    news = news or (say("night-goes-on") if snapshot.night_carried_on else None)
    return snapshot.say(news) if news and news.key not in _PLAIN_TO_SEE else ""


def footer(canvas: Canvas, snapshot: Snapshot, top: int) -> None:
    """The awaited move takes the last line, under faults and news. Long texts take both lines in turn."""
    awaited = snapshot.say(snapshot.awaited)
    notes = [*(f"! {snapshot.say(fault)}" for fault in snapshot.faults), _side_note(snapshot)]
    rows = [row for note in notes for row in wrapped(note, WIDTH, "R10")]
    page = int(canvas.age / PAGE_S)
    roomy = width_of(awaited) <= WIDTH
    if (len(rows) > 1 and page == 0) or (rows and not roomy and page % 2 == 0):
        canvas.age = page // 2 * PAGE_S
        canvas.paragraph(" ".join(filter(None, notes)), top, 2, "R10")
    elif rows and roomy:
        canvas.text(WIDTH // 2, top, rows[max(0, page - 1) % len(rows)], "R10", "m")
        canvas.text(WIDTH // 2, top + LINE_PX, awaited, "B10", "m")
    else:
        canvas.age = (page // 2 if rows else page) * PAGE_S
        canvas.paragraph(awaited, top, 2)


def reviewed(snapshot: Snapshot, index: int) -> str:
    """The ruling under review, with its law."""
    played = snapshot.match.played[index]
    text = snapshot.say(snapshot.view.row.main.cited) if isinstance(snapshot.view, Review) else ""
    if is_a_guess(played.move):
        return snapshot.words("was-guessed", text=text)
    return snapshot.words("was-corrected", text=text) if played.corrected else text
