"""The still tables that a camera would report of simulated play, without any pixels, and with its errors."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import count
from random import Random

from device.sim.tabletop import HAND_RADIUS, HEIGHT, WIDTH, Arm, Moment, on_the_border
from rules.dice import PIPS, POKER
from vision.table import Die, Reach, Region, StillTable

GESTURE_S = 0.8
_SECOND_LOOK_S = 0.4


@dataclass(frozen=True)
class Errors:
    """Shares of tables, and of throws."""

    missed_or_doubtful: float = 0  # one die; the next table has it right again
    misread: float = 0  # one die, with confidence; likewise, or at the second look that a new die gets
    wrong_arm: float = 0  # the throw comes with no arm, or with one from anywhere else


@dataclass
class Camera:
    rng: Random = field(default_factory=Random)
    errors: Errors = Errors()
    sees_arms: bool = True
    time: float = 0
    _lying: tuple[Die, ...] = ()
    _ids: dict[int, int] = field(default_factory=dict)  # a die that was lost for a table is a new one after
    _serials: Iterator[int] = field(default_factory=lambda: count(10**9))

    def tables(self, moments: Iterable[Moment]) -> Iterator[StillTable]:
        for moment in moments:
            yield from self._with_errors(moment, self._table(moment))
            self.time += moment.seconds

    def _table(self, moment: Moment) -> StillTable:
        began, before = self.time, {die.id: die for die in self._lying}
        self.time += GESTURE_S * max([1, *(len(arm.stops) for arm in moment.arms)])
        self._lying = tuple(self._in_view(moment.dice, moment))
        came = [die for die in self._lying if die.id not in before]
        reaches = []
        for arm in moment.arms:
            there = {die.id for stop in arm.stops for die in self._in_view(stop.dice, moment)}
            its, came = [die for die in came if die.id in there], [die for die in came if die.id not in there]
            reaches += self._reach(arm, began, its, frozenset(before.keys() - there if arm.stops else ()))
        dice = tuple(replace(die, id=self._ids.get(die.id, die.id)) for die in self._lying)
        table = StillTable(self.time, WIDTH, HEIGHT, dice, reaches=tuple(reaches) * self.sees_arms)
        if not moment.stays:
            return table
        x, y = moment.arms[0].stops[-1].at
        hidden = tuple(die for die in dice if math.dist((die.x, die.y), (x, y)) < HAND_RADIUS)
        cover = Region(x - HAND_RADIUS, y - HAND_RADIUS, x + HAND_RADIUS, y + HAND_RADIUS)
        return replace(
            table, dice=tuple(die for die in dice if die not in hidden), hidden=hidden, covered=(cover,)
        )

    def _in_view(self, dice: tuple[Die, ...], moment: Moment) -> Iterator[Die]:
        """A die with another on top of it does not show."""
        on_top, (dx, dy) = [die for die in dice if not die.sure], moment.shift
        for die in dice:
            if not die.sure or all(die.widths_from(other) > 0.5 for other in on_top):
                yield replace(die, x=die.x + dx, y=die.y + dy) if dx or dy else die

    def _reach(self, arm: Arm, began: float, came: list[Die], took: frozenset[int]) -> list[Reach]:
        entry, brought = arm.entry, frozenset(self._ids.get(die.id, die.id) for die in came)
        if came and arm.gesture != "hand" and self.rng.random() < self.errors.wrong_arm:
            if self.rng.random() < 0.5:
                return []
            entry = on_the_border(self.rng.uniform(0, 360))
        dwelt, rolled = (
            tuple(stop.at for stop in arm.stops),
            brought if arm.gesture == "pour" else frozenset(),
        )
        return [Reach(next(self._serials), began, entry, dwelt, brought, rolled, took)]

    def _with_errors(self, moment: Moment, table: StillTable) -> Iterator[StillTable]:
        draw, errors = self.rng.random(), self.errors
        if not table.dice or draw >= errors.missed_or_doubtful + errors.misread:
            yield table
            return
        victim = self.rng.choice(table.dice)
        true_id = next(die.id for die in moment.dice if self._ids.get(die.id, die.id) == victim.id)
        self._ids[true_id] = next(self._serials)
        rest = tuple(die for die in table.dice if die is not victim)
        face = self.rng.choice((PIPS if victim.face in PIPS else POKER).replace(victim.face, ""))
        wrong = replace(victim, face=face, sure=victim.sure and draw < errors.misread, id=next(self._serials))
        reaches = tuple(
            replace(one, brought=one.brought | {wrong.id}) if victim.id in one.brought else one
            for one in table.reaches
        )
        missed = not wrong.sure and self.rng.random() < 0.5
        yield replace(table, dice=rest if missed else (*rest, wrong), reaches=reaches)
        if wrong.sure and any(victim.id in one.brought for one in table.reaches) + (not table.reaches):
            right = replace(victim, id=self._ids[true_id])
            yield replace(table, time=table.time + _SECOND_LOOK_S, dice=(*rest, right), reaches=())
