"""`cacho play`: referees from the keyboard, a film, a folder, a camera, a phone, or taps on the page."""

import os
import sys
from collections.abc import Iterator

from device.cli import feeds
from device.cli.choices import setup_and_equipment
from device.cli.console import Console, lines_of
from device.cli.running import Source, run_match
from device.journal.archive import Archive
from device.match import events
from device.service.camera_events import CameraEvents
from device.service.parts import Part
from device.service.runtime import Runtime
from device.service.watchdog import Watchdog
from rules.rulings import Message, Refused, say
from vision.errors import VisionError
from vision.sources.cameras import Camera
from vision.sources.phone import Phone


def _typed() -> Iterator[events.Event]:
    # Not sys.stdin: a thread that waits on it holds a lock that Python needs in order to exit.
    with open(sys.stdin.fileno(), encoding="utf-8-sig", errors="replace", closefd=False) as lines:
        yield from map(events.Typed, lines_of(lines))


def _keyboard() -> Source:
    def start(runtime: Runtime, _: CameraEvents) -> None:
        runtime.feed(_typed(), joined=False)

    attended = sys.stdin.isatty()
    note = say("keyboard-help") if attended else None
    return Source(start, live=True, page=attended, panel_in_terminal=False, note=note)


def _tapping(why: Message) -> Source:
    return Source(lambda *_: None, live=True, page=True, note=why)


def _recording(console: Console, source: str) -> Source:
    frames = feeds.recording(source)

    def start(runtime: Runtime, camera_events: CameraEvents) -> None:
        runtime.feed(camera_events.film(frames))

    return Source(start, live=False, page=False, framing=feeds.framing(console))


def _camera(console: Console) -> Source:
    connect = feeds.connector(console)
    # The service waits for a camera. Someone at a terminal would rather be told.
    try:
        opened: list[Camera] = [] if Watchdog(os.environ).supervised else [connect()]
    except VisionError as error:
        if error.key == "camera-missing" and sys.stdin.isatty() and sys.stdout.isatty():
            return _tapping(say("no-camera-so-tap"))
        raise

    def start(runtime: Runtime, camera_events: CameraEvents) -> None:
        runtime.watch(
            Part("camera", lambda: opened.pop() if opened else connect(), runtime.send), camera_events
        )

    return Source(start, live=True, page=True, framing=feeds.framing(console), camera=True)


def _phone(console: Console) -> Source:
    phone = Phone(feeds.lens(console))

    def start(runtime: Runtime, camera_events: CameraEvents) -> None:
        runtime.watch(Part("camera", lambda: phone, runtime.send, retry_s=0), camera_events)

    return Source(start, live=True, page=True, framing=feeds.framing(console), camera=True, phone=phone)


def _check_flags(console: Console) -> None:
    """A mistake in them is named before a missing camera is. They may suit only the game last played."""
    try:
        setup_and_equipment(console)
    except Refused:
        if console.args.game or not (last := Archive(console.data).last_live()):
            raise
        setup_and_equipment(console, last.setup.game.name)


def play(console: Console) -> int:
    _check_flags(console)
    source = feeds.source_of(console)
    if source == "keyboard":
        return run_match(console, _keyboard())
    if source == "none":
        return run_match(console, _tapping(say("tap-on-the-page")))
    if source == "phone":
        return run_match(console, _phone(console))
    return run_match(console, _camera(console) if feeds.is_camera(source) else _recording(console, source))
