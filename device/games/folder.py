"""What a game's folder must hold. Each module is imported when first needed, for a quick start.

Beside the modules are its words, `es.ftl` and `en.ftl`, and its board on the page, `static/board.js`
and `static/board.css`. Games of one kind keep what they have in common in a further folder, which each
`shares`: a module that is not in a game's own folder is taken from there.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol, cast

if TYPE_CHECKING:
    from device.match.last_word import LastWord
    from device.match.snapshot import Snapshot
    from device.panel.screens.canvas import Canvas
    from device.referee.gestures import Gestures
    from device.sim.players import Players


class Screen(Protocol):
    """screen.py: the game on the OLED and the LEDs."""

    def play(self, canvas: Canvas, snapshot: Snapshot) -> None: ...

    def review(self, canvas: Canvas, snapshot: Snapshot, index: int) -> None:
        """Draws the match as move `index` left it."""

    def lights(self, game: Any) -> tuple[bool, ...]:
        """The row of five LEDs."""


class Board(Protocol):
    """board.py: the game on the page."""

    def state(self, snapshot: Snapshot) -> dict[str, Any]:
        """The JSON that board.js draws, beside the players, the score and the dice."""


@dataclass(frozen=True)
class Folder:
    name: str  # the folder's, and the game's in `rules`
    sided: bool  # two players, each with a side of the table and perhaps a set of dice of his own
    cheered: tuple[str, ...]  # the rulings, by message key, that get the fanfare
    decisive: tuple[str, ...]  # the rulings that are announced in place of who won the hand
    demo_players: str  # as for --players
    demo_rule: str  # a house rule that keeps the demo short
    laws: Mapping[str, str]  # each law in order, with the house rules that bear on it, between spaces
    shares: str | None = None  # a folder beside this one, with whatever it has in common with like games

    @property
    def path(self) -> Path:
        return Path(__file__).parent / self.name

    @property
    def paths(self) -> tuple[Path, ...]:
        return (self.path, self.path.parent / self.shares) if self.shares else (self.path,)

    @property
    def gestures(self) -> type[Gestures]:
        """What the things done at the table mean in this game."""
        return cast("type[Gestures]", self._module("gestures").GESTURES)

    @property
    def players(self) -> type[Players[Any]]:
        """Simulated players, for the demo, the tests and the benchmarks."""
        return cast("type[Players[Any]]", self._module("players").PLAYERS)

    @property
    def screen(self) -> Screen:
        return cast(Screen, self._module("screen"))

    @property
    def board(self) -> Board:
        return cast(Board, self._module("board"))

    @property
    def last_word(self) -> LastWord:
        """What the table can set right in this game."""
        return cast("LastWord", self._module("last_word").LAST_WORD)

    def _module(self, name: str) -> Any:
        return _first_module(self.paths, name)


@cache
def _first_module(paths: tuple[Path, ...], name: str) -> Any:
    home = next((path for path in paths if (path / f"{name}.py").exists()), paths[0])
    return import_module(f"device.games.{home.name}.{name}")
