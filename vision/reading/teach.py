"""Learns a table's own dice, such as a brewery's logo for the ace, from being shown each face.

It keeps a few upright pictures of each face. A face that the shipped network reads rightly in them
is left to the network, and any other is known by its likeness to them. That needs no training, and
the pictures stay good whatever networks a later release ships.
"""

import zipfile
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Literal

import cv2
import numpy as np

from vision.errors import VisionError
from vision.image import Image
from vision.reading import inputs
from vision.reading.evidence import BEYOND_DOUBT, SURE
from vision.reading.inputs import Floats
from vision.reading.nets import FaceReader, patch_around
from vision.table import FACES, DiceKind, Die, StillTable

VERSION = 1
Fault = Literal["no-dice", "mixed", "repeated", "other-face"]
_FACE = slice(11, 29)  # of a crop: the flat of the top face, without its rim
_MOST_SAMPLES = 10  # of one face
# The network places and turns a die only roughly, so each picture is also tried a little off.
_TURNS = [quarter + off for quarter in range(0, 360, 90) for off in (-24, -12, 0, 12, 24, 45)]
_SHIFTS = [(dx, dy) for dx in (-1.2, 0, 1.2) for dy in (-1.2, 0, 1.2)]
_ZOOMS = (0.92, 1.0, 1.09)
_UNLIKE_ANY = 0.7  # the likeness at which a face is as likely to be none of the six
_SHARPNESS = 45.0  # how fast a lead in likeness becomes certainty
_SAME_FACE = 0.92
_MARBLING_PX = 5.0  # shades broader than this are the die's body or the light, not its marks
_MISTAKEN = 0.3  # the network's chance for a wrong face, above which it is not trusted with that face
_STRAY_SHARE = 0.25  # of the dice in a photo, that may be left out as unlike the rest
_UNTAUGHT_TRUST = 0.8


def _path(folder: Path, kind: DiceKind) -> Path:
    return folder / f"taught-{kind}.npz"


def _upright(image: Image, die: Die) -> Image:
    return inputs.crop(*patch_around(image, die.x, die.y, die.size), inputs.view(-die.angle))


def _marks(crop: Image) -> list[Image]:
    """A plane for each colour, of what stands out from the die's body, whatever the light."""
    levels = np.log(crop.astype(np.float32) + 20)
    fine, broad = (cv2.GaussianBlur(levels, (0, 0), sigma) for sigma in (0.9, _MARBLING_PX))
    return list(cv2.split(fine - broad))


def _normalised(planes: Sequence[Image]) -> Floats:
    """Joins the colour planes of each picture, a row each, into one row of length about 1."""
    rows = np.hstack([plane - plane.mean(1, keepdims=True) for plane in planes])
    return np.asarray(rows / (np.sqrt(np.einsum("ij,ij->i", rows, rows))[:, None] + 0.05), np.float32)


def _patterns(crops: Sequence[Image] | Image) -> Floats:
    return np.vstack(
        [_normalised([plane[_FACE, _FACE].reshape(1, -1) for plane in _marks(crop)]) for crop in crops]
    )


@cache
def _sampling_grids() -> tuple[Floats, Floats]:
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
    """The crop's correlation with each known pattern, at the turn, shift and zoom that match best."""
    ways = _normalised([cv2.remap(plane, *_sampling_grids(), cv2.INTER_LINEAR) for plane in _marks(crop)])
    return np.asarray((ways @ known.T).max(0))


def _untaught(crops: Sequence[Image] | Image, kind: DiceKind) -> Floats:
    """For each crop, the shipped network's chance of each face."""
    rim = [(inputs.WIDE_PX - inputs.CROP_PX) // 2] * 4
    wide = [cv2.copyMakeBorder(crop, *rim, cv2.BORDER_REPLICATE) for crop in crops]  # type: ignore[call-overload]
    return inputs.face_chances(FaceReader().read(wide), kind)


class TaughtDice:
    def __init__(self, crops: Image, faces: Image, kind: DiceKind) -> None:
        self.crops, self.faces = crops, faces
        self._known = _patterns(crops)
        read = _untaught(crops, kind)
        self._ordinary = [
            np.median(read[faces == face, face]) > SURE and read[faces != face, face].max() < _MISTAKEN
            for face in range(6)
        ]

    def likeness(self, crop: Image) -> Floats:
        """The crop's best correlation with the pictures of each of the six faces."""
        best = _likeness(crop, self._known)
        return np.array([best[self.faces == face].max() for face in range(6)], np.float32)

    def chances(self, image: Image, die: Die, untaught: Floats) -> Floats:
        if untaught.max() > BEYOND_DOUBT and self._ordinary[untaught.argmax()]:
            return untaught
        odds = np.exp(_SHARPNESS * (self.likeness(_upright(image, die)).astype(float) - _UNLIKE_ANY))
        own = odds / (odds.sum() + 1)
        # A face unlike any that was taught may be from another set, or badly seen, so it is never sure.
        return np.asarray(own + (1 - own.sum()) * untaught * _UNTAUGHT_TRUST, np.float32)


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
    return TaughtDice(crops, faces, kind)


def forget(folder: Path, kind: DiceKind) -> None:
    _path(folder, kind).unlink(missing_ok=True)


def _most_alike(crops: Sequence[Image], pips: Image) -> Image:
    """Marks the largest group that shows one face. `pips` is each one's count, or 0 where that is not plain.

    Two dice seen from opposite sides may be alike only through a third.
    """
    patterns = _patterns(crops)
    alike = np.array([_likeness(crop, patterns) for crop in crops]) > _UNLIKE_ANY
    linked = alike | alike.T | (np.outer(pips, pips) > 0) | np.eye(len(crops), dtype=bool)
    groups = np.linalg.matrix_power(linked, len(crops))
    return np.asarray(groups[groups.sum(1).argmax()])


class Lesson:
    """Asks for each face in turn. A face is taken once every die has been turned to it."""

    def __init__(self, kind: DiceKind, lying: StillTable | None = None) -> None:
        self._kind = kind
        self._last = list(lying.dice) if lying else []
        self._samples: list[list[Image]] = []

    @property
    def face(self) -> str | None:
        """The face to be shown next, or None when all have been."""
        return FACES[self._kind][len(self._samples)] if len(self._samples) < 6 else None

    @property
    def number(self) -> int:
        return len(self._samples) + 1

    def show(self, image: Image, table: StillTable) -> bool:
        """Whether this table showed the face that was asked for. Until it does, dice are being turned."""
        untouched = self._last and set(table.dice) == set(self._last)
        if table.hidden or untouched or (self._samples and len(table.dice) < len(self._samples[0])):
            return False
        if self.take(image, table.dice, lenient=False) is not None:
            return False
        self._last = list(table.dice)
        return True

    def take(self, image: Image, dice: Sequence[Die], lenient: bool = True) -> Fault | None:
        """Learns these dice as the face that was asked for, or says why not and goes on asking for it."""
        crops = [_upright(image, die) for die in dice[:_MOST_SAMPLES]]
        if not crops:
            return "no-dice"
        read = _untaught(crops, "pips")
        pips = (read.argmax(1) + 1) * (read.max(1) > BEYOND_DOUBT) * (self._kind == "pips")
        alike = _most_alike(crops, pips)
        # A photo cannot be retaken, and one odd crop among several was most likely cut badly.
        strays = len(crops) - alike.sum()
        if len(set(pips) - {0}) > 1 or pips[~alike].any() or strays > _STRAY_SHARE * len(crops) * lenient:
            return "mixed"
        crops, pips = [crop for crop, kept in zip(crops, alike, strict=True) if kept], pips[alike]
        counted = pips.min() > 1  # a logo can pass for one pip, but hardly for more
        if self._samples:
            before = _patterns(self._samples[-1])
            again = any(_likeness(crop, before).max() > _SAME_FACE for crop in crops)
            if again or set(pips) == {self.number - 1}:
                return "repeated"
        if counted and pips[0] != self.number:
            return "other-face"
        self._samples.append(crops)
        return None

    def finish(self, folder: Path) -> TaughtDice:
        faces = np.array([face for face, crops in enumerate(self._samples) for _ in crops])
        taught = TaughtDice(np.array([crop for crops in self._samples for crop in crops]), faces, self._kind)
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
