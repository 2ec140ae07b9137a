"""What a game's folder must hold. Each module is imported when first needed, for a quick start."""

from __future__ import annotations

from dataclasses import dataclass
from importlib import import_module
from typing import TYPE_CHECKING, Any, cast

if TYPE_CHECKING:
    from device.referee.customs import Customs
    from device.sim.players import Players


@dataclass(frozen=True)
class Folder:
    name: str  # the folder's, and the game's in `rules`
    demo_players: str  # as for --players
    demo_rule: str  # a house rule that keeps the demo short

    @property
    def gestures(self) -> type[Customs]:
        """What the things done at the table mean in this game."""
        return cast("type[Customs]", self._module("gestures").GESTURES)

    @property
    def players(self) -> type[Players[Any]]:
        """Simulated players, for the demo, the tests and the benchmarks."""
        return cast("type[Players[Any]]", self._module("players").PLAYERS)

    @property
    def screen(self) -> Any:
        return self._module("screen")

    def _module(self, name: str) -> Any:
        return import_module(f"device.games.{self.name}.{name}")
