"""What is wrong with a picture, or with one die in it, for someone who is aiming the camera."""

from collections.abc import Sequence
from statistics import median

import cv2
import numpy as np

from vision.image import Image, shrink
from vision.reading import inputs
from vision.reading.nets import patch_around
from vision.table import Die, Doubt

_JUDGED_PX = 320  # what a picture is shrunk to, for its light to be judged
_DARK_LEVEL = 55  # of the picture's brightest twentieth
_BURNT_LEVEL = 250
_GLARE_SHARE = 0.04  # of the picture, burnt to white
_BURNT_FACE_SHARE = 0.3  # of a top face: more than white pips cover
_TOP_FACE = slice(9, 31)  # of a crop
SMALL_EDGE_PX = 25
_SHARP_SHARE = 0.3  # in a sharp crop, some neighbouring pixels differ by this share of the die's contrast


def _crop(image: Image, die: Die) -> Image:
    return inputs.crop(*patch_around(image, die.x, die.y, die.size), inputs.view())


def _sharpness(image: Image, die: Die) -> float:
    crop = cv2.cvtColor(_crop(image, die), cv2.COLOR_BGR2GRAY)
    return float(np.percentile(np.abs(np.diff(crop.astype(float))), 99.5) / (np.ptp(crop) + 1.0))


def flaw(image: Image, die: Die) -> Doubt | None:
    """What makes this die hard to see, if anything does."""
    if die.size < SMALL_EDGE_PX:
        return "small"
    face = _crop(image, die)[_TOP_FACE, _TOP_FACE]
    if (face.min(2) >= _BURNT_LEVEL).mean() > _BURNT_FACE_SHARE:
        return "glare"
    if np.percentile(face.max(2), 95) < _DARK_LEVEL:
        return "dark"
    return "blurred" if _sharpness(image, die) < _SHARP_SHARE else None


def advice(image: Image, dice: Sequence[Die]) -> list[str]:
    """Some of: dark, glare, small, blurred, no-dice. Or just: good."""
    small = shrink(image, min(1, _JUDGED_PX / max(image.shape[:2])))
    faults = {
        "dark": np.percentile(small.max(2), 95) < _DARK_LEVEL,
        "glare": (small.min(2) >= _BURNT_LEVEL).mean() > _GLARE_SHARE,
        "small": dice and median(die.size for die in dice) < SMALL_EDGE_PX,
        "blurred": dice and median(_sharpness(image, die) for die in dice) < _SHARP_SHARE,
        "no-dice": not dice,
    }
    return [name for name, found in faults.items() if found] or ["good"]
