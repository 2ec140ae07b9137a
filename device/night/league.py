"""League tables by player, from the results of finished matches."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from device.night.people import among, identity

WIN_POINTS, DRAW_POINTS = 3, 1


@dataclass(frozen=True, slots=True)
class Outcome:
    """How a match stands, or ended."""

    key: str
    game: str
    players: tuple[str, ...]
    score: tuple[int, ...]
    over: bool
    winner: int | None
    drawn: tuple[int, ...]  # the seats that share the match, if nobody won it

    @classmethod
    def of(cls, key: str, summary: Mapping[str, Any]) -> "Outcome":
        players, winner = tuple(summary["players"]), summary["winner"]
        drawn = tuple(summary.get("drawn") or range(len(players))) if winner is None else ()
        return cls(key, summary["game"], players, tuple(summary["score"]), summary["over"], winner, drawn)


@dataclass
class Standing:
    name: str
    played: int = 0
    won: int = 0
    drawn: int = 0
    lost: int = 0
    scored: int = 0
    points: int = 0

    def count(self, won: bool, drawn: bool, scored: int) -> None:
        self.played += 1
        self.won += won
        self.drawn += drawn
        self.lost += not (won or drawn)
        self.scored += scored
        self.points += WIN_POINTS * won + DRAW_POINTS * drawn


def table(outcomes: Iterable[Outcome], entrants: Iterable[str] = ()) -> list[Standing]:
    """Best first. `outcomes` come oldest first, and a name is spelled as in the latest."""
    rows = {identity(name): Standing(name) for name in entrants}
    for outcome in outcomes:
        for seat, name in enumerate(outcome.players):
            row = rows.setdefault(identity(name), Standing(name))
            row.name = name
            row.count(outcome.winner == seat, seat in outcome.drawn, outcome.score[seat])
    return sorted(rows.values(), key=lambda row: (-row.points, -row.scored, row.name))


def head_to_head(player: str, outcomes: Iterable[Outcome]) -> list[Standing]:
    """His record against each rival. A match that a third player took is between neither of them."""
    rows: dict[str, Standing] = {}
    for outcome in (outcome for outcome in outcomes if among(player, outcome.players)):
        mine = [identity(name) for name in outcome.players].index(identity(player))
        best = outcome.drawn if outcome.winner is None else (outcome.winner,)
        for seat, rival in enumerate(outcome.players):
            if seat != mine and (mine in best or seat in best):
                row = rows.setdefault(identity(rival), Standing(rival))
                row.count(seat not in best, mine in best and seat in best, outcome.score[mine])
    return sorted(rows.values(), key=lambda row: (-row.played, row.name))
