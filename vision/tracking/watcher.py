"""Takes each frame through the steps: finds motion, hands and cups, reads what changed, and tracks dice."""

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
from vision.tracking import motion, search
from vision.tracking.dice import SECOND_LOOK_S, Tracker, at_the_spot
from vision.tracking.likeness import Likenesses
from vision.tracking.motion import MotionGate
from vision.tracking.people import People
from vision.tracking.sight import Sight
from vision.tracking.size import DieSize
from vision.tracking.view import View

_ABOUT_DICE_CELLS, _LONG_SHADOW_CELLS = 2, 8
_TRUSTED_DICE = 5  # the hands network is trusted once it has taken so many dice in a row for dice
_MORE_FRAMES = 3  # given to an unclear reading before it is believed
_RETRY_S = 0.5  # a doubtful die is read again so often, since a shadow can leave it without any motion
_UNACCOUNTED_S = 4.0  # for so long, what looks like a die is read again until it is found
_HAND_GONE_S = 1.0  # a die that is missing so soon after a hand was there needs no second look
_USUAL_EDGES_ACROSS = 36  # dice assumed to span the picture's longer side, until their size is known


class Watcher:
    def __init__(self, reader: Reader) -> None:
        self.reader = reader
        self.people: People | None = None
        self._size, self._likenesses = DieSize(), Likenesses()
        self._gate: MotionGate | None = None
        self._view: View | None = None
        self._tracker: Tracker | None = None
        self._camera_moved = False  # since the table was last read
        self._left_out: list[Die] = []  # things that may be dice, but that the tracker was not given
        self._shape: tuple[int, ...] = ()
        self._frames_doubted = 0
        self._dice_agreed_on = 0  # sure dice in a row that the hands network also took for dice
        self._checked_at = -math.inf

    @cached_property
    def _hand_finder(self) -> HandFinder:
        return HandFinder()

    @property
    def table(self) -> StillTable | None:
        return self._tracker.table if self._tracker else None

    @property
    def edge(self) -> float | None:
        """The size of this table's dice, once some have been read."""
        return self._size.edge

    def read_afresh(self) -> None:
        """Has the whole picture read again. Call it after changing the reader."""
        self._gate, self._likenesses = None, Likenesses()

    def watch(self, image: Image, time: float) -> StillTable | None:
        """Takes the next frame. Gives a table when something has happened to its dice."""
        small = motion.thumbnail(image)
        tracker, people, view = self._parts_for(image, small, time)
        gate = self._gate = self._gate or MotionGate(small, time)
        gate.watch(small, time)
        sight = self._see_people(people, small, gate.moved_at, gate.moving, time)
        view.watch(small, time, sight.cells_of(tracker.lying, search.MARGIN_EDGES) | (people.parts > 0))
        if view.changed:
            people, view = self._forget_the_view(small, time)
            sight = self._see_people(people, small, gate.moved_at, gate.moving, time)
            gate.look_again(np.ones_like(gate.moving))
            self._camera_moved = True
        return None if view.lost else self._follow(image, tracker, gate, sight)

    def look(self, photo: Image, time: float) -> StillTable | None:
        """Takes a picture that is known to be still."""
        small = motion.thumbnail(photo)
        tracker, people, _ = self._parts_for(photo, small, time)
        reading = self.reader.read(photo)
        self._size.learn(reading.dice)
        everywhere = np.full(people.parts.shape, time)
        sight = replace(self._see_people(people, small, everywhere, everywhere < time, time), filmed=False)
        found = [die for die in reading.dice if self._size.fits(die, ()) and not sight.holds(die)]
        whole = len(found) == len(reading.dice) and not reading.uncounted
        return tracker.see(time, found, lambda die: True, sight, not whole)

    def _parts_for(self, image: Image, small: Image, time: float) -> tuple[Tracker, People, View]:
        self._tracker = self._tracker or Tracker(image.shape[1], image.shape[0])
        if self.people and self._view and image.shape == self._shape:
            return self._tracker, self.people, self._view
        self._gate, self._shape = None, image.shape
        return self._tracker, *self._forget_the_view(small, time)

    def _forget_the_view(self, small: Image, time: float) -> tuple[People, View]:
        self.people = People(self._hand_finder, small, time, bool(self.people and self.people.hand_seen))
        self._view, self._size, self._likenesses = View(small, time), DieSize(), Likenesses()
        self._left_out, self._dice_agreed_on = [], 0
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
        fitting = [die for die in reading.dice if self._size.fits(die, reading.dice)]
        found, whole = self._believed(fitting, examined, known, gate, sight)
        if self._camera_moved:
            self._camera_moved = False
            tracker.change_view(time, found)
        self._note_left_out(reading, examined, found + known, gate, sight)
        unread = [die for die in unchanged if not sight.is_in(whole, die) and not at_the_spot(die, found)]
        table = tracker.see(time, found + unread, partial(sight.is_in, whole), sight, bool(self._left_out))
        self._likenesses.note(image, tracker.lying, found)
        if new := [die for die in tracker.lying if die not in known]:
            self._size.learn(new)
            for die in (die for die in new if die.sure):
                like_one = sight.people.like_dice[sight.place(die).over].any()
                self._dice_agreed_on = self._dice_agreed_on + 1 if like_one else 0
            gate.look_again(motion.grown(sight.cells_of(new), 2), time + SECOND_LOOK_S)
        return table

    def _note_left_out(
        self, reading: Reading, examined: Image, counted: Sequence[Die], gate: MotionGate, sight: Sight
    ) -> None:
        """Remembers what may be a die but was not counted, and has each new such thing read again.

        A thing that is only a little like a die is ignored where a hand is, since it is likely a knuckle.
        """
        things = [*reading.dice, *(one for one in reading.uncounted if not sight.covers(one))]
        things = [one for one in things if not at_the_spot(one, counted)]
        gate.look_again(sight.cells_of(one for one in things if not at_the_spot(one, self._left_out)))
        unread = (one for one in self._left_out if not sight.is_in(examined, one))
        self._left_out = things + [one for one in unread if not at_the_spot(one, counted)]

    def _see_people(self, people: People, small: Image, moved_at: Image, moving: Image, time: float) -> Sight:
        cell_px = self._shape[1] / moving.shape[1]
        people.watch(small, moved_at, time, (self.edge or max(self._shape) / _USUAL_EDGES_ACROSS) / cell_px)
        return Sight(people, moving, cell_px, time)

    def _ready(self, gate: MotionGate, tracker: Tracker, shown_again: Image, sight: Sight) -> Image:
        """The cells that are to be read now.

        `shown_again` marks dice that were covered and now look different. The gate may not notice a turn.
        """
        people, time = sight.people, sight.time
        left_out = sight.cells_of(self._left_out)
        gate.look_again(shown_again | left_out & sight.moving)
        shown_again = shown_again | left_out & ~people.near
        if time > self._checked_at + _RETRY_S:
            self._checked_at, lately = time, gate.moved_at > time - _UNACCOUNTED_S
            gate.look_again(sight.dice_other_than(tracker.lying) & lately, time + motion.REST_S)
        likely_people = self._likely_people(tracker.lying, sight) & ~shown_again
        ready = gate.ready(time, likely_people)
        if self._dice_agreed_on < _TRUSTED_DICE or not (late := ready & likely_people).any():
            return ready
        # What seems a hand is read late, in case it is not one. Skip specks of that, and the edges of arms.
        away_from_arms = (late & ~people.near_arms()).astype(np.uint8)
        return np.asarray(ready & ~likely_people | (cv2.erode(away_from_arms, np.ones((2, 2), np.uint8)) > 0))

    def _likely_people(self, known: Sequence[Die], sight: Sight) -> Image:
        """The cells in which a change is most likely a hand or its shadow.

        Unusual dice can pass for a fist, so until the hands network is trusted, only whole arms count.
        """
        people = sight.people
        if self.edge is None or self._dice_agreed_on < _TRUSTED_DICE:
            return people.near_arms()
        about_dice = motion.grown(people.like_dice | sight.cells_of(known), _ABOUT_DICE_CELLS)
        return np.asarray(people.near | motion.grown(people.near, _LONG_SHADOW_CELLS) & ~about_dice)

    def _read(self, image: Image, ready: Image, known: Sequence[Die], sight: Sight) -> tuple[Reading, Image]:
        """Reads around the cells that are ready. Also gives the cells that were searched."""
        if self.edge:
            return search.around(ready, self.edge, self.reader, image, [*known, *self._left_out], sight)
        if not self._camera_moved and not (ready & ~sight.people.near_arms()).any():
            return Reading(()), np.zeros_like(ready)
        reading, examined = search.everywhere(self.reader, image, known, sight)
        if any(map(sight.holds, reading.dice)):
            # Once the dice's size is known, what seems to hold them may prove too large to be a cup.
            self._size.learn(reading.dice)
            sight.people.look_afresh()
        return reading, examined

    def _believed(
        self, found: list[Die], examined: Image, known: Sequence[Die], gate: MotionGate, sight: Sight
    ) -> tuple[list[Die], Image]:
        """Takes out of `found` and `examined` the dice that must wait for another frame, and asks for one."""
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


def _unclear(found: list[Die], examined: Image, known: Sequence[Die], sight: Sight) -> list[Die]:
    """New doubts, and whatever says that a die has changed or gone where no hand was."""
    doubted = [die for die in found if not die.sure and not at_the_spot(die, known)]
    changed = [
        die
        for die in found
        for old in at_the_spot(die, known)
        if old.sure and die.sure and old.face != die.face
    ]
    lost = [
        old
        for old in known
        if sight.is_in(examined, old) and not at_the_spot(old, found) and not sight.covers(old)
        if not sight.hand_seconds(old, sight.time - _HAND_GONE_S)
    ]
    return doubted + changed + lost
