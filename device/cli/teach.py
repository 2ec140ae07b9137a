"""`cacho teach`: learns the table's own dice, from photos or from a camera."""

from pathlib import Path

from device.cli import sources
from device.cli.console import BAD_INPUT, Console
from device.match import events
from device.service.camera_events import CameraEvents, CameraTask
from device.service.files import writing_to
from rules.rulings import Refused, say
from vision.reading import teach as lessons
from vision.reading.reader import Reader
from vision.sources import photos, recorded
from vision.table import DiceKind


def _from_photos(console: Console, kind: DiceKind, folder: Path) -> int:
    """An unusable photo ends the lesson, since it cannot be retaken.

    A repeated photo is skipped if enough others remain.
    """
    lesson, reader, framing = lessons.Lesson(kind), Reader(kind), sources.framing(console)
    files, asked = recorded.files_in(folder, photos.ENDINGS), None
    for done, file in enumerate(files, 1):
        face, number = lesson.face, lesson.number
        if face and face != asked:
            console.out({"event": "show", "face": face}, say("teach-show", face=face, number=number))
        image, asked = framing.apply(photos.load(file)), face
        fault = lesson.take(image, reader.read(image).dice)
        if fault == "repeated" and len(files) - done > 6 - number:
            console.complain(say("teach-skipped", file=str(file)))
        elif face is None:
            raise Refused("teach-extra", file=str(file))
        elif fault:
            raise Refused("teach-refused", file=str(file), face=face, why=fault)
    if lesson.face:
        raise Refused("teach-unfinished")
    lesson.finish(console.data)
    console.out({"event": "taught", "dice": kind}, say("teach-done"))
    return 0


def _from_frames(console: Console, kind: DiceKind) -> int:
    camera_events = CameraEvents(lambda: CameraTask(kind, lesson=0), console.data, sources.framing(console))
    over = False
    for frame in sources.frames(console):
        for event in camera_events.see(frame):
            if isinstance(event, events.Prompt) and not event.message:
                over = True
            elif isinstance(event, events.Prompt) and event.message:
                console.out({"event": "show", "face": event.message.args["face"]}, event.message)
            elif isinstance(event, events.News) and over:
                if event.message.key != "teach-done":
                    console.complain(event.message)
                    return BAD_INPUT
                console.out({"event": "taught", "dice": kind}, event.message)
                return 0
    raise Refused("teach-unfinished")


def teach(console: Console) -> int:
    kind = sources.dice_kind(console)
    if console.args.forget:
        with writing_to(console.data):
            lessons.forget(console.data, kind)
        console.out({"event": "forgotten", "dice": kind}, say("teach-forgotten"))
        return 0
    source = sources.source_of(console)
    if not sources.is_camera(source) and Path(source).is_dir():
        return _from_photos(console, kind, Path(source))
    return _from_frames(console, kind)
