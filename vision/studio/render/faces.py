"""The artwork on a die: pips, both styles of poker faces, and odd logos."""

from dataclasses import dataclass
from enum import IntEnum

import cv2
import numpy as np

from vision.studio.render import paint
from vision.studio.render.paint import Pixels, Rng, chance, hsv, pick

FACE_PX = 96

_CORNERS = [(-1.0, -1.0), (1, 1), (-1, 1), (1, -1)]
_SIX = [*_CORNERS, (-1, 0), (1, 0)]
_COLUMNS_OF_FOUR = [(x, y) for x in (-1.0, 1.0) for y in (-1, -1 / 3, 1 / 3, 1)]
SPOTS: dict[int, list[tuple[float, float]]] = {
    1: [(0, 0)],
    2: _CORNERS[:2],
    3: [*_CORNERS[:2], (0, 0)],
    4: _CORNERS,
    5: [*_CORNERS, (0, 0)],
    6: _SIX,
    7: [*_SIX, (0, 0)],
    8: [*_SIX, (0, -0.5), (0, 0.5)],
    9: [*_COLUMNS_OF_FOUR, (0, 0)],
    10: [*_COLUMNS_OF_FOUR, (0, -0.6), (0, 0.6)],
}


class Style(IntEnum):
    PIPS = 0
    ANGLO = 1
    SPANISH = 2
    ODD = 3


class Mark(IntEnum):
    """How far a face says which one it is."""

    PLAIN = 0
    LOGO = 1  # in the place of a number
    PORTRAIT = 2  # with no letter, in the usual colour
    ODD_PORTRAIT = 3  # with no letter, in some other


@dataclass(frozen=True)
class Face:
    ink: Pixels  # how much of each pixel is inked, 0-255
    colour: Pixels
    mark: Mark = Mark.PLAIN


Faces = list[Face]
"""Six faces, 1-6 or A K Q J T 9. On every style the first lies opposite the last, and so on."""


def _blank() -> Pixels:
    return np.zeros((FACE_PX, FACE_PX), np.uint8)


def _at(x: float, y: float) -> tuple[float, float]:
    """From die edges, measured from the middle of the face, to pixels."""
    return (x + 0.5) * FACE_PX - 0.5, (y + 0.5) * FACE_PX - 0.5


def red_ink(rng: Rng) -> Pixels:
    return hsv(rng.uniform(-0.035, 0.025), rng.uniform(0.6, 1), rng.uniform(0.55, 0.95))


def black_ink(rng: Rng) -> Pixels:
    return hsv(rng.uniform(0.55, 0.8), rng.uniform(0, 0.6), rng.uniform(0.02, 0.22))


def _blue(rng: Rng) -> Pixels:
    return hsv(rng.uniform(0.58, 0.68), rng.uniform(0.65, 1), rng.uniform(0.4, 0.85))


def _green(rng: Rng) -> Pixels:
    return hsv(rng.uniform(0.3, 0.46), rng.uniform(0.5, 1), rng.uniform(0.3, 0.65))


def draw_suit(mask: Pixels, suit: str, x: float, y: float, radius: float) -> None:
    def outline(*points: tuple[float, float]) -> None:
        paint.polygon(mask, np.array(points) * radius + (x, y))

    def lobes(size: float, *centres: tuple[float, float]) -> None:
        for dx, dy in centres:
            paint.disc(mask, x + dx * radius, y + dy * radius, size * radius)

    if suit == "dot":
        lobes(0.9, (0, 0))
    elif suit == "diamond":
        outline((0, -1.1), (0.85, 0), (0, 1.1), (-0.85, 0))
    elif suit == "heart":
        lobes(0.5, (-0.45, -0.35), (0.45, -0.35))
        outline((-0.9, -0.1), (0.9, -0.1), (0, 1))
    else:
        outline((0, 0), (0.12, 0.6), (0.45, 1), (-0.45, 1), (-0.12, 0.6))
        if suit == "club":
            lobes(0.37, (0, -0.62), (-0.6, 0.12), (0.6, 0.12))
            outline((0, -0.5), (0.15, -0.05), (0.5, 0.12), (0, 0.25), (-0.5, 0.12), (-0.15, -0.05))
        else:
            lobes(0.43, (-0.42, 0.25), (0.42, 0.25))
            outline((-0.8, 0.02), (0.8, 0.02), (0, -1))


def _spots(count: int, across: float, down: float, radius: float, suit: str = "dot") -> Pixels:
    mask = _blank()
    for x, y in SPOTS[count]:
        draw_suit(mask, suit, *_at(x * across, y * down), radius * FACE_PX / 0.9)
    return mask


def plain_pips(colour: Pixels, spread: float = 0.25, radius: float = 0.095) -> Faces:
    return [Face(_spots(n, spread, spread, radius), colour) for n in range(1, 7)]


def gilt(rng: Rng) -> Pixels:
    return hsv(rng.uniform(0.06, 0.14), rng.uniform(0.35, 0.75), rng.uniform(0.7, 1))


def white(rng: Rng) -> Pixels:
    return hsv(rng.random(), rng.uniform(0, 0.12), rng.uniform(0.8, 1))


def ink_for(rng: Rng, body: Pixels) -> Pixels:
    light = paint.luminance(body)
    if chance(rng, 0.2):
        for _ in range(10):
            colour = paint.any_colour(rng)
            if abs(paint.luminance(colour) - light) > 0.2:
                return colour
    if chance(rng, 0.05):  # paint that has faded, or that a grey camera hardly tells from the die
        return np.clip(body + (0.2 if light < 0.55 else -0.2) * paint.any_colour(rng) ** 0.3 * 1.2, 0, 1)
    if light > rng.uniform(0.3, 0.72):
        return black_ink(rng)
    if light < 0.35 and chance(rng, 0.15):
        return gilt(rng)
    return white(rng)


def pips(rng: Rng, body: Pixels, paint_colour: Pixels, flat: float) -> Faces:
    """`flat` is the radius of the face's flat part, in edges: round dice crowd their pips."""
    spread = min(rng.uniform(0.185, 0.31), max(0.15, flat * 0.6))
    radius = min(rng.uniform(0.055, 0.14), spread * 0.5)
    colours = [paint_colour] * 6
    radii = [radius * (rng.uniform(1, 1.7) if chance(rng, 0.2) else 1), *[radius] * 5]
    asian = paint.luminance(body) > 0.6 and chance(rng, 0.22)
    if asian:
        red, blue = red_ink(rng), pick(rng, (_blue, _blue, black_ink))(rng)
        colours = [red, blue, blue, red if chance(rng, 0.85) else blue, blue, blue]
        radii[0], radii[3] = rng.uniform(0.13, 0.25), radius * rng.uniform(1, 1.2)
    elif paint.luminance(body) > 0.6 and chance(rng, 0.06):
        colours = [pick(rng, (red_ink, _blue, _green, black_ink))(rng) for _ in range(6)]
    inlaid, ringed = chance(rng, 0.06) and not asian, chance(rng, 0.03)
    if inlaid:
        colours = [body + (colours[0] - body) * rng.uniform(0.25, 1)] * 6
        spread = rng.uniform(0.15, 0.19)
        radii = [spread * rng.uniform(0.4, 0.5)] * 6
    faces = []
    for count, colour, size in zip(range(1, 7), colours, radii, strict=True):
        across = down = spread * (rng.uniform(0.78, 1.03) if count in (2, 4) else 1)
        if count == 6:
            across, down = spread * rng.uniform(0.78, 1), spread * rng.uniform(1, 1.12)
        if count == 2 and asian and chance(rng, 0.5):
            across = 0
        ink = _spots(count, across, down, size)
        if ringed:
            ink = cv2.subtract(ink, _spots(count, across, down, size * 0.5))
        if inlaid:
            ink = cv2.subtract(_spots(1, 0, 0, spread * 1.45 + size + 0.03), ink)
        faces.append(Face(ink, colour))
    if chance(rng, 0.12):
        faces[pick(rng, (0, 5))] = Face(logo(rng), paint_colour, Mark.LOGO)
    return faces


def _letter(rng: Rng, letter: str) -> Pixels:
    mask = _blank()
    height = rng.uniform(0.38, 0.66) * FACE_PX
    paint.write(mask, letter, _at(0, 0), height, pick(rng, paint.FONTS), rng.uniform(0.05, 0.2))
    squeeze = rng.uniform(0.7, 1.15)
    matrix = np.array([[squeeze, 0, FACE_PX / 2 * (1 - squeeze)], [0, 1, 0]])
    return cv2.warpAffine(mask, matrix, (FACE_PX, FACE_PX))


def engraving(rng: Rng) -> Pixels:
    """A dense portrait with a head and shoulders; no two makers draw the same one."""
    bust = _blank()
    turns = np.linspace(0, 2 * np.pi, 16, endpoint=False)
    reach = rng.uniform(0.28, 0.4) * rng.uniform(0.75, 1.15, len(turns))
    width = rng.uniform(0.7, 1) * (1 + rng.uniform(0, 0.35) * np.sin(turns))
    outline = np.stack([np.cos(turns) * width, np.sin(turns)], 1) * reach[:, None]
    paint.polygon(bust, (outline + 0.5) * FACE_PX)
    lines = np.abs(paint.noise(rng, bust.shape, rng.uniform(5, 12))) < rng.uniform(0.55, 1.5)
    mask = np.where(lines, bust, 0).astype(np.uint8)
    paint.disc(mask, *_at(*rng.uniform(-0.12, 0.12, 2)), rng.uniform(0, 0.1) * FACE_PX, 0)
    return mask


def _lettered(rng: Rng, letter: str) -> Pixels:
    """A portrait that makes room for its letter."""
    height, aside = rng.uniform(0.27, 0.38), rng.uniform(0.06, 0.12) * FACE_PX
    matrix = np.array([[0.85, 0, 7 + aside], [0, 0.85, 7 + aside / 2]])
    mask, corner = cv2.warpAffine(engraving(rng), matrix, (FACE_PX, FACE_PX)), _at(-0.22, -0.19)
    paint.disc(mask, *corner, height * 0.7 * FACE_PX, 0)
    paint.write(mask, letter, corner, height * FACE_PX, pick(rng, paint.FONTS), rng.uniform(0.1, 0.18))
    return mask


def logo(rng: Rng) -> Pixels:
    """A made-up maker's mark: a monogram, a star, a crest or a scrawl, often in a ring."""
    mask, (x, y) = _blank(), _at(0, 0)
    kind = rng.integers(6)
    if kind > 3:
        for _ in range(rng.integers(1, 4)):
            paint.polygon(mask, rng.uniform(0.14, 0.86, (rng.integers(3, 7), 2)) * FACE_PX)
        mask[np.abs(paint.noise(rng, mask.shape, rng.uniform(6, 14))) < rng.uniform(0, 0.5)] = 0
        mask = np.maximum(mask, mask[:, ::-1])
    elif kind == 0:
        text = paint.word(rng, 2) + paint.word(rng, 2)
        font = pick(rng, (*paint.FONTS, cv2.FONT_HERSHEY_SCRIPT_COMPLEX))
        paint.write(mask, text, (x, y), FACE_PX * 0.7 / len(text), font, rng.uniform(0.1, 0.25))
    elif kind == 1:
        turns = np.linspace(0, 2 * np.pi, 2 * rng.integers(4, 9), endpoint=False)
        reach = np.resize([rng.uniform(0.25, 0.36), rng.uniform(0.08, 0.18)], len(turns)) * FACE_PX
        paint.polygon(mask, np.stack([x + np.cos(turns) * reach, y + np.sin(turns) * reach], 1))
    else:
        for _ in range(rng.integers(2, 6)):
            paint.stroke(mask, rng.uniform(0.24, 0.76, (4, 2)) * FACE_PX, rng.uniform(2, 6))
        if kind == 2:
            mask = np.maximum(mask, mask[:, ::-1])
    for _ in range(pick(rng, (0, 0, 1, 2))):
        paint.disc(mask, x, y, rng.uniform(0.3, 0.43) * FACE_PX, line=int(rng.integers(2, 5)))
    return mask


def anglo(rng: Rng) -> Faces:
    black, red = black_ink(rng), red_ink(rng)
    across, down = rng.uniform(0.15, 0.25), rng.uniform(0.22, 0.31)
    ace = _spots(1, 0, 0, rng.uniform(0.17, 0.33), pick(rng, ("club", "spade")))
    ten = _spots(10, across, down, rng.uniform(0.035, 0.07), pick(rng, ("diamond", "heart", "dot")))
    nine = _spots(9, across, down, rng.uniform(0.05, 0.08), pick(rng, ("club", "spade", "dot")))
    colours, kind = [red, _green(rng), _blue(rng)], rng.random()
    if kind < 0.3:
        inks = [pick(rng, (*colours, black)) for _ in colours]
        court = [Face(_lettered(rng, letter), ink) for letter, ink in zip("KQJ", inks, strict=True)]
    elif kind < 0.42:
        inks = [black, hsv(rng.uniform(0.07, 0.16), 0.9, 0.7), hsv(rng.uniform(0.76, 0.88), 0.8, 0.5)]
        court = [Face(engraving(rng), ink, Mark.ODD_PORTRAIT) for ink in inks]
    else:
        court = [Face(engraving(rng), ink, Mark.PORTRAIT) for ink in colours]
    return [Face(ace, pick(rng, (black, black, red))), *court, Face(ten, red), Face(nine, black)]


def spanish(rng: Rng) -> Faces:
    black, red = black_ink(rng), red_ink(rng)
    across, down, radius = rng.uniform(0.19, 0.27), rng.uniform(0.22, 0.29), rng.uniform(0.05, 0.09)
    dot = Face(_spots(1, 0, 0, rng.uniform(0.12, 0.28)), red)
    return [
        dot if chance(rng, 0.6) else Face(logo(rng), black),
        Face(_letter(rng, "K"), red),
        Face(_letter(rng, "Q"), black),
        Face(_letter(rng, "J"), black),
        Face(_spots(8, across, down, radius), red),
        Face(_spots(7, across, down, radius), black),
    ]


def odd(rng: Rng, body: Pixels) -> Faces:
    return [Face(logo(rng), ink_for(rng, body)) for _ in range(6)]
