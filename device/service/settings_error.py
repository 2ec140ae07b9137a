"""What the service does with a settings file that it cannot use: it says why on the OLED, and waits."""

import os
import signal
import sys
import time
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path

from device.panel import screens
from device.panel.oled import Oled
from device.panel.panel import drivers_for
from device.service import settings
from device.service.parts import Part
from device.service.watchdog import Watchdog
from device.text import Words
from rules.rulings import Refused

_STEP_S = 0.5


def _is_valid(path: Path | None) -> bool:
    with suppress(Refused):
        return bool(settings.load(path))
    return False


def wait_for_settings(
    error: Refused, path: Path | None, words: Words, sleep: Callable[[float], None] = time.sleep
) -> int:
    """Returns once the file is mended, for systemd to start afresh."""
    text, watchdog = words(error.message), Watchdog(os.environ)
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    display = settings.display_in(path)
    connect = drivers_for(settings.Settings()).display
    with closing(Part("oled", lambda: Oled(connect(display), display), lambda _: None)) as screen:
        waited = 0.0
        while not _is_valid(path):
            watchdog.feed(waited)
            picture = screens.notice(text, waited)
            screen.use(waited, lambda oled: oled.show(picture, waited))  # noqa: B023
            sleep(_STEP_S)
            waited += _STEP_S
    return 0
