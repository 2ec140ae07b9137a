"""Renders simulated play as a camera would see it, arms and cups included."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import zip_longest

import cv2
import numpy as np

from device.sim import arms
from device.sim.arms import Pose
from device.sim.tabletop import EDGE, HEIGHT, WIDTH, Arm, Cup, Moment
from vision.inputs import Image
from vision.sources import Frame
from vision.studio.render import camera, clutter, die, faces, paint, surfaces
from vision.studio.render.die import Light, Make
from vision.table import FACES, DiceKind, Die, Point

FPS = 10
_PERSPECTIVE = 0.28 / (WIDTH / 2)  # the sine of the view's angle, for each pixel off centre
_LIGHT = Light(np.array([-0.35, -0.4, 0.85]), ambient=0.62)
_IVORY = paint.hsv(0.13, 0.1, 0.95)
_PATCH_EDGES = 1.7  # from a die's middle to beyond its shadow
_NOISE_LEVELS = 2.0


class Studio:
    def __init__(self, kind: DiceKind, seed: int = 0, make: Make | None = None, scale: float = 1) -> None:
        """Seed 0 is a clean picture of plain wood. Others vary the table, and have a camera's noise."""
        rng = np.random.default_rng(seed)
        artwork = faces.plain_pips(paint.hsv(0, 0, 0.06)) if kind == "pips" else faces.spanish(rng)
        self._kind, self._make, self._scale, self._seed = kind, make or Make(artwork, _IVORY), scale, seed
        self._edge, shape = EDGE * scale, (round(HEIGHT * scale), round(WIDTH * scale))
        colour = paint.hsv(rng.random(), rng.uniform(0.3, 0.8), rng.uniform(0.3, 0.6)) if seed else None
        wood = surfaces.wood(rng, shape, paint.hsv(0.07, 0.6, 0.45) if colour is None else colour)
        self._table = camera.to_bytes(wood)
        grain = (rng.normal(0, _NOISE_LEVELS, (*shape, 1)).repeat(3, 2) for _ in range(3 * bool(seed)))
        self._noise = [np.clip(one + 8, 0, 16).astype(np.uint8) for one in grain]
        self._cast = lru_cache(maxsize=64)(self._cast_die)
        self._bare = lru_cache(maxsize=2)(self._draw_things)
        self._at_rest = lru_cache(maxsize=4)(self._draw)
        self._shade = lru_cache(maxsize=2)(self._draw_shade)

    def _cast_die(self, one: Die) -> tuple[Image, Image, Point]:
        tilt = np.array([one.x - WIDTH / 2, one.y - HEIGHT / 2]) * _PERSPECTIVE
        rotation = die.pose(tilt, math.radians(one.angle))
        # Seeded by the face, so that a die that is only slid keeps its sides.
        rng, top = np.random.default_rng(ord(one.face)), FACES[self._kind].index(one.face)
        x, y = (np.array([one.x, one.y]) - tilt * EDGE / 2) * self._scale
        edge = self._edge * (1 if one.sure else 1.04)
        return die.cast(rng, self._make, top, rotation, edge, _LIGHT)[0], rotation, (x, y)

    def _draw_things(self, things: tuple[tuple[int, Point], ...]) -> Image:
        if not things:
            return self._table
        canvas = paint.share_of(self._table)
        for seed, (x, y) in things:
            sprite = clutter.thing(np.random.default_rng(seed), self._edge * 0.7, _LIGHT)
            clutter.lay(canvas, sprite, x * self._scale, y * self._scale, _LIGHT, 6)
        return camera.to_bytes(canvas)

    def _lay(self, picture: Image, dice: Iterable[Die], shifts: Iterable[Point] = (), dim: float = 1) -> None:
        """All shadows first, so that none falls on a die. Rolling dice, which have `shifts`, cast none."""
        rolling = list(shifts)
        placed = list(zip_longest(dice, rolling, fillvalue=(0, 0)))
        half = round(_PATCH_EDGES * self._edge)
        for shadows in (False,) if rolling else (True, False):
            for one, (dx, dy) in placed:
                sprite, rotation, (x, y) = self._cast(one)
                x, y = round(x + dx * self._scale), round(y + dy * self._scale)
                left, top = max(0, x - half), max(0, y - half)
                part = picture[top : max(top, y + half), left : max(left, x + half)]
                if part.size:
                    canvas = paint.share_of(part)
                    if shadows:
                        die.cast_shadow(canvas, self._make, rotation, x - left, y - top, self._edge, _LIGHT)
                    elif one.sure:  # type: ignore[union-attr]
                        paint.paste(canvas, sprite * np.array([dim] * 3 + [1], np.float32), x - left, y - top)
                    else:
                        clutter.lay(canvas, sprite, x - left, y - top, _LIGHT, self._edge * 0.2)
                    part[:] = camera.to_bytes(canvas)

    def _draw(
        self, dice: tuple[Die, ...], things: tuple[tuple[int, Point], ...], cups: tuple[Cup, ...]
    ) -> Image:
        picture = self._bare(things).copy()
        self._lay(picture, dice)
        for cup in cups:
            arms.draw_standing_cup(picture, cup.at, self._scale)
            self._lay(picture, cup.dice, dim=0.6)
        return picture

    def _draw_shade(self, light: float, shadow: Point | None) -> Image:
        level = np.ones((HEIGHT // 16, WIDTH // 16), np.float32)
        if shadow:
            cv2.circle(level, (round(shadow[0] / 16), round(shadow[1] / 16)), 24, (0.5,), -1)
        shade = cv2.resize(paint.blur(level, 2) * light * 200, self._table.shape[1::-1])
        return cv2.cvtColor(shade.astype(np.uint8), cv2.COLOR_GRAY2BGR)

    def picture(self, moment: Moment, poses: Iterable[Pose] = ()) -> Image:
        """The table of `moment`, with arms held so."""
        poses = list(poses)
        rolling = [(one, shift) for pose in poses for one, shift in pose.rolling]
        lying = tuple(one for one in moment.dice if all(one is not other for other, _ in rolling))
        picture = self._at_rest(lying, moment.things, moment.cups)
        if poses:
            picture = picture.copy()
            self._lay(picture, [one for one, _ in rolling], [shift for _, shift in rolling])
            for pose in poses:
                arms.draw(picture, pose, self._scale, self._seed)
        if moment.shift != (0, 0):
            dx, dy = (round(length * self._scale) for length in moment.shift)
            padded = cv2.copyMakeBorder(picture, 16, 16, 16, 16, cv2.BORDER_REFLECT)
            picture = padded[16 - dy : 16 - dy + len(picture), 16 - dx : 16 - dx + picture.shape[1]]
        if moment.light != 1 or moment.shadow:
            picture = cv2.multiply(picture, self._shade(moment.light, moment.shadow), scale=1 / 200)
        return picture

    def _pictures(self, moments: Iterable[Moment]) -> Iterator[Image]:
        before: Moment | None = None
        resting: tuple[Pose, ...] = ()
        for moment in moments:
            start = before or moment
            paths = [arms.poses(arm, start.dice, moment.stays, resting) for arm in moment.arms]
            for frame in zip_longest(*paths):
                poses = [pose for pose in frame if pose]
                yield self.picture(_as_left_by(poses, moment.arms, frame, start, moment), poses)
            resting = tuple(path[-1] for path in paths) if moment.stays else ()
            yield from [self.picture(moment, resting)] * round(moment.seconds * FPS)
            before = moment

    def film(self, moments: Iterable[Moment]) -> Iterator[Frame]:
        for number, picture in enumerate(self._pictures(moments)):
            noise = self._noise[number % len(self._noise)] if self._noise else None
            yield Frame(picture if noise is None else cv2.add(picture, noise), number / FPS)


def _as_left_by(
    poses: list[Pose], arms_: tuple[Arm, ...], frame: tuple[Pose | None, ...], before: Moment, after: Moment
) -> Moment:
    """The table part of the way through a moment. What is not a die changes at an arm's last stop."""
    if all(pose is None or pose.stops_made == len(arm.stops) for arm, pose in zip(arms_, frame, strict=True)):
        return after
    made = min(pose.stops_made for pose in poses)
    return replace(before, dice=arms_[0].stops[made - 1].dice) if made else before
