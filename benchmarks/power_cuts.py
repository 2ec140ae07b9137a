"""Kills a referee at random moments, and checks that no move that was shown is lost.

python -m benchmarks.power_cuts [KILLS]
"""

import os
import signal
import sys
import tempfile
import time
from pathlib import Path
from random import Random
from typing import NoReturn

from device.journal.archive import Archive
from device.journal.match import Equipment, Match
from device.journal.photos import PhotoStore
from device.journal.writer import Journal
from device.match import events
from device.match.session import Session, Wiring
from device.sim import matches
from device.text import Words
from rules.setup import Setup

SETUP = Setup.agree("futbol", "AB")
WORDS = Words("en")


def referee(folder: Path, shown: int, seed: int) -> NoReturn:
    """Resumes and plays flat out. After each event it reports how much of the log is on show."""
    journal = Journal(folder)
    last = journal.last_live()
    match = last.replayed() if last else Match.new(SETUP, Equipment(), league=True)
    session = Session(match, WORDS, Wiring(journal, PhotoStore(folder, 0), lambda _: None))
    while True:
        seed += 1
        for table in matches.still_tables(matches.players(SETUP, Equipment(), seed).match(), Random(0)):
            session.handle(events.Seen(table))
            os.write(
                shown, f"{session.snapshot.match.key} {len(session.snapshot.match.log.entries)}\n".encode()
            )


def main(kills: int) -> None:
    rng, lost, entries = Random(0), 0, {}
    WORDS("paused")  # parsed once here, not after every fork
    with tempfile.TemporaryDirectory(dir=".") as scratch:  # on a real disk, which /tmp may not be
        folder = Path(scratch)
        for kill in range(kills):
            reading, writing = os.pipe()
            if not (child := os.fork()):
                referee(folder, writing, kill * 100)
            os.close(writing)
            time.sleep(rng.uniform(0, 0.25))
            os.kill(child, signal.SIGKILL)
            assert os.WIFSIGNALED(os.waitpid(child, 0)[1]), "it died of something else"
            with os.fdopen(reading) as reports:
                shown = dict(map(str.split, reports))
            stored = {
                match.key: len(match.log.entries) for match in Archive(folder).live_since("", len(shown) + 1)
            }
            lost += sum(max(0, int(count) - stored.get(key, 0)) for key, count in shown.items())
            entries |= stored
        aside = len(list(folder.glob("*aside*")))
    print(f"{kills} kills over {sum(entries.values())} entries: {lost} lost, {aside} files damaged")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 200)
