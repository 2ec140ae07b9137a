"""Finds a game's folder in `games/` by the game's name, as a plug-in is found.

A game's modules build on the rest of the device, which therefore never imports them. Each part says what it
needs of a game, and loads that module when it is first needed. CONTRIBUTING.md lists them.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

from rules.setup import GAMES


@dataclass(frozen=True)
class Folder:
    name: str  # of the folder, and of the game in `rules`
    sided: bool  # two players, each with a side of the table and perhaps a set of dice of his own
    cheered: tuple[str, ...]  # the rulings, by message key, that get the fanfare
    decisive: tuple[str, ...]  # the rulings that are announced in place of who won the hand
    demo_players: str  # as for --players
    demo_rule: str  # a house rule that keeps the demo short
    laws: Mapping[str, str]  # each law in order, with the space-separated house rules that bear on it
    shares: str | None = None  # a sibling folder, with what this game has in common with others

    @property
    def path(self) -> Path:
        return Path(__file__).parent / "games" / self.name

    @property
    def paths(self) -> tuple[Path, ...]:
        return (self.path, self.path.parent / self.shares) if self.shares else (self.path,)


@cache
def folder_of(game: str) -> Folder:
    folder: Folder = import_module(f"device.games.{game}").FOLDER
    return folder


def every_folder() -> list[Folder]:
    return [folder_of(game) for game in GAMES]


@cache
def module_of(game: str, name: str) -> Any:
    """Imports module `name` from the game's own folder, or else from the folder that it shares."""
    home = next(path for path in folder_of(game).paths if (path / f"{name}.py").exists())
    return import_module(f"device.games.{home.name}.{name}")
