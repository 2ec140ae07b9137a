"""What moved in the picture, and when to read it: once it has changed and come to rest.

Things have sharp outlines, and light has none. So only a change with an outline counts, which
leaves out shadows, a television and the camera's own exposure.

A bar table is never wholly still, so rest is judged region by region. An arm that fidgets at one
edge does not hold up the dice at the other.
"""

import math
from functools import cached_property

import cv2
import numpy as np

from vision.image import Image

THUMBNAIL_PX = 320
CELL_PX = 4  # of the thumbnail
REST_S = 0.15  # longer misses quick players; shorter reads dice that still rock
_STILL_CELLS = 2  # all round a cell, for it to be at rest
_CREEP_S = 1.0  # how often a still picture is checked for changes too slow to show from frame to frame
_COVERED_REST_S = 2.5  # what seems to be a hand or a cup is read too after this long, in case it is not
_OUTLINE_LEVELS = 5  # half the step of an outline, on average over a cell; raised by itself on a noisy camera
_NOISE_MARGIN = 3  # times the picture's median outline
_SLOW_NOISE_LEVELS = 2  # more noise allowed over a second than between frames, since encoders drift
_TREMBLE_SHARE = 0.8  # of an outline's contrast is ignored, as a shake of that share of a pixel makes
_NEIGHBOURS = np.ones((3, 3), np.uint8)
_BLACK_LEVELS = 40  # added before the logarithm, so that noise in the dark is not blown up
_LOG_LEVELS = np.round(125 * np.log(1 + np.arange(256) / _BLACK_LEVELS)).astype(np.uint8)


def thumbnail(image: Image) -> Image:
    scale = THUMBNAIL_PX / max(image.shape[:2])
    height, width = (max(2, round(length * scale / CELL_PX)) * CELL_PX for length in image.shape[:2])
    if len(image) >= 4 * height:  # every other row is plenty, and costs half
        image = image[::2]
    # Halving is quick, and does not alias.
    while image.shape[1] >= 1.7 * width and len(image) >= 1.7 * height:
        image = cv2.resize(image, None, fx=0.5, fy=0.5)
    return image if image.shape[:2] == (height, width) and scale < 1 else cv2.resize(image, (width, height))


def in_log_levels(picture: Image) -> Image:
    """On this scale a change of light adds the same to a dark thing as to the pale one beside it."""
    return cv2.LUT(picture, _LOG_LEVELS)


def _largest_channel(picture: Image) -> Image:
    blue, green, red = cv2.split(picture)
    return cv2.max(cv2.max(blue, green), red)


def _outlines(picture: Image) -> Image:
    return _largest_channel(cv2.morphologyEx(picture, cv2.MORPH_GRADIENT, _NEIGHBOURS))


class _LogPicture:
    """A thumbnail, or a part of one, in log levels."""

    def __init__(self, levels: Image) -> None:
        self.levels = levels

    @cached_property
    def outlines(self) -> Image:
        return _outlines(self.levels)

    def changed_cells(self, reference: "_LogPicture", most_noise: float = math.inf) -> tuple[Image, float]:
        """The cells that have new outlines, and the level of noise."""
        change = _outlines(cv2.addWeighted(self.levels, 0.5, reference.levels, -0.5, 128))
        sample = np.sort(change[::8, ::8], axis=None, kind="stable")
        noise = min(most_noise, int(sample[len(sample) // 2]))
        limit = max(_OUTLINE_LEVELS, _NOISE_MARGIN * noise)
        if cv2.minMaxLoc(change)[1] <= 2 * limit:
            return np.zeros([length // CELL_PX for length in change.shape], bool), noise
        # A trembling camera or table changes a little of every outline that both pictures have.
        change = cv2.addWeighted(
            change, 1, cv2.min(self.outlines, reference.outlines), -_TREMBLE_SHARE / 2, 0
        )
        for _ in range(CELL_PX // 2):  # halving twice is quicker than one step
            change = cv2.resize(change, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
        return np.asarray(change > limit), noise


def grown(cells: Image, by: int) -> Image:
    return np.asarray(cv2.dilate(cells.view(np.uint8), np.ones((2 * by + 1,) * 2, np.uint8)) > 0)


class MotionGate:
    """Says which cells of each frame moved, and which are ready to be read."""

    def __init__(self, first: Image, time: float) -> None:
        """`first`, and each picture given to `watch`, is a `thumbnail`."""
        self._now = _LogPicture(in_log_levels(first))
        self._as_read = self._now.levels
        cells = tuple(length // CELL_PX for length in first.shape[:2])
        self.moved_at = np.full(cells, time, float)
        self.moving = np.ones(cells, bool)
        self._unread = np.ones(cells, bool)
        self._uncompared = np.ones(cells, bool)  # moved since it was compared with what was read
        self._due_at = np.full(cells, np.inf)
        self._compared_at = time
        self._noise = 0.0

    def watch(self, small: Image, time: float) -> None:
        self._now, previous = _LogPicture(in_log_levels(small)), self._now
        moved, self._noise = self._now.changed_cells(previous)
        self.moved_at[moved] = time
        self._uncompared |= moved
        self.moving = grown(self.moved_at > time - REST_S + 1e-6, _STILL_CELLS)

    def ready(self, time: float, covered: Image) -> Image:
        """The cells that have changed and come to rest, or are due. They are then taken to have been read."""
        still = ~self.moving & ~(covered & grown(self.moved_at > time - _COVERED_REST_S, 2 * _STILL_CELLS))
        due = (self._unread | (self._due_at <= time)) & still
        compared = still & ~covered if time > self._compared_at + _CREEP_S else still & self._uncompared
        if time > self._compared_at + _CREEP_S:
            self._compared_at = time
        if compared.any():
            left, top, width, height = cv2.boundingRect(grown(compared, 1).view(np.uint8))
            box = np.s_[top * CELL_PX : (top + height) * CELL_PX, left * CELL_PX : (left + width) * CELL_PX]
            cells = np.s_[top : top + height, left : left + width]
            # After the camera has moved, all of a textured table differs, which must not pass for noise.
            now, as_read = _LogPicture(self._now.levels[box]), _LogPicture(self._as_read[box])
            changed = now.changed_cells(as_read, self._noise + _SLOW_NOISE_LEVELS)[0]
            due[cells] |= changed & compared[cells]
        self._uncompared &= ~compared
        if due.any():
            # A hand is not remembered, so that the table that it leaves as it was need not be read again.
            fresh = cv2.resize(
                (due & ~covered).view(np.uint8), self._as_read.shape[1::-1], interpolation=cv2.INTER_NEAREST
            )
            self._as_read = cv2.copyTo(self._now.levels, fresh, self._as_read.copy())
            self._unread &= ~due
            self._due_at[due] = np.inf
        return np.asarray(due)

    def look_again(self, cells: Image, at: float = 0) -> None:
        """Has these cells read again from that time on, even if they do not change."""
        self._due_at[cells] = np.minimum(self._due_at[cells], at)
