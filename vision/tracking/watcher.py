"""Frames in, still tables out: sees hands and cups, reads what changed, and has each die tracked."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property, partial

import cv2
import numpy as np

from vision.image import Image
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

_MARGIN_EDGES = 1.6  # read around a change, so that a die at its rim is seen whole
_BODY_EDGES = 0.8  # from the middle of a top face, to all of the die
_ABOUT_DICE_CELLS, _LONG_SHADOW_CELLS = 2, 8
_TRUSTED_DICE = 5
_MORE_FRAMES = 3  # given to an unclear reading before it is believed
_RETRY_S = 0.5  # a doubt may pass with a shadow, which is no change
_UNACCOUNTED_S = 4.0  # for so long, what looks like a die is read again until it is found
_HAND_GONE_S = 1.0  # a die that is missing so soon after a hand was there needs no second look
_SIZE_SEARCH_S = 20.0  # how often an unexplained change is searched for dice of another size
_USUAL_EDGES_ACROSS = 36  # the picture's longer side, until the dice's size is known


class Watcher:
    def __init__(self, reader: Reader) -> None:
        self.reader = reader
        self.people: People | None = None
        self._size, self._likenesses = DieSize(), Likenesses()
        self._gate: MotionGate | None = None
        self._tracker: Tracker | None = None
        self._shape: tuple[int, ...] = ()
        self._frames_doubted = 0
        self._like_dice = 0  # how many dice running the network for hands has taken for dice too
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
        self._gate, self._likenesses = None, Likenesses()

    def watch(self, image: Image, time: float) -> StillTable | None:
        """Takes the next frame. Gives a table when something has happened to its dice."""
        small = motion.thumbnail(image)
        tracker, people = self._begin(image, small, time)
        gate = self._gate = self._gate or MotionGate(small, time)
        gate.watch(small, time)
        sight = self._see_people(people, small, gate.moved_at, gate.moving, time)
        uncovered = [die for die in tracker.hidden if not sight.covers(die)]
        unchanged = [die for die in uncovered if self._likenesses.is_unchanged(image, die)]
        changed = sight.cells_of(die for die in uncovered if die not in unchanged)
        ready, known = self._ready(gate, tracker, changed, sight), tracker.lying
        if not ready.any():
            return tracker.see(time, unchanged, lambda die: False, sight) if tracker.table else None
        found, examined = self._believed(*self._read(image, ready, sight), known, gate, sight)
        unread = [die for die in unchanged if not sight.is_in(examined, die)]
        table = tracker.see(time, found + unread, partial(sight.is_in, examined), sight)
        self._likenesses.note(image, tracker.lying, found)
        if new := [die for die in tracker.lying if die not in known]:
            self._size.learn(new)
            for die in (die for die in new if die.sure):
                self._like_dice = self._like_dice + 1 if people.like_dice[sight.place(die).over].any() else 0
            gate.look_again(motion.grown(sight.cells_of(new), 2), time + SECOND_LOOK_S)
        return table

    def look(self, photo: Image, time: float) -> StillTable | None:
        """Takes a picture that is known to be still."""
        small = motion.thumbnail(photo)
        tracker, people = self._begin(photo, small, time)
        found = self.reader.read(photo).dice
        self._size.reconsider(found)
        everywhere = np.full(people.parts.shape, time)
        sight = replace(self._see_people(people, small, everywhere, everywhere < time, time), filmed=False)
        found = tuple(die for die in found if self._size.fits(die) and not sight.holds(die))
        self._size.learn(found)
        return tracker.see(time, found, lambda die: True, sight)

    def _begin(self, image: Image, small: Image, time: float) -> tuple[Tracker, People]:
        self._tracker = self._tracker or Tracker(image.shape[1], image.shape[0])
        if self.people is None or image.shape != self._shape:
            self.people, self._gate, self._shape = People(self._finder, small, time), None, image.shape
        return self._tracker, self.people

    def _see_people(self, people: People, small: Image, moved_at: Image, moving: Image, time: float) -> Sight:
        cell_px = self._shape[1] / moving.shape[1]
        people.watch(small, moved_at, time, (self.edge or max(self._shape) / _USUAL_EDGES_ACROSS) / cell_px)
        return Sight(people, moving, cell_px, time)

    def _ready(self, gate: MotionGate, tracker: Tracker, shown_again: Image, sight: Sight) -> Image:
        """The cells that are to be read now. A die that was turned may look the same to the gate."""
        people, time = sight.people, sight.time
        gate.look_again(shown_again)
        if time > self._checked_at + _RETRY_S:
            self._checked_at, lately = time, gate.moved_at > time - _UNACCOUNTED_S
            unaccounted = (
                people.like_dice & lately & ~sight.moving & ~sight.cells_of(tracker.lying, _BODY_EDGES)
            )
            gate.look_again(unaccounted, time + motion.REST_S)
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

    def _read(self, image: Image, ready: Image, sight: Sight) -> tuple[list[Die], Image]:
        """The dice in the cells that are ready, and the cells in which that is the whole truth."""
        edge, found, examined = self.edge, [], np.zeros_like(ready)
        if edge is not None:
            examined = ~sight.moving & motion.grown(ready, int(0.7 * edge / sight.cell_px) + 1)
            around = motion.grown(ready, int(_MARGIN_EDGES * edge / sight.cell_px) + 1)
            for left, top, right, bottom in _boxes(around, sight.cell_px):
                part = self.reader.read_sized(image[top:bottom, left:right], edge)
                found += [replace(die, x=die.x + left, y=die.y + top) for die in part.dice]
        seen = any(map(self._size.fits, found)) or (self.table and self.table.dice and self._size.settled)
        due = sight.time > self._searched_at + _SIZE_SEARCH_S / (1 if self._size.settled else 10)
        if ((due and not seen) or edge is None) and self._may_show_dice(ready, sight.people):
            found = list(self.reader.read(image, thorough=False).dice)
            examined, self._searched_at = ~sight.moving, sight.time
            self._size.reconsider([die for die in found if not sight.holds(die)])
        return [die for die in found if self._size.fits(die) and sight.is_in(examined, die)], examined

    def _may_show_dice(self, cells: Image, people: People) -> bool:
        """Of any size. Large ones may pass for a fist or a cup, but not for an arm."""
        something = (people.like_dice | (people.parts > 0)) if self._like_dice >= _TRUSTED_DICE else True
        return bool((cells & something & ~people.near_arms()).any())

    def _believed(
        self, found: list[Die], examined: Image, known: Sequence[Die], gate: MotionGate, sight: Sight
    ) -> tuple[list[Die], Image]:
        """Without the readings that must wait for another frame, which the gate is then asked for."""
        new = [die for die in found if not (die.sure and any(map(die.lies_as, known)))]
        waiting = [die for die in new if not sight.shows_whole(die, self._size.settled)]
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


def _unclear(found: list[Die], examined: Image, known: Sequence[Die], sight: Sight) -> list[Die]:
    """New doubts, and whatever says that a die has changed or gone where no hand was."""

    def overlaps(die: Die, others: Sequence[Die]) -> list[Die]:
        return [other for other in others if die.widths_from(other) < SAME_SPOT_EDGES]

    doubted = [die for die in found if not die.sure and not overlaps(die, known)]
    changed = [
        die for die in found for old in overlaps(die, known) if old.sure and die.sure and old.face != die.face
    ]
    lost = [
        old
        for old in known
        if sight.is_in(examined, old) and not overlaps(old, found) and not sight.covers(old)
        if not sight.hand_seconds(old, sight.time - _HAND_GONE_S)
    ]
    return doubted + changed + lost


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
