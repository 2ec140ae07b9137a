"""`cacho play --source phone` as a process, and Chromium as the phone, with a file for its camera."""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from contextlib import ExitStack

import cv2
import pytest
from playwright.sync_api import expect, sync_playwright

from tests.helpers import ROOT

PATIENCE_MS = 90_000
# Set CACHO_COMMAND to try an installed copy.
COMMAND = shlex.split(os.environ.get("CACHO_COMMAND", "")) or [sys.executable, "-m", "device.cli"]
expect.set_options(timeout=PATIENCE_MS)


class Film:
    """A Y4M file, which Chromium reads a frame at a time and plays round and round."""

    def __init__(self, path):
        self.path = path

    def write(self, pictures, fps):
        """In place, so that a film of one picture can be changed while it plays."""
        self.path.touch()
        with self.path.open("r+b") as file:
            for number, picture in enumerate(pictures):
                if number == 0:
                    file.write(b"YUV4MPEG2 W%d H%d F%d:1 Ip A1:1 C420jpeg\n" % (*picture.shape[1::-1], fps))
                file.write(b"FRAME\n" + cv2.cvtColor(picture, cv2.COLOR_BGR2YUV_I420).tobytes())


class Referee:
    def __init__(self, folder, flags):
        slow = "[play]\nstillness_s = 600\n"  # whatever this machine's speed
        (folder / "settings.toml").write_text(f'{slow}[web]\nnames = ["mesa.example"]\n')
        command = [
            *COMMAND,
            "play",
            "--source",
            "phone",
            "--host",
            "127.0.0.1",
            "--port",
            "0",
            "--json",
            *flags,
        ]
        self._out = folder / "out.jsonl"
        with self._out.open("w") as out:
            self._process = subprocess.Popen(
                [*command, "--config", folder / "settings.toml"], cwd=ROOT, stdout=out, stderr=subprocess.PIPE
            )
        self.link = next(
            found[0] for line in self._process.stderr if (found := re.search(rb"https://\S+", line))
        ).decode()
        self.page_link = self.link.replace("https", "http").replace("/phone", "/")

    def end(self):
        """Stops it, and gives the match as it stood."""
        self._process.terminate()
        assert b"Traceback" not in self._process.communicate(timeout=60)[1]
        return json.loads(self._out.read_text().splitlines()[-1])

    def close(self):
        self._process.kill()
        self._process.wait()


@pytest.fixture
def film(tmp_path):
    return Film(tmp_path / "camera.y4m")


@pytest.fixture
def referee_with(tmp_path):
    with ExitStack() as stack:

        def start(*flags):
            stack.callback((referee := Referee(tmp_path, flags)).close)
            return referee

        yield start


@pytest.fixture
def new_phone(film):
    """Opens a link on another phone, which has accepted the certificate and lent its camera."""
    path = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if path is None:
        pytest.skip("no Chromium on the PATH")
    flags = ["--disable-background-networking", "--disable-quic", "--use-fake-ui-for-media-stream"]
    flags += ["--use-fake-device-for-media-stream", f"--use-file-for-fake-video-capture={film.path}"]
    flags += ["--host-resolver-rules=MAP mesa.example 127.0.0.1"]
    browsers, errors = [], []
    with sync_playwright() as playwright:

        def new_phone(link, script=""):
            browsers[:] = browsers or [playwright.chromium.launch(executable_path=path, args=flags)]
            context = browsers[0].new_context(
                ignore_https_errors=True, viewport={"width": 320, "height": 700}
            )
            page = context.new_page()
            page.set_default_timeout(PATIENCE_MS)
            page.on("pageerror", lambda error: errors.append(error))
            page.add_init_script(script)
            page.goto(link)
            return page

        yield new_phone
    assert errors == []
