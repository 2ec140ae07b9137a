"""Render, train the finder, collect its mistakes, train the face reader, export both.

Run it again after an interruption and it goes on from where it was.
"""

import argparse
from functools import partial
from pathlib import Path

import cv2
import numpy as np
import torch

from vision import inputs, nets
from vision.studio.render.paint import Pixels
from vision.studio.train import batches, fit, shards, weights
from vision.studio.train.models import FaceReader, Finder

_MINING_SCORE = 0.12
_EASY_WEIGHT, _HARD_WEIGHT = 0.02, 0.4


def false_finds(scenes: shards.Scenes, finder: nets.Finder) -> Pixels:
    rows = []
    for number in range(len(scenes)):
        scale = (0.33, 0.5, 0.5, 0.75)[number % 4]
        for x, y, edge, _ in finder.find(scenes.picture(number), scale, _MINING_SCORE):
            if batches.clear_of_dice(scenes.labels[number], x, y, edge):
                rows.append((number, x, y, edge))
    return np.array(rows)


def hardest(scenes: shards.Scenes, finds: Pixels, reader: nets.FaceReader) -> Pixels:
    """Draws the false finds again, favouring those that fooled an earlier face reader too."""
    logits = np.concatenate(
        [
            reader.read(
                [inputs.crop(scenes.picture(int(n)), x, y, edge, inputs.view()) for n, x, y, edge in lot]
            )[:, inputs.IS_DIE]
            for lot in np.array_split(finds, len(finds) // 1000 + 1)
        ]
    )
    weights = np.clip(np.exp(np.minimum(logits, 0) / 2), _EASY_WEIGHT, _HARD_WEIGHT).astype(float)
    return finds[np.random.default_rng(0).choice(len(finds), 2 * len(finds), p=weights / weights.sum())]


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

    def train(model: torch.nn.Module, name: str, batch: fit.Batches, steps: int) -> Path:
        if args.start_from:
            weights.restore(model, args.start_from / f"{name}.onnx", batch(np.random.default_rng(0))[0])
        fit.fit(model, batch, steps, args.folder / f"{name}.pt", args.seed, args.rate)
        return Path(args.folder, f"{name}.onnx")

    finder, reader = Finder(), FaceReader()
    path = train(finder, "finder", partial(batches.for_finder, scenes=scenes), args.finder_steps)
    weights.export(finder, path, batches.FINDER_PX, {0: "count", 2: "height", 3: "width"})

    kept = args.folder / "false-finds.npy"
    if not kept.exists():
        mistakes = false_finds(scenes, nets.Finder(args.folder))
        if args.start_from:
            mistakes = hardest(scenes, mistakes, nets.FaceReader(args.start_from))
        np.save(kept, mistakes)
    path = train(reader, "faces", batches.FaceBatches(scenes, np.load(kept)), args.face_steps)
    weights.export(reader, path, inputs.CROP_PX, {0: "count"})


if __name__ == "__main__":
    main()
