"""`cacho play`: referees from the keyboard, a film, a folder, a camera or a phone."""

import os
import sys
from collections.abc import Iterator

from device.cli import feeds
from device.cli.choices import setup_and_equipment
from device.cli.console import Console
from device.cli.running import Source, run_match
from device.match import events
from device.service.camera_events import CameraEvents
from device.service.parts import Part
from device.service.runtime import Runtime
from device.service.watchdog import Watchdog
from vision.cameras import Camera
from vision.phone import Phone


def _typed() -> Iterator[events.Event]:
    # Not sys.stdin: a thread that waits on it holds a lock that Python needs in order to exit.
    with open(sys.stdin.fileno(), encoding="utf-8-sig", errors="replace", closefd=False) as lines:
        yield from map(events.Typed, lines)


def _keyboard(console: Console) -> Source:
    if sys.stdin.isatty():
        console.note(console.words("keyboard-help"))

    def start(runtime: Runtime, _: CameraEvents) -> None:
        runtime.feed(_typed(), joined=False)

    return Source(start, live=True, page=sys.stdin.isatty(), panel_in_terminal=False)


def _recording(console: Console, source: str) -> Source:
    frames = feeds.recorded(source)

    def start(runtime: Runtime, camera_events: CameraEvents) -> None:
        runtime.feed(camera_events.film(frames))

    return Source(start, live=False, page=False, framing=feeds.framing(console))


def _camera(console: Console) -> Source:
    connect = feeds.connector(console)
    # The service waits for a camera. Someone at a terminal would rather be told.
    opened: list[Camera] = [] if Watchdog(os.environ).supervised else [connect()]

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


def play(console: Console) -> int:
    setup_and_equipment(console)  # a mistake in the flags is named before a missing camera is
    source = feeds.source_of(console)
    if source == "keyboard":
        return run_match(console, _keyboard(console))
    if source == "phone":
        return run_match(console, _phone(console))
    return run_match(console, _camera(console) if feeds.is_camera(source) else _recording(console, source))
