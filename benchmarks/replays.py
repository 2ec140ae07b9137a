"""What keeping replays costs, beside OpenCV's blob detector: python -m benchmarks.replays [FILM]"""

import sys
from itertools import islice
from pathlib import Path
from statistics import fmean, median

import cv2

from benchmarks.speed import ms, rendered_match
from vision.sources import recorded
from vision.tracking.reel import Reel

FRAMES = 400


def main(film: Path | None) -> None:
    cv2.setNumThreads(1)
    reel, blobs = Reel(), cv2.SimpleBlobDetector.create()
    costs, baselines, sizes = [], [], []
    for number, frame in enumerate(islice(recorded.film(film) if film else rendered_match(), FRAMES)):
        costs.append(ms(reel.add, frame.image, frame.time))
        if number % 20 == 0:
            baselines.append(ms(blobs.detect, frame.image))
            sizes.append(sum(len(one.jpeg) for one in reel.clip(frame.time)) / 1000)
    cost, baseline = fmean(costs), median(baselines)
    print(f"a frame, mean of {len(costs)}: {cost:.2f} ms, {cost / baseline:.3f} times the baseline")
    print(f"a replay: {fmean(sizes):.0f} KB, at most {max(sizes):.0f} KB")


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else None)
