"""`cacho backup` and `cacho restore`."""

import os
import tempfile
from pathlib import Path

from device.cli.console import Console
from device.service import backup as backups
from device.service import settings
from rules.rulings import Refused, say


def backup(console: Console) -> int:
    """Under another name until it is whole, and never over another file."""
    path: Path = console.args.zip
    try:
        if path.exists():
            raise Refused("file-exists", file=str(path))
        with tempfile.TemporaryDirectory(prefix=".backup-", dir=path.parent) as scratch:
            unfinished = Path(scratch) / path.name
            unfinished.touch(0o600)  # it has the pictures, and may have a camera's password
            with unfinished.open("wb") as file:
                settings_file = settings.file_in_use(console.args.config)
                backups.write(file, console.data, settings_file, passwords="kept", scratch=Path(scratch))
                file.flush()
                os.fsync(file.fileno())
            unfinished.rename(path)
    except OSError as error:
        raise Refused("file-unwritable", file=str(path), why=error.strerror or "") from error
    console.out({"file": str(path)}, say("backup-made", file=str(path)))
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
