"""Colours, noise and sprites: what every part of the renderer paints with.

Pictures are float32 BGR from 0 to 1. A sprite adds a fourth, premultiplied, alpha channel.
"""

import colorsys
from collections.abc import Iterable, Sequence
from typing import Any, TypeVar

import cv2
import numpy as np
from numpy.typing import NDArray

Pixels = NDArray[Any]
Rng = np.random.Generator
Decoy = tuple[Pixels, float]
"""Where something might pass for a die, and for one of what edge."""
T = TypeVar("T")

_SUBPIXEL_BITS = 4
FONTS = (
    cv2.FONT_HERSHEY_SIMPLEX,
    cv2.FONT_HERSHEY_DUPLEX,
    cv2.FONT_HERSHEY_COMPLEX,
    cv2.FONT_HERSHEY_TRIPLEX,
)


def pick(rng: Rng, options: Sequence[T]) -> T:
    return options[int(rng.integers(len(options)))]


def chance(rng: Rng, probability: float) -> bool:
    return rng.random() < probability


def log_uniform(rng: Rng, low: float, high: float) -> float:
    return float(np.exp(rng.uniform(np.log(low), np.log(high))))


def hsv(hue: float, saturation: float, value: float) -> Pixels:
    return np.array(colorsys.hsv_to_rgb(hue % 1, saturation, value)[::-1], np.float32)


def any_colour(rng: Rng) -> Pixels:
    saturation = rng.uniform(0, 0.2) if chance(rng, 0.35) else rng.uniform(0.2, 1)
    return hsv(rng.random(), saturation, rng.uniform(0.04, 1))


def luminance(colour: Pixels) -> float:
    return float(colour @ (0.114, 0.587, 0.299))


def noise(rng: Rng, shape: tuple[int, ...], grain_y: float, grain_x: float = 0) -> Pixels:
    """Smooth noise of about unit spread, with features `grain` pixels across."""
    height, width = shape[:2]
    cells = (int(height / grain_y) + 2, int(width / (grain_x or grain_y)) + 2)
    coarse = rng.standard_normal(cells, dtype=np.float32)
    return cv2.resize(coarse, (width, height), interpolation=cv2.INTER_CUBIC)


def blur(picture: Pixels, sigma: float) -> Pixels:
    return cv2.GaussianBlur(picture, (0, 0), sigma)


def merged(channels: Iterable[Pixels]) -> Pixels:
    return cv2.merge(list(channels))


def blend(under: Pixels, over: Pixels, share: Pixels) -> Pixels:
    """`over` where `share` is 1, `under` where it is 0. Either may be a single colour."""
    rest = 1 - share
    return merged(under[..., n] * rest + over[..., n] * share for n in range(3))


def disc(mask: Pixels, x: float, y: float, radius: float, level: int = 255, line: int = -1) -> None:
    unit = 1 << _SUBPIXEL_BITS
    centre = (round(x * unit), round(y * unit))
    cv2.circle(mask, centre, round(radius * unit), (level,), line, cv2.LINE_AA, _SUBPIXEL_BITS)


def polygon(mask: Pixels, points: Pixels, level: int = 255) -> None:
    fixed = np.round(np.asarray(points) * (1 << _SUBPIXEL_BITS)).astype(np.int32)
    cv2.fillPoly(mask, [fixed], (level,), cv2.LINE_AA, _SUBPIXEL_BITS)


def stroke(mask: Pixels, points: Pixels, width: float, level: int = 255) -> None:
    path = np.round(points).astype(np.int32)
    cv2.polylines(mask, [path], False, (level,), max(1, round(width)), cv2.LINE_AA)


def write(
    mask: Pixels, text: str, centre: tuple[float, float], height: float, font: int, weight: float
) -> None:
    """Centres `text`, `height` pixels tall, with strokes `weight` of that height."""
    scale, thickness = height / 21, max(1, round(height * weight))
    width = cv2.getTextSize(text, font, scale, 1)[0][0]
    corner = (round(centre[0] - width / 2), round(centre[1] + height / 2))
    cv2.putText(mask, text, corner, font, scale, (255,), thickness, cv2.LINE_AA)


def word(rng: Rng, longest: int = 7) -> str:
    letters = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdeghikmnopqrs0123456789:.%"
    return "".join(pick(rng, letters) for _ in range(rng.integers(1, longest + 1)))


def share_of(mask: Pixels) -> Pixels:
    return mask.astype(np.float32) / 255


def turned(picture: Pixels, degrees: float, scale: float = 1, border: int = 0) -> Pixels:
    height, width = picture.shape[:2]
    matrix = cv2.getRotationMatrix2D((width / 2, height / 2), degrees, scale)
    return cv2.warpAffine(picture, matrix, (width, height), borderMode=border)


def overlap(canvas: Pixels, patch: Pixels, x: float, y: float) -> tuple[Pixels, Pixels]:
    """Views of both where they meet, with the patch centred on (x, y). They may be empty."""
    height, width = patch.shape[:2]
    left, top = round(x) - width // 2, round(y) - height // 2
    x0, y0 = max(left, 0), max(top, 0)
    x1 = max(x0, min(left + width, canvas.shape[1]))
    y1 = max(y0, min(top + height, canvas.shape[0]))
    return canvas[y0:y1, x0:x1], patch[y0 - top : y1 - top, x0 - left : x1 - left]


def paste(canvas: Pixels, sprite: Pixels, x: float, y: float) -> None:
    under, over = overlap(canvas, sprite, x, y)
    clear = 1 - over[..., 3]
    for channel in range(3):  # several times faster than broadcasting over a last axis of three
        under[..., channel] = under[..., channel] * clear + over[..., channel]
