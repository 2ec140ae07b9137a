"""The menu's pages for a new match. Each opens on the present choice, so the same again is a few taps."""

from dataclasses import dataclass, replace
from functools import partial
from typing import get_args

from device.games import FOLDERS
from device.journal.match import Equipment, Match, Sets
from device.match import events
from device.match.menu.views import Outcome, pick
from device.text import Words
from rules.rulings import say
from rules.setup import GAMES, Setup, folded, house_for
from vision.table import FACES


@dataclass(frozen=True)
class NewMatchPages:
    last: Match
    words: Words

    def first(self) -> Outcome:
        now = self.last.game.name
        return pick(say("menu-game"), GAMES, self._with_game, now, lambda name: say(f"game-{name}"))

    def _with_game(self, name: str) -> Outcome:
        game, last = GAMES[name], self.last.setup
        setup = last if game is last.game else Setup(game, last.players, house_for(game))
        then = partial(self._with_players, setup)
        return pick(say("menu-players"), game.seat_counts, then, len(last.players))

    def _with_players(self, setup: Setup, count: int) -> Outcome:
        taken = set(map(folded, setup.players))
        numbered = (self.words("player-number", number=len(taken) + n + 1) for n in range(len(taken) + count))
        spare = (name for name in numbered if folded(name) not in taken)
        setup = replace(setup, players=(*setup.players, *spare)[:count], leader=None)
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
            get_args(Sets) if FOLDERS[setup.game.name].sided else [usual.sets],
            lambda sets: events.NewMatch(setup, usual._replace(sets=sets)),
            usual.sets,
            lambda sets: say("sets-name", sets=f"n{sets}"),
        )
