"""MJPEG that FFmpeg does not recognise: many ESP32 cameras send no boundary before their first frame."""

from contextlib import suppress
from http.client import HTTPException, HTTPResponse
from urllib import request
from urllib.parse import unquote, urlsplit

import cv2
import numpy as np

from vision.image import Image
from vision.sources.addresses import Address

_JPEG_START, _JPEG_END = b"\xff\xd8\xff", b"\xff\xd9"
_MOST_FRAME_BYTES = 8 * 10**6
_FAILURES = (OSError, ValueError, HTTPException)  # swallowed, since their text may quote the password


class BareMjpeg:
    """Takes each JPEG as it ends, whatever lies between them. Its methods are those of OpenCV's capture."""

    def __init__(self, address: Address, timeout_s: float) -> None:
        parts, passwords = urlsplit(address.secret), request.HTTPPasswordMgrWithDefaultRealm()
        url = parts._replace(netloc=parts.netloc.rpartition("@")[2]).geturl()
        passwords.add_password(None, url, unquote(parts.username or ""), unquote(parts.password or ""))
        opener = request.build_opener(
            request.ProxyHandler({}),
            request.HTTPBasicAuthHandler(passwords),
            request.HTTPDigestAuthHandler(passwords),
        )
        self._response: HTTPResponse | None = None
        self._unread = b""
        with suppress(*_FAILURES):
            self._response = opener.open(url, timeout=timeout_s)

    def isOpened(self) -> bool:  # noqa: N802
        return self._response is not None and self._response.headers.get_content_maintype() == "multipart"

    def read(self) -> tuple[bool, Image | None]:
        with suppress(*_FAILURES):
            while _JPEG_END not in self._unread and len(self._unread) < _MOST_FRAME_BYTES:
                if not (more := self._response and self._response.read1()):
                    break
                self._unread += more
        part, end, self._unread = self._unread.partition(_JPEG_END)
        jpeg = _JPEG_START + part.rpartition(_JPEG_START)[2] + end
        image = cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR) if end else None
        return image is not None, image

    def release(self) -> None:
        if self._response:
            self._response.close()
