"""All that outlasts a match, as one value that is worked out from the journal's facts and results.

A `Night` is never changed once it is handed out: `plus` changes a copy. `entered` has the names that are in
each match's record. Everything else refers to people by id.
"""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property

from device.journal import facts
from device.journal.archive import Archive
from device.journal.facts import Counts, Fact
from device.journal.match import WITHDRAWN, Match
from device.night import people
from device.night.championship import Championship
from device.night.league import Outcome
from device.night.people import People
from device.text import Language, Words
from rules.rulings import Message

_Event = facts.Founded | facts.Tied | facts.Act
_Later = facts.Tied | facts.Act | facts.TakenBack  # events of a championship after its founding


@dataclass
class Night:
    entered: dict[str, Outcome] = field(default_factory=dict)  # every match begun at the table, by key
    key: str = ""
    current: str | None = None  # the match on the board
    came_after: str | None = None  # the match before `current`, if the players just played on
    tonight: set[str] = field(default_factory=set)  # the keys of tonight's matches and acts
    marks: dict[str, Counts] = field(default_factory=dict)
    imported: set[str] = field(default_factory=set)
    people: People = field(default_factory=People)
    # By match, the id for each name in its record.
    seats: dict[str, dict[str, str]] = field(default_factory=dict)
    queue: tuple[str, ...] = ()
    queue_before: tuple[str, ...] = ()  # as it was when the match on the board began
    going_home: frozenset[str] = frozenset()  # players who leave after the match that they are in
    histories: dict[str, tuple[_Event, ...]] = field(default_factory=dict)  # of each championship
    ties: dict[str, facts.Tied] = field(default_factory=dict)  # by match
    running: str | None = None  # the championship whose ties begin by themselves
    language: Language | None = None
    settings: dict[str, str] | None = None
    last_at: str = ""  # the time of the latest fact
    serial: int = 0  # grows with every change

    @classmethod
    def stored(cls, archive: Archive, on_damage: Callable[[Message], object] = lambda _: None) -> "Night":
        matches = reversed(archive.listed(on_damage=on_damage))
        entered = {one.key: Outcome.of(one.key, one.started, one.summary) for one in matches if one.league}
        night = cls(entered).plus(*archive.facts())
        for one in entered.values():  # a name has no id if its `Seated` fact was damaged
            if lost := [name for name in one.players if not night.who(one.key, name)]:
                ids = {
                    name: night.people.called(name) or people.new_id(name, night.people.by_id)
                    for name in lost
                }
                night = night.plus(facts.Seated(one.key, ids))
        return night

    def plus(self, *news: Fact) -> "Night":
        night = replace(self, people=self.people.plus(news), serial=self.serial + len(news))
        for name in ("tonight", "marks", "imported", "seats", "histories", "ties"):
            setattr(night, name, getattr(self, name).copy())
        for fact in news:
            night.last_at = fact.at or night.last_at
            night._take(fact)
        return night

    def _take(self, fact: Fact) -> None:
        match fact:
            case facts.NewNight(key):
                self.key, self.tonight, self.running = key, set(), None
                self.queue, self.going_home = (), frozenset()
            case facts.Began(key, over, after):
                self.current, self.came_after, self.queue_before = key, after, self.queue
                self.tonight |= set() if over else {key}
            case facts.Marked(key, counts):
                self.marks[key] = counts
            case facts.Imported(key):
                self.imported.add(key)
            case facts.Seated(key, seated):
                self.seats[key] = self.seats.get(key, {}) | seated
            case facts.Waits(person, place):
                self._place(person, place)
            case facts.Merged(person, str(into)):
                self.queue = tuple(dict.fromkeys(into if one == person else one for one in self.queue))
                self.going_home = frozenset(into if one == person else one for one in self.going_home)
            case facts.Founded(id_):
                self.histories[id_], self.running = (fact,), id_
            case facts.Rested():
                self.running = None
            case facts.Spoke(language):
                self.language = language
            case facts.Configured(settings):
                self.settings = settings
            case _ if isinstance(fact, _Later) and fact.championship in self.histories:
                self._go_on(fact.championship, fact)

    def _go_on(self, championship: str, fact: _Later) -> None:
        history = self.histories[championship]
        if isinstance(fact, facts.TakenBack):
            self.histories[championship] = tuple(
                one for one in history if getattr(one, "act", "") != fact.act
            )
            return
        self.histories[championship] = (*history, fact)
        if isinstance(fact, facts.Tied):
            self.ties[fact.match], self.running = fact, championship
        else:
            self.tonight.add(fact.act)

    def _place(self, person: str, place: facts.Place) -> None:
        others = tuple(one for one in self.queue if one != person)
        self.queue = {"first": (person, *others), "last": (*others, person)}.get(place, others)
        self.going_home = self.going_home | {person} if place == "home" else self.going_home - {person}

    def with_match(self, match: Match) -> "Night":
        """The night with this match's present result. A match with no moves, or withdrawn, is left out."""
        begun = match.log.entries and match.log.entries[-1].note != WITHDRAWN
        outcome = Outcome.of(match.key, match.started, match.outline()) if begun else None
        if not match.league or self.entered.get(match.key) == outcome:
            return self
        entered = {key: one for key, one in {**self.entered, match.key: outcome}.items() if one}
        return replace(self, entered=entered, serial=self.serial + 1)

    # Who is who

    def who(self, match: str, name: str) -> str | None:
        """The id of whoever has this name in that match's record."""
        person = self.seats.get(match, {}).get(name)
        return person and self.people.real(person)

    def seated(self, match: Match) -> tuple[str, ...]:
        """The players' ids, by seat. In a match with no ids, such as a film's, names stand in for them."""
        return tuple(self.who(match.key, name) or name for name in match.entered_names)

    def name_now(self, name: str, match: str) -> str:
        return self.people.label(person) if (person := self.who(match, name)) else name

    def named(self, match: Match, words: Words | None = None) -> Match:
        """The match with its players' present names. Numbered players are named in `words`' language."""
        names = {name: self.name_now(name, match.key) for name in match.entered_names}
        if len(set(names.values())) < len(names):
            names = {name: name for name in names}  # two rivals were merged, by an earlier release
        if words:
            names = {old: people.shown(new, words) for old, new in names.items()}
        renamed = {old: new for old, new in names.items() if old != new}
        return match if renamed == match.renamed else replace(match, renamed=renamed)

    @cached_property
    def known(self) -> tuple[str, ...]:
        """Everyone's id: the queue first, then the most recent players, then other entrants."""
        played = (person for one in reversed(self.outcomes) for person in one.people)
        entrants = [person for one in self.championships.values() for person in one.entrants]
        everyone = (*self.queue, *played, *entrants, *sorted(self.people.individuals(*entrants)))
        return tuple(dict.fromkeys(map(self.people.real, everyone)))

    # Results

    def counts(self, match: str) -> Counts:
        return self.marks.get(match, "league")

    def with_people(self, outcome: Outcome) -> Outcome:
        ids = tuple(self.who(outcome.key, name) or name for name in outcome.players)
        return replace(
            outcome, people=ids, players=tuple(self.name_now(name, outcome.key) for name in outcome.players)
        )

    @cached_property
    def outcomes(self) -> tuple[Outcome, ...]:
        """Every match that has not been removed, oldest first."""
        return tuple(
            self.with_people(one) for one in self.entered.values() if self.counts(one.key) != "removed"
        )

    @cached_property
    def _results(self) -> list[Outcome]:
        """A result that was entered for a tie takes the place of any match that was played for it."""
        ruled = {
            (act.championship, act.tie, frozenset(act.players)): (act, one.founded.game)
            for one in self.championships.values()
            for act in one.acts
            if isinstance(act, facts.Ruled)
        }
        entered = {which: self._entered(act, game) for which, (act, game) in ruled.items() if act.score}
        replaced = {
            key
            for key, tied in self.ties.items()
            if (tied.championship, tied.tie, frozenset(tied.players)) in entered
        }
        played = [one for one in self.outcomes if one.over and self.counts(one.key) == "league"]
        rivals = [one for one in played if 1 < len(one.people) == len(set(one.people))]
        return [*(one for one in rivals if one.key not in replaced), *entered.values()]

    def _entered(self, act: facts.Ruled, game: str) -> Outcome:
        ids, winner = (
            tuple(map(self.people.real, act.players)),
            act.players.index(act.winner) if act.winner else None,
        )
        names = tuple(map(self.people.label, ids))
        return Outcome(
            act.act, act.at, game, names, act.score or (), True, winner, () if act.winner else (0, 1), ids
        )

    def results(self, game: str | None = None, tonight: bool = False, month: str = "") -> list[Outcome]:
        """The results that count in the league. A game played alone has none. `month` is like 2026-03."""
        return [
            one
            for one in self._results
            if game in (None, one.game)
            and (one.key in self.tonight or not tonight)
            and one.started.startswith(month)
        ]

    @cached_property
    def championships(self) -> dict[str, Championship]:
        """Oldest first."""
        found = {}
        for id_, (founded, *later) in self.histories.items():
            assert isinstance(founded, facts.Founded)
            tied = [
                one for one in later if isinstance(one, facts.Tied) and self.counts(one.match) == "league"
            ]
            played = tuple((one, self.entered[one.match]) for one in tied if one.match in self.entered)
            acts = tuple(one for one in later if isinstance(one, facts.Act))
            found[id_] = Championship(founded, acts, played, self.people)
        return found
