"""`cacho read`: the dice in photos, films and folders of them."""

import os
import sys
from collections.abc import Iterator, Sequence
from itertools import count
from pathlib import Path
from typing import Any

import cv2

from device.cli.console import BAD_INPUT, Console, escaped
from device.service.files import writing_to
from device.text import message_of
from rules.rulings import say
from vision.errors import VisionError
from vision.image import Image
from vision.reading import teach
from vision.reading.annotate import annotated
from vision.reading.reader import Reader
from vision.sources import addresses, photos, recorded
from vision.table import DiceKind, Die, StillTable
from vision.tracking.watcher import Watcher

_FILM_ENDINGS = {".mp4", ".m4v", ".mov", ".avi", ".mkv", ".webm", ".h264"}


def as_json(dice: Sequence[Die]) -> list[dict[str, Any]]:
    return [
        {
            "face": die.face,
            "x": round(die.x),
            "y": round(die.y),
            "size": round(die.size),
            "confidence": round(die.confidence, 4),
            "sure": die.sure,
            "doubt": die.doubt,
        }
        for die in dice
    ]


def _readings(path: Path, reader: Reader) -> Iterator[tuple[Image, StillTable, int | None]]:
    if not photos.is_film(path):
        image = photos.load(path)
        reading = reader.read(image)
        height, width = image.shape[:2]
        yield image, StillTable(0, width, height, reading.dice, uncounted=bool(reading.uncounted)), None
        return
    watcher, last = Watcher(reader), (set[Die](), False)
    for frame in recorded.film(path):
        table = watcher.watch(frame.image, frame.time)
        if table and (seen := ({*table.dice, *table.hidden}, table.uncounted)) != last:
            last = seen
            yield frame.image, table, frame.number


def _save(folder: Path, name: str, picture: Image) -> None:
    """Never overwrites a file, which might be the original photo."""
    with writing_to(folder):
        folder.mkdir(parents=True, exist_ok=True)
        path = next(p for n in count(1) if not (p := folder / f"{name}{f'-{n}' * (n > 1)}.jpg").exists())
        path.write_bytes(cv2.imencode(".jpg", picture)[1].tobytes())


def _doubts(table: StillTable) -> dict[str, str]:
    """Each reason why a reading is not sure, with the faces that it applies to."""
    reasons = dict.fromkeys(die.doubt for die in table.dice if die.doubt)
    if not table.sure and not reasons:
        return {"covered" if table.hidden else "uncounted": ""}
    return {why: " ".join(f"{die.face}?" for die in table.dice if die.doubt == why) for why in reasons}


def _report(console: Console, given: str, reader: Reader) -> None:
    for image, table, frame in _readings(Path(given), reader):
        dice, sure = table.dice, table.sure
        where = {} if frame is None else {"frame": frame}
        doubts = [
            {"doubt": why, "text": console.words("doubt", why=why, faces=faces, dice=reader.kind)}
            for why, faces in _doubts(table).items()
        ]
        text = None
        if not console.args.json:
            line = console.words(
                "reading",
                file=escaped(given if frame is None else f"{given} #{frame}"),
                faces=" ".join(die.face + "?" * (not die.sure) for die in dice),
                count=len(dice),
                sure=str(sure),
            )
            text = "\n  ".join([line, *(doubt["text"] for doubt in doubts)])
        console.out({"file": given, **where, "dice": as_json(dice), "sure": sure, "doubts": doubts}, text)
        if console.args.annotate:
            _save(
                console.args.annotate,
                Path(given).stem + ("" if frame is None else f"-{frame:05}"),
                annotated(image, dice),
            )


def read(console: Console) -> int:
    kind: DiceKind = console.args.dice or "pips"
    reader, status = Reader(kind, teach.load(console.data, kind)), 0
    for given in console.args.paths:
        files = [given]
        if folder := os.path.isdir(given):  # noqa: PTH112 - never raises, whatever the name
            try:
                files = [
                    f"{given.rstrip('/')}/{path.name}"
                    for path in recorded.files_in(Path(given), photos.ENDINGS | _FILM_ENDINGS)
                ]
            except VisionError as error:
                files, status = [], BAD_INPUT
                console.complain(message_of(error))
        for number, file in enumerate(files, 1):
            if folder and sys.stderr.isatty():
                print(f"{number}/{len(files)}", end="\r", file=sys.stderr, flush=True)
            try:
                _report(console, file, reader)
            except VisionError as error:
                name = addresses.cut_short(file) if addresses.is_address(file) else file
                console.complain(say(error.key, **error.details | {"file": name}))
                status = BAD_INPUT
    return status
