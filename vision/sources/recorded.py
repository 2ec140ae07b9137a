"""Films and folders as frames, and how a frame is turned and cropped before it is read."""

import math
import os
import re
import struct
import sys
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

import cv2
import numpy as np

from vision.errors import VisionError
from vision.image import Image
from vision.sources import photos

PHOTOS_APART_S = 2.0
_USUAL_FPS = 30.0  # for a film that does not say
_LEAST_DECODED_SHARE = 0.9  # containers only estimate their length
_CODEC_NAMES = {"av01": "AV1", "vvc1": "VVC", "vvi1": "VVC"}  # of those that OpenCV's wheels cannot decode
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


def fourcc(capture: cv2.VideoCapture) -> str:
    """The four letters that name the capture's codec, or its pixels' layout."""
    return (int(capture.get(cv2.CAP_PROP_FOURCC)) % 2**32).to_bytes(4, "little").decode("latin-1")


def _find_box(file: BinaryIO, name: bytes) -> None:
    """Goes to the content of the next MP4 box that has this name. Raises `struct.error` if there is none."""
    while True:
        start = file.tell()
        size, kind = struct.unpack(">I4s", file.read(8))
        size = struct.unpack(">Q", file.read(8))[0] if size == 1 else size
        if kind == name:
            return
        if size < 8:
            raise struct.error  # the last box, or no box at all
        file.seek(start + size)


def _edited_length_s(path: Path) -> float:
    """How long an MP4 or MOV file plays for, else infinity.

    One that was trimmed without recoding still holds frames that are never shown, and OpenCV counts them.
    """
    with suppress(OSError, ValueError, struct.error, ZeroDivisionError), path.open("rb") as file:
        _find_box(file, b"moov")
        _find_box(file, b"mvhd")
        header = file.read(32)
        per_second, length = struct.unpack_from(">20xIQ" if header[:1] == b"\1" else ">12xII", header)
        return float(length / per_second) or math.inf
    return math.inf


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
            str(by_descriptor if sys.platform == "linux" else path.resolve()),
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
        if not decoded and (codec := _CODEC_NAMES.get(fourcc(capture).lower())):
            raise VisionError("file-codec", file=str(path), codec=codec)
        length_s = min(promised * step, _edited_length_s(path))
        if not decoded or time + 2 * step < length_s * _LEAST_DECODED_SHARE:
            raise VisionError("file-damaged", file=str(path))
    finally:
        capture.release()


def files_in(folder: Path, endings: set[str]) -> list[Path]:
    """The files with these endings, in name order, with 2 before 10."""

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
