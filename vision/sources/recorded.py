"""Films and folders as frames, and how a frame is turned and cropped before it is read."""

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from vision.errors import VisionError
from vision.image import Image
from vision.sources import photos

PHOTOS_APART_S = 2.0
_USUAL_FPS = 30.0  # for a film that does not say
_LEAST_DECODED_SHARE = 0.9  # containers only estimate their length
_TURNS = {90: cv2.ROTATE_90_CLOCKWISE, 180: cv2.ROTATE_180, 270: cv2.ROTATE_90_COUNTERCLOCKWISE}


@dataclass(frozen=True)
class Frame:
    image: Image
    time: float  # seconds
    still: bool = False  # a photograph, to be read without waiting for rest
    number: int | None = None  # in a film, from 0


@dataclass(frozen=True)
class Framing:
    turn: int = 0  # degrees clockwise
    mirror: bool = False
    area: tuple[float, float, float, float] = (0, 0, 1, 1)  # left, top, right, bottom, after turning

    def apply(self, image: Image) -> Image:
        if self.turn:
            image = cv2.rotate(image, _TURNS[self.turn])
        if self.mirror:
            image = cv2.flip(image, 1)
        height, width = image.shape[:2]
        left, top, right, bottom = (
            round(share * length) for share, length in zip(self.area, (width, height) * 2, strict=True)
        )
        return np.ascontiguousarray(image[top : max(bottom, top + 1), left : max(right, left + 1)])


def quiet_opencv() -> None:
    """OpenCV and FFmpeg print their own complaints, and we report each fault in one line."""
    os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")
    cv2.setLogLevel(0)


def film(path: Path) -> Iterator[Frame]:
    """Every frame, timed by the film itself, so that it plays the same at any speed."""
    quiet_opencv()
    try:
        file = path.open("rb")
    except OSError as error:
        raise VisionError("file-unreadable", file=str(path), why=error.strerror or "") from error
    with file:
        # By descriptor where we can: OpenCV takes a colon or a percent sign in a name for a pattern.
        by_descriptor = Path(f"/proc/self/fd/{file.fileno()}")
        capture = cv2.VideoCapture(
            str(by_descriptor if by_descriptor.exists() else path.resolve()),
            cv2.CAP_FFMPEG,
            [cv2.CAP_PROP_N_THREADS, 1],  # each further thread holds frames of its own
        )
    try:
        capture.set(cv2.CAP_PROP_ORIENTATION_AUTO, 1)
        fps, promised = capture.get(cv2.CAP_PROP_FPS), capture.get(cv2.CAP_PROP_FRAME_COUNT)
        step, decoded = 1 / (fps if 0 < fps < 1000 else _USUAL_FPS), 0
        time = -step
        while (image := capture.read()[1]) is not None:
            stamped = capture.get(cv2.CAP_PROP_POS_MSEC) / 1000
            time, decoded = stamped if stamped > time else time + step, decoded + 1
            yield Frame(image, time, number=decoded - 1)
        if not decoded or time / step + 2 < promised * _LEAST_DECODED_SHARE:
            raise VisionError("file-damaged", file=str(path))
    finally:
        capture.release()


def files_in(folder: Path, endings: set[str]) -> list[Path]:
    """In name order, with 2 before 10."""

    def order(path: Path) -> list[str | int]:
        return [
            int(part) if n % 2 else part.casefold() for n, part in enumerate(re.split(r"([0-9]+)", path.name))
        ]

    try:
        found = [
            p
            for p in folder.iterdir()
            if p.suffix.lower() in endings and not p.name.startswith(".") and not p.is_dir()
        ]
    except OSError as error:
        raise VisionError("file-unreadable", file=str(folder), why=error.strerror or "") from error
    if not found:
        raise VisionError("folder-empty", file=str(folder))
    return sorted(found, key=order)


def folder(path: Path) -> Iterator[Frame]:
    for n, photo in enumerate(files_in(path, photos.ENDINGS)):
        yield Frame(photos.load(photo), n * PHOTOS_APART_S, still=True)
