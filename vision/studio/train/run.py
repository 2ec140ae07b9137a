"""How each network is trained: on what, in which rounds, and from which weights."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np
from torch import nn

from vision.reading import inputs, nets
from vision.studio.render.paint import Pixels
from vision.studio.train import batches, fit, mistakes, weights
from vision.studio.train.models import FaceReader, Finder
from vision.studio.train.second import SecondReader
from vision.studio.train.shards import Scenes
from vision.studio.train.stacks import StackBatches, StackReader
from vision.studio.train.third import ThirdReader

_KEPT_LAYERS = 3  # of an earlier face reader: they cost the most to train, and have the least to learn
_PRETRAINED_RATE = 4.5e-3  # the pretrained weights are three times the size of ours
_ROUNDS = 3  # before each, the face reader is tried on everything, to learn what it finds hard


def _sample(batch: fit.Batches) -> Pixels:
    return batch(np.random.default_rng(0))[0]


@dataclass(frozen=True)
class Run:
    scenes: Scenes
    folder: Path
    earlier: Path | None  # ONNX files to go on from
    seed: int
    rate: float

    def train_finder(self, steps: int) -> None:
        finder, batch = Finder(), partial(batches.for_finder, scenes=self.scenes)
        self._go_on(finder, "finder.onnx", batch)
        fit.fit(finder, batch, steps, steps, self.folder / "finder.pt", self.seed, self.rate)
        free_axes = {0: "count", 2: "height", 3: "width"}
        weights.export(finder, self.folder / "finder.onnx", _sample(batch), free_axes)
        weights.shrink(self.folder / "finder.onnx", np.int8)

    def train_faces(self, steps: int) -> None:
        reader, batch = FaceReader(), self._plain_batches()
        self._go_on(reader, "faces.onnx", batch)
        if self.earlier:
            reader.close[:_KEPT_LAYERS].requires_grad_(False)
        for number in range(1, _ROUNDS + 1):
            hard_finds, hard_dice = self._hard_for(reader, str(number))
            batch, until = batches.FaceBatches(self.scenes, hard_finds, hard_dice), steps * number // _ROUNDS
            fit.fit(reader, batch, until, steps, self.folder / "faces.pt", self.seed, self.rate)
        # Last, the dice that all this has taught it to refuse.
        denied, steps = self._kept("denied", partial(mistakes.denied, self.scenes, reader)), steps // 20
        batch = batches.FaceBatches(self.scenes, hard_finds, denied)
        fit.fit(reader, batch, steps, steps, self.folder / "faces-last.pt", self.seed + 1, self.rate / 2)
        weights.export(reader, self.folder / "faces.onnx", _sample(batch), {0: "count"})
        weights.shrink(self.folder / "faces.onnx", np.int16)

    def train_second(self, steps: int) -> None:
        second, batch, path = SecondReader(), self._further_batches(), self.folder / "second.onnx"
        self._go_on(second, path.name, batch)
        if not self.earlier:
            second.load_pretrained()
        rate = self.rate if self.earlier else _PRETRAINED_RATE
        fit.fit(second, batch, steps, steps, self.folder / "second.pt", self.seed, rate)
        weights.export(second, path, _sample(batch), {0: "count"})
        weights.shrink(path, np.int8)

    def train_third(self, steps: int) -> None:
        """Always from the pretrained weights."""
        batch, third, path = self._further_batches(), ThirdReader(), self.folder / "third.onnx"
        fit.fit(third, batch, steps, steps, self.folder / "third.pt", self.seed, self.rate)
        # By now it takes dice in a row for dominoes. A low rate mends that with the least loss elsewhere.
        batch, steps = self._further_batches(denied=True), steps // 10
        fit.fit(third, batch, steps, steps, self.folder / "third-last.pt", self.seed + 1, self.rate / 20)
        weights.export(third, path, _sample(batch), {0: "count"})
        weights.shrink(path, np.int8)

    def train_stacks(self, steps: int) -> None:
        """Always afresh: its maps are not exported, so there is no going on from a file."""
        reader, batch, path = StackReader(), StackBatches(self.scenes), self.folder / "stacks.onnx"
        fit.fit(reader, batch, steps, steps, self.folder / "stacks.pt", self.seed, self.rate)
        weights.export(reader, path, _sample(batch), {0: "count"})
        weights.shrink(path, np.int8)

    def _go_on(self, model: nn.Module, file: str, batch: fit.Batches) -> None:
        if self.earlier:
            weights.restore(model, self.earlier / file, _sample(batch))

    def _kept(self, name: str, work: Callable[[], Pixels]) -> Pixels:
        path = self.folder / f"{name}.npy"
        if not path.exists():
            np.save(path, work())
        return np.asarray(np.load(path))

    def _false_finds(self) -> Pixels:
        """An earlier finder has not seen these scenes, so it errs on them as any does on a real table."""
        finder = nets.Finder(self.earlier or self.folder)
        return self._kept("false-finds", partial(mistakes.false_finds, self.scenes, finder))

    def _plain_batches(self) -> batches.FaceBatches:
        every_die = np.argwhere(batches.in_view(self.scenes.labels))
        return batches.FaceBatches(self.scenes, self._false_finds(), every_die)

    def _further_batches(self, denied: bool = False) -> fit.Batches:
        """A further reader is most needed where the face reader errs, so it is shown most of that."""
        reader = FaceReader()
        weights.restore(reader, self.folder / "faces.onnx", _sample(self._plain_batches()))
        finds, dice = self._hard_for(reader, "last")
        if denied:
            dice = self._kept("denied-last", partial(mistakes.denied, self.scenes, reader))
        return partial(batches.FaceBatches(self.scenes, finds, dice), as_input=inputs.second_input)

    def _hard_for(self, reader: FaceReader, name: str) -> tuple[Pixels, Pixels]:
        """False finds and dice."""
        finds = partial(mistakes.hardest_finds, self.scenes, self._false_finds(), reader)
        dice = partial(mistakes.hardest_dice, self.scenes, reader)
        return self._kept(f"finds-{name}", finds), self._kept(f"dice-{name}", dice)
