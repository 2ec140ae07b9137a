"""The versions of the databases that this release can open."""

from pathlib import Path

from device.journal import archive, database, photos

VERSIONS = {archive.FILE: len(archive.MIGRATIONS), photos.FILE: len(photos.MIGRATIONS)}


def refuse_if_newer(data: Path) -> None:
    for name, version in VERSIONS.items():
        database.refuse_if_newer(data / name, version)
