"""The routes that choose the camera and give a backup."""

import io
import json
import zipfile

import pytest

from device.service import camera_choice
from device.service.settings import Camera
from tests.device.web.test_guards import ask, cookie

STREAM = "rtsp://admin:secreto@127.0.0.1:1/video?pwd=secreto"


@pytest.fixture
def admitted(served):
    key = cookie(served).split(";")[0]
    return lambda path, body=None: ask(served, path, body, Cookie=key)


def test_they_all_need_the_code(served):
    asked = [("/api/source",), ("/api/source", {"source": "none"}), ("/api/backup.zip",)]
    assert ({ask(served, *one).status for one in asked}, served.choice.source.kind) == ({401}, "camera")


@pytest.mark.parametrize(
    "change",
    [{"source": name} for name in ("film.mp4", "keyboard", "file:///film.mp4", "", "admin:secreto@cam", 3)],
)
def test_the_page_may_choose_nothing_but_a_camera(served, admitted, change):
    refused = admitted("/api/source", change)
    assert (refused.status, b"secreto" in refused.text, served.choice.source.kind) == (400, False, "camera")


def test_a_streams_password_is_kept_for_the_next_start_and_given_to_nobody(served, admitted, caplog):
    caplog.set_level("DEBUG")
    served.rig.type("1 awarded")
    served.rig.photos.flush()
    data = served.rig.journal.folder
    assert admitted("/api/source", {"source": f" {STREAM}\n"}).status == 200
    told, backup = admitted("/api/source").text, zipfile.ZipFile(io.BytesIO(admitted("/api/backup.zip").text))
    assert (json.loads(told)["shown"], backup.namelist()) == (
        "rtsp://127.0.0.1:1",
        ["cacho-backup.json", "journal.db", "photos.db"],
    )
    assert "secreto" not in f"{told}{caplog.text}"
    assert camera_choice.load(data, Camera()).source == STREAM
    assert (data / camera_choice.FILE).stat().st_mode & 0o777 == 0o600
