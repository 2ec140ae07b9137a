"""From an empty data folder to a refereed hand: `cacho` at a terminal, a laptop's browser and a phone."""

import os
import pty
import re
import subprocess
import threading
import zipfile
from contextlib import ExitStack, closing, suppress

import pytest
from playwright.sync_api import expect

from device.journal.archive import Archive
from device.service import settings
from device.sim.film import FPS
from tests.helpers import ROOT
from tests.phone import match
from tests.phone.conftest import COMMAND
from tests.phone.test_phone import wait_until_read


class Table:
    """`cacho` with no arguments. Its browser is a script that passes the link on."""

    def __init__(self, folder):
        opened, browser = folder / "opened", folder / "browser"
        opened.unlink(missing_ok=True)
        os.mkfifo(opened)
        browser.write_text(f'#!/bin/sh\necho "$1" > "{opened}"\n')
        browser.chmod(0o700)
        self._screen, terminal = pty.openpty()
        streams = dict.fromkeys(("stdin", "stdout", "stderr"), terminal)
        self._process = subprocess.Popen(COMMAND, cwd=ROOT, env=os.environ | {"BROWSER": browser}, **streams)
        os.close(terminal)
        threading.Thread(target=self._read_screen, daemon=True).start()
        self.link = subprocess.check_output(["cat", opened], text=True, timeout=90).strip()

    def _read_screen(self):
        with suppress(OSError), os.fdopen(self._screen, "rb", 0) as screen:
            while screen.read(4096):
                pass

    def close(self):
        self._process.terminate()
        assert self._process.wait(60) == 0


@pytest.fixture
def start(tmp_path):
    settings.users_file().parent.mkdir(parents=True)
    settings.users_file().write_text("[play]\nstillness_s = 600\n[web]\nport = 0\n")
    with ExitStack() as stack:
        yield lambda: stack.enter_context(closing(Table(tmp_path)))


def on_loopback(link):
    return re.sub(r"//[^:]+", "//localhost", link)


def test_the_first_run(start, film, new_phone, tmp_path):
    studio, (moments, hands) = match.studio(), match.played()
    # The last hand's two throws, so that no die of the first hand lies where one of the trial did.
    cleared = max(n for n, moment in enumerate(moments[:-2]) if not moment.dice)
    trial = [frame.image for frame in studio.film(moments[cleared : cleared + 3])]

    def show(moment):
        film.write([studio.picture(moment)] * len(trial), FPS)
        wait_until_read(phone, moment.dice)

    film.write(trial, FPS)
    table = start()
    laptop = new_phone(table.link)
    laptop.get_by_role("button", name="Español").click()
    laptop.get_by_role("button", name="Un celular").click()
    expect(laptop.locator(".invitation code")).to_contain_text("/phone#")
    phone = new_phone(on_loopback(laptop.locator(".invitation code").inner_text()))
    expect(laptop.locator(".photo img")).to_be_visible()

    laptop.get_by_role("button", name="Seguir").click()
    for place, name in enumerate(("Ana", "Peña")):
        laptop.locator(f"[data-key=player-{place}]").fill(name)
    laptop.locator("[data-key=start]").click()
    for page in (laptop, phone):
        expect(page.locator(".check[data-passed]")).to_contain_text("la mesa está lista")
    show(moments[0])
    laptop.get_by_role("button", name="Empezar a jugar").click()
    expect(laptop.locator(".scoreboard")).to_contain_text("Peña")
    expect(phone.locator(".counting [data-key=pause]")).to_be_visible()  # throws count now
    archive = Archive(settings.data_folder())
    for moment in moments:
        show(moment)
        if (stored := archive.listed()) and stored[0].summary["hands"] and not moment.dice:
            break
    assert (stored[0].summary["players"], stored[0].summary["hands"][:1]) == (["Ana", "Peña"], hands[:1])

    with laptop.expect_download() as download:
        laptop.evaluate("import('/static/backup.js').then(({ backupButton }) => backupButton().click())")
    assert {"journal.db", "photos.db", "settings.toml"} < set(
        zipfile.ZipFile(download.value.path()).namelist()
    )

    table.close()
    again = start()
    assert "/setup" not in again.link
    laptop.goto(again.link)
    laptop.get_by_role("link", name="Cámara").click()
    expect(laptop.get_by_role("button", name="Un celular")).to_have_attribute("aria-pressed", "true")
    laptop.get_by_role("button", name="Sin cámara").click()
    expect(laptop.locator(".advice")).to_have_text("esta mesa juega sin cámara")
