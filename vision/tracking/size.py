"""The size of this table's dice, learned in play. No single reading can change it."""

from collections import deque
from collections.abc import Sequence
from statistics import median

from vision.table import Die

_SAME_SIZE_RATIO = 1.4
_ENOUGH_DICE = 4  # to settle on a size
_ENOUGH_TO_CHANGE = 2  # dice in one picture
_LIKE_OTHER_THINGS = "1A"  # a cap, a washer or a button may pass for these faces, so they give no size


def _alike(size: float, other: float) -> bool:
    return 1 / _SAME_SIZE_RATIO < size / other < _SAME_SIZE_RATIO


class DieSize:
    def __init__(self) -> None:
        self._sizes: deque[float] = deque(maxlen=40)

    @property
    def edge(self) -> float | None:
        """In pixels, once some dice have been read."""
        return median(self._sizes) if self._sizes else None

    @property
    def settled(self) -> bool:
        return len(self._sizes) >= _ENOUGH_DICE

    def fits(self, die: Die) -> bool:
        edge = self.edge
        return edge is None or _alike(die.size, edge)

    def learn(self, dice: Sequence[Die]) -> None:
        """From newly found dice that fit."""
        self._sizes.extend(die.size for die in dice if die.sure and die.face not in _LIKE_OTHER_THINGS)

    def reconsider(self, found: Sequence[Die]) -> None:
        """From a search of the whole picture: the camera may have been moved, or the dice changed."""
        sizes = [die.size for die in found if die.sure and die.face not in _LIKE_OTHER_THINGS]
        commonest = max(([one for one in sizes if _alike(one, size)] for size in sizes), key=len, default=[])
        edge = self.edge
        if len(commonest) < min(_ENOUGH_TO_CHANGE, len(self._sizes)) or not commonest:
            return
        if edge is None or not any(_alike(size, edge) for size in sizes):
            self._sizes.clear()
            self._sizes.append(median(commonest))
