"""Draws what was read onto a picture."""

from collections.abc import Iterable

import cv2

from vision.image import Image
from vision.table import Die

_SURE, _DOUBTFUL, _INK = (110, 230, 70), (0, 170, 255), (20, 20, 20)
_FONT = cv2.FONT_HERSHEY_DUPLEX


def annotated(image: Image, dice: Iterable[Die]) -> Image:
    """A green ring and the face for a sure die; orange, with a question mark, for a doubtful one."""
    picture, dice = image.copy(), list(dice)
    for die in dice:
        centre, line = (round(die.x), round(die.y)), max(1, round(die.size / 22))
        cv2.circle(picture, centre, round(die.size * 0.68), _colour(die), line, cv2.LINE_AA)
    for die in dice:  # after every ring, so that none crosses a label
        label, radius = die.face + "?" * (not die.sure), max(8, round(die.size * 0.26))
        x, y = round(die.x + die.size * 0.52), max(radius, round(die.y - die.size * 0.52))
        cv2.circle(picture, (x, y), radius, _colour(die), -1, cv2.LINE_AA)
        scale, weight = radius / (19 if die.sure else 25), max(1, radius // 8)
        (width, height), _ = cv2.getTextSize(label, _FONT, scale, weight)
        cv2.putText(
            picture, label, (x - width // 2, y + height // 2), _FONT, scale, _INK, weight, cv2.LINE_AA
        )
    return picture


def _colour(die: Die) -> tuple[int, int, int]:
    return _SURE if die.sure else _DOUBTFUL
