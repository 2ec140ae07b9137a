"""The pictures that all of vision works on."""

from typing import Any

import cv2
from numpy.typing import NDArray

Image = NDArray[Any]
"""8-bit BGR, as OpenCV has it."""


def shrink(image: Image, scale: float) -> Image:
    """Resizes without aliasing. Halving is several times faster than one odd-sized area step."""
    size = (max(1, round(image.shape[1] * scale)), max(1, round(image.shape[0] * scale)))
    while image.shape[1] >= 1.7 * size[0] and min(image.shape[:2]) > 1:
        image = cv2.resize(image, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_LINEAR)
    return cv2.resize(image, size, interpolation=cv2.INTER_LINEAR)
