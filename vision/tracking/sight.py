"""What one frame shows about any die's place: whether it is covered, held, or near something that moves."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from vision.image import Image
from vision.reading.inputs import Part
from vision.table import Die
from vision.tracking import traces
from vision.tracking.people import People
from vision.tracking.traces import Place, Trace

_BUSY_EDGES = 2.5
_BODY_EDGES = 0.8  # from the middle of a top face, to all of the die
_ON_IT_EDGES, _AROUND_IT_EDGES = 0.6, 1.6
_HELD_SHARE, _TOUCHED_SHARE = 0.6, 0.3  # of a die's place that is cup or hand
_IN_A_PALM_SHARE = 0.5  # of what is around it

_place = lru_cache(maxsize=64)(Place)


@dataclass
class Sight:
    """The tracker's `Witness`. Masks are by cell of the motion gate."""

    people: People
    moving: Image
    cell_px: float
    time: float
    filmed: bool = True

    def place(self, die: Die) -> Place:
        return _place(die.x, die.y, die.size, self.cell_px)

    def cells_of(self, dice: Iterable[Die], edges: float = 0) -> Image:
        cells = np.zeros_like(self.moving)
        for place in map(self.place, dice):
            cells[place.within(edges) if edges else place.cell] = True
        return cells

    def dice_other_than(self, dice: Iterable[Die]) -> Image:
        """The cells at rest in which the hands network sees a die that is none of these."""
        return np.asarray(self.people.like_dice & ~self.moving & ~self.cells_of(dice, _BODY_EDGES))

    def is_in(self, cells: Image, die: Die) -> bool:
        return bool(np.count_nonzero(cells[self.place(die).cell]))

    def covers(self, die: Die) -> bool:
        place = self.place(die)
        return bool(np.count_nonzero(self.moving[place.cell])) or place.is_covered(self.people.parts)

    def is_busy(self, die: Die) -> bool:
        return bool(self.moving[self.place(die).within(_BUSY_EDGES)].any())

    def holds(self, die: Die, share: float = _HELD_SHARE) -> bool:
        """Whether the die lies in a cup or a hand. That must reach well beyond the die itself."""
        on_it, around = (
            self.people.parts[self.place(die).within(n)] for n in (_ON_IT_EDGES, _AROUND_IT_EDGES)
        )
        return bool(
            np.count_nonzero(on_it) > share * on_it.size
            and np.count_nonzero(around) > share * around.size / 2
        )

    def shows_whole(self, die: Die) -> bool:
        """Whether the die lies in the clear: it is not held, and no finger may hide some of it."""
        place, parts = self.place(die), self.people.parts
        if not die.sure:
            return not place.is_beside_something(parts)
        # The hands network takes a die beside resting fingers for one of them. They may rest for minutes.
        around = parts[place.within(_AROUND_IT_EDGES)]
        by_resting_fingers = (
            not self.people.snapshots[-1].active[place.cell].any()
            and not np.isin(around, (Part.CUP, Part.TIPPED_CUP)).any()
            and bool(np.count_nonzero(around) < _IN_A_PALM_SHARE * around.size)
        )
        return by_resting_fingers or not self.holds(die, _TOUCHED_SHARE)

    def trace(self, die: Die) -> Trace:
        if not self.filmed or not self.people.hand_seen:
            return Trace(self.time)
        return traces.trace(self.place(die), list(self.people.snapshots))

    def hand_seconds(self, die: Die, since: float) -> float:
        snapshots = [one for one in self.people.snapshots if one.time >= since and self.filmed]
        return self.place(die).hand_seconds(snapshots)
