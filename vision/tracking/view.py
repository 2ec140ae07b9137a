"""Whether the camera still looks where it did.

The grain of the table and the things on it are its landmarks. Arms hide some of them, but only a camera that
moves takes nearly all away at once.
"""

import cv2
import numpy as np

from vision.image import Image
from vision.tracking import motion

_STEADY_S = 0.9 * motion.REST_S  # also between checks, so that a move is noticed before anything is read
_TILE_CELLS = 8  # of the motion gate
_CELL_PX = 2  # of the picture that is compared
_SHADE_PX = 7  # anything broader is light, not grain
# Fainter grain may be noise, which an encoder freezes and then replaces all at once at a key frame.
_LEAST_GRAIN_LEVELS = 2.0
_PLAINLY_ALIKE, _ALIKE = 0.75, 0.45  # correlations: to become a landmark, and to be still in place
_LANDMARK_S = 3.0  # a tile that has looked otherwise for so long is learned anew
_LEAST_LANDMARKS, _LEAST_QUARTERS = 8, 3  # one arm could hide fewer, or all those in two quarters
_IN_PLACE_SHARE = 0.3  # of the landmarks, for the view to be the same
_PASSING_S = 0.25  # what hides the landmarks for less time was a sleeve, or a tremor


def _by_tile(values: Image, side: int) -> Image:
    """The mean of each tile, for tiles of about this side."""
    tiles = [max(1, round(length / side)) for length in values.shape[::-1]]
    return cv2.resize(values, tiles, interpolation=cv2.INTER_AREA)


class _Grain:
    def __init__(self, pixels: Image) -> None:
        self.pixels, self._power = pixels, _by_tile(pixels * pixels, _TILE_CELLS * _CELL_PX)
        self.grainy: Image = self._power >= _LEAST_GRAIN_LEVELS**2

    @classmethod
    def of(cls, small: Image) -> "_Grain":
        scale = _CELL_PX / motion.CELL_PX
        grey = cv2.resize(cv2.cvtColor(small, cv2.COLOR_BGR2GRAY), None, fx=scale, fy=scale)
        levels = motion.in_log_levels(grey).astype(np.float32)
        return cls(levels - cv2.blur(levels, (_SHADE_PX, _SHADE_PX)))

    def likeness(self, other: "_Grain") -> Image:
        """The correlation in each tile."""
        shared = _by_tile(self.pixels * other.pixels, _TILE_CELLS * _CELL_PX)
        return np.asarray(shared / np.sqrt(self._power * other._power + 1e-6))


class View:
    def __init__(self, first: Image, time: float) -> None:
        """`first`, and each picture given to `watch`, is a `motion.thumbnail`."""
        self.changed = False  # the camera has come to rest elsewhere
        self._known = self._latest = _Grain.of(first)
        self._matched_at = np.full(self._known.grainy.shape, -np.inf)
        self._checked_at = self._steady_since = time
        self._lost_at: float | None = None

    @property
    def lost(self) -> bool:
        """Whether the landmarks are out of place: the camera is moving, or something blinds it."""
        return self._lost_at is not None

    def watch(self, small: Image, time: float, passing: Image) -> None:
        """`passing` marks the cells of dice and people, which are no landmarks."""
        if not self.lost and time < self._checked_at + _STEADY_S:
            return
        now, self._checked_at = _Grain.of(small), time
        likeness, landmarks = now.likeness(self._known), np.isfinite(self._matched_at)
        if not _are_enough(landmarks) or (likeness[landmarks] > _ALIKE).mean() >= _IN_PLACE_SHARE:
            self._lost_at = None
            self._learn(now, now.grainy & (likeness > _PLAINLY_ALIKE), passing, time)
            return
        if self._lost_at is None:
            self._lost_at = time
        # In a dim picture most of the grain is noise, and never steady.
        needed = now.grainy.sum() / 2 if time < self._lost_at + _LANDMARK_S else 0
        if (now.likeness(self._latest)[now.grainy] > _ALIKE).sum() <= needed:
            self._latest, self._steady_since = now, time
        self.changed = time > max(self._steady_since + _STEADY_S, self._lost_at + _PASSING_S)

    def _learn(self, now: _Grain, in_place: Image, passing: Image, time: float) -> None:
        self._matched_at[in_place] = time
        taken = _by_tile(passing.astype(np.float32), _TILE_CELLS) > 0
        self._matched_at[taken | (self._matched_at < time - _LANDMARK_S)] = -np.inf
        anew = np.isinf(self._matched_at).view(np.uint8)
        anew = cv2.resize(anew, now.pixels.shape[::-1], interpolation=cv2.INTER_NEAREST)
        self._known, self._latest = _Grain(cv2.copyTo(now.pixels, anew, self._known.pixels.copy())), now


def _are_enough(landmarks: Image) -> bool:
    quarters = cv2.resize(landmarks.astype(np.float32), (2, 2), interpolation=cv2.INTER_AREA)
    return bool(landmarks.sum() >= _LEAST_LANDMARKS and np.count_nonzero(quarters) >= _LEAST_QUARTERS)
