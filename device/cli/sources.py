"""Turns --source and the camera settings into frames."""

import time
from collections.abc import Generator, Iterator
from contextlib import closing
from itertools import chain
from pathlib import Path

from device.cli.console import Console
from device.journal.match import Equipment
from device.service import camera_choice
from rules.setup import GAMES
from vision.errors import VisionError
from vision.sources import addresses, photos, recorded
from vision.sources.recorded import Frame, Framing
from vision.table import DiceKind


def chosen_on_the_page(console: Console) -> str | None:
    return camera_choice.load(console.data, console.settings.camera).source


def source_of(console: Console) -> str:
    flag = getattr(console.args, "source", None)
    return str(flag or chosen_on_the_page(console) or console.settings.camera.source)


def is_camera(source: str) -> bool:
    """Whether this process opens the source as a camera: on the Pi's ribbon, on USB or on the network."""
    return (
        source == "camera"
        or addresses.is_address(source)
        or source.startswith(("/dev/video", "/dev/v4l/"))
        or (source.isdecimal() and len(source) < 4)
    )


def live_source(console: Console, name: str) -> camera_choice.CameraSource:
    return camera_choice.CameraSource.named(name, camera_choice.lens_of(console.settings.camera))


def framing(console: Console) -> Framing:
    camera = console.settings.camera
    return Framing(camera.turn, camera.mirror, camera.area)


def recording(source: str) -> Iterator[Frame]:
    """Reads the first frame at once, so that a bad file is refused before a match is begun."""
    path = Path(source)
    if path.is_dir():
        frames = recorded.folder(path)
    elif photos.is_film(path):
        frames = recorded.film(path)
    else:
        raise VisionError("file-not-film", file=source)
    return chain([next(frames)], frames)


def frames(console: Console) -> Generator[Frame, None, None]:
    """The source's frames, for `doctor`, `teach` and `record`. Unlike play, they stop at the first fault."""
    source = source_of(console)
    if source == "phone":
        raise VisionError("phone-only-play")
    connect = live_source(console, source).connect if is_camera(source) else None
    if connect is None:
        yield from recording(source)
        return
    with closing(connect()) as camera:
        while True:
            yield Frame(camera.frame(time.monotonic()).image, time.monotonic())


def dice_kind(console: Console) -> DiceKind:
    play = console.settings.play
    kind: DiceKind = console.args.dice or (
        Equipment.usual(GAMES[play.game]).dice if play.dice == "usual" else play.dice
    )
    return kind
