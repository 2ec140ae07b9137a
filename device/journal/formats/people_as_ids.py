"""Journal 5: a player is known by an id, and no longer by his name. The old facts stay in `facts_by_name`.

Nobody's results are split or joined. Where the old rules took two names for one person, such as Peña and
Pena, or a renaming joined two people, the migration records a merge, which the table can take back.
"""

import re
import sqlite3
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import count
from typing import Literal

import msgspec

from device.journal import facts
from device.journal.match import Sets
from rules.names import folded, name_key
from vision.table import DiceKind


class _Old(msgspec.Struct, tag_field="fact", tag=str.lower, kw_only=True):
    at: str = ""


class Renamed(_Old):
    old: str
    new: str


class Queued(_Old):
    waiting: tuple[str, ...]


class Drawn(_Old):
    kind: Literal["round-robin", "knock-out"]
    entrants: tuple[str, ...]
    game: str
    rules: tuple[str, ...]
    dice: DiceKind
    sets: Sets


class CalledOff(_Old):
    pass


class _Summary(msgspec.Struct):
    game: str
    players: list[str]


_OldFact = facts.Fact | Renamed | Queued | Drawn | CalledOff
_DECODER = msgspec.json.Decoder(_OldFact)


def migrate(db: sqlite3.Connection) -> None:
    """Damaged rows are passed over."""
    matches, old = dict[str, _Summary](), list[_OldFact]()
    for key, summary in db.execute("SELECT key, CAST(summary AS BLOB) FROM matches WHERE league ORDER BY id"):
        with suppress(ValueError):
            matches[key] = msgspec.json.decode(summary, type=_Summary)
    for (stored,) in db.execute("SELECT CAST(fact AS BLOB) FROM facts_by_name ORDER BY number"):
        with suppress(ValueError):
            old.append(_DECODER.decode(stored))

    begun, night = {fact.match for fact in old if isinstance(fact, facts.Began)}, _Rewriter()
    for key in [key for key in matches if key not in begun]:  # matches older than the facts
        night.seat(key, matches[key])
    for fact in old:
        night.read(fact)
        if isinstance(fact, facts.Began) and fact.match in matches:
            night.seat(fact.match, matches.pop(fact.match))
    db.executemany("INSERT INTO facts (fact) VALUES (?)", [(facts.dump(fact),) for fact in night.facts])


def _compared_by(key: Callable[[str], str], name: str) -> str:
    return re.sub(r"^jugador (?=[0-9]+$)", "player ", key(name))


class _Rewriter:
    def __init__(self) -> None:
        self.facts: list[facts.Fact] = []
        self._ids = (f"id:{n}" for n in count(1))
        self._names: dict[str, str] = {}  # by id
        # For each name as it used to be compared, an id for each spelling that now counts as its own name.
        self._spellings: dict[str, dict[str, str]] = {}
        self._merged_into: dict[str, str] = {}
        self._waiting: list[str] = []
        self._tournament: facts.Founded | None = None

    def read(self, fact: _OldFact) -> None:
        if self._tournament and isinstance(fact, facts.NewNight | Drawn | CalledOff):
            self.facts.append(facts.Ended(self._tournament.championship, next(self._ids), at=fact.at))
            self._tournament = None
        match fact:
            case Renamed(old, new):
                self._rename(old, new)
            case Queued(names):
                self.facts += [facts.Waits(self._real(person), "out") for person in self._waiting]
                self._waiting = [self._person(name) for name in names]
                self.facts += [facts.Waits(person, "last") for person in self._waiting]
            case Drawn():
                self._found(fact)
            case CalledOff():
                pass
            case _:
                self.facts.append(fact)

    def seat(self, key: str, match: _Summary) -> None:
        people = [self._person(name) for name in match.players]
        self.facts.append(facts.Seated(key, dict(zip(match.players, people, strict=True))))
        if self._tournament and match.game == self._tournament.game and len(people) == 2:
            self._tie(self._tournament, key, people)

    def _person(self, name: str) -> str:
        """The id for a name. The latest spelling used to win, so other spellings are merged into this one."""
        spellings, spelling = (
            self._spellings.setdefault(_compared_by(folded, name), {}),
            _compared_by(name_key, name),
        )
        real = next(map(self._real, spellings.values()), None)
        if (person := spellings.get(spelling)) is None:
            person = spellings[spelling] = next(self._ids)
            self._names[person] = name
            self.facts.append(facts.Met(person, name))
        if real and real != person:
            if self._merged_into.pop(person, None):
                self.facts.append(facts.Merged(person, None))
            self._merge(real, person)
        self._call(person, name)
        return person

    def _call(self, person: str, name: str) -> None:
        if self._names[person] != name:
            self._names[person] = name
            self.facts.append(facts.Called(person, name))

    def _merge(self, person: str, into: str) -> None:
        self._merged_into[person] = into
        self.facts.append(facts.Merged(person, into))

    def _real(self, person: str) -> str:
        return self._real(self._merged_into[person]) if person in self._merged_into else person

    def _rename(self, old: str, new: str) -> None:
        """Whoever goes by the old name afterwards is someone else."""
        person = self._person(old)
        del self._spellings[_compared_by(folded, old)]
        if known := self._spellings.get(_compared_by(folded, new)):
            self._merge(person, self._real(next(iter(known.values()))))
        else:
            self._spellings[_compared_by(folded, new)] = {_compared_by(name_key, new): person}
            self._call(person, new)

    def _found(self, drawn: Drawn) -> None:
        entrants = tuple(map(self._person, drawn.entrants))
        places = _places_in_the_bracket(entrants) if drawn.kind == "knock-out" else ()
        about = drawn.game, drawn.rules, drawn.dice, drawn.sets
        self._tournament = facts.Founded(
            next(self._ids), "", drawn.kind, entrants, places, *about, at=drawn.at
        )
        self.facts.append(self._tournament)

    def _tie(self, tournament: facts.Founded, match: str, people: Sequence[str]) -> None:
        """Any match between two entrants used to count for the tie in which they could meet."""
        entrant = {self._real(one): one for one in tournament.entrants}
        first, second = (entrant.get(self._real(person)) for person in people)
        if not (first and second and first != second):
            return
        tie = facts.round_robin_tie(first, second)
        if places := tournament.bracket:
            # Written in binary, two places share their first digits for as long as they share a half.
            mine, his, rounds = places.index(first), places.index(second), (len(places) - 1).bit_length()
            tie = facts.knock_out_tie(f"{mine:0{rounds}b}"[: -(mine ^ his).bit_length()])
        self.facts.append(facts.Tied(tournament.championship, tie, (first, second), match))


def _places_in_the_bracket(entrants: Sequence[str]) -> tuple[str | None, ...]:
    """The old draw: neighbours in the list met, and the last entrants had any byes and came first."""
    playing = 2 * (len(entrants) - (1 << (len(entrants) - 1).bit_length() - 1))
    return (*(place for one in entrants[playing:] for place in (one, None)), *entrants[:playing])
