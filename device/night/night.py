"""All that outlasts a match, as one immutable value: the journal's facts, folded over its results.

Always true of it: `entered` has names as they were when each match was played, and every other name
is as it is now.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

import msgspec

from device.journal import facts
from device.journal.archive import Archive
from device.journal.facts import Counts, Fact
from device.journal.match import Match
from device.night import people
from device.night.league import Outcome
from device.night.tournament import Tournament
from device.text import Language, Words
from rules.rulings import Message


@dataclass(frozen=True)
class Night:
    entered: Mapping[str, Outcome] = field(default_factory=dict)  # every match begun at the table, by key
    key: str = ""
    current: str | None = None  # the match on the board
    came_after: str | None = None  # the match before that, if play itself began the one on the board
    tonight: frozenset[str] = frozenset()
    waiting: tuple[str, ...] = ()
    drawn: facts.Drawn | None = None
    since_draw: frozenset[str] = frozenset()
    marks: Mapping[str, Counts] = field(default_factory=dict)
    renames: tuple[facts.Renamed, ...] = ()
    renames_before: Mapping[str, int] = field(default_factory=dict)  # how many each match was begun after
    language: Language | None = None
    settings: Mapping[str, str] | None = None
    last_at: str = ""
    serial: int = 0  # grows with every change

    @classmethod
    def stored(cls, archive: Archive, on_damage: Callable[[Message], object] = lambda _: None) -> "Night":
        matches = reversed(archive.listed(on_damage=on_damage))
        night = cls({one.key: Outcome.of(one.key, one.summary) for one in matches if one.league})
        return night.plus(*archive.facts())

    def plus(self, *news: Fact) -> "Night":
        night, begun = self, dict(self.renames_before)
        for fact in news:
            if isinstance(fact, facts.Began):
                begun.setdefault(fact.match, len(night.renames))
            night = night._after(fact)
        at = news[-1].at if news else self.last_at
        return replace(night, renames_before=begun, last_at=at, serial=self.serial + len(news))

    def _after(self, fact: Fact) -> "Night":
        match fact:
            case facts.NewNight(key):
                return replace(self, key=key, tonight=frozenset(), waiting=(), drawn=None)
            case facts.Began(key, over=True):
                return replace(self, current=key, came_after=None)
            case facts.Began(key):
                since_draw = self.since_draw | {key} if self.drawn else frozenset()
                tonight = self.tonight | {key}
                return replace(
                    self, current=key, came_after=fact.after, tonight=tonight, since_draw=since_draw
                )
            case facts.Renamed():
                return self._renamed(fact)
            case facts.Marked(key, counts):
                return replace(self, marks={**self.marks, key: counts})
            case facts.Queued(waiting):
                return replace(self, waiting=waiting)
            case facts.Drawn():
                return replace(self, drawn=fact, since_draw=frozenset())
            case facts.CalledOff():
                return replace(self, drawn=None)
            case facts.Spoke(language):
                return replace(self, language=language)
            case facts.Configured(settings):
                return replace(self, settings=settings)
        return self

    def _renamed(self, fact: facts.Renamed) -> "Night":
        def anew(names: Iterable[str]) -> tuple[str, ...]:
            return people.distinct(people.renamed(name, fact.old, fact.new) for name in names)

        drawn = self.drawn and msgspec.structs.replace(self.drawn, entrants=anew(self.drawn.entrants))
        return replace(self, renames=(*self.renames, fact), waiting=anew(self.waiting), drawn=drawn)

    def with_outcome(self, key: str, outcome: Outcome | None) -> "Night":
        """None is for a match in which no move stands."""
        if self.entered.get(key) == outcome:
            return self
        entered = {name: one for name, one in {**self.entered, key: outcome}.items() if one}
        return replace(self, entered=entered, serial=self.serial + 1)

    # What follows from it

    def name_now(self, name: str, match: str) -> str:
        """Of the player who had this name in that match."""
        for rename in self.renames[self.renames_before.get(match, 0) :]:
            name = people.renamed(name, rename.old, rename.new)
        return name

    def named(self, match: Match, words: Words | None = None) -> Match:
        """With its players as they are now called. Those with no names are numbered in `words`."""
        names = {name: self.name_now(name, match.key) for name in match.entered_names}
        if words and len(people.distinct(names.values())) == len(names):
            names = {old: people.shown(new, words) for old, new in names.items()}
        renamed = {old: new for old, new in names.items() if old != new}
        return match if renamed == match.renamed else replace(match, renamed=renamed)

    def counts(self, match: str) -> Counts:
        return self.marks.get(match, "league")

    @cached_property
    def outcomes(self) -> tuple[Outcome, ...]:
        """Oldest first, without those that were removed."""
        kept = (one for one in self.entered.values() if self.counts(one.key) != "removed")
        if not self.renames:
            return tuple(kept)
        return tuple(
            replace(one, players=tuple(self.name_now(name, one.key) for name in one.players)) for one in kept
        )

    def results(self, game: str | None = None, tonight: bool = False) -> list[Outcome]:
        """Those that count in the league. A game played alone has no result."""
        return [
            one
            for one in self.outcomes
            if one.over and one.players[1:] and self.counts(one.key) == "league"
            if game in (None, one.game) and (one.key in self.tonight or not tonight)
        ]

    @cached_property
    def known(self) -> tuple[str, ...]:
        """Everyone, those who are here or played last first."""
        played = (name for one in reversed(self.outcomes) for name in one.players)
        return people.distinct((*self.waiting, *(self.drawn.entrants if self.drawn else ()), *played))

    @cached_property
    def tournament(self) -> Tournament | None:
        if self.drawn is None:
            return None
        since = (one for one in self.results(self.drawn.game, tonight=True) if one.key in self.since_draw)
        return Tournament(self.drawn, tuple(since))
