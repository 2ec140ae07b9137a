"""Learns a table's own dice, such as a brewery's logo for the ace, from being shown each face.

It keeps a few upright pictures of each face, and knows a die by its likeness to them. That needs
no training, and the pictures stay good whatever networks a later release ships.
"""

import zipfile
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import cv2
import numpy as np

from vision import inputs
from vision.errors import VisionError
from vision.inputs import Floats, Image
from vision.nets import patch_around
from vision.table import FACES, DiceKind, Die, StillTable

VERSION = 1
_FACE = slice(11, 29)  # of a crop: the flat of the top face, without its rim
_MOST_SAMPLES = 10  # of one face
# The network places and turns a die only roughly, so each picture is also tried a little off.
_TURNS = [quarter + off for quarter in range(0, 360, 90) for off in (-24, -12, 0, 12, 24, 45)]
_SHIFTS = [(dx, dy) for dx in (-1.2, 0, 1.2) for dy in (-1.2, 0, 1.2)]
_ZOOMS = (0.92, 1.0, 1.09)
_UNLIKE_ANY = 0.7  # the likeness at which a face is as likely to be none of the six
_SHARPNESS = 45.0  # how fast a lead in likeness becomes certainty
_SAME_FACE = 0.92


def _path(folder: Path, kind: DiceKind) -> Path:
    return folder / f"taught-{kind}.npz"


def _upright(image: Image, die: Die) -> Image:
    return inputs.crop(*patch_around(image, die.x, die.y, die.size), inputs.view(-die.angle))


def _smooth(crop: Image) -> Image:
    return cv2.GaussianBlur(crop.astype(np.float32), (0, 0), 0.7)


def _normalised(faces: Image) -> Floats:
    """Rows of pixels to the marks on each face and their colour, whatever the light."""
    marks = (faces / (faces.mean(1, keepdims=True) + 1) - 1).reshape(len(faces), -1)
    return np.asarray(marks / (np.linalg.norm(marks, axis=1, keepdims=True) + 0.05), np.float32)


def _patterns(crops: Sequence[Image] | Image) -> Floats:
    return _normalised(np.array([_smooth(crop)[_FACE, _FACE].reshape(-1, 3) for crop in crops]))


@cache
def _every_way() -> tuple[Floats, Floats]:
    """Where to sample a crop: a row for each turn, shift and zoom."""
    middle = (inputs.CROP_PX - 1) / 2
    ticks = np.arange(_FACE.start, _FACE.stop) - middle
    grid = (ticks + 1j * ticks[:, None]).ravel()
    ways = np.array(
        [
            grid * zoom * np.exp(1j * np.radians(turn)) + complex(middle + dx, middle + dy)
            for turn in _TURNS
            for dx, dy in _SHIFTS
            for zoom in _ZOOMS
        ]
    )
    return ways.real.astype(np.float32), ways.imag.astype(np.float32)


def _likeness(crop: Image, known: Floats) -> Floats:
    """To each known pattern, up to 1, with the crop laid the way that suits it best."""
    ways = _normalised(
        cv2.remap(_smooth(crop), *_every_way(), cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    )
    return np.asarray((ways @ known.T).max(0))


class TaughtDice:
    def __init__(self, crops: Image, faces: Image) -> None:
        self.crops, self.faces = crops, faces
        self._known = _patterns(crops)

    def likeness(self, crop: Image) -> Floats:
        """To each of the six faces, up to 1."""
        best = _likeness(crop, self._known)
        return np.array([best[self.faces == face].max() for face in range(6)], np.float32)

    def chances(self, image: Image, die: Die) -> Floats:
        odds = np.exp(_SHARPNESS * (self.likeness(_upright(image, die)).astype(float) - _UNLIKE_ANY))
        return np.asarray(odds / (odds.sum() + 1), np.float32)


def load(folder: Path, kind: DiceKind) -> TaughtDice | None:
    path = _path(folder, kind)
    try:
        with path.open("rb") as file, np.load(file, allow_pickle=False) as stored:
            version, crops, faces = stored["version"], stored["crops"], stored["faces"]
    except (FileNotFoundError, NotADirectoryError):
        return None
    except (OSError, ValueError, KeyError, EOFError, TypeError, zipfile.BadZipFile) as error:
        raise VisionError("taught-unusable", file=str(path)) from error
    if (
        version != VERSION
        or crops.shape != (len(faces), inputs.CROP_PX, inputs.CROP_PX, 3)
        or set(faces) != set(range(6))
    ):
        raise VisionError("taught-unusable", file=str(path))
    return TaughtDice(crops, faces)


def forget(folder: Path, kind: DiceKind) -> None:
    _path(folder, kind).unlink(missing_ok=True)


class Lesson:
    """Asks for each face in turn. A face is taken once every die has been turned to it."""

    def __init__(self, kind: DiceKind, lying: StillTable | None = None) -> None:
        self._kind = kind
        self._last = list(lying.dice) if lying else []
        self._samples: list[list[Image]] = []

    @property
    def face(self) -> str | None:
        """The one to be shown next, or None when all have been."""
        return FACES[self._kind][len(self._samples)] if len(self._samples) < 6 else None

    @property
    def number(self) -> int:
        return len(self._samples) + 1

    def show(self, image: Image, table: StillTable) -> bool:
        """Whether this table showed the face that was asked for."""
        crops = [_upright(image, die) for die in table.dice[:_MOST_SAMPLES]]
        untouched = self._last and {die.id for die in table.dice} == {die.id for die in self._last}
        if not crops or table.hidden or untouched or (self._samples and len(crops) < len(self._samples[0])):
            return False
        # While they are still being turned, one is unlike the rest or like the face before.
        if _likeness(crops[0], _patterns(crops)).min() < _UNLIKE_ANY:
            return False
        if self._samples and any(
            _likeness(crop, _patterns(self._samples[-1])).max() > _SAME_FACE for crop in crops
        ):
            return False
        self._samples.append(crops)
        self._last = list(table.dice)
        return True

    def finish(self, folder: Path) -> TaughtDice:
        faces = np.array([face for face, crops in enumerate(self._samples) for _ in crops])
        taught = TaughtDice(np.array([crop for crops in self._samples for crop in crops]), faces)
        names = FACES[self._kind]
        for face, crops in enumerate(self._samples):
            for other in np.flatnonzero(taught.likeness(crops[0]) > _SAME_FACE):
                if other != face:
                    raise VisionError("teach-alike", first=names[face], second=names[other])
        path = _path(folder, self._kind)
        try:
            folder.mkdir(parents=True, exist_ok=True)
            partial = path.with_suffix(".partial.npz")
            np.savez_compressed(partial, version=VERSION, crops=taught.crops, faces=taught.faces)
            partial.replace(path)
        except OSError as error:
            raise VisionError("file-unwritable", file=str(path), why=error.strerror or "") from error
        return taught
