"""The OLED, through luma. It dims and then sleeps on an idle table, against burn-in."""

import logging
from types import SimpleNamespace
from typing import Any

from PIL import Image

from device.panel.screens.canvas import HEIGHT, WIDTH
from device.service.settings import Display

_logger = logging.getLogger(__name__)
_BRIGHT, _DIM = 255, 8


def dummy_device(settings: Display) -> Any:
    from luma.core.device import dummy

    return dummy(WIDTH, HEIGHT, mode="1")


def real_device(settings: Display) -> Any:
    import luma.core.device
    from luma.core.interface.serial import i2c
    from luma.oled.device import sh1106, ssd1306

    # luma's exit hook would keep every device alive, at 170 KB a reconnection. `Oled.close` cleans up.
    luma.core.device.atexit = SimpleNamespace(register=lambda hook: hook)
    bus = i2c(port=settings.bus, address=settings.address)
    try:
        driver = {"ssd1306": ssd1306, "sh1106": sh1106}[settings.driver]
        return driver(bus, WIDTH, HEIGHT, rotate=2 * settings.upside_down)
    except BaseException:
        bus.cleanup()
        raise


class Oled:
    def __init__(self, device: Any, settings: Display) -> None:
        self.device, self._settings = device, settings
        self._picture: bytes | None = None
        self._contrast: int | None = None

    def show(self, picture: Image.Image, idle_s: float = 0) -> None:
        if 0 < self._settings.sleep_after_s <= idle_s:
            if self._contrast != 0:
                self.device.hide()
            self._contrast = 0
            return
        if (pixels := picture.tobytes()) != self._picture:
            self.device.display(picture)
            self._picture = pixels
        contrast = _DIM if 0 < self._settings.dim_after_s <= idle_s else _BRIGHT
        if contrast != self._contrast:
            self.device.contrast(contrast)
            self.device.show()
            self._contrast = contrast

    def close(self) -> None:
        try:
            self.device.hide()
        except Exception:
            _logger.debug("the OLED could not be switched off", exc_info=True)
        self.device.persist = True  # makes cleanup close the bus without writing to it
        self.device.cleanup()
