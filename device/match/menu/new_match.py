"""The menu's pages for a new match. Each opens on the present choice, so a repeat takes few taps."""

from dataclasses import dataclass, replace
from functools import partial
from typing import get_args

from device.folders import folder_of
from device.journal.match import Equipment, Match, Sets
from device.match import events
from device.match.menu.people import PeoplePages, over_the_match
from device.match.views import CANCEL, Item, Menu, Outcome, pick
from rules.rulings import say
from rules.setup import GAMES, Setup, house_for
from vision.table import FACES


@dataclass(frozen=True)
class NewMatchPages:
    last: Match
    people: PeoplePages

    def first(self) -> Outcome:
        now = self.last.game.name
        return pick(say("menu-game"), GAMES, self._with_game, now, lambda name: say(f"game-{name}"))

    def _with_game(self, name: str) -> Outcome:
        game, last = GAMES[name], self.last.setup
        setup = last if game is last.game else Setup(game, last.players, house_for(game))
        here, then = (
            tuple(self.last.players[seat] for seat in self.last.game.seated),
            partial(self._with_players, setup),
        )
        orders = [here, (*here[1:], here[0])] if len(here) in game.seat_counts else []
        items = [Item(say("as-is", text=", ".join(names)), partial(then, names)) for names in orders]
        ask = partial(pick, say("menu-how-many"), game.seat_counts, partial(self._seating, setup, ()))
        others = Item(say("menu-other-players"), partial(ask, len(here)))
        return Menu(say("menu-players"), [*items[: len(here)], others, CANCEL])

    def _seating(self, setup: Setup, seated: tuple[str, ...], count: int) -> Outcome:
        """Asks for each seat's player in turn."""
        if len(seated) == count:
            return self._with_players(setup, seated)
        title = say("menu-seat", number=len(seated) + 1)
        return self.people.player(title, seated, lambda name: self._seating(setup, (*seated, name), count))

    def _with_players(self, setup: Setup, players: tuple[str, ...]) -> Outcome:
        setup = replace(setup, players=players, leader=None)
        houses = {**setup.game.presets}
        now = next((name for name, house in houses.items() if house == setup.house), "own")
        houses[now] = setup.house

        def then(name: str) -> Outcome:
            return self._with_house(replace(setup, house=houses[name]))

        return pick(say("menu-preset"), houses, then, now, lambda name: say(f"preset-{name}"))

    def _with_house(self, setup: Setup) -> Outcome:
        last = self.last
        usual = last.equipment if setup.game is last.setup.game else Equipment.usual(setup.game)
        return pick(
            say("menu-dice-kind"),
            (kind for kind, faces in FACES.items() if faces in setup.game.kinds),
            lambda kind: self._with_dice(setup, usual._replace(dice=kind)),
            usual.dice,
            lambda kind: say("dice-kind", kind=kind),
        )

    def _with_dice(self, setup: Setup, usual: Equipment) -> Outcome:
        return pick(
            say("menu-sets"),
            get_args(Sets) if folder_of(setup.game.name).sided else [usual.sets],
            lambda sets: over_the_match(
                self.last, partial(events.NewMatch, setup, usual._replace(sets=sets))
            ),
            usual.sets,
            lambda sets: say("sets-name", sets=f"n{sets}"),
        )
