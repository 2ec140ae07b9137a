"""Renders scenes and trains the networks. Run it again after an interruption, and it goes on from there."""

import argparse
from pathlib import Path

import cv2
import torch

from vision.studio.train.run import STEPS, Run


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m vision.studio.train", description=__doc__)
    parser.add_argument("folder", type=Path, help="for the renders, the checkpoints and the new ONNX files")
    parser.add_argument("--start-from", type=Path, help="a folder of ONNX files, such as vision/weights")
    parser.add_argument("--only", nargs="+", choices=STEPS, default=STEPS, help="the networks to train")
    parser.add_argument("--first-shard", type=int, default=0, help="another one gives other scenes")
    parser.add_argument("--share", type=float, default=1, help="of the usual number of scenes and steps")
    parser.add_argument("--threads", type=int, default=1)
    args = parser.parse_args()
    torch.set_num_threads(args.threads)
    cv2.setNumThreads(1)
    args.folder.mkdir(parents=True, exist_ok=True)
    run = Run(args.folder, args.start_from, args.first_shard, args.share)
    for name in (name for name in STEPS if name in args.only):
        torch.manual_seed(0)
        getattr(run, f"train_{name}")()


if __name__ == "__main__":
    main()
