"""The aiming check: each player throws once, to show that the camera sees enough to referee. No I/O."""

import math
from dataclasses import dataclass, replace

from rules.rulings import Message, say
from vision.table import Arm, Landed, StillTable

_DICE = 5
_THROWN_CHANCE = 0.5
_SEATS_APART_DEGREES = 30  # or half of the space that each has, at a crowded table
_MOST_THROWS = 100


def faults_of(throw: Landed) -> list[Message]:
    """What the camera missed of a throw, each with its remedy. Empty if it saw dice, cup and arm."""
    doubts = dict.fromkeys(die.doubt or "unlike" for die in throw.dice if not die.sure)
    faults = [say("aim-doubt", why=doubt) for doubt in doubts]
    if len(throw.dice) != _DICE:
        faults.append(say("aim-few" if len(throw.dice) < _DICE else "aim-many", count=len(throw.dice)))
    if throw.thrown < _THROWN_CHANCE:
        faults.append(say("aim-no-cup"))
    if throw.arm is None:
        faults.append(say("aim-no-arm"))
    return faults


@dataclass(frozen=True)
class AimingCheck:
    throws: tuple[Landed, ...] = ()  # since the camera last moved, oldest first
    moved_at: float = -math.inf  # when the camera last moved; dice that this brought into view are no throw

    def after(self, table: StillTable) -> "AimingCheck":
        """A throw that is reported again, with more dice or better read, replaces its first report."""
        if table.new_view:
            return AimingCheck(moved_at=table.time)
        landed = (one for one in table.reports if isinstance(one, Landed) and one.time > self.moved_at)
        throws = {throw.id: throw for throw in (*self.throws, *landed)}
        return replace(self, throws=tuple(throws.values())[-_MOST_THROWS:])

    def seats_seen(self, players: int) -> int:
        """The number of different seats from which a throw was seen without fault."""
        apart, arms = min(_SEATS_APART_DEGREES, 180 / players), list[Arm]()
        for throw in self.throws:
            arm = None if faults_of(throw) else throw.arm
            if arm and all(arm.degrees_from(other) >= apart for other in arms):
                arms.append(arm)
        return min(players, len(arms))

    def passes(self, players: int) -> bool:
        return self.seats_seen(players) == players

    def said(self, players: int) -> list[Message]:
        """What the last throw showed, and then what the players should do next."""
        seen = self.seats_seen(players)
        if seen == players:
            return [say("aim-passed")]
        asked = say("aim-throw", seen=seen, seats=players)
        if not self.throws:
            return [asked]
        another_seat = seen > AimingCheck(self.throws[:-1]).seats_seen(players)
        return [
            *(faults_of(self.throws[-1]) or [say("aim-seen" if another_seat else "aim-same-seat")]),
            asked,
        ]
