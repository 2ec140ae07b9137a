"""What has been seen, whatever it meant: when each die came, and whether it was seen gone."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from vision.table import Die, StillTable

_REMEMBERED_TABLES = 40
_STRAY_TABLES = 3  # how long a die that belongs to nobody may be missing and still be itself
# No hand puts a die back so exactly, and a throw hardly ever does.
_UNTOUCHED_WIDTHS, _UNTOUCHED_DEGREES = 0.05, 5
_ROOM_WIDTHS = 0.8  # two dice cannot lie nearer


@dataclass(frozen=True, slots=True)
class Arrival:
    table: int
    in_plain_view: bool  # nothing covered or doubtful could have hidden more dice
    from_under_cover: bool
    last_clear: int  # the last table before it with nothing covered
    beside: frozenset[int]  # the dice in view with it, none of which it can be


@dataclass(frozen=True, slots=True)
class Departure:
    table: int
    die: Die
    beside: frozenset[int]  # as it arrived
    in_doubt: bool  # it alone failed to show as others moved, or a doubtful die came as it went


@dataclass(frozen=True)
class Sight:
    table: StillTable
    line: float | None = 0.5  # between the halves, as a share of the width; None if there is one side
    number: int = 0
    last_clear: int = 0
    showing: Mapping[int, Die] = field(default_factory=dict)
    hidden: Mapping[int, Die] = field(default_factory=dict)
    arrivals: Mapping[int, Arrival] = field(default_factory=dict)
    departures: Mapping[int, Departure] = field(default_factory=dict)

    def next(self, table: StillTable) -> "Sight":
        number = self.number + 1
        table = replace(table, dice=self._recognised(table.dice), hidden=self._recognised(table.hidden))
        showing = {die.id: die for die in table.dice}
        hidden = {die.id: die for die in table.hidden if die.id in self.arrivals}
        known = showing.keys() | hidden.keys()
        plain = not table.covered and all(die.sure for die in table.dice)
        arrivals = {id_: self.arrivals[id_] for id_ in known if id_ in self.arrivals}
        for die in table.dice:
            if die.id not in arrivals:
                covered = any(
                    r.left <= die.x <= r.right and r.top <= die.y <= r.bottom for r in self.table.covered
                )
                arrivals[die.id] = Arrival(number, plain, covered, self.last_clear, frozenset(showing))
        departures = {
            id_: gone for id_, gone in self.departures.items() if gone.table > number - _REMEMBERED_TABLES
        }
        left = [die for die in (*self.showing.values(), *self.hidden.values()) if die.id not in known]
        came = [die for die in table.dice if die.id not in self.arrivals]
        lost = sum(die.sure for die in left)
        moved = len(came) - (len(left) - lost)  # without those that a doubtful die has turned out to be
        doubt = moved >= max(1, lost - 1) or not all(die.sure for die in came)
        departures |= {die.id: Departure(number, die, self.arrivals[die.id].beside, doubt) for die in left}
        return Sight(
            table,
            self.line,
            number,
            self.last_clear if table.covered else number,
            showing,
            hidden,
            arrivals,
            departures,
        )

    def _recognised(self, dice: tuple[Die, ...]) -> tuple[Die, ...]:
        """A die that has not been touched is still itself, however it reads now."""
        known, ids = self.table.dice + self.table.hidden, {die.id for die in dice}
        absent = [old for old in known if old.id not in ids]
        return tuple(next((old for old in absent if untouched(old, die)), die) for die in dice)

    def overlooked(self, then: StillTable) -> tuple[Die, ...]:
        """The dice that this table lost and the next shows untouched. They never left."""
        lost = [gone.die for gone in self.departures.values() if gone.table == self.number]
        back = tuple(
            old
            for old in lost
            if any(die.sure and untouched(old, die) for die in then.dice)
            and not any(die.sure and old.widths_from(die) < _ROOM_WIDTHS for die in self.table.dice)
        )
        # One die, on a table that was otherwise cleared, may have landed there by chance.
        return back if len(back) + len(self.showing) > 1 else ()

    @cached_property
    def new(self) -> list[Die]:
        return [die for die in self.table.dice if self.arrivals[die.id].table == self.number]

    @cached_property
    def lately_missing(self) -> list[Die]:
        gone = [gone.die for gone in self.departures.values() if gone.table > self.number - _STRAY_TABLES]
        return [*gone, *self.hidden.values()]

    def is_gone(self, die: Die) -> bool:
        return die.id not in self.showing and die.id not in self.hidden

    def could_be(self, old: Die, new: Die) -> bool:
        return old.id not in self.arrivals[new.id].beside

    def seen_gone_before(self, old: Die, new: Die) -> bool:
        left = self.departures.get(old.id)
        # One table is too little to tell from a die that was missed while the others moved.
        return self.is_gone(old) and (
            left is None or left.table + left.in_doubt < self.arrivals[new.id].table
        )

    def side(self, x: float) -> int:
        return int(self.line is not None and x >= self.line * self.table.width)

    def widths_from_the_line(self, die: Die) -> float:
        return abs(die.x - (self.line or 0) * self.table.width) / die.size


def untouched(old: Die, new: Die) -> bool:
    return (
        old.widths_from(new) < _UNTOUCHED_WIDTHS
        and old.degrees_from(new) < _UNTOUCHED_DEGREES
        and old.sure
        and (old.face == new.face or not new.sure)
    )


def faces_of(dice: Iterable[Die]) -> str:
    return "".join(die.face for die in dice)
