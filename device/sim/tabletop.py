"""The physical table: where dice lie, where people sit, and the plain things that hands do.

Each action yields a `Moment` for each visit of an arm. `habits.py` builds the untidy ways on these.
"""

import math
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import count
from random import Random
from typing import Literal, NamedTuple

from vision.table import Die, Point

WIDTH, HEIGHT, EDGE = 1280, 720, 44.0
HAND_RADIUS = 2.4 * EDGE
_APART = 1.42 * EDGE  # centres this far apart never overlap, at any angle
_MARGIN = 1.5 * EDGE
_CLEAR_OF_CUP = 3.6 * EDGE
_SWAY_PX = 55  # of an entry, from one reach to the next

Gesture = Literal["none", "hand", "cup", "pour"]


class Stop(NamedTuple):
    """A hand stops at a place, and leaves the dice so."""

    at: Point
    dice: tuple[Die, ...]


class Arm(NamedTuple):
    seat: int
    entry: Point
    gesture: Gesture
    stops: tuple[Stop, ...]


class Cup(NamedTuple):
    """Standing mouth up, or a palm held open, with dice in it."""

    at: Point
    dice: tuple[Die, ...]


@dataclass(frozen=True)
class Moment:
    """The table at rest, and the arms that brought it there."""

    dice: tuple[Die, ...]
    seconds: float = 1.0  # for which it stays so
    arms: tuple[Arm, ...] = ()
    stays: bool = False  # the hand or cup is left resting at its last stop
    things: tuple[tuple[int, Point], ...] = ()  # glasses, caps and the like, by seed
    cups: tuple[Cup, ...] = ()
    light: float = 1.0
    shadow: Point | None = None  # of someone leaning over
    shift: Point = (0, 0)  # of the camera


def middle(dice: Sequence[Die]) -> Point:
    return sum(die.x for die in dice) / len(dice), sum(die.y for die in dice) / len(dice)


def on_the_border(degrees: float) -> Point:
    """Where the picture's border lies in that direction from its middle. 0 is left, 90 up."""
    across, down = -math.cos(math.radians(degrees)), -math.sin(math.radians(degrees))
    reach = 1 / max(abs(across) / (WIDTH / 2), abs(down) / (HEIGHT / 2))
    return WIDTH / 2 + across * reach, HEIGHT / 2 + down * reach


@dataclass
class Tabletop:
    rng: Random
    untidiness: float = 0.0  # the chance of each habit, each time that there is room for it
    seats: list[float] = field(default_factory=lambda: [0, 180])  # as for `on_the_border`
    halves: bool = True  # each side throws on its own half; otherwise anywhere
    pouring: float = 0.0  # the share of throws that are poured, not turned out under the cup
    prompted: Callable[[], bool] = lambda: False  # whether the referee is asking for a nudge
    acting: int | None = None  # whose arm it is, if not the owner's
    habits: Counter[str] = field(default_factory=Counter)
    lots: dict[int, list[Die]] = field(default_factory=lambda: {0: [], 1: []})  # by side
    spare: list[Die] = field(default_factory=list)
    cups: dict[int, Cup] = field(default_factory=dict)  # by side
    things: tuple[tuple[int, Point], ...] = ()
    light: float = 1.0
    shadow: Point | None = None
    shift: Point = (0, 0)
    ids: Iterator[int] = field(default_factory=lambda: count(1))

    def habit(self, name: str, scale: float = 1) -> bool:
        happens = self.rng.random() < self.untidiness * scale
        self.habits[name] += happens
        return happens

    @property
    def dice(self) -> list[Die]:
        return self.lots[0] + self.lots[1] + self.spare

    def moment(self, *arms: Arm, stays: bool = False, seconds: float = 1) -> Moment:
        cups = tuple(self.cups.values())
        return Moment(
            tuple(self.dice), seconds, arms, stays, self.things, cups, self.light, self.shadow, self.shift
        )

    def stop(self, at: Point) -> Stop:
        return Stop(at, tuple(self.dice))

    def arm(self, side: int, gesture: Gesture, *stops: Stop, seat: int | None = None) -> Arm:
        """It comes in near its seat: a player leans, and uses either hand."""
        seat = next(one for one in (seat, self.acting, side) if one is not None)
        x, y = on_the_border(self.seats[seat])
        sway = self.rng.gauss(0, _SWAY_PX)
        if min(x, WIDTH - x) < 1:
            return Arm(seat, (x, min(max(y + sway, 0), HEIGHT)), gesture, stops)
        return Arm(seat, (min(max(x + sway, 0), WIDTH), y), gesture, stops)

    def reach(self, side: int, gesture: Gesture, at: Point, seconds: float = 1) -> Moment:
        return self.moment(self.arm(side, gesture, self.stop(at)), seconds=seconds)

    def before_seat(self, seat: int, share: float) -> Point:
        """That share of the way from the middle of the table to a seat."""
        x, y = on_the_border(self.seats[seat])
        return WIDTH / 2 + (x - WIDTH / 2) * share, HEIGHT / 2 + (y - HEIGHT / 2) * share * 0.85

    def spot(self, side: int, room: float = 3.2 * EDGE) -> Point:
        """Somewhere clear to throw, if a little looking finds it."""
        across = (0.15 + side * 0.48, 0.37 + side * 0.48) if self.halves else (0.25, 0.75)
        taken = [(die.x, die.y) for die in self.dice] + [cup.at for cup in self.cups.values()]
        spots = [
            (WIDTH * self.rng.uniform(*across), HEIGHT * self.rng.uniform(0.25, 0.75)) for _ in range(12)
        ]
        return max(spots, key=lambda at: min(room, *(math.dist(at, one) for one in taken), room))

    def put(self, side: int, face: str, near: Point, spread: float = 1.1, angle: float | None = None) -> Die:
        """In the nearest free place that a little searching finds."""
        for attempt in count():
            reach = spread * EDGE + attempt * 1.5
            x, y = self.rng.gauss(near[0], reach), self.rng.gauss(near[1], reach)
            if (
                _MARGIN < x < WIDTH - _MARGIN
                and _MARGIN < y < HEIGHT - _MARGIN
                and not (self.halves and int(x > WIDTH / 2) != side)
                and all(math.dist((x, y), (die.x, die.y)) > _APART for die in self.dice)
                and all(math.dist((x, y), cup.at) > _CLEAR_OF_CUP for cup in self.cups.values())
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

    def jolt(self, dx: float = 0, dy: float = 0, degrees: float = 0) -> None:
        """Every die lies a little otherwise, so a camera takes each for a new one."""
        for lot in (*self.lots.values(), self.spare):
            lot[:] = [
                replace(
                    die,
                    x=die.x + dx,
                    y=die.y + dy,
                    angle=(die.angle + self.rng.gauss(0, degrees)) % 90,
                    id=next(self.ids),
                )
                for die in lot
            ]

    # What every player does

    def throwing(self, side: int, faces: str, spot: Point | None = None) -> Arm:
        spot = spot or self.spot(side)
        for face in faces:
            self.put(side, face, spot)
        return self.arm(side, "pour" if self.rng.random() < self.pouring else "cup", self.stop(spot))

    def throw(self, side: int, faces: str) -> Iterator[Moment]:
        yield self.moment(self.throwing(side, faces))

    def pick_up(self, side: int, faces: str | None = None) -> Iterator[Moment]:
        if taken := self.take(side, faces):
            yield self.reach(side, "hand", middle(taken), seconds=0.6)

    def lay_out(self, side: int, faces: str) -> Iterator[Moment]:
        spot = self.spot(side)
        for face in faces:
            self.put(side, face, spot, spread=0.6, angle=0)
        if faces:
            yield self.reach(side, "hand", spot)

    def turn(self, side: int, face: str, new: str, seconds: float = 1) -> Iterator[Moment]:
        (old,) = self.take(side, face)
        self.put(side, new, (old.x, old.y), spread=0.15)
        yield self.reach(side, "hand", (old.x, old.y), seconds)

    def slide(self, side: int, faces: str | None = None) -> Iterator[Moment]:
        if moved := self.take(side, faces):
            first, spot = self.stop(middle(moved)), self.spot(side)
            for die in moved:
                self.put(side, die.face, spot, spread=0.6, angle=0)
            yield self.moment(self.arm(side, "hand", first, self.stop(spot)))
