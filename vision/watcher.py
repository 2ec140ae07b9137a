"""Frames in, still tables out: reads what changed, and keeps track of which die is which."""

from collections import Counter, deque
from dataclasses import replace
from itertools import count
from statistics import median

import cv2
import numpy as np

from vision import backdrop, motion
from vision.backdrop import Backdrop
from vision.inputs import Image
from vision.motion import MotionGate, Rest
from vision.reader import Reader
from vision.table import Die, StillTable

_MARGIN_EDGES = 1.8  # read around a change, so that a die at its rim is seen whole
_OVERLAP_EDGES = 0.6
_MORE_FRAMES = 3  # given to a doubtful die before it is left to the players
_HIDDEN_TABLES = 12  # after this many, whatever covers the place is taken to be staying
_NEW_SIZE_RATIO = 1.4
_SIZE_SEARCH_S = 20.0  # how often an unexplained change is searched for dice of another size


class Watcher:
    def __init__(self, reader: Reader) -> None:
        self.reader = reader
        self._ids = count(1)
        self._sizes: deque[float] = deque(maxlen=40)
        self._gate: MotionGate | None = None
        self._backdrop: Backdrop | None = None
        self._shape: tuple[int, ...] = ()
        self.table: StillTable | None = None
        self._tables_hidden: Counter[int] = Counter()
        self._frames_doubted = 0
        self._searched_at = 0.0

    @property
    def edge(self) -> float | None:
        """The size of this table's dice, once some have been read."""
        return median(self._sizes) if self._sizes else None

    def read_afresh(self) -> None:
        """For when the reader has changed: the next table is read whole."""
        self._gate = None

    def watch(self, image: Image, time: float) -> StillTable | None:
        """Takes the next frame. Gives a table when the dice have come to rest changed."""
        if self._gate is None or image.shape != self._shape:
            self._gate, self._backdrop, self._shape = MotionGate(image, time), None, image.shape
        rest = self._gate.watch(image, time)
        if rest is None:
            return None
        found, examined = self._read_changes(image, rest, time)
        doubtful = [die for die in found if not die.sure]
        self._frames_doubted = self._frames_doubted + 1 if doubtful else 0
        if 0 < self._frames_doubted <= _MORE_FRAMES:
            # Most doubts pass with the next frame, so they are not worth troubling anyone with yet.
            unclear = _cells_of(doubtful, rest, image)
            self._gate.look_again(unclear)
            found, rest = [die for die in found if die.sure], replace(rest, moving=rest.moving | unclear)
        return self._update(image, time, rest, found, examined)

    def look(self, photo: Image, time: float) -> StillTable | None:
        """Takes a picture that is known to be still."""
        if photo.shape != self._shape:
            self._backdrop, self._shape = None, photo.shape
        small = motion.thumbnail(photo)
        everywhere = np.ones([length // motion.CELL_PX for length in small.shape[:2]], bool)
        rest = Rest(small, everywhere, ~everywhere, ~everywhere)
        return self._update(photo, time, rest, list(self.reader.read(photo).dice), everywhere)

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
        lost = (
            not found and not (self.table and self.table.dice) and time > self._searched_at + _SIZE_SEARCH_S
        )
        if edge is None or lost:
            found = list(self.reader.read(image, tiny_too=False).dice)
            examined, self._searched_at = ~rest.moving, time
        return [die for die in found if _holds(examined, die, image)], examined

    def _update(
        self, image: Image, time: float, rest: Rest, found: list[Die], examined: Image
    ) -> StillTable | None:
        height, width = image.shape[:2]
        before = self.table or StillTable(time, width, height)
        dice = [die for die in before.dice if not _holds(examined | rest.obscured, die, image)]
        missing = [die for die in before.dice if die not in dice] + list(before.hidden)
        self._backdrop = self._backdrop or Backdrop(rest.thumbnail, width, found)
        self._backdrop.compare(rest.thumbnail, (*dice, *found))
        covered = self._backdrop.covers((*dice, *found), self.edge or width / 30)
        covered += backdrop.regions(rest.moving, rest.moving.shape[1] / width)
        for die in found:
            if any(die.widths_from(other) < _OVERLAP_EDGES for other in dice):
                continue
            known = next((old for old in missing if old.lies_as(die)), None)
            if known:
                missing.remove(known)
            elif (
                not die.sure
                and covered
                and any(old.sure and old.widths_from(die) < _OVERLAP_EDGES for old in missing)
            ):
                continue  # what shows of a die under someone's fingers
            dice.append(known if known and known.sure >= die.sure else replace(die, id=next(self._ids)))
        self._learn_size([die.size for die in found if die.sure])

        hidden = [die for die in missing if self._is_hidden(die, dice, _holds(rest.moving, die, image))]
        if not rest.moving.any():
            self._backdrop.learn(dice + hidden)

        emptied = tuple(die for die in missing if die not in hidden)
        table = StillTable(time, width, height, tuple(dice), tuple(hidden), emptied, tuple(covered))
        if self.table and _content(table) == _content(self.table):
            return None
        self.table = table
        self._tables_hidden = Counter({die.id: self._tables_hidden[die.id] + 1 for die in hidden})
        return table

    def _learn_size(self, sizes: list[float]) -> None:
        if sizes and self.edge and not 1 / _NEW_SIZE_RATIO < median(sizes) / self.edge < _NEW_SIZE_RATIO:
            self._sizes.clear()  # the camera has been moved, or these are other dice
        self._sizes.extend(sizes)

    def _is_hidden(self, die: Die, showing: list[Die], under_motion: bool) -> bool:
        displaced = any(other.sure and die.widths_from(other) < 1.2 * _OVERLAP_EDGES for other in showing)
        if not die.sure or displaced or self._tables_hidden[die.id] >= _HIDDEN_TABLES:
            return False
        return under_motion or not (self._backdrop and self._backdrop.is_bare(die))


def _content(table: StillTable) -> tuple[object, ...]:
    return {die.id for die in table.dice}, {die.id for die in table.hidden}, bool(table.covered)


def _cell_of(die: Die, cells: Image, image: Image) -> tuple[int, int]:
    rows, columns = cells.shape
    row, column = int(die.y * rows / image.shape[0]), int(die.x * columns / image.shape[1])
    return min(row, rows - 1), min(column, columns - 1)


def _holds(cells: Image, die: Die, image: Image) -> bool:
    return bool(cells[_cell_of(die, cells, image)])


def _cells_of(dice: list[Die], rest: Rest, image: Image) -> Image:
    cells = np.zeros_like(rest.changed)
    for die in dice:
        cells[_cell_of(die, cells, image)] = True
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
