"""A camera on the network, by MJPEG over HTTP or by RTSP."""

import os

import cv2

from vision.errors import VisionError
from vision.image import shrink
from vision.sources.addresses import Address
from vision.sources.cameras import Lens, Shot, next_picture
from vision.sources.recorded import quiet_opencv

_TIMEOUT_S = 5.0  # to open, and for each frame. Both together must not look like a hung driver


class Stream:
    def __init__(self, address: Address, lens: Lens, timeout_s: float = _TIMEOUT_S) -> None:
        quiet_opencv()
        # FFmpeg would try UDP first, where a lost packet smears the picture until the next key frame.
        os.environ.setdefault("OPENCV_FFMPEG_CAPTURE_OPTIONS", "rtsp_transport;tcp")
        self._address, self._longest_px = address, lens.width
        options = {
            cv2.CAP_PROP_OPEN_TIMEOUT_MSEC: round(1000 * timeout_s),
            cv2.CAP_PROP_READ_TIMEOUT_MSEC: round(1000 * timeout_s),
            cv2.CAP_PROP_N_THREADS: 1,  # each further thread holds a frame back
        }
        self._capture = cv2.VideoCapture(
            address.secret, cv2.CAP_FFMPEG, [number for option in options.items() for number in option]
        )
        if not self._capture.isOpened():  # OpenCV does not say why
            key = "stream-refused" if address.answers() else "stream-unreachable"
            raise VisionError(key, address=str(address))

    def frame(self, now: float) -> Shot:
        image = next_picture(self._capture)
        if image is None:
            raise VisionError("stream-stalled", address=str(self._address))
        scale = self._longest_px / max(image.shape[:2])
        return Shot(shrink(image, scale) if scale < 1 else image)

    def close(self) -> None:
        self._capture.release()
