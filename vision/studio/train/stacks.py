"""The stack reader, which says only whether a die is stacked, cocked or half hidden, and its lessons.

One answer for a whole crop is little to learn from, so in training it also outlines the dice in the crop.
"""

import math

import cv2
import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional as F  # noqa: N812

from vision.reading import inputs
from vision.studio.render.paint import Pixels, Rng, chance
from vision.studio.render.scene import ANY_WAY_UP_SINE
from vision.studio.train import batches
from vision.studio.train.models import Residual, conv, whole
from vision.studio.train.shards import Scenes

_BATCH = 96
_HARDLY_SHOWS = 0.05  # share of a stack's lower die
_UNHIDDEN_REPEATS = 3  # a half-hidden die is easy, so it is shown less often
_TOP, _SIDES, _BENEATH, _OTHERS = range(4)
_PART_WEIGHTS = (2.0, 2.0, 6.0, 1.0)
_MAP_CELLS = inputs.WIDE_PX // 4


class StackReader(nn.Module):
    """The log odds that the die is unsettled. In training, a map of each part follows."""

    def __init__(self) -> None:
        super().__init__()
        self.body = nn.Sequential(
            conv(3, 16, 2), conv(16, 32, 2), Residual(32), conv(32, 64, 2), Residual(64), Residual(64)
        )
        self.answer = nn.Sequential(conv(64, 64, 2), conv(64, 32, size=1), whole(32, 64), nn.Linear(64, 1))
        self.maps = nn.Sequential(nn.Conv2d(64, 4 * len(_PART_WEIGHTS), 1), nn.PixelShuffle(2), nn.Flatten())
        nn.init.constant_(self.maps[0].bias, -2.5)

    def forward(self, x: Tensor) -> Tensor:
        seen = self.body(x)
        return torch.cat([self.answer(seen), self.maps(seen)], 1) if self.training else self.answer(seen)

    @staticmethod
    def loss(out: Tensor, unsettled: Tensor, maps: Tensor) -> Tensor:
        misjudged = F.binary_cross_entropy_with_logits(out[:, 0], unsettled)
        misdrawn = F.binary_cross_entropy_with_logits(out[:, 1:].view(maps.shape), maps, reduction="none")
        return misjudged + misdrawn.mean((0, 2, 3)) @ torch.tensor(_PART_WEIGHTS)


def _maps(owners: Pixels, row: int, lies_on: int) -> Pixels:
    """From a wide crop of a scene's owners, the share of each cell that shows each part."""
    parts = np.zeros((256, len(_PART_WEIGHTS)), np.float32)
    rows = np.arange(len(parts)) // 2 - 1
    parts[(rows >= 0) & (rows != row), _OTHERS] = 1
    parts[(rows >= 0) & (rows == lies_on), _BENEATH] = 1
    parts[rows == row, (_SIDES, _TOP)] = 1
    cells = cv2.resize(parts.take(owners, axis=0), (_MAP_CELLS,) * 2, interpolation=cv2.INTER_AREA)
    return cells.transpose(2, 0, 1)


class StackBatches:
    def __init__(self, scenes: Scenes) -> None:
        self._scenes = scenes
        shown = batches.in_view(scenes.labels)
        dice = scenes.labels[shown]
        answers = np.array([batches.unsettled(die, _HARDLY_SHOWS) for die in dice])
        repeats = np.where(dice["visible"] > batches.HALF_HIDDEN, _UNHIDDEN_REPEATS, 1) * (answers >= 0)
        self._dice = np.column_stack([np.argwhere(shown), answers]).repeat(repeats, axis=0)

    def _sample(self, rng: Rng) -> tuple[Pixels, int, Pixels]:
        number, row, answer = self._dice[rng.integers(len(self._dice))]
        die = self._scenes.labels[number, row]
        seen = batches.random_view(rng, steep=math.hypot(*die["tilt"]) > ANY_WAY_UP_SINE)
        edge = die["edge"] * math.exp(rng.normal(0, 0.15 if chance(rng, 0.25) else 0.08))
        x, y = rng.normal(die["place"], 0.04 * edge)
        part, x, y = batches.framed(rng, x, y, edge)
        crop = batches.wide_crop(self._scenes.picture(number)[part], x, y, edge, seen)
        owners = self._scenes.owners(number)[part]
        owners = inputs.crop(owners, x, y, edge, seen, inputs.WIDE_PX, cv2.INTER_NEAREST)
        return batches.recoloured(rng, crop, keep_hue=False), answer, _maps(owners, row, die["lies_on"])

    def __call__(self, rng: Rng) -> list[Pixels]:
        crops, answers, maps = zip(*(self._sample(rng) for _ in range(_BATCH)), strict=True)
        return [inputs.stack_input(crops), np.array(answers, np.float32), np.array(maps)]
