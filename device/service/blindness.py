"""Notices when the camera cannot have seen the table: its frames stop, or they show nothing."""

from collections.abc import Iterator

import cv2
import numpy as np

from device.match import events
from rules.rulings import say
from vision.image import Image

_MISSES_A_THROW_S = 4.0  # a blind spell this long may have hidden a throw
_REPORTED_AFTER_S = 2.0  # a shorter one, such as a hand over the lens, is not reported
_JUDGED_PX = 64, 36  # few enough to average noise away, and enough for a die to show
_DARK_LEVEL = 35  # a picture is dark if its brightest part is below this
_COVERED_LEVELS = 5  # the lens is covered if the brightest and darkest parts differ by less
# The level must also fall below this share of the last good picture's, so that a table which is always dim or
# plain does not count as blank.
_SUDDEN_SHARE = 1 / 3


class Blindness:
    def __init__(self) -> None:
        self.is_blank = False  # the latest frame is dark, or covered
        self._reported = False
        self._brightest = self._contrast = 0  # of the last good picture
        self._seen_at: float | None = None
        self._time = 0.0

    def see(self, image: Image, time: float) -> Iterator[events.Event]:
        step = max(1, image.shape[1] // (4 * _JUDGED_PX[0]))
        small = cv2.resize(image[::step, ::step], _JUDGED_PX, interpolation=cv2.INTER_AREA).max(axis=2)
        brightest, contrast, self._time = int(small.max()), int(np.ptp(small)), time
        dark = brightest < min(_DARK_LEVEL, _SUDDEN_SHARE * self._brightest)
        self.is_blank = dark or contrast < min(_COVERED_LEVELS, _SUDDEN_SHARE * self._contrast)
        unseen_s = 0 if self._seen_at is None else time - self._seen_at
        if self._reported != (report := self.is_blank and unseen_s >= _REPORTED_AFTER_S):
            self._reported = report
            yield events.Fault("picture", say("picture-blank") if report else None)
        if not self.is_blank:
            yield from self.end()
            self._brightest, self._contrast, self._seen_at = brightest, contrast, time

    def end(self) -> Iterator[events.Event]:
        """Reports the blind spell that lasted until the latest frame, if it could have hidden a throw."""
        if self._seen_at is not None and self._time - self._seen_at >= _MISSES_A_THROW_S:
            yield events.Unseen(self._time, self._time - self._seen_at)
