"""Standings as text: for a terminal, and as CSV for a spreadsheet."""

import csv
import io
from collections.abc import Sequence

from device.journal.export import as_cell
from device.night import people
from device.night.league import Standing
from device.text import Words

COUNTS = ("played", "won", "drawn", "lost", "points")


def _headings(words: Words) -> list[str]:
    return [words(f"column-{name}") for name in ("name", *COUNTS)]


def as_csv(rows: Sequence[Standing], words: Words) -> str:
    out = io.StringIO()
    sheet = csv.writer(out, lineterminator="\n")
    sheet.writerow(_headings(words))
    for row in rows:
        sheet.writerow([as_cell(people.shown(row.name, words)), *(getattr(row, name) for name in COUNTS)])
    return out.getvalue()


def as_lines(rows: Sequence[Standing], words: Words) -> list[str]:
    """The headings, then a line for each row."""
    cells = [_headings(words)]
    cells += [[people.shown(row.name, words), *(str(getattr(row, name)) for name in COUNTS)] for row in rows]
    first, *widths = (max(map(len, column)) for column in zip(*cells, strict=True))
    return ["  ".join([name.ljust(first), *map(str.rjust, counts, widths)]) for name, *counts in cells]
