"""Render, train the finder, collect its mistakes, train the face reader, export both.

Run it again after an interruption and it goes on from where it was.
"""

import argparse
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import cv2
import numpy as np
import torch

from vision import nets
from vision.studio.render.paint import Pixels
from vision.studio.train import batches, fit, mistakes, shards, weights
from vision.studio.train.models import FaceReader, Finder

_KEPT_LAYERS = 3  # of an earlier face reader: they cost the most to train, and have the least to learn


def _kept(path: Path, work: Callable[[], Pixels]) -> Pixels:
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

    def mined(name: str, scales: Sequence[float | None]) -> Pixels:
        return _kept(args.folder / f"{name}.npy", partial(mistakes.false_finds, scenes, miner, scales))

    large, small = mined("false-finds", mistakes.DIE_SIZED), mined("small-finds", mistakes.PIP_SIZED)
    reader, steps = FaceReader(), args.face_steps
    sample = start(reader, "faces", batches.FaceBatches(scenes, large))
    if args.start_from:
        reader.close[:_KEPT_LAYERS].requires_grad_(False)
    # First the things that are like whole dice; then whatever still fools it, down to pips and weave.
    for until, finds in ((steps // 2, large), (steps, np.concatenate([large, small]))):
        hard = _kept(args.folder / f"hardest-{until}.npy", partial(mistakes.hardest, scenes, finds, reader))
        batch = batches.FaceBatches(scenes, hard)
        fit.fit(reader, batch, until, steps, args.folder / "faces.pt", args.seed, args.rate)
    # Last, the dice that all this has taught it to refuse.
    denied = _kept(args.folder / "denied.npy", partial(mistakes.denied, scenes, reader))
    batch, steps = batches.FaceBatches(scenes, hard, denied), steps // 10
    fit.fit(reader, batch, steps, steps, args.folder / "faces-last.pt", args.seed + 1, args.rate / 2)
    weights.export(reader, args.folder / "faces.onnx", sample, {0: "count"})


if __name__ == "__main__":
    main()
