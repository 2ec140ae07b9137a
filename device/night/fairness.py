"""Are these dice loaded? A chi-square test on the faces that each player threw."""

import math
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta

from device.journal.archive import Archive
from device.journal.match import Match
from device.night.people import identity
from rules import moves
from rules.dice import PIPS, POKER
from rules.rulings import Message, say

ENOUGH_DICE = 30  # the test needs at least five of each face to be expected
PLENTY_OF_DICE = 300  # with fewer, only a badly loaded die would show
_UNUSUAL, _SUSPECT = 0.05, 0.001
_EVENING = timedelta(hours=12)
_MOST_MATCHES_AN_EVENING = 60


@dataclass(frozen=True)
class Fairness:
    player: str
    faces: str
    counts: tuple[int, ...]

    @property
    def p_value(self) -> float | None:
        """How often fair dice would be at least this uneven."""
        if sum(self.counts) < ENOUGH_DICE:
            return None
        expected = sum(self.counts) / len(self.counts)
        chi2 = sum((count - expected) ** 2 / expected for count in self.counts)
        # The chi-square tail for five degrees of freedom has a closed form.
        density = math.sqrt(2 * chi2 / math.pi) * math.exp(-chi2 / 2)
        return math.erfc(math.sqrt(chi2 / 2)) + density * (1 + chi2 / 3)

    @property
    def verdict(self) -> Message:
        p, count = self.p_value, sum(self.counts)
        if p is None:
            return say("fair-too-few", count=count, needed=ENOUGH_DICE)
        if p >= _UNUSUAL:
            return say("fair-so-far" if count < PLENTY_OF_DICE else "fair", count=count)
        if p >= _SUSPECT:
            return say("fair-unusual", count=count, times=round(1 / p))
        return say("fair-suspect", count=count, times=round(1 / _SUSPECT))


def _thrown(move: moves.Move) -> str:
    """Kept and turned dice were not thrown, and nor were the void dice of a foul."""
    match move:
        case moves.Throw():
            return move.dice
        case moves.Reroll():
            return move.thrown
        case moves.Toss() | moves.Despeje():
            return move.face
    return ""


def of(match: Match, others: Iterable[Match] = ()) -> list[Fairness]:
    """The test for each player of `match`, counting his throws in the `others` too."""
    counts = {identity(name): Counter[str]() for name in match.players}
    for played_in in (match, *(other for other in others if other.key != match.key)):
        for one in played_in.played:
            if dice := _thrown(one.move):
                thrower = identity(played_in.players[getattr(one.move, "seat", 0)])
                counts.get(thrower, Counter()).update(dice)
    seen = sum(counts.values(), Counter())
    faces = POKER if sum(seen[face] for face in POKER) > sum(seen[face] for face in PIPS) else PIPS
    return [
        Fairness(name, faces, tuple(counts[identity(name)][face] for face in faces)) for name in match.players
    ]


def evening_of(match: Match, archive: Archive) -> list[Match]:
    """The matches begun at this table in the twelve hours up to this one."""
    since = (datetime.fromisoformat(match.started) - _EVENING).isoformat()
    found = archive.live_since(since, _MOST_MATCHES_AN_EVENING) if match.league else []
    return [other for other in found if other.started <= match.started]
