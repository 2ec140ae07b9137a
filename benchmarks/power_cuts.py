"""Kills a referee at random moments while its disk fails and mends, and compares what it showed with what
it stored: python -m benchmarks.power_cuts [KILLS]
"""

import json
import logging
import os
import resource
import signal
import sys
import tempfile
import time
import zlib
from collections import Counter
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
from device.sim.camera import Camera
from device.text import Words
from rules.setup import Setup

SETUP = Setup.agree("futbol", "AB")
WORDS = Words("en")
STARTS_BROKEN, BREAKS, MENDS = 0.4, 0.02, 0.1  # chances: at a start, and at each table


def prints(match: Match, start: int = 0) -> list[int]:
    """A checksum of each entry, from `start` on."""
    told = ((one.cause, one.keep, [new.move for new in one.played]) for one in match.log.entries[start:])
    return [zlib.crc32(repr(entry).encode()) for entry in told]


def disk(works: bool) -> None:
    """The kernel refuses this process every write to a file, or takes them again."""
    resource.setrlimit(
        resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY if works else 0, resource.RLIM_INFINITY)
    )


def referee(folder: Path, shown: int, seed: int) -> NoReturn:
    """Resumes and plays flat out. After each event it reports what is on show, and whether as saved."""
    rng, reported = Random(seed), Counter[str]()
    works = rng.random() > STARTS_BROKEN
    disk(works)
    journal = Journal(folder)
    last = journal.last_live()
    match = last.replayed() if last else Match.new(SETUP, Equipment(), league=True)
    session = Session(match, WORDS, Wiring(journal, PhotoStore(folder, 0), lambda _: None))
    while True:
        seed += 1
        for table in Camera().tables(matches.players(SETUP, Equipment(), seed).match()):
            match, start = session.snapshot.match, reported[session.snapshot.match.key]
            report = match.key, start, prints(match, start), not session.snapshot.faults
            os.write(shown, f"{json.dumps(report)}\n".encode())
            reported[match.key] = len(match.log.entries)
            if rng.random() < (BREAKS if works else MENDS):
                disk(works := not works)
            session.handle(events.Seen(table))


def main(kills: int) -> None:
    rng, counts, safe = Random(0), Counter[str](), dict[str, list[int]]()
    logging.disable(logging.WARNING)  # each fault is made on purpose
    WORDS("no-such-key")  # parsed once here, not after every fork
    with tempfile.TemporaryDirectory(dir=".") as scratch:  # on a real disk, which /tmp may not be
        folder = Path(scratch)
        for kill in range(kills):
            reading, writing = os.pipe()
            if not (child := os.fork()):
                referee(folder, writing, kill * 100)
            os.close(writing)
            with os.fdopen(reading) as pipe:
                # One kill in ten comes during the start.
                reports = "".join(pipe.readline() for _ in range(rng.randrange(40) if kill % 10 else 0))
                time.sleep(rng.uniform(0, 0.03))
                os.kill(child, signal.SIGKILL)
                assert os.WIFSIGNALED(os.waitpid(child, 0)[1]), "it died of something else"
                reports += pipe.read()
            shown = dict[str, list[int]]()
            for key, start, more, saved in map(json.loads, reports.split("\n")[:-1]):
                log = shown[key] = shown.get(key, [])[:start] + more
                counts["resumed behind"] += not start and log[: len(safe.get(key, []))] != safe.get(key, [])
                counts["shown as unsaved"] += len(more) * (not saved and start > 0)
                if saved:
                    safe[key] = log
            stored = {match.key: prints(match) for match in Archive(folder).live_since("", len(shown) + 2)}
            for key, log in shown.items():
                counts["lost"] += max(0, len(safe.get(key, [])) - len(stored.get(key, [])))
                counts["spliced"] += sum(a != b for a, b in zip(log, stored.get(key, []), strict=False))
        Archive(folder).listed(on_damage=lambda _: counts.update(["damaged"]))
        counts["damaged"] += len(list(folder.glob("*aside*")))
    print(f"{kills} kills over {sum(map(len, safe.values()))} entries:", dict(counts))


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 200)
