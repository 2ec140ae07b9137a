import io
import sqlite3
import zipfile
from contextlib import closing
from pathlib import Path

import pytest

from device.service import backup, settings

HAND = "1 throws 66612; 2 throws 22346; decide"
SETTINGS = '[camera]\nfps = 10\nsource = "rtsp://admin:secreto@127.0.0.1/a"\n# was http://cam/?pwd=secreto\n'


def files_under(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


@pytest.fixture
def made(rig, cacho, tmp_path):
    """A backup, made while the referee runs and its moves are still in the write-ahead log."""
    settings.users_file().parent.mkdir(parents=True)
    settings.users_file().write_text(SETTINGS)
    rig.type(HAND)
    rig.play("L throws 12345")
    rig.photos.flush()
    for name in ("taught-pips.npz", "table-code", "certificate.pem", "camera.json"):
        (rig.journal.folder / name).write_text(name)
    assert cacho("backup", tmp_path / "respaldo ñ.zip").status == 0
    return tmp_path / "respaldo ñ.zip"


def test_a_backup_brings_everything_to_another_machine(made, rig, cacho, tmp_path, monkeypatch):
    before, photo = cacho("history", "--json").lines, rig.session.match.played[-1].photo
    monkeypatch.setenv("CACHO_DATA", str(tmp_path / "other" / "data"))
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "other"))
    assert cacho("restore", made, "--json").lines[0]["aside"] is None
    assert cacho("history", "--json").lines == before != []
    assert settings.users_file().read_text() == SETTINGS
    data = settings.data_folder()
    assert type(rig.photos)(data, 0).photo(photo) == rig.photos.photo(photo) is not None
    assert {path.name for path in data.glob("[ct]*")} == {"taught-pips.npz"}


def test_restoring_sets_the_present_data_aside_and_waits_for_no_referee(made, rig, cacho, monkeypatch):
    rig.type("2 throws 11111; decide")
    settings.users_file().write_text("not settings")
    assert "another cacho" in cacho("restore", made).err
    rig.close()
    asides = [Path(cacho("restore", made, "--json").lines[0]["aside"]) for _ in range(2)]
    assert [(aside / "settings.toml").read_text() for aside in asides] == ["not settings", SETTINGS]
    assert len(cacho("history", "--json").lines[0]["hands"]) == 1
    monkeypatch.setenv("CACHO_DATA", str(asides[0]))
    assert len(cacho("history", "--json").lines[0]["hands"]) == 2


def test_a_backup_never_replaces_a_file(made, cacho):
    before = made.read_bytes()
    assert ("already exists" in cacho("backup", made).err, made.read_bytes()) == (True, before)


def test_the_backup_for_the_page_has_no_password(made):
    backup.write(file := io.BytesIO(), settings.data_folder(), settings.users_file(), passwords="left out")
    assert zipfile.ZipFile(file).read("settings.toml") == b"[camera]\nfps = 10\n"


def holding(name, content):
    def spoil(path):
        with zipfile.ZipFile(path) as old:
            members = {member: old.read(member) for member in old.namelist()}
        members[name] = content(members.get(name)) if callable(content) else content
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as new:
            for member, data in members.items():
                if data is not None:
                    new.writestr(member, data)

    return spoil


def from_the_future(journal):
    with closing(sqlite3.connect(":memory:")) as db:
        db.deserialize(journal)
        db.execute("PRAGMA user_version = 99")
        return db.serialize()


def test_a_bad_backup_gets_one_line_and_changes_nothing(made, rig, cacho, tmp_path):
    rig.close()
    whole = made.read_bytes()
    for spoil, said in [
        (lambda path: path.write_bytes(whole[:-99]), "damaged"),
        (lambda path: path.write_bytes(whole[:900] + bytes(99) + whole[999:]), "damaged"),
        (lambda path: path.write_bytes(b""), "damaged"),
        (Path.unlink, "cannot be read"),
        (holding("cacho-backup.json", None), "not a backup"),
        (holding("cacho-backup.json", "[]"), "damaged"),
        (holding("cacho-backup.json", '{"version": 2}'), "newer release"),
        (holding("journal.db", from_the_future), "newer release"),
        (holding("journal.db", lambda db: db[:4096] + b"\xff" * (len(db) - 4096)), "damaged"),
        (holding("settings.toml", "fps = "), "damaged"),
        (holding("photos.db", bytes(30 * 10**6)), "too large"),
        (holding("../journal.db", "x"), "holds ../journal.db"),
        (holding(str(tmp_path / "outside"), "x"), "which no backup does"),
        (holding("..\\taught-pips.npz", "x"), "which no backup does"),
    ]:
        made.write_bytes(whole)
        spoil(made)
        before, ran = files_under(tmp_path), cacho("restore", made)
        assert (ran.status, ran.err.count("\n"), said in ran.err) == (2, 1, True), ran.err
        assert files_under(tmp_path) == before


def test_a_restore_that_fails_at_its_last_step_is_undone(made, rig, cacho, tmp_path):
    rig.close()
    before = files_under(tmp_path)
    assert "cannot be written" in cacho("restore", made, "--config", made / "settings.toml").err
    assert files_under(tmp_path) == before
