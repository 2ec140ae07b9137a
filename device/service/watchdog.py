"""Tells systemd that the service is up, and that its main loop is still running."""

import socket
from collections.abc import Mapping
from contextlib import suppress


class Watchdog:
    """Does nothing when not run by systemd."""

    def __init__(self, environment: Mapping[str, str]) -> None:
        address = environment.get("NOTIFY_SOCKET", "")
        self._address = "\0" + address[1:] if address.startswith("@") else address
        self._every_s = int(environment.get("WATCHDOG_USEC") or 0) / 1e6 / 3
        self._fed_at: float | None = None

    @property
    def supervised(self) -> bool:
        return bool(self._address)

    def say(self, state: str) -> None:
        if self._address:
            with suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as notify:
                notify.sendto(state.encode(), socket.MSG_DONTWAIT, self._address)

    def feed(self, now: float) -> None:
        if self._fed_at is None:
            self.say("READY=1")
        elif not self._every_s or now - self._fed_at < self._every_s:
            return
        self.say("WATCHDOG=1")
        self._fed_at = now
