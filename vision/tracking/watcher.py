"""Frames in, still tables out: sees hands and cups, reads what changed, and has each die tracked."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property, partial

import cv2
import numpy as np

from vision.image import Image
from vision.reading.evidence import Reading
from vision.reading.nets import HandFinder
from vision.reading.reader import Reader
from vision.table import Die, StillTable
from vision.tracking import motion
from vision.tracking.dice import SAME_SPOT_EDGES, SECOND_LOOK_S, Tracker
from vision.tracking.likeness import Likenesses
from vision.tracking.motion import MotionGate
from vision.tracking.people import People
from vision.tracking.sight import Sight
from vision.tracking.size import DieSize
from vision.tracking.view import View

_MARGIN_EDGES = 1.6  # read around a change, so that a die at its rim is seen whole
_BODY_EDGES = 0.8  # from the middle of a top face, to all of the die
_ABOUT_DICE_CELLS, _LONG_SHADOW_CELLS = 2, 8
_TRUSTED_DICE = 5
_LEAST_UNEXPLAINED_CELLS = 3
_MORE_FRAMES = 3  # given to an unclear reading before it is believed
_RETRY_S = 0.5  # a doubt may pass with a shadow, which is no change
_UNACCOUNTED_S = 4.0  # for so long, what looks like a die is read again until it is found
_HAND_GONE_S = 1.0  # a die that is missing so soon after a hand was there needs no second look
_USUAL_EDGES_ACROSS = 36  # the picture's longer side, until the dice's size is known

_Box = tuple[int, int, int, int]  # left, top, right and bottom, in pixels


class Watcher:
    def __init__(self, reader: Reader) -> None:
        self.reader = reader
        self.people: People | None = None
        self._size, self._likenesses = DieSize(), Likenesses()
        self._gate: MotionGate | None = None
        self._view: View | None = None
        self._tracker: Tracker | None = None
        self._camera_moved = False  # since the table was last read
        self._left_out: list[Die] = []  # may be dice, but are not on the table
        self._shape: tuple[int, ...] = ()
        self._frames_doubted = 0
        self._like_dice = 0  # how many dice running the network for hands has taken for dice too
        self._checked_at = -math.inf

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
        self._gate, self._likenesses = None, Likenesses()

    def watch(self, image: Image, time: float) -> StillTable | None:
        """Takes the next frame. Gives a table when something has happened to its dice."""
        small = motion.thumbnail(image)
        tracker, people, view = self._begin(image, small, time)
        gate = self._gate = self._gate or MotionGate(small, time)
        gate.watch(small, time)
        sight = self._see_people(people, small, gate.moved_at, gate.moving, time)
        view.watch(small, time, sight.cells_of(tracker.lying, _MARGIN_EDGES) | (people.parts > 0))
        if view.changed:
            people, view = self._forget_the_view(small, time)
            sight = self._see_people(people, small, gate.moved_at, gate.moving, time)
            gate.look_again(np.ones_like(gate.moving))
            self._camera_moved = True
        return None if view.lost else self._follow(image, tracker, gate, sight)

    def look(self, photo: Image, time: float) -> StillTable | None:
        """Takes a picture that is known to be still."""
        small = motion.thumbnail(photo)
        tracker, people, _ = self._begin(photo, small, time)
        reading = self.reader.read(photo)
        self._size.learn(reading.dice)
        everywhere = np.full(people.parts.shape, time)
        sight = replace(self._see_people(people, small, everywhere, everywhere < time, time), filmed=False)
        found = [die for die in reading.dice if self._size.fits(die, ()) and not sight.holds(die)]
        whole = len(found) == len(reading.dice) and not reading.uncounted
        return tracker.see(time, found, lambda die: True, sight, not whole)

    def _begin(self, image: Image, small: Image, time: float) -> tuple[Tracker, People, View]:
        self._tracker = self._tracker or Tracker(image.shape[1], image.shape[0])
        if self.people and self._view and image.shape == self._shape:
            return self._tracker, self.people, self._view
        self._gate, self._shape = None, image.shape
        return self._tracker, *self._forget_the_view(small, time)

    def _forget_the_view(self, small: Image, time: float) -> tuple[People, View]:
        self.people = People(self._finder, small, time, bool(self.people and self.people.have_come))
        self._view, self._size, self._likenesses = View(small, time), DieSize(), Likenesses()
        self._left_out, self._like_dice = [], 0
        return self.people, self._view

    def _follow(self, image: Image, tracker: Tracker, gate: MotionGate, sight: Sight) -> StillTable | None:
        time = sight.time
        uncovered = [die for die in tracker.hidden if not sight.covers(die)]
        unchanged = [die for die in uncovered if self._likenesses.is_unchanged(image, die)]
        changed = sight.cells_of(die for die in uncovered if die not in unchanged)
        ready = self._ready(gate, tracker, changed, sight)
        if not ready.any():
            if self._camera_moved or not tracker.table:
                return None
            return tracker.see(time, unchanged, lambda die: False, sight, bool(self._left_out))
        known = [] if self._camera_moved else tracker.lying
        reading, examined = self._read(image, ready, known, sight)
        if self.edge is None and any(map(sight.holds, reading.dice)):
            self._size.learn(reading.dice)  # by which what seems to hold them may prove to be no cup
            sight.people.look_afresh()
        fitting = [die for die in reading.dice if self._size.fits(die, reading.dice)]
        found, whole = self._believed(fitting, examined, known, gate, sight)
        if self._camera_moved:
            self._camera_moved = False
            tracker.change_view(time, found)
        before, self._left_out = self._left_out, self._still_left_out(reading, found + known, examined, sight)
        gate.look_again(sight.cells_of(one for one in self._left_out if not _overlaps(one, before)))
        unread = [die for die in unchanged if not sight.is_in(whole, die) and not _overlaps(die, found)]
        table = tracker.see(time, found + unread, partial(sight.is_in, whole), sight, bool(self._left_out))
        self._likenesses.note(image, tracker.lying, found)
        if new := [die for die in tracker.lying if die not in known]:
            self._size.learn(new)
            for die in (die for die in new if die.sure):
                like_one = sight.people.like_dice[sight.place(die).over].any()
                self._like_dice = self._like_dice + 1 if like_one else 0
            gate.look_again(motion.grown(sight.cells_of(new), 2), time + SECOND_LOOK_S)
        return table

    def _still_left_out(
        self, reading: Reading, counted: list[Die], examined: Image, sight: Sight
    ) -> list[Die]:
        """A cuff or a knuckle that looks a little like a die is none."""
        things = [*reading.dice, *reading.uncounted]
        things = [one for one in things if one.sure or not sight.covers(one)]
        unread = [one for one in self._left_out if not sight.is_in(examined, one)]
        return [one for one in things + unread if not _overlaps(one, counted)]

    def _see_people(self, people: People, small: Image, moved_at: Image, moving: Image, time: float) -> Sight:
        cell_px = self._shape[1] / moving.shape[1]
        people.watch(small, moved_at, time, (self.edge or max(self._shape) / _USUAL_EDGES_ACROSS) / cell_px)
        return Sight(people, moving, cell_px, time)

    def _ready(self, gate: MotionGate, tracker: Tracker, shown_again: Image, sight: Sight) -> Image:
        """The cells that are to be read now. A die that was turned may look the same to the gate."""
        people, time = sight.people, sight.time
        left_out = sight.cells_of(self._left_out)
        gate.look_again(shown_again | left_out & sight.moving)
        shown_again = shown_again | left_out & ~people.near
        if time > self._checked_at + _RETRY_S:
            self._checked_at, lately = time, gate.moved_at > time - _UNACCOUNTED_S
            gate.look_again(_unaccounted(tracker.lying, sight) & lately, time + motion.REST_S)
        unpromising = self._unpromising(tracker.lying, sight) & ~shown_again
        ready = gate.ready(time, unpromising)
        if self._like_dice < _TRUSTED_DICE or not (late := ready & unpromising).any():
            return ready
        # Of what is read only in case the network is wrong, specks and the edges of arms are passed over.
        away_from_arms = (late & ~people.near_arms()).astype(np.uint8)
        return np.asarray(ready & ~unpromising | (cv2.erode(away_from_arms, np.ones((2, 2), np.uint8)) > 0))

    def _unpromising(self, known: Sequence[Die], sight: Sight) -> Image:
        """Where a change is most likely a hand or its shadow. A die of unknown size may pass for a fist."""
        people = sight.people
        if self.edge is None or self._like_dice < _TRUSTED_DICE:
            return people.near if self.edge else people.near_arms()
        about_dice = motion.grown(people.like_dice | sight.cells_of(known), _ABOUT_DICE_CELLS)
        return np.asarray(people.near | motion.grown(people.near, _LONG_SHADOW_CELLS) & ~about_dice)

    def _read(self, image: Image, ready: Image, known: Sequence[Die], sight: Sight) -> tuple[Reading, Image]:
        """What lies in the cells that are ready, and the cells in which that is the whole truth."""
        if self.edge is None:
            if not self._camera_moved and not (ready & ~sight.people.near_arms()).any():
                return Reading(()), np.zeros_like(ready)
            return _within(~sight.moving, [self.reader.read(image, None, known)], sight), ~sight.moving
        edge, seen = self.edge / sight.cell_px, [*known, *self._left_out]
        examined = ~sight.moving & motion.grown(ready, int(0.7 * edge) + 1)
        boxes = _boxes(motion.grown(ready, int(_MARGIN_EDGES * edge) + 1), sight.cell_px)
        reading = _within(examined, [self._read_box(image, box, self.edge, seen) for box in boxes], sight)
        if self._may_hold_other_sizes(examined, reading, seen, sight):
            reading = _within(examined, [self._read_box(image, box, None, seen) for box in boxes], sight)
        return reading, examined

    def _read_box(self, image: Image, box: _Box, edge: float | None, known: Sequence[Die]) -> Reading:
        left, top, right, bottom = box
        reading = self.reader.read(image[top:bottom, left:right], edge, _shifted(known, -left, -top))
        return Reading(_shifted(reading.dice, left, top), _shifted(reading.uncounted, left, top))

    def _may_hold_other_sizes(
        self, cells: Image, reading: Reading, known: Sequence[Die], sight: Sight
    ) -> bool:
        """A thing of an unusual size has come or gone, or the network for hands sees unread dice."""
        things = [*reading.dice, *reading.uncounted]
        changes = [one for one in things if not _overlaps(one, known)]
        changes += [one for one in known if sight.is_in(cells, one) and not _overlaps(one, things)]
        if not all(self._size.is_usual(one) or sight.covers(one) for one in changes):
            return True
        unexplained = _unaccounted([*things, *known], sight) & cells & ~motion.grown(sight.people.near, 1)
        return bool(unexplained.sum() >= _LEAST_UNEXPLAINED_CELLS)

    def _believed(
        self, found: list[Die], examined: Image, known: Sequence[Die], gate: MotionGate, sight: Sight
    ) -> tuple[list[Die], Image]:
        """Without the readings that must wait for another frame, which the gate is then asked for."""
        new = [die for die in found if not (die.sure and any(map(die.lies_as, known)))]
        waiting = [die for die in new if not sight.shows_whole(die)]
        for die in (die for die in new if (die in waiting or not die.sure) and not sight.holds(die)):
            gate.look_again(sight.cells_of([die]), sight.time + (motion.REST_S if die.sure else _RETRY_S))
        unclear = [die for die in _unclear(found, examined, known, sight) if die not in waiting]
        self._frames_doubted = self._frames_doubted + 1 if unclear else 0
        if self._frames_doubted <= _MORE_FRAMES:  # most doubts pass before it is worth troubling anyone
            gate.look_again(sight.cells_of(unclear))
            waiting += unclear
        return [die for die in found if die not in waiting], examined & ~motion.grown(
            sight.cells_of(waiting), 1
        )


def _shifted(dice: Sequence[Die], right: float, down: float) -> tuple[Die, ...]:
    return tuple(replace(die, x=die.x + right, y=die.y + down) for die in dice)


def _overlaps(die: Die, others: Sequence[Die]) -> list[Die]:
    return [other for other in others if die.widths_from(other) < SAME_SPOT_EDGES]


def _unaccounted(dice: Sequence[Die], sight: Sight) -> Image:
    """The cells in which the network for hands sees dice other than these."""
    return np.asarray(sight.people.like_dice & ~sight.moving & ~sight.cells_of(dice, _BODY_EDGES))


def _within(cells: Image, parts: Sequence[Reading], sight: Sight) -> Reading:
    return Reading(
        tuple(die for part in parts for die in part.dice if sight.is_in(cells, die)),
        tuple(one for part in parts for one in part.uncounted if sight.is_in(cells, one)),
    )


def _unclear(found: list[Die], examined: Image, known: Sequence[Die], sight: Sight) -> list[Die]:
    """New doubts, and whatever says that a die has changed or gone where no hand was."""
    doubted = [die for die in found if not die.sure and not _overlaps(die, known)]
    changed = [
        die
        for die in found
        for old in _overlaps(die, known)
        if old.sure and die.sure and old.face != die.face
    ]
    lost = [
        old
        for old in known
        if sight.is_in(examined, old) and not _overlaps(old, found) and not sight.covers(old)
        if not sight.hand_seconds(old, sight.time - _HAND_GONE_S)
    ]
    return doubted + changed + lost


def _boxes(cells: Image, cell_px: float) -> list[_Box]:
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
