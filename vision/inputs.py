"""What the two networks take and give. Play and training both go through here."""

import math
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

Image = NDArray[Any]
"""8-bit BGR, as OpenCV has it."""
Floats = NDArray[np.float32]

FINDER_STRIDE_PX = 4
FINDER_EDGE_PX = 16.0  # the die size that the finder knows best; it copes with 10 to 26
CROP_PX = 40
CROP_EDGES = 1.7  # a crop's width, in die edges
_FLAT_CROP_SPREAD = 4.0  # grey levels; keeps noise on a blank crop from being blown up

# The face reader's outputs. Each kind of dice has six faces, then "not a face of this kind".
IS_DIE = 0
UNSETTLED = 1  # cocked, stacked, half hidden or cut off
PIPS = slice(2, 9)
POKER = slice(9, 16)
OFFSET = slice(16, 18)  # to the middle of the top face, in edges
LOG_SIZE = 18
TURN = slice(19, 21)  # cosine and sine of four times the angle, since a square repeats
TILT = slice(21, 23)
FACE_OUTPUTS = 23
FOREIGN = 6


def view(degrees: float = 0, stretch: float = 1, mirror: bool = False) -> NDArray[np.float64]:
    """A 2x2 map from picture to crop directions. It keeps areas."""
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    wide, tall = math.sqrt(stretch) * (-1 if mirror else 1), 1 / math.sqrt(stretch)
    return np.array([[cos * wide, -sin * wide], [sin * tall, cos * tall]])


def crop(image: Image, x: float, y: float, edge: float, seen: NDArray[np.float64]) -> Image:
    """The square around a die. Shrink the image first if the die is over twice the crop's size."""
    linear = seen * (CROP_PX / CROP_EDGES / edge)
    matrix = np.empty((2, 3))
    matrix[:, :2] = linear
    matrix[:, 2] = (CROP_PX - 1) / 2 - linear @ (x, y)
    return cv2.warpAffine(image, matrix, (CROP_PX, CROP_PX), borderMode=cv2.BORDER_REPLICATE)


def face_input(crops: Image) -> NDArray[np.float32]:
    """Each crop to its own mean and spread, so that exposure does not matter but colour does."""
    batch = np.ascontiguousarray(crops.transpose(0, 3, 1, 2), np.float32)
    flat = batch.reshape(len(batch), -1)
    flat -= flat.mean(1, keepdims=True)
    spread = np.sqrt(np.einsum("ij,ij->i", flat, flat) / flat.shape[1])
    flat /= spread[:, None] + _FLAT_CROP_SPREAD
    return batch


# A square root gives dim corners of the picture as much of the range as bright ones.
_FINDER_LEVELS = (np.sqrt(np.arange(256) / 255) * 4 - 2.5).astype(np.float32)


def finder_input(images: Image) -> NDArray[np.float32]:
    planes = np.ascontiguousarray(images.transpose(0, 3, 1, 2))
    levels = cv2.LUT(planes.reshape(-1, planes.shape[-1]), _FINDER_LEVELS)
    return np.asarray(levels, np.float32).reshape(planes.shape)
