"""`cacho teach`."""

from device.cli import feeds
from device.cli.console import BAD_INPUT, Console
from device.match import events
from device.service.camera_events import CameraEvents, Wanted
from rules.rulings import Refused, say
from vision import teach as lessons


def teach(console: Console) -> int:
    kind = feeds.dice_kind(console)
    if console.args.forget:
        try:
            lessons.forget(console.data, kind)
        except OSError as error:
            raise Refused("file-unwritable", file=str(console.data), why=error.strerror or "") from error
        console.out({"event": "forgotten", "dice": kind}, say("teach-forgotten"))
        return 0
    camera_events = CameraEvents(lambda: Wanted(kind, lesson=0), console.data, feeds.framing(console))
    over = False
    for frame in feeds.frames(console):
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
