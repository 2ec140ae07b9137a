"""League tables by player, from the results of finished matches."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from rules.rulings import Refused

WIN_POINTS, DRAW_POINTS = 3, 1


@dataclass(frozen=True, slots=True)
class Outcome:
    """How a match stands, or ended."""

    key: str
    started: str
    game: str
    players: tuple[str, ...]  # their names
    score: tuple[int, ...]
    over: bool
    winner: int | None
    drawn: tuple[int, ...]  # the seats that share the match, if nobody won it
    people: tuple[str, ...] = ()  # their ids, which `Night.with_people` fills in

    @classmethod
    def of(cls, key: str, started: str, summary: Mapping[str, Any]) -> "Outcome":
        players, winner = tuple(summary["players"]), summary["winner"]
        drawn = tuple(summary.get("drawn") or range(len(players))) if winner is None else ()
        return cls(
            key, started, summary["game"], players, tuple(summary["score"]), summary["over"], winner, drawn
        )


@dataclass
class Standing:
    person: str
    name: str
    played: int = 0
    won: int = 0
    drawn: int = 0
    lost: int = 0
    scored: int = 0
    conceded: int = 0
    points: int = 0
    placed_by: str | None = None  # in a championship, the tie-break between this row and one level with it

    def count(self, won: bool, drawn: bool, scored: int, conceded: int = 0) -> None:
        self.played += 1
        self.won += won
        self.drawn += drawn
        self.lost += not (won or drawn)
        self.scored += scored
        self.conceded += conceded
        self.points += WIN_POINTS * won + DRAW_POINTS * drawn


def month(text: str) -> str:
    """The month in the form 2026-03, with which the `started` of its matches begins."""
    if not (found := re.fullmatch(r"\s*([0-9]{4})[-/](0?[1-9]|1[0-2])\s*", text)):
        raise Refused("bad-month", text=text[:40])
    return f"{found[1]}-{found[2]:0>2}"


def table(outcomes: Iterable[Outcome]) -> list[Standing]:
    """A row for each player, best first."""
    rows: dict[str, Standing] = {}
    for outcome in outcomes:
        for seat, (person, name) in enumerate(zip(outcome.people, outcome.players, strict=True)):
            row = rows.setdefault(person, Standing(person, name))
            row.count(outcome.winner == seat, seat in outcome.drawn, outcome.score[seat])
    return sorted(rows.values(), key=lambda row: (-row.points, -row.scored, row.name))


def head_to_head(person: str, outcomes: Iterable[Outcome]) -> list[Standing]:
    """The person's record against each rival. A match that a third player won counts for neither."""
    rows: dict[str, Standing] = {}
    for outcome in (outcome for outcome in outcomes if person in outcome.people):
        mine = outcome.people.index(person)
        best = outcome.drawn if outcome.winner is None else (outcome.winner,)
        for seat, rival in enumerate(outcome.people):
            if seat != mine and (mine in best or seat in best):
                row = rows.setdefault(rival, Standing(rival, outcome.players[seat]))
                row.count(seat not in best, mine in best and seat in best, outcome.score[mine])
    return sorted(rows.values(), key=lambda row: (-row.played, row.name))
