"""A camera on the network, by MJPEG over HTTP or by RTSP."""

import os
from functools import partial
from itertools import chain

import cv2

from vision.errors import VisionError
from vision.image import shrink
from vision.sources.addresses import Address
from vision.sources.cameras import Capture, Lens, Shot, next_picture
from vision.sources.mjpeg import BareMjpeg
from vision.sources.recorded import quiet_opencv

_TIMEOUT_S = 5.0  # to open, and for each frame
_OPTIONS_VARIABLE = "OPENCV_FFMPEG_CAPTURE_OPTIONS"  # the only way to give FFmpeg options
_TCP_FIRST = "rtsp_flags;prefer_tcp"  # over UDP, a lost packet smears the picture until the next key frame
# OpenCV 4.11 has that variable backwards: it prefers TCP if given any options, and UDP if given none.
_UDP = "" if cv2.__version__.startswith("4.11.") else "rtsp_transport;udp"


def _through_ffmpeg(address: Address, timeout_s: float, transport: str = _TCP_FIRST) -> Capture:
    users = os.environ.get(_OPTIONS_VARIABLE, "")
    os.environ[_OPTIONS_VARIABLE] = users or transport
    options = {
        cv2.CAP_PROP_OPEN_TIMEOUT_MSEC: round(1000 * timeout_s),
        cv2.CAP_PROP_READ_TIMEOUT_MSEC: round(1000 * timeout_s),
        cv2.CAP_PROP_N_THREADS: 1,  # each further thread holds a frame back
    }
    try:
        return cv2.VideoCapture(address.secret, cv2.CAP_FFMPEG, [*chain.from_iterable(options.items())])
    finally:
        os.environ[_OPTIONS_VARIABLE] = users


class Stream:
    def __init__(self, address: Address, lens: Lens, timeout_s: float = _TIMEOUT_S) -> None:
        quiet_opencv()
        self._address, self._longest_px = address, lens.width
        second_try = partial(_through_ffmpeg, transport=_UDP) if "rtsp" in address.scheme else BareMjpeg
        for opened in (_through_ffmpeg, second_try):
            self._capture: Capture = opened(address, timeout_s)
            if self._capture.isOpened() and next_picture(self._capture) is not None:
                return
            self._capture.release()
            if not address.answers():  # OpenCV does not say why it failed
                raise VisionError("stream-unreachable", address=str(address))
        raise VisionError("stream-refused", address=str(address))

    def frame(self, now: float) -> Shot:
        image = next_picture(self._capture)
        if image is None:
            raise VisionError("stream-stalled", address=str(self._address))
        scale = self._longest_px / max(image.shape[:2])
        return Shot(shrink(image, scale) if scale < 1 else image)

    def close(self) -> None:
        self._capture.release()
