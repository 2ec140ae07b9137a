"""What is agreed before a match: the game, the players and the house rules."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from rules import house as house_rules
from rules.alalay.match import Alalay
from rules.cubilete.match import Cubilete
from rules.futbol.match import Futbol
from rules.game import Game
from rules.generala.match import Generala
from rules.names import LONGEST_NAME as LONGEST_NAME
from rules.names import folded as folded
from rules.names import tidy_names as tidy_names
from rules.rulings import Refused

GAMES: dict[str, type[Game]] = {game.name: game for game in (Futbol, Cubilete, Alalay, Generala)}


def game_named(name: str) -> type[Game]:
    if folded(name) not in GAMES:
        raise Refused("unknown-game", name=name, valid=", ".join(GAMES))
    return GAMES[folded(name)]


def house_for(game: type[Game], preset: str | None = None, rules: Iterable[str] = ()) -> Any:
    default, usual = next(iter(game.presets.items()))
    name = house_rules.meant(usual, preset or default, game.presets)
    if name is None:
        valid = house_rules.listing(usual, game.presets)
        raise Refused("unknown-preset", name=folded(preset or ""), valid=valid)
    return house_rules.amended(game.presets[name], rules)


def check_seats(game: type[Game], count: int) -> None:
    if count not in game.seat_counts:
        raise Refused("bad-player-count", found=count, least=game.seat_counts[0], most=game.seat_counts[-1])


@dataclass(frozen=True, slots=True)
class Setup:
    game: type[Game]
    players: tuple[str, ...]
    house: Any
    leader: int | None = None

    @classmethod
    def agree(
        cls,
        game: str,
        players: Sequence[str],
        preset: str | None = None,
        rules: Iterable[str] = (),
        leader: int | None = None,
    ) -> "Setup":
        """Raises `Refused`, with the cause, for an unknown game or rule, or for unfit players."""
        kind = game_named(game)
        check_seats(kind, len(players))
        return cls(kind, tidy_names(players), house_for(kind, preset, rules), leader)

    def start(self) -> Game:
        return self.game.start(self.house, len(self.players), self.leader)

    def rematch(self, game: Game) -> "Setup":
        """The match after `game`, among those who are still at the table and as they now sit."""
        players = self.players + game.newcomers
        return replace(
            self, players=tuple(players[seat] for seat in game.next_seats), leader=game.next_leader
        )
