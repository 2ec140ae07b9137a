"""Runs the night for the session: keeps `night` in step with the matches, and journals what is decided.

A fact is handed to the journal at once, and reaches the disk with the session's next `store`.
"""

import logging
import secrets
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime, timedelta

import msgspec

from device.journal import facts
from device.journal.match import Match
from device.journal.writer import Journal
from device.match import events
from device.night import lineup, people
from device.night.league import Outcome
from device.night.lineup import Fixture
from device.night.night import Night
from device.night.tournament import ENTRANTS, Tournament
from device.text import Language, Words
from rules import house
from rules.names import tidy_names
from rules.rulings import Refused

_logger = logging.getLogger(__name__)
NIGHT_ENDS_AFTER = timedelta(hours=8)  # with nothing played
MOST_WAITING = 24


class Host:
    def __init__(
        self, journal: Journal, live: bool = True, now: Callable[[], datetime] = datetime.now
    ) -> None:
        """What is not `live`, such as a film, shows the league but takes no part in the night."""
        self.journal, self._live, self._now = journal, live, now
        self._idle: tuple[object, float] = None, 0.0  # how things stood, and since when
        self._newest = journal.last_live() if live else None  # first, since that salvages a damaged journal
        try:
            self.night = Night.stored(journal.archive)
        except Refused:
            _logger.warning("the night cannot be read", exc_info=True)
            self.night = Night()
        if not live:
            self.night = replace(self.night, waiting=(), drawn=None)

    def record(self, fact: facts.Fact) -> None:
        fact = msgspec.structs.replace(fact, at=self._now().isoformat(timespec="seconds"))
        self.night = self.night.plus(fact)
        if self._live or isinstance(fact, facts.Renamed | facts.Marked):
            self.journal.add(fact)

    # Starting up

    def wake(self) -> None:
        """Begins a new night if the clock shows a long gap. A Pi with no clock shows none, and goes on."""
        with suppress(ValueError, TypeError):
            if self._now() - datetime.fromisoformat(self.night.last_at) > NIGHT_ENDS_AFTER:
                self.new_night()

    def has_ended(self, match: Match, time: float) -> bool:
        """Whether a device that is left on has had nothing to do for so long. `time` never jumps."""
        state = self.night.serial, len(match.log.entries)
        if state != self._idle[0]:
            self._idle = state, time
        return time - self._idle[1] > NIGHT_ENDS_AFTER.total_seconds() and self.has_begun

    @property
    def has_begun(self) -> bool:
        return any(key in self.night.entered for key in self.night.tonight)

    def last_match(self) -> Match | None:
        """The one that was left on the board, which is the newest unless an older was taken up again."""
        current = self.night.current
        if current is not None and (self._newest is None or self._newest.key != current):
            with suppress(Refused):
                return self.journal.latest(current)
        return self._newest

    def speak(self, language: Language) -> None:
        if language != self.night.language:
            self.record(facts.Spoke(language))

    # Matches

    def begin(self, match: Match, after: Match | None = None) -> None:
        """Those who make way for this match go to the back of the queue, or the front if it is an old one.

        If play itself began it, it comes `after` a finished one.
        """
        night = self.night
        before = self._stored(night.current) if night.waiting and night.current != match.key else None
        if night.current != match.key or (match.key not in night.tonight and not match.game.over):
            self.record(facts.Began(match.key, match.game.over, after.key if after else None))
        if before and (queue := lineup.waiting(night, before)):
            off = [name for name in lineup.at_the_table(before) if not people.is_numbered(name)]
            queue = (*off, *queue) if match.key in night.renames_before else (*queue, *off)
            self._queue(people.without(queue, lineup.at_the_table(self.named(match))))

    def preceding(self, match: Match) -> Match | None:
        """The finished match that play went on from, to begin this one."""
        return self._stored(self.night.came_after) if self.night.current == match.key else None

    def _stored(self, key: str | None) -> Match | None:
        with suppress(Refused):
            return self.named(self.journal.latest(key).replayed()) if key else None
        return None

    def note(self, match: Match) -> None:
        """Call whenever a match is stored, on the board or not."""
        if match.league:
            outcome = Outcome.of(match.key, match.outline()) if match.played else None
            self.night = self.night.with_outcome(match.key, outcome)

    def named(self, match: Match, words: Words | None = None) -> Match:
        return self.night.named(match, words)

    def following(self, match: Match) -> Fixture:
        return lineup.following(self.night, match)

    def arrange(self, order: events.NewMatch, last: Match) -> Match:
        """The match to begin for this order, with its tournament or its queue set up."""
        setup, equipment = order.setup, order.equipment
        others = tidy_names(order.others or (), beside=setup.players)
        if order.format == "round-robin" or order.format == "knock-out":
            setup, equipment = self._draw(order.format, (*setup.players, *others), Fixture(setup, equipment))
        elif order.others is not None:
            if len(others) > MOST_WAITING:
                raise Refused("queue-full", most=MOST_WAITING)
            if others:
                self.call_off()
            self._queue(others)
        match = Match.new(setup, equipment, last.league, last.asked)
        if order.others is not None:  # the queue was given whole, so those who make way do not join it
            self.record(facts.Began(match.key))
        if order.format == "friendly":
            self.record(facts.Marked(match.key, "friendly"))
        return match

    def _draw(self, kind: facts.TournamentKind, entrants: tuple[str, ...], like: Fixture) -> Fixture:
        if len(people.distinct(entrants)) not in ENTRANTS:
            raise Refused("bad-entrants", least=ENTRANTS[0], most=ENTRANTS[-1])
        rules = tuple(house.written(like.setup.house))
        drawn = facts.Drawn(kind, people.distinct(entrants), like.setup.game.name, rules, *like.equipment)
        self._queue(())
        self.record(drawn)
        return lineup.tie(drawn, Tournament(drawn, ()).to_play[0])

    def unfinished(self, key: str) -> Match:
        match = self.journal.latest(key).replayed()
        if match.game.over or not (match.league and self._live):
            raise Refused("cannot-take-up")
        return match

    # Orders

    def do(self, order: events.NightOrder, match: Match) -> None:
        match order:
            case events.NewNight():
                self.new_night()
                self.begin(match)
            case events.Wait(name, place):
                self._wait(tidy_names([name])[0], place, match)
            case events.Rename(old, new):
                self.rename(old, new, match)
            case events.Mark(key, counts):
                if key not in self.night.entered:
                    raise Refused("not-in-league")
                self.record(facts.Marked(key, counts))
            case events.CallOff():
                self.call_off()

    def new_night(self) -> None:
        self.record(facts.NewNight(secrets.token_hex(4)))

    def call_off(self) -> None:
        if self.night.drawn:
            self.record(facts.CalledOff())

    def _wait(self, name: str, place: events.Place, match: Match) -> None:
        name = next((known for known in self.night.known if people.among(known, [name])), name)
        others = people.without(lineup.waiting(self.night, match), [name])
        if place != "out" and people.among(name, lineup.at_the_table(match)):
            raise Refused("already-playing", name=name)
        if place != "out" and len(others) >= MOST_WAITING:
            raise Refused("queue-full", most=MOST_WAITING)
        self._queue({"first": (name, *others), "last": (*others, name), "out": others}[place])

    def _queue(self, waiting: Sequence[str]) -> None:
        if people.distinct(waiting) != self.night.waiting:
            self.record(facts.Queued(people.distinct(waiting)))

    def rename(self, old: str, new: str, match: Match | None) -> None:
        """Renaming to a known name merges the two, unless they have been rivals, and so are two people."""
        night, (new,) = self.night, tidy_names([new])
        groups = [one.players for one in night.outcomes]
        groups += [match.players if match else (), night.drawn.entrants if night.drawn else ()]
        if not people.among(old, (*night.known, *groups[-2])):
            raise Refused("unknown-person", name=old)
        two = people.identity(old) != people.identity(new)
        if two and any(people.among(old, group) and people.among(new, group) for group in groups):
            raise Refused("were-rivals", old=old, new=new)
        if two:  # the one who is merged into keeps his spelling
            new = next((known for known in night.known if people.among(known, [new])), new)
        self.record(facts.Renamed(old, new))
