"""What the networks take and give. Play and training both go through here."""

import math
from collections.abc import Sequence
from enum import IntEnum

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.image import Image
from vision.table import DiceKind

Floats = NDArray[np.float32]

FINDER_STRIDE_PX = 4
FINDER_EDGE_PX = 16.0  # the die size that the finder knows best; it copes with 10 to 26
CROP_PX = 40
CROP_EDGES = 1.7  # a crop's width, in die edges
WIDE_PX = 2 * CROP_PX  # a wide crop shows a die as large, and twice as far around it
SECOND_PX = 64  # the middle of a wide crop, for the second reader
_FLAT_CROP_SPREAD = 4.0  # grey levels; keeps noise on a blank crop from being blown up
# The second reader divides a crop by this share of its own spread, plus so many grey levels.
_OWN_SPREAD_SHARE, _FIXED_SPREAD = 0.6, 20.0

# What both readers give. Each kind has six faces, then "not a face of this kind".
IS_DIE = 0
UNSETTLED = 1  # cocked, stacked, half hidden or cut off
PIPS = slice(2, 9)
POKER = slice(9, 16)
OFFSET = slice(16, 18)  # to the middle of the top face, in edges
LOG_SIZE = 18
TURN = slice(19, 21)  # cosine and sine of four times the angle, since a square repeats
TILT = slice(21, 23)
PORTRAIT = 23  # a king, queen or jack with no letter, so that only its colour names it
FACE_OUTPUTS = 24
FOREIGN = 6
_COURT = slice(1, 4)  # K, Q and J, among a poker die's faces
_OTHER_COLOURS = 0.4  # the chance allowed that a set is not king red, queen green, jack blue


def sigmoid(logits: Floats) -> Floats:
    return np.asarray(1 / (1 + np.exp(-np.clip(logits, -30, 30))))


def face_chances(outputs: Floats, kind: DiceKind) -> Floats:
    """The chance of each of the six faces. A portrait is never sure by its colour, since makers differ."""
    logits = outputs[..., PIPS if kind == "pips" else POKER]
    odds = np.exp(logits - logits.max(-1, keepdims=True))
    chances = odds[..., :FOREIGN] / odds.sum(-1, keepdims=True)
    if kind == "poker":
        chances[..., _COURT] *= 1 - _OTHER_COLOURS * sigmoid(outputs[..., PORTRAIT, None])
    return np.asarray(chances)


def view(degrees: float = 0, stretch: float = 1, mirror: bool = False) -> NDArray[np.float64]:
    """A 2x2 map from picture to crop directions. It keeps areas."""
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    wide, tall = math.sqrt(stretch) * (-1 if mirror else 1), 1 / math.sqrt(stretch)
    return np.array([[cos * wide, -sin * wide], [sin * tall, cos * tall]])


def crop(
    image: Image,
    x: float,
    y: float,
    edge: float,
    seen: NDArray[np.float64],
    px: int = CROP_PX,
    method: int = cv2.INTER_LINEAR,
) -> Image:
    """The square around a die. Shrink the image first if the die is over twice the crop's size."""
    linear = seen * (CROP_PX / CROP_EDGES / edge)
    matrix = np.empty((2, 3))
    matrix[:, :2] = linear
    matrix[:, 2] = (px - 1) / 2 - linear @ (x, y)
    return cv2.warpAffine(image, matrix, (px, px), flags=method, borderMode=cv2.BORDER_REPLICATE)


def face_input(wide_crops: Sequence[Image]) -> NDArray[np.float32]:
    """Six planes for each crop: its middle as it is, then the whole of it at half size.

    Each is taken to its own mean and spread, so that exposure does not matter but colour does.
    """
    middle = slice(CROP_PX // 2, -CROP_PX // 2)
    pairs = np.array([(wide[middle, middle], cv2.resize(wide, (CROP_PX, CROP_PX))) for wide in wide_crops])
    batch = np.ascontiguousarray(pairs.transpose(0, 1, 4, 2, 3), np.float32)
    flat = batch.reshape(2 * len(batch), -1)
    flat -= flat.mean(1, keepdims=True)
    spread = np.sqrt(np.einsum("ij,ij->i", flat, flat) / flat.shape[1])
    flat /= spread[:, None] + _FLAT_CROP_SPREAD
    return batch.reshape(len(batch), 6, CROP_PX, CROP_PX)


def second_input(wide_crops: Sequence[Image]) -> NDArray[np.float32]:
    """The middle of each crop, in RGB. Contrast is only partly evened out, so that a speck stays faint."""
    middle = slice((WIDE_PX - SECOND_PX) // 2, (WIDE_PX + SECOND_PX) // 2)
    crops = np.array(wide_crops)[:, middle, middle, ::-1]
    batch = np.ascontiguousarray(crops.transpose(0, 3, 1, 2), np.float32)
    batch -= batch.mean((1, 2, 3), keepdims=True)
    return np.asarray(batch / (_OWN_SPREAD_SHARE * batch.std((1, 2, 3), keepdims=True) + _FIXED_SPREAD))


# A square root gives dim corners of the picture as much of the range as bright ones.
_FINDER_LEVELS = (np.sqrt(np.arange(256) / 255) * 4 - 2.5).astype(np.float32)


def finder_input(images: Image) -> NDArray[np.float32]:
    planes = np.ascontiguousarray(images.transpose(0, 3, 1, 2))
    levels = cv2.LUT(planes.reshape(-1, planes.shape[-1]), _FINDER_LEVELS)
    return np.asarray(levels, np.float32).reshape(planes.shape)


class Part(IntEnum):
    """What a pixel shows. A glass or a coaster counts as table, and a held die as its cup or hand."""

    TABLE = 0
    HAND = 1
    ARM = 2
    CUP = 3  # mouth up
    TIPPED_CUP = 4  # pouring, or mouth down
    DIE = 5  # taught only so that a heap of dice is not taken for fingers


# The hands network gives a score for each `Part`, and then the direction of the owner's seat.
TOWARD_SEAT = slice(len(Part), len(Part) + 2)
PART_PX = 2  # pixels of that network's picture, across one cell of its maps


def hands_input(pictures: Image, backdrops: Image) -> NDArray[np.float32]:
    """Eight planes for each picture: itself, how it differs from its backdrop, and by how much."""
    planes = np.empty((len(pictures), 8, *pictures.shape[1:3]), np.float32)
    now, change = planes[:, :3], planes[:, 3:6]
    now[:] = finder_input(pictures)
    np.subtract(now, finder_input(backdrops), out=change)
    change *= 2
    np.abs(change).max(1, out=planes[:, 6])
    np.minimum(planes[:, 6] * 4, 1, out=planes[:, 7])
    return planes
