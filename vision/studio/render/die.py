"""Ray-casts one die: a rounded cube cut by a sphere, with dimpled ink, gloss and translucence.

The camera frame has x right, y down and z toward the lens. In the die's own frame the cube spans
-1 to 1 and the top face looks along z.
"""

from dataclasses import dataclass

import cv2
import numpy as np

from vision.studio.render import faces, paint
from vision.studio.render.faces import FACE_PX, Style
from vision.studio.render.paint import Pixels, Rng, chance, hsv

_SMOOTH_EDGE_PX = 60  # smaller dice are cast up to this size and shrunk, against jagged edges
_MARCH_STEPS = 4
_REFRACTION = 1 / 1.5
_MATERIALS = ["white"] * 4 + ["dyed"] * 3 + ["clear"] * 2 + ["marbled"] * 3 + ["wood"]


@dataclass(frozen=True)
class Make:
    """What all the dice of one set share. Lengths are in half edges."""

    faces: faces.Faces
    body: Pixels
    sphere: float = 1.5  # from 1.15, nearly a ball, to 1.73, sharp corners
    bevel: float = 0.15
    gloss: float = 0.3
    shininess: float = 40
    dimple: float = 0.5
    clarity: float = 0
    veins: float = 0  # how much of a second colour marbles the body
    vein_colour: Pixels | None = None
    wear: float = 0
    rim: float = 0  # how dark the walls of a pip are, as with metallic paint or none
    glint: float = 0  # how brightly the bottom of a pip mirrors the lamp


@dataclass(frozen=True)
class Light:
    direction: Pixels  # toward the lamp, in the camera frame
    ambient: float = 0.55
    shadow: float = 0.45
    softness: float = 0.12  # the shadow's blur, in edges
    bounce: Pixels | float = 0  # what the table throws back on a side, as a column of colour
    sheen: float = 0  # how much of a window or ceiling a flat top mirrors


def random_make(rng: Rng, style: Style) -> Make:
    poker = style in (Style.ANGLO, Style.SPANISH)
    kind = "white" if poker else paint.pick(rng, _MATERIALS)
    body = {
        "white": hsv(rng.uniform(0.08, 0.17), rng.uniform(0, 0.33), rng.uniform(0.72, 1)),
        "dyed": paint.any_colour(rng),
        "marbled": paint.any_colour(rng),
        "clear": hsv(rng.random() * chance(rng, 0.7), rng.uniform(0.6, 1), rng.uniform(0.2, 0.95)),
        "wood": hsv(rng.uniform(0.06, 0.12), rng.uniform(0.25, 0.65), rng.uniform(0.45, 0.9)),
    }[kind]
    sphere = rng.uniform(1.14, 1.35) if chance(rng, 0.16) and not poker else rng.uniform(1.33, 1.75)
    ink = faces.ink_for(rng, body)
    if kind == "marbled" and chance(rng, 0.6):
        ink = faces.gilt(rng)
    elif kind == "clear" and chance(rng, 0.7):
        ink = faces.white(rng)
    unpainted = kind in ("white", "dyed") and not poker and chance(rng, 0.025)
    if unpainted:
        ink = body * rng.uniform(0.7, 0.9)
    artwork = {
        Style.PIPS: lambda: faces.pips(rng, body, ink, flat=(sphere**2 - 1) ** 0.5 / 2),
        Style.ANGLO: lambda: faces.anglo(rng),
        Style.SPANISH: lambda: faces.spanish(rng),
        Style.ODD: lambda: faces.odd(rng, body),
    }[style]()
    turned = not poker and chance(rng, 0.6 if kind == "wood" else 0.1)  # on a lathe: each face is a circle
    veins = rng.uniform(0.2, 0.8) if kind == "wood" or (kind != "white" and chance(rng, 0.15)) else 0
    vein_colour = body * rng.uniform(0.4, 0.8) if chance(rng, 0.6) else (body + paint.any_colour(rng)) / 2
    if kind == "marbled":
        veins = rng.uniform(0.6, 1)
        vein_colour = paint.pick(rng, (body * 0.25, body * 0.5 + 0.4, paint.any_colour(rng) * 0.8))
    rimmed = unpainted or chance(rng, 0.6 if kind == "marbled" else 0.15)
    return Make(
        artwork,
        body,
        min(sphere, rng.uniform(1.36, 1.48)) if turned else sphere,
        bevel=rng.uniform(0.02, 0.08 if turned else 0.38),
        gloss=rng.uniform(0, 0.15) if kind == "wood" else rng.uniform(0, 1.1) ** 2,
        shininess=paint.log_uniform(rng, 12, 200),
        dimple=rng.uniform(0, 0.4 if poker else 1.3),
        clarity=rng.uniform(0.3, 1) if kind == "clear" else 0,
        veins=veins,
        vein_colour=vein_colour,
        wear=rng.uniform(0.1, 0.6) if chance(rng, 0.2) else 0,
        rim=rng.uniform(0.25, 0.7) * rimmed,
        glint=rng.uniform(0.15, 0.8) * (style == Style.PIPS and chance(rng, 0.3)),
    )


def pose(tilt: Pixels, yaw: float) -> Pixels:
    """Die to camera, for a top face whose normal shows in the picture as `tilt` (sine, x and y)."""
    sine = float(np.hypot(*tilt))
    lean = np.array([-tilt[1], tilt[0], 0]) * (np.arcsin(sine) / sine if sine else 0)
    spin = np.array([0, 0, yaw], float)
    return np.asarray(cv2.Rodrigues(lean)[0] @ cv2.Rodrigues(spin)[0], np.float32)


@dataclass(frozen=True)
class _Atlas:
    """The faces +x -x +y -y +z -z, one below another."""

    colours: Pixels
    ink: Pixels
    veins: Pixels
    slopes: list[Pixels]
    hollows: Pixels


def hollows(rng: Rng, make: Make, ink: Pixels) -> Pixels:
    """Light that the shape of each pip takes away (under 0) or adds (over 0), for `inked`."""
    if not make.rim and not make.glint:
        return np.zeros_like(ink)
    depth: Pixels = cv2.distanceTransform((ink > 0.5).astype(np.uint8), cv2.DIST_L2, 3)
    depth = depth / (cv2.dilate(depth, np.ones((25, 25))) + 1)
    lamp = np.roll(depth, rng.integers(-3, 4, 2), (0, 1))
    glint = np.clip((lamp - rng.uniform(0.4, 0.7)) * 5, 0, 1)
    return np.asarray((glint * make.glint - np.clip(1.2 - depth * 3, 0, 1) * make.rim) * ink)


def inked(albedo: Pixels, hollow: Pixels) -> Pixels:
    return np.asarray(albedo * (1 + np.minimum(hollow, 0)) + (1 - albedo) * np.maximum(hollow, 0))


def _atlas(rng: Rng, make: Make, top: int) -> _Atlas:
    one, other = (paint.pick(rng, (n, 5 - n)) for n in rng.permutation(3) if n not in (top, 5 - top))
    shown = [make.faces[n] for n in (one, 5 - one, other, 5 - other, top, 5 - top)]
    ink = paint.share_of(np.vstack([np.rot90(face.ink, int(rng.integers(4))) for face in shown]))
    hollow = cv2.blur(ink, (11, 11))
    slopes = [cv2.Sobel(hollow, -1, dx, 1 - dx) * ink * (2 * make.dimple) for dx in (1, 0)]
    shaped = hollows(rng, make, ink)
    if make.wear:
        ink *= 1 - make.wear * np.clip(paint.noise(rng, ink.shape, rng.uniform(4, 25)), 0, 1)
    veins = np.zeros_like(ink)
    if make.veins or make.wear:
        grain = paint.log_uniform(rng, 3, 45)
        swirl = paint.noise(rng, ink.shape, grain, grain * paint.pick(rng, (1, 1, 2, 8)))
        if make.veins > 0.6 and chance(rng, 0.5):  # poured, so that the colours lie in streaks
            swirl = (
                np.sin(paint.noise(rng, ink.shape, 40, 40 * rng.uniform(1, 3)) * rng.uniform(2, 7))
                + swirl / 2
            )
        veins = np.clip(swirl * 0.6 + 0.4, 0, 1) * max(make.veins, make.wear / 3)
    return _Atlas(np.array([face.colour for face in shown]).T, ink, veins, slopes, shaped)


def _texels(points: Pixels) -> tuple[Pixels, Pixels]:
    """For points on the cube: the axis that each one's face looks along, and its texel."""
    x, y, z = points
    size = np.abs(points)
    axis = np.where(size[2] >= np.maximum(size[0], size[1]), 2, size[1] > size[0])
    u, v = np.where(axis == 0, y, x), np.where(axis == 2, y, z)
    face = 2 * axis + (np.where(axis == 2, z, np.where(axis == 1, y, x)) < 0)
    column, row = (np.clip((w + 1) * (FACE_PX / 2), 0, FACE_PX - 1).astype(int) for w in (u, v))
    return axis, (face * FACE_PX + row) * FACE_PX + column


def _length(vectors: Pixels) -> Pixels:
    return np.asarray(np.sqrt(np.einsum("ij,ij->j", vectors, vectors)) + 1e-6)


def rays(rotation: Pixels, side: int, fine: int, edge: float) -> tuple[Pixels, Pixels]:
    """The origins and direction of `fine` by `fine` parallel rays, across a sprite `side` pixels wide."""
    ticks = ((np.arange(fine) - (fine - 1) / 2) * (2 * side / fine / edge)).astype(np.float32)
    origins = np.outer(rotation[0], np.tile(ticks, fine)) + np.outer(rotation[1], np.repeat(ticks, fine))
    return origins, -rotation[2]


def surface(
    make: Make, origins: Pixels, ray: Pixels, box: Pixels | float = 1
) -> tuple[Pixels, Pixels, Pixels]:
    """Which of the rays hit, where, and the normals there. `box` is a column of half sides."""
    step = np.where(np.abs(ray) < 1e-4, np.float32(1e-4), ray)[:, None]
    near, far = (-np.sign(step) * box - origins) / step, (np.sign(step) * box - origins) / step
    chord = make.sphere**2 - _length(origins) ** 2
    half = np.sqrt(np.maximum(chord, 0))
    enter, leave = np.maximum(near.max(0), -half), np.minimum(far.min(0), half)
    hits = np.flatnonzero((enter < leave) & (chord > 0))
    points = origins.take(hits, axis=1) + step * enter[hits]
    for _ in range(_MARCH_STEPS):
        beyond = np.maximum(np.abs(points) - (box - make.bevel), 0)
        gap = np.maximum(_length(beyond) - make.bevel, 0)
        points = points + step * gap
    radius = _length(points)
    roundness = np.clip((radius - make.sphere) * 14 + 1, 0, 1)
    normals = np.copysign(beyond, points) / _length(beyond) * (1 - roundness)
    normals += points / radius * roundness
    solid = (gap < 0.025) & (radius < make.sphere + 0.02)
    return hits[solid], points.compress(solid, axis=1), normals.compress(solid, axis=1)


def lit(
    rng: Rng, make: Make, albedo: Pixels, normals: Pixels, heights: Pixels, rotation: Pixels, light: Light
) -> Pixels:
    """The colours of points under the lamp. `heights` run from -1, on the table, to 1."""
    normals = normals / _length(normals)
    lamp = (light.direction @ rotation).astype(np.float32)
    flat = normals[2] > 0.995
    sky = light.ambient * (0.72 + 0.28 * normals[2]) * (0.9 + 0.1 * heights)
    colour = albedo * (sky + (1 - light.ambient) * np.maximum(lamp @ normals, 0) / max(lamp[2], 0.6))
    colour += albedo * light.bounce * (1 - normals[2]) + (1 - albedo) * light.sheen * albedo.mean(0) * flat
    second_lamp = lamp * np.array([-rng.uniform(0.5, 2), rng.uniform(-2, 2), 1], np.float32)
    for source, power in ((lamp, 1), (second_lamp, rng.random() * chance(rng, 0.5))):
        halfway = (source + rotation[2]) / np.linalg.norm(source + rotation[2])
        glint = np.maximum(halfway @ normals, 0.7) ** np.float32(make.shininess)
        # A flat face that mirrors the lamp is veiled, not blinded: lamps are small.
        veil = np.where(flat, np.float32(0.3), np.float32(1))
        colour += glint * veil * (make.gloss * power)
    return np.asarray(np.clip(colour, 0, 1.3))


def layer(values: Pixels | float, hits: Pixels, fine: int, side: int) -> Pixels:
    """One channel of a sprite, from the values at the rays that hit."""
    flat = np.zeros(fine * fine, np.float32)
    flat[hits] = values
    return cv2.resize(flat.reshape(fine, fine), (side, side), interpolation=cv2.INTER_LINEAR)


def _inside(make: Make, atlas: _Atlas, points: Pixels, normals: Pixels, ray: Pixels, rng: Rng) -> Pixels:
    """The colour of a clear die: light from the far faces, whose pips show through."""
    cosine = -(ray @ normals)
    bend = _REFRACTION * cosine - np.sqrt(np.maximum(1 - _REFRACTION**2 * (1 - cosine**2), 0))
    onward = _REFRACTION * ray[:, None] + bend * normals + np.float32(1e-5)
    exits = points + onward * ((np.sign(onward) - points) / onward).min(0)
    _, texels = _texels(exits)
    glow = rng.uniform(0.35, 1.35, 6).astype(np.float32)[texels // FACE_PX**2]
    ghosts = atlas.ink.take(texels) * rng.uniform(-0.35, 0.7)
    tint = make.body[:, None]
    return np.asarray(tint * glow + (tint * 0.85 + 0.1) * ghosts)


def cast(
    rng: Rng, make: Make, top: int, rotation: Pixels, edge: float, light: Light
) -> tuple[Pixels, Pixels]:
    """A sprite centred on the middle of the die, and a mask of its top face."""
    side = 2 * int(edge * min(make.sphere, 1.73) / 2 + 1.5) + 1
    fine = round(side * min(2, max(1, _SMOOTH_EDGE_PX / edge)))
    origins, ray = rays(rotation, side, fine, edge)
    hits, points, normals = surface(make, origins, ray)

    atlas = _atlas(rng, make, top)
    axis, texels = _texels(points)
    ink, veins, slope_u, slope_v = (layer.take(texels) for layer in (atlas.ink, atlas.veins, *atlas.slopes))
    ink_colour = atlas.colours.take(texels // FACE_PX**2, axis=1)
    body = make.body[:, None]
    if make.clarity:
        body = body + (_inside(make, atlas, points, normals, ray, rng) - body) * make.clarity
    if make.vein_colour is not None:
        body = body + (make.vein_colour[:, None] - body) * veins
    albedo = inked(body + (ink_colour - body) * ink, atlas.hollows.take(texels))

    normals[0] += slope_u * (axis != 0)
    normals[1] += np.where(axis == 0, slope_u, slope_v * (axis == 2))
    normals[2] += slope_v * (axis != 2)
    colour = lit(rng, make, albedo, normals, points[2], rotation, light)
    *channels, top_face = (layer(values, hits, fine, side) for values in (*colour, 1, axis == 2))
    return cv2.merge(channels), top_face > 0.5


_CUBE = np.array([(x, y, z) for x in (-1, 1) for y in (-1, 1) for z in (-1, 1)], np.float32)


def cast_shadow(
    canvas: Pixels,
    make: Make,
    rotation: Pixels,
    x: float,
    y: float,
    edge: float,
    light: Light,
    box: Pixels | float = 1,
) -> None:
    """Darkens the table under and beside a die, or a `box` of these half sides, centred on (x, y)."""
    lamp = light.direction @ rotation
    corners = _CUBE * box * min(make.sphere / 1.6, 1)
    on_table = corners - np.outer(corners[:, 2] + np.ravel(box)[-1], lamp / max(lamp[2], 0.4))
    outline = (on_table @ rotation.T)[:, :2] * edge / 2
    half = int(np.abs(outline).max() + 2.5 * light.softness * edge) + 2
    mask = np.zeros((2 * half + 1, 2 * half + 1), np.uint8)
    paint.polygon(mask, cv2.convexHull(outline.astype(np.float32))[:, 0] + half)
    reach = 2 * int(light.softness * edge) + 1
    under, shade = paint.overlap(canvas, cv2.blur(cv2.blur(mask, (reach, reach)), (reach, reach)), x, y)
    blocked = 1 - make.body * make.clarity * 1.2
    under *= 1 - shade[..., None] * (blocked * light.shadow / 255).astype(np.float32)
