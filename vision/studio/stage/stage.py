"""Puts the table, its dice, the people and their cups into one picture, with the truth about each pixel."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import cv2
import numpy as np

from vision.reading.inputs import Part
from vision.studio.render import camera, die, paint
from vision.studio.render.die import Light, Make
from vision.studio.render.paint import Pixels
from vision.studio.stage import body, solids
from vision.studio.stage.body import Pose, Vector
from vision.studio.stage.lens import Lens
from vision.studio.stage.looks import Person, Vessel
from vision.studio.stage.solids import FAR, Lamp, Layer

Seat = tuple[float, float]  # under a person's chest
NOBODY = -1

_PATCH_EDGES = 1.9  # from a die's middle to beyond its shadow
_SHADOW_PX = 160  # across the picture
_SHADOW_FADES_EDGES = 25.0  # of height
_IN_A_CUP_LIGHT = 0.5


class Cube(NamedTuple):
    top: int  # which of the six faces is up, before any `tumble`
    at: Vector  # its middle
    yaw: float = 0  # radians
    tumble: Vector = (0, 0, 0)  # an axis, as long as the angle about it
    held: Part = Part.DIE  # or in a hand or a cup
    speed: Vector = (0, 0, 0)  # while the shutter is open, as for arms and vessels


class Arm(NamedTuple):
    person: int
    seat: Seat
    right: bool
    pose: Pose
    speed: Vector = (0, 0, 0)


class Standing(NamedTuple):
    """A vessel, on the table or in a hand."""

    look: Vessel
    at: Vector  # its middle
    axis: Vector = (0, 0, 1)  # out of its mouth
    holder: int = NOBODY
    speed: Vector = (0, 0, 0)


@dataclass(frozen=True)
class Scene:
    dice: tuple[Cube, ...] = ()
    arms: tuple[Arm, ...] = ()
    vessels: tuple[Standing, ...] = ()


class Cast(NamedTuple):
    """How one die shows."""

    sprite: Pixels
    top: Pixels  # a mask of its top face
    rotation: Pixels  # as seen along the ray to it
    edge: float  # pixels


class Shot(NamedTuple):
    picture: Pixels
    parts: Pixels  # a `Part` for each pixel. This and the next are as coarse as the people are drawn
    owners: Pixels  # whose arm or cup it is, or NOBODY


def laid(lens: Lens, cloth: Pixels, cloth_edges: float, room: Pixels | None, half: Seat) -> Pixels:
    """The picture of a table with this cloth. `half` is half its sides, and the `room` shows beyond."""
    size, texel = (lens.width, lens.height), cloth_edges / len(cloth)
    onto = lens.homography @ np.array([[texel, 0, -cloth_edges / 2], [0, texel, -cloth_edges / 2], [0, 0, 1]])
    picture = cv2.warpPerspective(camera.to_bytes(cloth), onto, size, borderMode=cv2.BORDER_REFLECT)
    if room is None:
        return picture
    outline = lens.project(np.array([(-1, -1, 0), (1, -1, 0), (1, 1, 0), (-1, 1, 0)]) * (*half, 0))[:, :2]
    table = np.zeros(size[::-1], np.uint8)
    paint.polygon(table, outline)
    return cv2.copyTo(picture, table, cv2.resize(camera.to_bytes(room), size))


class Stage:
    def __init__(
        self, lens: Lens, table: Pixels, make: Make, people: Sequence[Person], lamp: Lamp, detail: float = 1
    ) -> None:
        """`table` is the picture with nothing on it. People and cups are drawn at `detail` times its size."""
        self.lens, self._table, self._make, self._people, self._lamp = lens, table, make, people, lamp
        self._coarse, self._for_shadows = lens.scaled(detail), lens.scaled(_SHADOW_PX / lens.width)
        self._light = Light(lens.rotation @ lamp.toward, lamp.ambient, lamp.shadow)
        # Most of a picture is as it was in the one before.
        self.cast = lru_cache(maxsize=48)(self._cast_die)
        self._with_dice = lru_cache(maxsize=2)(self._draw_lying)
        self._limb = lru_cache(maxsize=32)(self._pose_limb)
        self._layer = lru_cache(maxsize=32)(self._draw_layer)
        self._shadow = lru_cache(maxsize=32)(self._draw_shadow)

    def shot(self, scene: Scene) -> Shot:
        lying = tuple(one for one in scene.dice if not any(one.speed) and one.held == Part.DIE)
        picture, depth, parts = (one.copy() for one in self._with_dice(lying))
        owners = np.full(depth.shape, NOBODY, np.int8)
        self._draw_dice(picture, depth, parts, [one for one in scene.dice if one not in lying])
        things: list[Arm | Standing] = [*scene.arms, *scene.vessels]
        if not things:
            return Shot(picture, parts, owners)
        shade = self._shade(things)
        picture = cv2.multiply(picture, cv2.resize(shade, picture.shape[1::-1]), scale=1 / 255)
        colour, alpha = self._draw_things(things, depth, parts, owners)
        cover = cv2.cvtColor(cv2.convertScaleAbs(alpha, alpha=255), cv2.COLOR_GRAY2BGR)
        over, clear = (
            cv2.resize(cv2.blur(one, (2, 2)), picture.shape[1::-1])
            for one in (cv2.multiply(colour, cover, scale=1 / 255), cv2.bitwise_not(cover))
        )
        return Shot(cv2.add(cv2.multiply(picture, clear, scale=1 / 255), over), parts, owners)

    def _draw_things(
        self, things: Sequence[Arm | Standing], depth: Pixels, parts: Pixels, owners: Pixels
    ) -> tuple[Pixels, Pixels]:
        """Gives the colour and alpha of these things, and draws them into `depth`, `parts` and `owners`."""
        colour, alpha = np.zeros((*depth.shape, 3), np.uint8), np.zeros(depth.shape, np.float32)
        layers = [(layer, thing) for thing in things if (layer := self._layer(thing))]
        for layer, thing in sorted(layers, key=lambda one: -float(one[0].depth.min())):
            over = layer.alpha * (layer.depth < depth[layer.box])
            under = alpha[layer.box] * (1 - over)
            colour[layer.box] = cv2.blendLinear(layer.colour, colour[layer.box], over, under)
            alpha[layer.box] = over + under
            owner = thing.person if isinstance(thing, Arm) else thing.holder
            for truth, value in ((depth, layer.depth), (parts, layer.parts), (owners, owner)):
                np.copyto(truth[layer.box], value, where=over > 0.5)
        return colour, alpha

    # Dice

    def _cast_die(self, one: Cube) -> Cast:
        seen = self.lens.from_lens(np.array(one.at))
        toward_lens = die.pose(-seen[:2] / np.linalg.norm(seen), 0)
        turn = cv2.Rodrigues(np.array(one.tumble, float))[0] @ die.pose(np.zeros(2), one.yaw)
        rotation = (toward_lens.T @ self.lens.rotation @ turn).astype(np.float32)
        edge = self.lens.focal_px / max(-seen[2], 12)
        # Seeded by the face, so that a die that is only slid keeps its sides.
        rng = np.random.default_rng(one.top)
        sprite, top = die.cast(rng, self._make, one.top, rotation, edge, self._light)
        if one.held == Part.CUP:
            sprite[..., :3] *= _IN_A_CUP_LIGHT
        if (smear := round(math.hypot(*one.speed) * edge)) > 1:
            sprite = np.pad(sprite, ((smear // 2,) * 2,) * 2 + ((0, 0),))
            sprite = cv2.blur(sprite, [round(abs(way) * edge) + 1 for way in one.speed[:2]])
        return Cast(sprite, top, rotation, edge)

    def _draw_dice(self, picture: Pixels, depth: Pixels, parts: Pixels, dice: Sequence[Cube]) -> None:
        """All shadows first, so that none falls on a die. Then from far to near."""
        placed = sorted(
            ((self.lens.project(np.array(one.at)), one) for one in dice), key=lambda one: -one[0][2]
        )
        detail = len(depth) / len(picture)
        for shadows in (True, False):
            for at, one in placed:
                x, y, away = at.tolist()
                sprite, _, rotation, edge = self.cast(one)
                half = max(round(_PATCH_EDGES * edge), len(sprite) // 2 + 1)
                left, top = max(0, round(x) - half), max(0, round(y) - half)
                part = picture[top : max(top, round(y) + half), left : max(left, round(x) + half)]
                in_the_air = (any(one.tumble) and any(one.speed)) or one.held != Part.DIE
                if not part.size or (shadows and in_the_air):
                    continue
                canvas = paint.share_of(part)
                if shadows:
                    die.cast_shadow(canvas, self._make, rotation, x - left, y - top, edge, self._light)
                else:
                    paint.paste(canvas, sprite, x - left, y - top)
                    outline = cv2.resize(sprite[..., 3], None, fx=detail, fy=detail)
                    for truth, value in ((depth, away - 0.5), (parts, one.held)):
                        under, over = paint.overlap(truth, outline, x * detail, y * detail)
                        under[over > 0.5] = value
                part[:] = camera.to_bytes(canvas)

    def _draw_lying(self, dice: tuple[Cube, ...]) -> tuple[Pixels, Pixels, Pixels]:
        picture, depth = (
            self._table.copy(),
            np.full((self._coarse.height, self._coarse.width), FAR, np.float32),
        )
        self._draw_dice(picture, depth, parts := np.zeros(depth.shape, np.uint8), dice)
        return picture, depth, parts

    # People and vessels

    def _pose_limb(self, arm: Arm) -> body.Limb:
        limb = body.limb(arm.seat, arm.right, arm.pose, self._people[arm.person].build)
        if not arm.right:
            return limb
        # The right arm brings the body with it, where a low camera sees that.
        chest = body.torso(arm.seat) if arm.seat[1] < 0 else np.zeros((0, 4))
        return limb._replace(sleeve=np.concatenate([limb.sleeve, chest]))

    def _draw_layer(self, thing: Arm | Standing) -> Layer | None:
        if isinstance(thing, Arm):
            at = np.array(thing.pose[:3])
            layer = solids.arm(self._coarse, self._lamp, self._limb(thing), self._people[thing.person])
        else:
            at = np.array(thing.at)
            layer = solids.vessel(self._coarse, self._lamp, thing.look, at, np.array(thing.axis))
        dx, dy, _ = self._coarse.project(at + thing.speed) - self._coarse.project(at)
        return layer and layer.smeared(dx, dy)

    def _draw_shadow(self, thing: Arm | Standing) -> Pixels:
        """How much of the lamp's light the thing blocks at each point of the table, from 0 to 255."""
        if isinstance(thing, Arm):
            spheres = np.concatenate(self._limb(thing))[::2]
        else:
            steps = np.linspace(-0.5, 0.5, 6)[:, None]
            radii = (thing.look.base + thing.look.mouth) / 2 + steps * (thing.look.mouth - thing.look.base)
            spheres = np.hstack([thing.at + steps * thing.look.height * np.array(thing.axis), radii])
        spheres, lens, toward = (
            spheres[np.argsort(-spheres[:, 2])],
            self._for_shadows,
            np.array(self._lamp.toward),
        )
        x, y, away = lens.project(spheres[:, :3] - spheres[:, 2:3] * toward / toward[2]).T
        levels = np.clip(1 - spheres[:, 2] / _SHADOW_FADES_EDGES, 0, 1) * 255
        shadow, squash = np.zeros((lens.height, lens.width), np.uint8), math.cos(math.radians(lens.tilt))
        rows = np.column_stack([x, y, spheres[:, 3] * lens.focal_px / away + 0.5, levels])
        for column, row, radius, level in rows[levels > 0].astype(int).tolist():
            cv2.ellipse(shadow, (column, row), (radius, round(radius * squash)), 0, 0, 360, (level,), -1)
        return shadow

    def _shade(self, things: Sequence[Arm | Standing]) -> Pixels:
        shadow = np.maximum.reduce([self._shadow(thing) for thing in things])
        shadow = paint.blur(shadow, self._lamp.softness * self._for_shadows.edge_px + 0.1)
        return cv2.cvtColor(
            cv2.convertScaleAbs(shadow, alpha=-self._lamp.shadow, beta=255), cv2.COLOR_GRAY2BGR
        )
