"""Renders simulated play as a camera would see it, hands and cup included."""

import math
from collections.abc import Iterable, Iterator
from functools import lru_cache

import cv2
import numpy as np

from device.sim.tabletop import EDGE, HAND_RADIUS, HEIGHT, WIDTH, Moment, Point
from vision.inputs import Image
from vision.sources import Frame
from vision.studio.render import camera, clutter, die, faces, paint, surfaces
from vision.studio.render.die import Light, Make
from vision.table import FACES, DiceKind, Die

FPS = 10
_REACH_FRAMES = 3
_PERSPECTIVE = 0.28 / (WIDTH / 2)  # the sine of the view's angle, for each pixel off centre
_LIGHT = Light(np.array([-0.35, -0.4, 0.85]), ambient=0.62)
_IVORY = paint.hsv(0.13, 0.1, 0.95)


class Studio:
    def __init__(self, kind: DiceKind, seed: int = 0, make: Make | None = None) -> None:
        rng = np.random.default_rng(seed)
        artwork = faces.plain_pips(paint.hsv(0, 0, 0.06)) if kind == "pips" else faces.spanish(rng)
        self._kind, self._make = kind, make or Make(artwork, _IVORY)
        self._table = surfaces.wood(rng, (HEIGHT, WIDTH), paint.hsv(0.07, 0.6, 0.45))
        hand = clutter.scaled(clutter.hand(rng, _LIGHT), 5.4 * HAND_RADIUS)
        cup = clutter.scaled(clutter.cup(rng, _LIGHT), 2.2 * HAND_RADIUS)
        self._sprites = {"hand": (hand, hand[:, ::-1]), "cup": (cup, cup)}
        self._cast = lru_cache(maxsize=32)(self._cast_die)
        self._at_rest = lru_cache(maxsize=2)(self._draw)

    def _cast_die(self, one: Die) -> tuple[Image, Image, Point]:
        tilt = np.array([one.x - WIDTH / 2, one.y - HEIGHT / 2]) * _PERSPECTIVE
        rotation = die.pose(tilt, math.radians(one.angle))
        # Seeded by the face, so that a die that is only slid keeps its sides.
        rng, top = np.random.default_rng(ord(one.face)), FACES[self._kind].index(one.face)
        x, y = np.array([one.x, one.y]) - tilt * EDGE / 2
        return (
            die.cast(rng, self._make, top, rotation, EDGE * (1 if one.sure else 1.04), _LIGHT)[0],
            rotation,
            (x, y),
        )

    def _draw(self, dice: tuple[Die, ...], things: tuple[tuple[int, Point], ...]) -> Image:
        canvas = self._table.copy()
        for seed, (x, y) in things:
            clutter.lay(
                canvas, clutter.thing(np.random.default_rng(seed), EDGE * 0.7, _LIGHT), x, y, _LIGHT, 6
            )
        for _, rotation, (x, y) in map(self._cast, dice):
            die.cast_shadow(canvas, self._make, rotation, x, y, EDGE, _LIGHT)
        for one in dice:
            sprite, _, (x, y) = self._cast(one)
            clutter.lay(canvas, sprite, x, y, _LIGHT, 0 if one.sure else EDGE * 0.2)
        return camera.to_bytes(canvas)

    def picture(self, moment: Moment, reaching: Moment | None = None, share: float = 1) -> Image:
        """The table of `moment`, with the hand of `reaching` that share of the way in."""
        picture = self._at_rest(moment.dice, moment.things)
        if reaching and reaching.gesture != "none":
            (x, y), from_right = reaching.at, reaching.at[0] > WIDTH / 2
            sprite = self._sprites[reaching.gesture][from_right]
            x += (1 - share) * (WIDTH * from_right - x) + (1 - 2 * from_right) * HAND_RADIUS * 0.6 * (
                reaching.gesture == "hand"
            )
            picture = picture.copy()
            under, over = paint.overlap(picture, sprite, x, y)
            under[:] = cv2.blendLinear(
                camera.to_bytes(over[..., :3]), under, over[..., 3].copy(), 1 - over[..., 3]
            )
        if moment.shift != (0, 0):
            shift = np.array([[1, 0, moment.shift[0]], [0, 1, moment.shift[1]]], float)
            picture = cv2.warpAffine(picture, shift, (WIDTH, HEIGHT), borderMode=cv2.BORDER_REFLECT)
        return picture if moment.light == 1 else cv2.convertScaleAbs(picture, alpha=moment.light)

    def _pictures(self, moments: Iterable[Moment]) -> Iterator[Image]:
        before = None
        for moment in moments:
            if before and moment.gesture != "none":
                yield from (
                    self.picture(before, moment, n / _REACH_FRAMES) for n in range(1, _REACH_FRAMES + 1)
                )
                yield from (
                    self.picture(moment, moment, n / _REACH_FRAMES)
                    for n in range(_REACH_FRAMES - 1, 0, -1)
                    if not moment.stays
                )
            yield from [self.picture(moment, moment if moment.stays else None)] * round(moment.seconds * FPS)
            before = moment

    def film(self, moments: Iterable[Moment]) -> Iterator[Frame]:
        return (Frame(picture, number / FPS) for number, picture in enumerate(self._pictures(moments)))
