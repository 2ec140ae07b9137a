"""Renders simulated play as a camera would see it, with the people and their cups."""

import math
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain
from random import Random
from typing import Any

import cv2
import numpy as np

from device.sim.company import Company
from device.sim.motions import cube, on_stage
from device.sim.players import Players
from device.sim.tabletop import EDGE, HEIGHT, WIDTH, Moment
from vision.image import Image
from vision.sources.recorded import Frame
from vision.studio.render import camera, clutter, faces, paint, surfaces
from vision.studio.render.die import Light, Make
from vision.studio.stage import looks
from vision.studio.stage.lens import Lens
from vision.studio.stage.solids import Lamp
from vision.studio.stage.stage import Scene, Stage, laid
from vision.table import DiceKind, Point

FPS = 10
_IVORY = paint.hsv(0.13, 0.1, 0.95)
_MOST_PEOPLE = 12
_DISTANCE_EDGES = 55.0
_PEOPLE_PX = 384  # across the picture: arms and cups are drawn no finer
_CLOTH_PX, _CLOTH_EDGES = 1100, 48.0
_TABLE_EDGES = 32.0, 21.0  # from its middle to its sides
_STEEPEST_DEGREES = 55
_LOW_DEGREES, _LOW_SEATS_SHARE = 22, 0.68  # nobody sits before a camera so low, so the seats close up
_NOISE_LEVELS = 2.0


class Studio:
    def __init__(self, kind: DiceKind, seed: int = 0, make: Make | None = None, scale: float = 1) -> None:
        """Seed 0 is a clean picture of plain wood, in which dice lie at the tabletop's own pixels.

        Others vary the table, the people, the lamp and the angle, and have a camera's noise.
        """
        rng = self._rng = np.random.default_rng(seed)
        artwork = (
            faces.plain_pips(paint.hsv(0, 0, 0.06))
            if kind == "pips"
            else faces.spanish(np.random.default_rng(0))
        )
        self._seed, self._make = seed, make or Make(artwork, _IVORY)
        edge, tilt, lamp = EDGE * (1 - 1 / _DISTANCE_EDGES), 0.0, Lamp()
        if seed:
            tilt = paint.pick(rng, (rng.uniform(0, 15), rng.uniform(0, _STEEPEST_DEGREES)))
            edge, way = EDGE * rng.uniform(0.72, 0.8), rng.uniform(0, math.tau)
            lamp = Lamp(
                (0.45 * math.cos(way), 0.45 * math.sin(way), 0.89),
                rng.uniform(0.45, 0.7),
                rng.uniform(0.3, 0.6),
            )
        self.lens = Lens(WIDTH, HEIGHT, edge, tilt, _DISTANCE_EDGES).scaled(scale)
        self._lamp, self._cloth = lamp, self._tablecloth()
        self._room = surfaces.table(rng, (180, 320)) * 0.5
        self._people = [looks.person(rng, self._cloth.mean((0, 1))) for _ in range(_MOST_PEOPLE)]
        shape = self.lens.height, self.lens.width
        grain = (rng.normal(0, _NOISE_LEVELS, (*shape, 1)).repeat(3, 2) for _ in range(3 * bool(seed)))
        self._noise = [np.clip(one + 8, 0, 16).astype(np.uint8) for one in grain]
        self._stage = lru_cache(maxsize=1)(self._set_stage)
        self._shade = lru_cache(maxsize=1)(self._draw_shade)
        self._picture = lru_cache(maxsize=2)(self._draw)
        self.company: Company | None = None

    def _tablecloth(self) -> Image:
        rng, shape = self._rng, (_CLOTH_PX, _CLOTH_PX)
        if not self._seed:
            return surfaces.wood(rng, shape, paint.hsv(0.07, 0.6, 0.45))
        cloth = (
            paint.pick(rng, (surfaces.wood, surfaces.wood, surfaces.cloth, surfaces.striped))(rng, shape)
            * 0.75
        )
        coaster, (x, y) = np.zeros(shape, np.uint8), rng.uniform(0.38, 0.62, 2) * _CLOTH_PX
        paint.disc(coaster, x, y, rng.uniform(2, 3.2) * _CLOTH_PX / _CLOTH_EDGES)
        return paint.blend(
            cloth, paint.any_colour(rng) * 0.7, paint.share_of(coaster) * paint.chance(rng, 0.4)
        )

    def _set_stage(self, things: tuple[tuple[int, Point], ...]) -> Stage:
        table = laid(self.lens, self._cloth, _CLOTH_EDGES, self._room, _TABLE_EDGES)
        if things:
            canvas, light = paint.share_of(table), Light(np.array(self._lamp.toward))
            for seed, place in things:
                sprite = clutter.thing(
                    np.random.default_rng(seed), self.lens.edge_px * 0.6, light, hands=False
                )
                x, y, _ = self.lens.project(np.array([*on_stage(*place), 0]))
                clutter.lay(canvas, sprite, x, y, light, 6)
            table = camera.to_bytes(canvas)
        return Stage(self.lens, table, self._make, self._people, self._lamp, _PEOPLE_PX / self.lens.width)

    def _draw_shade(self, light: float, shadow: Point | None) -> Image:
        level = np.ones((HEIGHT // 16, WIDTH // 16), np.float32)
        if shadow:
            cv2.circle(level, (round(shadow[0] / 16), round(shadow[1] / 16)), 24, (0.5,), -1)
        shade = cv2.resize(paint.blur(level, 2) * light * 200, (self.lens.width, self.lens.height))
        return cv2.cvtColor(shade.astype(np.uint8), cv2.COLOR_GRAY2BGR)

    def picture(self, moment: Moment, scene: Scene | None = None) -> Image:
        """The table of `moment` with nobody at it, or else this scene in its light."""
        scene = scene or Scene(tuple(map(cube, moment.dice)))
        return self._picture(scene, moment.things, moment.light, moment.shadow, moment.shift)

    def _draw(
        self,
        scene: Scene,
        things: tuple[tuple[int, Point], ...],
        light: float,
        shadow: Point | None,
        shift: Point,
    ) -> Image:
        picture = self._stage(things).shot(scene).picture
        if shift != (0, 0):
            dx, dy = (round(length * self.lens.width / WIDTH) for length in shift)
            padded = cv2.copyMakeBorder(picture, 16, 16, 16, 16, cv2.BORDER_REFLECT)
            picture = padded[16 - dy : 16 - dy + len(picture), 16 - dx : 16 - dx + picture.shape[1]]
        if light != 1 or shadow:
            picture = cv2.multiply(picture, self._shade(light, shadow), scale=1 / 200)
        return picture

    def film(
        self,
        moments: Iterable[Moment],
        seats: Sequence[float] = (0, 180),
        cups: int = 2,
        untidy: bool = False,
    ) -> Iterator[Frame]:
        """`seats` are as for a `Tabletop`."""
        if self.lens.tilt > _LOW_DEGREES:
            seats = [90 + ((seat + 90) % 360 - 180) * _LOW_SEATS_SHARE for seat in seats]
        rng = np.random.default_rng([self._seed, 1])
        vessels = [looks.cup(rng)] * cups + [looks.glass(rng) for _ in seats if untidy]
        lean = 6 * math.tan(math.radians(self.lens.tilt))
        company = self.company = Company(Random(self._seed), seats, vessels, lean, untidy)
        before, time, number = Moment(()), 0.0, 0
        for moment in moments:
            done = company.perform(moment, before.dice, time)
            time = done + moment.seconds
            while number < time * FPS:
                picture = self.picture(
                    moment if number >= done * FPS else before, company.scene(number / FPS)
                )
                noise = self._noise[number % len(self._noise)] if self._noise else None
                yield Frame(picture if noise is None else cv2.add(picture, noise), number / FPS)
                number += 1
            before = moment

    def match(self, players: Players[Any]) -> Iterator[Frame]:
        moments = players.match()
        first, table = next(moments), players.table  # by which they have sat down
        cups = 0 if "cast" in table.ways else 1 + (len(table.seats) == 2 and not players.one_set)
        return self.film(chain([first], moments), list(table.seats), cups, table.untidiness > 0)
