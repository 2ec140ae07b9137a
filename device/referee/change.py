"""A hand before and after some of its dice were replaced."""

from dataclasses import dataclass

from device.referee import costs
from device.referee.sight import Sight, faces_of
from device.referee.story import Held, as_thrown
from rules import dice as faces
from rules.moves import Foul, FoulKind, Reroll
from vision.table import Die

IN_PLACE_WIDTHS = 2


@dataclass(frozen=True, slots=True)
class Change:
    sight: Sight
    stayed: tuple[Held, ...]
    picked: tuple[Held, ...]
    landed: tuple[Die, ...]

    @classmethod
    def between(cls, hand: tuple[Held, ...], landed: list[Die], sight: Sight) -> "Change | None":
        """None unless as many dice landed as left. Covered dice may count as either."""
        gone = tuple(one for one in hand if sight.is_gone(one.die))
        missing = tuple(one for one in hand if one.die.id not in sight.showing)
        for picked in (gone, missing):
            if len(picked) == len(landed) and all(
                sight.could_be(one.die, die) for die in landed for one in picked
            ):
                return cls(sight, tuple(one for one in hand if one not in picked), picked, tuple(landed))
        return None

    @property
    def all_five(self) -> bool:
        return not self.stayed

    @property
    def seen_gone(self) -> bool:
        return all(self.sight.seen_gone_before(one.die, self.landed[0]) for one in self.picked)

    @property
    def in_place(self) -> bool:
        return all(
            any(die.widths_from(one.die) <= IN_PLACE_WIDTHS for one in self.picked) for die in self.landed
        )

    @property
    def turned_over(self) -> bool:
        """Every new die shows the opposite face of one that left."""
        return sorted(faces.opposite(one.counts_as) for one in self.picked) == sorted(faces_of(self.landed))

    @property
    def laid_out(self) -> tuple[Die, ...]:
        """The first lot of five dice that came in several, which may be the faces that he keeps."""
        first = min(self.sight.arrivals[die.id].table for die in self.landed)
        lot = tuple(die for die in self.landed if self.sight.arrivals[die.id].table == first)
        return lot if self.all_five and len(lot) < len(self.landed) else ()

    @property
    def keeps_his_own(self) -> bool:
        return (
            faces.without("".join(one.counts_as for one in self.picked), faces_of(self.laid_out)) is not None
        )

    @property
    def hand(self) -> tuple[Held, ...]:
        return self.stayed + as_thrown(self.landed)

    @property
    def void_hand(self) -> tuple[Held, ...]:
        """The new dice, standing in for the lawful ones."""
        return self.stayed + stand_ins(list(self.landed), "".join(one.counts_as for one in self.picked))

    def reroll(self, seat: int) -> tuple[Reroll, float]:
        """The move, and what it costs for dice that came in two lots with no reason to."""
        laid = self.laid_out if self.keeps_his_own else ()
        thrown = [die for die in self.landed if die not in laid]
        kept = faces.in_order(faces_of(laid) + "".join(one.counts_as for one in self.stayed))
        return Reroll(seat, kept, faces.in_order(faces_of(thrown))), lateness(self.sight, thrown)

    @property
    def could_be_a_foul(self) -> bool:
        """Doubt never makes one, and nor do dice that show what they showed before."""
        covered = any(one.die.id in self.sight.hidden for one in self.stayed + self.picked)
        return not covered and sorted(faces_of(self.landed)) != sorted(one.counts_as for one in self.picked)

    @property
    def puts_back(self) -> tuple[Held, ...] | None:
        """The hand, if a foul had changed it and it now shows the lawful faces again."""
        before, dice = self.stayed + self.picked, [one.die for one in self.hand]
        fouled = any(one.die.face != one.counts_as for one in before)
        return (
            as_thrown(dice)
            if fouled and sorted(faces_of(dice)) == sorted(one.counts_as for one in before)
            else None
        )

    @property
    def foul_cost(self) -> float:
        brazen = costs.EACH_FURTHER_DIE * (len(self.landed) - 1)
        return costs.FOUL + (0 if self.all_five else lateness(self.sight, self.landed) + brazen)

    def foul(self, seat: int, volteos: bool) -> Foul:
        kind: FoulKind = "reroll"
        if self.all_five:
            kind = "kept"
        elif self.in_place and self.turned_over and volteos:
            kind = "volteo"
        elif self.in_place and not self.seen_gone:
            kind = "turned"
        return Foul(seat, kind, faces.in_order(one.die.face for one in self.hand))


def lateness(sight: Sight, dice: tuple[Die, ...] | list[Die]) -> float:
    """The cost of taking dice for one throw when some were plainly there before the others."""
    arrivals = [sight.arrivals[die.id] for die in dice]
    first = min((arrival.table for arrival in arrivals if arrival.in_plain_view), default=sight.number)
    late = sum(arrival.table > first for arrival in arrivals)
    return 0 if not late else costs.ONE_DIE_LATE if late == 1 else costs.DICE_LATE


def stand_ins(dice: list[Die], lawful: str) -> tuple[Held, ...]:
    """Pairs dice with lawful faces, like with like where it can."""
    same, others = [], []
    for die in dice:
        if die.face in lawful:
            same.append(Held(die, die.face))
            lawful = lawful.replace(die.face, "", 1)
        else:
            others.append(die)
    return (*same, *(Held(die, face) for die, face in zip(others, lawful, strict=False)))
