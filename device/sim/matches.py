"""A simulated match of any game."""

from random import Random
from typing import Any

from device.folders import module_of
from device.journal.match import Equipment
from device.sim.players import Players
from device.sim.tabletop import Tabletop
from rules.setup import Setup
from vision.table import FACES

UNTIDY = 0.2  # the usual chance of a habit, each time that it could happen


def players(
    setup: Setup, equipment: Equipment, seed: int, untidiness: float = 0, cheating: float = 0
) -> Players[Any]:
    table = Tabletop(Random(seed), untidiness)
    kind: type[Players[Any]] = module_of(setup.game.name, "players").PLAYERS
    return kind(setup.start(), table, FACES[equipment.dice], equipment.sets == "1", cheating)
