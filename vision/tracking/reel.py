"""The last few seconds before the camera, small and at a low frame rate, for replays."""

from collections import deque
from typing import NamedTuple

import cv2
import numpy as np

from vision.image import Image

_SPAN_S = 4.0
_STEP_S = 0.24  # four frames a second, with room for a camera's jitter
_LONGEST_PX = 480
_JPEG_QUALITY = 60
_PROBES_ACROSS = 80  # single pixels that are compared, to pass over frames in which nothing has changed
_CHANGE_LEVELS = 28
_LEAST_CHANGED_PROBES = 2


class Glimpse(NamedTuple):
    ms_before: int  # how long before the clip's end it was taken
    jpeg: bytes


Clip = tuple[Glimpse, ...]


class Reel:
    """Keeps recent frames as JPEGs, since the same frames unpacked would take forty times the memory."""

    def __init__(self) -> None:
        self._frames: deque[tuple[float, bytes]] = deque()
        self._probes: Image | None = None
        self._looked_at = -_STEP_S

    def add(self, image: Image, time: float) -> None:
        if time - self._looked_at < _STEP_S:
            return
        self._looked_at, longest = time, max(image.shape[:2])
        step = max(1, longest // _PROBES_ACROSS)
        probes, last = np.ascontiguousarray(image[::step, ::step]), self._probes
        if last is not None and last.shape == probes.shape:
            changed = np.count_nonzero(cv2.absdiff(probes, last) > _CHANGE_LEVELS)
            if changed < _LEAST_CHANGED_PROBES * image.shape[2]:
                return
        self._probes, scale = probes, min(1, _LONGEST_PX / longest)
        size = max(1, round(image.shape[1] * scale)), max(1, round(image.shape[0] * scale))
        jpeg = cv2.imencode(".jpg", cv2.resize(image, size), [cv2.IMWRITE_JPEG_QUALITY, _JPEG_QUALITY])[1]
        self._frames.append((time, jpeg.tobytes()))
        self._forget(time)

    def _forget(self, time: float) -> None:
        """Keeps one frame from before the span, which is how the table looked as it began."""
        while len(self._frames) > 1 and self._frames[1][0] <= time - _SPAN_S:
            self._frames.popleft()

    def clip(self, time: float) -> Clip:
        """What led up to `time`, oldest first."""
        self._forget(time)
        return tuple(Glimpse(round(1000 * min(_SPAN_S, time - at)), jpeg) for at, jpeg in self._frames)
