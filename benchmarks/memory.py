"""The most resident memory in play, with a viewer of the live chance: python -m benchmarks.memory FILM

The film is played from its file, and then sent in real time as a phone sends its camera. The baseline only
loads the reader. Linux only.
"""

import json
import os
import re
import ssl
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import suppress
from http.client import HTTPException
from pathlib import Path
from urllib import request

from device.journal.photos import as_jpeg
from vision.sources import recorded

_BASELINE = "from vision.reading.reader import Reader; Reader(); print(open('/proc/self/status').read())"
_LOOK_S = 0.05


def peak_mb(status: str) -> float:
    found = re.search(r"VmHWM:\s*([0-9]+)", status)
    return int(found[1]) / 1000 if found else 0


class Phone:
    def __init__(self, address: str, code: str) -> None:
        self._address = address
        self_signed = ssl.create_default_context()
        self_signed.check_hostname, self_signed.verify_mode = False, ssl.CERT_NONE
        self._open = request.build_opener(
            request.HTTPCookieProcessor(), request.HTTPSHandler(context=self_signed)
        ).open
        self._post("/api/unlock", json.dumps(code).encode())

    def _post(self, path: str, body: bytes, kind: str = "application/json") -> None:
        self._open(request.Request(self._address + path, body, {"Content-Type": kind})).read()

    def watch(self) -> None:
        """Asks for the live chance after each change, as the page does, until the referee stops."""
        with suppress(ConnectionError, HTTPException):
            for line in self._open(f"{self._address}/api/live"):
                if key := re.search(rb'"version": ?"([0-9a-f]+)', line):
                    self._open(f"{self._address}/api/account/{key[1].decode()}").read()

    def send(self, film: Path) -> None:
        self._post("/api/aimed", b"{}")
        start = time.monotonic()
        for frame in recorded.film(film):
            time.sleep(max(0, start + frame.time - time.monotonic()))
            self._post(
                f"/api/phone?sender=a&taken={frame.time}&degrees=0", as_jpeg(frame.image), "image/jpeg"
            )


def in_play(film: Path, by_phone: bool) -> float:
    source = "phone" if by_phone else str(film)
    words = [sys.executable, "-m", "device.cli", "play", "--source", source, "--json"]
    with (
        tempfile.TemporaryDirectory() as data,
        subprocess.Popen(
            [*words, "--host", "127.0.0.1", "--port", "0"],
            env=os.environ | {"CACHO_DATA": data},
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            text=True,
        ) as child,
    ):
        links = (re.search(r"(https?://[0-9.:]+)\S*#([0-9]+)", line) for line in child.stderr or ())
        phone, status = Phone(*next(filter(None, links)).groups()), Path(f"/proc/{child.pid}/status")
        threading.Thread(target=phone.watch, daemon=True).start()
        peak = 0.0
        if by_phone:
            phone.send(film)
            peak = peak_mb(status.read_text())
            child.terminate()
        while child.poll() is None:
            peak = max(peak, peak_mb(status.read_text()))
            time.sleep(_LOOK_S)
    return peak


def main(film: Path) -> None:
    baseline = peak_mb(subprocess.check_output([sys.executable, "-c", _BASELINE], text=True))
    print(f"the reader alone: {baseline:.0f} MB")
    for name, by_phone in (("a film", False), ("a phone", True)):
        peak = in_play(film, by_phone)
        print(f"{name}: {peak:.0f} MB, {peak / baseline:.2f} times the baseline")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
