"""Draws one arm or one vessel as a layer: a patch of colour, with its depth."""

import math
from dataclasses import dataclass, replace
from functools import lru_cache

import cv2
import numpy as np

from vision.reading.inputs import Part
from vision.studio.render.paint import Pixels
from vision.studio.stage.body import Limb
from vision.studio.stage.lens import NEAREST_EDGES, Lens
from vision.studio.stage.looks import Person, Vessel

FAR = np.float32(1000)  # the depth where a layer has nothing
_RIM_EDGES = 0.22
_UPRIGHT_COSINE = 0.6  # a cup that leans further than this spills its dice
_SMOOTH_EDGES, _CREASE_EDGES = 0.22, 0.9  # over which spheres merge into skin, and fingers shade each other


@dataclass(frozen=True)
class Lamp:
    toward: tuple[float, float, float] = (-0.35, -0.4, 0.85)  # in the table's frame
    ambient: float = 0.62
    shadow: float = 0.45
    softness: float = 0.6  # of a shadow's outline, in die edges


@dataclass(frozen=True, eq=False)
class Layer:
    left: int
    top: int
    colour: Pixels  # bytes, in BGR
    alpha: Pixels
    depth: Pixels
    parts: Pixels  # a `Part` for each pixel

    @property
    def box(self) -> tuple[slice, slice]:
        height, width = self.depth.shape
        return slice(self.top, self.top + height), slice(self.left, self.left + width)

    def smeared(self, dx: float, dy: float) -> "Layer":
        """The layer, blurred by moving so many pixels while the shutter was open."""
        half = min(round(math.hypot(dx, dy) / 2), 12)
        if not half:
            return self
        line = np.zeros((2 * half + 1,) * 2, np.float32)
        x, y = (round(half * step / math.hypot(dx, dy)) for step in (dx, dy))
        cv2.line(line, (half - x, half - y), (half + x, half + y), (1,))
        line /= line.sum()
        alpha = cv2.filter2D(self.alpha, -1, line)
        colour = cv2.filter2D(cv2.copyTo(self.colour, (self.alpha > 0).view(np.uint8)), -1, line)
        covered = cv2.filter2D((self.alpha > 0).view(np.uint8) * np.uint8(255), -1, line)
        colour = cv2.divide(colour, cv2.cvtColor(covered, cv2.COLOR_GRAY2BGR), scale=255)
        depth = cv2.erode(self.depth, (line > 0).view(np.uint8))
        return replace(self, colour=colour, alpha=alpha, depth=depth)


@lru_cache(maxsize=256)
def _dome(half_pixels: int) -> Pixels:
    """How far a sphere of radius 1 bulges toward the lens, at each pixel of one so wide."""
    ticks = np.arange(-(half_pixels // 2), half_pixels // 2 + 1, dtype=np.float32) / (half_pixels / 2)
    inside = 1 - ticks**2 - ticks[:, None] ** 2
    return np.where(inside > 0, np.sqrt(np.abs(inside)), -100 * FAR).astype(np.float32)


def _in_view(lens: Lens, spheres: Pixels) -> Pixels:
    """Rows of x, y and radius in pixels, depth and radius."""
    x, y, depth = lens.project(spheres[:, :3]).T
    px = spheres[:, 3] * lens.focal_px / depth
    shows = (
        (depth > NEAREST_EDGES) & (x + px > 0) & (x - px < lens.width) & (y + px > 0) & (y - px < lens.height)
    )
    return np.asarray(np.column_stack([x, y, px, depth, spheres[:, 3]])[shows])


def _box(lens: Lens, rows: Pixels, margin: int) -> tuple[int, int, int, int]:
    x, y, px = rows[:, :3].T
    left, top = (max(0, int((at - px).min()) - margin) for at in (x, y))
    return (
        left,
        top,
        min(lens.width, int((x + px).max()) + margin),
        min(lens.height, int((y + px).max()) + margin),
    )


def _depths(rows: Pixels, left: int, top: int, shape: tuple[int, int]) -> Pixels:
    depths = np.full(shape, FAR, np.float32)
    for x, y, px, depth, radius in rows.tolist():
        dome = _dome(max(2, round(2 * px)))
        half = len(dome) // 2
        row, column = round(y) - top - half, round(x) - left - half
        under = depths[max(row, 0) : max(row + len(dome), 0), max(column, 0) : max(column + len(dome), 0)]
        dome = dome[max(-row, 0) :, max(-column, 0) :][: under.shape[0], : under.shape[1]]
        np.minimum(under, dome * -radius + depth, out=under)
    return depths


def _shade(lens: Lens, lamp: Lamp, x: Pixels, y: Pixels, z: Pixels, gloss: float) -> tuple[Pixels, Pixels]:
    """The light on a surface with these unit normals, and its glint."""
    toward = (lens.rotation @ lamp.toward).tolist()
    facing = np.maximum(x * toward[0] + y * toward[1] + z * toward[2], 0)
    glint = cv2.pow((facing + np.maximum(z, 0)) * np.float32(0.5), 12) * np.float32(gloss)
    return lamp.ambient * (0.55 + 0.45 * z) + (1.1 - lamp.ambient) * facing, glint


def _lit(albedo: Pixels, light: Pixels, glint: Pixels) -> Pixels:
    light, glint = (cv2.cvtColor(one, cv2.COLOR_GRAY2BGR) for one in (light, glint))
    return cv2.convertScaleAbs(cv2.add(cv2.multiply(albedo, light), glint), alpha=255)


def arm(lens: Lens, lamp: Lamp, limb: Limb, person: Person) -> Layer | None:
    seen = [_in_view(lens, spheres) for spheres in limb]
    if not len(rows := np.concatenate(seen)):
        return None
    left, top, right, bottom = _box(lens, rows, 8)
    shape = bottom - top, right - left
    hand, forearm, sleeve = (_depths(one, left, top, shape) for one in seen)
    skin = cv2.min(hand, forearm)
    depth = cv2.min(skin, sleeve)
    there = depth < FAR
    alpha, px = there.astype(np.float32), lens.focal_px / float(rows[:, 3].mean())

    def smoothed(edges: float) -> Pixels:
        size = (2 * round(edges * px / 2) + 1,) * 2
        return cv2.blur(depth * alpha, size) / (cv2.blur(alpha, size) + 1e-6)

    # Beyond its outline a surface falls away, so the outline is in shade.
    smooth = cv2.min(cv2.copyTo(smoothed(2 * _SMOOTH_EDGES), there.view(np.uint8), depth.copy()),
                     cv2.erode(depth, np.ones((3, 3), np.uint8)) + np.float32(3 / px))  # fmt: skip
    x, y = (np.clip(cv2.Sobel(smooth, -1, *order, scale=px / 8), -3, 3) for order in ((1, 0), (0, 1)))
    z = 1 / cv2.sqrt(x * x + y * y + 1)
    light, glint = _shade(lens, lamp, x * z, y * z, z, person.sheen)
    light *= np.clip(1 - (depth - smoothed(2 * _CREASE_EDGES)) * 0.5, 0.55, 1.05)

    clothed = sleeve < skin
    albedo = np.empty((*shape, 3), np.float32)
    albedo[0] = person.skin
    albedo[1:] = albedo[0]
    if len(seen[2]):
        (x0, y0), (x1, y1) = lens.project(limb.sleeve[[0, min(6, len(limb.sleeve) - 1)], :3])[:, :2].tolist()
        turn, zoom = math.atan2(y1 - y0, x1 - x0), px * person.cloth_edges / len(person.cloth)
        cos, sin = math.cos(turn) * zoom, math.sin(turn) * zoom
        onto = np.array([[cos, -sin, x0 - left], [sin, cos, y0 - top]])
        cloth = cv2.warpAffine(person.cloth, onto, shape[::-1], borderMode=cv2.BORDER_REFLECT)
        cv2.copyTo(cloth, clothed.view(np.uint8), albedo)
    parts = there * np.where(hand <= depth, np.uint8(Part.HAND), np.uint8(Part.ARM))
    return Layer(left, top, _lit(albedo, light, glint * ~clothed), alpha, depth, parts)


def vessel(lens: Lens, lamp: Lamp, look: Vessel, middle: Pixels, axis: Pixels) -> Layer | None:
    """A hollow cone, cut off at both ends. `axis` points out of its mouth."""
    ends = np.array(
        [[*(middle + axis * way * look.height / 2), max(look.mouth, look.base) + 0.6] for way in (-1, 0, 1)]
    )
    if not len(rows := _in_view(lens, ends)):
        return None
    left, top, right, bottom = _box(lens, rows, 6)
    across, down = lens.rays[0][:, left:right], lens.rays[1][top:bottom]
    base, (ax, ay, az) = lens.from_lens(ends[0, :3]), (lens.rotation @ axis).tolist()
    bx, by, bz = base.tolist()
    # At depth t a ray is `t * rise - start` along the axis, and the wall `t * widening + radius` from it.
    rise, start = across * ax + down * ay - az, bx * ax + by * ay + bz * az
    flare = (look.mouth - look.base) / look.height
    widening, radius = rise * flare, look.base - start * flare
    a = across**2 + down**2 + 1 - rise**2
    b, c = across * bx + down * by - bz - rise * start, float(base @ base) - start**2

    def off_axis(t: Pixels) -> Pixels:
        return np.asarray(np.sqrt(np.abs((a * t - 2 * b) * t + c)))

    qa, qb, qc = a - widening**2, b + widening * radius, c - radius**2
    root = qb**2 - qa * qc
    qa, rise = (np.where(np.abs(one) < 1e-6, np.float32(1e-6), one) for one in (qa, rise))
    near, far = ((qb + way * np.sqrt(np.abs(root))) / qa for way in (-1, 1))
    floor, lip = start / rise, (start + look.height) / rise
    hits = [
        np.where((root > 0) & (np.abs(t * rise - start - look.height / 2) < look.height / 2), t, FAR)
        for t in (near, far)
    ]
    hits.append(np.where(off_axis(floor) < look.base, floor, FAR))
    hits.append(np.where(np.abs(off_axis(lip) - look.mouth + _RIM_EDGES / 2) < _RIM_EDGES / 2, lip, FAR))
    depth = np.minimum.reduce(hits).astype(np.float32)
    there, flat = depth < FAR, cv2.min(hits[2], hits[3]) <= depth
    along = depth * rise - start
    outward = [
        depth * ray - at - along * way for ray, at, way in ((across, bx, ax), (down, by, ay), (-1, bz, az))
    ]
    length = off_axis(depth) + 1e-6
    x, y, z = (
        np.where(flat, np.float32(way), one / length) for one, way in zip(outward, (ax, ay, az), strict=True)
    )
    averted = x * across + y * down - z > 0
    side = np.where(averted, np.float32(-1), np.float32(1))
    light, glint = _shade(lens, lamp, x * side, y * side, z * side, look.gloss)

    rows_px, columns_px = look.outside.shape[:2]
    texels = (x + 1) * (columns_px / 2 - 0.5), along * ((rows_px - 1) / look.height)
    albedo = cv2.remap(
        look.outside.astype(np.float32), *texels, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE
    )
    within = (flat != averted) & (hits[3] > depth)
    albedo[within], albedo[flat & averted], albedo[hits[3] <= depth] = look.inside, look.bottom, look.rim
    light *= np.where(within & look.is_cup, 0.35 + 0.55 * np.clip(along / look.height, 0, 1), 1)
    part = (Part.CUP if axis[2] > _UPRIGHT_COSINE else Part.TIPPED_CUP) if look.is_cup else Part.TABLE
    return Layer(
        left, top, _lit(albedo, light, glint), there * np.float32(look.opacity), depth, there * np.uint8(part)
    )
