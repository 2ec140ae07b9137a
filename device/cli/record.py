"""`cacho record`: saves each still table as a photo with its reading, as material for tests."""

import json
from contextlib import suppress
from itertools import islice

from device.cli import sources
from device.cli.console import Console
from device.cli.read import as_json
from device.journal.photos import as_jpeg
from device.match import events
from device.service.camera_events import CameraEvents, CameraTask
from device.service.files import writing_to
from rules.dice import in_order
from rules.rulings import Refused, say

VERSION = 1


def record(console: Console) -> int:
    folder, kind = console.args.folder, sources.dice_kind(console)
    camera_events = CameraEvents(lambda: CameraTask(kind), console.data, sources.framing(console))
    seen = (event for frame in sources.frames(console) for event in camera_events.see(frame))
    tables = (
        (event.table, event.image)
        for event in seen
        if isinstance(event, events.Seen)
        and event.image is not None
        and event.table.settled
        and not event.table.hidden
    )
    with writing_to(folder):
        if folder.exists() and any(folder.iterdir()):
            raise Refused("folder-taken", file=str(folder))
        with suppress(KeyboardInterrupt):
            for number, (table, image) in enumerate(islice(tables, console.args.tables), 1):
                name, faces = f"{number:03}.jpg", in_order(die.face for die in table.dice)
                line = {
                    "version": VERSION,
                    "file": name,
                    "kind": kind,
                    "faces": faces,
                    "dice": as_json(table.dice),
                }
                folder.mkdir(parents=True, exist_ok=True)
                (folder / name).write_bytes(as_jpeg(image, longest=max(image.shape)))
                with (folder / "readings.jsonl").open("a") as readings:
                    print(json.dumps(line), file=readings)
                console.out(line, say("recorded", file=name, faces=faces or "-"))
    console.note(console.words("record-done", folder=str(folder)))
    return 0
