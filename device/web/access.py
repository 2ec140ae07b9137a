"""Who may do what: the table's code, and the guards that every request passes."""

import hmac
import ipaddress
import os
import re
import secrets
import socket
import time
from collections import deque
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

from rules.rulings import Refused

WRONG_CODES_EACH, WRONG_CODES_IN_ALL, WRONG_CODES_WINDOW_S = 5, 20, 60.0
_CODE_LASTS_S = 12 * 3600  # so a restart keeps the evening's phones in, and tomorrow has a new code


def _credentials(path: Path) -> tuple[str, str]:
    with suppress(OSError, ValueError):
        kept = re.fullmatch(r"([0-9]{6}) ([0-9a-f]{32})", path.read_text())
        if kept and abs(time.time() - path.stat().st_mtime) < _CODE_LASTS_S:
            return kept[1], kept[2]
    code, token = f"{secrets.randbelow(10**6):06}", secrets.token_hex(16)
    with suppress(OSError), open(path, "w", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
        file.write(f"{code} {token}")
    return code, token


def _same(given: str, secret: str) -> bool:
    return hmac.compare_digest(given.encode(errors="replace"), secret.encode())


class Access:
    def __init__(
        self, folder: Path, names: Iterable[str] = (), clock: Callable[[], float] = time.monotonic
    ) -> None:
        self.code, self._token = _credentials(folder / "table-code")
        machine = socket.gethostname().lower()
        self._names = {"localhost", machine, f"{machine}.local", *(name.lower() for name in names)}
        self._clock = clock
        self._wrong: deque[tuple[float, str]] = deque()

    def knows_host(self, header: str) -> bool:
        """A name that is not ours may be another site's, pointed here to pass for the same origin."""
        host = re.sub(r":[0-9]*$", "", header.lower()).strip("[]").removesuffix(".")
        with suppress(ValueError):
            return bool(ipaddress.ip_address(host))
        return host in self._names

    def admits(self, token: str) -> bool:
        return _same(token, self._token)

    def unlock(self, code: str, address: str) -> str:
        """The token for a right code. While there have been too many wrong ones, none is looked at."""
        now = self._clock()
        while self._wrong and now - self._wrong[0][0] > WRONG_CODES_WINDOW_S:
            self._wrong.popleft()
        from_here = sum(source == address for _, source in self._wrong)
        if from_here >= WRONG_CODES_EACH or len(self._wrong) >= WRONG_CODES_IN_ALL:
            raise Refused("code-too-many")
        if not _same("".join(code.split()), self.code):
            self._wrong.append((now, address))
            raise Refused("code-wrong")
        return self._token
