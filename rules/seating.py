"""Who sits where in a game that goes round, as people come and go."""

from dataclasses import dataclass, replace

from rules.game import MOST_SEATS, Game
from rules.moves import Join
from rules.rulings import Illegal


@dataclass(frozen=True, slots=True)
class Seating:
    """A seat keeps its number, and its place in the ring, even after its player has left."""

    ring: tuple[int, ...]  # every seat, in the order in which play goes round
    left: frozenset[int] = frozenset()
    newcomers: tuple[str, ...] = ()

    @classmethod
    def of(cls, seats: int) -> "Seating":
        return cls(tuple(range(seats)))

    @property
    def seated(self) -> tuple[int, ...]:
        return tuple(seat for seat in self.ring if seat not in self.left) if self.left else self.ring

    def starting_with(self, first: int) -> tuple[int, ...]:
        """The seats of those who have not left, in the order of play from `first`."""
        start = self.ring.index(first)
        return tuple(seat for seat in self.ring[start:] + self.ring[:start] if seat not in self.left)

    def check_present(self, law: str, seat: int | None) -> None:
        if seat is not None and seat in self.left:
            raise Illegal(law, "has-left", seat=seat)

    def joined(self, law: str, move: Join, most: int) -> "Seating":
        self.check_present(law, move.after)
        if len(self.seated) >= most or len(self.ring) >= MOST_SEATS:
            raise Illegal(law, "table-full")
        place = len(self.ring) if move.after is None else self.ring.index(move.after) + 1
        ring = (*self.ring[:place], len(self.ring), *self.ring[place:])
        return replace(self, ring=ring, newcomers=(*self.newcomers, move.name))

    def without(self, seat: int) -> "Seating":
        return replace(self, left=self.left | {seat})


class DropIn(Game):
    """A game that players may join, leave and skip."""

    drop_in = True

    seating: Seating

    @property
    def seated(self) -> tuple[int, ...]:
        return self.seating.seated

    @property
    def newcomers(self) -> tuple[str, ...]:
        return self.seating.newcomers
