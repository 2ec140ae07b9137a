"""The physical table: where dice lie, where people sit, and the plain things that hands do.

Each action yields a `Moment` for each thing that a hand does. `habits.py` builds untidy play from these
actions. Places are in the pixels of a picture from straight above, in which a die's edge is `EDGE` long.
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
_APART = 1.42 * EDGE  # centres this far apart never overlap, at any angle
_MARGIN = 1.5 * EDGE
_UNDER_A_CUP_EDGES, _ROLLED_EDGES = 0.5, 1.6  # how far the dice of a throw spread

Throwing = Literal["slam", "pour", "cast"]  # under the cup, out of it, or from the hand
Verb = Throwing | Literal["gather", "lift", "put", "slide", "turn", "brush", "cover"]


class Act(NamedTuple):
    """One thing that a hand does. Dice are gathered into the cup, and lifted into the hand."""

    seat: int
    sits_at: float  # degrees round the picture: 0 is left, and 90 up
    verb: Verb
    at: Point
    took: tuple[Die, ...] = ()
    left: tuple[Die, ...] = ()  # the dice that it leaves lying; any that it took and moved come last
    side: int = 0  # whose dice they are


@dataclass(frozen=True)
class Moment:
    """The table at rest, and what brought it there."""

    dice: tuple[Die, ...]
    seconds: float = 1.0  # how long the table stays so
    acts: tuple[Act, ...] = ()
    # Caps, coins and the like: a seed for each one's look, and its place.
    things: tuple[tuple[int, Point], ...] = ()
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
    untidiness: float = 0.0  # the chance of each habit, each time that it could happen
    seats: list[float] = field(default_factory=lambda: [0, 180])  # as for `on_the_border`
    halves: bool = True  # each side throws on its own half; otherwise anywhere
    ways: tuple[Throwing, ...] = ("slam",)  # the ways in which this table throws
    prompted: Callable[[], bool] = lambda: False  # whether the referee is asking for a nudge
    acting: int | None = None  # the seat whose arm acts, if not that of the dice's owner
    habits: Counter[str] = field(default_factory=Counter)
    # Each side's dice on the table.
    by_side: dict[int, list[Die]] = field(default_factory=lambda: {0: [], 1: []})
    spare: list[Die] = field(default_factory=list)
    things: tuple[tuple[int, Point], ...] = ()
    light: float = 1.0
    shadow: Point | None = None
    shift: Point = (0, 0)
    ids: Iterator[int] = field(default_factory=lambda: count(1))

    def habit(self, name: str, scale: float = 1) -> bool:
        """Whether the habit happens this time. `scale` multiplies its chance."""
        happens = self.rng.random() < self.untidiness * scale
        self.habits[name] += happens
        return happens

    @property
    def dice(self) -> list[Die]:
        return self.by_side[0] + self.by_side[1] + self.spare

    def moment(self, *acts: Act, seconds: float = 1) -> Moment:
        return Moment(tuple(self.dice), seconds, acts, self.things, self.light, self.shadow, self.shift)

    def act(
        self,
        side: int,
        verb: Verb,
        took: Sequence[Die] = (),
        left: Sequence[Die] = (),
        seat: int | None = None,
    ) -> Act:
        seat = next(one for one in (seat, self.acting, side) if one is not None)
        at = middle(left or took) if left or took else self.before_seat(seat, 0.8)
        return Act(seat, self.seats[seat], verb, at, tuple(took), tuple(left), side)

    def before_seat(self, seat: int, share: float) -> Point:
        """The point that is this share of the way from the middle of the table to a seat."""
        x, y = on_the_border(self.seats[seat])
        return WIDTH / 2 + (x - WIDTH / 2) * share, HEIGHT / 2 + (y - HEIGHT / 2) * share * 0.85

    def spot(self, side: int, room: float = 4 * EDGE) -> Point:
        """A place to throw: the clearest of a few that are tried at random."""
        across = (0.15 + side * 0.48, 0.37 + side * 0.48) if self.halves else (0.25, 0.75)
        spots = [
            (WIDTH * self.rng.uniform(*across), HEIGHT * self.rng.uniform(0.25, 0.75)) for _ in range(12)
        ]
        return max(spots, key=lambda at: min([room, *(math.dist(at, (die.x, die.y)) for die in self.dice)]))

    def put(self, side: int, face: str, near: Point, spread: float = 1.1, angle: float | None = None) -> Die:
        """Puts a new die in a free place near this point."""
        for attempt in count():
            reach = spread * EDGE + attempt * 1.5
            x, y = self.rng.gauss(near[0], reach), self.rng.gauss(near[1], reach)
            if (
                _MARGIN < x < WIDTH - _MARGIN
                and _MARGIN < y < HEIGHT - _MARGIN
                and not (self.halves and int(x > WIDTH / 2) != side)
                and all(math.dist((x, y), (die.x, die.y)) > _APART for die in self.dice)
            ):
                break
        die = Die(face, x, y, EDGE, self.rng.uniform(0, 90) if angle is None else angle, id=next(self.ids))
        self.by_side[side].append(die)
        return die

    def take(self, side: int, faces: str | None = None) -> list[Die]:
        """Removes the side's dice that show these faces, or all of them."""
        own, taken = self.by_side[side], []
        for face in [die.face for die in own] if faces is None else faces:
            taken.append(next(die for die in own if die.face == face))
            own.remove(taken[-1])
        return taken

    def replaced(self, side: int, die: Die, face: str, spread: float) -> Die:
        """Puts a die down again near where it lay, showing this face."""
        self.by_side[side].remove(die)
        return self.put(side, face, (die.x, die.y), spread)

    def jolt(self, dx: float = 0, dy: float = 0, degrees: float = 0) -> None:
        for own in (*self.by_side.values(), self.spare):
            own[:] = [
                replace(die, x=die.x + dx, y=die.y + dy, angle=(die.angle + self.rng.gauss(0, degrees)) % 90)
                for die in own
            ]

    # What every player does

    def throwing(self, side: int, faces: str, spot: Point | None = None) -> Act:
        spot, way = spot or self.spot(side), self.rng.choice(self.ways)
        spread = _UNDER_A_CUP_EDGES if way == "slam" else _ROLLED_EDGES
        return self.act(side, way, left=[self.put(side, face, spot, spread) for face in faces])

    def throw(self, side: int, faces: str) -> Iterator[Moment]:
        yield self.moment(self.throwing(side, faces))

    def pick_up(self, side: int, faces: str | None = None, verb: Verb = "gather") -> Iterator[Moment]:
        if taken := self.take(side, faces):
            yield self.moment(self.act(side, verb, taken), seconds=0.2)

    def lay_out(self, side: int, faces: str) -> Iterator[Moment]:
        spot = self.spot(side)
        if laid := [self.put(side, face, spot, spread=0.6, angle=0) for face in faces]:
            yield self.moment(self.act(side, "put", left=laid))

    def turn(self, side: int, face: str, new: str, seconds: float = 1) -> Iterator[Moment]:
        old = next(die for die in self.by_side[side] if die.face == face)
        yield self.moment(
            self.act(side, "turn", [old], [self.replaced(side, old, new, 0.15)]), seconds=seconds
        )

    def slide(self, side: int, faces: str | None = None) -> Iterator[Moment]:
        if moved := self.take(side, faces):
            spot = self.spot(side)
            laid = [self.put(side, die.face, spot, spread=0.6, angle=0) for die in moved]
            yield self.moment(self.act(side, "slide", moved, laid))
