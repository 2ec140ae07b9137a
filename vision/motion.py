"""Decides when to read: once something has changed and come to rest.

A bar table is never wholly still, so rest is judged region by region. An arm that fidgets at one
edge does not hold up the dice at the other.
"""

from dataclasses import dataclass

import cv2
import numpy as np

from vision import nets
from vision.inputs import Image

THUMBNAIL_PX = 320
CELL_PX = 4  # of the thumbnail
REST_S = 0.15  # longer misses quick players; shorter reads dice that still rock
_RESTLESS_S = 1.5  # read anyway after this long, around whatever is still moving
_CHANGE_LEVELS = 12  # grey levels; raised by itself on a noisy camera
_NOISE_MARGIN = 5  # times the picture's median change
_CHANGED_PIXELS = 3  # in one cell
_TREMBLE_SHARE = 0.25  # of the local contrast: about half a thumbnail pixel of movement
_SLIGHT_SHARE = 0.025  # of the picture: less than this moving is no arm
_NEIGHBOURS = np.ones((3, 3), np.uint8)


def thumbnail(image: Image) -> Image:
    scale = THUMBNAIL_PX / max(image.shape[:2])
    height, width = (max(2, round(length * scale / CELL_PX)) * CELL_PX for length in image.shape[:2])
    return cv2.resize(nets.shrink(image, scale), (width, height))


def gain(picture: Image, reference: Image) -> tuple[float, ...]:
    """For each channel, how much brighter most of `picture` is than `reference`."""
    step = max(1, len(picture) // 12)
    ratios = (picture[::step, ::step] + 4.0) / (reference[::step, ::step] + 4.0)
    ordered = np.sort(ratios.reshape(-1, 3), axis=0)
    return tuple(ordered[len(ordered) // 2].tolist())


def difference(picture: Image, reference: Image) -> Image:
    """The largest difference of any channel, with a change of exposure taken out."""
    gains = gain(picture, reference)
    if max(abs(g - 1) for g in gains) > 0.01:
        reference = cv2.transform(reference, np.diag(gains))
    blue, green, red = cv2.split(cv2.absdiff(picture, reference))
    return cv2.max(cv2.max(blue, green), red)


def _changed_cells(picture: Image, reference: Image) -> Image:
    change = difference(picture, reference)
    sample = np.sort(change[::8, ::8], axis=None)
    limit = max(_CHANGE_LEVELS, _NOISE_MARGIN * int(sample[len(sample) // 2]))
    if cv2.minMaxLoc(change)[1] <= limit:
        return np.zeros([length // CELL_PX for length in change.shape], bool)
    # A trembling camera or table changes every sharp edge a little.
    contrast = cv2.morphologyEx(cv2.cvtColor(reference, cv2.COLOR_BGR2GRAY), cv2.MORPH_GRADIENT, _NEIGHBOURS)
    change = cv2.addWeighted(change, 1, contrast, -_TREMBLE_SHARE, 0)
    changed = cv2.threshold(change, limit, CELL_PX**2, cv2.THRESH_BINARY)[1]
    counts = cv2.resize(changed, None, fx=1 / CELL_PX, fy=1 / CELL_PX, interpolation=cv2.INTER_AREA)
    return np.asarray(counts >= _CHANGED_PIXELS)


def grown(cells: Image, by: int) -> Image:
    return np.asarray(cv2.dilate(cells.view(np.uint8), np.ones((2 * by + 1,) * 2, np.uint8)) > 0)


@dataclass(frozen=True)
class Rest:
    """Masks of cells: what is to be read, and what cannot be yet."""

    thumbnail: Image
    changed: Image
    moving: Image
    obscured: Image  # moving, and no longer as it was read


class MotionGate:
    def __init__(self, first: Image, time: float) -> None:
        self._previous = self._as_read = thumbnail(first)
        cells = tuple(length // CELL_PX for length in self._previous.shape[:2])
        self._moved_at = np.full(cells, time)
        self._unread = np.ones(cells, bool)
        self._read_at = time

    def watch(self, image: Image, time: float) -> Rest | None:
        now = thumbnail(image)
        self._moved_at[_changed_cells(now, self._previous)] = time
        self._previous = now
        moving = grown(self._moved_at > time - REST_S + 1e-6, 2)
        changed = _changed_cells(now, self._as_read) | self._unread
        if not changed.any():
            self._read_at = time
        ready = changed & ~moving
        if not ready.any():
            return None
        slight = moving.mean() < _SLIGHT_SHARE and time - self._read_at > REST_S
        if moving.any() and not slight and time - self._read_at < _RESTLESS_S:
            # An arm is still along most of its length, so it is the whole shape that must rest.
            _, shapes = cv2.connectedComponents((grown(changed, 2) | moving).view(np.uint8))
            moving = np.isin(shapes, shapes[moving])
            ready &= ~moving
            if not ready.any():
                return None
        fresh = cv2.resize((~moving).view(np.uint8), now.shape[1::-1], interpolation=cv2.INTER_NEAREST)
        self._as_read = cv2.copyTo(now, fresh, self._as_read.copy())
        obscured = grown(changed & ~self._unread, 1) & moving
        self._unread = self._unread & moving | obscured  # read again even if it ends as it was
        self._read_at = time
        return Rest(now, ready, moving, obscured)

    def look_again(self, cells: Image) -> None:
        self._unread |= cells
