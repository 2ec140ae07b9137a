"""Frames in, still tables out: sees hands and cups, reads what changed, and has each die tracked."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

import cv2
import numpy as np

from vision.image import Image
from vision.reading.inputs import Part
from vision.reading.nets import HandFinder
from vision.reading.reader import Reader
from vision.table import Die, StillTable
from vision.tracking import motion, traces
from vision.tracking.dice import SAME_SPOT_EDGES, SECOND_LOOK_S, Tracker
from vision.tracking.motion import MotionGate
from vision.tracking.people import People
from vision.tracking.size import DieSize
from vision.tracking.traces import Place, Trace

_MARGIN_EDGES = 1.6  # read around a change, so that a die at its rim is seen whole
_MORE_FRAMES = 3  # given to an unclear reading before it is believed
_RETRY_DOUBT_S = 0.5  # a doubt may pass with a shadow, which is no change
_UNACCOUNTED_S = 4.0  # for so long, what looks like a die is read again and again until it is found
_HAND_GONE_S = 1.0  # a die that is missing so soon after a hand was there needs no second look
_SIZE_SEARCH_S = 20.0  # how often an unexplained change is searched for dice of another size
_USUAL_EDGES_ACROSS = 36  # the picture's longer side, until the dice's size is known
_SHADOW_CELLS = 4  # about a hand or a cup
_BODY_EDGES = 0.8  # from the middle of a top face, to all of the die
_BUSY_EDGES = 2.5
# Of what lies so near a die, so much is cup or hand if it lies in one, and so much if it may be partly hidden.
_HELD_EDGES, _HELD_SHARE, _TOUCHED_SHARE = (0.6, 1.6), 0.6, 0.3


_place = lru_cache(maxsize=64)(Place)


@dataclass
class _Scene:
    """The `Witness` to one frame."""

    people: People
    moving: Image
    cell_px: float
    time: float
    filmed: bool = True

    def place(self, die: Die) -> Place:
        return _place(die.x, die.y, die.size, self.cell_px)

    def covers(self, die: Die) -> bool:
        place = self.place(die)
        return place.is_covered(self.people.parts) or bool(np.count_nonzero(self.moving[place.cell]))

    def is_busy(self, die: Die) -> bool:
        return bool(self.moving[self.place(die).within(_BUSY_EDGES)].any())

    def holds(self, die: Die, share: float = _HELD_SHARE) -> bool:
        """Whether it lies in a cup or a hand: whether so much of its place is one."""
        close, around = (self.people.parts[self.place(die).within(edges)] for edges in _HELD_EDGES)
        # A die that is very near the camera can itself pass for a fist.
        return bool(np.count_nonzero(close) > share * close.size and np.count_nonzero(around) > share * around.size / 2)

    def trace(self, die: Die) -> Trace:
        if not self.filmed or not self.people.have_come:
            return Trace(self.time)
        return traces.trace(self.place(die), list(self.people.glances))

    def hand_seconds(self, die: Die, since: float) -> float:
        glances = [one for one in self.people.glances if one.time >= since and self.filmed]
        return self.place(die).hand_seconds(glances)


class Watcher:
    def __init__(self, reader: Reader) -> None:
        self.reader = reader
        self.people: People | None = None
        self._size = DieSize()
        self._gate: MotionGate | None = None
        self._tracker: Tracker | None = None
        self._shape: tuple[int, ...] = ()
        self._frames_doubted = 0
        self._searched_at = self._checked_at = 0.0

    @cached_property
    def _finder(self) -> HandFinder:
        return HandFinder()

    @property
    def table(self) -> StillTable | None:
        return self._tracker.table if self._tracker else None

    @property
    def edge(self) -> float | None:
        """The size of this table's dice, once some have been read."""
        return self._size.edge

    def read_afresh(self) -> None:
        """For when the reader has changed: the next table is read whole."""
        self._gate = None

    def _begin(self, image: Image, small: Image, time: float) -> tuple[Tracker, People]:
        if self._tracker is None:
            self._tracker = Tracker(*image.shape[1::-1])
        if self.people is None or image.shape != self._shape:
            self.people, self._gate, self._shape = People(self._finder, small, time), None, image.shape
        return self._tracker, self.people

    def _scene(self, people: People, small: Image, moved_at: Image, moving: Image, time: float) -> _Scene:
        cell_px = self._shape[1] / moving.shape[1]
        people.watch(small, moved_at, time, (self.edge or max(self._shape) / _USUAL_EDGES_ACROSS) / cell_px)
        return _Scene(people, moving, cell_px, time)

    def watch(self, image: Image, time: float) -> StillTable | None:
        """Takes the next frame. Gives a table when something has happened to its dice."""
        small = motion.thumbnail(image)
        tracker, people = self._begin(image, small, time)
        gate = self._gate = self._gate or MotionGate(small, time)
        gate.watch(small, time)
        scene = self._scene(people, small, gate.moved_at, gate.moving(time), time)
        # A die that was covered may have been turned, and look much the same.
        gate.look_again(_cells_of([die for die in tracker.hidden if not scene.covers(die)], scene))
        if time > self._checked_at + _RETRY_DOUBT_S:
            self._checked_at = time
            gate.look_again(
                _unaccounted(tracker.lying, scene) & (gate.moved_at > time - _UNACCOUNTED_S),
                time + motion.REST_S,
            )
        # Beside a hand, only what looks like a die is worth reading at once.
        beside = motion.grown(people.parts != Part.TABLE if self.edge else people.from_the_border(), _SHADOW_CELLS)
        uncovered = _cells_of([die for die in tracker.lying if not scene.covers(die)], scene)
        ready = gate.ready(time, beside & ~people.like_dice & ~uncovered)
        if not ready.any():
            return tracker.see(time, (), lambda die: False, scene) if tracker.table else None
        found, examined = self._read(image, ready, scene)
        known = tracker.lying
        half_hidden = [die for die in found if not _shows_whole(die, known, scene, self._size.settled)]
        for die in (die for die in found if (die in half_hidden or not die.sure) and not scene.holds(die)):
            gate.look_again(_cells_of([die], scene), time + (motion.REST_S if die.sure else _RETRY_DOUBT_S))
        found = [die for die in found if die not in half_hidden]
        examined = examined & ~motion.grown(_cells_of(half_hidden, scene), 1)
        unclear = _unclear(found, examined, known, scene)
        self._frames_doubted = self._frames_doubted + 1 if unclear else 0
        if 0 < self._frames_doubted <= _MORE_FRAMES:
            # Most doubts pass with the next frame, so they are not worth troubling anyone with yet.
            gate.look_again(cells := _cells_of(unclear, scene))
            found, examined = [die for die in found if die not in unclear], examined & ~motion.grown(cells, 1)
        table = tracker.see(time, found, lambda die: _holds(examined, die, scene), scene)
        if new := [die for die in tracker.lying if die not in known]:
            self._size.learn(new)
            gate.look_again(motion.grown(_cells_of(new, scene), 2), time + SECOND_LOOK_S)
        return table

    def look(self, photo: Image, time: float) -> StillTable | None:
        """Takes a picture that is known to be still."""
        small = motion.thumbnail(photo)
        tracker, people = self._begin(photo, small, time)
        found = self.reader.read(photo).dice
        self._size.reconsider(found)
        everywhere = np.full(people.parts.shape, time)
        scene = replace(self._scene(people, small, everywhere, everywhere < time, time), filmed=False)
        found = tuple(die for die in found if self._size.fits(die) and not scene.holds(die))
        self._size.learn(found)
        return tracker.see(time, found, lambda die: True, scene)

    def _read(self, image: Image, ready: Image, scene: _Scene) -> tuple[list[Die], Image]:
        """The dice in the cells that are ready, and the cells in which that is the whole truth."""
        edge, found, examined = self.edge, [], np.zeros_like(ready)
        if edge is not None:
            examined = ~scene.moving & motion.grown(ready, int(0.7 * edge / scene.cell_px) + 1)
            around = motion.grown(ready, int(_MARGIN_EDGES * edge / scene.cell_px) + 1)
            for left, top, right, bottom in _boxes(around, scene.cell_px):
                part = self.reader.read_sized(image[top:bottom, left:right], edge)
                found += [replace(die, x=die.x + left, y=die.y + top) for die in part.dice]
        seen = any(map(self._size.fits, found)) or (self.table and self.table.dice and self._size.settled)
        due = scene.time > self._searched_at + _SIZE_SEARCH_S / (1 if self._size.settled else 10)
        clear = edge is None and (ready & ~motion.grown(scene.people.from_the_border(), _SHADOW_CELLS)).any()
        if clear or (edge is None and (ready & scene.people.like_dice).any()) or (due and not seen):
            found = list(self.reader.read(image, thorough=False).dice)
            examined, self._searched_at = ~scene.moving, scene.time
            self._size.reconsider([die for die in found if not scene.holds(die)])
        return [die for die in found if self._size.fits(die) and _holds(examined, die, scene)], examined


def _shows_whole(die: Die, known: Sequence[Die], scene: _Scene, size_known: bool) -> bool:
    """Not one in a cup or a hand, nor one that a finger may partly hide."""
    if not die.sure:
        return not scene.place(die).is_beside_something(scene.people.parts)
    # Until the dice are known by their size, it may be the half of a domino that a moving finger leaves.
    stirred = not size_known and scene.moving[scene.place(die).beside].any()
    return any(map(die.lies_as, known)) or not (stirred or scene.holds(die, _TOUCHED_SHARE))


def _unaccounted(known: Sequence[Die], scene: _Scene) -> Image:
    """The cells that look like dice where none is known."""
    cells = scene.people.like_dice & ~scene.moving
    for die in known:
        cells[scene.place(die).within(_BODY_EDGES)] = False
    return np.asarray(cells)


def _unclear(found: list[Die], examined: Image, known: Sequence[Die], scene: _Scene) -> list[Die]:
    """Readings worth another frame: new doubts, and whatever says that a die has changed where it lay."""

    def overlaps(die: Die, others: Sequence[Die]) -> list[Die]:
        return [other for other in others if die.widths_from(other) < SAME_SPOT_EDGES]

    doubted = [die for die in found if not die.sure and not overlaps(die, known)]
    changed = [
        die for die in found for old in overlaps(die, known) if old.sure and die.sure and old.face != die.face
    ]
    lost = [
        old
        for old in known
        if _holds(examined, old, scene) and not overlaps(old, found) and not scene.covers(old)
        if not scene.hand_seconds(old, scene.time - _HAND_GONE_S)
    ]
    return doubted + changed + lost


def _holds(cells: Image, die: Die, scene: _Scene) -> bool:
    return bool(np.count_nonzero(cells[scene.place(die).cell]))


def _cells_of(dice: Sequence[Die], scene: _Scene) -> Image:
    cells = np.zeros_like(scene.moving)
    for die in dice:
        cells[scene.place(die).cell] = True
    return cells


def _boxes(cells: Image, cell_px: float) -> list[tuple[int, int, int, int]]:
    """Boxes around the marked cells, in frame pixels, joined until none overlap."""
    mask = cells.astype(np.uint8)
    while True:
        stats = cv2.connectedComponentsWithStats(mask)[2][1:].tolist()
        if all(width * height == area for _, _, width, height, area in stats):
            return [
                (int(x * cell_px), int(y * cell_px), int((x + w) * cell_px), int((y + h) * cell_px))
                for x, y, w, h, _ in stats
            ]
        for left, top, width, height, _ in stats:
            mask[top : top + height, left : left + width] = 1
