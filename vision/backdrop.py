"""The look of the bare table, learned in play. It tells a covered place from an empty one."""

from collections.abc import Iterable

import cv2
import numpy as np

from vision import motion
from vision.inputs import Image
from vision.table import Die, Region

_UNLIKE_LEVELS = 20  # grey levels from the learned look
_LEARNING_LEVELS = 8  # the most it learns from one table, so that a resting hand leaves no mark
_DIE_REACH_EDGES = 1.25  # a die with its sides and shadow
_LEAST_COVER_FACES = 2.5  # area, in die faces; a bottle cap covers nothing
_NEW_SCENE_SHARE = 0.6


def _halved(thumbnail: Image) -> Image:
    return cv2.resize(thumbnail, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)


class Backdrop:
    def __init__(self, thumbnail: Image, frame_width: int, dice: Iterable[Die]) -> None:
        self._now = _halved(thumbnail)
        self._scale = self._now.shape[1] / frame_width
        self._start_afresh(dice)

    def _start_afresh(self, dice: Iterable[Die]) -> None:
        # Dice may be lying there from the start, so what is under them is guessed from around them.
        self._bare = cv2.inpaint(self._now, self._footprints(dice, _DIE_REACH_EDGES), 3, cv2.INPAINT_TELEA)
        self._unlike = np.zeros(self._now.shape[:2], np.uint8)

    def _footprints(self, dice: Iterable[Die], reach: float) -> Image:
        mask = np.zeros(self._now.shape[:2], np.uint8)
        for die in dice:
            centre = (int(die.x * self._scale), int(die.y * self._scale))
            cv2.circle(mask, centre, max(1, round(die.size * reach * self._scale)), (1,), -1)
        return mask

    def compare(self, thumbnail: Image, dice: tuple[Die, ...]) -> None:
        self._now = _halved(thumbnail)
        self._unlike = (motion.difference(self._now, self._bare) > _UNLIKE_LEVELS).astype(np.uint8)
        if self._unlike.mean() > _NEW_SCENE_SHARE:
            self._start_afresh(dice)

    def is_bare(self, place: Die) -> bool:
        return bool(cv2.mean(self._unlike, self._footprints([place], 0.4))[0] < 0.4)

    def covers(self, dice: Iterable[Die], edge: float) -> list[Region]:
        strange = self._unlike & (1 - self._footprints(dice, _DIE_REACH_EDGES))
        solid = cv2.morphologyEx(strange, cv2.MORPH_OPEN, np.ones((3, 3), np.uint8))
        return regions(solid, self._scale, least_area=_LEAST_COVER_FACES * (edge * self._scale) ** 2)

    def learn(self, occupied: Iterable[Die]) -> None:
        bare = cv2.transform(self._bare, np.diag(motion.gain(self._now, self._bare)))
        step = np.full_like(bare, _LEARNING_LEVELS)
        nearer = cv2.min(cv2.max(self._now, cv2.subtract(bare, step)), cv2.add(bare, step))
        self._bare = cv2.copyTo(nearer, 1 - self._footprints(occupied, _DIE_REACH_EDGES), bare)


def regions(mask: Image, scale: float, least_area: float = 0) -> list[Region]:
    """The boxes, in frame pixels, around the shapes of a mask that is `scale` times the frame."""
    boxes = cv2.connectedComponentsWithStats(mask.view(np.uint8))[2][1:].tolist()
    return [
        Region(left / scale, top / scale, (left + width) / scale, (top + height) / scale)
        for left, top, width, height, area in boxes
        if area >= least_area
    ]
