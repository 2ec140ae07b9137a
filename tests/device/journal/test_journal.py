import csv
import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np
import pytest

from device.journal import database
from device.journal.archive import Archive
from device.journal.cache import DiskCache
from device.journal.export import as_csv
from device.journal.formats import JOURNAL
from device.journal.match import Played
from device.journal.photos import PhotoStore, as_jpeg
from device.journal.writer import Journal
from device.match import events
from device.text import Words
from rules.moves import Decide
from rules.rulings import Refused
from tests.helpers import FIXTURES, match_after, setup_of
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


def test_the_files_are_as_open_as_their_folder_but_photographs_are_never_public(tmp_path):
    modes = []
    for mode in (0o775, 0o700):
        (folder := tmp_path / str(mode)).mkdir()
        folder.chmod(mode)
        with closing(Journal(folder)) as journal, closing(PhotoStore(folder, 10**7)) as photos:
            journal.store(match_after(""))
            photos.add("name", b"jpeg", StillTable(0, 1, 1))
            names = ("journal.db", "photos.db", "writer.lock")
            modes.append([(folder / name).stat().st_mode & 0o777 for name in names])
    assert modes == [[0o664, 0o660, 0o664], [0o600] * 3]


def test_a_large_picture_is_stored_at_1280_pixels():
    stored = cv2.imdecode(
        np.frombuffer(as_jpeg(np.zeros((1440, 2560, 3), np.uint8)), np.uint8), cv2.IMREAD_COLOR
    )
    assert stored.shape == (720, 1280, 3)


def test_only_the_latest_forty_tables_can_still_be_cited(tmp_path):
    names = [str(number) for number in range(42)]
    with closing(PhotoStore(tmp_path, 10**7)) as photos:
        for name in names:
            photos.hold(name, np.zeros((8, 8, 3), np.uint8), StillTable(0, 8, 8))
        photos.keep(names)
        photos.flush()
        assert [name for name in names if photos.table(name)] == names[2:]


def test_a_picture_that_can_never_fit_is_not_stored(tmp_path):
    with closing(PhotoStore(tmp_path, 100_000)) as photos:
        photos.add("large", bytes(200_000), StillTable(0, 1, 1))
        assert (photos.photo("large"), photos.table("large")) == (None, None)


def test_the_evidence_of_a_match_is_that_of_its_followers_up_to_its_end(tmp_path):
    with closing(PhotoStore(tmp_path, 10**7)) as photos:
        for number, (follower, match) in enumerate(("aX", "aX", "aY", "bY", "bZ")):
            photos.hold_evidence(follower, match, b"%d" % number)
        assert [photos.evidence(match) for match in "XYZ"] == [[b"01"], [b"012", b"3"], [b"34"]]


def test_the_cache_makes_its_folder_and_then_uses_it(tmp_path):
    cache = DiskCache(tmp_path / "new")
    cache["one"], cache["two"] = b"1", b"2"
    assert [cache.get(name) for name in ("one", "two", "three")] == [b"1", b"2", None]


def test_a_spreadsheet_gets_names_as_text_and_corrected_moves_marked():
    match = replace(match_after("1 throws 66612; 2 throws 22346"), renamed={"Ana": "=1+1", "Beto": "007"})
    match = match.rewritten([*match.played, Played(Decide(), 0, corrected=True)], "correction")
    for spanish, yes in ((False, "yes"), (True, "sí")):
        _, *rows = csv.reader(as_csv(match, Words("en"), spanish).splitlines())
        assert [(row[0], row[2], row[6]) for row in rows] == [
            ("1", "'=1+1", ""),
            ("2", "'007", ""),
            ("3", "", yes),
        ]
