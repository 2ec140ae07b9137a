"""Lets one process at a time change the data folder."""

from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout

from rules.rulings import Refused


def take(folder: Path) -> BaseFileLock:
    """Raises `Refused` if another process holds the lock. The system releases it if this process dies."""
    folder.mkdir(parents=True, exist_ok=True)
    # The lock has its folder's permissions, so that the service and users in its group can take it.
    lock = FileLock(folder / "writer.lock", mode=folder.stat().st_mode & 0o664, thread_local=False)
    try:
        lock.acquire(blocking=False)
    except Timeout:
        raise Refused("journal-busy", folder=str(folder)) from None
    return lock
