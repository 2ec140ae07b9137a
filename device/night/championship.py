"""One championship, worked out from its draw, its matches and the organiser's acts."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby, pairwise
from string import ascii_uppercase
from typing import Literal, NamedTuple

from device.journal import facts
from device.journal.facts import knock_out_tie, round_robin_tie
from device.night import draw
from device.night.draw import Bracket
from device.night.league import Outcome, Standing
from device.night.people import People
from rules.rulings import Message, say

ENTRANTS: dict[facts.Format, range] = {
    "round-robin": range(3, 33), "twice-round": range(2, 33),
    "knock-out": range(3, 33), "groups": range(6, 33),
}  # fmt: skip
_TIE_BREAKS = "head-to-head", "difference", "scored", "seed"
_NOBODY = ""  # the winner of a knock-out tie that neither player turned up for


class Result(NamedTuple):
    how: Literal["played", "entered", "walkover"]
    winner: str | None
    score: tuple[int, ...] | None  # in the order of the tie's players
    by: str | None = None  # the match's key, or the organiser's act. None if it follows from a withdrawal


@dataclass(frozen=True)
class Tie:
    id: str
    round: Message
    players: tuple[str | None, str | None]  # None for the winner of a tie that is still to be played
    result: Result | None = None
    begun: str | None = None  # the key of an unfinished match for this tie

    @property
    def pair(self) -> facts.Pair | None:
        first, second = self.players
        return (first, second) if first and second else None

    @property
    def is_open(self) -> bool:
        return bool(self.pair) and self.result is None

    @property
    def may_be_drawn(self) -> bool:
        return not self.id.startswith(knock_out_tie(""))


@dataclass(frozen=True)
class Championship:
    founded: facts.Founded
    acts: tuple[facts.Act, ...]  # those that have not been taken back
    played: tuple[tuple[facts.Tied, Outcome], ...]  # its matches that count in the league, oldest first
    people: People

    @property
    def id(self) -> str:
        return self.founded.championship

    @property
    def name(self) -> Message:
        return (
            say("as-is", text=self.founded.name) if self.founded.name else say(f"value-{self.founded.format}")
        )

    @cached_property
    def _added(self) -> list[facts.Added]:
        return [act for act in self.acts if isinstance(act, facts.Added)]

    @cached_property
    def entrants(self) -> tuple[str, ...]:
        return (*self.founded.entrants, *(act.person for act in self._added))

    @cached_property
    def withdrawn(self) -> set[str]:
        return {act.person for act in self.acts if isinstance(act, facts.Withdrew)}

    @cached_property
    def groups(self) -> list[list[str]]:
        """The groups in which all play all. A latecomer joins the smallest."""
        if self.founded.format != "groups":
            return [] if self.founded.format == "knock-out" else [list(self.entrants)]
        groups = draw.groups_of(self.founded.entrants)
        for act in self._added:
            min(groups, key=len).append(act.person)
        return groups

    # Ties

    @cached_property
    def ties(self) -> list[Tie]:
        """In the order in which they would be played."""
        return self._group_ties + self._knock_out_ties

    @property
    def open_ties(self) -> list[Tie]:
        return [] if self.called_off else [tie for tie in self.ties if tie.is_open]

    @cached_property
    def _group_ties(self) -> list[Tie]:
        legs = (1, 2) if self.founded.format == "twice-round" else (1,)
        numbered = [
            (number, round_robin_tie(*pair, leg), pair if leg == 1 else pair[::-1])
            for rounds in map(draw.rounds_of, self.groups)
            for leg in legs
            for number, pairs in enumerate(rounds, 1 + len(rounds) * (leg - 1))
            for pair in pairs
        ]
        numbered.sort(key=lambda one: one[0])
        return [self._tie(id_, say("round-name", number=n, to_go=-1), *pair) for n, id_, pair in numbered]

    @cached_property
    def bracket(self) -> "Bracket | None":
        """The knock-out stage. After groups, its entrants are places: "A1" is the first group's winner."""
        if self.founded.format == "groups":
            letters = ascii_uppercase[: len(self.groups)]
            # Each winner meets the next group's runner-up, and can meet his own only in the final.
            seconds = [f"{letters[n ^ 1]}2" for n in reversed(range(len(letters)))]
            return draw.bracket_of(draw.seeded([*(f"{letter}1" for letter in letters), *seconds]))
        bracket = draw.bracket_of(self.founded.bracket) if self.founded.bracket else None
        for act in self._added:
            bracket = bracket and draw.with_a_latecomer(bracket, act.against or "", act.person)
        return bracket

    @cached_property
    def _knock_out_ties(self) -> list[Tie]:
        ties, bracket = list[Tie](), self.bracket
        depth = max(map(len, draw.paths(bracket).values())) if bracket else 0

        def through(half: Bracket, path: str) -> str | None:
            if isinstance(half, str):
                return self._qualified.get(half, half)
            sides = through(half[0], f"{path}0"), through(half[1], f"{path}1")
            round_ = say("round-name", number=depth - len(path), to_go=len(path))
            ties.append(tie := self._tie(knock_out_tie(path), round_, *sides))
            return (tie.result.winner or _NOBODY) if tie.result else None

        if bracket:
            through(bracket, "")
        return sorted(ties, key=lambda tie: -len(tie.id))

    @cached_property
    def _qualified(self) -> dict[str, str | None]:
        """Who has each place, such as "A1". A place is None until all its group's ties are settled."""
        found: dict[str, str | None] = {}
        for letter, group, table in zip(ascii_uppercase, self.groups, self.tables, strict=False):
            done = all(tie.result for tie in self._group_ties if tie.players[0] in group)
            best = [*(row.person for row in table if row.person not in self.withdrawn), _NOBODY, _NOBODY]
            found |= {f"{letter}{place + 1}": best[place] if done else None for place in (0, 1)}
        return found

    @cached_property
    def _deciders(self) -> Mapping[str, list[facts.Ruled | tuple[facts.Tied, Outcome]]]:
        """By tie, whatever may decide it: entered results, latest first, and then matches, earliest first."""
        deciders: dict[str, list[facts.Ruled | tuple[facts.Tied, Outcome]]] = {}
        for act in reversed(self.acts):
            if isinstance(act, facts.Ruled):
                deciders.setdefault(act.tie, []).append(act)
        for tied, outcome in self.played:
            deciders.setdefault(tied.tie, []).append((tied, outcome))
        return deciders

    def _tie(self, id_: str, round_: Message, first: str | None, second: str | None) -> Tie:
        """A result counts only if it is between these two players. In a knock-out, a draw is played again."""
        tie = Tie(id_, round_, (first, second))
        for decider in self._deciders.get(id_, ()):
            players = decider.players if isinstance(decider, facts.Ruled) else decider[0].players
            if set(players) != {first, second}:
                continue
            order = 1 if players[0] == first else -1
            if isinstance(decider, facts.Ruled):
                score = decider.score[::order] if decider.score else None
                return replace(
                    tie, result=Result("entered" if score else "walkover", decider.winner, score, decider.act)
                )
            outcome, seat = decider[1], decider[1].winner
            if not outcome.over:
                tie = replace(tie, begun=outcome.key)
            elif seat in (0, 1) or tie.may_be_drawn:
                winner = dict(enumerate(players)).get(-1 if seat is None else seat)
                return Tie(
                    id_,
                    round_,
                    tie.players,
                    Result("played", winner, outcome.score[:2][::order], outcome.key),
                )
        here = [one for one in (first, second) if one and one not in self.withdrawn]
        if first is None or second is None or len(here) == 2:
            return tie
        return replace(tie, result=Result("walkover", next(iter(here), None), None))

    # Tables

    @cached_property
    def tables(self) -> list[list[Standing]]:
        """One for each group, best first."""
        return [self._table(group) for group in self.groups]

    def _rows(self, among: Sequence[str]) -> dict[str, Standing]:
        rows = {person: Standing(person, self.people.label(person)) for person in among}
        for tie in self._group_ties:
            if tie.result and tie.pair and all(person in rows for person in tie.pair):
                _, winner, score, _ = tie.result
                for person, (scored, conceded) in zip(
                    tie.pair, (score or (0, 0), (score or (0, 0))[::-1]), strict=True
                ):
                    rows[person].count(winner == person, bool(score) and winner is None, scored, conceded)
        return rows

    def _table(self, group: Sequence[str]) -> list[Standing]:
        """Players level on points are ordered by `_TIE_BREAKS`. Head-to-head counts only ties among them."""
        rows, table = self._rows(group).values(), list[Standing]()

        def rank(row: Standing) -> tuple[bool, int]:
            return row.person in self.withdrawn, -row.points

        for _, some in groupby(sorted(rows, key=rank), rank):
            level = list(some)
            between = self._rows([row.person for row in level])
            breaks = {
                row.person: (between[row.person].points, row.scored - row.conceded, row.scored, -seed)
                for seed, row in enumerate(level)
            }
            level.sort(key=lambda row: breaks[row.person], reverse=True)
            for above, below in pairwise(level if any(row.played for row in level) else ()):
                parts = zip(_TIE_BREAKS, breaks[above.person], breaks[below.person], strict=True)
                below.placed_by = next(name for name, one, other in parts if one != other)
                above.placed_by = above.placed_by or below.placed_by
            table += level
        return table

    # The end

    @property
    def called_off(self) -> bool:
        return any(isinstance(act, facts.Ended) for act in self.acts)

    @cached_property
    def is_played_out(self) -> bool:
        return all(tie.result for tie in self.ties)

    @property
    def is_open(self) -> bool:
        return not (self.called_off or self.is_played_out)

    @property
    def champions(self) -> tuple[str, ...]:
        """Empty until every tie is settled. Players whom only their seeds part share a round robin."""
        if not self.is_played_out:
            return ()
        if self.bracket:
            final = self.ties[-1].result
            return (final.winner,) if final and final.winner else ()
        first, *others = self.tables[0]
        sharing = [first]
        for row in others:
            if (row.points, row.placed_by) != (first.points, "seed"):
                break
            sharing.append(row)
        return tuple(row.person for row in sharing if row.person not in self.withdrawn)

    def unsettled_in(self, later: "Championship") -> Iterator[Tie]:
        """The ties whose result or match no longer counts in the `later` state."""

        def source(tie: Tie) -> str | None:
            return tie.result.by if tie.result else tie.begun

        kept = set(map(source, later.ties))
        return (tie for tie in self.ties if source(tie) and source(tie) not in kept)
