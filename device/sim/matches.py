"""A simulated match of any game, and the still tables that a camera would report of it."""

import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from random import Random
from typing import Any

from device.games import FOLDERS
from device.journal.match import Equipment
from device.sim.players import Players
from device.sim.tabletop import HAND_RADIUS, HEIGHT, WIDTH, Moment, Tabletop
from rules.setup import Setup
from vision.table import FACES, Die, Region, StillTable

UNTIDY = 0.2  # enough for each habit to turn up in at least one hand in ten
GESTURE_S = 0.8


def players(
    setup: Setup, equipment: Equipment, seed: int, untidiness: float = 0, cheating: float = 0
) -> Players[Any]:
    table = Tabletop(Random(seed), untidiness)
    return FOLDERS[setup.game.name].players(
        setup.start(), table, FACES[equipment.dice], equipment.sets == "1", cheating
    )


def _in_view(moment: Moment) -> list[Die]:
    """A die with another on top of it does not show."""
    on_top = [die for die in moment.dice if not die.sure]
    showing = [
        die for die in moment.dice if not die.sure or all(die.widths_from(other) > 0.5 for other in on_top)
    ]
    return [replace(die, x=die.x + moment.shift[0], y=die.y + moment.shift[1]) for die in showing]


def still_tables(
    moments: Iterable[Moment],
    rng: Random,
    misreads: float = 0,
    asks_for_a_nudge: Callable[[], bool] = lambda: False,
) -> Iterator[StillTable]:
    """In a share `misreads` of the tables one die is missed or doubtful.

    The next table has it right again. Players who are asked to nudge it do so before playing on.
    """
    time, ids, spare_id = 0.0, dict[int, int](), 10**9
    for moment in moments:
        time += GESTURE_S
        dice = [replace(die, id=ids.get(die.id, die.id)) for die in _in_view(moment)]
        x, y = moment.at
        hidden = tuple(
            die for die in dice if moment.stays and math.dist((die.x, die.y), moment.at) < HAND_RADIUS
        )
        covered = (Region(x - HAND_RADIUS, y - HAND_RADIUS, x + HAND_RADIUS, y + HAND_RADIUS),) * moment.stays
        table = StillTable(
            time, WIDTH, HEIGHT, tuple(die for die in dice if die not in hidden), hidden, (), covered
        )
        if table.dice and rng.random() < misreads:
            victim = rng.choice(table.dice)
            true_id = next(die.id for die in moment.dice if ids.get(die.id, die.id) == victim.id)
            spare_id += 2
            ids[true_id] = spare_id
            rest = tuple(die for die in table.dice if die is not victim)
            doubtful = replace(victim, face=rng.choice(dice).face, sure=False, id=spare_id + 1)
            yield replace(table, dice=(*rest, doubtful) if rng.random() < 0.5 else rest)
            if asks_for_a_nudge():
                yield replace(table, time=time + GESTURE_S, dice=(*rest, replace(victim, id=spare_id)))
        else:
            yield table
        time += moment.seconds
