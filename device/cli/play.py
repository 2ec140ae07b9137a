"""`cacho play`: referees from the keyboard, a film, a folder, a camera, a phone, or taps on the page."""

import os
import sys
from collections.abc import Iterator
from dataclasses import replace

from device.cli import sources
from device.cli.console import Console, lines_of
from device.cli.running import PlayInput, run_match
from device.cli.what_to_play import setup_and_equipment
from device.journal.archive import Archive
from device.match import events
from device.service import camera_choice
from device.service.camera_events import CameraEvents
from device.service.runtime import Runtime
from device.service.settings import Camera
from device.service.watchdog import Watchdog
from rules.rulings import Message, Refused, say
from vision.errors import VisionError


def _typed() -> Iterator[events.Event]:
    # Not sys.stdin: a thread that waits on it holds a lock that Python needs in order to exit.
    with open(sys.stdin.fileno(), encoding="utf-8-sig", errors="replace", closefd=False) as lines:
        yield from map(events.Typed, lines_of(lines))


def _keyboard() -> PlayInput:
    def start(runtime: Runtime, _: CameraEvents) -> None:
        runtime.feed(_typed(), joined=False)

    attended = sys.stdin.isatty()
    note = say("keyboard-help") if attended else None
    return PlayInput(start, live=True, page=attended, panel_in_terminal=False, note=note)


def _recording(console: Console, source: str) -> PlayInput:
    frames = sources.recording(source)

    def start(runtime: Runtime, camera_events: CameraEvents) -> None:
        runtime.feed(camera_events.film(frames))

    return PlayInput(start, live=False, page=False, framing=sources.framing(console))


def _at_the_table(
    console: Console, first: camera_choice.CameraSource, note: Message | None = None
) -> PlayInput:
    choice = camera_choice.CameraChoice(console.data, console.settings.camera, first)
    return PlayInput(None, live=True, page=True, framing=sources.framing(console), choice=choice, note=note)


def _camera(console: Console, source: camera_choice.CameraSource) -> PlayInput:
    """A camera that fails to open ends the command, except in the service or when the page chooses it.

    In those cases play starts, and waits for the camera.
    """
    connect, on_the_page = source.connect, console.args.welcome or sources.chosen_on_the_page(console)
    if (
        not connect
        or source.phone
        or Watchdog(os.environ).supervised
        or (on_the_page and not console.args.source)
    ):
        return _at_the_table(console, source, None if connect else say("tap-on-the-page"))
    try:
        opened = [connect()]
    except VisionError as error:
        if error.key == "camera-missing" and sys.stdin.isatty() and sys.stdout.isatty():
            return _at_the_table(console, sources.live_source(console, "none"), say("no-camera-so-tap"))
        raise
    return _at_the_table(console, replace(source, connect=lambda: opened.pop() if opened else connect()))


def _check_flags(console: Console) -> None:
    """Reports bad flags before a camera is opened. Flags that suit the last game played are not bad."""
    try:
        setup_and_equipment(console)
    except Refused:
        if console.args.game or not (last := Archive(console.data).last_live()):
            raise
        setup_and_equipment(console, last.setup.game.name)


def play(console: Console) -> int:
    _check_flags(console)
    source = sources.source_of(console)
    if source == "keyboard":
        return run_match(console, _keyboard())
    if console.args.welcome and source == Camera().source and not sources.chosen_on_the_page(console):
        # A laptop's own camera faces its user, so it stays off until it is chosen on the page.
        return run_match(
            console, replace(_at_the_table(console, sources.live_source(console, "none")), first_run=True)
        )
    if source in ("none", "phone") or sources.is_camera(source):
        return run_match(console, _camera(console, sources.live_source(console, source)))
    return run_match(console, _recording(console, source))
