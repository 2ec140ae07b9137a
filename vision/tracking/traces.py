"""Looks back over the last few seconds at one die's place: how the die came, and with whose arm.

Places here are in cells of the motion gate.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise

import cv2
import numpy as np

from vision.image import Image
from vision.reading.inputs import Part
from vision.table import UNSEEN, Arm, Colour
from vision.tracking import motion
from vision.tracking.people import Snapshot

_OVER_EDGES, _BESIDE_EDGES = 0.6, 1.2  # from a die's middle to a thing that covers it, or that may touch it
_HAND_EDGES, _POUR_EDGES, _THROW_EDGES = 4.5, 6.0, 18.0  # the furthest from a die to the hand or the cup
_SAME_LOOK = 0.65  # the least correlation between two pictures of a die that lies still
_ROLL_S = 1.2  # the longest from the cup to rest
_BARE_SNAPSHOTS = 2  # a die rolled in if its place was in view and bare for so many just before it came
_LEAST_FACES = 5.0  # the area of a hand or a cup, in die faces
_CUP_SNAPSHOTS = 2  # in fewer, a fist can pass for a cup
_FEW_SNAPSHOTS = 4
_BRIEF_S = 0.5  # a hand that puts a die down is over its place for longer
_ARM_SNAPSHOTS = 8  # at most
_SAME_WAY = 0.6  # the cosine between two ways to one seat
_SEATS_AWAY = 0.85  # how far seats are from the middle of the picture, as a share of its longer side

# The chance that a die was thrown, by how it came.
FROM_A_CUP, ROLLED_IN, BESIDE_A_CUP, LET_FALL, FROM_A_HAND = 0.995, 0.985, 0.95, 0.7, 0.05


@dataclass(frozen=True)
class Trace:
    """How a die came to its place. With no film to look back on, nothing is known."""

    began: float  # when its place was last seen without it
    thrown: float = UNSEEN
    arm: Arm | None = None
    hand_s: float | None = None  # for how long a hand was at the place just before


class Place:
    def __init__(self, x: float, y: float, edge: float, cell_px: float) -> None:
        """`x`, `y` and `edge` are a die's, in frame pixels. `cell_px` is a cell's width in those."""
        self.x, self.y, self.edge = x / cell_px - 0.5, y / cell_px - 0.5, edge / cell_px
        self.cell, self.over, self.beside = map(self.within, (0, _OVER_EDGES, _BESIDE_EDGES))

    def within(self, edges: float) -> tuple[slice, slice]:
        reach = edges * self.edge
        rows, columns = (
            slice(max(0, round(at - reach)), max(0, round(at + reach)) + 1) for at in (self.y, self.x)
        )
        return rows, columns

    def is_covered(self, parts: Image) -> bool:
        return bool(np.count_nonzero(parts[self.over]))

    def is_beside_something(self, parts: Image) -> bool:
        return bool(np.count_nonzero(parts[self.beside]))

    def patch(self, small: Image) -> Image:
        side = max(5, round(1.5 * self.edge * motion.CELL_PX))
        x, y = ((at + 0.5) * motion.CELL_PX - 0.5 for at in (self.x, self.y))
        return cv2.getRectSubPix(small, (side, side), (x, y))

    def hand_seconds(self, snapshots: Sequence[Snapshot]) -> float:
        return sum(
            b.time - a.time for a, b in pairwise(snapshots) if (b.parts[self.beside] == Part.HAND).any()
        )

    def nearest(self, cells: Image) -> tuple[float, Image]:
        """How many edges away the nearest of these cells is, and where."""
        places = np.argwhere(cells)[:, ::-1]
        if not len(places):
            return math.inf, places
        distances = np.hypot(*(places - (self.x, self.y)).T) / self.edge
        return float(distances.min()), places[distances.argmin()]


def trace(place: Place, snapshots: Sequence[Snapshot]) -> Trace:
    """Works out how a die came to this place, where it lies in the last of the snapshots."""
    patch_now = place.patch(snapshots[-1].thumbnail)

    @cache
    def is_there(n: int) -> bool:
        return bool(
            cv2.matchTemplate(place.patch(snapshots[n].thumbnail), patch_now, cv2.TM_CCOEFF_NORMED)[0, 0]
            > _SAME_LOOK
        )

    def is_bare(n: int) -> bool:
        return not place.is_beside_something(snapshots[n].parts) and not is_there(n)

    def ends_a_rest(n: int) -> bool:
        """Whether something came near here after the place had long been in plain view.

        What lay there until then was another die, or this one before it was turned.
        """
        plain = [
            not place.is_beside_something(one.parts) for one in snapshots[max(0, n - _FEW_SNAPSHOTS) : n + 2]
        ]
        return plain == [True] * (_FEW_SNAPSHOTS + 1) + [False] and n + _FEW_SNAPSHOTS < len(snapshots)

    last_bare = next((n for n in reversed(range(len(snapshots))) if is_bare(n) or ends_a_rest(n)), 0)
    first = next(filter(is_there, range(last_bare, len(snapshots))), len(snapshots) - 1)
    rolled = first - last_bare == 1 and all(map(is_bare, range(max(0, first - _BARE_SNAPSHOTS), first)))
    # A fingertip that drags or turns a die may go unseen for a snapshot or two, but not all along.
    rolled &= (
        place.hand_seconds([one for one in snapshots if abs(one.time - snapshots[first].time) < _BRIEF_S])
        < _BRIEF_S / 2
    )
    if not rolled:  # a die that is only turned may look as it did, so all that came near since counts
        first = max((n for n, one in enumerate(snapshots) if place.is_covered(one.parts)), default=first)
    began, came = snapshots[last_bare].time, snapshots[first].time
    before = [one for one in snapshots if min(began, came - _ROLL_S) <= one.time <= came]
    hand_s = 0 if rolled else place.hand_seconds([one for one in snapshots if one.time >= began])

    # What has stood in one place all this while threw nothing.
    standing = np.logical_and.reduce([one.parts for one in snapshots[::_FEW_SNAPSHOTS]])
    cups = _sightings(place, before, Part.TIPPED_CUP, _THROW_EDGES if rolled else _POUR_EDGES, standing)
    briefly = hand_s < _BRIEF_S
    if len(cups) >= _CUP_SNAPSHOTS:
        came_out = rolled or cups[_CUP_SNAPSHOTS - 1][0] < _OVER_EDGES
        return Trace(
            began,
            FROM_A_CUP if came_out else BESIDE_A_CUP if briefly or len(cups) > _FEW_SNAPSHOTS else UNSEEN,
            _arm(place, cups),
            hand_s,
        )
    hands = _sightings(place, before, Part.HAND, _THROW_EDGES if rolled else _BESIDE_EDGES, standing)
    if not hands:
        return Trace(began, UNSEEN, None, hand_s)
    return Trace(
        began, ROLLED_IN if rolled else LET_FALL if briefly else FROM_A_HAND, _arm(place, hands), hand_s
    )


_Sighting = tuple[float, Image, Snapshot]  # how many edges from the die, where, and when


def _sightings(
    place: Place, snapshots: Sequence[Snapshot], part: Part, edges: float, standing: Image
) -> list[_Sighting]:
    """The times that a moving hand or cup was within so many `edges` of the place, the nearest first."""
    found = []
    for one in snapshots:
        cells = (one.parts == part) & one.active & ~standing
        if np.count_nonzero(cells[place.within(edges + _HAND_EDGES)]) >= _LEAST_FACES * place.edge**2:
            found.append((*place.nearest(cells), one))
    return sorted((one for one in found if one[0] < edges), key=lambda one: one[0])


def _arm(place: Place, sightings: Sequence[_Sighting]) -> Arm | None:
    """Another hand may pass through a snapshot or two, so the arm is the one that most agree on."""
    step = -(-len(sightings) // _ARM_SNAPSHOTS)
    near = [one for one in sightings if one[0] < sightings[0][0] + _HAND_EDGES][::step]
    arms = [arm for _, at, snapshot in near if (arm := _arm_at(at, place.edge, snapshot))]
    if not arms:
        return None
    usual = min(arms, key=lambda arm: sum(map(arm.degrees_from, arms)))
    arms = sorted(arms, key=usual.degrees_from)[: max(1, 2 * len(arms) // 3)]
    way = np.exp(1j * np.radians([arm.bearing for arm in arms])).sum()
    skin = _median([arm.skin for arm in arms if arm.skin])
    sleeve = _median([arm.sleeve for arm in arms if arm.sleeve])
    return Arm(float(np.angle(way, deg=True)) % 360, skin, sleeve)


def _arm_at(at: Image, edge: float, snapshot: Snapshot) -> Arm | None:
    """The arm whose hand, or cup, is at this cell."""
    places = np.argwhere(snapshot.parts)[:, ::-1]
    rows, columns = places.T[::-1]
    parts, ways, offsets = (
        snapshot.parts[rows, columns],
        snapshot.toward_seat[rows, columns].astype(float),
        places - at,
    )
    distances = np.hypot(*offsets.T) / edge
    way = (
        ways * np.exp(-((distances / _HAND_EDGES) ** 2))[:, None] * snapshot.active[rows, columns, None]
    ).sum(0)
    way /= np.hypot(*way) + 1e-6
    along, across = offsets @ way / edge, np.abs(offsets @ (way[1], -way[0])) / edge
    own = (
        (ways @ way > _SAME_WAY * np.hypot(*ways.T))
        & (along > -_HAND_EDGES)
        & (across < _HAND_EDGES + along / 3)
    )
    hand = own & (parts == Part.HAND) & (distances < 2 * _HAND_EDGES)
    if not hand.any():
        return None
    colours = snapshot.thumbnail[rows * motion.CELL_PX + 2, columns * motion.CELL_PX + 2]
    sleeve = own & (parts == Part.ARM)
    start = places[hand].mean(0) - np.array(snapshot.parts.shape[::-1]) / 2
    toward = start @ way
    seat = start + way * (
        math.sqrt(toward**2 - start @ start + (_SEATS_AWAY * max(snapshot.parts.shape)) ** 2) - toward
    )
    return Arm(
        math.degrees(math.atan2(seat[1], seat[0])),
        _median(colours[hand]),
        _median(colours[sleeve]) if sleeve.sum() > _HAND_EDGES**2 * edge**2 else None,
    )


def _median(colours: Sequence[Colour] | Image) -> Colour | None:
    if not len(colours):
        return None
    blue, green, red = np.median(colours, 0).tolist()
    return blue, green, red
