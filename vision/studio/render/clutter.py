"""Things on a bar table that are not dice: caps, coins, keys, peanuts, glasses, print, hands."""

from collections.abc import Sequence

import cv2
import numpy as np

from vision.studio.render import faces, paint
from vision.studio.render.die import Light
from vision.studio.render.paint import Pixels, Rng, any_colour, blend, chance, pick

PX = 96  # every thing is drawn this big, then scaled
MID = PX / 2


def blank() -> Pixels:
    return np.zeros((PX, PX), np.uint8)


def solid(
    rng: Rng, mask: Pixels, albedo: Pixels, light: Light, rounding: float, relief: Pixels | None = None
) -> Pixels:
    """Lights an outline as a body whose rim is rounded over `rounding` pixels."""
    inward = np.minimum(cv2.distanceTransform(mask, cv2.DIST_L2, 3) / rounding, 1)
    height = np.sqrt(1 - (1 - inward) ** 2) * rounding
    height = paint.blur(height if relief is None else height + relief, 1.2)
    normals = np.dstack([-cv2.Sobel(height, -1, 1, 0), -cv2.Sobel(height, -1, 0, 1), np.full_like(height, 8)])
    normals /= np.linalg.norm(normals, axis=2, keepdims=True)
    lamp = light.direction.astype(np.float32)
    halfway = lamp + np.array([0, 0, 1], np.float32)
    glint = np.maximum(normals @ (halfway / np.linalg.norm(halfway)), 0.7) ** rng.uniform(10, 120)
    lit = light.ambient + (1 - light.ambient) * np.maximum(normals @ lamp, 0) * 1.15
    colour = albedo * lit[..., None] + glint[..., None] * rng.random() ** 2
    alpha = paint.share_of(mask)[..., None]
    sprite: Pixels = np.dstack([colour * alpha, alpha]).astype(np.float32)
    return sprite


def star(points: int, outer: float, inner: float) -> Pixels:
    turns = np.linspace(0, 2 * np.pi, 2 * points, endpoint=False)
    reach = np.resize([outer, inner], len(turns))
    return np.stack([MID + np.cos(turns) * reach, MID + np.sin(turns) * reach], 1)


def metal(rng: Rng) -> Pixels:
    return paint.hsv(rng.uniform(0.05, 0.15), rng.uniform(0, 0.6), rng.uniform(0.3, 0.95))


def pale_or_any(rng: Rng) -> Pixels:
    return (
        paint.hsv(rng.random(), rng.uniform(0, 0.15), rng.uniform(0.7, 1))
        if chance(rng, 0.4)
        else any_colour(rng)
    )


def cap(rng: Rng, light: Light) -> Pixels:
    mask, rim, mark = blank(), blank(), blank()
    paint.polygon(mask, star(21, 45, rng.uniform(39, 45)))
    paint.disc(rim, MID, MID, rng.uniform(34, 42))
    if chance(rng, 0.2):
        paint.disc(mark, MID, MID, rng.uniform(8, 24))
    else:
        mark = faces.logo(rng)
    colour = any_colour(rng)
    albedo = blend(pick(rng, (colour, metal(rng))), colour, paint.share_of(rim))
    return solid(rng, mask, blend(albedo, pale_or_any(rng), paint.share_of(mark)), light, rng.uniform(3, 9))


def _coin(rng: Rng, light: Light) -> Pixels:
    mask, stamp = blank(), faces.logo(rng)
    paint.disc(mask, MID, MID, 45)
    relief = paint.share_of(stamp) * rng.uniform(0, 3)
    return solid(rng, mask, pick(rng, (metal, pale_or_any))(rng), light, pick(rng, (2, 4, 10, 45)), relief)


def _fastener(rng: Rng, light: Light) -> Pixels:
    """A screw head, a washer, a nut or a shirt button."""
    mask, recess = blank(), blank()
    if chance(rng, 0.2):
        paint.polygon(mask, star(3, 46, 46))
    else:
        paint.disc(mask, MID, MID, 45)
    kind = rng.integers(4)
    if kind == 0:
        paint.polygon(recess, star(4, rng.uniform(20, 35), 7))
    elif kind == 1:
        paint.stroke(recess, np.array([(10, MID), (PX - 10, MID)]), rng.uniform(5, 12))
    elif kind == 2:
        paint.disc(recess, MID, MID, rng.uniform(17, 34))
    else:
        for x, y in star(int(rng.integers(1, 3)), 13, 13):
            paint.disc(recess, x, y, 4.5)
    depth = paint.share_of(recess)
    albedo = blend(pick(rng, (metal, pale_or_any))(rng), any_colour(rng) * rng.random(), depth)
    return solid(rng, mask, albedo, light, rng.uniform(2, 14), depth * -3)


def _peanut(rng: Rng, light: Light) -> Pixels:
    mask = blank()
    for x in np.linspace(30, 66, rng.integers(2, 6)):
        paint.disc(mask, x, MID + rng.normal(0, 3), rng.uniform(14, 27))
    colour = (
        paint.hsv(0.09, rng.uniform(0.3, 0.7), rng.uniform(0.5, 0.9)) if chance(rng, 0.6) else any_colour(rng)
    )
    return solid(rng, mask, colour, light, 18, paint.noise(rng, mask.shape, 5) * rng.random())


def _rounded_box(width: float, height: float, corner: float) -> Pixels:
    mask = blank()
    box = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1), (-1, -1)]) * (width / 2 - corner, height / 2 - corner)
    paint.polygon(mask, box + MID)
    paint.stroke(mask, box + MID, 2 * corner)
    return mask


def _key(rng: Rng, light: Light, text: str = "") -> Pixels:
    """A keyboard key or a sugar cube: square, but blank or with a small legend."""
    legend = blank()
    if chance(rng, 0.75):
        spot = (MID + rng.uniform(-14, 4), MID + rng.uniform(-14, 4))
        height = rng.uniform(9, 22)
        paint.write(legend, (text or paint.word(rng, 2)).strip(".:"), spot, height, paint.FONTS[0], 0.13)
        if chance(rng, 0.3):
            paint.write(
                legend,
                pick(rng, "!@#$%&*()?<>+"),
                (spot[0], spot[1] + height * 1.4),
                height,
                paint.FONTS[0],
                0.13,
            )
    colour = pick(rng, (any_colour(rng) * 0.25, pale_or_any(rng)))
    albedo = blend(colour, pale_or_any(rng) if colour.max() < 0.4 else colour * 0.2, paint.share_of(legend))
    return solid(rng, _rounded_box(66, 66, rng.uniform(2, 12)), albedo, light, rng.uniform(2, 10))


def _gadget(rng: Rng, light: Light) -> Pixels:
    """A lighter, phone, plug or packet: long, with print and ports."""
    mask, marks = _rounded_box(84, rng.uniform(14, 46), rng.uniform(1, 7)), blank()
    for _ in range(rng.integers(5)):
        x, y = rng.uniform(12, 84), rng.normal(MID, 6)
        if chance(rng, 0.5):
            paint.write(marks, paint.word(rng), (x, y), rng.uniform(4, 10), paint.FONTS[0], 0.1)
        elif chance(rng, 0.5):
            paint.disc(marks, x, y, rng.uniform(1.5, 5))
        else:
            marks[int(y) : int(y + rng.uniform(2, 9)), int(x) : int(x + rng.uniform(2, 18))] = 255
    return solid(
        rng, mask, blend(pale_or_any(rng), any_colour(rng), paint.share_of(marks)), light, rng.uniform(1, 8)
    )


def _plug(rng: Rng, light: Light) -> Pixels:
    """A memory stick or a cable's end. Its square metal tip, with two holes, is very like a two."""
    grip, tip, holes, print_ = blank(), blank(), blank(), blank()
    half, hole, along = (int(rng.integers(*span)) for span in ((11, 17), (3, 6), (70, 76)))
    grip[48 - half : 48 + half, 6:64], tip[38:58, 60 : rng.integers(82, 88)] = 255, 255
    for top in (45 - hole, 51):
        holes[top : top + hole, along : along + hole] = 255
    for x in range(10, 10 + 5 * pick(rng, (0, 0, 3, 4)), 5):  # ribs for the thumb
        print_[40:56, x : x + 2] = 255
    paint.write(print_, paint.word(rng), (rng.uniform(16, 40), MID), rng.uniform(3, 7), paint.FONTS[0], 0.1)
    steel = blend(metal(rng) * 1.3, any_colour(rng) * rng.uniform(0.1, 0.6), paint.share_of(holes))
    plastic = blend(pale_or_any(rng) * pick(rng, (0.3, 1)), any_colour(rng), paint.share_of(print_))
    sprite, body = solid(rng, tip, steel, light, 1.5), solid(rng, grip, plastic, light, rng.uniform(1, 5))
    return np.asarray(body + sprite * (1 - body[..., 3:]))


def _glass(rng: Rng, light: Light) -> Pixels:
    rim, drink = blank(), blank()
    paint.disc(rim, MID, MID, 41, line=int(rng.integers(2, 8)))
    paint.disc(drink, MID + rng.normal(0, 2), MID, 38)
    sprite = solid(rng, drink, any_colour(rng), light, 4) * rng.random()
    paint.paste(sprite[..., :3], solid(rng, rim, pale_or_any(rng), light, 3) * 0.8, MID, MID)
    sprite[..., 3] = np.maximum(sprite[..., 3], paint.share_of(rim) * 0.8)
    return sprite


def _scrawl(rng: Rng, light: Light) -> Pixels:
    """Print, crumbs, drops of beer or a cable."""
    mask, kind = blank(), rng.integers(3)
    if kind == 0:
        text = paint.word(rng, 5)
        paint.write(mask, text, (MID, MID), 64 / len(text), pick(rng, paint.FONTS), rng.uniform(0.08, 0.3))
    elif kind == 1:
        for _ in range(rng.integers(1, 8)):
            paint.disc(mask, rng.uniform(18, 78), rng.uniform(18, 78), rng.uniform(1, 7))
    else:
        path = np.cumsum(np.cumsum(rng.normal(0, 2.5, (12, 2)), 0), 0)
        paint.stroke(mask, path - path.mean(0) + MID, rng.uniform(1, 7))
    return solid(rng, mask, pale_or_any(rng), light, pick(rng, (1, 4)))


def hand(rng: Rng, light: Light) -> Pixels:
    """Palm down, with the fingers pointing right."""
    mask, nails = blank(), blank()
    paint.disc(mask, 36, MID, 21)
    paint.stroke(mask, np.array([(13, MID), (30, MID)]), 25)
    for offset, reach in ((-15, 72), (-5, 84), (5, 86), (15, 80), (24, 52)):
        tip = (reach * rng.uniform(0.88, 1), MID + offset * rng.uniform(1, 1.4))
        paint.stroke(mask, np.array([(36, MID + offset * 0.7), tip]), 8)
        paint.disc(nails, *tip, 2.6)
    skin = paint.hsv(rng.uniform(0.03, 0.08), rng.uniform(0.25, 0.6), rng.uniform(0.3, 0.95))
    albedo = blend(skin, any_colour(rng) if chance(rng, 0.3) else skin * 1.15, paint.share_of(nails))
    return solid(rng, mask, albedo, light, 6)


def cup(rng: Rng, light: Light) -> Pixels:
    """The leather cup, upside down."""
    mask, seam = blank(), blank()
    paint.disc(mask, MID, MID, 45)
    paint.disc(seam, MID, MID, 33, line=2)
    return solid(rng, mask, paint.hsv(0.05, 0.7, 0.2), light, 14, paint.share_of(seam) * -2)


def scaled(sprite: Pixels, width: float, degrees: float = 0) -> Pixels:
    side = max(5, round(width))
    method = cv2.INTER_AREA if side < len(sprite) else cv2.INTER_LINEAR
    return cv2.resize(paint.turned(sprite, degrees), (side, side), interpolation=method)


def thing(rng: Rng, edge: float, light: Light, icons: Sequence[Pixels] = (), hands: bool = True) -> Pixels:
    """A sprite of something that is not a die, in scale with dice of this `edge`."""
    if icons and chance(rng, 0.33):
        sprite = paint.share_of(pick(rng, icons)[..., [*rng.permutation(3), 3]])
        return scaled(sprite, edge * paint.log_uniform(rng, 1.2, 6), rng.uniform(0, 360))
    maker, smallest, largest = pick(
        rng,
        [
            (cap, 1.1, 2.2),
            (_coin, 0.6, 2),
            (_fastener, 0.5, 1.6),
            (_peanut, 0.8, 2),
            (_key, 1, 1.8),
            (_gadget, 2, 5),
            (_gadget, 3, 7),
            (_plug, 3, 5.5),
            (_glass, 1.5, 5),
            (_scrawl, 1, 4),
            (_scrawl, 1, 4),
            (hand if hands else _gadget, 4, 6),
        ],
    )
    return scaled(maker(rng, light), edge * rng.uniform(smallest, largest), rng.uniform(0, 360))


def keyboard(rng: Rng, canvas: Pixels, edge: float, light: Light) -> list[tuple[float, float]]:
    """Lays rows of like keys on the canvas, and says where."""
    degrees, seed = rng.uniform(0, 360), rng.integers(1 << 30)
    along = np.exp(-1j * np.radians(degrees)) * edge * rng.uniform(1.05, 1.3)
    start = complex(*rng.uniform(0, len(canvas), 2))
    keys = [_key(np.random.default_rng(seed), light, paint.word(rng, 2)) for _ in range(4)]
    places = []
    for row in range(3):
        for column in range(-2, 3):
            place = start + along * (column + row * 0.3 + 1j * row)
            paint.paste(canvas, scaled(pick(rng, keys), edge * 1.45, degrees), place.real, place.imag)
            places.append((place.real, place.imag))
    return places


def crumb(rng: Rng, edge: float, light: Light) -> Pixels:
    """As small as a pip, so that the bare table around it can pass for a die showing one."""
    mask = blank()
    for x, y in rng.normal(MID, rng.uniform(0, 8), (3, 2)):
        paint.disc(mask, x, y, rng.uniform(14, 24))
    return scaled(solid(rng, mask, pale_or_any(rng), light, 8), edge * rng.uniform(0.2, 0.7))


def lay(canvas: Pixels, sprite: Pixels, x: float, y: float, light: Light, height: float) -> None:
    """Pastes a sprite over the shadow that it throws from `height` pixels up."""
    reach = 2 * int(height / 2) + 1
    shadow = cv2.blur(np.pad(sprite[..., 3], reach), (reach, reach))
    dx, dy = -light.direction[:2] * height * 1.5
    under, shade = paint.overlap(canvas, shadow, x + dx, y + dy)
    under *= 1 - shade[..., None] * light.shadow
    paint.paste(canvas, sprite, x, y)
