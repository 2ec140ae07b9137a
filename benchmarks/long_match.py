"""What a match costs as it grows, in CPU time and peak memory: python -m benchmarks.long_match"""

import json
import os
import sys
import tempfile
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from device.cli.main import main as cacho
from device.journal.archive import Archive
from device.journal.match import Equipment, Match
from device.journal.photos import PhotoStore
from device.journal.writer import Journal
from device.match import events
from device.match.session import Session, Wiring
from device.text import Words
from device.web import review
from rules.notation import record
from rules.setup import Setup

SETUP = Setup.agree("futbol", "AB")
WORDS = Words("en")
TWO_HANDS = ("A throws 66612", "B throws 22346", "decide", "A throws 22346", "B throws 66612", "decide")


def session(folder: Path, journal: Journal, match: Match) -> Session:
    return Session(match, WORDS, Wiring(journal, PhotoStore(folder, 0), lambda _: None))


def play(folder: Path, hands: int) -> None:
    with closing(Journal(folder)) as journal:
        table = session(folder, journal, Match.new(SETUP, Equipment(), league=True))
        for line in TWO_HANDS * (hands // 2):
            table.handle(events.Typed(line))
        assert len(table.match.game.results) == hands


def replay(folder: Path, hands: int) -> None:
    (folder / "match.cacho").write_text(record.write(SETUP, ()) + "\n".join(TWO_HANDS * (hands // 2)))
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    assert cacho(["replay", str(folder / "match.cacho"), "--json"]) == 0


def resume(folder: Path, hands: int) -> None:
    with closing(Journal(folder)) as journal:
        assert len(session(folder, journal, journal.last_live().replayed()).match.game.results) == hands


def show(folder: Path, _: int) -> None:
    json.dumps(review.timeline(Archive(folder).numbered(1), WORDS))


def measured(work: Callable[[Path, int], None], folder: Path, hands: int) -> str:
    if not (child := os.fork()):
        work(folder, hands)
        os._exit(0)
    _, status, used = os.wait4(child, 0)
    assert status == 0
    return f"{hands} hands {used.ru_utime + used.ru_stime:.2f} s, {used.ru_maxrss / 1e3:.0f} MB"


if __name__ == "__main__":
    WORDS("no-such-key")  # every file is parsed here, and not in each measurement
    with tempfile.TemporaryDirectory() as scratch:
        for work in (play, replay, resume, show):
            costs = [measured(work, Path(scratch, str(hands)), hands) for hands in (300, 3000)]
            print(f"{work.__name__}:", "; ".join(costs), flush=True)
