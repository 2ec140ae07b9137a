"""The network that tells hands, arms and cups from the table, and its training batches."""

from pathlib import Path

import cv2
import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional as F  # noqa: N812

from vision.reading import inputs
from vision.reading.inputs import Part
from vision.studio.render import paint
from vision.studio.render.paint import Pixels, Rng, chance
from vision.studio.stage import stills
from vision.studio.train import borrowed
from vision.studio.train.models import Residual, conv

_TABLES_PER_SHARD = 250
_BATCH = 16
_OUTPUTS = inputs.TOWARD_SEAT.stop
_PART_WEIGHTS = (1.0, 1.8, 1.2, 2.0, 3.0, 3.0)  # cups have few pixels, but best show that dice were thrown
_SEAT_WEIGHT = 0.3


class HandFinder(nn.Module):
    """A U-shaped network. It works at a quarter of the picture's width, and gives maps at half of it."""

    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(conv(8, 16, 2), conv(16, 24, 2))
        self.middle = nn.Sequential(conv(24, 40, 2), conv(40, 40))
        self.coarse = nn.Sequential(conv(40, 64, 2), Residual(64), Residual(64), conv(64, 40, size=1))
        self.middle_again = nn.Sequential(conv(40, 40), conv(40, 24, size=1))
        self.head = nn.Sequential(conv(24, 24), nn.Conv2d(24, 4 * _OUTPUTS, 1), nn.PixelShuffle(2))

    def forward(self, x: Tensor) -> Tensor:
        fine = self.fine(x)
        middle = self.middle(fine)
        middle = self.middle_again(middle + F.interpolate(self.coarse(middle), scale_factor=2))
        return self.head(fine + F.interpolate(middle, scale_factor=2))

    @staticmethod
    def loss(out: Tensor, parts: Tensor, toward: Tensor) -> Tensor:
        """`toward` is a unit vector where a pixel has an owner, and zero elsewhere."""
        named = F.cross_entropy(out[:, : len(Part)], parts, torch.tensor(_PART_WEIGHTS))
        # A cup that nobody holds is taught to point nowhere.
        counts = (parts != Part.TABLE) * (parts != Part.DIE) * torch.where(parts == Part.ARM, 0.4, 1)
        astray = F.smooth_l1_loss(out[:, inputs.TOWARD_SEAT], toward, beta=0.2, reduction="none").sum(1)
        return named + _SEAT_WEIGHT * (astray * counts).sum() / counts.sum().clamp(min=1)


def rendered(folder: Path, shards: range) -> list[Pixels]:
    """Loads pictures, parts and bearings, first rendering any missing shard. A table's number is its seed."""
    folder.mkdir(parents=True, exist_ok=True)
    extras = borrowed.load()
    for shard in shards:
        if not (path := folder / f"{shard:04}.npz").exists():
            seeds = range(shard * _TABLES_PER_SHARD, (shard + 1) * _TABLES_PER_SHARD)
            drawn = [still for seed in seeds for still in stills.stills(seed, extras)]
            np.savez(
                unfinished := folder / f"{shard:04}-partial.npz", *map(np.stack, zip(*drawn, strict=True))
            )
            unfinished.rename(path)
            print(f"rendered shard {shard}", flush=True)
    stored = [list(np.load(folder / f"{shard:04}.npz").values()) for shard in shards]
    return [np.concatenate(part) for part in zip(*stored, strict=True)]


def _backdrop(rng: Rng, pictures: Pixels, number: int) -> Pixels:
    """What play might remember of this table. It is often wrong: it may hold a hand that never moved."""
    first = number - number % stills.PER_TABLE
    kind, backdrop = rng.random(), pictures[first]
    if kind < 0.18:
        return np.asarray(pictures[number])
    if kind < 0.22:
        return np.asarray(pictures[rng.integers(len(pictures))])
    for other in (first + rng.integers(1, stills.PER_TABLE), number)[: paint.pick(rng, (0, 0, 1, 1, 2))]:
        patches = np.clip(paint.noise(rng, backdrop.shape, 45) * 6 + rng.uniform(-5, 4), 0, 1)
        backdrop = cv2.blendLinear(pictures[other], backdrop, patches, 1 - patches)
    return np.asarray(backdrop)


def _featureless(rng: Rng, picture: Pixels, parts: Pixels) -> Pixels:
    """Repaints hands in one flat colour with no fingers, as in mittens or glare. Changes `parts` to match."""
    if not (hands := (parts == Part.HAND).view(np.uint8)).any():
        return picture
    skin = np.median(picture[:: inputs.PART_PX, :: inputs.PART_PX][hands > 0], 0) * rng.uniform(0.9, 1.3)
    disc = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (paint.pick(rng, (3, 5, 9)),) * 2)
    palms = cv2.dilate(cv2.morphologyEx(hands, cv2.MORPH_OPEN, disc), np.ones((3, 3), np.uint8))
    parts[
        (cv2.max(cv2.morphologyEx(hands, cv2.MORPH_CLOSE, disc), palms) > 0) & (parts != Part.TIPPED_CUP)
    ] = Part.HAND
    flat = ((parts == Part.HAND) | (parts == Part.ARM) & chance(rng, 0.6)).astype(np.float32)
    flat = np.clip(cv2.resize(paint.blur(flat, 0.7), picture.shape[1::-1]) * 4 - 1.5, 0, 1)
    return cv2.blendLinear(np.full_like(picture, skin.clip(0, 255)), picture, flat, 1 - flat)


def _filmed(rng: Rng, picture: Pixels, backdrop: Pixels) -> tuple[Pixels, Pixels]:
    """Both pictures as one camera would film them, with the light and the aim a little changed in between."""
    if chance(rng, 0.2):
        shift = np.column_stack([np.eye(2), rng.normal(0, paint.pick(rng, (0.3, 0.6, 2)), 2)])
        backdrop = cv2.warpAffine(backdrop, shift, backdrop.shape[1::-1], borderMode=cv2.BORDER_REPLICATE)
    gain = paint.log_uniform(rng, 0.3, 0.8) if chance(rng, 0.3) else rng.uniform(0.8, 1.4)
    tint = np.exp(rng.normal(0, 0.07, 3) + np.array([-1, 0, 0.5]) * rng.uniform(0, 0.7) * chance(rng, 0.35))
    grey = rng.uniform(-0.3, 0.5) if chance(rng, 0.5) else 0
    colour = (np.eye(3) * (1 - grey) + grey / 3) * tint[:, None] * gain
    light = np.exp(paint.noise(rng, picture.shape, rng.uniform(40, 120)) * rng.uniform(0, 0.3))
    blur, filmed = rng.uniform(0.3, 0.9) * chance(rng, 0.3), []
    for one, drift in ((picture, 0.0), (backdrop, paint.pick(rng, (0, 0.02, 0.06, 0.2)))):
        level = light * np.exp(paint.noise(rng, one.shape, 50) * drift * 0.6 + rng.normal(0, drift))
        if chance(rng, 0.12):  # someone leans over the lamp
            level *= 1 - np.clip(paint.noise(rng, one.shape, 90) * rng.uniform(2, 15), 0, 1) * rng.uniform(
                0.2, 0.6
            )
        lit = cv2.transform(one.astype(np.float32), colour) * cv2.cvtColor(level, cv2.COLOR_GRAY2BGR)
        lit += cv2.cvtColor(
            rng.standard_normal(one.shape[:2], np.float32) * rng.uniform(0, 2), cv2.COLOR_GRAY2BGR
        )
        filmed.append(
            cv2.convertScaleAbs(cv2.max(paint.blur(lit, blur) if blur else lit, np.zeros_like(lit)))
        )
    return filmed[0], filmed[1]


def batch(pictures: Pixels, parts: Pixels, bearings: Pixels, rng: Rng) -> list[Pixels]:
    numbers = rng.integers(len(pictures), size=_BATCH)
    numbers += (numbers % stills.PER_TABLE == 0) * (rng.random(_BATCH) < 0.7)  # an empty table teaches little
    named, filmed = parts[numbers], []
    for number, its_parts in zip(numbers, named, strict=True):
        picture = _featureless(rng, pictures[number], its_parts) if chance(rng, 0.12) else pictures[number]
        filmed.append(_filmed(rng, picture, _backdrop(rng, pictures, number)))
    now, before = zip(*filmed, strict=True)
    turns = (bearings[numbers] - 0.5) * (2 * np.pi / 255)
    toward = np.stack([np.cos(turns), np.sin(turns)], 1) * (bearings[numbers] > 0)[:, None]
    planes = inputs.hands_input(np.stack(now), np.stack(before))
    for axis, share in ((-1, 0.5), (-2, 0.2)):
        flipped = rng.random(_BATCH) < share
        for maps in (planes, named, toward):
            maps[flipped] = np.flip(maps[flipped], axis)
        toward[flipped, -1 - axis] *= -1
    if chance(rng, 0.12):  # a phone held upright
        planes, named, toward = (maps.swapaxes(-1, -2) for maps in (planes, named, toward[:, ::-1]))
    return [np.ascontiguousarray(one, kind) for one, kind in ((planes, "f4"), (named, "i8"), (toward, "f4"))]
