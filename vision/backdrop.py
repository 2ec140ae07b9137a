"""The look of the bare table, learned in play. It tells a covered place from an empty one."""

from collections.abc import Iterable

import cv2
import numpy as np

from vision import motion
from vision.inputs import Image
from vision.table import Die, Region

_VERY_LIKE_LEVELS, _UNLIKE_LEVELS = 6, 20  # grey levels from the learned look
_OUTLINE_LEVELS = 9  # of `motion.new_outlines`
_LEARNING_LEVELS = 40  # the most it learns from one table, so that a hand in one photo leaves little mark
_DIE_REACH_EDGES = 1.25  # a die with its sides and shadow
_LEAST_COVER_FACES = 2.5  # area, in die faces; a bottle cap covers nothing
_COVER_REACH_EDGES = 4.0  # from a covered die to the outline of a hand or a cup, most ways round
_DIRECTIONS, _COVERED_DIRECTIONS = 12, 7  # a glass that stands beside it fills five at most
_OUTLINED_SHARE = 0.6
_NEW_SCENE_SHARE = 0.6
_LIGHT_REACH_PX, _FAR_LIGHT_WEIGHT = (9, 45), 0.02  # of the halved thumbnail: across a die, and across a hand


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
        self._difference = self._unlike = self._outlines = np.zeros(self._now.shape[:2], np.uint8)

    def _footprints(self, dice: Iterable[Die], reach: float) -> Image:
        mask = np.zeros(self._now.shape[:2], np.uint8)
        for die in dice:
            centre = (int(die.x * self._scale), int(die.y * self._scale))
            cv2.circle(mask, centre, max(1, round(die.size * reach * self._scale)), (1,), -1)
        return mask

    def compare(self, thumbnail: Image, dice: tuple[Die, ...], clear: bool) -> None:
        """With the table `clear` of arms, a picture that is mostly strange is a new scene."""
        self._now = _halved(thumbnail)
        self._difference = motion.difference(self._now, self._bare)
        self._unlike = (self._difference > _UNLIKE_LEVELS).astype(np.uint8)
        strange = motion.gained_outlines(motion.in_log_levels(self._now), motion.in_log_levels(self._bare))
        self._outlines = (strange > _OUTLINE_LEVELS).astype(np.uint8) & (
            1 - self._footprints(dice, _DIE_REACH_EDGES)
        )
        if clear and self._unlike.mean() > _NEW_SCENE_SHARE:
            self._start_afresh(dice)

    def is_bare(self, place: Die, under_an_arm: bool = False) -> bool:
        """A shadow changes the look of a place too, but only a thing has an outline about it.

        An arm may be about the colour of the table, so under one the likeness must be close.
        """
        levels = self._difference[self._footprints([place], 0.4) > 0]
        if np.mean(levels > (_VERY_LIKE_LEVELS if under_an_arm else _UNLIKE_LEVELS)) < 0.4:
            return True
        about = self._footprints([place], _COVER_REACH_EDGES) - self._footprints([place], 0.8)
        rows, columns = np.nonzero(self._outlines & about)
        turns = np.arctan2(rows - place.y * self._scale, columns - place.x * self._scale) / (2 * np.pi) % 1
        in_each = np.bincount((turns * _DIRECTIONS).astype(int), minlength=_DIRECTIONS)
        return bool(np.sum(in_each > 1) < _COVERED_DIRECTIONS) and not self._inside_a_large_thing(place)

    def _inside_a_large_thing(self, place: Die) -> bool:
        """Whether the strange shape that the place lies in is outlined, where a shadow would fade."""
        _, shapes = cv2.connectedComponents(self._unlike)
        there = shapes[(self._footprints([place], 0.4) & self._unlike) > 0]
        shape = np.isin(shapes, there).view(np.uint8)
        rim = shape - cv2.erode(shape, np.ones((3, 3), np.uint8))
        large = shape.sum() > np.pi * (_COVER_REACH_EDGES * place.size * self._scale) ** 2 / 2
        return bool(large and cv2.mean(self._outlines, rim)[0] > _OUTLINED_SHARE)

    def covers(self, dice: Iterable[Die], edge: float) -> list[Region]:
        strange = self._unlike & (1 - self._footprints(dice, _DIE_REACH_EDGES))
        solid = cv2.morphologyEx(strange, cv2.MORPH_OPEN, np.ones((3, 3), np.uint8))
        outlined = cv2.dilate(self._outlines, np.ones((2 * round(edge * self._scale) + 1,) * 2, np.uint8))
        return regions(
            cv2.min(solid, outlined), self._scale, least_area=_LEAST_COVER_FACES * (edge * self._scale) ** 2
        )

    def learn(self, lying: Iterable[Die], hidden: Iterable[Die]) -> None:
        bare = cv2.transform(self._bare, np.diag(motion.gain(self._now, self._bare)))
        step = np.full_like(bare, _LEARNING_LEVELS)
        nearer = cv2.min(cv2.max(self._now, cv2.subtract(bare, step)), cv2.add(bare, step))
        occupied = self._footprints(lying, _DIE_REACH_EDGES) | self._footprints(hidden, _COVER_REACH_EDGES)
        self._bare = cv2.copyTo(nearer, 1 - occupied, _relit(bare, nearer, 1 - occupied))


def _relit(before: Image, after: Image, seen: Image) -> Image:
    """Carries a change of light from the pixels that are `seen` to those that are not.

    Otherwise the table under a die would keep its old light, and gain an outline that no thing has.
    """

    def around(picture: Image) -> Image:
        known = cv2.copyTo(picture, seen).astype(np.float32)
        near, far = (cv2.blur(known, (px, px)) for px in _LIGHT_REACH_PX)
        return cv2.scaleAdd(far, _FAR_LIGHT_WEIGHT, near) + 1e-3

    return cv2.convertScaleAbs(before * (around(after) / around(before)))


def regions(mask: Image, scale: float, least_area: float = 0) -> list[Region]:
    """The boxes, in frame pixels, around the shapes of a mask that is `scale` times the frame."""
    boxes = cv2.connectedComponentsWithStats(mask.view(np.uint8))[2][1:].tolist()
    return [
        Region(left / scale, top / scale, (left + width) / scale, (top + height) / scale)
        for left, top, width, height, area in boxes
        if area >= least_area
    ]
