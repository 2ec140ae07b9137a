"""Follows each arm from the border of the picture until it has gone.

An arm is whatever moves and came in over the border, so the look of skin, sleeves and cups never
matters. All places here are in cells of the motion gate, as (x, y).
"""

import math
from dataclasses import dataclass, field
from itertools import count

import cv2
import numpy as np

from vision import motion
from vision.inputs import Image
from vision.table import Die, Point, Reach

_BORDER_CELLS = 2
_LEAST_SHAPE_CELLS = 13  # grown by one cell; two cells by themselves are noise
_MOST_SHAPES = 12  # in one frame, the largest
_SHAKEN_SHARE = 0.6  # of the picture; and a third of that, of a side
_ARM_EDGES = 3.0  # an arm's width, and so the most between pieces of its outline
_HAND_EDGES = 5.0  # from the fingertips to the wrist
_ROLL_EDGES = 9.0  # between a hand, or a rolling die, and where that die is in the next frame
_TRAIL_S = 1.0  # an arm is about where it moved in so long a time
_ENTRY_S = 0.4  # border crossings count less after this: a hand may poke out of the picture anywhere
_DWELL_EDGES, _DWELL_S = 2.0, 0.19  # a hand that stays so near for so long has stopped, as has one that turns
_MOST_DWELLS = 24
_RESTED_S = 0.6
_FORGOTTEN_S = 6.0
_CAUSE_S = 2.5  # a die is put down to the last arm that moved at its place within this time
_ROLLING_FACES = 9.0  # the most area that one moving die stirs, in die faces; a hand stirs more
_THROW_FACES = 45.0  # ... and that five do
_ROLLING_FRAMES = 3  # of moving clear of any arm; a picture may take two to settle behind one
_LONGEST_ROLL_S = 1.2


@dataclass(eq=False)
class _Arm:
    id: int
    began: float
    before: tuple[Image, ...]  # thumbnails that may show the table without it
    moved_at: Image  # by cell
    crossings: Image  # by cell of the border, weighted
    distances: Image = field(init=False)  # by cell, to where it is
    last_moved: float = 0
    rested: bool = False  # it has lain still for long
    paused: bool = False
    gone: bool = False
    entry: Point = (0, 0)
    hand: Point = (0, 0)
    hand_since: float = 0
    leaving: bool = False  # the hand's last move was toward the entry
    dwelt: tuple[Point, ...] = ()

    def note_move(self, shape: Image, time: float) -> None:
        self.moved_at[shape], self.last_moved, self.paused = time, time, False
        self.distances = _distances_to(self.moved_at > time - _TRAIL_S)

    def note_pause(self, now: Image, border: Image, edge: float) -> None:
        """It lies still if its outline is there from the border inward. Otherwise it has left."""
        body = self.moved_at > -math.inf
        for picture in self.before:
            body &= motion.changed_cells(now, picture)[0]
        if self._is_arm_shaped(body, border, edge):  # a knock to the camera can look like one
            body &= motion.changed_cells(now, motion.aligned(self.before[-1], now))[0]
        self.paused, self.gone = True, not self._is_arm_shaped(body, border, edge)
        self.distances = _distances_to(body)

    def _is_arm_shaped(self, body: Image, border: Image, edge: float) -> bool:
        from_entry = np.hypot(*(_places(body & border) - self.entry).T)
        return bool(np.sum(from_entry < _HAND_EDGES * edge) > 1 and body.sum() >= _ARM_EDGES * edge**2)

    def note_crossing(self, crossing: Image, time: float, edge: float) -> None:
        """The entry is the middle of the stretch of border that the arm has crossed most."""
        self.crossings[crossing] += 1 / (1 + ((time - self.began) / _ENTRY_S) ** 2)
        cells, weights = _places(self.crossings), self.crossings[self.crossings > 0]
        near = np.abs(cells[:, None] - cells).max(2) < _ARM_EDGES * edge
        stretch = near[(near @ weights).argmax()]
        x, y = (weights[stretch] @ cells[stretch] / weights[stretch].sum()).tolist()
        self.entry = x, y

    def note_hand(self, time: float, edge: float) -> None:
        """The hand is the end of the arm that is furthest from its entry."""
        cells = _places(self.moved_at == time)
        along = np.hypot(*(cells - self.entry).T)
        x, y = cells[along > along.max() - _HAND_EDGES * edge].mean(0).tolist()
        if time == self.began:
            self.hand, self.hand_since = (x, y), time
        leaving = math.dist((x, y), self.entry) < math.dist(self.hand, self.entry) - _DWELL_EDGES * edge
        stopped = time - self.hand_since >= _DWELL_S or (leaving and not self.leaving)
        if stopped and self.hand not in self.dwelt[-1:]:
            self.dwelt = (*self.dwelt[1 - _MOST_DWELLS :], self.hand)
        if math.dist((x, y), self.hand) > _DWELL_EDGES * edge:
            self.hand, self.hand_since, self.leaving = (x, y), time, leaving

    def could_own(self, shape: Image, at_border: Image, edge: float) -> bool:
        """Whether a moving shape could be part of this arm, or dice that it set rolling."""
        if self.gone:
            return False
        if not len(at_border):
            return bool(self.distances[shape].min() < (_ARM_EDGES if self.paused else _ROLL_EDGES) * edge)
        at_its_entry = np.hypot(*(at_border - self.entry).T).min() < _HAND_EDGES * edge
        return bool(at_its_entry or (not self.paused and np.median(self.distances[shape]) < edge))


class Arms:
    def __init__(self, first: Image, frame_width: int) -> None:
        """Thumbnails are in log levels."""
        cells = tuple(length // motion.CELL_PX for length in first.shape[:2])
        self._previous, self._cell_px = first, frame_width / cells[1]
        self._border = np.ones(cells, bool)
        self._border[_BORDER_CELLS:-_BORDER_CELLS, _BORDER_CELLS:-_BORDER_CELLS] = False
        self._ids = count(1)
        self._arms: list[_Arm] = []
        self._frames_clear = np.zeros(cells, int)  # in which what last moved here was clear of any arm
        self._rolling_since = self._rolled_at = -math.inf

    def watch(self, now: Image, moved: Image, time: float, edge_px: float) -> None:
        """Takes the next thumbnail, and the cells that moved in it."""
        edge = edge_px / self._cell_px
        self._arms = [arm for arm in self._arms if time - arm.last_moved < _FORGOTTEN_S]
        if moved.any() and not _is_shaken(moved := motion.grown(moved, 1)):
            _, labels, stats, _ = cv2.connectedComponentsWithStats(moved.view(np.uint8))
            areas = stats[1:, cv2.CC_STAT_AREA]
            for label in np.argsort(-areas)[: min(_MOST_SHAPES, np.sum(areas >= _LEAST_SHAPE_CELLS))]:
                shape = labels == label + 1
                # What only lines the border is a trembling edge of the table.
                if (shape & ~self._border).sum() > areas[label] / 2:
                    self._follow(shape, time, edge)
        for arm in self._arms:
            if arm.last_moved == time:
                arm.note_hand(time, edge)
            elif not arm.paused and time - arm.last_moved > motion.REST_S - 1e-6:
                arm.note_pause(now, self._border, edge)
            arm.rested |= time - arm.last_moved > _RESTED_S
        self._previous = now

    def _follow(self, shape: Image, time: float, edge: float) -> None:
        crossing = shape & self._border
        at_border = _places(crossing)
        like_dice = not len(at_border) and shape.sum() < _THROW_FACES * edge**2
        self._frames_clear[shape] = self._frames_clear[shape] + 1 if like_dice else 0
        owners = [arm for arm in self._arms if arm.could_own(shape, at_border, edge)]
        arm = min(owners, key=lambda arm: (arm.rested, arm.distances[shape].mean()), default=None)
        # A glass left at the border passes for a resting arm, so after a long rest a reach begins anew.
        if len(at_border) and (arm is None or arm.rested):
            if shape.sum() < _ROLLING_FACES * edge**2:
                return
            arm = self._begin(shape, time, edge, arm)
        if arm is None:
            return
        arm.note_move(shape, time)
        if len(at_border):
            arm.note_crossing(crossing, time, edge)
        elif shape.sum() < _ROLLING_FACES * edge**2:
            if time - self._rolled_at > _LONGEST_ROLL_S / 2:
                self._rolling_since = time
            self._rolled_at = time

    def _begin(self, shape: Image, time: float, edge: float, rested: _Arm | None) -> _Arm:
        """Its first stop is wherever a hand lay still that it may be going on from."""
        arm = _Arm(
            next(self._ids), time, (self._previous,), np.full(shape.shape, -math.inf), np.zeros(shape.shape)
        )
        cells = _places(shape)
        for other in self._arms:
            if not other.leaving and np.hypot(*(cells - other.hand).T).min() < _ARM_EDGES * edge:
                arm.dwelt += (other.hand,)
        if rested:
            arm.before, rested.gone = arm.before + rested.before[-1:], True
        self._arms.append(arm)
        return arm

    @property
    def in_view(self) -> bool:
        return any(not arm.gone for arm in self._arms)

    def dice_rolling(self, time: float) -> bool:
        """Whether something small that an arm set going has yet to stop."""
        return time - self._rolled_at < motion.REST_S - 1e-6 and time - self._rolling_since < _LONGEST_ROLL_S

    def lie_over(self, die: Die) -> bool:
        """Whether an arm has been at this die's place, and still shows beside it."""
        around, reach = self._around(die), _ARM_EDGES * die.size / self._cell_px
        return any(
            not arm.gone and arm.moved_at[around].max() > -math.inf and arm.distances[around].min() < reach
            for arm in self._arms
        )

    def reaches(self, time: float, came: list[Die], went: list[Die], since: float) -> tuple[Reach, ...]:
        """The arms that have moved since that time, or that brought or took one of these dice."""
        cause = {die.id: self._last_at(die, time) for die in (*came, *went)}
        return tuple(
            Reach(
                arm.id,
                arm.began,
                self._in_pixels(arm.entry),
                tuple(map(self._in_pixels, arm.dwelt)),
                frozenset(die.id for die in came if cause[die.id] is arm),
                frozenset(die.id for die in came if cause[die.id] is arm and self._rolled(die)),
                frozenset(die.id for die in went if cause[die.id] is arm),
            )
            for arm in self._arms
            if arm.last_moved > since or arm in cause.values()
        )

    def _rolled(self, die: Die) -> bool:
        return bool(self._frames_clear[self._around(die)].max() >= _ROLLING_FRAMES)

    def _last_at(self, die: Die, time: float) -> _Arm | None:
        around = self._around(die)
        arm = max(self._arms, key=lambda arm: arm.moved_at[around].max(), default=None)
        return arm if arm and time - arm.moved_at[around].max() < _CAUSE_S else None

    def _around(self, die: Die) -> tuple[slice, slice]:
        """The die's cell and its neighbours."""
        rows, columns = self._border.shape
        row, column = min(int(die.y / self._cell_px), rows - 1), min(int(die.x / self._cell_px), columns - 1)
        return slice(max(0, row - 1), row + 2), slice(max(0, column - 1), column + 2)

    def _in_pixels(self, place: Point) -> Point:
        return (place[0] + 0.5) * self._cell_px, (place[1] + 0.5) * self._cell_px


def _is_shaken(moved: Image) -> bool:
    """So much moving at once, or on so many sides, is the camera and not arms."""
    sides = moved[0], moved[-1], moved[:, 0], moved[:, -1]
    return bool(moved.mean() > _SHAKEN_SHARE or sum(side.mean() > _SHAKEN_SHARE / 3 for side in sides) > 2)


def _places(cells: Image) -> Image:
    return np.argwhere(cells)[:, ::-1]


def _distances_to(cells: Image) -> Image:
    return cv2.distanceTransform((~cells).view(np.uint8), cv2.DIST_L2, 3)
