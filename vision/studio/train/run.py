"""How each network is trained: on what, in which rounds, and from which weights."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path

import numpy as np
from torch import nn

from vision.reading import nets
from vision.studio.render.paint import Pixels
from vision.studio.train import batches, hands, mistakes, shards, weights
from vision.studio.train.fit import Batches, fit
from vision.studio.train.models import FaceReader, Finder
from vision.studio.train.second import SecondReader

# Each pair is for training from nothing, and for going on from earlier weights.
STEPS = {
    "finder": (20_000, 4_000),
    "faces": (60_000, 12_000),
    "second": (24_000, 4_500),
    "hands": (40_000, 8_000),
}
_SCENE_SHARDS, _STILL_SHARDS = (100, 24), (30, 12)
_PEAK_RATES = (3e-3, 1.2e-3)
_FROZEN_LAYERS = 3  # of an earlier face reader: they cost the most to train, and have the least to learn
_ROUNDS = 3  # before each, the face reader is tried on everything, to learn what it finds hard
_REJECTED_SHARE = 0.3  # dice mistaken for dominoes or caps, as a share of the other hard dice
_ANY_SIZE, _ANY_COUNT = {0: "count", 2: "height", 3: "width"}, {0: "count"}


def _sample(batch: Batches) -> Pixels:
    return batch(np.random.default_rng(0))[0]


@dataclass(frozen=True)
class Run:
    folder: Path
    earlier: Path | None  # ONNX files to go on from
    first_shard: int
    share: float  # of the scenes and the steps

    def train_finder(self) -> None:
        finder, batch = Finder(), partial(batches.for_finder, scenes=self._scenes)
        self._start_from_earlier(finder, "finder", batch)
        self._fit(finder, "finder", batch)
        weights.export(finder, self.folder / "finder.onnx", _sample(batch), _ANY_SIZE, np.int8)

    def train_faces(self) -> None:
        reader, batch = FaceReader(), self._plain_batches().for_face_reader
        self._start_from_earlier(reader, "faces", batch)
        if self.earlier:
            reader.close[:_FROZEN_LAYERS].requires_grad_(False)
        for number in range(1, _ROUNDS + 1):
            self._fit(reader, "faces", self._hard_for(reader, str(number)).for_face_reader, number / _ROUNDS)
        weights.export(reader, self.folder / "faces.onnx", _sample(batch), _ANY_COUNT, np.int16)

    def train_second(self) -> None:
        """The second reader matters most where the face reader errs, so it is mostly shown those cases."""
        first, second = FaceReader(), SecondReader()
        weights.restore(first, self._newest("faces"), _sample(self._plain_batches().for_face_reader))
        batch = self._hard_for(first, "last").for_second_reader
        self._start_from_earlier(second, "second", batch)
        if not self.earlier:
            second.load_pretrained()
        self._fit(second, "second", batch)
        weights.export(second, self.folder / "second.onnx", _sample(batch), _ANY_COUNT, np.int8)

    def train_hands(self) -> None:
        pictures, parts, bearings = hands.rendered(self.folder / "stills", self._shards(_STILL_SHARDS))
        finder, batch = hands.HandFinder(), partial(hands.batch, pictures, parts, bearings)
        self._start_from_earlier(finder, "hands", batch)
        self._fit(finder, "hands", batch)
        weights.export(finder, self.folder / "hands.onnx", _sample(batch), _ANY_SIZE, np.int8)

    def _amount(self, amounts: tuple[int, int]) -> int:
        return math.ceil(amounts[bool(self.earlier)] * self.share)

    def _shards(self, amounts: tuple[int, int]) -> range:
        return range(self.first_shard, self.first_shard + self._amount(amounts))

    @cached_property
    def _scenes(self) -> shards.Scenes:
        shards.render(self.folder / "scenes", self._shards(_SCENE_SHARDS))
        return shards.Scenes(self.folder / "scenes", self._shards(_SCENE_SHARDS))

    def _newest(self, name: str) -> Path:
        trained = self.folder / f"{name}.onnx"
        return trained if trained.exists() else (self.earlier or nets.WEIGHTS) / trained.name

    def _start_from_earlier(self, model: nn.Module, name: str, batch: Batches) -> None:
        if self.earlier:
            weights.restore(model, self.earlier / f"{name}.onnx", _sample(batch))

    def _fit(self, model: nn.Module, name: str, batch: Batches, up_to: float = 1) -> None:
        steps, rate = self._amount(STEPS[name]), _PEAK_RATES[bool(self.earlier)]
        fit(model, batch, round(steps * up_to), steps, self.folder / f"{name}.pt", rate)

    def _cached(self, name: str, work: Callable[[], Pixels]) -> Pixels:
        path = self.folder / f"{name}.npy"
        if not path.exists():
            np.save(path, work())
        return np.asarray(np.load(path))

    def _false_finds(self) -> Pixels:
        """Things that the finder takes for dice. An earlier finder is best, as these scenes are new to it."""
        finder = nets.Finder(self.earlier or self._newest("finder").parent)
        return self._cached("false-finds", partial(mistakes.false_finds, self._scenes, finder))

    def _plain_batches(self) -> batches.FaceBatches:
        every_die = np.argwhere(batches.in_view(self._scenes.labels))
        return batches.FaceBatches(self._scenes, self._false_finds(), every_die)

    def _hard_for(self, reader: FaceReader, name: str) -> batches.FaceBatches:
        scenes = self._scenes
        finds = self._cached(
            f"finds-{name}", partial(mistakes.hardest_finds, scenes, self._false_finds(), reader)
        )
        dice = self._cached(f"dice-{name}", partial(mistakes.hardest_dice, scenes, reader))
        rejected = self._cached(f"rejected-{name}", partial(mistakes.rejected_dice, scenes, reader))
        rejected = np.resize(rejected, (round(_REJECTED_SHARE * len(dice)), 2))
        return batches.FaceBatches(scenes, finds, np.concatenate([dice, rejected]))
