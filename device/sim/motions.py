"""How a hand, a cup and a die move through time on the stage. Lengths are in die edges."""

import math
from bisect import bisect_right
from dataclasses import dataclass, field
from typing import NamedTuple

from device.sim.tabletop import EDGE, HEIGHT, WIDTH
from vision.reading.inputs import Part
from vision.studio.stage.body import Pose, Vector
from vision.studio.stage.looks import Vessel
from vision.studio.stage.stage import Arm, Cube, Seat, Standing
from vision.table import FACES, Die, Point

SHUTTER_S = 1 / 50
_EDGES_A_SECOND, _LEAST_MOVE_S = 60.0, 0.2  # a hand's speed, and its quickest move
_KEYS_KEPT = 60  # a hand keeps this many past poses, which is more than any frame still needs
_BOUNCES = 2.5


def on_stage(x: float, y: float) -> Point:
    """Converts the tabletop's pixels to the stage's die edges."""
    return (x - WIDTH / 2) / EDGE, (y - HEIGHT / 2) / EDGE


def cube(die: Die) -> Cube:
    """The die on the stage. A doubtful die lies on top of another."""
    top = next(six.index(die.face) for six in FACES.values() if die.face in six)
    return Cube(top, (*on_stage(die.x, die.y), 0.5 if die.sure else 1.5), math.radians(die.angle))


def _eased(share: float) -> float:
    return share * share * (3 - 2 * share)


def _between(start: Vector, end: Vector, share: float) -> Vector:
    x, y, z = (a + (b - a) * share for a, b in zip(start, end, strict=True))
    return x, y, z


def _step(start: Vector, end: Vector) -> Vector:
    return end[0] - start[0], end[1] - start[1], end[2] - start[2]


@dataclass(eq=False)
class Hand:
    person: int
    seat: Seat
    right: bool
    rest: Pose
    free_at: float = 0  # when the hand finishes its last task; after that it only returns to rest
    _keys: list[tuple[float, Pose]] = field(default_factory=list)  # key frames: a time, and the pose then

    def pose(self, time: float) -> Pose:
        after = bisect_right(self._keys, time, key=lambda key: key[0])
        if not 0 < after < len(self._keys):
            return self._keys[max(0, after - 1)][1] if self._keys else self.rest
        (start, first), (end, last) = self._keys[after - 1 : after + 1]
        return first if first == last else first.toward(last, _eased((time - start) / (end - start)))

    def arm(self, time: float) -> Arm:
        pose = self.pose(time)
        return Arm(self.person, self.seat, self.right, pose, _step(pose[:3], self.pose(time + SHUTTER_S)[:3]))

    def begin(self, time: float) -> "Hand":
        """Starts a task at this time or once the hand is free, and cancels its return to rest."""
        self.free_at = max(time, self.free_at)
        pose = self.pose(self.free_at)
        self._keys = [key for key in self._keys[-_KEYS_KEPT:] if key[0] < self.free_at]
        self._keys.append((self.free_at, pose))
        return self

    def move(self, pose: Pose, seconds: float | None = None) -> float:
        """Moves the hand to this pose, and returns the time at which it arrives."""
        self.free_at += (
            seconds or _LEAST_MOVE_S + math.dist(pose[:3], self._keys[-1][1][:3]) / _EDGES_A_SECOND
        )
        self._keys.append((self.free_at, pose))
        return self.free_at

    def hold(self, seconds: float) -> float:
        return self.move(self._keys[-1][1], seconds)

    def go_back(self) -> None:
        done, last = self.free_at, self._keys[-1][1]
        self.move(last._replace(z=last.z + 2.5), 0.15)
        self.move(self.rest)
        self.free_at = done


@dataclass(eq=False)
class Cup:
    """A cup or a glass. While a hand holds it, it tips as the hand rolls."""

    look: Vessel
    home: Point
    free_at: float = 0
    _states: list[tuple[float, Hand | Point]] = field(default_factory=list)
    _counts: list[tuple[float, int]] = field(default_factory=list)  # from when it holds how many dice

    def __post_init__(self) -> None:
        self._states, self._counts = [(-math.inf, self.home)], [(-math.inf, 0)]

    def pass_to(self, holder: Hand | Point, time: float) -> None:
        self._states, self.free_at = [*self._states[-3:], (time, holder)], time
        if not isinstance(holder, Hand):
            self.home = holder

    def fill(self, count: int, time: float) -> None:
        """Adds so many dice at this time. A count of 0 empties the cup."""
        self._counts = [*self._counts[-5:], (time, count and min(5, self._counts[-1][1] + count))]
        self.free_at = max(self.free_at, time)

    def standing(self, time: float) -> Standing:
        holder = next(state for since, state in reversed(self._states) if since <= time)
        if not isinstance(holder, Hand):
            return Standing(self.look, (*holder, self.look.height / 2))
        arm = holder.arm(time)
        tip = math.radians(90 - arm.pose.roll)
        way = math.atan2(arm.pose.y - arm.seat[1], arm.pose.x - arm.seat[0]) + (-1.3 if arm.right else 1.3)
        axis = math.sin(tip) * math.cos(way), math.sin(tip) * math.sin(way), math.cos(tip)
        return Standing(self.look, arm.pose[:3], axis, arm.person, arm.speed)

    def dice(self, time: float) -> list[Cube]:
        cup, count = self.standing(time), next((n for since, n in reversed(self._counts) if since <= time), 0)
        x, y, z = (at - way * (self.look.height / 2 - 0.6) for at, way in zip(cup.at, cup.axis, strict=True))
        places = [(0.6, 0.45, 0), (-0.6, -0.45, 0), (-0.45, 0.7, 0), (0.45, -0.7, 0), (0, 0, 1)]
        return [
            Cube(n + 1, (x + dx, y + dy, z + dz), 0.6, held=Part.CUP, speed=cup.speed)
            for n, (dx, dy, dz) in enumerate(places[: count * (cup.axis[2] > 0.9)])
        ]


class Travel(NamedTuple):
    """A die on its way to where it will lie: pushed along or, with a `spin` in radians, bouncing."""

    start: Vector
    end: Cube
    since: float
    until: float
    spin: float = 0

    def _at(self, time: float) -> Vector:
        share = min(1, (time - self.since) / (self.until - self.since))
        if not self.spin:
            return _between(self.start, self.end.at, _eased(share))
        x, y, _ = _between(self.start, self.end.at, 1 - (1 - share) ** 2)
        height = (self.start[2] - 0.2) * (1 - share) ** 2 * abs(math.cos(math.pi * _BOUNCES * share))
        return x, y, self.end.at[2] + height

    def cube(self, time: float) -> Cube:
        at, (dx, dy, _) = self._at(time), _step(self.start, self.end.at)
        left = (
            self.spin * ((self.until - time) / (self.until - self.since)) ** 1.5 / (math.hypot(dx, dy) + 1e-6)
        )
        return self.end._replace(
            at=at, tumble=(dy * left, -dx * left, 0), speed=_step(at, self._at(time + SHUTTER_S))
        )
