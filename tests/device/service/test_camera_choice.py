"""Changing the camera while the device runs, with its real threads."""

import queue
import shutil
import socket
import sys
from contextlib import closing
from random import Random

import pytest

from device.assemble import Plan, assemble
from device.cli import arguments
from device.journal.match import Equipment, Match
from device.match import events
from device.panel.panel import MOCK
from device.service import camera_choice
from device.service.camera_choice import CameraChoice, CameraSource, StoredChoice
from device.service.runtime import Runtime
from device.service.settings import Camera, Settings
from device.service.watchdog import Watchdog
from device.sim.camera import Camera as SimulatedCamera
from device.sim.tabletop import Tabletop
from device.text import Words
from tests.helpers import FIXTURES, setup_of
from tests.rig import acted
from tests.stream_servers import Mjpeg, NetworkCamera

PATIENCE_S = 60


@pytest.fixture
def device(tmp_path):
    choice, match = (
        CameraChoice(tmp_path, Camera(), CameraSource("none")),
        Match.new(setup_of(), Equipment(), True),
    )
    plan = Plan(Settings(), tmp_path, Words("en"), MOCK, lambda _: match, lambda _: None, choice=choice)
    with assemble(plan, Runtime()) as assembled:
        yield assembled


def test_the_camera_changes_while_the_table_runs(device):
    choice, runtime, deadline = device.plan.choice, device.runtime, device.runtime.clock() + PATIENCE_S

    def state():
        snapshot = device.session.snapshot
        fault = snapshot.camera_fault and snapshot.camera_fault.key
        return snapshot.tapping, fault, device.camera_events.latest is not None

    def handle(event):
        device.session.handle(event)
        assert runtime.clock() < deadline, (state(), steps)
        if state() == steps[0][0]:
            _, name = steps.pop(0)
            choice.choose(name) if name else runtime.stop()

    with closing(NetworkCamera(Mjpeg)) as on:
        (off := NetworkCamera(Mjpeg)).close()
        steps = [
            ((True, None, False), on.address()),
            ((False, None, True), off.address()),
            ((True, "stream-unreachable", False), "none"),
            ((True, None, False), None),
        ]
        device.watch_cameras(choice)
        runtime.run(handle, Watchdog({}), live=True)
    assert steps == []


def test_the_page_is_on_the_network_only_while_phones_are_wanted(device, monkeypatch):
    monkeypatch.setattr("device.web.server.reachable_at", lambda host: host)
    announced, choice = queue.Queue(), device.plan.choice
    with socket.create_server(("127.0.0.1", 0)) as taken:
        device.serve_page(None, taken.getsockname()[1], announced.put, any_port=True)
        first = announced.get(timeout=PATIENCE_S).address
    port = first.rpartition(":")[2]
    choice.choose("phone")
    while (invitation := announced.get(timeout=PATIENCE_S)).address == first:
        pass
    assert (first, invitation.link[:-7]) == (f"127.0.0.1:{port}", f"https://0.0.0.0:{port}/phone")
    choice.choose("none")
    choice.share(False)
    while announced.get(timeout=PATIENCE_S).address != first:
        pass


def watch(device, script):
    """The left player sits at the picture's top, and the right one at its foot."""
    top, camera = Tabletop(Random(1)), SimulatedCamera()
    top.seats, top.halves = [90, 270], False
    for line in script.split("|"):
        for table in camera.tables([top.moment(), *acted(top, line), top.moment(seconds=4)]):
            device.handle(events.Seen(table))
        yield device.session.snapshot


def test_under_a_new_camera_nothing_counts_until_the_check_is_passed(device, tmp_path):
    device.plan.choice.choose("phone")
    seen = watch(device, "L throws 22346; L gathers | L throws 11246; L gathers | R throws 55346 | R gathers")
    assert [(len(one.match.played), device.plan.choice.is_to_be_aimed) for one in seen] == [
        (0, True),
        (0, True),
        (0, False),
        (0, False),
    ]
    assert (device.aiming_check.passes(2), device.session.snapshot.aiming) == (True, False)
    assert not CameraChoice(tmp_path, Camera(), device.plan.choice.source).is_to_be_aimed


def test_once_the_check_is_skipped_throws_count_and_only_another_camera_asks_again(device):
    choice, seen = device.plan.choice, watch(device, "L throws 22346; L gathers | | L throws 33356")
    choice.choose("phone")
    assert next(seen).aiming
    choice.mark_aimed()
    assert [*seen][-1].match.game.dice.count("33356") == 1
    choice.choose("phone")
    assert not choice.is_to_be_aimed
    choice.choose("camera")
    assert choice.is_to_be_aimed
    device.handle(events.Tick(0))  # in mid-match it is not held up for a check
    assert (choice.is_to_be_aimed, device.session.snapshot.aiming) == (False, False)


def test_a_camera_that_a_command_names_is_not_waited_for(tmp_path):
    stream = CameraSource.named("http://cam.example/video", camera_choice.lens_of(Camera()))
    assert not CameraChoice(tmp_path, Camera(), stream).is_to_be_aimed


def test_a_choice_holds_until_the_settings_name_another_camera(tmp_path):
    shutil.copy(FIXTURES / "formats" / "camera.json", tmp_path)
    kept = camera_choice.load(tmp_path, Camera())
    assert (kept.source, kept.shared) == ("rtsp://admin:clave@192.168.0.20/live", True)
    assert camera_choice.load(tmp_path, Camera(source="phone")).source is None


@pytest.mark.parametrize("text", ["", '{"version": 2, "source": "none"}', '{"source": ["secreto"]}'])
def test_a_choice_that_cannot_be_read_is_no_choice(tmp_path, caplog, text):
    (tmp_path / camera_choice.FILE).write_text(text)
    assert (camera_choice.load(tmp_path, Camera()), "secreto" in caplog.text) == (StoredChoice(), False)


def test_no_command_starts_the_table_only_at_a_terminal(cacho, monkeypatch):
    assert cacho() == (2, "", "cacho: the following arguments are required: COMMAND\n")
    for stream in (sys.stdin, sys.stdout):
        monkeypatch.setattr(stream, "isatty", lambda: True)
    asked = [arguments.parse(argv) for argv in ([], ["--lang", "es"], ["play"])]
    assert [(args.command, args.welcome, args.lang) for args in asked] == [
        ("play", True, None),
        ("play", True, "es"),
        ("play", False, None),
    ]
