"""What the three buttons do in every view, and the first page of the menu."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain, pairwise

from device.journal.match import Match
from device.match import events, review
from device.match.events import Pressed
from device.match.menu import corrections, judging
from device.match.menu.new_match import NewMatchPages
from device.match.menu.people import PeoplePages, asked_twice, new_night
from device.match.snapshot import Snapshot
from device.match.views import FairDice, Invite, Menu, Offered, Outcome, Review, View, page, pick
from device.night.fairness import Fairness
from rules.rulings import say


@dataclass(frozen=True)
class Pages:
    snapshot: Snapshot
    fairness: Callable[[], list[Fairness]]

    @property
    def match(self) -> Match:
        return self.snapshot.match

    def press(self, view: View | None, press: Pressed) -> Outcome:
        side = int(press.button == "right")
        match view, press.button:
            case Menu(), _:
                return view.press(press)
            case None, "middle":
                return self._main() if press.held else self._review(None)
            case None, _:
                return self._answer(side)
            case Review(row), "middle":
                return corrections.correct(self.match, row.shown) if press.held else self._review(row)
            case Review(), _:
                return self._fair_dice(-side)
            case FairDice(players, seat), "left" | "right":
                return FairDice(players, (seat + 2 * side - 1) % len(players))
        return None

    def _answer(self, side: int) -> Outcome:
        """Of more than two answers, the right button opens a list."""
        asking = self.snapshot.asking
        if asking and asking.answers[2:] and side:
            return pick(
                asking.question, range(len(asking.answers)), events.Call, 1, asking.answers.__getitem__
            )
        if self.snapshot.doubt and not asking:
            return corrections.set_right(self.match) if side else events.Agree()
        return events.Call(side)

    def _review(self, before: review.Reviewed | None) -> Review | None:
        rows = review.newest_first(self.match)
        earlier = (row for newer, row in pairwise(chain([None], rows)) if newer == before and row)
        return next(map(Review, earlier), None)

    def _fair_dice(self, seat: int) -> FairDice:
        players = self.fairness()
        return FairDice(players, seat % len(players))

    def _switches(self) -> Offered:
        aids, game = self.snapshot.aids, self.match.game
        changes = [events.Aid("advice", not aids.allow_advice(self.match))] * (not game.over)
        changes += [events.Aid("chance", not aids.chance)] * game.has_odds
        return {f"{one.aid}-{'on' if one.on else 'off'}": partial(replace, one) for one in changes}

    def _main(self) -> Menu:
        match, words = self.match, self.snapshot.words
        people = PeoplePages(match, self.snapshot.night, words)
        offered: Offered = {"new-night": new_night} if self.snapshot.night_carried_on else {}
        if self.snapshot.aids.allow_advice(match) and match.game.chooser is not None:
            offered["what-is-best"] = events.WhatIsBest
        if match.log.past:
            offered["undo"] = events.Undo
        if match.log.future:
            offered["redo"] = events.Redo
        offered["set-right"] = partial(corrections.set_right, match)
        if reading := self.snapshot.reading:
            offered["judge"] = lambda: judging.judge(match, reading())
        offered |= {
            "resume" if match.paused else "pause": partial(events.Pause, not match.paused),
            "new-match": NewMatchPages(match, people).first,
            "people": people.first,
            "fair-dice": partial(self._fair_dice, 0),
            "phone": Invite,
            **self._switches(),
            "teach": events.Teach,
            "language": partial(events.Speak, "es" if words.language == "en" else "en"),
            "shut-down": partial(asked_twice, say("menu-shut-down"), say("menu-shut-down"), events.ShutDown),
        }
        return page("main", offered)
