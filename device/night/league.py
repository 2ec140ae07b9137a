"""A league table by player name, from the finished matches that were played at the table."""

from collections.abc import Iterable
from dataclasses import dataclass

from device.journal.archive import Listed
from rules.setup import folded

WIN_POINTS, DRAW_POINTS = 3, 1


@dataclass
class Standing:
    name: str
    played: int = 0
    won: int = 0
    drawn: int = 0
    scored: int = 0
    points: int = 0


def tables(matches: Iterable[Listed]) -> dict[str, list[Standing]]:
    """For each game, best first. A name is spelled as in the first of `matches` that has it."""
    by_game: dict[str, dict[str, Standing]] = {}
    for summary in (match.summary for match in matches if match.league and match.summary["over"]):
        for seat, name in enumerate(summary["players"]):
            row = by_game.setdefault(summary["game"], {}).setdefault(folded(name), Standing(name))
            won, drawn = summary["winner"] == seat, summary["winner"] is None
            row.played += 1
            row.won += won
            row.drawn += drawn
            row.scored += summary["score"][seat]
            row.points += WIN_POINTS * won + DRAW_POINTS * drawn
    return {
        game: sorted(rows.values(), key=lambda row: (-row.points, -row.scored, row.name))
        for game, rows in by_game.items()
    }
