"""Dominoes, ray-cast as dice are, so that only their shape and their bar give them away."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from vision.studio.render import die, faces, paint
from vision.studio.render.die import Light, Make
from vision.studio.render.faces import Style
from vision.studio.render.paint import Decoy, Pixels, Rng, chance, pick

Box = tuple[tuple[float, ...], tuple[float, ...], float]
"""A footprint on the table, as OpenCV has it: centre, sides and degrees."""

_PX = 64  # of a half's artwork
_SMOOTH_WIDTH_PX = 50
_NINE = [(x, y) for x in (-1.0, 0, 1) for y in (-1.0, 0, 1)]
_PIPS = {0: [], **faces.SPOTS, 8: [spot for spot in _NINE if spot != (0, 0)], 9: _NINE}
# From a tile's own frame, where its face looks along z, to the table's.
_FACE_UP = np.eye(3, dtype=np.float32)
_FACE_DOWN = np.diag(np.array([1, -1, -1], np.float32))
_ON_ITS_SIDE = np.array([[1, 0, 0], [0, 0, 1], [0, -1, 0]], np.float32)
_ON_END = np.array([[0, 1, 0], [0, 0, 1], [1, 0, 0]], np.float32)


@dataclass(frozen=True)
class _Set:
    make: Make
    box: Pixels  # half sides, in half widths
    inks: list[Pixels]  # for each number
    bar_ink: Pixels
    back: Pixels
    spread: tuple[float, float]  # these four are in widths
    pip: float
    bar: tuple[float, float]
    rivet: float


def overlaps(box: Box, others: Sequence[Box]) -> bool:
    return any(cv2.rotatedRectangleIntersection(box, other)[0] for other in others)


def _random_set(rng: Rng) -> _Set:
    make = die.random_make(rng, Style.PIPS)
    if chance(rng, 0.15):
        make = replace(make, body=faces.black_ink(rng), veins=0)
    thickness = 0.03 if chance(rng, 0.12) else rng.uniform(0.22, 0.55)  # some are of card
    make = replace(make, sphere=rng.uniform(2.12, 2.5), bevel=thickness * rng.uniform(0.1, 0.8), clarity=0)
    ink = faces.ink_for(rng, make.body)
    inks = [paint.hsv(rng.random(), 0.9, 0.7) for _ in range(10)] if chance(rng, 0.15) else [ink] * 10
    spread = rng.uniform(0.2, 0.32)
    return _Set(
        make,
        np.array([rng.uniform(1.85, 2.1), 1, thickness], np.float32),
        inks,
        ink if chance(rng, 0.8) else make.body * rng.uniform(0.4, 0.75),
        paint.any_colour(rng) if chance(rng, 0.25) else make.body,
        (spread * rng.uniform(0.9, 1.1), spread),
        min(rng.uniform(0.06, 0.125), spread * 0.46),
        (rng.uniform(0.015, 0.085), rng.uniform(0.6, 0.94) if chance(rng, 0.85) else 1),
        rng.uniform(0.04, 0.09) * chance(rng, 0.35),
    )


def _artwork(rng: Rng, tiles: _Set) -> tuple[Pixels, Pixels]:
    """A tile's face, and how deep it is cut."""
    marks = [np.zeros((_PX, 2 * _PX), np.uint8) for _ in range(4)]
    numbers = rng.integers(10 if chance(rng, 0.25) else 7, size=2)
    for half, number in enumerate(numbers):
        for across, along in _PIPS[number]:
            x, y = half + 0.5 + along * tiles.spread[0], 0.5 + across * tiles.spread[1]
            paint.disc(marks[half], x * _PX - 0.5, y * _PX - 0.5, tiles.pip * _PX)
    corners = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * tiles.bar / 2
    paint.polygon(marks[2], (corners + np.array([1, 0.5])) * _PX - 0.5)
    paint.disc(marks[3], _PX - 0.5, _PX / 2 - 0.5, tiles.rivet * _PX, 255 * bool(tiles.rivet))
    picture = tiles.make.body
    if tiles.make.vein_colour is not None:
        swirl = np.clip(paint.noise(rng, marks[0].shape, rng.uniform(3, 30)) * 0.6 + 0.4, 0, 1)
        picture = paint.blend(picture, tiles.make.vein_colour, swirl * tiles.make.veins)
    inks = (*(tiles.inks[number] for number in numbers), tiles.bar_ink, faces.gilt(rng) * 0.8)
    for mark, ink in zip(marks, inks, strict=True):
        picture = paint.blend(picture, ink, paint.share_of(mark))
    return picture, paint.share_of(np.max(marks, 0))


def _cast(rng: Rng, tiles: _Set, stance: Pixels, rotation: Pixels, width: float, light: Light) -> Pixels:
    side = 2 * int(width * 1.22) + 3
    fine = round(side * min(2, max(1, _SMOOTH_WIDTH_PX / width)))
    origins, ray = die.rays(rotation @ stance, side, fine, width)
    hits, points, normals = die.surface(tiles.make, origins, ray, tiles.box[:, None])
    picture, cut = _artwork(rng, tiles)
    x, y, z = points / tiles.box[:, None]
    column, row = (np.clip((at + 1) / 2 * px, 0, px - 1).astype(int) for at, px in ((x, 2 * _PX), (y, _PX)))
    on_face = normals[2] > 0.7
    plain = np.where(z > 0, tiles.make.body[:, None], tiles.back[:, None])
    face = die.inked(picture[row, column].T, die.hollows(rng, tiles.make, cut)[row, column])
    albedo = np.where(on_face, face, plain)
    hollow = cv2.blur(cut, (7, 7))
    for axis in (0, 1):
        slope = cv2.Sobel(hollow, -1, 1 - axis, axis) * cut * (1.3 * tiles.make.dimple)
        normals[axis] += slope[row, column] * on_face
    colour = die.lit(rng, tiles.make, albedo, stance @ normals, stance[2] @ (x, y, z), rotation, light)
    return cv2.merge([die.layer(values, hits, fine, side) for values in (*colour, 1)])


def _arranged(rng: Rng, tiles: _Set) -> Iterator[tuple[complex, float, Pixels]]:
    """Places in half widths, yaws and stances: loose, in a chain, side by side, or standing in a hand."""
    length = float(tiles.box[0])
    kind = pick(rng, ("loose", "loose", "chain", "chain", "ranks", "hand"))
    place, yaw = complex(*rng.normal(0, 1.5, 2)), rng.uniform(0, 2 * np.pi)
    if kind == "loose":
        for _ in range(rng.integers(1, 8)):
            yield place, yaw, pick(rng, [_FACE_UP] * 7 + [_FACE_DOWN, _ON_ITS_SIDE, _ON_END])
            place, yaw = complex(*rng.uniform(-5, 5, 2)), rng.uniform(0, 2 * np.pi)
        return
    stance = pick(rng, (_ON_ITS_SIDE, _ON_ITS_SIDE, _ON_END)) if kind == "hand" else _FACE_UP
    yaw = rng.normal(0, 0.6) if kind == "hand" else yaw
    heading = np.exp(1j * yaw)
    place -= heading * rng.uniform(3, 7)
    for _ in range(rng.integers(3, 7)):
        crosswise = kind == "ranks" or (kind == "chain" and chance(rng, 0.25))
        reach = (1 if crosswise or stance is _ON_END else length) + rng.uniform(0, 0.08)
        place += heading * reach
        yield place, float(np.angle(heading)) + crosswise * np.pi / 2 + rng.normal(0, 0.02), stance
        place += heading * reach
        if kind == "chain" and not crosswise and chance(rng, 0.25):
            corner, heading = place - heading, heading * pick(rng, (1j, -1j))
            place = corner + heading


def lay(rng: Rng, canvas: Pixels, width: float, tilt: Pixels, light: Light) -> tuple[list[Decoy], list[Box]]:
    """Puts some of one set on the table. Gives their halves, and their footprints about its middle."""
    tiles, table = _random_set(rng), die.pose(tilt, 0)
    taken: list[Box] = []
    placed = []
    for place, yaw, stance in _arranged(rng, tiles):
        box = np.abs(stance) @ tiles.box
        spot = np.array([place.real, place.imag, box[2] - 1]) * width / 2
        footprint = (tuple(spot[:2]), tuple((box[:2] * width * 0.95).tolist()), float(np.degrees(yaw)))
        if not overlaps(footprint, taken) and np.abs(spot).max() < len(canvas) / 2 + width:
            taken.append(footprint)
            x, y, depth = table @ spot
            placed.append((depth, np.round(np.array([x, y]) + len(canvas) / 2), die.pose(tilt, yaw), stance))
    for _, (x, y), rotation, stance in placed:
        die.cast_shadow(canvas, tiles.make, rotation, x, y, width, light, np.abs(stance) @ tiles.box)
    halves = []
    for _, centre, rotation, stance in sorted(placed, key=lambda one: one[0]):
        paint.paste(canvas, _cast(rng, tiles, stance, rotation, width, light), *centre)
        for end in (-0.5, 0.5):
            offset = rotation @ stance @ (tiles.box * (end, 0, 1))
            halves.append((centre + offset[:2] * width / 2, width))
    return halves, taken
