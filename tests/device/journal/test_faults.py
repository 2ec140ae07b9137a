"""Kills, disks that take no writes, and damage."""

import errno
import resource
import shutil
import sqlite3
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path
from random import Random
from types import SimpleNamespace

import pytest

from device.journal import database, photos
from device.journal.archive import Archive
from device.journal.match import Equipment
from device.journal.writer import Journal
from device.match import events
from device.match.snapshot import Snapshot
from device.text import Words
from device.web import views
from rules.rulings import Refused, say
from tests.helpers import match_after, setup_of
from vision.table import StillTable

HAND = "1 throws 66612; 2 throws 22346; decide"
OTHER_HAND = "1 throws 22346; 2 throws 55512; decide"


@contextmanager
def no_writes():
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


def kill(rig):
    """Leaves the files as they are now, with the latest moves in the write-ahead log."""
    folder = rig.journal.folder
    rig.photos.close()  # a copy is not instant, as a kill is, so no thread may be writing
    left = shutil.copytree(folder, folder.with_name("left"))
    rig.close()
    shutil.rmtree(folder)
    return left.rename(folder)


def change(folder, statement):
    with closing(sqlite3.connect(folder / "journal.db")) as db, db:
        db.execute(statement)


@pytest.fixture
def three_matches(rig):
    for _ in range(3):
        rig.do(events.NewMatch(setup_of(rules="goals=1"), Equipment()))
        rig.type(f"{HAND}; {HAND}; {HAND}")
    rig.close()
    return rig.journal.folder


@pytest.mark.parametrize("index_kept", [True, False])
def test_a_start_with_no_writes_resumes_every_move_and_catches_up(rig_with, index_kept):
    rig = rig_with()
    rig.type(HAND)
    folder = kill(rig)
    if not index_kept:
        (folder / "journal.db-shm").unlink()
    with no_writes():
        rig = rig_with(match=Archive(folder).last_live().replayed())
        assert len(rig.session.match.played) == 3
        rig.type(OTHER_HAND)
        assert rig.session.snapshot.faults
    rig.type(HAND)
    assert Archive(folder).last_live().log == rig.session.match.log
    assert [hand["winner"] for hand in Archive(folder).listed()[0].summary["hands"]] == [0, 1, 0]


def test_two_stories_of_one_match_are_never_spliced(rig_with):
    rig = rig_with()
    rig.type(HAND)
    behind = rig.session.match
    rig.type(HAND)
    rig = rig_with(match=behind)
    rig.type(f"{OTHER_HAND}; {OTHER_HAND}")
    archive = rig.journal.archive
    assert archive.last_live().log == rig.session.match.log
    assert [(one.league, len(one.summary["hands"])) for one in archive.listed()] == [(True, 3), (False, 2)]


@pytest.mark.parametrize(
    "spoilt",
    [
        "summary = replace(summary, '{', '[')",
        "summary = replace(summary, 'winner', 'winnes')",
        "summary = replace(summary, 'futbol', 'dominoes')",
        "summary = replace(summary, 'Ana', CAST(x'41ff61' AS TEXT))",
        "started = 'x'",
    ],
)
def test_a_bad_summary_loses_one_match_and_says_so(three_matches, cacho, spoilt):
    change(three_matches, f"UPDATE matches SET {spoilt} WHERE id = 3")
    ran = cacho("history", "--json")
    assert (ran.status, [line["id"] for line in ran.lines]) == (0, [4, 2])
    assert "Match 3 is damaged" in ran.err
    ran = cacho("league", "--json")
    assert (ran.lines[0]["won"], "3" in ran.err) == (2, True)
    snapshot = Snapshot(Archive(three_matches).numbered(1), Words("en"))
    assert views.past(Archive(three_matches), snapshot)["damaged"] == ["3"]


@pytest.mark.parametrize(
    "spoil",
    [
        "UPDATE matches SET setup = replace(setup, 'futbol', 'dominoes') WHERE id = 4",
        "DELETE FROM entries WHERE rowid = (SELECT max(rowid) - 1 FROM entries)",
    ],
)
def test_a_last_match_that_cannot_be_read_leaves_the_journal_in_place(three_matches, rig_with, spoil):
    change(three_matches, spoil)
    journal = rig_with(match=Archive(three_matches).numbered(2).replayed()).journal
    assert (journal.last_live(), journal.news.key, journal.news.args) == (None, "match-damaged", {"id": "4"})
    assert (journal.archive.numbered(3).game.score, list(three_matches.glob("*aside*"))) == ((1, 0), [])
    assert len(journal.archive.live_since("", 9)) == 3


def test_players_whose_facts_are_damaged_keep_their_results(three_matches, cacho):
    before = cacho("league", "--json").lines
    change(three_matches, "UPDATE facts SET fact = 'x' WHERE number % 2 OR fact LIKE '%\"met\"%'")
    assert cacho("league", "--json").lines == before


def test_a_journal_cut_to_nothing_is_not_taken_for_a_new_one(rig_with, cacho):
    rig = rig_with()
    rig.type(HAND)
    folder = kill(rig)
    (folder / "journal.db").write_bytes(b"")
    assert "damaged" in cacho("history").err
    assert rig_with().session.snapshot.news.key == "journal-set-aside"
    assert (folder / "journal-aside-1.db-wal").stat().st_size > 0


def test_the_matches_that_a_torn_page_spares_are_carried_over(three_matches):
    path = three_matches / "journal.db"
    data = bytearray(path.read_bytes())
    page = data.rfind(b"p1 throws 12666") // 4096 * 4096
    data[page : page + 8] = b"\xff" * 8
    path.write_bytes(data)
    with closing(Journal(three_matches)) as journal:
        journal.last_live()
        assert (three_matches / "journal-aside-1.db").read_bytes() == data
        assert journal.archive.numbered(2).game.score == (1, 0)
        assert len(journal.archive.listed()) >= 2


def test_a_move_writes_no_more_in_a_long_match_than_in_a_short_one(rig):
    def written():
        statements = []
        rig.journal._db.set_trace_callback(statements.append)
        rig.type(f"{HAND}; {OTHER_HAND}")
        rig.journal._db.set_trace_callback(None)
        return len("".join(statements))

    first = written()
    for line in f"{HAND}; {OTHER_HAND}".split(";") * 20:
        rig.handle(events.Typed(line))
    assert written() < 1.1 * first


@pytest.mark.parametrize("name", ["journal.db", "photos.db"])
@pytest.mark.parametrize("killed", [False, True])
def test_data_from_a_newer_release_is_refused_and_left_as_it_is(rig, cacho, name, killed):
    rig.play("L throws 12345")
    rig.photos.close()
    with closing(sqlite3.connect(rig.journal.folder / name)) as db:
        db.execute("PRAGMA user_version = 99")
        folder = kill(rig) if killed else rig.close() or rig.journal.folder
    before = {path: path.read_bytes() for path in folder.iterdir()}
    for command in ("play --source none", "demo"):
        ran = cacho(*command.split())
        assert (ran.status, ran.out, f"{name}: written by a newer release" in ran.err) == (2, "", True)
    assert {path: path.read_bytes() for path in folder.iterdir()} == before


def test_pictures_leave_the_journal_its_reserve_and_give_way_to_whatever_else_fills_the_disk(
    tmp_path, monkeypatch
):
    def disk_usage(folder):
        used = sum(path.stat().st_size for path in folder.iterdir())
        return SimpleNamespace(total=10**9, free=photos.RESERVE_BYTES + 10**7 - others - used)

    monkeypatch.setattr(shutil, "disk_usage", disk_usage)
    others, picture, kept = 0, Random(1).randbytes(200_000), []
    with closing(photos.PhotoStore(tmp_path, 10**9)) as store:
        for number in range(80):
            store.add(str(number), picture, StillTable(0, 1, 1))
        for others in (0, 2 * 10**6):  # noqa: B007
            store.give_way()
            assert disk_usage(tmp_path).free >= photos.RESERVE_BYTES
            kept.append([number for number in range(80) if store.photo(str(number))])
    assert kept[0][-1] == kept[1][-1] == 79
    assert 0 < kept[0][0] < kept[1][0]


def test_a_full_disk_asks_for_room_before_a_move_goes_unsaved(rig):
    rig.journal._db.execute("PRAGMA max_page_count = 1")
    rig.journal.make_room = lambda: rig.journal._db.execute("PRAGMA max_page_count = 9999")
    for _ in range(8):
        rig.type(f"{HAND}; {OTHER_HAND}")
        assert not rig.session.snapshot.faults


def test_the_rows_on_both_sides_of_a_torn_page_are_salvaged(tmp_path):
    format_ = database.Format("rows.db", [["CREATE TABLE numbers (number INTEGER, padding TEXT)"]])
    with closing(database.open_to_write(tmp_path / "old.db", format_, durable=False)) as db, db:
        db.executemany("INSERT INTO numbers VALUES (?, ?)", [(n, f"row {n} ".ljust(900)) for n in range(20)])
    data = bytearray((tmp_path / "old.db").read_bytes())
    page = data.find(b"row 9 ") // 4096 * 4096
    spared = [n for n in range(20) if b"row %d " % n not in data[page : page + 4096]]
    data[page : page + 8] = b"\xff" * 8
    (tmp_path / "old.db").write_bytes(data)
    with closing(database.open_to_write(tmp_path / "new.db", format_, durable=False)) as db:
        database.salvage(tmp_path / "old.db", db, format_)
        assert [number for (number,) in db.execute("SELECT number FROM numbers")] == spared


@pytest.mark.parametrize(
    ("spoilt", "listed", "opens"),
    [
        ("dice = 'dominoes'", True, False),
        ("sets = '3'", True, False),
        ("lying = 'x'", True, True),
        ("summary = json_set(summary, '$.winner', 2)", False, True),
        ("summary = json_set(summary, '$.score', json('[0]'))", False, True),
    ],
)
def test_damage_to_one_column_loses_no_more_than_it_must(tmp_path, spoilt, listed, opens):
    with closing(Journal(tmp_path)) as journal:
        journal.store(replace(match_after(HAND), league=True))
    change(tmp_path, f"UPDATE matches SET {spoilt}")
    archive = Archive(tmp_path)
    assert (len(archive.listed()), len(archive.live_since("", 9))) == (listed, opens)


@pytest.mark.parametrize("number", [2, 2**63, -(2**70)])
def test_a_match_that_is_not_there_is_refused_by_its_number(tmp_path, number):
    with closing(Journal(tmp_path)) as journal:
        journal.store(match_after(HAND))
        with pytest.raises(Refused) as refusal:
            journal.archive.numbered(number)
    assert refusal.value.message == say("no-such-match", id=str(number))


@pytest.mark.parametrize(("number", "fault"), [(errno.ENOSPC, "disk-full"), (errno.EIO, "disk-failed")])
def test_a_disk_that_will_not_take_a_new_journal_says_whether_it_is_full(
    tmp_path, monkeypatch, number, fault
):
    def refuse(*_):
        raise OSError(number, "")

    with closing(Journal(tmp_path)) as journal:
        monkeypatch.setattr(Path, "write_bytes", refuse)
        journal.store(match_after(HAND))
        assert (journal.fault.key, journal.news) == (fault, None)
