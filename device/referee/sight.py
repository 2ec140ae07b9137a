"""What has been seen, whatever it meant: when each die came, and whether it was seen gone."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from vision.table import Die, StillTable

_REMEMBERED_TABLES = 40
_STRAY_TABLES = 3  # how long a die that belongs to nobody may be missing and still be itself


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
    in_a_stir: bool  # several dice moved as it went, and it alone did not show again


@dataclass(frozen=True, slots=True)
class Sight:
    table: StillTable
    line: float = 0.5  # between the halves, as a share of the width
    number: int = 0
    last_clear: int = 0
    showing: Mapping[int, Die] = field(default_factory=dict)
    hidden: Mapping[int, Die] = field(default_factory=dict)
    arrivals: Mapping[int, Arrival] = field(default_factory=dict)
    departures: Mapping[int, Departure] = field(default_factory=dict)

    def next(self, table: StillTable) -> "Sight":
        number = self.number + 1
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
        stir = len(showing.keys() - self.arrivals.keys()) >= max(2, len(left) - 1)
        departures |= {die.id: Departure(number, die, self.arrivals[die.id].beside, stir) for die in left}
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

    @property
    def new(self) -> list[Die]:
        return [die for die in self.table.dice if self.arrivals[die.id].table == self.number]

    @property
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
            left is None or left.table + left.in_a_stir < self.arrivals[new.id].table
        )

    def side(self, x: float) -> int:
        return int(x >= self.line * self.table.width)


def faces_of(dice: Iterable[Die]) -> str:
    return "".join(die.face for die in dice)
