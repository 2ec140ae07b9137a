"""What is agreed before a match: the game, the players and the house rules."""

import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from rules import house as house_rules
from rules.cubilete.match import Cubilete
from rules.futbol.match import Futbol
from rules.game import Game
from rules.rulings import Refused

GAMES: dict[str, type[Game]] = {game.name: game for game in (Futbol, Cubilete)}
LONGEST_NAME = 40


def folded(text: str) -> str:
    """Without case, accents or stray spaces, for comparing what people type."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    return " ".join("".join(c for c in letters if not unicodedata.combining(c)).split())


def game_named(name: str) -> type[Game]:
    if folded(name) not in GAMES:
        raise Refused("unknown-game", name=name, valid=", ".join(GAMES))
    return GAMES[folded(name)]


def house_for(game: type[Game], preset: str | None = None, rules: Iterable[str] = ()) -> Any:
    name = folded(preset) if preset else next(iter(game.presets))
    if name not in game.presets:
        raise Refused("unknown-preset", name=name, valid=", ".join(game.presets))
    return house_rules.amended(game.presets[name], rules)


def check_seats(game: type[Game], count: int) -> None:
    if count not in game.seat_counts:
        raise Refused("bad-player-count", found=count, least=game.seat_counts[0], most=game.seat_counts[-1])


def tidy_names(names: Sequence[str]) -> tuple[str, ...]:
    tidy = tuple(" ".join(unicodedata.normalize("NFC", name).split()) for name in names)
    for name in tidy:
        unprintable = any(unicodedata.category(c) in ("Cc", "Cs") for c in name)
        if not folded(name) or len(name) > LONGEST_NAME or unprintable:
            raise Refused("bad-name", name=repr(name[: LONGEST_NAME + 1]), most=LONGEST_NAME)
        if sum(folded(other) == folded(name) for other in tidy) > 1:
            raise Refused("same-name", name=name)
    return tidy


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
        """Checks all that was asked for, and says what is wrong with it."""
        kind = game_named(game)
        check_seats(kind, len(players))
        return cls(kind, tidy_names(players), house_for(kind, preset, rules), leader)

    def start(self) -> Game:
        return self.game.start(self.house, len(self.players), self.leader)
