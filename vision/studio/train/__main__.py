"""Render scenes, then train the finder, the face reader, the second and third readers and the stack reader.

Run it again after an interruption and it goes on from where it was.
"""

import argparse
import shutil
from pathlib import Path

import cv2
import torch

from vision.studio.train import shards
from vision.studio.train.run import Run


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m vision.studio.train", description=__doc__)
    parser.add_argument("folder", type=Path, help="for checkpoints and the new ONNX files")
    parser.add_argument("--scenes", type=Path, help="where scenes are kept (default: in the folder)")
    parser.add_argument("--shards", type=int, nargs=2, default=(0, 100), metavar=("FIRST", "END"))
    parser.add_argument("--finder-steps", type=int, default=20_000)
    parser.add_argument("--face-steps", type=int, default=60_000)
    parser.add_argument("--second-steps", type=int, default=3_000)
    parser.add_argument("--third-steps", type=int, default=10_000)
    parser.add_argument("--stack-steps", type=int, default=16_000)
    parser.add_argument(
        "--unsettled-times", type=float, default=1, help="how many times as often dice are cocked or stacked"
    )
    parser.add_argument(
        "--start-from",
        type=Path,
        help="a folder of ONNX files, such as vision/weights; a network with 0 steps is copied from it",
    )
    parser.add_argument("--rate", type=float, default=3e-3, help="the peak learning rate")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--threads", type=int, default=1)
    args = parser.parse_args()
    every_count = args.finder_steps, args.face_steps, args.second_steps, args.third_steps, args.stack_steps
    if not args.start_from and 0 in every_count:
        parser.error("a network with 0 steps needs --start-from")
    torch.set_num_threads(args.threads)
    torch.manual_seed(args.seed)
    cv2.setNumThreads(1)
    args.folder.mkdir(parents=True, exist_ok=True)

    store = args.scenes or args.folder / "scenes"
    shards.render(store, range(*args.shards), args.unsettled_times)
    run = Run(shards.Scenes(store, range(*args.shards)), args.folder, args.start_from, args.seed, args.rate)
    for file, train, steps in (
        ("finder.onnx", run.train_finder, args.finder_steps),
        ("faces.onnx", run.train_faces, args.face_steps),
        ("second.onnx", run.train_second, args.second_steps),
        ("third.onnx", run.train_third, args.third_steps),
        ("stacks.onnx", run.train_stacks, args.stack_steps),
    ):
        if steps:
            train(steps)
        else:
            shutil.copy(args.start_from / file, args.folder)


if __name__ == "__main__":
    main()
