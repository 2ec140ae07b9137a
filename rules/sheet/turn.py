"""One player's turn, and the terms on which it is played: S2 to S5."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import combinations

from rules import dice as faces
from rules.moves import Reroll
from rules.rulings import Refused
from rules.sheet.boxes import Box

Sheet = tuple[int | None, ...]  # the points in each box, or None while it is open


@dataclass(frozen=True, slots=True)
class Turn:
    seat: int
    dice: str = ""  # none, if he skipped
    throws: tuple[Reroll, ...] = ()  # the first throw is stored as a re-roll that keeps nothing
    turned: str = ""  # the dice that were turned, each as it showed before its volteo
    stood: bool = False
    allowed: bool = False  # the table let a foul's dice stand
    altered: bool = False  # a correction or the referee's guess changed its dice at some point
    picked: Box | None = None  # the box that he means to fill
    box: Box | None = None  # the box that it filled, once it is written
    final: bool = False  # he named the box himself, so the dice can change no more

    @property
    def as_thrown(self) -> bool:
        """Whether its five dice lie as one throw left them."""
        return bool(self.throws) and not (self.throws[-1].kept or self.turned or self.allowed)

    @property
    def unturned(self) -> str:
        return faces.without(self.dice, "".join(map(faces.opposite, self.turned))) or self.dice

    def throwing(self, throw: Reroll) -> "Turn":
        return Turn(self.seat, throw.dice, (*self.throws, throw), altered=self.altered)

    def turning(self, some: str) -> "Turn":
        dice = faces.in_order([*(faces.without(self.dice, some) or ""), *map(faces.opposite, some)])
        return replace(self, dice=dice, turned=self.turned + some, picked=None, box=None)


@dataclass(frozen=True, eq=False)
class Terms:
    """All that decides what a turn can score. Each game makes one for each set of house rules."""

    boxes: tuple[Box, ...]
    throws: int
    volteos: tuple[int, ...] = (0,)  # how many dice a player may turn, the fewest first
    de_mano_again: bool = False  # all five thrown again count as a first throw does

    @property
    def blank(self) -> Sheet:
        return (None,) * len(self.boxes)

    def box(self, name: str) -> Box:
        for box in self.boxes:
            if name == box.name or name in box.also_called:
                return box
        raise Refused("unknown-box", name=name[:40], valid=", ".join(box.name for box in self.boxes))

    def held(self, sheet: Sheet, box: Box) -> int | None:
        return sheet[self.boxes.index(box)]

    def filled(self, sheet: Sheet, box: Box, points: int | None) -> Sheet:
        return tuple(
            points if one.name == box.name else held for one, held in zip(self.boxes, sheet, strict=True)
        )

    def open_boxes(self, sheet: Sheet) -> list[Box]:
        return [box for box, held in zip(self.boxes, sheet, strict=True) if held is None]

    def most(self, sheet: Sheet, box: Box) -> int:
        """The most points that this box could still get, without the bonus for de mano."""
        return 0 if box.needs and self.held(sheet, self.box(box.needs)) == 0 else box.most

    def cheapest_first(self, sheet: Sheet) -> list[Box]:
        """The open boxes, by the most that each could still hold."""
        return sorted(self.open_boxes(sheet), key=lambda box: self.most(sheet, box) + box.bonus)

    def is_de_mano(self, turn: Turn) -> bool:
        return turn.as_thrown and (len(turn.throws) == 1 or self.de_mano_again)

    def points(self, sheet: Sheet, turn: Turn, box: Box) -> int:
        if not turn.dice or (box.needs and not self.held(sheet, self.box(box.needs))):
            return 0
        worth = box.worth(turn.dice)
        return worth + box.bonus if worth and self.is_de_mano(turn) else worth

    def throws_left(self, turn: Turn) -> int:
        """The throws left, even if the player has stood. None is left after a volteo."""
        return 0 if turn.turned else self.throws - len(turn.throws)

    def owes_volteo(self, turn: Turn, box: Box) -> bool:
        excused = turn.allowed or (self.is_de_mano(turn) and box.is_a_figure and box.worth(turn.dice) > 0)
        return len(turn.turned) < self.volteos[0] and not excused

    def lawful_boxes(self, sheet: Sheet, turn: Turn) -> list[Box]:
        """Where the dice may be written as they lie: the most points first, and then the cheapest box."""
        lawful = (box for box in self.cheapest_first(sheet) if not self.owes_volteo(turn, box))
        return sorted(lawful, key=lambda box: -self.points(sheet, turn, box))

    def turnings(self, turn: Turn) -> Iterator[str]:
        """Each set of dice that may still be turned, the fewest first."""
        for count in range(1, self.volteos[-1] - len(turn.turned) + 1):
            yield from dict.fromkeys(map("".join, combinations(turn.unturned, count)))
