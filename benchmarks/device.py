"""The whole device with all its threads, for the benchmarks that need it running."""

import queue
import time
from collections.abc import Callable
from pathlib import Path

from device.announcer import Line
from device.eyes import Eyes
from device.journal.album import Album
from device.journal.match import Kit, Match
from device.journal.writer import Journal
from device.panel import panel
from device.panel.panel import MOCK, Drivers, Panel
from device.runtime import Runtime
from device.session import Session, Wiring
from device.settings import Settings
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
        self.runtime, self.eyes = Runtime(clock), Eyes("pips", None, Framing())
        self.journal, self.album = Journal(folder), Album(folder, PHOTOS_MB * 10**6)
        self.session = Session(
            Match.new(setup, Kit(), league=True), Words("en"), Wiring(self.journal, self.album, tell)
        )
        self.panel = Panel(Settings(), drivers, lambda: self.session.snapshot, self.runtime.offer)
        self.runtime.every("lights", panel.LIGHTS_STEP_S, self.panel.step_lights)
        self.runtime.every("screen", panel.SCREEN_STEP_S, self.panel.step_screen)
        table = Table(
            lambda: self.session.snapshot,
            self.runtime.offer,
            self.panel,
            self.eyes,
            self.journal.archive,
            self.album,
            Gate(folder),
        )
        announced = queue.Queue()
        self.runtime.spawn("web", lambda: serve(table, "127.0.0.1", 0, self.runtime.stopping, announced.put))
        self.address = announced.get().address

    def __enter__(self) -> "Device":
        return self

    def __exit__(self, *_: object) -> None:
        for part in (self.runtime, self.panel, self.session, self.album, self.journal):
            part.close()
