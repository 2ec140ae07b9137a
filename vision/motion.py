"""What moved in the picture, and when to read it: once it has changed and come to rest.

Things have sharp outlines, and light has none. So only a change with an outline counts, which
leaves out shadows, a television and the camera's own exposure.

A bar table is never wholly still, so rest is judged region by region. An arm that fidgets at one
edge does not hold up the dice at the other.
"""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from vision.inputs import Image

THUMBNAIL_PX = 320
CELL_PX = 4  # of the thumbnail
REST_S = 0.15  # longer misses quick players; shorter reads dice that still rock
_CREEP_S = 1.0  # how often a still picture is checked for changes too slow to show from frame to frame
_RESTLESS_S = 1.5  # read anyway after this long, around whatever is still moving
_OUTLINE_LEVELS = 5  # of `new_outlines`, on average over a cell; raised by itself on a noisy camera
_NOISE_MARGIN = 3  # times the picture's median outline
_SLOW_NOISE_LEVELS = 2  # beyond that between two frames: a film's encoder drifts
_TREMBLE_SHARE = 0.8  # of the local contrast: about so many thumbnail pixels of movement
_KNOCK_PX = 1.0  # of the thumbnail; a smaller shift is trembling
_SLIGHT_SHARE = 0.04  # of the picture: less than this moving is no arm
_NEIGHBOURS = np.ones((3, 3), np.uint8)
_BLACK_LEVELS = 40  # added before the logarithm, so that noise in the dark is not blown up
_LOG_LEVELS = np.round(125 * np.log(1 + np.arange(256) / _BLACK_LEVELS)).astype(np.uint8)


def thumbnail(image: Image) -> Image:
    scale = THUMBNAIL_PX / max(image.shape[:2])
    height, width = (max(2, round(length * scale / CELL_PX)) * CELL_PX for length in image.shape[:2])
    while image.shape[1] >= 1.7 * width and len(image) > 1:  # halving is quick, and leaves no aliasing
        image = cv2.resize(image, None, fx=0.5, fy=0.5)
    return image if image.shape[:2] == (height, width) and scale < 1 else cv2.resize(image, (width, height))


def in_log_levels(picture: Image) -> Image:
    """On this scale a change of light adds the same to a dark thing as to the pale one beside it."""
    return cv2.LUT(picture, _LOG_LEVELS)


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
    return _largest_channel(cv2.absdiff(picture, reference))


def aligned(reference: Image, picture: Image) -> Image:
    """The reference, moved as far as most of the picture has: by a knock to the camera, say."""
    then, now = (cv2.cvtColor(one, cv2.COLOR_BGR2GRAY).astype(np.float32) for one in (reference, picture))
    height, width = picture.shape[:2]
    (x, y), _ = cv2.phaseCorrelate(then, now, cv2.createHanningWindow((width, height), cv2.CV_32F))
    if math.hypot(x, y) < _KNOCK_PX:  # moving it would only blur it
        return reference
    move = np.array([[1, 0, x], [0, 1, y]])
    return cv2.warpAffine(reference, move, (width, height), borderMode=cv2.BORDER_REPLICATE)


def _largest_channel(picture: Image) -> Image:
    blue, green, red = cv2.split(picture)
    return cv2.max(cv2.max(blue, green), red)


def _outlines(picture: Image) -> Image:
    return _largest_channel(cv2.morphologyEx(picture, cv2.MORPH_GRADIENT, _NEIGHBOURS))


def _outlines_of_change(picture: Image, reference: Image) -> Image:
    return _outlines(cv2.addWeighted(picture, 0.5, reference, -0.5, 128))


def _steadied(change: Image, picture: Image, reference: Image) -> Image:
    """A trembling camera or table changes a little of every outline that both pictures have."""
    return cv2.addWeighted(
        change, 1, cv2.min(_outlines(picture), _outlines(reference)), -_TREMBLE_SHARE / 2, 0
    )


def new_outlines(picture: Image, reference: Image) -> Image:
    """By pixel, half the step of any outline that came, went or moved. Both pictures are in log levels."""
    return _steadied(_outlines_of_change(picture, reference), picture, reference)


def gained_outlines(picture: Image, reference: Image) -> Image:
    """`new_outlines`, without those of things that have gone."""
    gained = cv2.compare(_outlines(picture), _outlines(reference), cv2.CMP_GT)
    return cv2.min(new_outlines(picture, reference), gained)


def changed_cells(picture: Image, reference: Image, most_noise: float = math.inf) -> tuple[Image, float]:
    """The cells that have new outlines, and the level of noise. Both thumbnails are in log levels."""
    change = _outlines_of_change(picture, reference)
    sample = np.sort(change[::8, ::8], axis=None)
    noise = min(most_noise, int(sample[len(sample) // 2]))
    limit = max(_OUTLINE_LEVELS, _NOISE_MARGIN * noise)
    if cv2.minMaxLoc(change)[1] <= 2 * limit:
        return np.zeros([length // CELL_PX for length in change.shape], bool), noise
    change = _steadied(change, picture, reference)
    cells = cv2.resize(change, None, fx=1 / CELL_PX, fy=1 / CELL_PX, interpolation=cv2.INTER_AREA)
    return np.asarray(cells > limit), noise


def grown(cells: Image, by: int) -> Image:
    return np.asarray(cv2.dilate(cells.view(np.uint8), np.ones((2 * by + 1,) * 2, np.uint8)) > 0)


@dataclass(frozen=True)
class Rest:
    """Masks of cells: what is to be read, and what cannot be yet."""

    thumbnail: Image
    changed: Image
    moving: Image
    obscured: Image  # moving, and no longer as it was read
    due: Image | None = None  # those of `changed` that look as they did, and are only read once more

    @property
    def altered(self) -> Image:
        return self.changed if self.due is None else np.asarray(self.changed & ~self.due)


class MotionGate:
    """`now` is the latest thumbnail, in log levels."""

    def __init__(self, first: Image, time: float) -> None:
        self._small = thumbnail(first)
        self.now = self._as_read = in_log_levels(self._small)
        cells = tuple(length // CELL_PX for length in self.now.shape[:2])
        self._moved_at = np.full(cells, time, float)
        self._unread = np.ones(cells, bool)
        self._stirred = np.ones(cells, bool)  # moved since it was compared with what was read
        self._due_at = np.full(cells, np.inf)
        self._read_at = self._compared_at = time
        self._noise = 0.0

    def watch(self, image: Image, time: float) -> Image:
        """Takes the next frame, and gives the cells that moved in it."""
        self._small, previous = thumbnail(image), self.now
        self.now = in_log_levels(self._small)
        moved, self._noise = changed_cells(self.now, previous)
        self._moved_at[moved] = time
        self._stirred |= moved
        return moved

    def rest(self, time: float) -> Rest | None:
        """What is ready to be read in that frame. It is then taken to have been."""
        moving = grown(self._moved_at > time - REST_S + 1e-6, 2)
        due = self._due_at <= time
        if not ((self._stirred | due) & ~moving).any() and time < self._compared_at + _CREEP_S:
            return None
        # After the camera has moved, all of a textured table differs, which must not pass for noise.
        changed = changed_cells(self.now, self._as_read, self._noise + _SLOW_NOISE_LEVELS)[0] | self._unread
        self._compared_at = time
        self._stirred &= moving | changed
        if not changed.any():
            self._read_at = time
        ready = (changed | due) & ~moving
        if ready.any() and moving.mean() > _SLIGHT_SHARE and time - self._read_at < _RESTLESS_S:
            # An arm is still along most of its length, so it is the whole shape that must rest.
            _, shapes = cv2.connectedComponents((grown(changed, 2) | moving).view(np.uint8))
            moving = np.isin(shapes, shapes[moving])
            ready &= ~moving
        if not ready.any():
            return None
        fresh = cv2.resize(
            (~moving).view(np.uint8), self._small.shape[1::-1], interpolation=cv2.INTER_NEAREST
        )
        self._as_read = cv2.copyTo(self.now, fresh, self._as_read.copy())
        obscured = grown(changed & ~self._unread, 1) & moving
        self._unread = self._unread & moving | obscured  # read again even if it ends as it was
        self._stirred = self._stirred & moving | obscured
        self._due_at[ready] = np.inf
        self._read_at = time
        return Rest(self._small, ready, moving, obscured, ready & ~changed)

    def look_again(self, cells: Image, at: float = 0) -> None:
        """Has these cells read again from that time on, even if they do not change."""
        self._due_at[cells] = np.minimum(self._due_at[cells], at)
