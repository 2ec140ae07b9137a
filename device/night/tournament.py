"""A round robin or a knock-out on one table. All of it is worked out from results, so corrections carry."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from device.journal.facts import Drawn
from device.night import league
from device.night.league import Outcome, Standing
from device.night.people import identity

ENTRANTS = range(3, 17)


class Tie(NamedTuple):
    players: tuple[str | None, str | None]  # None: the winner of a tie that is still to be played
    outcome: Outcome | None = None

    @property
    def score(self) -> tuple[int, ...] | None:
        """In the order of `players`, whichever side each sat on."""
        if self.outcome is None:
            return None
        swapped = identity(self.outcome.players[0]) != identity(self.players[0] or "")
        return self.outcome.score[1::-1] if swapped else self.outcome.score[:2]

    @property
    def winner(self) -> str | None:
        outcome = self.outcome
        return None if outcome is None or outcome.winner is None else outcome.players[outcome.winner]


@dataclass(frozen=True)
class Tournament:
    drawn: Drawn
    outcomes: tuple[Outcome, ...]  # the finished league matches since it was drawn, oldest first

    @cached_property
    def rounds(self) -> list[list[Tie]]:
        return self._knock_out() if self.drawn.kind == "knock-out" else self._round_robin()

    @property
    def to_play(self) -> list[tuple[str, str]]:
        """The pairs that are known and have yet to play, in order."""
        pairs = (tie.players for ties in self.rounds for tie in ties if not tie.outcome)
        return [(first, second) for first, second in pairs if first and second]

    @property
    def last_match(self) -> str | None:
        counted = {tie.outcome.key for ties in self.rounds for tie in ties if tie.outcome}
        return next((one.key for one in reversed(self.outcomes) if one.key in counted), None)

    @property
    def table(self) -> list[Standing]:
        played = (tie.outcome for ties in self.rounds for tie in ties if tie.outcome)
        return league.table(played, self.drawn.entrants)

    @property
    def champions(self) -> tuple[str, ...]:
        """Nobody until all is played. A round robin is shared by those level on points and on score."""
        if self.to_play:
            return ()
        if self.drawn.kind == "knock-out":
            return tuple(filter(None, [self.rounds[-1][0].winner]))
        first, *_ = table = self.table
        return tuple(row.name for row in table if (row.points, row.scored) == (first.points, first.scored))

    def _tie(self, first: str | None, second: str | None) -> Tie:
        """With the first match that the two played alone. In a knock-out, a draw is played again."""
        pair = sorted(identity(name or "") for name in (first, second))
        for outcome in self.outcomes:
            settles = outcome.winner is not None or self.drawn.kind == "round-robin"
            if settles and outcome.game == self.drawn.game and sorted(map(identity, outcome.players)) == pair:
                return Tie((first, second), outcome)
        return Tie((first, second))

    def _round_robin(self) -> list[list[Tie]]:
        """By the circle method, so that everyone plays once in a round."""
        entrants = self.drawn.entrants
        ring: list[str | None] = [*entrants[::2], *[None] * (len(entrants) % 2), *entrants[1::2][::-1]]
        rounds = []
        for _ in range(len(ring) - 1):
            pairs = zip(ring[: len(ring) // 2], reversed(ring), strict=False)
            rounds.append([self._tie(first, second) for first, second in pairs if first and second])
            ring.insert(1, ring.pop())
        return rounds

    def _knock_out(self) -> list[list[Tie]]:
        """Neighbours in the list meet. If the count is not a power of two, the last have a bye."""
        left: Sequence[str | None] = self.drawn.entrants
        rounds = []
        while len(left) > 1:
            playing = 2 * (len(left) - (1 << (len(left) - 1).bit_length() - 1))
            ties = [self._tie(*left[n : n + 2]) for n in range(0, playing, 2)]
            rounds.append(ties)
            left = [*left[playing:], *(tie.winner for tie in ties)]
        return rounds
