"""The address of a camera on the network. It may hold a password, which must never be shown or logged."""

import os
import re
import socket
from urllib.parse import urlsplit

from vision.errors import VisionError

_USUAL_PORTS = {"http": 80, "https": 443, "rtsp": 554, "rtsps": 322}
_CONNECT_TIMEOUT_S = 2.0
_LIKE_AN_ADDRESS = r"(\w+:+/|[^/\s]*:[^/\s][^/]*@)"


def is_address(source: str) -> bool:
    """A mistyped address counts too, or it would be quoted as a missing file's name, password and all."""
    return bool(re.match(r"\s*(\w+:+/|[^/]*:[^/]*@)", source)) and not os.path.exists(source)  # noqa: PTH110


def censored(text: str) -> str:
    """For quoting what someone typed: whatever might be an address is cut short."""
    return re.sub(_LIKE_AN_ADDRESS + r"\S*", lambda found: cut_short(found[0]), text)


def cut_short(address: str) -> str:
    return re.sub(r"(?s)(:/*).*", r"\1...", address)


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
        self.scheme, self.secret = parts.scheme, parts.geturl()
        self._shown = f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}"

    def __str__(self) -> str:
        return self._shown

    def answers(self) -> bool:
        try:
            socket.create_connection((self.host, self.port), _CONNECT_TIMEOUT_S).close()
        except (OSError, UnicodeError):
            return False
        return True
