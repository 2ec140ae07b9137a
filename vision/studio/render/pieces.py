"""Round things that a die showing one is most like: chips, coins, caps, counters and the head on a beer."""

import cv2
import numpy as np

from vision.studio.render import clutter, die, faces, paint
from vision.studio.render.clutter import MID, blank, metal, pale_or_any, solid, star
from vision.studio.render.die import Light
from vision.studio.render.paint import Decoy, Pixels, Rng, any_colour, blend, chance, pick


def _disc(radius: float, line: int = -1) -> Pixels:
    mask = blank()
    paint.disc(mask, MID, MID, radius, line=line)
    return mask


def _inked(ground: Pixels, *layers: tuple[Pixels, Pixels]) -> Pixels:
    for mask, colour in layers:
        ground = blend(ground, colour, paint.share_of(mask))
    return ground


def _emblem(rng: Rng) -> Pixels:
    if chance(rng, 0.4):
        return _disc(rng.uniform(5, 20))
    return paint.turned(faces.logo(rng), 0, rng.uniform(0.5, 0.95))


def _chip(rng: Rng, light: Light) -> Pixels:
    spots, count, ink = blank(), pick(rng, (3, 4, 6, 6, 8)), pale_or_any(rng)
    for number, (x, y) in enumerate(star(count, 39, 37)):
        if number % 2 == 0:
            sides = (13, 50 / count + 3)
            paint.polygon(spots, cv2.boxPoints(((x, y), sides, 180 * number / count)))
        elif count > 4:
            paint.disc(spots, x, y, 2.5)
    inlay = _disc(rng.uniform(18, 29), pick(rng, (-1, 2)))
    albedo = _inked(any_colour(rng), (spots, ink), (inlay, ink), (_emblem(rng), any_colour(rng)))
    return solid(rng, _disc(45), albedo, light, 2)


def _coin(rng: Rng, light: Light) -> Pixels:
    ring = metal(rng)
    stamp = paint.share_of(np.maximum(pick(rng, (faces.logo, faces.engraving))(rng), _disc(43, 3)))
    albedo = _inked(ring, (_disc(rng.uniform(26, 34)), metal(rng) if chance(rng, 0.4) else ring))
    albedo *= 1 - stamp[..., None] * rng.uniform(-0.2, 0.5)
    return solid(rng, _disc(45), albedo, light, 2, stamp * rng.uniform(0, 3))


def _crown_cap(rng: Rng, light: Light) -> Pixels:
    """Either way up."""
    skirt, top, steel = blank(), rng.uniform(33, 41), metal(rng)
    paint.polygon(skirt, star(21, 45, rng.uniform(39, 45)))
    if chance(rng, 0.35):
        rim, liner = _disc(top, int(rng.integers(3, 8))), _disc(rng.uniform(18, 30), pick(rng, (-1, 3)))
        albedo = _inked(steel, (rim, steel * rng.uniform(0.2, 0.8)), (liner, pale_or_any(rng)))
        return solid(rng, skirt, albedo, light, 3, paint.share_of(rim) * 4)
    colour = paint.hsv(rng.random() * chance(rng, 0.6), rng.uniform(0.3, 1), rng.uniform(0.3, 0.95))
    albedo = _inked(pick(rng, (steel, colour)), (_disc(top), colour), (_emblem(rng), pale_or_any(rng)))
    return solid(rng, skirt, albedo, light, rng.uniform(1, 8))


def _screw_cap(rng: Rng, light: Light) -> Pixels:
    """Or a draughtsman, which has the same ridges."""
    colour = pale_or_any(rng)
    ridges = np.max([_disc(rng.uniform(8, 42), int(rng.integers(1, 5))) for _ in range(3)], 0)
    albedo = _inked(colour, (_emblem(rng), any_colour(rng) if chance(rng, 0.5) else colour * 0.9))
    return solid(rng, _disc(45), albedo, light, rng.uniform(2, 8), paint.share_of(ridges) * rng.normal(0, 2))


def _beer(rng: Rng, light: Light) -> Pixels:
    beer = paint.hsv(rng.uniform(0.07, 0.13), rng.uniform(0.6, 1), rng.uniform(0.25, 0.9))
    bubbles, largest = blank(), rng.uniform(1.5, 6)
    for _ in range(int(paint.log_uniform(rng, 2, 40))):
        x, y = np.clip(rng.normal(MID, 13, 2), 24, 72)
        paint.disc(bubbles, x, y, rng.uniform(0.8, largest))
    foam = paint.hsv(0.12, rng.uniform(0.03, 0.3), rng.uniform(0.8, 1))
    layers = (_disc(rng.uniform(39, 44)), beer), (_disc(rng.uniform(31, 40)), foam), (bubbles, beer)
    return solid(rng, _disc(45), _inked(pale_or_any(rng), *layers), light, 2)


def foreshortening(tilt: Pixels) -> Pixels:
    """A 2x2 map from the table to the picture of a tilted camera."""
    return die.pose(tilt, 0)[:2, :2]


def foreshortened(sprite: Pixels, tilt: Pixels) -> Pixels:
    linear, middle = foreshortening(tilt), np.array(sprite.shape[1::-1]) / 2
    return cv2.warpAffine(sprite, np.column_stack([linear, middle - linear @ middle]), sprite.shape[1::-1])


def strew(rng: Rng, canvas: Pixels, edge: float, tilt: Pixels, light: Light) -> list[Decoy]:
    # The maker, its least and most width in edges, and its most height in widths.
    kinds = (
        (_chip, 1, 2.6, 0.3),
        (_coin, 0.9, 1.8, 0.08),
        (_crown_cap, 1, 2.1, 0.22),
        (_crown_cap, 1, 2.1, 0.22),
        (_screw_cap, 1, 2.1, 0.45),
        (_beer, 1.2, 5, 0.5),
    )
    decoys = []
    for _ in range(rng.integers(2, 7)):
        maker, least, most, tallest = pick(rng, kinds)
        width = edge * paint.log_uniform(rng, least, most)
        sprite = foreshortened(clutter.scaled(maker(rng, light), width, rng.uniform(0, 360)), tilt)
        place, height = rng.uniform(0.08, 0.92, 2) * len(canvas), width * tallest * rng.uniform(0.4, 1)
        wall = sprite * np.array([0.7, 0.7, 0.7, 1], np.float32)
        for number, drop in enumerate(np.linspace(height, 0, int(height * np.hypot(*tilt) / 1.5) + 1)):
            x, y = place - tilt * drop
            if number:
                paint.paste(canvas, wall, x, y)
            else:
                clutter.lay(canvas, wall, x, y, light, height / 2)
        paint.paste(canvas, sprite, *place)
        decoys.append((place, width * rng.uniform(0.7, 0.95)))
    return decoys
