"""A person's arm and jointed hand, as the spheres that fill it."""

import math
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from vision.studio.render.paint import Pixels

Vector = tuple[float, float, float]

_UP = np.array([0.0, 0, 1])
_FOREARM_EDGES, _UPPER_ARM_EDGES = 16.0, 18.0
_SHOULDER_HEIGHT_EDGES, _SHOULDERS_APART_EDGES = 20.0, 21.0
_SPHERES_APART, _MOST_APART_EDGES = 0.65, 0.75  # the first is a share of their radius
# From the index to the little finger: the knuckle, forward of the wrist and toward the thumb; and the length.
_FINGERS = ((5.9, 1.75, 5.0), (6.1, 0.55, 5.5), (5.8, -0.62, 5.1), (5.2, -1.7, 4.1))
_BONE_SHARES, _BONE_DEGREES = (0.46, 0.3, 0.24), (78, 95, 55)  # of a finger, and its joints in a fist


class Pose(NamedTuple):
    """All are plain numbers, so that one pose can be blended into another. Angles are in degrees."""

    x: float = 0
    y: float = 0
    z: float = 0  # x, y and z are where the hand's `anchor` is
    reach: float = 6  # the anchor: forward of the wrist,
    beside: float = 0  # ... toward the thumb,
    below: float = 0  # ... and out from the palm
    roll: float = 0  # 0 is palm down, and 90 thumb up
    pitch: float = 0  # fingers down
    yaw: float = 0  # toward the thumb
    forefinger: float = 0.1  # 0 is straight, and 1 curled into a fist
    others: float = 0.1
    thumb: float = 0.2
    spread: float = 8  # between fingers
    elbow: float = 0.6  # 0 hangs down, and 1 is as far out as it is down

    def toward(self, other: "Pose", share: float) -> "Pose":
        return Pose(*(mine + (theirs - mine) * share for mine, theirs in zip(self, other, strict=True)))

    def at(self, x: float, y: float, z: float) -> "Pose":
        return self._replace(x=x, y=y, z=z)


FLAT = Pose(z=1, forefinger=0.08, others=0.1)
COVERING = Pose(z=1.9, reach=6.5, forefinger=0.22, others=0.25, spread=10, pitch=-5)
GRASPING = Pose(z=0.8, reach=6.5, below=2.2, forefinger=0.6, others=0.65, thumb=0.7, spread=2, pitch=5)
FIST = Pose(z=1, reach=5.5, below=1.8, forefinger=1, others=1, thumb=0.9, spread=0, roll=25)
PINCHING = Pose(
    z=0.8, reach=7.6, beside=1.7, below=3, forefinger=0.5, others=0.7, thumb=0.8, spread=3, pitch=12
)
POINTING = Pose(z=1.2, reach=10.6, beside=1.9, below=0.6, forefinger=0.06, others=0.95, thumb=0.7, pitch=18)
OPEN_PALM = Pose(z=1.6, reach=4.5, below=0.9, roll=165, forefinger=0.2, others=0.2, spread=3)
ROUND_A_CUP = Pose(reach=5.4, below=3.1, roll=85, forefinger=0.42, others=0.42, thumb=0.45, spread=4)
OVER_A_CUP = Pose(reach=4.6, below=3.8, forefinger=0.45, others=0.45, thumb=0.5, spread=14)


@dataclass(frozen=True)
class Build:
    size: float = 1  # of the hand
    girth: float = 1
    cuff: float | None = 1.5  # from the wrist to the sleeve; None for a bare arm
    slack: float = 0.35  # between the arm and its sleeve


class Limb(NamedTuple):
    """Rows of x, y, z and radius."""

    hand: Pixels
    forearm: Pixels
    sleeve: Pixels


def _unit(vector: Pixels) -> Pixels:
    return np.asarray(vector / (math.hypot(*vector) + 1e-9))


def _chain(*joints: tuple[Pixels, float]) -> Pixels:
    """Spheres from joint to joint. Each has a place and a radius."""
    parts = []
    for (start, first), (end, last) in pairwise(joints):
        count = int(math.dist(start, end) / min(_SPHERES_APART * min(first, last), _MOST_APART_EDGES)) + 2
        ends = np.array([[*start, first], [*end, last]])
        parts.append(ends[0] + np.arange(count)[:, None] * ((ends[1] - ends[0]) / (count - 1)))
    return np.concatenate(parts)


def _hand(pose: Pose, girth: float) -> Pixels:
    """The hand's spheres, in its own frame: forward of the wrist, toward the thumb, and out from the palm."""
    parts = []
    for number, (forward, beside, length) in enumerate(_FINGERS):
        at, bend = np.array([forward, beside, 0]), 0.0
        fan, curl = math.radians(pose.spread * (1.3 - number)), pose.others if number else pose.forefinger
        parts.append(_chain((np.array([0.5, beside * 0.45, 0]), 1.2 * girth), (at, 0.82 * girth)))
        joints = [(at, 0.66 * girth)]
        for share, degrees, radius in zip(_BONE_SHARES, _BONE_DEGREES, (0.58, 0.52, 0.45), strict=True):
            bend += math.radians(degrees * curl)
            way = np.array([math.cos(bend) * math.cos(fan), math.cos(bend) * math.sin(fan), math.sin(bend)])
            joints.append((at := at + way * share * length, radius * girth))
        parts.append(_chain(*joints))
    stretched = np.array([(1.2, 1.1, 0.3), (3, 3.1, 0.5), (4.6, 4.3, 0.6), (5.9, 5.1, 0.6)])
    opposed = np.array([(1.2, 1.1, 0.3), (3.2, 2.3, 1.6), (5.1, 2.1, 2.6), (6.6, 1.6, 3)])
    thumb = stretched + (opposed - stretched) * pose.thumb
    radii = (radius * girth for radius in (1.25, 0.8, 0.64, 0.52))
    return np.concatenate([*parts, _chain(*zip(thumb, radii, strict=True))])


def _elbow(shoulder: Pixels, wrist: Pixels, outward: Pixels, lift: float) -> tuple[Pixels, Pixels]:
    """The shoulder, leaning in if the wrist is out of reach, and the elbow."""
    along, apart = _unit(shoulder - wrist), math.dist(shoulder, wrist)
    apart = min(max(apart, 8), 0.93 * (_FOREARM_EDGES + _UPPER_ARM_EDGES))
    run = (_FOREARM_EDGES**2 - _UPPER_ARM_EDGES**2 + apart**2) / (2 * apart)
    pull = outward * lift - _UP
    elbow = wrist + along * run + _unit(pull - along * (pull @ along)) * math.sqrt(_FOREARM_EDGES**2 - run**2)
    elbow[2] = max(elbow[2], 2.6)
    return wrist + along * apart, elbow


def limb(seat: tuple[float, float], right: bool, pose: Pose, build: Build) -> Limb:
    """`seat` is under the person's chest. He faces the middle of the table."""
    facing = _unit(np.array([-seat[0], -seat[1], 0]))
    outward = np.array([-facing[1], facing[0], 0]) * (1 if right else -1)
    shoulder = np.array([*seat, _SHOULDER_HEIGHT_EDGES]) + outward * _SHOULDERS_APART_EDGES / 2
    anchor = np.array(pose[:3])
    heading = _unit((anchor - shoulder - outward * 5 * pose.elbow) * (1, 1, 0))
    inward = np.array([heading[1], -heading[0], 0]) * (1 if right else -1)
    roll, pitch, yaw = map(math.radians, (pose.roll, pose.pitch, pose.yaw))
    heading, inward = (
        heading * math.cos(yaw) + inward * math.sin(yaw),
        inward * math.cos(yaw) - heading * math.sin(yaw),
    )
    forward = heading * math.cos(pitch) - _UP * math.sin(pitch)
    down = -_UP * math.cos(pitch) - heading * math.sin(pitch)
    axes = np.array(
        [
            forward,
            inward * math.cos(roll) - down * math.sin(roll),
            down * math.cos(roll) + inward * math.sin(roll),
        ]
    )
    wrist = anchor - np.array([pose.reach, pose.beside, pose.below]) @ axes * build.size
    hand = _hand(pose, build.girth) * build.size
    hand[:, :3] = hand[:, :3] @ axes + wrist
    hand[:, 2] = np.maximum(hand[:, 2], hand[:, 3])  # fingers bend on the table, and do not go through it
    wrist[2] = max(wrist[2], 1.3)

    shoulder, elbow = _elbow(shoulder, wrist, outward, pose.elbow)
    thick, back = build.size * build.girth, _unit(elbow - wrist)

    def arm_from(start: float, slack: float) -> Pixels:
        joints = [(wrist + back * start, 1.5 * thick + start * 0.09 + slack)]
        joints += [(wrist + back * 11, 2.45 * thick + slack)] * (start < 10)
        return _chain(*joints, (elbow, 2.6 * thick + slack), (shoulder, 3.1 * thick + slack))

    if build.cuff is None:
        return Limb(hand, arm_from(0.6, 0), np.zeros((0, 4)))
    bare = _chain(
        (wrist + back * 0.6, 1.5 * thick), (wrist + back * (build.cuff + 1), 1.5 * thick + build.cuff * 0.08)
    )
    return Limb(hand, bare, arm_from(min(build.cuff + 1.5, _FOREARM_EDGES - 1), build.slack))


def torso(seat: tuple[float, float]) -> Pixels:
    across = _unit(np.array([-seat[1], seat[0], 0]))
    return np.concatenate(
        [
            _chain(
                (np.array([*seat, -4]) + across * side * 0.8, 7), (np.array([*seat, 17]) + across * side, 7)
            )
            for side in (-4, 0, 4)
        ]
    )
