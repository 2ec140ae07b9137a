"""`Host` owns the night: the people, the queue, championships, and which match comes next.

`Scorer` owns one match and knows nothing of these. `Session` tells the host when a match begins or changes,
and passes on the organiser's orders. The host records what is decided as facts. A fact is handed to the
journal at once, and reaches the disk with the session's next `store`.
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
from device.match import events, organiser
from device.match.resolver import Resolver
from device.night import lineup
from device.night.lineup import Fixture
from device.night.night import Night
from device.night.people import identity
from device.text import Language, Words
from rules.rulings import Message, Refused, say

_logger = logging.getLogger(__name__)
NIGHT_ENDS_AFTER = timedelta(hours=8)  # a night ends after this long with nothing played


class Host:
    def __init__(
        self, journal: Journal, live: bool = True, now: Callable[[], datetime] = datetime.now
    ) -> None:
        """A host that is not `live`, as for a film, shows the league but changes nothing in it."""
        self.journal, self._live, self._now = journal, live, now
        self.news: list[Message] = []  # to be announced once
        # The latest state of play, and since when it has been so.
        self._idle: tuple[object, float] = None, 0.0
        # Read first, since reading it salvages a damaged journal.
        self._newest = journal.last_live() if live else None
        try:
            self.night = Night.stored(journal.archive)
        except Refused:
            _logger.warning("the night cannot be read", exc_info=True)
            self.night = Night()
        if not live:
            self.night = replace(self.night, queue=(), running=None)

    def record(self, *news: facts.Fact) -> None:
        at = self._now().isoformat(timespec="seconds")
        news = tuple(msgspec.structs.replace(fact, at=at) for fact in news)
        self.night = self.night.plus(*news) if news else self.night
        for fact in news if self._live else ():
            self.journal.add(fact)

    # Starting up

    def wake(self) -> None:
        """At start-up, begins a new night if the clock shows a long gap. A Pi with no clock shows none."""
        with suppress(ValueError, TypeError):
            if self._now() - datetime.fromisoformat(self.night.last_at) > NIGHT_ENDS_AFTER:
                self.record(facts.NewNight(secrets.token_hex(4)))

    def has_ended(self, match: Match, time: float) -> bool:
        """Whether the device has been left on with no play for a night's gap. `time` is monotonic."""
        state = self.night.serial, len(match.log.entries)
        if state != self._idle[0]:
            self._idle = state, time
        return time - self._idle[1] > NIGHT_ENDS_AFTER.total_seconds() and self.has_begun

    @property
    def has_begun(self) -> bool:
        """Whether any match has been played tonight."""
        return any(key in self.night.entered for key in self.night.tonight)

    def last_match(self) -> Match | None:
        """The match that was left on the board: the newest, unless an older one was taken up again."""
        current, newest = self.night.current, self._newest
        if current is not None and (newest is None or newest.key != current):
            with suppress(Refused):
                return self.journal.latest(current)
        return None if newest is None or newest.key in self.night.imported else newest

    def speak(self, language: Language) -> None:
        if language != self.night.language:
            self.record(facts.Spoke(language))

    # Matches

    def resolver(self) -> Resolver:
        return Resolver(self.night.people, former_names=self._live)

    def _record_people(self, resolver: Resolver) -> None:
        self.record(*resolver.facts)
        self.news += resolver.news

    def identified(self, fixture: Fixture, resolver: Resolver) -> Fixture:
        """The fixture with each player's id and present name."""
        known = dict(enumerate(fixture.people))
        people = resolver.distinct(
            [known.get(seat) or name for seat, name in enumerate(fixture.setup.players)]
        )
        return lineup.between(replace(self.night, people=resolver.people), fixture, *people)

    def open(self, fixture: Fixture, asked: str = "") -> Match:
        """Makes a match for the fixture, and records its players, its tie and whether it is a friendly."""
        resolver = self.resolver()
        known = self.identified(fixture, resolver)
        match = Match.new(known.setup, known.equipment, self._live, asked)
        self._record_people(resolver)
        self.record(
            facts.Seated(match.key, dict(zip(known.setup.players, filter(None, known.people), strict=True)))
        )
        if fixture.tie:
            first, second = filter(None, fixture.people)
            self.record(facts.Tied(*fixture.tie, (first, second), match.key))
        if fixture.friendly:
            self.record(facts.Marked(match.key, "friendly"))
        return match

    def begin(self, match: Match, after: Match | None = None) -> None:
        """Notes that this match is on the board, and moves the queue on.

        `after` is the finished match, if the players began this one just by playing on.
        """
        self._seat(match)
        night = self.night
        if night.current == match.key and (match.key in night.tonight or match.game.over):
            return
        before = self._stored(night.current) if night.current != match.key else None
        self.record(facts.Began(match.key, match.game.over, after.key if after else None))
        if before and night.came_after == match.key:
            self.record(*organiser.queue_put_back(night, before, match))
        elif before:
            self.record(*organiser.queue_moved_on(night, before, match))

    def preceding(self, match: Match) -> Match | None:
        """The finished match before this one, if the players began this one just by playing on."""
        return self._stored(self.night.came_after) if self.night.current == match.key else None

    def _stored(self, key: str | None) -> Match | None:
        with suppress(Refused):
            return self.named(self.journal.latest(key).replayed()) if key else None
        return None

    def note(self, match: Match) -> None:
        """Updates the night with this match's result. Call it whenever any match is stored."""
        self._seat(match)
        self.night = self.night.with_match(match)

    def _seat(self, match: Match) -> None:
        """Gives an id to each player who has none yet, such as one who has just joined."""
        seated = self.night.seats.get(match.key, {})
        if names := [name for name in match.entered_names if name not in seated]:
            resolver = self.resolver()
            there = [seated[name] for name in match.entered_names if name in seated]
            people = resolver.distinct(names, beside=there, sure=False)
            self._record_people(resolver)
            self.record(facts.Seated(match.key, dict(zip(names, people, strict=True))))

    def named(self, match: Match, words: Words | None = None) -> Match:
        return self.night.named(match, words)

    def following(self, match: Match) -> Fixture:
        return lineup.following(self.night, match)

    def check_result(self, match: Match, agreed: int) -> None:
        """Refuses with a question if this corrected match would unsettle more ties than `agreed`."""
        if match.key in self.night.ties:
            organiser.check_unsettled(self.night, self.night.with_match(match), agreed, but=match.key)

    def unfinished(self, key: str) -> Match:
        match = self.journal.latest(key).replayed()
        if match.game.over or not (match.league and self._live):
            raise Refused("cannot-take-up")
        return match

    # Orders

    def do(self, order: events.NightOrder, match: Match | None, agreed: int = 0) -> Match | None:
        """Carries out an order, and returns any match that it puts on the board.

        `agreed` is how many ties may lose their results. A refused order records nothing.
        """
        if not self._live and not isinstance(order, events.NewMatch | events.Wait):
            raise Refused("not-at-the-table")
        resolver, night, asked = self.resolver(), self.night, match.asked if match else ""
        match order:
            case events.NewNight():
                self.record(facts.NewNight(secrets.token_hex(4)))
                return None
            case events.TakeUp(key):
                return self.unfinished(key)
            case events.NewMatch():
                equipment = order.equipment.checked(order.setup.game)
                fixture = self.identified(Fixture(order.setup, equipment, friendly=order.friendly), resolver)
                joining = organiser.joining(night, resolver, order.others, [*filter(None, fixture.people)])
                self._record_people(resolver)
                new = self.open(fixture, asked)
                # The match begins before the others queue up, or the players it displaces would join too.
                self.begin(new)
                self.record(*joining)
                return new
            case events.PlayTie(id_, tie_id):
                championship, tie = organiser.open_tie(night, id_, tie_id)
                if tie.begun:
                    return self.unfinished(tie.begun)
                return self.open(lineup.for_a_tie(night, championship, tie, match), asked) if match else None
            case events.Import(matches):
                self.add_matches(matches)
                return None
        decided = organiser.decide(night, resolver, order, match)
        organiser.check_unsettled(
            night, night.plus(*resolver.facts, *decided), agreed, organiser.replaced_by(night, order)
        )
        self._record_people(resolver)
        self.record(*decided)
        if isinstance(order, events.Found) and match and (match.game.over or not match.played):
            championship = self.night.championships[self.night.running or ""]
            return self.open(
                lineup.for_a_tie(self.night, championship, championship.open_ties[0], match), asked
            )
        return None

    def add_matches(self, matches: Sequence[tuple[Match, facts.Counts]]) -> list[Match]:
        """Imports the matches that the league does not have yet. They are stored together, or not at all."""
        added: list[Match] = []
        for match, counts in matches:
            outline = match.outline()
            alike = (
                one
                for one in self.night.entered.values()
                if (one.game, list(one.score)) == (outline["game"], outline["score"])
            )
            theirs = (
                self._stored(one.key) for one in alike if not match.started or one.started == match.started
            )
            if match.key in self.night.entered or any(one and _is_the_same(one, match) for one in theirs):
                continue
            match = replace(match, started=match.started or self._now().isoformat(timespec="seconds"))
            self.record(facts.Imported(match.key), *[facts.Marked(match.key, counts)] * (counts != "league"))
            self.note(match)
            self.journal.hold(match)
            added.append(match)
        self.news.append(say("imported", count=len(added), known=len(matches) - len(added)))
        return added


def _is_the_same(ours: Match, theirs: Match) -> bool:
    """Whether the moves are the same, and the names are those that our players had then or have now."""
    names = [identity(name) for name in theirs.entered_names]
    alike = names in ([identity(name) for name in some] for some in (ours.entered_names, ours.players))
    return alike and [one.move for one in ours.played] == [one.move for one in theirs.played]
