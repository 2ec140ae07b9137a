"""The physical table: where dice lie, and what hands do to them. Each action yields `Moment`s."""

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import count
from random import Random
from typing import Literal

from vision.table import Die

WIDTH, HEIGHT, EDGE = 1280, 720, 44.0
HAND_RADIUS = 2.4 * EDGE
_APART = 1.42 * EDGE  # centres this far apart never overlap, at any angle
_MARGIN = 1.5 * EDGE

Point = tuple[float, float]
Gesture = Literal["none", "hand", "cup"]


@dataclass(frozen=True)
class Moment:
    """The table at rest, and the gesture that brought it there."""

    dice: tuple[Die, ...]
    seconds: float = 1.0  # for which it stays so
    gesture: Gesture = "none"
    at: Point = (0, 0)
    stays: bool = False  # the hand or cup is left resting there
    things: tuple[tuple[int, Point], ...] = ()  # glasses, coins and the like, by seed
    light: float = 1.0
    shift: Point = (0, 0)  # of the camera


def middle(dice: list[Die]) -> Point:
    return sum(die.x for die in dice) / len(dice), sum(die.y for die in dice) / len(dice)


@dataclass
class Tabletop:
    rng: Random
    untidiness: float = 0.0  # the chance of each habit, each time that there is room for it
    habits: Counter[str] = field(default_factory=Counter)
    lots: dict[int, list[Die]] = field(default_factory=lambda: {0: [], 1: []})  # by side
    things: tuple[tuple[int, Point], ...] = ()
    light: float = 1.0
    shift: Point = (0, 0)
    ids: Iterator[int] = field(default_factory=lambda: count(1))

    def habit(self, name: str, scale: float = 1) -> bool:
        happens = self.rng.random() < self.untidiness * scale
        self.habits[name] += happens
        return happens

    @property
    def dice(self) -> list[Die]:
        return self.lots[0] + self.lots[1]

    def moment(
        self, gesture: Gesture = "none", at: Point = (0, 0), stays: bool = False, seconds: float = 1
    ) -> Moment:
        return Moment(tuple(self.dice), seconds, gesture, at, stays, self.things, self.light, self.shift)

    def _spot(self, side: int) -> Point:
        return WIDTH * (self.rng.uniform(0.15, 0.37) + side * 0.48), HEIGHT * self.rng.uniform(0.25, 0.75)

    def put(self, side: int, face: str, near: Point, spread: float = 1.3, angle: float | None = None) -> Die:
        """In the nearest free place that a little searching finds."""
        for attempt in count():
            reach = spread * EDGE + attempt * 1.5
            x, y = self.rng.gauss(near[0], reach), self.rng.gauss(near[1], reach)
            inside = _MARGIN < x < WIDTH - _MARGIN and _MARGIN < y < HEIGHT - _MARGIN
            if (
                inside
                and int(x > WIDTH / 2) == side
                and all(math.dist((x, y), (d.x, d.y)) > _APART for d in self.dice)
            ):
                break
        die = Die(face, x, y, EDGE, self.rng.uniform(0, 90) if angle is None else angle, id=next(self.ids))
        self.lots[side].append(die)
        return die

    def take(self, side: int, faces: str | None = None) -> list[Die]:
        """The dice that show these faces, or all."""
        lot, taken = self.lots[side], []
        for face in [die.face for die in lot] if faces is None else faces:
            taken.append(next(die for die in lot if die.face == face))
            lot.remove(taken[-1])
        return taken

    # What players do

    def throw(self, side: int, faces: str, with_the_other: bool = False) -> Iterator[Moment]:
        spot = self._spot(side)
        if len(faces) > 1 and not with_the_other and self.habit("die out of view", 0.5):
            for face in faces[1:]:
                self.put(side, face, spot)
            yield self.moment("cup", spot)
            self.put(side, faces[0], spot)
            yield self.moment("hand", spot)
        elif len(faces) > 1 and not with_the_other and self.habit("stacked die", 0.5):
            *_, under = [self.put(side, face, spot) for face in faces[1:]]
            on_top = replace(
                under,
                face=self.rng.choice(faces),
                x=under.x + 5,
                angle=(under.angle + 40) % 90,
                sure=False,
                id=next(self.ids),
            )
            self.lots[side].append(on_top)
            yield self.moment("cup", spot)
            self.lots[side].pop()
            self.put(side, faces[0], spot)
            yield self.moment("cup", spot)
        else:
            for face in faces:
                self.put(side, face, spot)
            if not with_the_other:
                yield self.moment("cup", spot)

    def pick_up(self, side: int, faces: str | None = None) -> Iterator[Moment]:
        faces = "".join(die.face for die in self.lots[side]) if faces is None else faces
        first = self.rng.randrange(1, len(faces)) if len(faces) > 1 and self.habit("two goes", 0.4) else 0
        for part in filter(None, (faces[:first], faces[first:])):
            at = middle(self.take(side, part))
            yield self.moment("hand", at)

    def lay_out(self, side: int, faces: str) -> Iterator[Moment]:
        spot = self._spot(side)
        for face in faces:
            self.put(side, face, spot, spread=0.6, angle=0)
        if faces:
            yield self.moment("hand", spot)

    def turn(self, side: int, face: str, new: str) -> Iterator[Moment]:
        (old,) = self.take(side, face)
        self.put(side, new, (old.x, old.y), spread=0.1)
        yield self.moment("hand", (old.x, old.y))

    def slide(self, side: int, faces: str | None = None) -> Iterator[Moment]:
        moved, spot = self.take(side, faces), self._spot(side)
        for die in moved:
            self.put(side, die.face, spot, spread=0.6, angle=0)
        if moved:
            yield self.moment("hand", spot)

    def fidget(self) -> Iterator[Moment]:
        """All the things that mean nothing."""
        side = self.rng.randrange(2)
        if self.lots[side] and self.habit("hand or cup resting", 0.4):
            yield self.moment(
                self.rng.choice(("hand", "cup")), middle(self.lots[side]), stays=True, seconds=3
            )
            yield self.moment()
        if self.lots[side] and self.habit("lining up", 0.4):
            yield from self.slide(side)
        if self.dice and self.habit("table knocked", 0.3):
            dx, dy = self.rng.uniform(-9, 9), self.rng.uniform(-9, 9)
            for lot in self.lots.values():
                lot[:] = [
                    replace(
                        d,
                        x=d.x + dx,
                        y=d.y + dy,
                        angle=(d.angle + self.rng.gauss(0, 8)) % 90,
                        id=next(self.ids),
                    )
                    for d in lot
                ]
            yield self.moment()
        if self.habit("camera bumped", 0.3):
            self.shift = self.rng.uniform(-14, 14), self.rng.uniform(-14, 14)
            for lot in self.lots.values():
                lot[:] = [replace(die, id=next(self.ids)) for die in lot]
            yield self.moment()
        if self.habit("light changed", 0.3):
            self.light = self.rng.uniform(0.55, 1.15)
            yield self.moment()
        if self.habit("things come and go", 0.3):
            place = self.rng.uniform(0.1, 0.9) * WIDTH, self.rng.choice((0.03, 0.97)) * HEIGHT
            self.things = (*self.things[-2:], (self.rng.randrange(10**6), place))
            yield self.moment("hand", place)
