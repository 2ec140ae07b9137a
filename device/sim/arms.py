"""How a simulated arm moves from frame to frame, and a plain drawing of it."""

import math
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import cv2
import numpy as np

from device.sim.tabletop import EDGE, HAND_RADIUS, Arm
from vision.inputs import Image
from vision.studio.render import paint
from vision.table import Die, Point

_TRAVEL_FRAMES, _STOP_FRAMES, _ROLL_FRAMES = 3, 3, 7
_POURED_FROM_EDGES = 5.0  # short of where the dice stop
_LEATHER, _INSIDE = (22, 36, 66), (12, 16, 26)

Colour = tuple[int, ...]


class Pose(NamedTuple):
    arm: Arm
    at: Point  # of the palm
    stops_made: int
    rolling: tuple[tuple[Die, Point], ...] = ()  # each with how far it still is from where it will stop


def _between(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def _toward(start: Point, end: Point, length: float) -> Point:
    return _between(start, end, length / max(math.dist(start, end), 1))


def poses(arm: Arm, before: Sequence[Die], stays: bool, resting: Sequence[Pose]) -> list[Pose]:
    """A frame each: in from beyond the border, or from where it rested, to each stop, and out."""
    inward = arm.stops[0].at if arm.stops else resting[0].at
    outside = _toward(arm.entry, inward, -2.2 * HAND_RADIUS)
    here, path = outside if arm.stops else inward, []
    for made, stop in enumerate(arm.stops):
        at = _toward(stop.at, arm.entry, _POURED_FROM_EDGES * EDGE) if arm.gesture == "pour" else stop.at
        path += [
            Pose(arm, _between(here, at, n / _TRAVEL_FRAMES), made) for n in range(1, _TRAVEL_FRAMES + 1)
        ]
        path += [Pose(arm, at, made + 1)] * (_STOP_FRAMES - 1)
        here = at
    if not stays:
        made = len(arm.stops)
        path += [
            Pose(arm, _between(here, outside, n / _TRAVEL_FRAMES), made) for n in range(1, _TRAVEL_FRAMES + 1)
        ]
    if arm.gesture == "pour" and arm.stops:
        thrown = [die for die in arm.stops[0].dice if die not in before]
        path += path[-1:] * (_TRAVEL_FRAMES + _ROLL_FRAMES - len(path))
        for n in range(_ROLL_FRAMES):
            share = (1 - n / _ROLL_FRAMES) * 0.7
            near = [die for die in thrown if math.dist((die.x, die.y), arm.stops[0].at) < 4 * EDGE]
            rolling = tuple((die, ((here[0] - die.x) * share, (here[1] - die.y) * share)) for die in near)
            path[_TRAVEL_FRAMES + n] = path[_TRAVEL_FRAMES + n]._replace(rolling=rolling)
    return path


@cache
def _looks(seat: int, seed: int) -> tuple[Colour, Colour]:
    """Skin and sleeve."""
    rng = np.random.default_rng([seed, seat])
    skin = paint.hsv(rng.uniform(0.03, 0.08), rng.uniform(0.25, 0.6), rng.uniform(0.3, 0.95))
    return tuple((skin * 255).astype(int).tolist()), tuple((paint.any_colour(rng) * 255).astype(int).tolist())


def draw(picture: Image, pose: Pose, scale: float, seed: int) -> None:
    skin, sleeve = _looks(pose.arm.seat, seed)
    stops = pose.arm.stops
    shoulder = _toward(pose.arm.entry, stops[0].at if stops else pose.at, -6 * HAND_RADIUS)
    palm = complex(*pose.at)
    along = palm - complex(*shoulder)
    along *= EDGE / max(abs(along), 1)

    def limb(start: complex, end: complex, width_edges: float, colour: Colour) -> None:
        ends = [(round(at.real * scale), round(at.imag * scale)) for at in (start, end)]
        width = round(width_edges * EDGE * scale)
        cv2.line(picture, ends[0], ends[1], [level * 0.6 for level in colour], width + 4)
        cv2.line(picture, ends[0], ends[1], colour, width)

    if pose.arm.gesture != "hand":
        limb(palm + along * 0.2, palm + along * 0.2, 5.4, _LEATHER)
    limb(complex(*shoulder), palm, 2.6, skin)
    limb(complex(*shoulder), palm - along * 6, 3.1, sleeve)
    for across, length in ((-1.4, 2.9), (-0.5, 3.3), (0.5, 3.3), (1.4, 3.0), (2.5, 0.9)):
        limb(palm + along * across * 0.6j, palm + along * (length + across * 1j), 0.85, skin)
    limb(palm - along * 0.3, palm + along * 0.3, 4.0, skin)


def draw_standing_cup(picture: Image, at: Point, scale: float) -> None:
    centre = round(at[0] * scale), round(at[1] * scale)
    for radius_edges, colour in ((2.7, _LEATHER), (2.4, _INSIDE)):
        cv2.circle(picture, centre, round(radius_edges * EDGE * scale), colour, -1, cv2.LINE_AA)
