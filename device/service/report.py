"""One match as a zip, with all that is needed to reproduce its rulings.

It never has the table's code, the certificate or a camera's address.
"""

import platform
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import IO
from zipfile import ZIP_DEFLATED, ZipFile

import msgspec

from device.journal import export
from device.journal.archive import BAD_DATA
from device.journal.match import Match
from device.journal.photos import PhotoStore
from device.match import rerun
from device.referee.evidence import Corrected, Evidence
from device.service import backup
from device.text import Words
from rules.notation import record
from rules.rulings import Message, Refused, say

_MANIFEST, _RECORD, _EVIDENCE = "cacho-report.json", "match.cacho", "evidence.jsonl"
_MOST_EVIDENCE_BYTES = 10**8


class Manifest(msgspec.Struct):
    version: int = 1
    made_by: str = ""
    photographs: list[str] = []  # their names in the zip
    replays: list[str] = []  # each a folder of frames

    @property
    def said(self) -> Message:
        return say("report-holds", photographs=len(self.photographs), replays=len(self.replays))


def write(
    file: IO[bytes], match: Match, photos: PhotoStore, data: Path, settings_file: Path | None, words: Words
) -> Manifest:
    from importlib.metadata import version  # slow to import

    manifest = Manifest(
        made_by=f"cacho {version('cacho')}, Python {platform.python_version()}, {platform.platform()}"
    )
    with ZipFile(file, "w", ZIP_DEFLATED, strict_timestamps=False) as report:
        report.writestr(_RECORD, export.as_notation(match, words))
        report.writestr("rulings.csv", export.as_csv(match, words).encode("utf-8-sig"))
        report.writestr(_EVIDENCE, _evidence(match, photos))
        for name, content in _pictures(match, photos, manifest):
            report.writestr(name, content)
        if settings_file:
            report.writestr("settings.toml", backup.without_addresses(settings_file))
        for taught in data.glob(f"taught-{match.equipment.dice}.npz"):
            report.write(taught, taught.name)
        report.writestr(_MANIFEST, msgspec.json.format(msgspec.json.encode(manifest)))
        about = words(manifest.said), words("report-about"), "", *manifest.photographs, *manifest.replays
        report.writestr(words("report-read-me"), "\n".join(about) + "\n")
    return manifest


def _evidence(match: Match, photos: PhotoStore) -> bytes:
    """The match's evidence as JSON Lines.

    A follower's run is left out if its first lines were deleted to make room for newer pictures, since it
    cannot be replayed.
    """
    whole = [lines for lines in photos.evidence(match.key) if lines.startswith(b'{"is":"Begun"')]
    # A correction made after the match left the table reached no follower, so it is added here.
    late = whole and match.log.entries and match.log.entries[-1].cause not in ("play", "revision")
    return b"".join([*whole, rerun.as_line(Corrected(match.played))] if late else whole)


def _pictures(match: Match, photos: PhotoStore, manifest: Manifest) -> Iterator[tuple[str, bytes | str]]:
    """The pictures of every move, undone ones included, named by move and time. Adds each to `manifest`."""
    numbers: dict[str, int] = {}
    for entry in match.log.entries:
        for number, one in enumerate(entry.played, entry.keep + 1):
            numbers.setdefault(one.photo or "", number)
    for photo, number in numbers.items():
        if not (found := photo and photos.photo(photo)):
            continue
        name = f"pictures/move-{number:03}-at-{photo.rpartition('-')[2]}ms"
        manifest.photographs.append(f"{name}.jpg")
        yield from zip((f"{name}.jpg", f"{name}.json"), found, strict=True)
        if clip := photos.replay(photo):
            manifest.replays.append(f"{name}/")
            yield from ((f"{name}/{before_ms:05}ms-before.jpg", jpeg) for before_ms, jpeg in clip)


@dataclass(frozen=True)
class Report:
    record: record.Record  # the match as it stood, with the table's corrections
    evidence: list[rerun.Begun | Evidence]  # none if it was imported, or played under an older release


def read(file: Path) -> Report:
    try:
        with ZipFile(file) as report:
            manifest = msgspec.json.decode(report.read(_MANIFEST), type=Manifest)
            if manifest.version > Manifest().version:
                raise Refused("backup-newer", file=str(file))
            if max(report.getinfo(name).file_size for name in (_RECORD, _EVIDENCE)) > _MOST_EVIDENCE_BYTES:
                raise ValueError("it is too big")
            return Report(record.read(report.read(_RECORD).decode()), [*rerun.read(report.read(_EVIDENCE))])
    except (*backup.UNREADABLE_ZIP, *BAD_DATA) as error:
        if isinstance(error, Refused) and error.message.key == "backup-newer":
            raise
        raise Refused("report-damaged", file=str(file)) from error
