"""What vision has shown so far: whether each die is in view, covered or gone. All histories share it."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from vision.table import Die, Landed, StillTable

_IN_THE_CUP_S = 0.9  # a die that goes into the cup and is thrown is away for longer than this
_REMEMBERED_S = 600.0  # a die that has not shown for this long is forgotten


@dataclass(frozen=True)
class Observed:
    table: StillTable = StillTable(-math.inf, 1, 1)
    showing: Mapping[int, Die] = field(default_factory=dict)
    hidden: Mapping[int, Die] = field(default_factory=dict)
    seen_at: Mapping[int, float] = field(default_factory=dict)  # when each die last showed
    gone_at: Mapping[int, float] = field(default_factory=dict)  # when each die's place was found bare
    sees_arms: bool = False  # a folder of photos shows none

    def next(self, table: StillTable) -> "Observed":
        showing, hidden = ({die.id: die for die in dice} for dice in (table.dice, table.hidden))
        recent = {id_: at for id_, at in self.seen_at.items() if at > table.time - _REMEMBERED_S}
        gone_at = {**dict.fromkeys((*self.showing, *self.hidden), table.time), **self.gone_at}
        return Observed(
            table,
            showing,
            hidden,
            recent | dict.fromkeys(showing, table.time),
            {id_: at for id_, at in gone_at.items() if id_ in recent and id_ not in showing | hidden},
            self.sees_arms or any(report.arm for report in table.reports),
        )

    @property
    def time(self) -> float:
        return self.table.time

    @property
    def dice(self) -> tuple[Die, ...]:
        """The dice that are in view or covered."""
        return self.table.dice + self.table.hidden

    @property
    def lying(self) -> set[int]:
        """The ids of `dice`."""
        return {*self.showing, *self.hidden}

    def is_gone(self, die: Die) -> bool:
        return die.id not in self.showing and die.id not in self.hidden

    def is_away(self, die: Die, lot: Landed) -> bool:
        """Whether the die has not shown since the lot landed, and so could be in the lot."""
        return die.id not in self.showing and self.seen_at.get(die.id, -math.inf) < lot.time

    def taken_since(self, lot: Landed) -> bool:
        """Whether any die that showed beside the lot has gone."""
        return any(self.seen_at[id_] >= lot.time for id_ in self.gone_at)

    def left_before(self, die: Die, lot: Landed) -> bool:
        """Whether the die left the table long enough before the lot to have been thrown with it."""
        return self.is_gone(die) and self.gone_at.get(die.id, -math.inf) <= lot.time - _IN_THE_CUP_S


def faces_of(dice: Iterable[Die]) -> str:
    return "".join(die.face for die in dice)
