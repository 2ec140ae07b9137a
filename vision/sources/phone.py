"""A phone as the camera. The page's thread calls `receive`, and the camera's thread calls `frame`.

Always true of it: one phone sends at a time; frames come out in the order they were taken, each with
its age; and none is queued, since a newer frame replaces one that has not been taken out.
"""

import io
import math
import threading
import time
import warnings
from collections import deque
from collections.abc import Callable
from typing import NamedTuple

import cv2
import numpy as np
from PIL import Image as Pillow

from vision.errors import VisionError
from vision.image import Image
from vision.sources.cameras import Lens, Shot

MOST_FRAME_BYTES = 2 * 10**6
_MOST_FPS = 15
_MOST_SIDE_PX = 1920  # so that a frame stays well under the limit in bytes
_LEAST_SIDE_PX = 120
_STALE_S = 1.0
_SILENCE_S = 2.0  # no frame for so long is a fault
_HELD_S = 5.0  # after so long a silence, the phone's clock is measured afresh and another phone may send
_TURNING_S = 1.0  # for the picture to settle after the screen has turned
_SAME_VIEW = 0.6  # the least correlation between two pictures of one table
_THUMBNAIL_PX = 64
_CHANGED_LEVELS = 5  # of grey, for a thumbnail's pixel to count as changed
_LEAST_CHANGED_PX = 6  # a few dice. A table that has less on it looks the same either way up
_TURNED_CHANGE_SHARE = 1 / 3  # of the changed pixels, the most that may be left once it is turned back


class Posted(NamedTuple):
    sender: str  # a name that the phone's page made up for itself
    taken_s: float  # by the phone's clock
    screen_degrees: int  # how its screen is turned
    jpeg: bytes


class _Waiting(NamedTuple):
    jpeg: bytes
    taken_at: float  # by our clock
    pose: tuple[object, ...]  # changes when the phone's picture may have turned


class Phone:
    def __init__(
        self, lens: Lens, clock: Callable[[], float] = time.monotonic, patience_s: float = _SILENCE_S
    ) -> None:
        self.longest_px, self.fps = min(lens.width, _MOST_SIDE_PX), min(lens.fps, _MOST_FPS)
        self._clock, self._patience_s = clock, patience_s
        self._arrived = threading.Condition()
        self._sender: str | None = None
        self._heard_at = self._taken_at = -math.inf
        self._delays: deque[tuple[float, float]] = deque()  # each frame's arrival, and its apparent delay
        self._waiting: _Waiting | None = None
        self._upright = _Upright()

    @property
    def sending(self) -> bool:
        return self._clock() - self._heard_at < _HELD_S

    def receive(self, posted: Posted) -> bool:
        """False if the frame is dropped, for being stale, out of order or too soon after the last."""
        size = self._size_of(posted.jpeg)
        with self._arrived:
            now = self._clock()
            if self.sending and posted.sender != self._sender:
                raise VisionError("phone-taken")
            if now - self._heard_at < 0.5 / self.fps:
                return False
            self._sender, self._heard_at = posted.sender, now
            taken_at = posted.taken_s + self._clock_offset(now, posted.taken_s)
            if taken_at <= self._taken_at or now - taken_at > _STALE_S:
                return False
            self._taken_at = taken_at
            self._waiting = _Waiting(posted.jpeg, taken_at, (posted.sender, posted.screen_degrees, size))
            self._arrived.notify()
        return True

    def _clock_offset(self, now: float, taken_s: float) -> float:
        """Our clock less the phone's, on the assumption that the quickest recent frame came at once."""
        self._delays.append((now, now - taken_s))
        while now - self._delays[0][0] >= _HELD_S:
            self._delays.popleft()
        return min(delay for _, delay in self._delays)

    def _size_of(self, jpeg: bytes) -> tuple[int, int]:
        """Reads the size from the header alone, so that nothing huge is ever decoded."""
        try:
            with (
                warnings.catch_warnings(action="ignore"),
                Pillow.open(io.BytesIO(jpeg), formats=["JPEG"]) as it,
            ):
                if min(it.size) >= _LEAST_SIDE_PX and max(it.size) <= self.longest_px:
                    return it.size
        except (OSError, Pillow.DecompressionBombError):
            pass
        raise VisionError("phone-frame", least=_LEAST_SIDE_PX, most=self.longest_px)

    def frame(self, now: float) -> Shot:
        with self._arrived:
            self._arrived.wait_for(lambda: self._waiting, self._patience_s)
            waiting, self._waiting = self._waiting, None
        if waiting is None:
            raise VisionError("phone-silent" if self._sender else "phone-missing")
        flags = cv2.IMREAD_COLOR | cv2.IMREAD_IGNORE_ORIENTATION
        image = cv2.imdecode(np.frombuffer(waiting.jpeg, np.uint8), flags)
        if image is None:
            raise VisionError("phone-frame", least=_LEAST_SIDE_PX, most=self.longest_px)
        return Shot(self._upright.of(image, waiting.pose, waiting.taken_at), self._clock() - waiting.taken_at)

    def close(self) -> None:
        """There is nothing to let go of: the phone comes back by itself."""


class _Upright:
    """Keeps the table the same way up.

    A phone that lies flat turns its screen, and so its picture, at the slightest tilt. That would swap the
    players' sides. Browsers disagree about which way it turned, and some never say, so the pictures
    themselves are compared.
    """

    def __init__(self) -> None:
        self._pose: tuple[object, ...] | None = None
        self._quarters = 0
        self._turned_at: float | None = None
        # Two, a second apart: the older predates a turn even if the screen reported the turn late.
        self._thumbnails: deque[tuple[float, Image]] = deque(maxlen=2)
        self._last: Image | None = None  # the thumbnail of the frame before

    def of(self, image: Image, pose: tuple[object, ...], time: float) -> Image:
        if self._pose not in (None, pose):
            self._turned_at = time
        self._pose = pose
        if self._turned_at is not None:
            if time - self._turned_at < _TURNING_S:
                raise VisionError("phone-turned")
            self._quarters, self._turned_at = (
                _quarters_to_match(_thumbnail(image), self._thumbnails[0][1]),
                None,
            )
            self._thumbnails.clear()
            self._last = None
        thumbnail = np.rot90(_thumbnail(image), self._quarters)
        if self._last is not None and _is_upside_down(thumbnail, [self._last, self._thumbnails[0][1]]):
            self._quarters, thumbnail = (self._quarters + 2) % 4, np.rot90(thumbnail, 2)
        self._last = thumbnail = np.ascontiguousarray(thumbnail)
        if not self._thumbnails or time - self._thumbnails[-1][0] >= _TURNING_S:
            self._thumbnails.append((time, thumbnail))
        return np.ascontiguousarray(np.rot90(image, self._quarters))


def _thumbnail(image: Image) -> Image:
    scale = _THUMBNAIL_PX / max(image.shape[:2])
    small = cv2.resize(image, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    return cv2.cvtColor(small, cv2.COLOR_BGR2GRAY)


def _is_upside_down(thumbnail: Image, earlier: list[Image]) -> bool:
    """Whether half a turn undoes most of what has changed. There may be no other sign of it."""

    def changed_px(now: Image) -> int:
        return min(int((cv2.absdiff(now.copy(), before) > _CHANGED_LEVELS).sum()) for before in earlier)

    as_it_is = changed_px(thumbnail)
    return (
        as_it_is >= _LEAST_CHANGED_PX
        and changed_px(np.rot90(thumbnail, 2)) <= _TURNED_CHANGE_SHARE * as_it_is
    )


def _quarters_to_match(thumbnail: Image, before: Image) -> int:
    """The anticlockwise quarter turns that give the earlier view. 0 if none do: the phone was moved."""
    likeness = {
        quarters: float(cv2.matchTemplate(turned.copy(), before, cv2.TM_CCOEFF_NORMED)[0, 0])
        for quarters in range(4)
        if (turned := np.rot90(thumbnail, quarters)).shape == before.shape
    }
    best = max(likeness, key=likeness.__getitem__, default=0)
    return best if likeness.get(best, 0) >= _SAME_VIEW else 0
