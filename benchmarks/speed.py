"""The reader's speed on one thread, beside OpenCV's blob detector: python -m benchmarks.speed [FILM]

Without a film, a rendered untidy match stands in. The same command runs on a Pi.
"""

import os

os.environ["OPENBLAS_NUM_THREADS"] = "1"

import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from random import Random
from statistics import fmean, median, quantiles

import cv2

from device.journal.match import Equipment
from device.sim import matches
from device.sim.film import Studio
from device.sim.tabletop import Tabletop
from rules.setup import GAMES, Setup, house_for
from vision.reading.reader import Reader
from vision.sources import photos, recorded
from vision.sources.recorded import Frame
from vision.tracking.watcher import Watcher


def ms(work: Callable[..., object], *args: object) -> float:
    start = time.thread_time()
    work(*args)
    return (time.thread_time() - start) * 1000


def rendered_match() -> Iterator[Frame]:
    players = matches.players(Setup.agree("futbol", "AB", rules=["goals=1"]), Equipment(), 7, matches.UNTIDY)
    return Studio("pips").match(players)


def seconds_to_read(photo: Path) -> float:
    """From the start of the program to its first line."""
    with tempfile.TemporaryDirectory() as data:
        start = time.perf_counter()
        words = [sys.executable, "-m", "device.cli", "read", str(photo), "--json"]
        with subprocess.Popen(words, env=os.environ | {"CACHO_DATA": data}, stdout=subprocess.PIPE) as child:
            next(iter(child.stdout or ()))
            return time.perf_counter() - start


def main(film: Path | None) -> None:
    cv2.setNumThreads(1)
    reader, blobs = Reader(), cv2.SimpleBlobDetector.create()
    watcher = Watcher(reader)
    costs, baselines, whole, changed = [], [], [], []
    for number, frame in enumerate(recorded.film(film) if film else rendered_match()):
        before = watcher.table
        costs.append(ms(watcher.watch, frame.image, frame.time))
        if number % 20 == 0:
            baselines.append(ms(blobs.detect, frame.image))
        if (table := watcher.table) is not before and len(table.dice) == 10:
            changed.append(costs[-1])
            whole.append(ms(reader.read, frame.image, watcher.edge))
    baseline = median(baselines)

    def report(what: str, cost: float) -> None:
        print(f"{what}: {cost:.2f} ms, {cost / baseline:.2f} times the baseline")

    report("blob detector", baseline)
    report("a still table of ten dice in live play, median", median(changed))
    report("  all ten read afresh from the whole frame", median(whole))
    report("a frame, mean", fmean(costs))
    report("a frame, 99th percentile", quantiles(costs, n=100)[-1])
    with tempfile.TemporaryDirectory() as folder:
        table = Tabletop(Random(0))
        for side in (0, 1):
            list(table.throw(side, "12456"))
        picture = cv2.copyMakeBorder(
            Studio("pips").picture(table.moment()), 120, 120, 0, 0, cv2.BORDER_REPLICATE
        )
        big, small = Path(folder, "12mp.jpg"), Path(folder, "frame.jpg")
        cv2.imwrite(str(big), cv2.resize(picture, (4000, 3000)))
        cv2.imwrite(str(small), picture)
        report(
            "a 12-megapixel photo, decoding included",
            median(ms(lambda: reader.read(photos.load(big))) for _ in range(5)),
        )
        print(f"from start to first reading: {median(seconds_to_read(small) for _ in range(5)):.2f} s")
    for game, hands in ((GAMES["futbol"], ("23335", "11446")), (GAMES["cubilete"], ("AKQQ9", "KKKT9"))):
        warm = [ms(game.odds, house_for(game), *hands) for _ in range(9)][1:]
        print(f"odds of {game.name}, once warm: {max(warm):.1f} ms")


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else None)
