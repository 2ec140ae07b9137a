"""Training batches cut from the rendered scenes, turned, stretched and recoloured afresh."""

import math
from typing import NamedTuple

import cv2
import numpy as np

from vision.reading import inputs
from vision.studio.render import paint
from vision.studio.render.faces import Mark, Style
from vision.studio.render.paint import Pixels, Rng, chance
from vision.studio.render.scene import ANY_WAY_UP_SINE, NOT_A_DIE, SCENE_PX
from vision.studio.train.models import IGNORED
from vision.studio.train.shards import Scenes

FINDER_PX = 96
_FINDER_BATCH, _FACE_BATCH, _SECOND_BATCH = 32, 128, 64
_DICE_SHARE = 5 / 8  # of a reader's batch; the rest only look like dice
_HARD_SHARE = 0.5  # of the dice in a batch
_TIGHT_SHARE = 0.06  # of crops, cut as if the photo ended just beyond the die
_STEEP_SINE = 0.5  # from 30 degrees on, a side face shows enough to be taken for the top
_LEVELS = np.linspace(0, 1, 256)
_WHOLE, _HALF_HIDDEN, _GONE = 0.93, 0.8, 0.4  # shares of a top face in view
_HARDLY_SHOWS = 0.05  # share of a stack's lower die; to insist on less would make any round die a stack
MAP_CELLS = 18  # across what the second reader sees
_TOP, _SIDES, _BENEATH, _OTHERS = _PARTS = range(4)  # of the die, the one that it lies on, and other dice
_NO_ROW = -1


class _Sample(NamedTuple):
    """A wide crop, what `FaceReader.loss` takes, and the share of each cell that shows each part."""

    crop: Pixels
    flags: tuple[float, float, float]
    classes: tuple[int, int]
    geometry: list[float]
    maps: Pixels


def is_die(labels: Pixels) -> Pixels:
    return np.asarray((labels["edge"] > 0) & (labels["style"] != NOT_A_DIE))


def in_view(labels: Pixels) -> Pixels:
    return np.asarray(is_die(labels) & (labels["visible"] > _GONE))


def unsettled(die: Pixels) -> int:
    """1 if it is cocked, stacked or half hidden, 0 if not, and -1 if either answer would do."""
    if die["visible"] < _HALF_HIDDEN:
        return 1
    if die["unsettled"]:
        return -1 if die["beneath"] < _HARDLY_SHOWS else 1
    return 0 if die["visible"] > _WHOLE else -1


def _random_view(rng: Rng, steep: bool) -> Pixels:
    """A steep scene stays upright, since only "up" tells its top face from the front one."""
    stretch = math.exp(rng.uniform(-0.7, 0.7)) if chance(rng, 0.3) else 1
    return inputs.view(rng.normal(0, 6) if steep else rng.uniform(0, 360), stretch, chance(rng, 0.5))


def _recoloured(rng: Rng, picture: Pixels, keep_hue: bool) -> Pixels:
    mix = np.eye(3)
    if not keep_hue and chance(rng, 0.15):
        mix = np.tile(rng.dirichlet((2, 4, 3)), (3, 1))
    elif not keep_hue and chance(rng, 0.3):
        mix = mix[rng.permutation(3)]
    elif chance(rng, 0.4):
        mix += (1 / 3 - mix) * rng.uniform(-0.3, 0.45)
    picture = cv2.transform(picture, mix * np.exp(rng.normal(0, 0.05, (3, 1)) + rng.normal(0, 0.12)))
    if chance(rng, 0.4):
        curve = _LEVELS ** math.exp(rng.normal(0, 0.3)) * 255
        picture = cv2.LUT(picture, curve.astype(np.uint8))
    return picture


def _finder_sample(rng: Rng, scenes: Scenes) -> tuple[Pixels, ...]:
    number = int(rng.integers(len(scenes)))
    dice = scenes.labels[number][is_die(scenes.labels[number])]
    steep = bool((np.hypot(*dice["tilt"].T) > ANY_WAY_UP_SINE).any())
    quarter = 0 if steep else 90 * int(rng.integers(4))
    stretch = math.exp(rng.uniform(-0.5, 0.5)) if chance(rng, 0.2) else 1
    scale = rng.uniform(0.42, 0.62) if chance(rng, 0.85) else rng.uniform(0.6, 1)
    linear = inputs.view(quarter, stretch, chance(rng, 0.5)) * scale
    shift = FINDER_PX / 2 - linear @ (SCENE_PX / 2 + rng.uniform(-8, 8, 2))
    matrix = np.column_stack([linear, shift])
    picture = cv2.warpAffine(
        cv2.blur(scenes.picture(number), (2, 2)), matrix, (FINDER_PX,) * 2, borderMode=cv2.BORDER_REPLICATE
    )

    cells = FINDER_PX // inputs.FINDER_STRIDE_PX
    heat, weight, geometry = np.zeros((cells, cells)), np.ones((cells, cells)), np.zeros((3, cells, cells))
    ticks = np.arange(cells) + 0.5
    for die in dice[dice["visible"] > _GONE / 2]:
        edge = die["edge"] * scale
        x, y = (linear @ (die["place"] + 0.5) + shift + 0.5) / inputs.FINDER_STRIDE_PX
        dx, dy = np.broadcast_arrays(x - ticks, (y - ticks)[:, None])
        bump = np.exp((dx**2 + dy**2) / (-2 * max(0.75, edge / 20) ** 2))
        if die["visible"] < _GONE or not 9 < edge < 30:
            weight[bump > 0.05] = edge > 45  # neither wanted nor wrong, unless far too big
            continue
        nearest = bump > heat
        heat[nearest] = bump[nearest]
        geometry[:, nearest] = (
            dx[nearest],
            dy[nearest],
            np.full(nearest.sum(), math.log(edge / inputs.FINDER_EDGE_PX)),
        )
    return _recoloured(rng, picture, keep_hue=False), heat, weight, geometry


def for_finder(rng: Rng, scenes: Scenes) -> list[Pixels]:
    pictures, *targets = zip(*(_finder_sample(rng, scenes) for _ in range(_FINDER_BATCH)), strict=True)
    return [inputs.finder_input(np.stack(pictures)), *(np.array(part, np.float32) for part in targets)]


def clear_of_dice(labels: Pixels, x: float, y: float, edge: float) -> bool:
    """Whether a crop here is plainly not centred on a die of about that size."""
    dice = labels[is_die(labels) & (labels["visible"] > _GONE / 2)]
    centred = np.hypot(*(dice["place"] - (x, y)).T) < 0.42 * np.maximum(dice["edge"], edge)
    return not (centred & (np.abs(np.log(dice["edge"] / edge)) < 0.62)).any()


def _classes(style: int, face: int, mark: int) -> tuple[int, int]:
    """The right answer for a table of pip dice, and for one of poker dice."""
    if style == Style.ODD or mark in (Mark.LOGO, Mark.ODD_PORTRAIT):
        return inputs.FOREIGN, IGNORED  # a logo may be a Spanish ace
    if style == Style.PIPS:
        return face, IGNORED if face == 0 else inputs.FOREIGN  # so may a lone pip
    return IGNORED if face == 0 else inputs.FOREIGN, face


def wide_crop(picture: Pixels, x: float, y: float, edge: float, seen: Pixels) -> Pixels:
    if edge > 50:
        picture, x, y, edge = cv2.pyrDown(picture), x / 2, y / 2, edge / 2
    return inputs.crop(picture, x, y, edge, seen, inputs.WIDE_PX)


def _framed(rng: Rng, x: float, y: float, edge: float) -> tuple[tuple[slice, slice], float, float]:
    """The part of a scene to crop this place from, and the place in it."""
    if not chance(rng, _TIGHT_SHARE):
        return np.s_[:, :], x, y
    before, after = rng.uniform(0.75, 1.3, (2, 2)) * edge
    left, top = np.clip((x, y) - before, 0, SCENE_PX - 2).astype(int)
    right, bottom = np.maximum(np.add((x, y), after), 0).astype(int) + 2
    return np.s_[top:bottom, left:right], x - left, y - top


def _maps(owners: Pixels, row: int, lies_on: int) -> Pixels:
    parts = np.zeros((256, len(_PARTS)), np.float32)
    rows = np.arange(len(parts)) // 2 - 1
    parts[(rows >= 0) & (rows != row), _OTHERS] = 1
    parts[(rows >= 0) & (rows == lies_on), _BENEATH] = 1
    if row != _NO_ROW:
        parts[rows == row, (_SIDES, _TOP)] = 1
    cells = cv2.resize(parts.take(owners, axis=0), (MAP_CELLS,) * 2, interpolation=cv2.INTER_AREA)
    return cells.transpose(2, 0, 1)


class FaceBatches:
    """`false_finds` has a row (scene, x, y, edge) for each thing that was taken for a die.

    `hard_dice` has a row (scene, label) for each die that deserves more than its share of the batches.
    """

    def __init__(self, scenes: Scenes, false_finds: Pixels, hard_dice: Pixels) -> None:
        self._scenes, self._false_finds, self._hard_dice = scenes, false_finds, hard_dice
        labels = scenes.labels
        shown = in_view(labels)
        self._dice = np.argwhere(shown)
        self._steep = np.argwhere(shown & (np.linalg.norm(labels["tilt"], axis=-1) > _STEEP_SINE))
        self._decoys = np.argwhere(labels["style"] == NOT_A_DIE)

    def _cut(
        self, rng: Rng, number: int, x: float, y: float, edge: float, seen: Pixels
    ) -> tuple[Pixels, Pixels]:
        """A wide crop, and for each pixel in the middle of it, which die it shows."""
        part, x, y = _framed(rng, x, y, edge)
        picture, owners = self._scenes.picture(number)[part], self._scenes.owners(number)[part]
        return (
            wide_crop(picture, x, y, edge, seen),
            inputs.crop(owners, x, y, edge, seen, inputs.SECOND_PX, cv2.INTER_NEAREST),
        )

    def _die(self, rng: Rng) -> _Sample:
        pool = self._hard_dice if chance(rng, _HARD_SHARE) else self._dice
        number, row = pool[rng.integers(len(pool))]
        die = self._scenes.labels[number, row]
        seen = _random_view(rng, steep=math.hypot(*die["tilt"]) > ANY_WAY_UP_SINE)
        sloppiness = 2 if chance(rng, 0.25) else 1
        log_size = float(np.clip(rng.normal(0, 0.09 * sloppiness), -0.4, 0.4))
        edge = die["edge"] / math.exp(log_size)
        offset = np.clip(rng.normal(0, 0.05 * sloppiness, 2), -0.22, 0.22)
        x, y = die["place"] - offset * edge
        style, face, mark = (int(die[field]) for field in ("style", "face", "mark"))
        poker = style in (Style.ANGLO, Style.SPANISH)
        crop, owners = self._cut(rng, number, x, y, edge, seen)

        sides = die["axes"] @ seen.T @ (1, 1j)
        turn = np.mean((sides / np.abs(sides)) ** 4)
        flags = (1, unsettled(die), mark in (Mark.PORTRAIT, Mark.ODD_PORTRAIT))
        geometry = [*(seen @ offset), log_size, turn.real, turn.imag, *(seen @ die["tilt"])]
        classes, maps = _classes(style, face, mark), _maps(owners, row, die["lies_on"])
        return _Sample(_recoloured(rng, crop, keep_hue=poker), flags, classes, geometry, maps)

    def _lookalike(self, rng: Rng) -> tuple[int, float, float, float]:
        """Somewhere that might pass for a die: a false find, clutter, or part of a real die."""
        kind = rng.random()
        if kind < 0.64 and len(self._false_finds):
            number, x, y, edge = self._false_finds[rng.integers(len(self._false_finds))]
            return int(number), x, y, edge
        pool = self._decoys if kind < 0.78 else self._steep if kind < 0.86 else self._dice
        number, row = pool[rng.integers(len(pool))]
        thing = self._scenes.labels[number, row]
        place, edge = thing["place"], float(thing["edge"])
        if kind > 0.985:
            place = rng.uniform(0, SCENE_PX, 2)
        elif kind > 0.965:  # a die, as the one pip of the whole table
            edge *= rng.uniform(3, 9)
        elif kind > 0.93:  # a pip or two
            place = place + rng.integers(-1, 2, 2) @ thing["axes"] * edge / 4
            edge *= rng.uniform(0.22, 0.5)
        elif kind > 0.86:  # between dice, or a whole clump
            place, edge = place + rng.normal(0, 0.6, 2) * edge, edge * paint.pick(rng, (1, 1, 1.4, 2.2))
        elif kind > 0.78:  # a side face
            side = paint.pick(rng, thing["axes"])
            side = -side if side @ thing["tilt"] > 0 else side
            place, edge = place + (side - thing["tilt"]) * edge / 2, edge * rng.uniform(0.7, 1.1)
        return number, place[0], place[1], edge

    def _non_die(self, rng: Rng) -> _Sample:
        while True:
            number, x, y, edge = self._lookalike(rng)
            x, y = rng.normal((x, y), edge * 0.05)
            edge *= math.exp(rng.normal(0, 0.1))
            labels = self._scenes.labels[number]
            if clear_of_dice(labels, x, y, edge):
                break
        seen = _random_view(rng, steep=bool((np.hypot(*labels["tilt"].T) > ANY_WAY_UP_SINE).any()))
        crop, owners = self._cut(rng, number, x, y, edge, seen)
        crop, maps = _recoloured(rng, crop, keep_hue=False), _maps(owners, _NO_ROW, _NO_ROW)
        return _Sample(crop, (0, -1, -1), (IGNORED, IGNORED), [0] * 7, maps)

    def _batch(self, rng: Rng, size: int) -> tuple[list[Pixels], list[Pixels]]:
        samples = [self._die(rng) if n < _DICE_SHARE * size else self._non_die(rng) for n in range(size)]
        crops, *targets = zip(*samples, strict=True)
        kinds = np.float32, np.int64, np.float32, np.float32
        return list(crops), [np.array(target, kind) for target, kind in zip(targets, kinds, strict=True)]

    def for_face_reader(self, rng: Rng) -> list[Pixels]:
        crops, (*answers, _) = self._batch(rng, _FACE_BATCH)
        return [inputs.face_input(crops), *answers]

    def for_second_reader(self, rng: Rng) -> list[Pixels]:
        crops, targets = self._batch(rng, _SECOND_BATCH)
        return [inputs.second_input(crops), *targets]
