"""Eight hours of rendered play, sped up, with parts failing throughout: python -m benchmarks.soak [HOURS]"""

import gc
import logging
import os
import sys
import tempfile
import threading
from collections import Counter
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from random import Random
from unittest.mock import patch
from urllib.request import urlopen

from benchmarks.device import running
from device.assemble import Device
from device.journal import database
from device.journal.match import Equipment
from device.match import events
from device.panel import gpio, oled
from device.panel.panel import Drivers
from device.service.parts import Part
from device.service.watchdog import Watchdog
from device.sim import matches
from device.sim.film import Studio
from rules.setup import Setup
from tests import fakes
from vision.sources import cameras
from vision.sources.recorded import Frame

SETUP = Setup.agree("futbol", "AB")
MOMENT_S = 4.0  # a brisk table
FAULT_CHANCE, MEND_CHANCE = 0.004, 0.1  # for each part, at each moment


class Night:
    def __init__(self, folder: Path) -> None:
        self.folder, self.now, self.broken = folder, 0.0, set[str]()
        self.bus, self.pi, self.told, self.hands = fakes.Bus(), fakes.PiCameras(), Counter[str](), 0
        self.shown: dict[str, int] = {}
        self._open_to_write = database.open_to_write

    def open_to_write(self, *args: object, **kwargs: object) -> object:
        db = self._open_to_write(*args, **kwargs)
        db.set_progress_handler(lambda: "disk" in self.broken, 1)
        return db

    def pins(self) -> object:
        if "gpio" in self.broken:
            raise OSError("can not open gpiochip")
        return gpio.mock_pins()

    def light(self, board: gpio.Gpio, lights: object, light=gpio.Gpio.light) -> None:
        if "gpio" in self.broken:
            raise OSError("GPIO busy")
        light(board, lights)

    def tell(self, line: dict) -> None:
        self.told[line["part"] if line["event"] == "fault" and not line["mended"] else line["event"]] += 1

    def report(self) -> None:
        gc.collect()
        resident = int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 1e6
        disk = sum(path.stat().st_size for path in self.folder.iterdir()) / 1e6
        files = len(list(Path("/proc/self/fd").iterdir()))
        print(
            f"hour {self.now / 3600:.0f}: {resident:.0f} MB resident, "
            f"{sys.getallocatedblocks()} Python blocks, "
            f"{threading.active_count()} threads, {files} files, {disk:.0f} MB on disk",
            flush=True,
        )

    def play(self, device: Device, address: str, hours: float) -> Iterator[events.Event]:
        rng, studio = Random(0), Studio("pips")
        camera = Part("camera", lambda: cameras.PiCamera(self.pi, 1, cameras.Lens()), device.runtime.send)
        for seed in count():
            players = matches.players(SETUP, Equipment(), seed, matches.UNTIDY)
            for moment in players.match():
                for part in ("oled", "gpio", "disk", "camera"):
                    if rng.random() < (MEND_CHANCE if part in self.broken else FAULT_CHANCE):
                        self.broken ^= {part}
                self.bus.answers, self.pi.hung = "oled" not in self.broken, "camera" in self.broken
                # The players wait while the panel says that the camera is out.
                while camera.use(self.now, lambda lens: lens.frame(self.now)) is None:
                    self.now += MOMENT_S
                    self.pi.hung = rng.random() > MEND_CHANCE
                    self.broken.discard("camera")
                picture = studio.picture(moment)
                for step in range(3):
                    yield from device.camera_events.see(Frame(picture, self.now + step * 0.2))
                if rng.random() < 0.02:
                    with urlopen(f"http://{address}/api/live") as viewer:
                        viewer.readline()
                hour, self.now = self.now // 3600, self.now + MOMENT_S
                if self.now // 3600 > hour:
                    self.report()
            self.hands += len(players.game.results)
            if self.now >= hours * 3600:
                self.broken.clear()
                return


def main(hours: float) -> None:
    logging.disable(logging.WARNING)  # each fault is made on purpose, and counted below
    with tempfile.TemporaryDirectory() as folder:
        night = Night(Path(folder))
        with (
            patch("smbus2.SMBus", night.bus),
            patch.object(night.bus, "data", Forgetful()),
            patch.object(night.bus, "commands", Forgetful()),
            patch.object(database, "open_to_write", night.open_to_write),
            patch.object(gpio.Gpio, "light", lambda board, lights: night.light(board, lights)),
            running(
                night.folder, SETUP, Drivers(night.pins, oled.real_device), lambda: night.now, night.tell
            ) as (device, address),
        ):

            def handle(event: events.Event) -> None:
                device.session.handle(event)
                match = device.session.snapshot.match
                night.shown[match.key] = len(match.log.entries)

            device.runtime.feed(night.play(device, address, hours))
            device.runtime.run(handle, Watchdog({}), live=False)
        stored = {match.key: len(match.log.entries) for match in device.journal.archive.live_since("", 10**6)}
    lost = sum(max(0, entries - stored.get(key, 0)) for key, entries in night.shown.items())
    faults = ", ".join(f"{night.told[part]} {part}" for part in ("camera", "oled", "gpio", "disk"))
    print(
        f"{night.hands} hands played, {night.told['hand']} told, {night.told['question']} questions",
        f"faults: {faults}",
        sep="; ",
    )
    print(f"{sum(night.shown.values())} entries shown, {lost} lost")


class Forgetful(list):
    def append(self, item: object) -> None:
        pass


if __name__ == "__main__":
    main(float(sys.argv[1]) if sys.argv[1:] else 8)
