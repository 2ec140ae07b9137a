"""Reads a journal from before version 4, in which a player was his name, as one in which he is an id.

Nobody's results are split or joined. Where the old rules took two names for one person, such as Peña and
Pena, or a renaming joined two, that becomes a merge, which the table can take back.
"""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import takewhile

from device.journal import facts
from device.journal.facts import Fact
from device.night import draw
from device.night.championship import knock_out_tie, round_robin_tie
from device.night.league import Outcome
from device.night.people import identity, new_id
from rules.names import folded


def with_ids(stored: Sequence[Fact], matches: Mapping[str, Outcome]) -> list[Fact]:
    """`matches` are those that were played at the table. Any name in them that has no id is given one."""
    seated = {(one.match, name) for one in stored if isinstance(one, facts.Seated) for name in one.people}
    unseated = {
        key: one for key, one in matches.items() if any((key, name) not in seated for name in one.players)
    }
    begun = {fact.match for fact in stored if isinstance(fact, facts.Began)}
    reader = _Reader(seated)
    for key in [key for key in unseated if key not in begun]:  # older than the first fact
        reader.seat(unseated[key])
    for fact in stored:
        reader.read(fact)
        if isinstance(fact, facts.Began) and fact.match in unseated:
            reader.seat(unseated.pop(fact.match))
    return reader.facts


def _old_identity(name: str) -> str:
    return re.sub(r"^jugador (?=[0-9]+$)", "player ", folded(name))


class _Reader:
    def __init__(self, seated: set[tuple[str, str]]) -> None:
        self.facts: list[Fact] = []
        self._seated = seated
        self._names: dict[str, str] = {}  # by id
        self._spellings: dict[str, dict[str, str]] = {}  # by old identity: an id for each of today's
        self._into: dict[str, str] = {}
        self._waiting: list[str] = []
        self._founded: facts.Founded | None = None

    def read(self, fact: Fact) -> None:
        if self._founded and isinstance(fact, facts.NewNight | facts.Drawn | facts.CalledOff):
            self.facts.append(
                facts.Ended(self._founded.championship, f"end of {self._founded.championship}", at=fact.at)
            )
            self._founded = None
        match fact:
            case facts.Renamed(old, new):
                self._rename(old, new)
            case facts.Queued(names):
                self.facts += (facts.Waits(self._real(person), "out") for person in self._waiting)
                self._waiting = [self._real(self._person(name)) for name in names]
                self.facts += (facts.Waits(person, "last") for person in self._waiting)
            case facts.Drawn():
                self._found(fact)
            case _:
                self.facts.append(fact)

    def seat(self, match: Outcome) -> None:
        names = [name for name in match.players if (match.key, name) not in self._seated]
        people = [self._person(name) for name in names]
        self.facts.append(facts.Seated(match.key, dict(zip(names, people, strict=True))))
        if self._founded and match.game == self._founded.game and len(people) == len(match.players) == 2:
            self.facts += self._tied(self._founded, match.key, people)

    def _person(self, name: str) -> str:
        """He is spelled as he was last."""
        spellings = self._spellings.setdefault(_old_identity(name), {})
        real = next(map(self._real, spellings.values()), None)
        if (person := spellings.get(identity(name))) is None:
            person = spellings[identity(name)] = new_id(name, self._names)
            self._names[person] = name
            self.facts.append(facts.Met(person, name))
        if real and real != person:
            if self._into.pop(person, None):
                self.facts.append(facts.Merged(person, None))
            self._merge(real, person)
        self._call(person, name)
        return person

    def _call(self, person: str, name: str) -> None:
        if self._names[person] != name:
            self._names[person] = name
            self.facts.append(facts.Called(person, name))

    def _merge(self, person: str, into: str) -> None:
        self._into[person] = into
        self.facts.append(facts.Merged(person, into))

    def _real(self, person: str) -> str:
        return self._real(self._into[person]) if person in self._into else person

    def _rename(self, old: str, new: str) -> None:
        """Whoever goes by the old name afterwards is someone else."""
        person = self._real(self._person(old))
        del self._spellings[_old_identity(old)]
        if known := self._spellings.get(_old_identity(new)):
            self._merge(person, self._real(next(iter(known.values()))))
        else:
            self._spellings[_old_identity(new)] = {identity(new): person}
            self._call(person, new)

    def _found(self, drawn: facts.Drawn) -> None:
        entrants = tuple(map(self._person, drawn.entrants))
        places = _old_places(entrants) if drawn.kind == "knock-out" else ()
        about = drawn.game, drawn.rules, drawn.dice, drawn.sets
        id_ = new_id(
            f"{drawn.at} {entrants}",
            {one.championship for one in self.facts if isinstance(one, facts.Founded)},
        )
        self._founded = facts.Founded(id_, "", drawn.kind, entrants, places, *about, at=drawn.at)
        self.facts += [self._founded]

    def _tied(self, founded: facts.Founded, match: str, people: Iterable[str]) -> Iterator[facts.Tied]:
        """Any match between two entrants was for the tie in which they could meet."""
        entrant = {self._real(one): one for one in founded.entrants}
        first, second = (entrant.get(self._real(person)) for person in people)
        if first and second and first != second:
            tie = round_robin_tie(first, second)
            if founded.bracket and (bracket := draw.bracket_of(founded.bracket)):
                both = zip(draw.paths(bracket)[first], draw.paths(bracket)[second], strict=False)
                tie = knock_out_tie("".join(a for a, _ in takewhile(lambda two: two[0] == two[1], both)))
            yield facts.Tied(founded.championship, tie, (first, second), match)


def _old_places(entrants: Sequence[str]) -> tuple[str | None, ...]:
    """Neighbours in the list met. The last in it had any byes, and then came first."""
    playing = 2 * (len(entrants) - (1 << (len(entrants) - 1).bit_length() - 1))
    return (*(place for one in entrants[playing:] for place in (one, None)), *entrants[:playing])
