"""The sizes of this table's dice, learned in play. A low camera shows several, and so do two sets."""

from collections import deque
from collections.abc import Sequence
from statistics import median

from vision.table import Die

_SAME_SIZE_RATIO, _OTHER_DICE_RATIO = 1.4, 1.7
_REMEMBERED_DICE = 20
_LIKE_OTHER_THINGS = "1A"  # a cap, a washer or a button may pass for these faces, so they give no size


def _sizes(dice: Sequence[Die]) -> list[float]:
    return [die.size for die in dice if die.sure and die.face not in _LIKE_OTHER_THINGS]


class DieSize:
    def __init__(self) -> None:
        self._sizes: deque[float] = deque(maxlen=_REMEMBERED_DICE)

    @property
    def edge(self) -> float | None:
        """The usual edge in pixels, or None until some dice have been read."""
        return median(self._sizes) if self._sizes else None

    def fits(self, die: Die, among: Sequence[Die]) -> bool:
        """Whether its size is that of some sure die, earlier or `among` these, that is no one or ace."""
        sizes = [*self._sizes, *_sizes(among)]
        return not sizes or any(are_alike(die.size, size) for size in sizes)

    def learn(self, dice: Sequence[Die]) -> None:
        """Notes their sizes. Two or more of a very different size are a new set, which replaces the old."""
        sizes, edge = _sizes(dice), self.edge
        if edge and sum(not are_alike(size, edge, _OTHER_DICE_RATIO) for size in sizes) > 1:
            self._sizes.clear()
        self._sizes.extend(sizes)


def are_alike(size: float, other: float, ratio: float = _SAME_SIZE_RATIO) -> bool:
    return 1 / ratio < size / other < ratio
