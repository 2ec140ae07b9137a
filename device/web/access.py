"""Who may do what: the table's code, and the guards that every request passes."""

import hmac
import ipaddress
import os
import re
import secrets
import socket
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from rules.rulings import Refused

WRONG_CODES_EACH, WRONG_CODES_IN_ALL, WRONG_CODES_WINDOW_S = 5, 20, 60.0
_CODE_LASTS_S = 12 * 3600  # long enough for a restart in the evening; the next day has a new code


class _Credentials(NamedTuple):
    code: str
    token: str
    night: str  # the key of the night that they are valid for


def _load(path: Path) -> _Credentials | None:
    with suppress(OSError, ValueError):
        kept = re.fullmatch(r"([0-9]{6}) ([0-9a-f]{32}) ?(\w*)", path.read_text())
        if kept and abs(time.time() - path.stat().st_mtime) < _CODE_LASTS_S:
            return _Credentials(*kept.groups())
    return None


def _store(path: Path, secret: str) -> None:
    with suppress(OSError), open(path, "w", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
        file.write(secret)


def _renewed(path: Path, night: str) -> _Credentials:
    fresh = _Credentials(f"{secrets.randbelow(10**6):06}", secrets.token_hex(16), night)
    _store(path, " ".join(fresh).strip())
    return fresh


def _same(given: str, secret: str) -> bool:
    return hmac.compare_digest(given.encode(errors="replace"), secret.encode())


class Access:
    def __init__(
        self,
        folder: Path,
        names: Iterable[str] = (),
        clock: Callable[[], float] = time.monotonic,
        night: Callable[[], str] = lambda: "",
    ) -> None:
        """The code is renewed whenever `night` returns a new key."""
        self._path, self._night, self._lock = folder / "table-code", night, threading.Lock()
        self._credentials = _load(self._path) or _renewed(self._path, night())
        self._camera_path, self._camera_token = folder / "camera-pass", ""
        with suppress(OSError, ValueError):
            self._camera_token = self._camera_path.read_text()
        machine = socket.gethostname().lower()
        self._names = {"localhost", machine, f"{machine}.local", *(name.lower() for name in names)}
        self._clock = clock
        self._wrong: deque[tuple[float, str]] = deque()

    def _tonights(self) -> _Credentials:
        with self._lock:  # the OLED's thread asks too
            if self._credentials.night != (night := self._night()):
                self._credentials = _renewed(self._path, night)
            return self._credentials

    @property
    def code(self) -> str:
        return self._tonights().code

    @property
    def token(self) -> str:
        return self._tonights().token

    def knows_host(self, header: str) -> bool:
        """Against DNS rebinding: another site may point its own name here, to pass as the same origin."""
        host = re.sub(r":[0-9]*$", "", header.lower()).strip("[]").removesuffix(".")
        with suppress(ValueError):
            return bool(ipaddress.ip_address(host))
        return host in self._names

    def admits(self, token: str) -> bool:
        return _same(token, self.token)

    def admits_camera(self, token: str) -> bool:
        return bool(token) and _same(token, self._camera_token)

    def new_camera_token(self) -> str:
        """A token for the phone that is the camera. It outlasts the code, until another phone gets one."""
        self._camera_token = secrets.token_hex(16)
        _store(self._camera_path, self._camera_token)
        return self._camera_token

    def unlock(self, code: str, address: str) -> str:
        """Exchanges the right code for the token. After too many wrong codes, all are refused for a while."""
        now = self._clock()
        while self._wrong and now - self._wrong[0][0] > WRONG_CODES_WINDOW_S:
            self._wrong.popleft()
        from_here = sum(source == address for _, source in self._wrong)
        if from_here >= WRONG_CODES_EACH or len(self._wrong) >= WRONG_CODES_IN_ALL:
            raise Refused("code-too-many")
        if not _same("".join(code.split()), self.code):
            self._wrong.append((now, address))
            raise Refused("code-wrong")
        return self.token
