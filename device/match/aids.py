"""The live chance of winning, and advice on request: whether each is on, and the answers."""

from collections.abc import Callable, Mapping
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial, reduce

from device.journal import facts
from device.journal.archive import Archive
from device.journal.cache import DiskCache
from device.journal.match import Match
from device.match import events
from device.match.hints import as_a_future
from rules.game import Game
from rules.rulings import Message, Refused, say


@dataclass(frozen=True)
class Aids:
    """The live chance stays on or off from match to match. Advice is allowed for one match at a time."""

    usually_allowed: bool = False
    chance: bool = True
    allowed: Mapping[str, bool] = field(default_factory=dict)  # by match
    asked: Mapping[str, tuple[facts.Asked, ...]] = field(default_factory=dict)

    def plus(self, fact: facts.Fact) -> "Aids":
        match fact:
            case facts.Aided(_, "chance", on):
                return replace(self, chance=on)
            case facts.Aided(key, "advice", on):
                return replace(self, allowed={**self.allowed, key: on})
            case facts.Asked(key):
                return replace(self, asked={**self.asked, key: (*self.asked.get(key, ()), fact)})
        return self

    def allow_advice(self, match: Match) -> bool:
        return self.allowed.get(match.key, self.usually_allowed)


class Adviser:
    """Answers "What is best?". The answer is worked out on another thread, and shows until play moves on."""

    def __init__(self, usually_allowed: bool, archive: Archive, record: Callable[[facts.Fact], None]) -> None:
        self.aids, self._record, self._cache = Aids(usually_allowed), record, DiskCache(archive.path.parent)
        self._latest: tuple[Game, Future[Message]] | None = None
        with suppress(Refused):
            self.aids = reduce(Aids.plus, archive.facts(), self.aids)

    def do(self, order: events.Aid | events.WhatIsBest, match: Match) -> None:
        if isinstance(order, events.Aid):
            self._note(facts.Aided(match.key, order.aid, order.on))
        elif not self.aids.allow_advice(match):
            raise Refused("advice-not-allowed")
        elif (seat := match.game.chooser) is None:
            raise Refused("no-choice-now")
        elif self.answer(match) is None:
            self._note(facts.Asked(match.key, seat, len(match.played), match.elapsed))
            self._latest = match.game, as_a_future(partial(match.game.best_play, self._cache))

    def _note(self, fact: facts.Fact) -> None:
        self.aids = self.aids.plus(fact)
        self._record(fact)

    def answer(self, match: Match) -> Message | None:
        if not (self._latest and self._latest[0] is match.game and self.aids.allow_advice(match)):
            return None
        answer = self._latest[1]
        if not answer.done():
            return say("ui-working-it-out")
        if error := answer.exception():
            return error.message if isinstance(error, Refused) else say("not-available")
        return answer.result()
