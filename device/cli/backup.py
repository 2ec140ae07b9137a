"""`cacho backup`, `cacho restore` and `cacho report`."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import IO

from device.cli.console import Console
from device.cli.history import chosen_id
from device.journal.archive import Archive
from device.journal.photos import PhotoStore
from device.service import backup as backups
from device.service import report as reports
from device.service import settings
from device.service.files import writing_to
from rules.rulings import Refused, say


@contextmanager
def _new_file(path: Path) -> Iterator[IO[bytes]]:
    """Writes under a temporary name until the file is complete, and never overwrites a file."""
    with writing_to(path):
        if path.exists():
            raise Refused("file-exists", file=str(path))
        with tempfile.TemporaryDirectory(prefix=".cacho-", dir=path.parent) as scratch:
            unfinished = Path(scratch) / path.name
            unfinished.touch(0o600)  # it holds photographs, and perhaps a camera's password
            with unfinished.open("wb") as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            unfinished.rename(path)


def backup(console: Console) -> int:
    path, settings_file = console.args.zip, settings.file_in_use(console.args.config)
    with _new_file(path) as file:
        backups.write(file, console.data, settings_file, passwords="kept", scratch=Path(file.name).parent)
    console.out({"file": str(path)}, say("backup-made", file=str(path)))
    return 0


def report(console: Console) -> int:
    path, number, words = console.args.to, chosen_id(console), console.words
    match, settings_file = Archive(console.data).numbered(number), settings.file_in_use(console.args.config)
    with _new_file(path) as file, closing(PhotoStore(console.data, 0)) as photos:
        made = reports.write(file, match, photos, console.data, settings_file, words)
    listed = {"file": str(path), "id": number, "photographs": made.photographs, "replays": made.replays}
    console.out(listed, f"{words('backup-made', file=str(path))} {words(made.said)}")
    return 0


def restore(console: Console) -> int:
    path: Path = console.args.zip
    try:
        path.open("rb").close()
    except OSError as error:
        raise Refused("file-unreadable", file=str(path), why=error.strerror or "") from error
    try:
        settings_file = settings.file_in_use(console.args.config) or settings.users_file()
        aside = backups.restore(path, console.data, settings_file)
    except OSError as error:
        where = str(error.filename or console.data)
        raise Refused("file-unwritable", file=where, why=error.strerror or "") from error
    text = say("restored-aside" if aside else "restored", folder=str(aside or console.data))
    console.out({"folder": str(console.data), "aside": aside and str(aside)}, text)
    return 0
