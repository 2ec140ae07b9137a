"""Training scenes from the 3D stage: a throw seen in perspective, beside hands and cups.

They are labelled as those of `vision.studio.render.scene` are.
"""

import math

import cv2
import numpy as np

from vision.reading.inputs import Part
from vision.studio.render import camera, die, dominoes, paint
from vision.studio.render.die import Make
from vision.studio.render.faces import Style
from vision.studio.render.paint import Pixels, Rng, chance, pick
from vision.studio.render.scene import (
    COCKED_SHARE,
    LABEL,
    MOST_LABELS,
    SCENE_PX,
    STACKED_SHARE,
    STYLES,
    Borrowed,
)
from vision.studio.stage import body, looks
from vision.studio.stage.lens import Lens
from vision.studio.stage.solids import Lamp
from vision.studio.stage.stage import Arm, Cube, Scene, Stage, Standing, laid

_STEEPEST_DEGREES = 62  # at the far side of the picture, for a camera at 55
_COCKED_DEGREES = 25, 45  # a die that leans less shows its face plainly
_CLOTH_PX = 256
_PEOPLE_DETAIL = 0.5
_HANDS = (body.FLAT, body.GRASPING, body.FIST, body.PINCHING, body.POINTING)


def _beside(one: Cube, way: float, edges: float, z: float = 0.5) -> tuple[float, float, float]:
    return one.at[0] + math.cos(way) * edges, one.at[1] + math.sin(way) * edges, z


def _next_die(rng: Rng, flat: list[Cube], lined_up: bool, reach: float, unsettled_times: float) -> Cube:
    """A die that lies alone, or else leans on, is flush with or is near one of those that lie `flat`."""
    face, yaw = int(rng.integers(6)), rng.uniform(0, math.tau)
    if not flat or chance(rng, 0.25):
        return Cube(face, (rng.uniform(-reach, reach), rng.uniform(-reach, reach), 0.5), yaw)
    other = pick(rng, flat)
    square = other.yaw + rng.integers(4) * math.pi / 2
    if chance(rng, 2 * COCKED_SHARE * unsettled_times):
        lean = math.radians(rng.uniform(*_COCKED_DEGREES))
        half = (math.cos(lean) + math.sin(lean)) / 2
        tumble = -math.sin(square) * lean, math.cos(square) * lean, 0
        return Cube(face, _beside(other, square, 0.5 + half, half), square + rng.normal(0, 0.1), tumble)
    if lined_up:
        return Cube(face, _beside(other, square, 1 + 0.05 * rng.random() ** 3), square + rng.normal(0, 0.01))
    return Cube(face, _beside(other, rng.uniform(0, math.tau), rng.uniform(1, 1.6)), yaw)


def _footprint(one: Cube) -> dominoes.Box:
    return (one.at[0] * 100, one.at[1] * 100), (96, 96), math.degrees(one.yaw)


def _shows_its_top(one: Cube, lens: Lens) -> bool:
    normal = lens.rotation @ cv2.Rodrigues(np.array(one.tumble, float))[0][:, 2]
    return bool(normal[2] >= math.cos(math.radians(_STEEPEST_DEGREES)))


def _throw(rng: Rng, lens: Lens, reach: float, unsettled_times: float) -> dict[Cube, Cube | None]:
    """Each die, and the one that it is stacked on."""
    dice: dict[Cube, Cube | None] = {}
    lined_up, count = chance(rng, 0.35), rng.integers(3, 9)
    for _ in range(5 * count):
        flat = [one for one in dice if one.at[2] == 0.5]
        one = _next_die(rng, flat, lined_up, reach, unsettled_times)
        clear = not dominoes.overlaps(_footprint(one), list(map(_footprint, dice)))
        if len(dice) >= count or not clear or not _shows_its_top(one, lens):
            continue
        dice[one] = None
        if not any(one.tumble) and chance(rng, STACKED_SHARE * unsettled_times / 2):
            at = _beside(one, rng.uniform(0, math.tau), rng.uniform(0, 0.4), 1.5)
            dice[Cube(int(rng.integers(6)), at, rng.uniform(0, math.tau))] = one
    return dice


def _hand_or_vessel(rng: Rng, reach: float) -> tuple[tuple[Arm, ...], tuple[Standing, ...]]:
    """At times a hand or a vessel, at the rim of the picture."""
    way = rng.uniform(0, math.tau)
    x, y = math.cos(way), math.sin(way)
    if chance(rng, 0.2):
        shape, away = pick(rng, _HANDS), reach + rng.uniform(1, 4)
        return (Arm(0, (30 * x, 30 * y), chance(rng, 0.5), shape.at(away * x, away * y, shape.z)),), ()
    if chance(rng, 0.15):
        look = pick(rng, (looks.cup, looks.glass))(rng)
        away = reach + look.base + rng.uniform(0.8, 2)
        return (), (Standing(look, (away * x, away * y, look.height / 2)),)
    return (), ()


def _labelled(
    stage: Stage, dice: dict[Cube, Cube | None], parts: Pixels, style: Style, make: Make
) -> tuple[Pixels, Pixels]:
    order = sorted(dice, key=lambda one: -stage.lens.project(np.array(one.at))[2])
    centres = stage.lens.project(np.array([one.at for one in order]))[:, :2].round()
    casts = list(map(stage.cast, order))
    owners = np.zeros((SCENE_PX, SCENE_PX), np.uint8)
    for row, (centre, cast) in enumerate(zip(centres, casts, strict=True)):
        under, alpha = paint.overlap(owners, cast.sprite[..., 3], *centre)
        np.copyto(
            under, paint.overlap(owners, cast.top, *centre)[1] + np.uint8(2 * row + 2), where=alpha > 0.5
        )
    step = round(1 / _PEOPLE_DETAIL)
    owners *= np.isin(parts, (Part.TABLE, Part.DIE)).repeat(step, 0).repeat(step, 1)
    showing = np.bincount(owners.ravel(), minlength=2 * len(dice) + 2).reshape(-1, 2)[1:]
    shares = showing.sum(1) / [(cast.sprite[..., 3] > 0.5).sum() for cast in casts]
    labels = np.zeros(MOST_LABELS, LABEL)
    for row, (one, centre, cast) in enumerate(zip(order, centres, casts, strict=True)):
        axes, normal, below = cast.rotation[:2, :2].T, cast.rotation[:2, 2], dice[one]
        place, visible = centre + normal * cast.edge / 2, showing[row, 1] / max(cast.top.sum(), 1)
        face = style, one.top, make.faces[one.top].mark
        stack = (shares[order.index(below)], order.index(below)) if below else (np.nan, -1)
        labels[row] = place, cast.edge, axes, normal, *face, visible, one.at[2] > 0.5, *stack
    return labels, owners


def render_with_owners(
    seed: int, borrowed: Borrowed, unsettled_times: float = 1
) -> tuple[Pixels, Pixels, Pixels]:
    rng = np.random.default_rng([seed, 2])
    edge = paint.log_uniform(rng, 23, 46)
    tilt = rng.uniform(0, 12) if chance(rng, 0.25) else rng.uniform(10, _STEEPEST_DEGREES)
    lens = Lens(SCENE_PX, SCENE_PX, edge, tilt, rng.uniform(22, 60))
    lean, way = math.radians(rng.uniform(0, 55)), rng.uniform(0, math.tau)
    toward = math.sin(lean) * math.cos(way), math.sin(lean) * math.sin(way), math.cos(lean)
    lamp = Lamp(toward, rng.uniform(0.3, 0.9), rng.uniform(0.05, 0.75), paint.log_uniform(rng, 0.15, 1))
    cloth, across = looks.tablecloth(rng, _CLOTH_PX, borrowed.photos), SCENE_PX / edge
    table = laid(lens, cloth, across * rng.uniform(1.2, 2), None, (across, across))
    style = pick(rng, STYLES)
    make, person = die.random_make(rng, style), looks.person(rng, cloth.mean((0, 1)), borrowed.photos)
    stage, reach = Stage(lens, table, make, [person], lamp, _PEOPLE_DETAIL), across * 0.36
    dice = _throw(rng, lens, reach, unsettled_times)
    shot = stage.shot(Scene(tuple(dice), *_hand_or_vessel(rng, reach)))
    picture = camera.photograph(rng, paint.share_of(shot.picture), edge)
    return picture, *_labelled(stage, dice, shot.parts, style, make)
