"""All of the data and the settings as one zip, and back.

What belongs to this machine is left out: the table's code, the certificate, and the camera that was chosen.
"""

import os
import re
import shutil
import sqlite3
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from itertools import count
from lzma import LZMAError
from pathlib import Path
from typing import IO, Literal
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

import msgspec

from device.journal import database, formats, lock
from device.service import settings
from device.service.files import read_text
from device.text import cause_of
from rules.rulings import Refused
from vision.sources import addresses

_MANIFEST, _SETTINGS = "cacho-backup.json", "settings.toml"
_DATA_FILE = re.compile(r"(journal|photos)(-aside-[0-9]{1,9})?\.db(-wal|-shm)?|taught-[a-z]{1,20}\.npz")
_MOST_EXPANSION = 200  # times the zip's size. A journal packs about ten times smaller
_SMALL_BYTES = 10**7  # a backup that unpacks to less is accepted at any ratio
UNREADABLE_ZIP = (
    BadZipFile,
    zlib.error,
    LZMAError,
    EOFError,
    RuntimeError,
    ValueError,
    sqlite3.DatabaseError,
)


class _Manifest(msgspec.Struct):
    version: int = 1


def _data_files(data: Path) -> list[Path]:
    return sorted(path for path in data.glob("*") if _DATA_FILE.fullmatch(path.name))


# Making a backup


def write(
    file: IO[bytes],
    data: Path,
    settings_file: Path | None,
    passwords: Literal["kept", "left out"],
    scratch: Path | None = None,
) -> None:
    """Each database is copied as a consistent snapshot, even while play writes to it."""
    with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1, strict_timestamps=False) as backup:
        backup.writestr(_MANIFEST, msgspec.json.encode(_Manifest()))
        if settings_file and passwords == "kept":
            backup.write(settings_file, _SETTINGS)
        elif settings_file:
            backup.writestr(_SETTINGS, without_addresses(settings_file))
        for path in _data_files(data):
            if path.name in formats.BY_FILE:
                _add_database(backup, path, scratch)
            elif path.name.rpartition("-")[0] not in formats.BY_FILE:  # the copy includes -wal and -shm
                backup.write(path, path.name)


def _add_database(backup: ZipFile, path: Path, where: Path | None) -> None:
    with tempfile.TemporaryDirectory(dir=where) as scratch:
        copy = Path(scratch) / path.name
        try:
            if db := database.open_to_read(path, formats.BY_FILE[path.name]):
                with closing(db):
                    db.execute("VACUUM INTO ?", (str(copy),))
                backup.write(copy, path.name)
        except sqlite3.Error as error:
            if database.is_damage(error):
                raise Refused("journal-damaged", file=str(path)) from error
            raise Refused("file-unwritable", file=scratch, why=cause_of(error)) from error


def without_addresses(settings_file: Path) -> str:
    """The settings without any line that may hold a camera's password, or "" if one would remain."""
    text = read_text(settings_file)
    kept = "".join(row for row in text.splitlines(keepends=True) if addresses.censored(row) == row)
    try:
        return "" if addresses.is_address(str(settings.parse(kept).camera.source)) else kept
    except Refused:
        return ""


# Restoring a backup


def restore(file: Path, data: Path, settings_file: Path) -> Path | None:
    """Changes nothing until the whole backup is unpacked and checked.

    Returns the folder that the replaced files were moved to, if there were any.
    """
    nearest = next(folder for folder in (data.absolute(), *data.absolute().parents) if folder.exists())
    with tempfile.TemporaryDirectory(prefix=".restoring-", dir=nearest) as scratch:
        with _naming(file):
            _unpack(file, Path(scratch))
            _check(Path(scratch))
        held = lock.take(data)
        try:
            return _put_in_place(Path(scratch), data, settings_file)
        finally:
            held.release()


@contextmanager
def unpacked(file: Path) -> Iterator[Path]:
    """Unpacks and checks a backup in a temporary folder."""
    with tempfile.TemporaryDirectory() as scratch, _naming(file):
        _unpack(file, Path(scratch))
        _check(Path(scratch))
        yield Path(scratch)


@contextmanager
def _naming(file: Path) -> Iterator[None]:
    """Reports any fault inside the backup as a fault of the zip file itself."""
    try:
        yield
    except database.Newer as error:
        raise Refused("backup-newer", file=str(file)) from error
    except Refused as error:
        if error.message.key.startswith("backup-"):
            raise
        raise Refused("backup-damaged", file=str(file)) from error
    except UNREADABLE_ZIP as error:
        raise Refused("backup-damaged", file=str(file)) from error


def _unpack(file: Path, folder: Path) -> None:
    with ZipFile(file) as backup:
        names, size = backup.namelist(), sum(member.file_size for member in backup.infolist())
        plausible = max(_SMALL_BYTES, _MOST_EXPANSION * file.stat().st_size)
        if size > min(plausible, shutil.disk_usage(folder).free):
            raise Refused("backup-huge", file=str(file), size=size // 10**6)
        if _MANIFEST not in names:
            raise Refused("backup-foreign", file=str(file))
        if msgspec.json.decode(backup.read(_MANIFEST), type=_Manifest).version > _Manifest().version:
            raise Refused("backup-newer", file=str(file))
        for name in names:
            if name not in (_MANIFEST, _SETTINGS) and not _DATA_FILE.fullmatch(name):
                raise Refused("backup-stray", file=str(file), name=name)
        backup.extractall(folder)


def _check(folder: Path) -> None:
    for name, format_ in formats.BY_FILE.items():
        if db := database.open_to_read(folder / name, format_):
            with closing(db):
                if db.execute("PRAGMA quick_check").fetchall() != [("ok",)]:
                    raise sqlite3.DatabaseError(name)
    if (folder / _SETTINGS).exists():
        settings.load(folder / _SETTINGS)


def _put_in_place(restored: Path, data: Path, settings_file: Path) -> Path | None:
    """If a step fails, those before it are undone."""
    aside = next(path for n in count(1) if not (path := data / f"before-restore-{n}").exists())
    with ExitStack() as undo:

        def move(path: Path, folder: Path) -> None:
            undo.callback(path.rename(folder / path.name).rename, path)

        aside.mkdir()
        undo.callback(aside.rmdir)
        for path in _data_files(data):
            move(path, aside)
        for path in _data_files(restored):
            path.chmod(data.stat().st_mode & 0o660)  # the service may be another user, in the folder's group
            with path.open("r+b") as written:
                os.fsync(written.fileno())
            move(path, data)
        if (restored / _SETTINGS).exists():
            if settings_file.exists():
                undo.callback(Path(shutil.copy(settings_file, aside / _SETTINGS)).unlink)
            settings_file.parent.mkdir(parents=True, exist_ok=True)
            settings_file.touch(0o600)
            shutil.copyfile(restored / _SETTINGS, settings_file)  # keeps the file's owner and permissions
        undo.pop_all()
    if any(aside.iterdir()):
        return aside
    aside.rmdir()
    return None
