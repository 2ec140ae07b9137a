"""The camera's newest frame, with only those readings that still hold for it.

A table is read when it comes to rest, so the frame may since have gained a hand, or lost its focus. A blurred
likeness of each die's place tells the two apart: it survives any loss of focus, but not a hand.
"""

from dataclasses import dataclass, field

import cv2

from vision.image import Image
from vision.reading.advice import advice
from vision.table import Die, StillTable

_PLACE_EDGES = 2.0  # across
_LIKENESS_PX = 8
_SAME_PLACE = 0.7  # the least correlation between two likenesses


def _likeness(image: Image, die: Die) -> Image:
    side = max(_LIKENESS_PX, round(_PLACE_EDGES * die.size))
    place = cv2.getRectSubPix(image, (side, side), (die.x, die.y))
    small = cv2.resize(place, (_LIKENESS_PX,) * 2, interpolation=cv2.INTER_AREA)
    return cv2.GaussianBlur(small, (0, 0), 1)


@dataclass(frozen=True)
class Preview:
    image: Image
    table: StillTable | None = None
    as_read: dict[int, tuple[Die, Image]] = field(default_factory=dict)  # the last dice known, by id

    def next(self, image: Image, table: StillTable | None) -> "Preview":
        if table is None or table is self.table or not (table.dice or table.hidden):
            return Preview(image, table, self.as_read)
        known = {
            die.id: kept
            for die in table.dice + table.hidden
            if (kept := self.as_read.get(die.id)) and kept[0].lies_as(die)
        }
        new = {die.id: (die, _likeness(image, die)) for die in table.dice if die.id not in known}
        return Preview(image, table, known | new)

    def judged(self) -> tuple[list[Die], list[str]]:
        """The dice to mark, and `advice` or else "covered"."""
        table = self.table or StillTable(0, 0, 0)
        there = [die for die, likeness in self.as_read.values() if self._looks_like(die, likeness)]
        marked = [die for die in table.dice if any(die.id == other.id for other in there)]
        if len(there) < len(self.as_read):
            return marked, ["covered"] if table.dice or table.hidden else advice(self.image, [])
        # Every place looks as it did. If the watcher finds no dice there, the focus may have gone.
        notes = advice(self.image, there)
        if "blurred" in notes:
            return [], notes
        return marked, notes if marked else advice(self.image, [])

    def _looks_like(self, die: Die, likeness: Image) -> bool:
        now = _likeness(self.image, die)
        return bool(cv2.matchTemplate(now, likeness, cv2.TM_CCOEFF_NORMED)[0, 0] >= _SAME_PLACE)
