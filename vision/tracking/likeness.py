"""Recognises a die that is uncovered just as it was, so that no network need read it again."""

from collections.abc import Iterable

import cv2
import numpy as np

from vision.image import Image
from vision.table import Die

_PLACE_EDGES = 1.3  # across
_LIKENESS_PX = 13  # a pip covers about two
# The most that any pixel may differ, in standard deviations. A pip that comes or goes makes about 2.
_MOST_UNLIKE = 0.7


def _likeness(image: Image, die: Die) -> Image:
    side = max(_LIKENESS_PX, round(_PLACE_EDGES * die.size))
    place = cv2.getRectSubPix(image, (side, side), (die.x, die.y))
    small = cv2.resize(place, (_LIKENESS_PX,) * 2, interpolation=cv2.INTER_AREA).astype(np.float32)
    return np.asarray((small - small.mean()) / (small.std() + 1))


class Likenesses:
    def __init__(self) -> None:
        self._as_read: dict[int, Image] = {}

    def note(self, image: Image, lying: Iterable[Die], read: Iterable[Die]) -> None:
        """Keeps a small picture of each die that was just `read` for sure, for as long as it is `lying`."""
        sure = [die for die in read if die.sure]
        known, self._as_read = self._as_read, {}
        for die in lying:
            if any(map(die.lies_as, sure)):
                self._as_read[die.id] = _likeness(image, die)
            elif die.id in known:
                self._as_read[die.id] = known[die.id]

    def is_unchanged(self, image: Image, die: Die) -> bool:
        known = self._as_read.get(die.id)
        return known is not None and bool(np.abs(_likeness(image, die) - known).max() < _MOST_UNLIKE)
