"""A Raspberry Pi camera or a USB webcam. Either gives its newest frame, or raises `VisionError`."""

import importlib
import logging
import os
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple, Protocol

import cv2

from vision.errors import VisionError
from vision.image import Image
from vision.sources.recorded import fourcc, quiet_opencv

_logger = logging.getLogger(__name__)
_FRAME_WAIT_S = 2.0  # a loose ribbon cable hangs capture for ever, in silence
_DISCARDED_FRAMES = 10  # libcamera drops about seven as it starts
_MOST_BAD_FRAMES = 30  # in a row. An unplugged webcam fails every read at once
_FOCUS_FAILED = 3  # libcamera's AfState
_REFOCUS_S, _MOST_REFOCUS_S = 3.0, 60.0  # the wait doubles, since a bare cloth may give nothing to focus on
_SETTLE_S = 1.5
_DRIFT = 1.35  # how far the light may move from where it was locked
_DRIFT_S = 5.0  # and for how long, so that a passing arm does not count
_FULL_VIEW = 0.98
_BY_ID = Path("/dev/v4l/by-id")


@dataclass(frozen=True)
class Lens:
    width: int = 1280  # the height follows from the sensor, so that none of the view is lost
    fps: int = 15
    mains_hz: int = 50  # 0 for daylight alone


class Shot(NamedTuple):
    image: Image
    age_s: float = 0  # since it was taken, where that is known


class Camera(Protocol):
    def frame(self, now: float) -> Shot: ...

    def close(self) -> None: ...


class Capture(Protocol):
    """As much of `cv2.VideoCapture` as a stream needs."""

    def isOpened(self) -> bool: ...  # noqa: N802

    def read(self) -> tuple[bool, Image | None]: ...

    def release(self) -> None: ...


def _full_view_mode(modes: list[dict[str, Any]], width: int) -> dict[str, Any]:
    """Left to itself, picamera2 takes a cropped mode for a small picture."""
    widest = max(mode["crop_limits"][2] * mode["crop_limits"][3] for mode in modes)
    whole = [mode for mode in modes if mode["crop_limits"][2] * mode["crop_limits"][3] >= _FULL_VIEW * widest]
    return min(
        whole, key=lambda mode: (mode["size"][0] < width, abs(mode["size"][0] - width), -mode["bit_depth"])
    )


def _opened(picamera2: Any, number: int) -> Any:
    """Builds a `Picamera2` in two steps, so that a failed `__init__` leaves no pipe or camera held."""
    camera = picamera2.Picamera2.__new__(picamera2.Picamera2)
    try:
        camera.__init__(number)
    except (RuntimeError, IndexError, OSError) as error:
        with suppress(Exception):
            camera.close()  # this frees the camera, and then fails on attributes that were never set
        if hasattr(camera, "notifymeread") and not camera.notifymeread.closed:
            camera.notifymeread.close()
            os.close(camera.notifyme_w)
        raise VisionError("camera-busy", why=str(error.__cause__ or error)) from error
    return camera


class PiCamera:
    """Exposure is measured, then locked, and measured again only when the room's light has changed."""

    def __init__(self, picamera2: Any, number: int, lens: Lens) -> None:
        self._camera = _opened(picamera2, number)
        self._wait_s = _FRAME_WAIT_S + _DISCARDED_FRAMES / lens.fps
        self._refocus_at: float | None = None
        self._refocus_s = _REFOCUS_S
        self._measuring_since: float | None = None
        self._locked_level: float | None = None
        self._steady_at = 0.0
        try:
            self._start(lens)
        except BaseException:
            self.close()
            raise

    def _start(self, lens: Lens) -> None:
        camera = self._camera
        mode = _full_view_mode(camera.sensor_modes, lens.width)
        size = (lens.width // 2 * 2, round(lens.width * mode["size"][1] / mode["size"][0] / 2) * 2)
        camera.configure(
            camera.create_video_configuration(
                main={"size": size, "format": "RGB888"},  # which is B, G, R in memory
                sensor={"output_size": mode["size"], "bit_depth": mode["bit_depth"]},
                controls={"FrameDurationLimits": (10**6 // lens.fps,) * 2},
                buffer_count=3,
            )
        )
        if lens.mains_hz:
            self._set(AeFlickerMode=1, AeFlickerPeriod=round(10**6 / (2 * lens.mains_hz)))
        camera.start()
        # In "auto" mode the lens makes one scan for each trigger, and then holds still.
        self._set(AfMode=1, AfTrigger=0)

    def _set(self, **controls: object) -> None:
        """Sets those of the controls that this camera has. Any other would raise."""
        self._camera.set_controls(
            {name: value for name, value in controls.items() if name in self._camera.camera_controls}
        )

    def frame(self, now: float) -> Shot:
        try:
            (image,), metadata = self._camera.capture_arrays(["main"], wait=self._wait_s)
        except TimeoutError as error:
            raise VisionError("camera-stalled") from error
        self._wait_s = _FRAME_WAIT_S
        self._manage_exposure(float(image[::16, ::16].mean()) + 1, metadata, now)
        self._check_focus(metadata.get("AfState"), now)
        return Shot(image)

    def _check_focus(self, state: int | None, now: float) -> None:
        if state != _FOCUS_FAILED:
            self._refocus_at = None
        elif self._refocus_at is None:
            _logger.info("the camera could not focus, and tries again in %d s", self._refocus_s)
            self._refocus_at = now + self._refocus_s
        elif now >= self._refocus_at:
            self._set(AfTrigger=0)
            self._refocus_at, self._refocus_s = None, min(2 * self._refocus_s, _MOST_REFOCUS_S)

    def _manage_exposure(self, level: float, metadata: dict[str, Any], now: float) -> None:
        if self._locked_level is None:
            self._measuring_since = now if self._measuring_since is None else self._measuring_since
            if now - self._measuring_since >= _SETTLE_S:
                held = {
                    name: metadata[name]
                    for name in ("ExposureTime", "AnalogueGain", "ColourGains")
                    if name in metadata
                }
                self._set(AeEnable=False, AwbEnable=False, **held)
                self._locked_level, self._steady_at = level, now
        elif 1 / _DRIFT < level / self._locked_level < _DRIFT:
            self._steady_at = now
        elif now - self._steady_at >= _DRIFT_S:
            # An exposure and a gain of 0 mean automatic.
            self._set(AeEnable=True, AwbEnable=True, ExposureTime=0, AnalogueGain=0, AfTrigger=0)
            self._locked_level, self._measuring_since = None, now

    def close(self) -> None:
        with suppress(Exception):
            self._camera.cancel_all_and_flush()  # or stopping would queue behind a stuck capture
        self._camera.close()


def next_picture(capture: Capture, clock: Callable[[], float] = time.monotonic) -> Image | None:
    """Skips corrupt frames, which fail at once. None if the camera has stalled or gone."""
    deadline = clock() + _FRAME_WAIT_S
    for _ in range(_MOST_BAD_FRAMES):
        with suppress(cv2.error):  # an empty frame
            grabbed, image = capture.read()
            if grabbed:
                return image
        if clock() >= deadline:
            break
    return None


class Webcam:
    def __init__(self, device: int | str, lens: Lens) -> None:
        quiet_opencv()
        self._capture = cv2.VideoCapture(device, cv2.CAP_V4L2 if sys.platform == "linux" else cv2.CAP_ANY)
        if not self._capture.isOpened():
            path = Path(f"/dev/video{device}" if isinstance(device, int) else device)
            raise (
                VisionError("camera-busy", why=str(path)) if path.exists() else VisionError("camera-missing")
            )
        # The format goes first: uncompressed, many webcams give 720p at 10 frames a second or less.
        self._capture.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
        self._capture.set(cv2.CAP_PROP_FRAME_WIDTH, lens.width)
        self._capture.set(cv2.CAP_PROP_FRAME_HEIGHT, lens.width * 9 // 16)
        self._capture.set(cv2.CAP_PROP_FPS, lens.fps)
        self._capture.set(cv2.CAP_PROP_BUFFERSIZE, 2)
        self._focus_until: float | None = None

    def frame(self, now: float) -> Shot:
        image = next_picture(self._capture)
        if image is None:
            raise VisionError("camera-stalled")
        if self._focus_until is None:
            self._capture.set(cv2.CAP_PROP_AUTOFOCUS, 1)
            self._focus_until = now + 2 * _SETTLE_S
        elif now >= self._focus_until:
            self._capture.set(cv2.CAP_PROP_AUTOFOCUS, 0)  # or it would hunt at every hand
            self._focus_until = float("inf")
        return Shot(image if image.ndim == 3 else self._unpacked(image))

    def _unpacked(self, raw: Image) -> Image:
        """A frame that OpenCV does not convert comes as one row of bytes. In 4.11 even BGR does."""
        width = int(self._capture.get(cv2.CAP_PROP_FRAME_WIDTH))
        height, layout = int(self._capture.get(cv2.CAP_PROP_FRAME_HEIGHT)), fourcc(self._capture)
        if layout != "BGR3" or raw.size != height * width * 3:
            raise VisionError("camera-format", format=layout)
        return raw.reshape(height, width, 3)

    def close(self) -> None:
        self._capture.release()


def webcams(by_id: Path = _BY_ID) -> list[str]:
    """What `connect` may be asked for. Only Linux lists them; elsewhere, the first numbers are offered."""
    if sys.platform == "linux":
        return [str(path) for path in sorted(by_id.glob("*-video-index0"))]
    return ["0", "1", "2"]


def connect(which: str, lens: Lens, by_id: Path = _BY_ID) -> Camera:
    """`which` is "camera" for the first one found, a webcam's number, or its path."""
    if which != "camera":
        return Webcam(int(which) if which.isdecimal() else which, lens)
    broken = None
    try:
        picamera2 = importlib.import_module("picamera2")
    except (ImportError, ValueError) as error:  # ValueError: built for another numpy
        if not (isinstance(error, ModuleNotFoundError) and error.name == "picamera2"):
            broken = VisionError("camera-library", why=str(error))
    else:
        for number, found in enumerate(picamera2.Picamera2.global_camera_info()):
            if "/usb" not in found["Id"]:
                return PiCamera(picamera2, number, lens)
    # By identity, since a webcam that is plugged in again may get another number.
    for first in webcams(by_id):
        return connect(first, lens)
    raise broken or VisionError("camera-missing")
