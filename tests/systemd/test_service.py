import configparser
import json
import os
import shutil
import signal
import socket
import sqlite3
import subprocess
import sys
from contextlib import closing
from unittest.mock import Mock

import pytest

from device.cli.cannot_start import wait_until_mended
from device.panel import oled, panel, screens
from device.service import settings
from device.service.watchdog import Watchdog
from device.text import Words
from rules.rulings import Refused
from tests.helpers import ROOT

UNIT = ROOT / "systemd" / "cacho.service"


@pytest.fixture
def notify(tmp_path, monkeypatch):
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as listener:
        listener.bind(f"\0cacho-test-{os.getpid()}")
        listener.settimeout(60)
        monkeypatch.setenv("NOTIFY_SOCKET", f"@cacho-test-{os.getpid()}")
        monkeypatch.setenv("WATCHDOG_USEC", "900000")
        yield listener


def test_the_unit_verifies(tmp_path):
    if not shutil.which("systemd-analyze"):
        pytest.skip("systemd-analyze is not installed")
    (tmp_path / UNIT.name).write_text(UNIT.read_text().replace("/opt/cacho/bin/cacho", sys.executable))
    done = subprocess.run(["systemd-analyze", "verify", tmp_path / UNIT.name], capture_output=True, text=True)
    assert (done.returncode, UNIT.name in done.stderr) == (0, False)


def test_the_unit_leaves_the_hardware_within_reach():
    unit = configparser.ConfigParser()
    unit.read(UNIT)
    service = unit["Service"]
    assert (
        service["WorkingDirectory"] == f"/var/lib/{service['StateDirectory']}" == str(settings.SERVICE_DATA)
    )
    assert set(service["SupplementaryGroups"].split()) == {"video", "gpio", "i2c"}
    assert not any(
        name in service
        for name in ("PrivateDevices", "DevicePolicy", "DeviceAllow", "ProtectClock", "ProcSubset")
    )


def install(*args):
    return subprocess.run(
        [ROOT / "systemd" / "install.sh", "--dry-run", *args], capture_output=True, text=True
    )


def test_the_dry_run_keeps_apts_numpy_and_hides_the_password():
    said = install("--hotspot", "Mi Bar", "secreto123", "bo").stdout
    assert all(
        step in said
        for step in ("--system-site-packages", "numpy==", "python3-picamera2", "do_wifi_country BO")
    )
    assert "secreto123" not in said
    assert "wifi-sec.pairwise ccmp wifi-sec.group ccmp" in said
    assert "8 to 63" in install("--hotspot", "Bar", "short", "BO").stderr


def test_uninstalling_keeps_the_matches():
    (removal,) = (line for line in install("--uninstall").stdout.splitlines() if line.startswith("+ rm"))
    assert "/opt/cacho" in removal
    assert "/var/lib" not in removal


def test_the_watchdog_is_fed_no_more_than_it_needs(notify):
    watchdog = Watchdog(os.environ)
    for now in (0, 0.1, 0.2, 0.4):
        watchdog.feed(now)
    watchdog.say("END")
    assert [notify.recv(99) for _ in range(4)] == [b"READY=1", b"WATCHDOG=1", b"WATCHDOG=1", b"END"]


def test_the_service_waits_for_a_camera_and_stops_cleanly(notify):
    command = [sys.executable, "-m", "device.cli", "play", "--source", "57", "--port", "0", "--json"]
    with subprocess.Popen(
        command, cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    ) as service:
        try:
            heard = [notify.recv(99) for _ in range(3)]
            lines = [json.loads(service.stdout.readline()) for _ in range(2)]
        finally:
            service.send_signal(signal.SIGTERM)
        out, err = service.communicate(timeout=60)
    assert heard == [b"READY=1", b"WATCHDOG=1", b"WATCHDOG=1"]
    assert lines[1]["text"] == "no camera was found"
    assert (service.returncode, json.loads(out.splitlines()[-1])["event"], "Traceback" in err) == (
        0,
        "end",
        False,
    )


def test_a_mistake_in_the_settings_shows_on_the_oled_until_it_is_mended(tmp_path, monkeypatch, notify):
    path, shown, drivers = tmp_path / "settings.toml", [], []
    path.write_text('[camera]\nfps = 500\n[display]\ndriver = "sh1106"\n')
    screen = oled.dummy_device(None)
    monkeypatch.setattr(
        panel, "MOCK", panel.Drivers(None, lambda display: drivers.append(display.driver) or screen)
    )
    monkeypatch.setattr(signal, "signal", lambda *_: None)
    with pytest.raises(Refused) as caught:
        settings.load(path)

    def mend(_):
        shown.append(screen.image.tobytes())
        path.write_text("")

    assert wait_until_mended(caught.value, path, Words("en"), mend) == 0
    assert (shown, drivers) == ([screens.notice(Words("en")(caught.value.message)).tobytes()], ["sh1106"])
    assert notify.recv(99) == b"READY=1"


def test_the_screen_for_bad_settings_sleeps_as_any_other(tmp_path, monkeypatch):
    path, screen, asleep = tmp_path / "settings.toml", oled.dummy_device(None), []
    path.write_text("[camera]\nfps = 500\n[display]\ndim_after_s = 1\nsleep_after_s = 2\n")
    monkeypatch.setattr(panel, "MOCK", panel.Drivers(None, lambda _: screen))
    monkeypatch.setattr(signal, "signal", lambda *_: None)
    monkeypatch.setattr(screen, "hide", hide := Mock())

    def wait(_):
        asleep.append(hide.called)
        if len(asleep) == 6:
            path.write_text("")

    wait_until_mended(Refused("bad-area"), path, Words("en"), wait)
    assert asleep == [False] * 4 + [True] * 2


def test_a_journal_from_a_newer_release_shows_on_the_oled(cacho, monkeypatch, notify):
    (path := settings.data_folder() / "journal.db").parent.mkdir()
    with closing(sqlite3.connect(path)) as db:
        db.executescript("CREATE TABLE future (x); PRAGMA user_version = 99")
    screen, shown = oled.dummy_device(None), []
    monkeypatch.setattr(panel, "MOCK", panel.Drivers(None, lambda _: screen))
    monkeypatch.setattr(signal, "signal", lambda *_: None)
    monkeypatch.setattr(screen, "display", lambda picture: shown.append(picture.tobytes()) or path.unlink())
    assert cacho("play").status == 0
    assert shown == [screens.notice(Words("en")("journal-newer", file=str(path))).tobytes()]
