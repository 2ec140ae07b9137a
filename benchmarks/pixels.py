"""Untidy players, rendered, through the real reader: python -m benchmarks.pixels [HANDS] [TABLE...]

With `rates` in place of HANDS, it measures the camera's rates of error, for `device/referee/rates.py`.
"""

import math
import sys
from collections import Counter
from collections.abc import Iterator

import cv2

from benchmarks.following import TABLES, report
from device.referee.observed import Observed, stopped_at
from device.sim import matches, trial
from device.sim.tabletop import EDGE, Moment
from vision.table import Die

FIRST_SEED = 90_000  # the referee and the watcher were tuned on seeds below this
_WRONG_ENTRY_EDGES = 6


def _truly(die: Die, moment: Moment) -> Die | None:
    x, y = (at / trial.FILM_SCALE - shift for at, shift in zip((die.x, die.y), moment.shift, strict=True))
    return next((one for one in moment.dice if math.dist((x, y), (one.x, one.y)) < EDGE / 2), None)


def count_errors(name: str, seed: int) -> Counter[str]:
    """For each rate, `NAME` is its errors and `NAME?` the chances to make one."""
    setup, equipment = TABLES[name]
    counts, observed, playing = Counter[str](), Observed(), list[Moment]()

    def tally(rate: str, erred: bool) -> None:
        counts.update({rate: erred, f"{rate}?": 1})

    def moments() -> Iterator[Moment]:
        for moment in matches.players(setup, equipment, seed, matches.UNTIDY).match():
            playing[:] = [moment]
            yield moment
            if moment.dice and all(die.sure for die in moment.dice) and not moment.stays:
                seen = [(die, _truly(die, moment)) for die in observed.table.dice if die.sure]
                tally("die_missed", sum(bool(true) for _, true in seen) < len(moment.dice))
                tally("face_misread", any(true and true.face != die.face for die, true in seen))

    for table in trial.through_pixels(seed, equipment.dice)(moments()):
        observed = observed.next(table)
        for lot in observed.lots(list(observed.new)) if len(playing[0].arms) == 1 else ():
            (arm,) = playing[0].arms
            tally("arm_missed", lot.entry is None)
            if lot.entry:
                entry = [at / trial.FILM_SCALE for at in lot.entry]
                tally("arm_misplaced", math.dist(entry, arm.entry) > _WRONG_ENTRY_EDGES * EDGE)
            if lot.entry and arm.gesture == "hand":
                tally("false_roll", lot.rolled)
                tally("stop_unseen", not any(stopped_at(lot, die) for die in lot.dice))
    return counts


def main(hands: str = "667", *names: str) -> None:
    cv2.setNumThreads(1)
    chosen = [name for name in TABLES if not names or any(part.lower() in name.lower() for part in names)]
    if hands == "rates":
        counts = sum((count_errors(name, FIRST_SEED) for name in chosen), Counter[str]())
        for rate in (key[:-1] for key in counts if key.endswith("?")):
            print(f"{rate}: {counts[rate]} in {counts[rate + '?']}")
        return
    for name in chosen:

        def follow(seed: int, name: str = name) -> Counter[str]:
            setup, equipment = TABLES[name]
            return trial.follow(setup, equipment, seed, trial.through_pixels(seed, equipment.dice))

        report(name, int(hands), follow, FIRST_SEED)


if __name__ == "__main__":
    main(*sys.argv[1:])
