"""What people, cups and rooms look like, chosen at random."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from vision.studio.render import paint, surfaces
from vision.studio.render.paint import Pixels, Rng, chance, hsv, pick
from vision.studio.stage.body import Build

_CLOTH_PX = 96


@dataclass(frozen=True, eq=False)
class Person:
    build: Build
    skin: Pixels  # a colour
    cloth: Pixels  # a tile
    cloth_edges: float = 8  # across the tile
    sheen: float = 0.1


@dataclass(frozen=True, eq=False)
class Vessel:
    """A cup, or a glass, bottle, bowl or ashtray."""

    base: float  # radius
    mouth: float
    height: float
    outside: Pixels  # a tile: round it, and up it
    inside: Pixels  # colours
    bottom: Pixels
    rim: Pixels
    gloss: float = 0.1
    opacity: float = 1
    is_cup: bool = True


def _skin(rng: Rng) -> Pixels:
    pale = rng.random()
    return hsv(rng.uniform(0.02, 0.08), rng.uniform(0.35, 0.68) - 0.18 * pale, 0.25 + 0.75 * pale)


def _plaid(rng: Rng, shape: tuple[int, int]) -> Pixels:
    rows, columns = np.indices(shape) * (rng.integers(2, 7) / shape[0]) % 1 < rng.uniform(0.2, 0.55)
    share = (rows * 0.5 + columns * 0.5 * chance(rng, 0.7)).astype(np.float32)
    return paint.blend(surfaces.cloth(rng, shape), paint.any_colour(rng) * rng.uniform(0.2, 1), share)


def person(rng: Rng, table: Pixels, photos: Sequence[Pixels] = ()) -> Person:
    """A random person. One in six wears the colour of the `table`."""
    shape, kind = (_CLOTH_PX, _CLOTH_PX), rng.random()
    if kind < 0.17:
        cloth: Pixels = np.full((*shape, 3), table * rng.uniform(0.85, 1.1), np.float32)
    elif kind < 0.55:
        cloth = surfaces.cloth(rng, shape) * (0.25 if chance(rng, 0.3) else 1)
    else:
        cloth = _plaid(rng, shape) if kind < 0.8 else surfaces.table(rng, shape, photos)
    folds = 1 + paint.noise(rng, shape, 40, rng.uniform(6, 25)) * rng.uniform(0, 0.18)
    cuff = pick(rng, (None, rng.uniform(0, 3), rng.uniform(0, 3), rng.uniform(3, 14)))
    build = Build(rng.uniform(0.85, 1.12), rng.uniform(0.88, 1.2), cuff, rng.uniform(0.15, 0.9))
    return Person(build, _skin(rng), cloth * folds[..., None], rng.uniform(5, 14), rng.uniform(0, 0.25))


def _leather(rng: Rng) -> Pixels:
    return hsv(rng.uniform(0.01, 0.1), rng.uniform(0.3, 0.85), paint.log_uniform(rng, 0.07, 0.7))


def cup(rng: Rng, photos: Sequence[Pixels] = ()) -> Vessel:
    colour = _leather(rng) if chance(rng, 0.75) else paint.any_colour(rng)
    outside = colour * (1 + paint.noise(rng, (32, 64), rng.uniform(2, 12))[..., None] * rng.uniform(0, 0.15))
    if chance(rng, 0.3):  # a woven band, as on Bolivian cups
        band = slice(rng.integers(4, 13), rng.integers(18, 29))
        outside[band] = surfaces.table(rng, (64, 64), photos)[band]
    mouth = rng.uniform(2, 2.8)
    return Vessel(
        mouth * rng.uniform(0.72, 1),
        mouth,
        rng.uniform(4.8, 6.6),
        outside,
        pick(rng, (colour * 0.5, colour, paint.any_colour(rng) * 0.6)),
        pick(rng, (colour, colour * 1.5, _leather(rng))),
        pick(rng, (colour, colour * 1.6, _leather(rng))),
        rng.uniform(0, 0.3),
    )


def glass(rng: Rng) -> Vessel:
    """A glass of something, a bottle, or a low bowl."""
    drink = pick(rng, (hsv(rng.uniform(0.08, 0.14), 0.85, rng.uniform(0.3, 0.85)), paint.any_colour(rng)))
    base, mouth, height, opacity = pick(
        rng,
        (
            (1.7, 2.3, rng.uniform(7, 9.5), rng.uniform(0.3, 1)),
            (1.9, 2.2, rng.uniform(6, 9), rng.uniform(0.25, 0.8)),
            (2.1, 0.8, 14, 0.9),
            (rng.uniform(1.8, 3), rng.uniform(3, 4), rng.uniform(1, 2), 1),
        ),
    )
    outside = np.full((32, 64, 3), drink, np.float32)
    foam = hsv(0.12, rng.uniform(0, 0.3), rng.uniform(0.6, 0.95))
    if height > 2:
        outside[rng.integers(20, 31) :] = foam
    inside = foam if chance(rng, 0.4) else drink
    return Vessel(base, mouth, height, outside, inside, drink, foam, rng.uniform(0.2, 0.9), opacity, False)


def tablecloth(rng: Rng, px: int, photos: Sequence[Pixels] = ()) -> Pixels:
    """What is usual in a bar: wood of any tone, felt, or a striped aguayo. At times, anything."""
    shape, kind = (px, px), rng.random()
    if kind < 0.35:
        return paint.turned(
            surfaces.wood(rng, shape), pick(rng, (90, 0, rng.uniform(0, 90))), border=cv2.BORDER_REFLECT
        )
    if kind < 0.45:
        return surfaces.cloth(rng, shape)
    if kind < 0.55:
        return surfaces.striped(rng, shape)
    return surfaces.table(rng, shape, photos)
