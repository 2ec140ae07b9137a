"""The whole device with all its threads, for the benchmarks that need it running."""

import queue
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from device.assemble import Device, Plan, assemble
from device.journal.match import Equipment, Match
from device.match.announcer import Line
from device.panel.panel import MOCK, Drivers
from device.service.runtime import Runtime
from device.service.settings import Settings
from device.text import Words
from rules.setup import Setup

PHOTOS_MB = 20


@contextmanager
def running(
    folder: Path,
    setup: Setup,
    drivers: Drivers = MOCK,
    clock: Callable[[], float] = time.monotonic,
    tell: Callable[[Line], None] = lambda _: None,
) -> Iterator[tuple[Device, str]]:
    """The device, and the address of its page."""
    match = Match.new(setup, Equipment(), league=True)
    plan = Plan(Settings(photos_mb=PHOTOS_MB), folder, Words("en"), drivers, lambda _: match, tell)
    with assemble(plan, Runtime(clock)) as device:
        announced = queue.Queue()
        device.serve_page("127.0.0.1", 0, announced.put)
        yield device, announced.get().address
