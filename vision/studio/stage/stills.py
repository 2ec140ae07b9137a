"""Random instants at a random table, with their truth, to teach a network what hands and cups look like."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np

from vision.reading import inputs
from vision.reading.inputs import Part
from vision.studio.render import clutter, die, faces, paint, sheets, surfaces
from vision.studio.render.faces import Style
from vision.studio.render.paint import Pixels, Rng, chance, pick
from vision.studio.render.scene import Borrowed
from vision.studio.stage import body, looks
from vision.studio.stage.body import Pose, Vector
from vision.studio.stage.lens import Lens
from vision.studio.stage.looks import Vessel
from vision.studio.stage.solids import Lamp
from vision.studio.stage.stage import NOBODY, Arm, Cube, Scene, Seat, Stage, Standing, laid

WIDTH, HEIGHT = 160, 96
PER_TABLE = 6  # instants; the first has nobody in it
_OVERSAMPLED = 2
_CLOTH_PX = 384
_SHAPES = (body.FLAT, body.COVERING, body.GRASPING, body.FIST, body.PINCHING, body.POINTING, body.OPEN_PALM)
_JITTER = Pose(0, 0, 0, 0.5, 0.4, 0.2, 18, 10, 18, 0.12, 0.12, 0.2, 4, 0.35)


class Still(NamedTuple):
    picture: Pixels
    parts: Pixels
    bearings: Pixels  # toward the seat of whoever's arm or cup this is, in 255ths of a turn plus one; or 0


def _lens(rng: Rng) -> Lens:
    across = paint.log_uniform(rng, 24, 56) if chance(rng, 0.82) else paint.log_uniform(rng, 9, 75)
    tilt = rng.uniform(0, 15) if chance(rng, 0.5) else rng.uniform(10, 60)
    width, height = WIDTH * _OVERSAMPLED, HEIGHT * _OVERSAMPLED
    return Lens(width, height, width / across, tilt, max(22, across * rng.uniform(0.75, 1.5)))


def _table(rng: Rng, lens: Lens, borrowed: Borrowed, light: die.Light) -> Pixels:
    cloth = looks.tablecloth(rng, _CLOTH_PX, borrowed.photos)
    across = lens.width / lens.edge_px
    cloth_edges = across * rng.uniform(0.9, 1.6)
    edge = _CLOTH_PX / cloth_edges
    for _ in range(pick(rng, (0, 0, 1, 2, 3))):  # coasters and mats
        mask = np.zeros(cloth.shape[:2], np.uint8)
        (x, y), radius = rng.uniform(0.2, 0.8, 2) * _CLOTH_PX, rng.uniform(1.6, 3.6) * edge
        paint.disc(mask, x, y, radius)
        cloth = paint.blend(cloth, paint.any_colour(rng), paint.share_of(mask))
        paint.disc(mask, x, y, radius * rng.uniform(0.6, 0.92), 0)
        cloth = paint.blend(cloth, paint.any_colour(rng), paint.share_of(mask) * chance(rng, 0.6))
    for _ in range(pick(rng, (0, 2, 5, 9))):
        thing = clutter.thing(rng, edge * rng.uniform(0.8, 1.6), light, borrowed.icons, hands=False)
        x, y = rng.uniform(0.1, 0.9, 2) * _CLOTH_PX
        clutter.lay(cloth, thing, x, y, light, edge * 0.3)
    if chance(rng, 0.1):
        sheets.board(rng, cloth, edge * 2, np.zeros(2), light)
    room = surfaces.table(rng, (HEIGHT * 2, WIDTH * 2), borrowed.photos) * rng.uniform(0.2, 1)
    half = across * rng.uniform(0.38, 1.1), across * rng.uniform(0.25, 0.9)
    return laid(lens, cloth, cloth_edges, room, half)


class _Table:
    def __init__(self, rng: Rng, borrowed: Borrowed) -> None:
        self.rng, self.lens = rng, _lens(rng)
        lean, way = math.radians(rng.uniform(0, 50)), rng.uniform(0, math.tau)
        toward = math.sin(lean) * math.cos(way), math.sin(lean) * math.sin(way), math.cos(lean)
        lamp = Lamp(
            toward, rng.uniform(0.25, 1.1), rng.uniform(0.05, 0.75), paint.log_uniform(rng, 0.15, 1.5)
        )
        table = _table(rng, self.lens, borrowed, die.Light(np.array(toward)))
        count, first = pick(rng, (1, 2, 2, 3, 4, 4, 5)), rng.uniform(0, math.tau)
        self.seats = [
            self._seat(first + math.tau * (n + rng.uniform(-0.2, 0.2)) / count) for n in range(count)
        ]
        colour = table.mean((0, 1)) / 255
        people = [looks.person(rng, colour, borrowed.photos) for _ in self.seats]
        make = die.random_make(rng, Style.PIPS)
        if chance(rng, 0.5):  # most dice are ivory, which in warm light is the colour of fingers
            ivory = paint.hsv(rng.uniform(0.06, 0.15), rng.uniform(0, 0.4), rng.uniform(0.6, 1))
            make = die.Make(faces.plain_pips(faces.black_ink(rng)), ivory)
        self.stage = Stage(self.lens, table, make, people, lamp)
        self.cup = looks.cup(rng, borrowed.photos)
        self.throws = [self._throw(self._place(0.12, 0.88)) for _ in range(3)]
        self.dice = [one for throw in self.throws for one in throw]
        self.glasses = [
            self._standing(looks.glass(rng), self._at_the_rim()) for _ in range(pick(rng, (0, 1, 2)))
        ]
        self.resting = rng.uniform(0, 0.7)  # the share of arms that lie in view
        self.staying: dict[object, Scene] = {}  # resting arms and cups, which may lie so all night

    def _seat(self, bearing: float) -> Seat:
        across = self.lens.width / self.lens.edge_px
        away = self.rng.uniform(14, 26)
        return math.cos(bearing) * (across * 0.45 + away), math.sin(bearing) * (across * 0.3 + away)

    def _place(self, least: float, most: float) -> Pixels:
        x, y = self.rng.uniform(least, most, 2)
        return np.clip(self.lens.on_table(x * self.lens.width, y * self.lens.height), -45, 45)

    def _at_the_rim(self, seat: Seat | None = None) -> Pixels:
        places = [self._place(-0.08, 1.08) for _ in range(7 if seat else 3)]
        return min(places, key=lambda at: math.dist(at[:2], seat) if seat else -math.hypot(*at))

    def _cube(self, near: Pixels, spread: float, z: float = 0.5, held: Part = Part.DIE) -> Cube:
        x, y = self.rng.normal(near[:2], spread)
        return Cube(int(self.rng.integers(6)), (x, y, z), self.rng.uniform(0, 2), held=held)

    def _throw(self, near: Pixels) -> list[Cube]:
        dice, spread = list[Cube](), pick(self.rng, (0.4, 0.6, 1, 2.5))
        for attempt in range(40):
            one = self._cube(near, spread + attempt / 50)
            dice += [one] * all(math.dist(one.at, other.at) > 1.08 for other in dice)
        return dice[: pick(self.rng, (2, 3, 5, 5, 5))]

    def _standing(self, look: Vessel, at: Pixels, up: int = 1) -> Standing:
        return Standing(look, (at[0], at[1], look.height / 2), (0, 0, up))

    def _speed(self) -> Vector:
        x, y, z = self.rng.normal(0, pick(self.rng, (0, 0, 0.4, 1.2)), 3)
        return x, y, z

    def _posed(self, shape: Pose, at: Pixels, z: float) -> Pose:
        jitter = np.array(_JITTER) * self.rng.normal(0, 1, len(_JITTER))
        return Pose(*(np.array(shape.at(at[0], at[1], z)) + jitter).tolist())

    def _in_the_cup(self, cup: Standing) -> tuple[Cube, ...]:
        floor = np.array(cup.at) - np.array(cup.axis) * (cup.look.height / 2 - 0.6)
        count = pick(self.rng, (0, 2, 3, 5)) * (cup.axis[2] > 0.8)
        return tuple(self._cube(floor, cup.look.base * 0.25, floor[2], Part.CUP) for _ in range(count))

    def _with_a_cup(self, person: int, right: bool) -> Scene:
        rng, seat, speed = self.rng, self.seats[person], self._speed()
        tip = pick(
            rng,
            (
                0,
                rng.uniform(0, 35),
                rng.uniform(75, 150),
                rng.uniform(75, 130),
                rng.uniform(80, 115),
                180,
                180,
            ),
        )
        look = looks.glass(rng) if tip < 35 and chance(rng, 0.15) else self.cup
        at = self._place(0.1, 0.9) if chance(rng, 0.5) else rng.normal(pick(rng, self.dice).at, 3)
        at = self._at_the_rim(seat) if tip < 35 and chance(rng, 0.6) else at
        z = look.height / 2 + pick(rng, (0, rng.uniform(0, 3), rng.uniform(1, 9)))
        way = math.atan2(at[1] - seat[1], at[0] - seat[0]) + rng.normal(
            -1.3 if right else 1.3, pick(rng, (0.3, 1.5))
        )
        sine, cosine = math.sin(math.radians(tip)), math.cos(math.radians(tip))
        shape = body.ROUND_A_CUP._replace(roll=90 - tip * rng.uniform(0.7, 1), below=rng.uniform(2.6, 4.2))
        shape = body.OVER_A_CUP if abs(cosine) > 0.9 and chance(rng, 0.3) else shape
        if chance(rng, 0.3):  # a loose grip
            shape = shape._replace(
                forefinger=rng.uniform(0.1, 0.4), others=rng.uniform(0.1, 0.4), spread=rng.uniform(4, 14)
            )
        axis = sine * math.cos(way), sine * math.sin(way), cosine
        cup = Standing(look, (at[0], at[1], z), axis, person if look.is_cup else NOBODY, speed)
        arm = Arm(person, seat, right, self._posed(shape, at, z), speed)
        return Scene(self._in_the_cup(cup) * look.is_cup, (arm,), (cup,))

    def _reaching(self, person: int, right: bool) -> Scene:
        rng, shape = self.rng, pick(self.rng, _SHAPES)
        at = np.array(pick(rng, self.dice).at) if chance(rng, 0.55) else self._place(0, 1)
        z = shape.z + pick(rng, (0, 0, rng.uniform(0, 4), rng.uniform(0, 12)))
        held = tuple(self._cube(at, 0.7, z + 0.5, Part.HAND) for _ in range(3 * (shape is body.OPEN_PALM)))
        return Scene(
            held, (Arm(person, self.seats[person], right, self._posed(shape, at, z), self._speed()),)
        )

    def _resting(self, person: int, right: bool) -> Scene:
        shape, seat = pick(self.rng, (body.FLAT, body.FLAT, body.COVERING, body.FIST)), self.seats[person]
        return Scene(arms=(Arm(person, seat, right, self._posed(shape, self._at_the_rim(seat), shape.z)),))

    def _parked_cup(self) -> Scene:
        at = self._at_the_rim() if chance(self.rng, 0.7) else self._place(0.1, 0.9)
        cup = self._standing(self.cup, at, 1 if chance(self.rng, 0.85) else -1)
        return Scene(self._in_the_cup(cup), vessels=(cup,))

    def _parts_of_a_scene(self) -> Iterator[Scene]:
        rng, busy = self.rng, self.rng.permutation(2 * len(self.seats))[: pick(self.rng, (1, 1, 1, 2, 2))]
        for number in range(2 * len(self.seats)):
            person, right = number // 2, bool(number % 2)
            if number in busy:
                yield (self._with_a_cup if chance(rng, 0.5) else self._reaching)(person, right)
            elif chance(rng, self.resting):
                if number not in self.staying or chance(rng, 0.3):
                    self.staying[number] = self._resting(person, right)
                yield self.staying[number]
        for name in ("one cup", "another"):
            if name not in self.staying or chance(rng, 0.4):
                self.staying[name] = self._parked_cup() if chance(rng, 0.55) else Scene()
            yield self.staying[name]

    def still(self, empty: bool) -> Still:
        rng, parts = self.rng, [] if empty else list(self._parts_of_a_scene())
        dice = [one for throw in self.throws if chance(rng, 0.6) for one in throw if chance(rng, 0.9)]
        if chance(rng, 0.25):
            dice = [one._replace(speed=self._speed()) if one in self.throws[0] else one for one in dice]
        shot = self.stage.shot(
            Scene(
                (*dice, *(one for part in parts for one in part.dice)),
                tuple(one for part in parts for one in part.arms),
                (
                    *(one for one in self.glasses if chance(rng, 0.8)),
                    *(one for part in parts for one in part.vessels),
                ),
            )
        )
        step = _OVERSAMPLED * inputs.PART_PX
        labels, owners = (truth[step // 2 :: step, step // 2 :: step] for truth in shot[1:])
        rows, columns = np.indices(owners.shape) * step + step // 2
        x, y, _ = self.lens.project(np.array([(*seat, 0) for seat in self.seats]))[owners].transpose(2, 0, 1)
        turns = np.arctan2(y - rows, x - columns) / math.tau % 1
        bearings = np.where(owners == NOBODY, 0, turns * 254.99 + 1).astype(np.uint8)
        return Still(
            cv2.resize(shot.picture, (WIDTH, HEIGHT), interpolation=cv2.INTER_AREA), labels, bearings
        )


def stills(seed: int, borrowed: Borrowed) -> list[Still]:
    table = _Table(np.random.default_rng([seed, 1]), borrowed)
    return [table.still(empty=not number) for number in range(PER_TABLE)]
