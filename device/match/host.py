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
from device.match import events, organiser
from device.match.roll_call import RollCall
from device.night import lineup
from device.night.lineup import Fixture
from device.night.night import Night
from device.night.people import identity
from device.text import Language, Words
from rules.rulings import Message, Refused, say

_logger = logging.getLogger(__name__)
NIGHT_ENDS_AFTER = timedelta(hours=8)  # with nothing played


class Host:
    def __init__(
        self, journal: Journal, live: bool = True, now: Callable[[], datetime] = datetime.now
    ) -> None:
        """What is not `live`, such as a film, shows the league but changes nothing in it."""
        self.journal, self._live, self._now = journal, live, now
        self.news: list[Message] = []  # to be announced once
        self._idle: tuple[object, float] = None, 0.0  # how things stood, and since when
        self._newest = journal.last_live() if live else None  # first, since that salvages a damaged journal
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
        """Begins a new night if the clock shows a long gap. A Pi with no clock shows none, and goes on."""
        with suppress(ValueError, TypeError):
            if self._now() - datetime.fromisoformat(self.night.last_at) > NIGHT_ENDS_AFTER:
                self.record(facts.NewNight(secrets.token_hex(4)))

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
        current, newest = self.night.current, self._newest
        if current is not None and (newest is None or newest.key != current):
            with suppress(Refused):
                return self.journal.latest(current)
        return None if newest is None or newest.key in self.night.imported else newest

    def speak(self, language: Language) -> None:
        if language != self.night.language:
            self.record(facts.Spoke(language))

    # Matches

    def roll_call(self) -> RollCall:
        return RollCall(self.night.people, former_names=self._live)

    def _take(self, roll: RollCall) -> None:
        self.record(*roll.facts)
        self.news += roll.news

    def cast(self, fixture: Fixture, roll: RollCall) -> Fixture:
        """With each player known by his id, and called as he is now."""
        known = dict(enumerate(fixture.people))
        people = roll.distinct([known.get(seat) or name for seat, name in enumerate(fixture.setup.players)])
        return lineup.between(replace(self.night, people=roll.people), fixture, *people)

    def open(self, fixture: Fixture, asked: str = "") -> Match:
        """A new match, whose players, tie and standing are on record before it is."""
        roll = self.roll_call()
        cast = self.cast(fixture, roll)
        match = Match.new(cast.setup, cast.equipment, self._live, asked)
        self._take(roll)
        self.record(
            facts.Seated(match.key, dict(zip(cast.setup.players, filter(None, cast.people), strict=True)))
        )
        if fixture.tie:
            first, second = filter(None, fixture.people)
            self.record(facts.Tied(*fixture.tie, (first, second), match.key))
        if fixture.friendly:
            self.record(facts.Marked(match.key, "friendly"))
        return match

    def begin(self, match: Match, after: Match | None = None) -> None:
        """It is now on the board. If play itself began it, it comes `after` a finished one."""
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
        """The finished match that play went on from, to begin this one."""
        return self._stored(self.night.came_after) if self.night.current == match.key else None

    def _stored(self, key: str | None) -> Match | None:
        with suppress(Refused):
            return self.named(self.journal.latest(key).replayed()) if key else None
        return None

    def note(self, match: Match) -> None:
        """Call whenever a match is stored, on the board or not."""
        self._seat(match)
        self.night = self.night.with_match(match)

    def _seat(self, match: Match) -> None:
        """Gives an id to each player who has none yet, such as one who has just joined."""
        seated = self.night.seats.get(match.key, {})
        if names := [name for name in match.entered_names if name not in seated]:
            roll = self.roll_call()
            there = [seated[name] for name in match.entered_names if name in seated]
            people = roll.distinct(names, beside=there, sure=False)
            self._take(roll)
            self.record(facts.Seated(match.key, dict(zip(names, people, strict=True))))

    def named(self, match: Match, words: Words | None = None) -> Match:
        return self.night.named(match, words)

    def following(self, match: Match) -> Fixture:
        return lineup.following(self.night, match)

    def check_result(self, match: Match, agreed: int) -> None:
        """Asks, by refusing, before a corrected match unsettles more later ties than have been `agreed`."""
        if match.key in self.night.ties:
            organiser.check_unsettled(self.night, self.night.with_match(match), agreed, but=match.key)

    def unfinished(self, key: str) -> Match:
        match = self.journal.latest(key).replayed()
        if match.game.over or not (match.league and self._live):
            raise Refused("cannot-take-up")
        return match

    # Orders

    def do(self, order: events.NightOrder, match: Match | None, agreed: int = 0) -> Match | None:
        """Gives a match that is now to be on the board. If the order is refused, nothing is recorded."""
        if not self._live and not isinstance(order, events.NewMatch | events.Wait):
            raise Refused("not-at-the-table")
        roll, night, asked = self.roll_call(), self.night, match.asked if match else ""
        match order:
            case events.NewNight():
                self.record(facts.NewNight(secrets.token_hex(4)))
                return None
            case events.TakeUp(key):
                return self.unfinished(key)
            case events.NewMatch():
                equipment = order.equipment.checked(order.setup.game)
                fixture = self.cast(Fixture(order.setup, equipment, friendly=order.friendly), roll)
                joining = organiser.joining(night, roll, order.others, [*filter(None, fixture.people)])
                self._take(roll)
                new = self.open(fixture, asked)
                self.begin(new)  # first, so that those who make way for it do not join a queue that it forms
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
        decided = organiser.decide(night, roll, order, match)
        organiser.check_unsettled(
            night, night.plus(*roll.facts, *decided), agreed, organiser.replaced_by(night, order)
        )
        self._take(roll)
        self.record(*decided)
        if isinstance(order, events.Found) and match and (match.game.over or not match.played):
            championship = self.night.championships[self.night.running or ""]
            return self.open(
                lineup.for_a_tie(self.night, championship, championship.open_ties[0], match), asked
            )
        return None

    def add_matches(self, matches: Sequence[tuple[Match, facts.Counts]]) -> list[Match]:
        """Those from elsewhere that the league does not have yet. They are stored together, or not at all."""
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
    """The same moves, by people with the names that ours had then or have now."""
    names = [identity(name) for name in theirs.entered_names]
    alike = names in ([identity(name) for name in some] for some in (ours.entered_names, ours.players))
    return alike and [one.move for one in ours.played] == [one.move for one in theirs.played]
