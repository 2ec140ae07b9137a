"""What vision reports. Plain values, free of pixels, so that the referee can be tested without any."""

import math
from dataclasses import dataclass
from typing import Literal

DiceKind = Literal["pips", "poker"]
Point = tuple[float, float]  # x and y, in pixels
FACES: dict[DiceKind, str] = {"pips": "123456", "poker": "AKQJT9"}
Doubt = Literal["cut-off", "cocked", "colours", "small", "glare", "dark", "blurred", "unlike", "maybe-not"]

_SAME_PLACE_EDGES = 0.18
_SAME_ANGLE_DEGREES = 12


@dataclass(frozen=True, slots=True)
class Die:
    face: str
    x: float  # the middle of the top face, in pixels
    y: float
    size: float  # its edge, in pixels
    angle: float = 0  # degrees, 0 to 90
    confidence: float = 1
    sure: bool = True
    id: int = 0  # lasts while the die lies untouched, seen or covered
    doubt: Doubt | None = None  # why it is not sure

    def widths_from(self, other: "Die") -> float:
        return math.hypot(self.x - other.x, self.y - other.y) / self.size

    def degrees_from(self, other: "Die") -> float:
        return abs((self.angle - other.angle + 45) % 90 - 45)

    def lies_as(self, other: "Die") -> bool:
        """The same face, in the same place, at the same angle."""
        return (
            self.face == other.face
            and self.widths_from(other) < _SAME_PLACE_EDGES
            and self.degrees_from(other) < _SAME_ANGLE_DEGREES
        )


@dataclass(frozen=True, slots=True)
class Region:
    left: float
    top: float
    right: float
    bottom: float


@dataclass(frozen=True, slots=True)
class Reach:
    """One visit of an arm, as far as it has gone. Its dice are named by their ids."""

    id: int
    began: float  # seconds
    entry: Point  # where it crossed the picture's border
    dwelt: tuple[Point, ...] = ()  # where its hand stopped
    brought: frozenset[int] = frozenset()
    rolled: frozenset[int] = frozenset()  # those of `brought` that still moved once clear of the arm
    took: frozenset[int] = frozenset()


@dataclass(frozen=True, slots=True)
class StillTable:
    time: float  # seconds, by the frames' own clock
    width: int
    height: int
    dice: tuple[Die, ...] = ()
    hidden: tuple[Die, ...] = ()  # as last seen, in places that something now covers
    emptied: tuple[Die, ...] = ()  # as last seen, in places found bare since the table before
    covered: tuple[Region, ...] = ()  # hands, cups and whatever is still moving
    reaches: tuple[Reach, ...] = ()  # the arms that were in view since the table before
