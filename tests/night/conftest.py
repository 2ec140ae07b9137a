"""The real command with no camera, and Chromium as a phone and as a TV."""

import re
import socket
import subprocess
import sys
from contextlib import closing, contextmanager

import pytest
from playwright.sync_api import expect

from tests.device.web.test_page import browser  # noqa: F401
from tests.helpers import ROOT

# Stands in for the browser's voices, which a test machine lacks.
VOICE = """
    window.heard = [];
    speechSynthesis.speak = (utterance) => heard.push(`${utterance.lang}: ${utterance.text}`);
    speechSynthesis.cancel = () => heard.push("cancel");
"""
LATEST = "import('/static/connection.js').then(({ latest }) => latest)"


class Referee:
    def __init__(self):
        with closing(socket.create_server(("127.0.0.1", 0))) as free:
            self.port = free.getsockname()[1]
        self.address, self.process = f"http://127.0.0.1:{self.port}", None

    def start(self, *flags):
        command = [sys.executable, "-m", "device.cli", "play", "--source", "none", "--port", str(self.port)]
        self.process = subprocess.Popen(
            [*command, *flags], cwd=ROOT, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True
        )
        self.link = next(found[0] for line in self.process.stderr if (found := re.search(r"http\S+", line)))

    def close(self):
        """As a power cut would."""
        self.process.kill()
        self.process.communicate()


class Phone:
    def __init__(self, page):
        self.page = page

    def tap(self, *keys):
        for key in keys:
            self.page.locator(f'[data-key="{key}"]').click()

    def name(self, place, name):
        self.page.locator(f"[data-key=player-{place}]").fill(name)

    @contextmanager
    def moving(self):
        """Waits, as a player does, until the page shows the move."""
        latest = self.page.evaluate_handle(LATEST)
        before = latest.evaluate("latest => latest.state.version")
        yield
        self.page.wait_for_function("([latest, old]) => latest.state.version !== old", arg=[latest, before])

    def throws(self, player, dice):
        expect(self.page.locator(".taps h2")).to_have_text(f"Tira {player}")
        with self.moving():
            self.tap(*(f"tap-{face}" for face in dice))

    def stands(self, player):
        with self.moving():
            self.page.locator(".taps").get_by_role("button", name=f"{player} se planta").click()

    def hand(self, winner, loser):
        self.throws(winner, "66632")
        self.throws(loser, "22346")
        self.stands(loser)

    def order(self, **order):
        with self.moving():
            assert self.page.request.post(f"{self.page.url.split('#')[0]}api/order", data=order).ok


@pytest.fixture
def night(browser):  # noqa: F811
    errors, referee = [], Referee()
    phone, tv = (
        browser.new_page(viewport={"width": width, "height": height}, reduced_motion="reduce")
        for width, height in ((320, 640), (1280, 720))
    )
    for page in (phone, tv):
        page.on("pageerror", errors.append)
    with closing(referee), closing(phone), closing(tv):
        referee.start("--lang", "es")
        tv.add_init_script(VOICE)
        tv.goto(f"{referee.address}/tv")
        phone.goto(referee.link)
        expect(phone.locator(".awaited")).to_be_visible()
        yield referee, Phone(phone), tv
    assert errors == []
