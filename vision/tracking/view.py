"""Whether the camera still looks where it did.

The grain of the table and the things on it are its landmarks. Arms hide some of them, but only a camera that
moves takes nearly all away at once.
"""

import cv2
import numpy as np

from vision.image import Image
from vision.tracking import motion

_CHECKS_APART_S = 0.9 * motion.REST_S  # so that a move is noticed before anything is read
_TILE_CELLS = 8  # of the motion gate
_CELL_PX = 2  # of the picture that is compared
_SHADE_PX = 7  # anything broader is light, not grain
_LEAST_GRAIN_LEVELS = 1.0  # fainter grain may be noise that a film's encoder has frozen
_SAME_GRAIN = 0.6  # the least correlation
_LANDMARK_S = 3.0  # a tile that has looked otherwise for so long is learned anew
_LEAST_LANDMARKS, _LEAST_QUARTERS = 8, 3  # fewer, or in fewer quarters of the picture, one arm could hide
_IN_PLACE_SHARE = 0.3  # of the landmarks, for the view to be the same
_MOST_MOVING_SHARE = 0.5  # of the picture, for the camera to be at rest
_PASSING_S = 0.28  # what hides the landmarks for less time was a sleeve, or a tremor


def _by_tile(values: Image, side: int) -> Image:
    """Means."""
    tiles = [max(1, round(length / side)) for length in values.shape[::-1]]
    return cv2.resize(values, tiles, interpolation=cv2.INTER_AREA)


class _Grain:
    def __init__(self, pixels: Image) -> None:
        self.pixels, self._power = pixels, _by_tile(pixels * pixels, _TILE_CELLS * _CELL_PX)

    @classmethod
    def of(cls, small: Image) -> "_Grain":
        scale = _CELL_PX / motion.CELL_PX
        grey = cv2.resize(cv2.cvtColor(small, cv2.COLOR_BGR2GRAY), None, fx=scale, fy=scale)
        levels = motion.in_log_levels(grey).astype(np.float32)
        return cls(levels - cv2.blur(levels, (_SHADE_PX, _SHADE_PX)))

    def matches(self, other: "_Grain") -> Image:
        """By tile."""
        shared = _by_tile(self.pixels * other.pixels, _TILE_CELLS * _CELL_PX)
        plain = np.minimum(self._power, other._power) < _LEAST_GRAIN_LEVELS**2
        return np.asarray(~plain & (shared > _SAME_GRAIN * np.sqrt(self._power * other._power)))


class View:
    def __init__(self, first: Image, time: float) -> None:
        """It takes thumbnails, here and in `watch`."""
        self.lost = False  # the camera is moving, or something blinds it
        self.changed = False  # it has come to rest elsewhere
        self._known = self._last = _Grain.of(first)
        self._matched_at = np.full(self._known.matches(self._known).shape, -np.inf)
        self._checked_at = self._in_place_at = time

    def watch(self, small: Image, time: float, moving: Image, passing: Image) -> None:
        """The masks are by cell. Dice and people are `passing`, so they are no landmarks."""
        if time < self._checked_at + _CHECKS_APART_S * (not self.lost):
            return
        now, last = _Grain.of(small), self._last
        self._last, self._checked_at = now, time
        in_place, landmarks = now.matches(self._known), np.isfinite(self._matched_at)
        self.lost = _are_enough(landmarks) and bool(in_place[landmarks].mean() < _IN_PLACE_SHARE)
        if not self.lost:
            self._in_place_at = time
            self._matched_at[in_place] = time
            taken = _by_tile(passing.astype(np.float32), _TILE_CELLS) > 0
            self._matched_at[taken | (self._matched_at < time - _LANDMARK_S)] = -np.inf
            anew = np.isinf(self._matched_at).view(np.uint8)
            anew = cv2.resize(anew, now.pixels.shape[::-1], interpolation=cv2.INTER_NEAREST)
            self._known = _Grain(cv2.copyTo(now.pixels, anew, self._known.pixels.copy()))
        elif time > self._in_place_at + _PASSING_S and moving.mean() < _MOST_MOVING_SHARE:
            self.changed = bool(now.matches(last).any())


def _are_enough(landmarks: Image) -> bool:
    quarters = cv2.resize(landmarks.astype(np.float32), (2, 2), interpolation=cv2.INTER_AREA)
    return bool(landmarks.sum() >= _LEAST_LANDMARKS and np.count_nonzero(quarters) >= _LEAST_QUARTERS)
