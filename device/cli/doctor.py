"""`cacho doctor`: checks each part, and says how to mend what fails."""

import getpass
import logging
import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from device.cli import sources
from device.cli.console import Console
from device.journal.archive import Archive
from device.match.events import Pressed
from device.panel import screens
from device.panel.gpio import Gpio
from device.panel.oled import Oled
from device.panel.outputs import TUNES, Lights
from device.panel.panel import MOCK, Drivers, drivers_for, on_a_pi
from device.text import message_of
from rules.rulings import Message, Refused, say
from vision.errors import VisionError
from vision.reading.advice import advice
from vision.reading.reader import Reader
from vision.sources import addresses

_logger = logging.getLogger(__name__)
_LEAST_FREE_MB = 50
_SETTLING_FRAMES = 25
_LED_S, _BUTTONS_S, _OLED_S = 0.4, 15.0, 3.0
_GROUPS = ("video", "gpio", "i2c")
_UNDER_VOLTAGE_BITS = 0x10001  # now, and since boot
_FINE = say("check-fine")


class Finding(NamedTuple):
    name: str
    ok: bool
    detail: Message = _FINE


def _output(*command: str) -> str:
    with suppress(OSError, subprocess.TimeoutExpired):
        return subprocess.run(command, capture_output=True, text=True, timeout=5, check=False).stdout.strip()
    return ""


def _why(error: Exception) -> Message | str:
    """The cause in a few words. The traceback goes to the log."""
    _logger.warning("a check failed", exc_info=error)
    return message_of(error) if isinstance(error, VisionError) else str(error) or type(error).__name__


@dataclass
class Doctor:
    console: Console
    drivers: Drivers
    attended: bool  # someone is there to watch the LEDs and press the buttons
    sleep: Callable[[float], None] = time.sleep
    root: Path = Path("/")

    def findings(self) -> Iterator[Finding]:
        yield Finding("settings", True)  # bad settings would have stopped the command
        if _output("systemctl", "is-active", "cacho") == "active":
            yield Finding("service", False, say("mend-service"))
        yield self._journal()
        yield from self._vision()
        if self._on_a_pi:
            yield from self._system()
        yield from self._gpio()
        yield self._oled()
        yield self._page()

    @property
    def _on_a_pi(self) -> bool:
        return on_a_pi(self.root / "proc/device-tree/model")

    def _camera_kind(self) -> str:
        source = sources.source_of(self.console)
        if addresses.is_address(source):
            return "stream"
        if not sources.is_camera(source):
            return "file"
        return "pi" if source == "camera" and self._on_a_pi else "webcam"

    def _button_names(self, buttons: Iterable[str]) -> str:
        return ", ".join(self.console.words("button-name", name=name) for name in buttons)

    def _pause(self, seconds: float) -> None:
        if self.attended:
            self.sleep(seconds)

    def _journal(self) -> Finding:
        folder = self.console.data
        try:
            count = len(Archive(folder).listed(on_damage=self.console.complain))
            folder.mkdir(parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=folder).close()
            if (free := shutil.disk_usage(folder).free // 10**6) >= _LEAST_FREE_MB:
                return Finding(
                    "journal", True, say("check-journal", count=count, folder=str(folder), free=free)
                )
        except Refused as error:
            return Finding("journal", False, error.message)
        except OSError:
            _logger.warning("the data folder cannot be written", exc_info=True)
        return Finding("journal", False, say("mend-journal", folder=str(folder), least=_LEAST_FREE_MB))

    def _vision(self) -> Iterator[Finding]:
        try:
            reader = Reader()
        except Exception as error:  # noqa: BLE001
            mend = "mend-reader" if self._on_a_pi else "mend-reader-elsewhere"
            yield Finding("reader", False, say(mend, why=_why(error)))
            return
        runtime, opencv, numpy = (sys.modules[name].__version__ for name in ("onnxruntime", "cv2", "numpy"))
        yield Finding("reader", True, say("check-reader", runtime=runtime, opencv=opencv, numpy=numpy))
        if sources.source_of(self.console) == "none":
            return
        if sources.source_of(self.console) == "phone":
            yield Finding("camera", True, say("check-phone"))
            return
        try:
            with closing(sources.frames(self.console)) as frames:
                *_, (_, frame) = zip(range(_SETTLING_FRAMES), frames, strict=False)
        except Exception as error:  # noqa: BLE001
            yield Finding("camera", False, say("mend-camera", why=_why(error), kind=self._camera_kind()))
            return
        image = sources.framing(self.console).apply(frame.image)
        yield Finding("camera", True, say("check-camera", size=f"{image.shape[1]}x{image.shape[0]}"))
        for note in advice(image, reader.read(image).dice):
            yield Finding("picture", note in ("good", "no-dice"), say(f"advice-{note}"))

    def _system(self) -> Iterator[Finding]:
        import grp  # Windows has none

        mine = {group.gr_name for group in grp.getgrall() if group.gr_gid in os.getgroups()}
        missing = ",".join(name for name in _GROUPS if name not in mine and os.geteuid())
        yield Finding(
            "groups",
            not missing,
            say("mend-groups", names=missing, user=getpass.getuser()) if missing else _FINE,
        )
        bus, hertz = self.console.settings.display.bus, 0
        with suppress(OSError):
            hertz = int.from_bytes(
                (self.root / f"sys/bus/i2c/devices/i2c-{bus}/of_node/clock-frequency").read_bytes()
            )
        fast = hertz >= 400_000 and (self.root / f"dev/i2c-{bus}").exists()
        yield Finding("i2c", fast, _FINE if fast else say("mend-i2c"))
        throttled = _output("vcgencmd", "get_throttled").partition("throttled=")[2]
        under_voltage = int(throttled or "0", 16) & _UNDER_VOLTAGE_BITS
        yield Finding("power", not under_voltage, say("mend-power") if under_voltage else _FINE)

    def _gpio(self) -> Iterator[Finding]:
        presses: list[Pressed] = []
        try:
            with closing(Gpio(self.drivers.pins(), self.console.settings.pins, presses.append)) as board:
                for lit in range(8):
                    row = tuple(n == lit for n in range(7))
                    board.light(Lights(row[1:6], (row[0], row[6])))
                    self._pause(_LED_S)
                for hertz, seconds in (*TUNES["goal"], (0, 0)):
                    board.sound(hertz)
                    self._pause(seconds)
                yield Finding("gpio", True, say("check-mock" if self.drivers is MOCK else "check-walked"))
                yield self._buttons(board, presses)
        except Exception as error:  # noqa: BLE001
            yield Finding("gpio", False, say("mend-gpio", why=_why(error)))

    def _buttons(self, board: Gpio, presses: list[Pressed]) -> Finding:
        if stuck := [name for name, button in board.buttons.items() if button.is_pressed]:
            return Finding("buttons", False, say("mend-stuck", names=self._button_names(stuck)))
        if not self.attended:
            return Finding(
                "buttons", True, say("check-mock" if self.drivers is MOCK else "check-not-pressed")
            )
        self.console.note(self.console.words("check-press"))
        for _ in range(int(_BUTTONS_S / 0.1)):
            pressed = {press.button for press in presses}
            silent = [name for name in board.buttons if name not in pressed]
            if not silent:
                return Finding("buttons", True)
            self.sleep(0.1)
        return Finding("buttons", False, say("mend-buttons", names=self._button_names(silent)))

    def _oled(self) -> Finding:
        display = self.console.settings.display
        try:
            with closing(Oled(self.drivers.display(display), display)) as oled:
                oled.show(screens.notice(self.console.words("oled-test"), framed=True))
                self._pause(_OLED_S)
        except Exception as error:  # noqa: BLE001
            return Finding("oled", False, say("mend-oled", why=_why(error)))
        return Finding("oled", True, say("check-mock" if self.drivers is MOCK else "check-oled"))

    def _page(self) -> Finding:
        web = self.console.settings.web
        try:
            socket.create_server(
                (web.host, web.port), family=socket.AF_INET6 if ":" in web.host else socket.AF_INET
            ).close()
        except OSError as error:
            return Finding("page", False, say("mend-page", why=error.strerror or ""))
        return Finding("page", True)


def doctor(console: Console) -> int:
    drivers, healthy = drivers_for(console.settings), True
    attended = sys.stdin.isatty() and drivers is not MOCK
    for name, ok, detail in Doctor(console, drivers, attended).findings():
        healthy &= ok
        text = console.words(detail)
        console.out(
            {"check": name, "ok": ok, "detail": text},
            f"{'ok' if ok else '!!'}  {console.words('check-name', name=name)}: {text}",
        )
    return int(not healthy)
