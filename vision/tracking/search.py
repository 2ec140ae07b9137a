"""Has the reader look at the parts of a frame that changed, for dice of the usual size or else of any."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

import cv2
import numpy as np

from vision.image import Image
from vision.reading.evidence import Reading
from vision.reading.reader import Reader
from vision.table import Die
from vision.tracking import motion
from vision.tracking.dice import at_the_spot
from vision.tracking.sight import Sight
from vision.tracking.size import are_alike

MARGIN_EDGES = 1.6  # read around a change, so that a die at its rim is seen whole
_EXAMINED_EDGES = 0.7  # from a change, to the middle of a die that may have made it
_LEAST_UNEXPLAINED_CELLS = 3

_Box = tuple[int, int, int, int]  # left, top, right and bottom, in pixels


def everywhere(reader: Reader, image: Image, known: Sequence[Die], sight: Sight) -> tuple[Reading, Image]:
    """Reads all that is at rest, for dice of any size. Also gives the cells that were searched."""
    still = ~sight.moving
    return _within(still, [reader.read(image, None, partial(_is_news, still, known, sight))], sight), still


def around(
    cells: Image, edge: float, reader: Reader, image: Image, known: Sequence[Die], sight: Sight
) -> tuple[Reading, Image]:
    """Reads around these cells, first for dice of this `edge`. Also gives the cells that were searched."""
    examined = ~sight.moving & motion.grown(cells, int(_EXAMINED_EDGES * edge / sight.cell_px) + 1)
    boxes = _boxes(motion.grown(cells, int(MARGIN_EDGES * edge / sight.cell_px) + 1), sight.cell_px)
    matters = partial(_is_news, examined, known, sight)

    def read(any_size: bool) -> Reading:
        parts = [_read_box(reader, image, box, edge, matters, any_size) for box in boxes]
        return _within(examined, parts, sight)

    reading = read(any_size=False)
    if _may_hold_other_sizes(examined, edge, reading, known, sight):
        reading = read(any_size=True)
    return reading, examined


def _is_news(cells: Image, known: Sequence[Die], sight: Sight, die: Die) -> bool:
    """Whether a die is in the cells that are searched, and is not plainly a known die that lies as it did."""
    return sight.is_in(cells, die) and not (die.sure and any(one.sure and one.lies_as(die) for one in known))


def _may_hold_other_sizes(
    cells: Image, edge: float, reading: Reading, known: Sequence[Die], sight: Sight
) -> bool:
    """Whether a thing of another size has come or gone, or the hands network sees dice that were not read."""
    things = [*reading.dice, *reading.uncounted]
    changes = [one for one in things if not at_the_spot(one, known)]
    changes += [one for one in known if sight.is_in(cells, one) and not at_the_spot(one, things)]
    if not all(are_alike(one.size, edge) or sight.covers(one) for one in changes):
        return True
    unexplained = sight.dice_other_than([*things, *known]) & cells & ~motion.grown(sight.people.near, 1)
    return bool(unexplained.sum() >= _LEAST_UNEXPLAINED_CELLS)


def _read_box(
    reader: Reader, image: Image, box: _Box, edge: float, matters: Callable[[Die], bool], any_size: bool
) -> Reading:
    left, top, right, bottom = box

    def in_the_frame(die: Die) -> Die:
        return replace(die, x=die.x + left, y=die.y + top)

    found = reader.read(image[top:bottom, left:right], edge, lambda die: matters(in_the_frame(die)), any_size)
    return Reading(tuple(map(in_the_frame, found.dice)), tuple(map(in_the_frame, found.uncounted)))


def _within(cells: Image, parts: Sequence[Reading], sight: Sight) -> Reading:
    return Reading(
        tuple(die for part in parts for die in part.dice if sight.is_in(cells, die)),
        tuple(one for part in parts for one in part.uncounted if sight.is_in(cells, one)),
    )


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
