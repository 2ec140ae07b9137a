"""Turns --source and the camera settings into frames."""

import time
from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from functools import partial
from itertools import chain
from pathlib import Path

from device.cli.console import Console
from device.journal.match import Equipment
from rules.setup import GAMES
from vision.errors import VisionError
from vision.sources import addresses, cameras, photos, recorded, streams
from vision.sources.cameras import Camera
from vision.sources.recorded import Frame, Framing
from vision.table import DiceKind


def source_of(console: Console) -> str:
    return str(getattr(console.args, "source", None) or console.settings.camera.source)


def is_camera(source: str) -> bool:
    """One that this process opens: on the Pi's ribbon, on USB, or on the network."""
    return (
        source == "camera"
        or addresses.is_address(source)
        or source.startswith(("/dev/video", "/dev/v4l/"))
        or (source.isdecimal() and len(source) < 4)
    )


def lens(console: Console) -> cameras.Lens:
    camera = console.settings.camera
    return cameras.Lens(camera.width, camera.fps, camera.mains_hz)


def connector(console: Console) -> Callable[[], Camera]:
    source = source_of(console)
    if addresses.is_address(source):
        return partial(streams.Stream, addresses.Address(source), lens(console))
    return partial(cameras.connect, source, lens(console))


def framing(console: Console) -> Framing:
    camera = console.settings.camera
    return Framing(camera.turn, camera.mirror, camera.area)


def recording(source: str) -> Iterator[Frame]:
    """Opens it now, so that a bad file is refused before a match is begun for it."""
    path = Path(source)
    if path.is_dir():
        frames = recorded.folder(path)
    elif photos.is_film(path):
        frames = recorded.film(path)
    else:
        raise VisionError("file-not-film", file=source)
    return chain([next(frames)], frames)


def frames(console: Console) -> Generator[Frame, None, None]:
    """For the commands that do one thing with a source, and stop at its first fault."""
    if source_of(console) == "phone":
        raise VisionError("phone-only-play")
    if not is_camera(source_of(console)):
        yield from recording(source_of(console))
        return
    with closing(connector(console)()) as camera:
        while True:
            yield Frame(camera.frame(time.monotonic()).image, time.monotonic())


def dice_kind(console: Console) -> DiceKind:
    play = console.settings.play
    kind: DiceKind = console.args.dice or (
        Equipment.usual(GAMES[play.game]).dice if play.dice == "usual" else play.dice
    )
    return kind
