import os
import sys

import cv2
import pytest

from device.service.parts import Part
from tests import fakes
from vision.errors import VisionError
from vision.sources import cameras


@pytest.fixture
def connect(tmp_path):
    return lambda **lens: cameras.connect("camera", cameras.Lens(**lens), by_id=tmp_path)


@pytest.fixture
def pi(monkeypatch):
    monkeypatch.setitem(sys.modules, "picamera2", fake := fakes.PiCameras())
    return fake


@pytest.mark.parametrize(
    ("modes", "sensor", "shape"),
    [(fakes.MODULE_3, (2304, 1296), (720, 1280)), (fakes.MODULE_2, (1640, 1232), (962, 1280))],
)
def test_the_whole_field_of_view(monkeypatch, connect, modes, sensor, shape):
    monkeypatch.setitem(sys.modules, "picamera2", pi := fakes.PiCameras(modes))
    assert connect().frame(0).image.shape[:2] == shape
    assert (pi.configuration["sensor"]["output_size"], pi.configuration["main"]["format"]) == (
        sensor,
        "RGB888",
    )


@pytest.mark.parametrize(("hertz", "period"), [(50, 10000), (60, 8333), (0, None)])
def test_flicker(pi, connect, hertz, period):
    connect(mains_hz=hertz)
    assert pi.controls.get("AeFlickerPeriod") == period


def test_exposure_is_held_through_a_passing_arm_and_follows_the_room(pi, connect):
    camera, automatic = connect(), []
    for now, pi.level in ((0, 120), (2, 120), (3, 60), (4, 120), (5, 50), (10, 50), (12, 118)):
        camera.frame(now)
        automatic.append(pi.controls.get("AeEnable", True))
    assert automatic == [True, False, False, False, False, True, False]
    assert pi.controls["ExposureTime"] == 20000


def test_a_failed_focus_is_tried_again_less_and_less_often(pi, connect):
    camera, pi.focus, scanned_at = connect(), 3, []
    for now in range(40):
        pi.focus, before = 3 if now < 15 else 2, pi.scans
        camera.frame(now)
        scanned_at += [now] * (pi.scans - before)
    assert scanned_at == [3, 10]


def test_the_first_frame_is_waited_for_at_a_low_frame_rate(pi, connect):
    pi.first_frame_s = 1 + 8 / 5
    camera = connect(fps=5)
    assert camera.frame(0).image.any()
    with pytest.raises(VisionError, match="camera-stalled"):
        camera.frame(1)


@pytest.mark.parametrize(
    ("trouble", "key"), [("busy", "camera-busy"), ("no_dma_heap", "camera-busy"), ("hung", "camera-stalled")]
)
def test_a_pi_camera_fails_leaks_nothing_and_rejoins(pi, connect, trouble, key):
    faults, descriptors = [], set(os.listdir("/proc/self/fd"))  # noqa: PTH208
    part = Part("camera", connect, faults.append)
    setattr(pi, trouble, True)
    assert [part.use(now, lambda camera: camera.frame(0)) for now in (0, 4)] == [None, None]
    assert len(os.listdir("/proc/self/fd")) <= len(descriptors)  # noqa: PTH208
    setattr(pi, trouble, False)
    assert part.use(8, lambda camera: camera.frame(0)) is not None
    assert [fault.message and fault.message.key for fault in faults] == [key, None]


def test_a_webcam_is_unplugged_and_comes_back(tmp_path, monkeypatch, connect):
    monkeypatch.setattr(cv2, "VideoCapture", webcam := fakes.Webcams())
    (tmp_path / "usb-046d_0825-video-index0").touch()
    faults, frames = [], []
    part = Part("camera", connect, faults.append)
    for now, webcam.plugged in ((0, True), (1, False), (5, False), (9, True)):
        frames.append(part.use(now, lambda camera: camera.frame(0)) is not None)
    assert (frames, len(faults)) == ([True, False, False, True], 2)
    assert webcam.settings.index(cv2.CAP_PROP_FOURCC) < webcam.settings.index(cv2.CAP_PROP_FRAME_WIDTH)


def test_a_webcam_whose_frames_come_as_one_row_of_bytes(monkeypatch):
    monkeypatch.setattr(cv2, "VideoCapture", fakes.Webcams("BGR3"))
    assert cameras.connect("0", cameras.Lens()).frame(0).image.shape == (720, 1280, 3)
    monkeypatch.setattr(cv2, "VideoCapture", fakes.Webcams("H264"))
    with pytest.raises(VisionError, match=r"camera-format.*H264"):
        cameras.connect("0", cameras.Lens()).frame(0)


def test_a_corrupt_webcam_frame_is_skipped(monkeypatch):
    monkeypatch.setattr(cv2, "VideoCapture", webcam := fakes.Webcams())
    camera = cameras.connect("0", cameras.Lens())
    webcam.next_reads = ["corrupt", "empty", "corrupt"]
    assert camera.frame(0).image.shape == (720, 1280, 3)


def test_a_webcam_that_stalls_is_not_waited_for_twice():
    webcam = fakes.Webcams()
    webcam.next_reads = ["corrupt"] * 2
    assert cameras.next_picture(webcam, clock=iter([0, 10]).__next__) is None


@pytest.mark.parametrize(
    ("source", "said"),
    [
        ("raise ValueError('numpy.dtype size changed')", "camera-library.*numpy"),
        ("import a_library_that_it_needs", "camera-library.*a_library_that_it_needs"),
        ("raise ModuleNotFoundError(name='picamera2')", "camera-missing"),
    ],
)
def test_a_picamera2_that_will_not_load_is_not_a_missing_camera(tmp_path, monkeypatch, connect, source, said):
    (tmp_path / "picamera2.py").write_text(source)
    monkeypatch.syspath_prepend(tmp_path)
    with pytest.raises(VisionError, match=said):
        connect()
