"""Lets one process at a time change the data folder."""

from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout

from rules.rulings import Refused


def take(folder: Path) -> BaseFileLock:
    """The system releases it if the process dies. Raises `Refused` if another holds it."""
    folder.mkdir(parents=True, exist_ok=True)
    # As open as its folder, so that the service and the shell users in its group can both take it.
    lock = FileLock(folder / "writer.lock", mode=folder.stat().st_mode & 0o664, thread_local=False)
    try:
        lock.acquire(blocking=False)
    except Timeout:
        raise Refused("journal-busy", folder=str(folder)) from None
    return lock
