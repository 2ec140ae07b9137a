"""What a room and a cheap camera do to a scene: uneven light, glare, blur, noise and JPEG."""

import cv2
import numpy as np

from vision.studio.render import paint
from vision.studio.render.paint import Pixels, Rng, chance, log_uniform


def to_bytes(picture: Pixels) -> Pixels:
    return cv2.convertScaleAbs(np.maximum(picture, 0), alpha=255)


def _lit(rng: Rng, picture: Pixels) -> Pixels:
    shape = picture.shape
    level = np.exp(paint.noise(rng, shape, rng.uniform(70, 250)) * rng.uniform(0, 0.3))
    if chance(rng, 0.2):
        shadow = np.clip(paint.noise(rng, shape, 120) * rng.uniform(2, 25), 0, 1)
        level *= 1 - shadow * rng.uniform(0.2, 0.65)
    gain = log_uniform(rng, 0.25, 0.8) if chance(rng, 0.2) else rng.uniform(0.75, 1.35)
    tint = np.exp(rng.normal(0, 0.22 if chance(rng, 0.2) else 0.06, 3)) * gain
    picture = paint.merged(picture[..., n] * level * float(tint[n]) for n in range(3))
    if chance(rng, 0.2):
        glare = np.clip(paint.noise(rng, shape, rng.uniform(25, 120)) - 0.3, 0, 2)
        picture += (glare * rng.uniform(0.03, 0.25) + rng.uniform(0, 0.12))[..., None]
    return picture


def photograph(rng: Rng, scene: Pixels, edge: float) -> Pixels:
    """The scene as 8-bit pixels, spoiled no further than dice of this `edge` stay legible."""
    picture, size = to_bytes(_lit(rng, scene)), scene.shape[1::-1]
    if chance(rng, 0.6):
        picture = paint.blur(picture, 0.3 + edge * 0.04 * rng.random() ** 2)
    if chance(rng, 0.35):
        shrink = min(1, log_uniform(rng, 13, 32) / edge)
        method = cv2.INTER_NEAREST_EXACT if chance(rng, 0.2) and shrink > 0.4 else cv2.INTER_AREA
        picture = cv2.resize(picture, None, fx=shrink, fy=shrink, interpolation=method)
    if chance(rng, 0.3):
        amount = rng.uniform(0.3, 2)
        picture = cv2.addWeighted(picture, 1 + amount, paint.blur(picture, rng.uniform(0.8, 2.5)), -amount, 0)
    grain = paint.noise(rng, picture.shape, rng.uniform(1, 2)) * (log_uniform(rng, 0.4, 7) / 255)
    picture = to_bytes(paint.share_of(picture) + grain[..., None])
    if chance(rng, 0.7):
        _, packed = cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, int(rng.uniform(40, 96))])
        picture = cv2.imdecode(packed, cv2.IMREAD_COLOR)
    return cv2.resize(picture, size, interpolation=cv2.INTER_LINEAR)
