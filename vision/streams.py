"""A camera on the network, by MJPEG over HTTP or by RTSP. Its address may hold a password."""

import os
import re
import socket
from urllib.parse import urlsplit

import cv2

from vision import nets
from vision.cameras import Lens, Shot, next_picture
from vision.errors import VisionError
from vision.sources import quiet_opencv

_USUAL_PORTS = {"http": 80, "https": 443, "rtsp": 554, "rtsps": 322}
_TIMEOUT_S = 5.0  # to open, and for each frame. Both together must not look like a hung driver
_KNOCK_S = 2.0


def is_address(source: str) -> bool:
    """A mistyped one counts too, or it would be quoted as the name of a missing file, password and all."""
    return bool(re.match(r"\s*(\w+:+/|[^/]*:[^/]*@)", source)) and not os.path.exists(source)  # noqa: PTH110


class Address:
    """Only `secret` has the password. The path and query are not shown, as some cameras take it there."""

    def __init__(self, text: str) -> None:
        try:
            parts = urlsplit(text.strip())
            self.host, self.port = parts.hostname or "", parts.port or _USUAL_PORTS[parts.scheme]
        except (ValueError, KeyError):
            raise VisionError("stream-address") from None  # the cause would quote it
        # An @ further on means that a / ? or # in the password was taken for the end of the host.
        if parts.scheme not in _USUAL_PORTS or not self.host or text.count("@") > parts.netloc.count("@"):
            raise VisionError("stream-address")
        self.secret = parts.geturl()
        self._shown = f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}"

    def __str__(self) -> str:
        return self._shown

    def answers(self) -> bool:
        try:
            socket.create_connection((self.host, self.port), _KNOCK_S).close()
        except (OSError, UnicodeError):
            return False
        return True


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
        return Shot(nets.shrink(image, scale) if scale < 1 else image)

    def close(self) -> None:
        self._capture.release()
