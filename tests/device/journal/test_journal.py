import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from device.journal import database
from device.journal.archive import Archive
from device.journal.formats import JOURNAL
from device.journal.photos import PhotoStore
from device.journal.writer import Journal
from device.match import events
from rules.rulings import Refused
from tests.helpers import FIXTURES, setup_of
from vision.table import StillTable


def test_a_move_is_on_disk_before_it_is_told_or_shown(rig):
    stored = []
    rig.wiring.tell = lambda _: stored.append(
        (len(rig.journal.archive.last_live().played), len(rig.session.snapshot.match.played))
    )
    rig.type("1 throws 12345")
    assert stored == [(1, 0)]


def test_a_match_resumes_mid_hand_with_its_clock_and_its_dice(rig_with):
    rig = rig_with(setup_of(rules="minutes=10"))
    rig.play("L throws 22346; R throws 55346; L turns 6")
    rig.wait(60)
    left, tabletop = rig.journal.archive.last_live(), rig.tabletop  # as a power cut would leave it
    assert rig.session.match.elapsed - 5 <= left.elapsed <= rig.session.match.elapsed

    rig = rig_with(match=left.replayed())
    rig.tabletop = tabletop
    rig.play("L picks 134; L throws 255")
    assert (rig.game.dice, rig.game.volteos, rig.game.fouls) == (("22255", "34556"), (2, 3), 0)


def test_a_correction_is_a_new_entry_and_undo_survives_a_restart(rig_with):
    rig = rig_with()
    rig.type("1 throws 22346; 2 throws 55346")
    rig.do(events.CorrectDie(0, 0, "3", "2"))
    entries = rig.journal.archive.last_live().log.entries
    assert [(entry.cause, entry.played[0].move.dice) for entry in entries] == [
        ("play", "22346"),
        ("play", "34556"),
        ("correction", "22246"),
    ]

    rig = rig_with(match=rig.journal.archive.last_live().replayed())
    rig.do(events.Undo())
    assert rig.game.dice[0] == "22346"
    rig.do(events.Redo())
    assert rig.game.dice[0] == "22246"


def test_old_results_do_not_follow_changed_rules(rig, monkeypatch):
    rig.type("1 throws 66612; 2 throws 22346; decide")
    monkeypatch.setattr("rules.futbol.ranking.ahead", lambda *_: 1)
    assert rig.journal.archive.listed()[0].summary["hands"][0]["winner"] == 0
    assert rig.journal.archive.numbered(1).played[-1].rulings[0].message.args["seat"] == 0


def test_one_writer_at_a_time(rig):
    with pytest.raises(Refused, match="journal-busy"):
        Journal(rig.journal.folder)


def test_a_file_that_is_damaged_is_set_aside_whole(tmp_path, rig_with):
    path, said = tmp_path / "data" / "journal.db", "damaged"
    path.parent.mkdir()
    path.write_bytes(b"not a database " * 99)
    before = path.read_bytes()
    with pytest.raises(Refused, match=said):
        Archive(path.parent).listed()
    rig = rig_with()
    assert said in rig.session.snapshot.say(rig.session.snapshot.news)
    rig.type("1 throws 12345")
    assert path.with_stem("journal-aside-1").read_bytes() == before
    assert len(rig.journal.archive.last_live().played) == 1


@pytest.mark.parametrize(
    ("limit", "key"), [("max_page_count = 1", "disk-full"), ("query_only = ON", "disk-failed")]
)
def test_a_bad_disk_is_announced_and_caught_up_with(rig, monkeypatch, limit, key):
    opened = database.open_to_write

    def limited(*args, **kwargs):
        db = opened(*args, **kwargs)
        db.execute(f"PRAGMA {limit}")
        return db

    with monkeypatch.context() as patch:
        patch.setattr(database, "open_to_write", limited)
        rig.journal._disconnect()
        rig.type("1 throws 12345; void;" * 20)
        assert [fault.key for fault in rig.session.snapshot.faults] == [key]
        assert len(rig.session.match.played) == 40
    rig.wait(31)
    assert (rig.session.snapshot.faults, len(rig.journal.archive.last_live().played)) == ((), 40)


def test_it_plays_with_nowhere_to_write_at_all(tmp_path, rig_with):
    (tmp_path / "data").write_text("a file, where the folder should be")
    rig = rig_with()
    rig.play("L throws 12345")
    assert (rig.game.dice[0], rig.session.snapshot.faults[0].key) == ("12345", "disk-failed")


def test_a_migration_runs_once_and_a_failed_one_changes_nothing(tmp_path):
    path = Path(shutil.copy(FIXTURES / "formats" / "journal.db", tmp_path))

    def migrated(*steps):
        later = database.Format(JOURNAL.file, [*JOURNAL.migrations, steps])
        return closing(database.open_to_write(path, later, durable=True))

    with pytest.raises(sqlite3.OperationalError):
        migrated("DELETE FROM entries", "nonsense")
    for _ in range(2):
        with migrated("ALTER TABLE matches ADD venue") as db:
            assert db.execute("SELECT count(*) FROM entries").fetchone()[0] > 0


def test_the_oldest_photographs_make_room(tmp_path):
    with closing(PhotoStore(tmp_path, 300_000)) as photos:
        for number in range(30):
            photos.add(str(number), bytes(50_000), StillTable(0, 1, 1))
        kept = [number for number in range(30) if photos.photo(str(number))]
    assert kept == list(range(25, 30))
    assert (tmp_path / "photos.db").stat().st_size < 400_000


def test_each_move_is_synced_to_the_disk(rig):
    rig.type("1 throws 12345")
    writer = rig.journal._db
    modes = [writer.execute(f"PRAGMA {name}").fetchone()[0] for name in ("journal_mode", "synchronous")]
    assert modes == ["wal", 2]  # 2 is FULL: in WAL mode, anything less may lose the last moves to a power cut
