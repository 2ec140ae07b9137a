"""Tells dice that lie inside a standing cup from dice on the table, by the round rim about them."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache

import cv2
import numpy as np

from vision import motion
from vision.inputs import Image
from vision.table import Die

_EDGE_PX = 5  # what a die is shrunk to
_HALF_PX = 31  # of the patch about it: to the far side of the widest cup
_RADII_EDGES = np.arange(1.6, 3.5, 0.2)  # of a cup's mouth; a plate or a tray is wider
_OFF_CENTRE_SHARE = 0.75  # of the radius: a die's middle cannot touch the wall
_POINTS = 24  # round each circle
_RIM_LEVELS = 6.0  # of `motion.in_log_levels`, across two pixels
_RIM_DEGREES = 22  # between an outline and the circle that it follows
_RIM_SHARE = 0.8  # of the way round; dice on a table reach about 0.55
_FOOTPRINT_EDGES = 0.95
_UNSEEN_WORTH = 0.6  # of a point on the rim, for one beyond the picture: cups stand at its edge
_MOST_IN_CUPS, _SAME_PLACE_EDGES = 10, 0.5
_NO_OUTLINE, _OUT_OF_VIEW = 1000, 2000


@cache
def _circles() -> tuple[Image, Image]:
    """Pixels of the patch round each circle that could hold its die, and the degrees at which they lie."""
    turns = np.arange(_POINTS) / _POINTS
    ticks = np.arange(-14, 15, 1.4)
    centres = (ticks + 1j * ticks[:, None]).ravel()
    points = np.array(
        [
            centre + radius * np.exp(2j * np.pi * turns)
            for radius in _RADII_EDGES * _EDGE_PX
            for centre in centres[np.abs(centres) <= _OFF_CENTRE_SHARE * radius]
        ]
    ).round() + complex(_HALF_PX, _HALF_PX)
    pixels = points.imag * (2 * _HALF_PX + 1) + points.real
    return pixels.astype(np.intp), (turns * 360 % 180).astype(np.int16)


def _outline_degrees(thumbnail: Image, scale: float, die: Die, dice: Sequence[Die]) -> Image:
    """For each pixel about the die, the direction across its outline, from 0 to 180. Dice have none."""
    zoom = _EDGE_PX / die.size
    shift = _HALF_PX - np.array([die.x, die.y]) * zoom
    onto_patch = np.column_stack([np.eye(2) * zoom / scale, shift])
    patch = cv2.warpAffine(thumbnail, onto_patch, (2 * _HALF_PX + 1,) * 2, borderMode=cv2.BORDER_REPLICATE)
    patch = motion.in_log_levels(patch)
    dx, dy = (cv2.Sobel(patch, cv2.CV_32F, *order, scale=0.25) for order in ((1, 0), (0, 1)))
    # Summed as doubled angles, so that channels which change opposite ways do not cancel.
    cosine, sine = (cv2.transform(part, np.ones((1, 3))) for part in (dx * dx - dy * dy, 2 * dx * dy))
    strength, doubled = cv2.cartToPolar(cosine, sine, angleInDegrees=True)
    degrees = np.where(strength > _RIM_LEVELS**2, doubled / 2, _NO_OUTLINE).astype(np.int16)
    inside = cv2.warpAffine(np.ones(thumbnail.shape[:2], np.uint8), onto_patch, degrees.shape)
    degrees[inside == 0] = _OUT_OF_VIEW
    for other in dice:
        x, y = (np.array([other.x, other.y]) * zoom + shift).round().astype(int).tolist()
        cv2.circle(degrees, (x, y), round(_FOOTPRINT_EDGES * _EDGE_PX), (_NO_OUTLINE,), -1)
    return degrees


def in_a_cup(thumbnail: Image, scale: float, die: Die, dice: Sequence[Die]) -> bool:
    """The thumbnail is `scale` times the frame, in which `dice` are all that were found."""
    pixels, outward = _circles()
    degrees = _outline_degrees(thumbnail, scale, die, dice).take(pixels)
    off = np.abs(degrees - outward)
    on_rim = (off < _RIM_DEGREES) | (np.abs(off - 180) < _RIM_DEGREES)
    points = on_rim.sum(1, np.uint8) + _UNSEEN_WORTH * (degrees == _OUT_OF_VIEW).sum(1, np.uint8)
    return bool(points.max() >= _RIM_SHARE * _POINTS)


class InCups:
    """Remembers the dice that lie in cups, since a passing arm hides the rim that tells."""

    def __init__(self) -> None:
        self._dice: list[Die] = []

    def holds(self, thumbnail: Image, scale: float, die: Die, dice: Sequence[Die]) -> bool:
        if any(known.lies_as(replace(die, face=known.face)) for known in self._dice):
            return True
        if inside := in_a_cup(thumbnail, scale, die, dice):
            self._dice = [*self._dice[1 - _MOST_IN_CUPS :], die]
        return inside

    def forget(self, found: Sequence[Die], in_view: Callable[[Die], bool]) -> None:
        """Those whose places are in view, with none of `found` there."""
        self._dice = [
            known
            for known in self._dice
            if not in_view(known) or any(known.widths_from(die) < _SAME_PLACE_EDGES for die in found)
        ]
