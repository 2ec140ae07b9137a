"""Render, train the finder, collect its mistakes, train the two readers, and export all three.

Run it again after an interruption and it goes on from where it was.
"""

import argparse
from collections.abc import Callable
from functools import partial
from pathlib import Path

import cv2
import numpy as np
import torch

from vision import inputs, nets
from vision.studio.render.paint import Pixels
from vision.studio.train import batches, fit, mistakes, shards, weights
from vision.studio.train.models import FaceReader, Finder
from vision.studio.train.second import SecondReader

_KEPT_LAYERS = 3  # of an earlier face reader: they cost the most to train, and have the least to learn
_SECOND_RATE = 4.5e-3  # its pretrained weights are three times the size of ours
_ROUNDS = 3  # before each, the face reader is tried on everything, to learn what it finds hard


def _kept(folder: Path, name: str, work: Callable[[], Pixels]) -> Pixels:
    path = folder / f"{name}.npy"
    if not path.exists():
        np.save(path, work())
    return np.asarray(np.load(path))


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m vision.studio.train", description=__doc__)
    parser.add_argument("folder", type=Path, help="for checkpoints and the new ONNX files")
    parser.add_argument("--scenes", type=Path, help="where scenes are kept (default: in the folder)")
    parser.add_argument("--shards", type=int, nargs=2, default=(0, 100), metavar=("FIRST", "END"))
    parser.add_argument("--finder-steps", type=int, default=20_000)
    parser.add_argument("--face-steps", type=int, default=60_000)
    parser.add_argument("--second-steps", type=int, default=3_000)
    parser.add_argument("--start-from", type=Path, help="a folder of ONNX files, such as vision/weights")
    parser.add_argument("--rate", type=float, default=3e-3, help="the peak learning rate")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--threads", type=int, default=1)
    args = parser.parse_args()
    torch.set_num_threads(args.threads)
    torch.manual_seed(args.seed)
    cv2.setNumThreads(1)
    args.folder.mkdir(parents=True, exist_ok=True)

    store = args.scenes or args.folder / "scenes"
    shards.render(store, range(*args.shards))
    scenes = shards.Scenes(store, range(*args.shards))

    def start(model: torch.nn.Module, name: str, batch: fit.Batches) -> Pixels:
        sample = batch(np.random.default_rng(0))[0]
        if args.start_from:
            weights.restore(model, args.start_from / f"{name}.onnx", sample)
        return sample

    finder, steps = Finder(), args.finder_steps
    batch: fit.Batches = partial(batches.for_finder, scenes=scenes)
    sample = start(finder, "finder", batch)
    fit.fit(finder, batch, steps, steps, args.folder / "finder.pt", args.seed, args.rate)
    weights.export(finder, args.folder / "finder.onnx", sample, {0: "count", 2: "height", 3: "width"})

    # An earlier finder has not seen these scenes, so it errs on them as any finder does on a real table.
    miner = nets.Finder(args.start_from or args.folder)
    kept = partial(_kept, args.folder)
    finds = kept("false-finds", partial(mistakes.false_finds, scenes, miner))

    reader, steps = FaceReader(), args.face_steps
    every_die = np.argwhere(batches.in_view(scenes.labels))
    sample = start(reader, "faces", batches.FaceBatches(scenes, finds, every_die))
    if args.start_from:
        reader.close[:_KEPT_LAYERS].requires_grad_(False)
    for number in range(1, _ROUNDS + 1):
        hard_finds = kept(f"finds-{number}", partial(mistakes.hardest_finds, scenes, finds, reader))
        hard_dice = kept(f"dice-{number}", partial(mistakes.hardest_dice, scenes, reader))
        batch, until = batches.FaceBatches(scenes, hard_finds, hard_dice), steps * number // _ROUNDS
        fit.fit(reader, batch, until, steps, args.folder / "faces.pt", args.seed, args.rate)
    # Last, the dice that all this has taught it to refuse.
    denied, steps = kept("denied", partial(mistakes.denied, scenes, reader)), steps // 20
    batch = batches.FaceBatches(scenes, hard_finds, denied)
    fit.fit(reader, batch, steps, steps, args.folder / "faces-last.pt", args.seed + 1, args.rate / 2)
    weights.export(reader, args.folder / "faces.onnx", sample, {0: "count"})

    second, steps, path = SecondReader(), args.second_steps, args.folder / nets.SecondReader.FILE
    batch = partial(batches.FaceBatches(scenes, hard_finds, every_die), as_input=inputs.second_input)
    fit.fit(second, batch, steps, steps, args.folder / "second.pt", args.seed, _SECOND_RATE)
    weights.export(second, path, batch(np.random.default_rng(0))[0], {0: "count"})
    weights.shrink(path)


if __name__ == "__main__":
    main()
