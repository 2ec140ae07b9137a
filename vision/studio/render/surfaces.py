"""What dice are thrown on: wood, cloth, print, dots, grids and borrowed photographs."""

from collections.abc import Sequence

import cv2
import numpy as np

from vision.studio.render import paint
from vision.studio.render.paint import Pixels, Rng, any_colour, blend, chance, log_uniform, noise, pick

Shape = tuple[int, int]


def _shaded(colour: Pixels, relief: Pixels) -> Pixels:
    return paint.merged((1 + relief) * float(level) for level in colour)


def wood(rng: Rng, shape: Shape, colour: Pixels | None = None) -> Pixels:
    if colour is None:
        colour = paint.hsv(rng.uniform(0.02, 0.12), rng.uniform(0.15, 0.85), rng.uniform(0.15, 0.9))
    rings = np.sin(noise(rng, shape, rng.uniform(20, 70), 300) * rng.uniform(2, 9))
    fibres = noise(rng, shape, rng.uniform(1, 4), rng.uniform(8, 120))
    pores = np.minimum(noise(rng, shape, 2, rng.uniform(3, 12)) + 1.6, 0)
    relief = rings * rng.uniform(0, 0.18) + fibres * rng.uniform(0.01, 0.12) + pores * rng.uniform(0, 0.5)
    return _shaded(colour, relief)


def cloth(rng: Rng, shape: Shape) -> Pixels:
    weave = noise(rng, shape, log_uniform(rng, 1, 7)) * log_uniform(rng, 0.005, 0.25)
    return _shaded(any_colour(rng), weave + noise(rng, shape, 60) * rng.uniform(0, 0.07))


def _knit(rng: Rng, shape: Shape) -> Pixels:
    """Tweed, wicker or a bar mat: rows of bright stitches, which fall into the patterns of pips."""
    rows, columns = np.indices(shape, np.float32) * np.float32(np.pi / log_uniform(rng, 4, 16))
    rows += noise(rng, shape, 20) * rng.uniform(0, 0.5)
    columns = columns * rng.uniform(0.5, 1.5) + noise(rng, shape, 6, 20) * rng.uniform(0, 1.5)
    stitches = np.abs(np.sin(rows) * np.sin(columns)) + noise(rng, shape, 7) * rng.uniform(0, 0.35)
    return blend(cloth(rng, shape), any_colour(rng), np.clip((stitches - rng.uniform(0.3, 0.8)) * 4, 0, 1))


def _paper(rng: Rng, shape: Shape) -> Pixels:
    colour = paint.hsv(rng.random(), rng.uniform(0, 0.25), rng.uniform(0.5, 1))
    return _shaded(colour, noise(rng, shape, 80) * 0.03)


def _mottled(rng: Rng, shape: Shape) -> Pixels:
    picture, grain = cloth(rng, shape), log_uniform(rng, 2.5, 40)
    for _ in range(rng.integers(1, 4)):
        patches = (noise(rng, shape, grain) - rng.uniform(0, 1.6)) * rng.uniform(1, 8)
        picture = blend(picture, any_colour(rng), np.clip(patches, 0, 1))
    return picture


def _patterned(rng: Rng, shape: Shape) -> Pixels:
    mask, pitch = np.zeros(shape, np.uint8), log_uniform(rng, 9, 60)
    kind, size, stagger = rng.integers(6), rng.uniform(0.1, 0.42) * pitch, rng.integers(2) / 2
    for row, y in enumerate(np.arange(0, shape[0] + pitch, pitch)):
        for x in np.arange(-row % 2 * stagger * pitch, shape[1] + pitch, pitch):
            if kind == 0:
                paint.disc(mask, x, y, size)
            elif kind == 1 and chance(rng, 0.4):
                paint.disc(
                    mask, rng.normal(x, pitch / 3), rng.normal(y, pitch / 3), size * rng.uniform(0.3, 1)
                )
            elif kind == 2:
                corner = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * min(size * 1.8, pitch * 0.47)
                paint.polygon(mask, corner + np.array([x, y]))
            elif kind == 3 and pitch > 18:
                for turn in np.linspace(0, 2 * np.pi, 5 + int(pitch) % 3, endpoint=False):
                    paint.disc(mask, x + np.cos(turn) * size, y + np.sin(turn) * size, size / 2)
            elif kind == 4:
                paint.write(mask, paint.word(rng, 2), (x, y), pitch * 0.55, paint.FONTS[1], 0.12)
        if kind == 5:
            mask[int(y) : int(y + size)] = 255
    if kind == 5:
        mask[:] = cv2.addWeighted(mask, 0.5, paint.turned(mask, 90), 0.5, 0)
    return blend(cloth(rng, shape), any_colour(rng), paint.share_of(mask) * rng.uniform(0.4, 1))


def striped(rng: Rng, shape: Shape) -> Pixels:
    picture, top, width = cloth(rng, shape), 0, log_uniform(rng, 6, 50)
    weave = picture / (picture.mean((0, 1)) + 1e-3)
    while top < shape[0]:
        band = slice(top, top := top + int(width * rng.uniform(0.3, 1.5)))
        picture[band] = weave[band] * any_colour(rng)
    return picture


def _jumble(rng: Rng, shape: Shape) -> Pixels:
    """Hard edges of every kind, as on trays, machines, menus and packets."""
    picture = pick(rng, (_paper, cloth))(rng, shape)
    palette = [any_colour(rng), any_colour(rng) * 0.25, _paper(rng, (2, 2))[0, 0]]
    for _ in range(rng.integers(2, 9)):
        mask, (x, y), size = np.zeros(shape, np.uint8), rng.uniform(0, shape[0], 2), log_uniform(rng, 12, 150)
        kind = rng.integers(6)
        if kind == 0:  # a cog or a scalloped rim
            turns = np.linspace(0, 2 * np.pi, 400)
            teeth = np.clip(np.sin(turns * int(size / rng.uniform(1.2, 4) + 5)) * rng.uniform(1, 3), -1, 1)
            reach = size + teeth * rng.uniform(1.5, 7)
            paint.polygon(mask, np.stack([x + np.cos(turns) * reach, y + np.sin(turns) * reach], 1))
        elif kind == 1:
            paint.disc(mask, x, y, size, line=int(rng.integers(1, 12)))
        elif kind == 2:
            height = rng.uniform(6, 26)
            for line in range(rng.integers(1, 5)):
                text = " ".join(paint.word(rng) for _ in range(3))
                paint.write(
                    mask,
                    text,
                    (x, y + line * height * 1.6),
                    height,
                    pick(rng, paint.FONTS),
                    rng.uniform(0.08, 0.25),
                )
        elif kind == 3:  # rivets, holes or stains, which are no pips
            for _ in range(rng.integers(1, 4)):
                paint.disc(mask, rng.normal(x, 25), rng.normal(y, 25), size**0.6)
        elif kind == 4:
            for _ in range(rng.integers(1, 5)):
                paint.stroke(mask, rng.normal((x, y), size, (3, 2)), rng.uniform(1, 6))
        else:
            paint.polygon(
                mask, cv2.boxPoints(((x, y), (size, size * rng.uniform(0.3, 3)), rng.uniform(0, 90)))
            )
        picture = blend(picture, pick(rng, palette), paint.share_of(mask) * rng.uniform(0.5, 1))
    return picture


def _borrowed(rng: Rng, shape: Shape, photos: Sequence[Pixels]) -> Pixels:
    photo = paint.pick(rng, photos)
    side = int(log_uniform(rng, max(60, min(photo.shape[:2]) / 5), min(photo.shape[:2])))
    top, left = (rng.integers(length - side + 1) for length in photo.shape[:2])
    part = cv2.resize(photo[top : top + side, left : left + side], shape[::-1], interpolation=cv2.INTER_AREA)
    if chance(rng, 0.5):
        return paint.share_of(part)
    return np.asarray(paint.share_of(part[..., rng.permutation(3)]) * (any_colour(rng) * 0.5 + 0.55))


def _one_surface(rng: Rng, shape: Shape, photos: Sequence[Pixels]) -> Pixels:
    if photos and chance(rng, 0.45):
        picture = _borrowed(rng, shape, photos)
    else:
        makers = [wood] * 3 + [cloth] * 3 + [_paper] * 2 + [_mottled, _patterned, striped, _knit]
        makers += [_jumble] * 2
        picture = paint.pick(rng, makers)(rng, shape)
    return paint.turned(picture, rng.uniform(0, 360), border=cv2.BORDER_REFLECT)


def table(rng: Rng, shape: Shape, photos: Sequence[Pixels] = ()) -> Pixels:
    """A surface, at times with the edge of a mat, tray or coaster across it."""
    picture = _one_surface(rng, shape, photos)
    if chance(rng, 0.3):
        mask = np.zeros(shape, np.uint8)
        if chance(rng, 0.5):
            paint.disc(
                mask, rng.uniform(0, shape[0]), rng.uniform(0, shape[0]), rng.uniform(0.25, 0.8) * shape[0]
            )
        else:
            paint.polygon(mask, rng.uniform(-0.5, 1.5, (4, 2)) * shape[0])
        picture = blend(picture, _one_surface(rng, shape, photos), paint.share_of(mask))
    return picture
