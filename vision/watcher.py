"""Frames in, still tables out: reads what changed, and keeps track of which die is which."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import count

import cv2
import numpy as np

from vision import backdrop, cups, motion
from vision.arms import Arms
from vision.backdrop import Backdrop
from vision.inputs import Image
from vision.motion import MotionGate, Rest
from vision.reader import Reader
from vision.size import DieSize
from vision.table import Die, StillTable

_MARGIN_EDGES = 1.8  # read around a change, so that a die at its rim is seen whole
_OVERLAP_EDGES = 0.6
_MORE_FRAMES = 3  # given to an unclear reading before it is reported
_CHECK_AFTER_S = 0.35  # a new die is read once more, in case it was misread or a neighbour was missed
_RETRY_DOUBT_S = 1.0  # a doubt may pass with a shadow, which is no change
_HIDDEN_TABLES = 12  # after this many, whatever covers the place is taken to be staying
_SIZE_SEARCH_S = 20.0  # how often an unexplained change is searched for dice of another size
_USUAL_EDGES_ACROSS = 30  # the picture's longer side, until the dice's size is known


class Watcher:
    def __init__(self, reader: Reader) -> None:
        self.reader = reader
        self.table: StillTable | None = None
        self._ids = count(1)
        self._size, self._in_cups = DieSize(), cups.InCups()
        self._gate: MotionGate | None = None
        self._arms: Arms | None = None
        self._backdrop: Backdrop | None = None
        self._shape: tuple[int, ...] = ()
        self._tables_hidden: Counter[int] = Counter()
        self._frames_doubted = 0
        self._searched_at = 0.0

    @property
    def edge(self) -> float | None:
        """The size of this table's dice, once some have been read."""
        return self._size.edge

    @property
    def _likely_edge(self) -> float:
        return self.edge or max(self._shape) / _USUAL_EDGES_ACROSS

    def read_afresh(self) -> None:
        """For when the reader has changed: the next table is read whole."""
        self._gate = None

    def watch(self, image: Image, time: float) -> StillTable | None:
        """Takes the next frame. Gives a table when the dice have come to rest changed."""
        if self._gate is None or self._arms is None or image.shape != self._shape:
            self._gate, self._backdrop, self._shape = MotionGate(image, time), None, image.shape
            self._arms = Arms(self._gate.now, image.shape[1])
        gate, lying = self._gate, self.table.dice if self.table else ()
        moved = gate.watch(image, time)
        self._arms.watch(gate.now, moved, time, self._likely_edge)
        if passed_over := [die for die in lying if self._holds(moved, die)]:
            gate.look_again(self._cells_of(passed_over, moved))  # a turned die looks much the same
        if self._arms.dice_rolling(time) or (rest := gate.rest(time)) is None:
            return None
        found, examined = self._read_changes(image, rest, time)
        unclear = self._unclear(found, examined, rest)
        self._frames_doubted = self._frames_doubted + 1 if unclear else 0
        if 0 < self._frames_doubted <= _MORE_FRAMES:
            # Most doubts pass with the next frame, so they are not worth troubling anyone with yet.
            cells = self._cells_of(unclear, examined)
            gate.look_again(cells)
            found, examined = [die for die in found if die not in unclear], examined & ~motion.grown(cells, 1)
            rest = replace(rest, moving=rest.moving | cells)
        table = self._update(time, rest, found, examined)
        dice = self.table.dice if self.table else ()
        if new := [die for die in dice if die not in lying]:
            gate.look_again(motion.grown(self._cells_of(new, examined), 2), time + _CHECK_AFTER_S)
        unsettled = [die for die in dice if not die.sure] + list(self.table.hidden if self.table else ())
        gate.look_again(self._cells_of(unsettled, examined), time + _RETRY_DOUBT_S)
        return table

    def look(self, photo: Image, time: float) -> StillTable | None:
        """Takes a picture that is known to be still."""
        if photo.shape != self._shape:
            self._backdrop, self._shape = None, photo.shape
        self._arms, small = None, motion.thumbnail(photo)
        everywhere = np.ones([length // motion.CELL_PX for length in small.shape[:2]], bool)
        rest = Rest(small, everywhere, ~everywhere, ~everywhere)
        found = self.reader.read(photo).dice
        self._size.reconsider(found)
        return self._update(time, rest, self._on_the_table(found, rest, everywhere), everywhere)

    def _read_changes(self, image: Image, rest: Rest, time: float) -> tuple[list[Die], Image]:
        """The dice in the changed cells, and the cells in which that is the whole truth."""
        edge, found = self.edge, []
        examined = ~rest.moving
        if edge is not None:
            cell = image.shape[1] / rest.changed.shape[1]
            examined &= motion.grown(rest.changed, int(0.7 * edge / cell) + 1)
            around = motion.grown(rest.changed, int(_MARGIN_EDGES * edge / cell) + 2)
            for left, top, right, bottom in _boxes(around, cell):
                part = self.reader.read_sized(image[top:bottom, left:right], edge)
                found += [replace(die, x=die.x + left, y=die.y + top) for die in part.dice]
        seen = any(map(self._size.fits, found)) or (self.table and self.table.dice and self._size.settled)
        due = time > self._searched_at + _SIZE_SEARCH_S / (1 if self._size.settled else 10)
        if edge is None or (due and not seen):
            found = list(self.reader.read(image, thorough=False).dice)
            examined, self._searched_at = ~rest.moving, time
            self._size.reconsider(found)
        return self._on_the_table(found, rest, examined), examined

    def _on_the_table(self, found: Sequence[Die], rest: Rest, examined: Image) -> list[Die]:
        """Those in the examined cells, without things of another size, and dice in a cup."""
        known = self.table.dice + self.table.hidden if self.table else ()
        scale = rest.thumbnail.shape[1] / self._shape[1]
        self._in_cups.forget(found, lambda die: self._holds(examined, die) and not self._under_an_arm(die))
        return [
            die
            for die in filter(self._size.fits, found)
            if self._holds(examined, die)
            if any(map(die.lies_as, known)) or not self._in_cups.holds(rest.thumbnail, scale, die, found)
        ]

    def _under_an_arm(self, die: Die) -> bool:
        return self._arms is not None and self._arms.lie_over(die)

    def _unclear(self, found: list[Die], examined: Image, rest: Rest) -> list[Die]:
        """Readings worth another frame: new doubts, and whatever says that an untouched die has changed."""
        known = self.table.dice + self.table.hidden if self.table else ()
        doubted = [
            die
            for die in found
            if not any(
                old.lies_as(die) or (not old.sure and not die.sure and _overlap(old, die)) for old in known
            )
            and (not die.sure or any(old.sure and old.lies_as(replace(die, face=old.face)) for old in known))
        ]
        lost = [
            old
            for old in (self.table.dice if self.table else ())
            if self._holds(examined, old)
            and not self._holds(motion.grown(rest.altered, 1), old)
            and not any(_overlap(old, die) for die in found)
        ]
        return doubted + lost

    def _update(self, time: float, rest: Rest, found: list[Die], examined: Image) -> StillTable | None:
        height, width = self._shape[:2]
        before = self.table or StillTable(time, width, height)
        dice = [die for die in before.dice if not self._holds(examined | rest.obscured, die)]
        missing = [die for die in before.dice if die not in dice] + list(before.hidden)
        self._backdrop = self._backdrop or Backdrop(rest.thumbnail, width, found)
        clear = not rest.moving.any() and not (self._arms and self._arms.in_view)
        self._backdrop.compare(rest.thumbnail, (*dice, *found), clear)
        covered = self._backdrop.covers((*dice, *found), self._likely_edge)
        covered += backdrop.regions(rest.moving, rest.moving.shape[1] / width)
        came = []
        for die in found:
            if any(_overlap(die, other) for other in dice):
                continue
            known = next((old for old in missing if _is_still(old, die)), None)
            if known:
                missing.remove(known)
                dice.append(known)
            elif die.sure or not (covered and any(old.sure and _overlap(old, die) for old in missing)):
                came.append(replace(die, id=next(self._ids)))  # else it is a die under someone's fingers
                dice.append(came[-1])
        self._size.learn(came)

        hidden = [die for die in missing if self._is_hidden(die, dice, rest)]
        if clear:
            self._backdrop.learn(dice, hidden)

        emptied = [die for die in missing if die not in hidden]
        table = StillTable(time, width, height, tuple(dice), tuple(hidden), tuple(emptied), tuple(covered))
        if self.table and _content(table) == _content(self.table):
            return None
        if self._arms:
            table = replace(table, reaches=self._arms.reaches(time, came, emptied, since=before.time))
        self.table = table
        self._tables_hidden = Counter({die.id: self._tables_hidden[die.id] + 1 for die in hidden})
        return table

    def _is_hidden(self, die: Die, showing: list[Die], rest: Rest) -> bool:
        displaced = any(other.sure and die.widths_from(other) < 1.2 * _OVERLAP_EDGES for other in showing)
        if not die.sure or displaced or self._tables_hidden[die.id] >= _HIDDEN_TABLES:
            return False
        under_an_arm = self._under_an_arm(die)
        if self._holds(rest.moving, die):
            return True
        if self._backdrop is None or self._backdrop.is_bare(die, under_an_arm):
            return False
        # The bare table may be remembered wrongly, so in a film something must also account for the cover.
        scale = rest.thumbnail.shape[1] / self._shape[1]
        return not self._arms or under_an_arm or cups.in_a_cup(rest.thumbnail, scale, die, showing)

    def _cell_of(self, die: Die, cells: Image) -> tuple[int, int]:
        rows, columns = cells.shape
        row, column = int(die.y * rows / self._shape[0]), int(die.x * columns / self._shape[1])
        return min(row, rows - 1), min(column, columns - 1)

    def _holds(self, cells: Image, die: Die) -> bool:
        return bool(cells[self._cell_of(die, cells)])

    def _cells_of(self, dice: Sequence[Die], like: Image) -> Image:
        cells = np.zeros_like(like)
        for die in dice:
            cells[self._cell_of(die, cells)] = True
        return cells


def _overlap(die: Die, other: Die) -> bool:
    return die.widths_from(other) < _OVERLAP_EDGES


def _is_still(old: Die, new: Die) -> bool:
    """Whether a reading leaves a known die as it was. A doubtful die may read as any face."""
    if old.sure:
        return old.lies_as(new)
    return not new.sure and old.lies_as(replace(new, face=old.face, angle=old.angle))


def _content(table: StillTable) -> tuple[object, ...]:
    return {die.id for die in table.dice}, {die.id for die in table.hidden}, bool(table.covered)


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
