"""The real picamera2, over a scripted camera. `make test-emulated` runs these."""

import gc
import os
import sys
from contextlib import closing
from types import SimpleNamespace
from unittest.mock import MagicMock

import pytest

from vision.errors import VisionError
from vision.sources import cameras

libcamera = pytest.importorskip("libcamera", reason="run make test-emulated")
sys.modules |= dict.fromkeys(
    ("pidng", "pidng.camdefs", "pidng.core", "prctl", "pykms"), MagicMock()
)  # unused


@pytest.fixture
def heap(monkeypatch, tmp_path):
    """The dma heap's device file. Its buffers are plain memory."""
    from picamera2 import dma_heap

    def alloc(_, name, size):
        os.ftruncate(descriptor := os.memfd_create(name), size)
        return dma_heap.UniqueFD(descriptor)

    (path := tmp_path / "linux,cma").touch()
    monkeypatch.setattr(dma_heap, "heapNames", [str(path)])
    monkeypatch.setattr(dma_heap.DmaHeap, "alloc", alloc)
    monkeypatch.setattr("picamera2.allocators.dmaallocator.fcntl", SimpleNamespace(ioctl=lambda *_: 0))
    return path


@pytest.fixture
def module_3(monkeypatch, heap):
    from tests.pi.scripted_camera import Camera, Thing

    class FrameBuffer(Thing):
        Plane = Thing

        def __init__(self, planes):
            super().__init__(planes=planes, metadata=Thing(status=libcamera.FrameMetadata.Status.Success))

    camera = Camera()
    monkeypatch.setattr(libcamera, "CameraManager", SimpleNamespace(singleton=lambda: camera))
    monkeypatch.setattr(libcamera, "FrameBuffer", FrameBuffer)
    monkeypatch.setattr(sys.modules["picamera2"].Picamera2._cm, "_cms", None)
    for name in ("ExposureTimeMode", "AnalogueGainMode"):  # Raspberry Pi OS has a later libcamera than Debian
        monkeypatch.setattr(libcamera.controls, name, Thing(name=name), raising=False)
    return camera


def connect():
    return cameras.connect("camera", cameras.Lens())


def open_descriptors():
    gc.collect()
    return len(os.listdir("/proc/self/fd"))  # noqa: PTH208


def run_until_asked(camera, module_3, now, control):
    """A control reaches the camera with one of the next few frames."""
    module_3.asked.clear()
    for _ in range(100):
        camera.frame(now)
        if control in module_3.asked:
            return True
    return False


def test_the_whole_view_and_a_held_exposure(module_3):
    with closing(connect()) as camera:
        assert (camera.frame(0).image.shape, module_3.mode) == ((720, 1280, 3), (2304, 1296))
        assert ("AeFlickerPeriod", 10000) in module_3.asked
        assert run_until_asked(camera, module_3, 2, ("ExposureTime", 20000))
    assert not module_3.acquired


def test_a_failed_focus_is_tried_again(module_3):
    module_3.focus = int(libcamera.controls.AfStateEnum.Failed)
    with closing(connect()) as camera:
        assert run_until_asked(camera, module_3, 0, ("AfTrigger", 0))
        assert not run_until_asked(camera, module_3, 1, ("AfTrigger", 0))
        assert run_until_asked(camera, module_3, 5, ("AfTrigger", 0))


@pytest.mark.parametrize("trouble", ["busy", "no dma heap"])
def test_a_camera_that_will_not_open_is_let_go_with_nothing_left_open(module_3, heap, trouble):
    module_3.busy, before = trouble == "busy", open_descriptors()
    if trouble == "no dma heap":
        heap.unlink()
    for _ in range(5):
        with pytest.raises(VisionError, match="camera-busy"):
            connect()
    assert (module_3.acquired, open_descriptors()) == (False, before)
    module_3.busy = False
    heap.touch()
    with closing(connect()) as camera:
        assert camera.frame(0).image.shape == (720, 1280, 3)


def test_a_loose_cable_is_a_fault_and_the_camera_still_closes(module_3):
    module_3.loose = True
    with closing(connect()) as camera, pytest.raises(VisionError, match="camera-stalled"):
        camera.frame(0)
    assert not module_3.acquired
