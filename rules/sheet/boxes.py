"""The boxes of a sheet, and what dice are worth in each: S4."""

from collections.abc import Callable
from dataclasses import dataclass, field

from rules.dice import HAND, PIPS

DE_MANO_POINTS = 5
ESCALERAS = frozenset(("12345", "23456", "13456"))
_FACE_NAMES = (
    "balas unos ones",
    "tontos doses twos",
    "trenes treses threes",
    "cuadras cuatros fours",
    "quinas cincos fives",
    "senas seises sixes",
)


@dataclass(frozen=True, slots=True)
class Box:
    name: str
    worth: Callable[[str], int] = field(compare=False, repr=False)
    most: int  # the most that `worth` can give
    bonus: int = 0  # extra points when it is made de mano: by a first throw, untouched
    needs: str | None = None  # a box that must hold points before this one can
    also_called: tuple[str, ...] = ()

    @property
    def is_a_figure(self) -> bool:
        """Whether the dice either make it or do not, as with a full. The others count one face."""
        return self.name not in tuple(PIPS)

    @property
    def is_five_alike(self) -> bool:
        return self.is_a_figure and not self.bonus


def _face(face: str, names: str) -> Box:
    return Box(face, lambda dice: int(face) * dice.count(face), int(face) * HAND, 0, None, (*names.split(),))


def _figure(name: str, points: int, bonus: int, made: Callable[[str], bool], *also_called: str) -> Box:
    return Box(name, lambda dice: points * made(dice), points, bonus, None, also_called)


def _groups(dice: str) -> list[int]:
    return sorted(map(dice.count, set(dice)), reverse=True)


def all_alike(dice: str) -> bool:
    return len(set(dice)) == 1


def five_alike(name: str, points: int, needs: str | None = None) -> Box:
    return Box(name, lambda dice: points * all_alike(dice), points, 0, needs)


def first_nine(bonus: int = DE_MANO_POINTS, escaleras: frozenset[str] = ESCALERAS) -> tuple[Box, ...]:
    return (
        *map(_face, PIPS, _FACE_NAMES),
        _figure("escalera", 20, bonus, escaleras.__contains__, "straight"),
        _figure("full", 30, bonus, lambda dice: _groups(dice) == [3, 2]),
        _figure("poker", 40, bonus, lambda dice: _groups(dice)[0] >= 4, "poquer"),
    )
