"""A stored match as notation, or as CSV for a spreadsheet."""

import csv
import io

from device.journal.match import Match
from device.text import Words, clock
from rules.moves import Move
from rules.notation import lines, record

_COLUMNS = ("move", "seconds", "player", "notation", "laws", "rulings", "corrected")
_SPANISH_COLUMNS = ("jugada", "segundos", "jugador", "notación", "leyes", "fallos", "corregida")
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def as_notation(match: Match, words: Words, spanish: bool = False) -> str:
    """The moves that stand, then every correction as a comment."""
    body: list[Move | str] = [one.move for one in match.played]
    body += [
        f"{clock(entry.elapsed)} {words(entry.note, match.players)}"
        for entry in match.log.entries
        if entry.note
    ]
    return record.write(match.setup, body, match.started, spanish)


def as_cell(cell: str) -> str:
    """Adds an apostrophe where a spreadsheet would run a name such as =1+1, or make a number of 007."""
    return f"'{cell}" if cell.startswith(_FORMULA_STARTS) or cell[:1].isdigit() else cell


def as_csv(match: Match, words: Words, spanish: bool = False) -> str:
    out, players = io.StringIO(), match.players
    rows = csv.writer(out, lineterminator="\n")
    rows.writerow(_SPANISH_COLUMNS if spanish else _COLUMNS)
    for number, one in enumerate(match.played, 1):
        seat = getattr(one.move, "seat", None)
        rows.writerow(
            (
                number,
                round(one.elapsed),
                "" if seat is None else as_cell(players[seat]),
                as_cell(lines.write(one.move, players, spanish)),
                " ".join(dict.fromkeys(ruling.law for ruling in one.rulings)),
                as_cell(". ".join(words(ruling.message, players) for ruling in one.rulings)),
                ("sí" if spanish else "yes") if one.corrected else "",
            )
        )
    return out.getvalue()
