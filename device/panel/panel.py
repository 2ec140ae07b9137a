"""Drives the panel from the latest snapshot. Its two steps run on threads of their own, so that a slow
OLED delays no note of a tune, and neither holds up the camera. Each field is written by one step only.
"""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from PIL import Image

from device.match.events import Event
from device.match.snapshot import Snapshot
from device.match.views import Invite
from device.panel import gpio, oled
from device.panel.outputs import Lights, Outputs
from device.panel.screens.canvas import HEIGHT, WIDTH
from device.service.parts import Part
from device.service.settings import Display, Settings

LIGHTS_STEP_S = 0.025
SCREEN_STEP_S = 0.05


def on_a_pi(model: Path = Path("/proc/device-tree/model")) -> bool:
    return model.exists() and b"Raspberry Pi" in model.read_bytes()


@dataclass(frozen=True)
class Drivers:
    pins: Callable[[], Any]
    display: Callable[[Display], Any]


REAL = Drivers(gpio.real_pins, oled.real_device)
MOCK = Drivers(gpio.mock_pins, oled.dummy_device)


def drivers_for(settings: Settings) -> Drivers:
    """On a Pi the parts are real unless the settings say otherwise, so a missing one is reported."""
    return REAL if settings.panel == "real" or (settings.panel == "auto" and on_a_pi()) else MOCK


class Panel:
    def __init__(
        self,
        settings: Settings,
        drivers: Drivers,
        latest: Callable[[], Snapshot],
        send: Callable[[Event], object],
    ) -> None:
        self._latest, self._sound = latest, settings.sound
        self._gpio = Part("gpio", lambda: gpio.Gpio(drivers.pins(), settings.pins, send), send)
        self._oled = Part(
            "oled", lambda: oled.Oled(drivers.display(settings.display), settings.display), send
        )
        self._for_lights, self._for_screen = Outputs(latest(), 0), Outputs(latest(), 0)
        # What the panel shows, for the terminal and the page to copy.
        self.lights: Lights = self._for_lights.lights()
        self.shown = (
            Image.new("1", (WIDTH, HEIGHT)),
            False,
        )  # the picture, and whether it has the table's code

    def step_lights(self, now: float) -> None:
        outputs = self._for_lights
        outputs.follow(self._latest(), now)
        self.lights = outputs.lights()

        def drive(board: gpio.Gpio) -> None:
            board.light(self.lights)
            board.sound(outputs.tone_hz() if self._sound else 0)

        self._gpio.use(now, drive)

    def step_screen(self, now: float) -> None:
        outputs = self._for_screen
        outputs.follow(self._latest(), now)
        picture = outputs.picture()
        self.shown = picture, isinstance(outputs.snapshot.view, Invite)
        self._oled.use(now, lambda screen: screen.show(picture, outputs.idle_s))

    def close(self) -> None:
        self._gpio.close()
        self._oled.close()
