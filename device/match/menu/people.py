"""The menu's pages for people: picking players, coming and going, the queue, and a new night."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from itertools import count, islice

from device.journal.match import Match
from device.match import events
from device.match.views import CANCEL, Item, Menu, Offered, Outcome, page, pick
from device.night import lineup, people
from device.night.night import Night
from device.text import Words
from rules import moves
from rules.notation import lines
from rules.rulings import Message, say

_MOST_NAMES = 30  # the most recent players; any other is picked on the page
_MOST_UNFINISHED = 8


def asked_twice(title: Message, label: Message, then: Callable[[], Outcome]) -> Menu:
    """Asks for confirmation. The cursor is on Cancel, so that a tap too many does no harm."""
    return Menu(title, [CANCEL, Item(label, then)])


def over_the_match(match: Match, then: Callable[[], Outcome]) -> Outcome:
    """Asks for confirmation if the choice would displace a match in play."""
    under_way = match.played and not match.game.over
    return asked_twice(say("menu-in-play"), say("menu-set-aside"), then) if under_way else then()


@dataclass(frozen=True)
class PeoplePages:
    match: Match
    night: Night
    words: Words

    def _labels(self, ids: Iterable[str]) -> list[str]:
        return [self.night.people.label(person) for person in ids]

    def player(self, title: Message, taken: Iterable[str], then: Callable[[str], Outcome]) -> Menu:
        """Offers each known player who is not `taken`, and one numbered player with no name."""
        taken = {people.identity(name) for name in taken}
        known = dict.fromkeys((*self.match.players, *self._labels(self.night.known)))
        named = [
            name for name in known if people.identity(name) not in taken and not people.is_numbered(name)
        ]
        numbered = (self.words("player-number", number=number) for number in count(len(taken) + 1))
        names = [*named[:_MOST_NAMES], next(name for name in numbered if people.identity(name) not in taken)]
        return Menu(title, [*(Item(say("as-is", text=name), partial(then, name)) for name in names), CANCEL])

    def first(self) -> Menu:
        game, night = self.match.game, self.night
        playing, waiting = lineup.at_the_table(night, self.match), lineup.waiting(night, self.match)
        offered: Offered = {}
        if game.drop_in and not game.over:
            offered["joins"] = partial(self.player, say("menu-joins"), self.match.players, self._joins)
            offered["skips"] = partial(self._whose, "skips", moves.Skip)
            offered["leaves"] = partial(self._whose, "leaves", moves.Leave)
        staying = [person for person in playing if person not in night.going_home]
        here = self._labels((*staying, *waiting))
        offered["wait"] = partial(self.player, say("menu-wait"), here, partial(events.Wait, place="last"))
        if staying or waiting:
            offered["stop-waiting"] = partial(self._stop_waiting, (*waiting, *staying))
        if ties := self._ties():
            offered["play-tie"] = lambda: Menu(say("menu-play-tie"), [*ties, CANCEL])
        if night.running and lineup.next_tie(night, self.match):
            offered["rest"] = events.Rest
        if unfinished := self._unfinished():
            offered["take-up"] = lambda: Menu(say("menu-take-up"), [*unfinished, CANCEL])
        return page("people", offered | {"new-night": new_night})

    def _ties(self) -> list[Item]:
        open_ties = (
            (one, tie) for one in reversed(self.night.championships.values()) for tie in one.open_ties
        )
        return [
            Item(
                say("as-is", text=" - ".join(self._labels(tie.pair or ()))),
                partial(over_the_match, self.match, partial(events.PlayTie, one.id, tie.id)),
            )
            for one, tie in islice(open_ties, _MOST_NAMES)
        ]

    def _play(self, move: moves.Move) -> Outcome:
        return events.Play(lines.write(move, self.match.players))

    def _seat(self, title: Message, then: Callable[[int], Outcome], now: int | None) -> Outcome:
        return pick(title, self.match.game.seated, then, now, lambda seat: say("seat-name", seat=seat))

    def _whose(self, verb: str, kind: Callable[[int], moves.Move]) -> Outcome:
        return self._seat(say(f"menu-{verb}"), lambda seat: self._play(kind(seat)), self.match.game.to_move)

    def _joins(self, name: str) -> Outcome:
        last = self.match.game.seated[-1]
        return self._seat(say("menu-sits-after"), lambda seat: self._play(moves.Join(name, seat)), last)

    def _stop_waiting(self, here: tuple[str, ...]) -> Menu:
        named = zip(here, self._labels(here), strict=True)
        items = [Item(say("as-is", text=name), partial(events.Wait, person, "out")) for person, name in named]
        return Menu(say("menu-stop-waiting"), [*items, CANCEL])

    def _unfinished(self) -> list[Item]:
        left = (one for one in reversed(self.night.outcomes) if not one.over and one.key != self.match.key)
        return [
            Item(
                say("as-is", text=f"{'-'.join(map(str, one.score[:4]))} {', '.join(one.players)}"),
                partial(over_the_match, self.match, partial(events.TakeUp, one.key)),
            )
            for one in islice(left, _MOST_UNFINISHED)
        ]


def new_night() -> Menu:
    return asked_twice(say("menu-new-night-asks"), say("menu-new-night"), events.NewNight)
