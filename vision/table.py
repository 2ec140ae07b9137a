"""What vision reports. Plain values, free of pixels, so that the referee can be tested without any."""

import math
from dataclasses import dataclass
from typing import Literal

DiceKind = Literal["pips", "poker"]
Point = tuple[float, float]  # x and y, in pixels
Colour = tuple[float, float, float]  # blue, green and red, from 0 to 255
FACES: dict[DiceKind, str] = {"pips": "123456", "poker": "AKQJT9"}  # the first is opposite the last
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
    id: int = 0  # of the physical die, from when it lands until it is picked up
    doubt: Doubt | None = None  # why it is not sure

    def widths_from(self, other: "Die") -> float:
        return math.hypot(self.x - other.x, self.y - other.y) / self.size

    def degrees_from(self, other: "Die") -> float:
        return abs((self.angle - other.angle + 45) % 90 - 45)

    def is_opposite(self, other: "Die") -> bool:
        return any((self.face, other.face) in zip(six, six[::-1], strict=True) for six in FACES.values())

    def lies_as(self, other: "Die") -> bool:
        """The same face, in the same place, at the same angle."""
        return (
            self.face == other.face
            and self.widths_from(other) < _SAME_PLACE_EDGES
            and self.degrees_from(other) < _SAME_ANGLE_DEGREES
        )


@dataclass(frozen=True, slots=True)
class Arm:
    """What was seen of the arm that moved some dice. The referee works out whose it is."""

    bearing: float  # of its seat from the middle of the picture, in degrees: 0 is right, and 90 down
    skin: Colour | None = None
    sleeve: Colour | None = None

    def degrees_from(self, other: "Arm") -> float:
        return abs((self.bearing - other.bearing + 180) % 360 - 180)


UNSEEN = 0.5  # the chance that dice were thrown, when nothing showed how they came


@dataclass(frozen=True, slots=True)
class Landed:
    """Dice that came onto the table in one go, from one cup or hand.

    It is reported again, under the same id, when more of them come into view or one is read better.
    """

    id: int
    time: float  # when they were first seen
    dice: tuple[Die, ...]
    thrown: float  # the chance that they were thrown, and not put down
    arm: Arm | None = None


@dataclass(frozen=True, slots=True)
class Turned:
    """Known dice that show other faces, and never left the table."""

    id: int
    time: float
    dice: tuple[Die, ...]
    by_hand: float  # the chance that it was on purpose; otherwise they were knocked
    arm: Arm | None = None


Report = Landed | Turned


@dataclass(frozen=True, slots=True)
class StillTable:
    """The table while its dice are at rest.

    A die that was slid is in `dice` at its new place. One that was picked up is not in `dice` or `hidden`.
    """

    time: float  # seconds, by the frames' own clock
    width: int
    height: int
    dice: tuple[Die, ...] = ()
    hidden: tuple[Die, ...] = ()  # as last seen, in places that something now covers
    reports: tuple[Report, ...] = ()  # since the table before
    settled: bool = True  # every die that shows has been reported on
    new_view: bool = False  # the camera has moved since the table before, so dice may have changed unseen
    uncounted: bool = False  # something that may be a die was left out

    @property
    def sure(self) -> bool:
        """Whether `dice` are all the dice on the table, and every face is known."""
        return not self.uncounted and not self.hidden and all(die.sure for die in self.dice)

    def on_the_border(self, bearing: float) -> Point:
        """The point of the picture's border at this bearing from its middle, in shares of its sides."""
        across, down = (
            math.cos(math.radians(bearing)) / self.width,
            math.sin(math.radians(bearing)) / self.height,
        )
        reach = 0.5 / max(abs(across), abs(down))
        return 0.5 + across * reach, 0.5 + down * reach
