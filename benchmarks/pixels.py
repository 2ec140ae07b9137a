"""Untidy players, rendered in 3D, through the real reader: python -m benchmarks.pixels [HANDS] [TABLE...]"""

import sys
from collections import Counter

import cv2

from benchmarks.following import TABLES, report
from device.sim import trial

FIRST_SEED = 100_000  # the referee and the tracker were tuned on seeds below this


def main(hands: str = "130", *names: str) -> None:
    cv2.setNumThreads(1)
    for number, (name, (setup, equipment)) in enumerate(TABLES.items()):
        if not names or any(part.lower() in name.lower() for part in names):

            def follow(seed: int) -> Counter[str]:
                return trial.follow(setup, equipment, seed, trial.through_pixels(seed, equipment.dice))  # noqa: B023

            report(name, int(hands), follow, FIRST_SEED + 1000 * number)


if __name__ == "__main__":
    main(*sys.argv[1:])
