"""The whole device with all its threads, for the benchmarks that need it running."""

import queue
import time
from collections.abc import Callable
from pathlib import Path

from device.journal.match import Equipment, Match
from device.journal.photos import PhotoStore
from device.journal.writer import Journal
from device.match.announcer import Line
from device.match.session import Session, Wiring
from device.panel import panel
from device.panel.panel import MOCK, Drivers, Panel
from device.service.camera_events import CameraEvents
from device.service.runtime import Runtime
from device.service.settings import Settings
from device.text import Words
from device.web.app import Table
from device.web.gate import Gate
from device.web.server import serve
from rules.setup import Setup
from vision.sources import Framing

PHOTOS_MB = 20


class Device:
    def __init__(
        self,
        folder: Path,
        setup: Setup,
        drivers: Drivers = MOCK,
        clock: Callable[[], float] = time.monotonic,
        tell: Callable[[Line], None] = lambda _: None,
    ) -> None:
        self.runtime, self.camera_events = Runtime(clock), CameraEvents("pips", None, Framing())
        self.journal, self.photos = Journal(folder), PhotoStore(folder, PHOTOS_MB * 10**6)
        self.session = Session(
            Match.new(setup, Equipment(), league=True), Words("en"), Wiring(self.journal, self.photos, tell)
        )
        self.panel = Panel(Settings(), drivers, lambda: self.session.snapshot, self.runtime.offer)
        self.runtime.every("lights", panel.LIGHTS_STEP_S, self.panel.step_lights)
        self.runtime.every("screen", panel.SCREEN_STEP_S, self.panel.step_screen)
        table = Table(
            lambda: self.session.snapshot,
            self.runtime.offer,
            self.panel,
            self.camera_events,
            self.journal.archive,
            self.photos,
            Gate(folder),
        )
        announced = queue.Queue()
        self.runtime.spawn("web", lambda: serve(table, "127.0.0.1", 0, self.runtime.stopping, announced.put))
        self.address = announced.get().address

    def __enter__(self) -> "Device":
        return self

    def __exit__(self, *_: object) -> None:
        for part in (self.runtime, self.panel, self.session, self.photos, self.journal):
            part.close()
