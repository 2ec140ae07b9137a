"""One hand: the dice, and what each player has used of it."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Hand:
    dice: tuple[str | None, ...] = (None, None)
    rerolls: tuple[bool, ...] = (True, True)
    in_cup: tuple[bool, ...] = (False, False)
    called: bool = False  # a sit down was called
    shoot_out: bool = False
    free_volteo_spent: bool = False
    winner: int | None = None
    final: bool = False  # no lawful move can reopen it
    despeje: int | None = None

    @property
    def complete(self) -> bool:
        return None not in self.dice

    @property
    def in_play(self) -> bool:
        return self.winner is None and (self.shoot_out or any(self.dice))
