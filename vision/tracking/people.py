"""Where hands, arms and cups are now, and where they were in the last few seconds."""

from collections import deque
from typing import NamedTuple

import cv2
import numpy as np

from vision.image import Image
from vision.reading import inputs
from vision.reading.inputs import Part
from vision.reading.nets import HandFinder
from vision.tracking import motion

_REMEMBERED_S = 4.0
_SNAPSHOTS_APART_S = 0.09  # so that a quick camera costs no more than one of 10 frames a second
# The network runs again when so many cells have moved away from people, or so many in all. Less motion than
# that is fingers that drum.
_LEAST_ON_THE_TABLE, _LEAST_MOVED_CELLS = 3, 60
_CONTEXT_CELLS, _BOX_CELLS = 12, 8  # the network sees so far around a change, in a box of whole steps
_SHADOW_CELLS = 4
_ACTIVE_S = 0.5  # a hand that has moved within this time is not resting
_LEAST_THING_FACES = 5.0  # area, in die faces; anything smaller is no hand or cup
_MOST_CUP_FACES = 80.0
_STRANGE_LEVELS, _STRANGE_SHARE = 12, 0.15  # so much of a thing differs from the backdrop by so much
# The share of the backdrop that each look replaces: where it shows the table, and where it seems not to.
_LEARNING_SHARE, _DOUBTING_SHARE = 0.15, 0.003


class Snapshot(NamedTuple):
    """Hands and cups at one instant. The maps after the thumbnail have a value for each motion cell."""

    time: float
    thumbnail: Image
    parts: Image
    toward_seat: Image
    active: Image  # whether anything moved there lately


class People:
    def __init__(self, finder: HandFinder, first: Image, time: float, hand_seen: bool = False) -> None:
        """`first`, and each picture given to `watch`, is a `motion.thumbnail`."""
        self._finder, self._began = finder, time
        cells = tuple(length // motion.CELL_PX for length in first.shape[:2])
        self.snapshots: deque[Snapshot] = deque()
        self.parts: Image = np.zeros(cells, np.uint8)  # each cell's `Part`, with dice counted as table
        self.like_dice: Image = np.zeros(cells, bool)  # the cells that the network takes for dice
        self.near: Image = self.like_dice  # people and cups, with a margin for their shadows
        self.hand_seen = hand_seen  # until a hand has been seen to move, seeing none says nothing
        self._as_found, self._toward_seat = np.zeros(cells, np.uint8), np.zeros((*cells, 2), np.float16)
        self._backdrop = self._for_the_network(first).astype(np.float32)  # the table, as last seen bare
        self._changed = np.ones(cells, bool)

    def _for_the_network(self, small: Image) -> Image:
        size = [length * inputs.PART_PX for length in self.parts.shape[::-1]]
        return cv2.resize(small, size, interpolation=cv2.INTER_AREA)

    def watch(self, small: Image, moved_at: Image, time: float, edge: float) -> None:
        """`moved_at` has the time at which each cell last moved. `edge` is a die's size, in cells."""
        self._changed |= moved_at == time
        if self.snapshots and time - self.snapshots[-1].time < _SNAPSHOTS_APART_S:
            return
        on_the_table = np.count_nonzero(self._changed & ~self.near)
        if on_the_table >= _LEAST_ON_THE_TABLE or np.count_nonzero(self._changed) >= _LEAST_MOVED_CELLS:
            picture, backdrop = self._for_the_network(small), cv2.convertScaleAbs(self._backdrop)
            self._look(picture, backdrop)
            self._keep_real_things(cv2.absdiff(picture, backdrop)[:: inputs.PART_PX, :: inputs.PART_PX], edge)
            self._update_backdrop(picture)
        active = motion.grown(moved_at > time - _ACTIVE_S, round(edge))
        self.hand_seen = self.hand_seen or (
            time > self._began + _ACTIVE_S and Part.HAND in self.parts[active]
        )
        self.snapshots.append(Snapshot(time, small, self.parts, self._toward_seat, active))
        while self.snapshots[0].time < time - _REMEMBERED_S:
            self.snapshots.popleft()

    def look_afresh(self) -> None:
        """Has the whole picture judged again. Call it on learning the dice's size, which sets the scale."""
        self._changed[:] = True

    def near_arms(self) -> Image:
        """The cells of `near` around things that reach in from outside the picture, as arms do."""
        _, things = cv2.connectedComponents(self.parts)
        outer = np.unique(np.concatenate([things[0], things[-1], things[:, 0], things[:, -1]]))
        return np.asarray(motion.grown(np.isin(things, outer[outer > 0]), _SHADOW_CELLS) & self.near)

    def _look(self, picture: Image, backdrop: Image) -> None:
        left, top, width, height = cv2.boundingRect(self._changed.view(np.uint8))
        rows, columns = (
            _with_context(start, length, limit)
            for start, length, limit in zip((top, left), (height, width), self.parts.shape, strict=True)
        )
        box = tuple(slice(one.start * inputs.PART_PX, one.stop * inputs.PART_PX) for one in (rows, columns))
        parts, toward = self._finder.find(picture[box], backdrop[box])
        # What is near the rim of the box was seen with too little around it.
        changed = motion.grown(self._changed, _CONTEXT_CELLS // 2)[rows, columns]
        self._toward_seat = self._toward_seat.copy()  # earlier snapshots hold the old one
        np.copyto(self._as_found[rows, columns], parts, where=changed)
        np.copyto(self._toward_seat[rows, columns], toward, where=changed[..., None])
        self._changed[:] = False

    def _keep_real_things(self, from_backdrop: Image, edge: float) -> None:
        """Drops supposed hands and cups that are too small, or look like the backdrop, as a coaster does.

        A standing cup is kept even if it has always been there, since dice are dropped into it. A tray is
        too large to count as one.
        """
        self.like_dice = self._as_found == Part.DIE
        found = self._as_found * ~self.like_dice
        count, things, stats, _ = cv2.connectedComponentsWithStats(found)
        areas, (blue, green, red) = stats[:, cv2.CC_STAT_AREA], np.moveaxis(from_backdrop, 2, 0)
        cup_faces = np.bincount(things[found == Part.CUP], minlength=count) / edge**2
        cups = (found == Part.CUP) & ((cup_faces > _LEAST_THING_FACES) & (cup_faces < _MOST_CUP_FACES))[
            things
        ]
        strange = (np.maximum(np.maximum(blue, green), red) > _STRANGE_LEVELS) | cups
        strange_cells = np.bincount(things[strange & ~motion.grown(self.like_dice, 1)], minlength=count)
        real = (areas >= _LEAST_THING_FACES * edge**2) & (
            strange_cells > np.maximum(_STRANGE_SHARE * areas, 2 * edge**2)
        )
        self.parts = found * real.take(things)
        self.near = motion.grown(self.parts > 0, _SHADOW_CELLS) & ~self.like_dice

    def _update_backdrop(self, picture: Image) -> None:
        """Dice stay out of the backdrop, or the places that they leave would look covered."""
        dice, taken = (
            cv2.resize(
                motion.grown(cells, by).view(np.uint8), picture.shape[1::-1], interpolation=cv2.INTER_NEAREST
            )
            for cells, by in ((self.like_dice, 2), (self.parts > 0, 1))
        )
        if not self.snapshots:
            self._backdrop = cv2.inpaint(picture, dice, 2, cv2.INPAINT_TELEA).astype(np.float32)
        cv2.accumulateWeighted(picture, self._backdrop, _LEARNING_SHARE, 1 - cv2.max(dice, taken))
        cv2.accumulateWeighted(picture, self._backdrop, _DOUBTING_SHARE, 1 - dice)


def _with_context(start: int, length: int, limit: int) -> slice:
    length = min(limit, -(-(length + 2 * _CONTEXT_CELLS) // _BOX_CELLS) * _BOX_CELLS)
    start = min(max(0, start - _CONTEXT_CELLS), limit - length)
    return slice(start, start + length)
