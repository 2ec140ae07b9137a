"""When the service cannot use its settings or journal, it says why on the OLED and waits for a fix."""

import os
import signal
import sys
import time
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path

from device.journal.formats import refuse_newer_files
from device.panel import screens
from device.panel.oled import Oled
from device.panel.panel import drivers_for
from device.service import settings
from device.service.parts import Part
from device.service.watchdog import Watchdog
from device.text import Words
from rules.rulings import Refused

_STEP_S = 0.5


def _can_start(path: Path | None) -> bool:
    with suppress(Refused):
        settings.load(path)
        refuse_newer_files(settings.data_folder())
        return True
    return False


def wait_until_mended(
    error: Refused, path: Path | None, words: Words, sleep: Callable[[float], None] = time.sleep
) -> int:
    """Returns once the settings and the journal can be used. systemd then restarts the service."""
    text, watchdog = words(error.message), Watchdog(os.environ)
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    display = settings.display_in(path)
    connect = drivers_for(settings.Settings()).display
    with closing(Part("oled", lambda: Oled(connect(display), display), lambda _: None)) as screen:
        waited = 0.0
        while not _can_start(path):
            watchdog.feed(waited)
            picture = screens.notice(text, waited)
            screen.use(waited, lambda oled: oled.show(picture, waited))  # noqa: B023
            sleep(_STEP_S)
            waited += _STEP_S
    return 0
