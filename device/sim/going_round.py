"""What simulated players do in any game in which one set of dice goes round the table."""

from collections.abc import Iterator
from typing import cast

from device.referee.going_round import GoesRound
from device.sim import habits
from device.sim.players import G, Players
from device.sim.tabletop import Moment
from rules import dice, moves


class PlayersInARing(Players[G]):
    def sit_down(self) -> None:
        table, count = self.table, len(self.game.score)
        first, way = table.rng.uniform(0, 360), table.rng.choice((1, -1))
        places = (seat + table.rng.uniform(-0.15, 0.15) for seat in range(count))
        table.seats = [first + way * 360 * place / count for place in places]
        table.halves = False

    def opening(self) -> Iterator[Moment]:
        table = self.table
        left_lying = table.rng.random() < 0.5
        while (game := cast(GoesRound, self.game)).openers:
            table.acting = game.openers[len(game.opening)]
            self.play(moves.Toss(table.acting, face := self.roll(1)))
            yield from habits.throw(table, 0, face)
            all_tossed = not cast(GoesRound, self.game).opening
            if not left_lying or len(table.by_side[0]) == dice.HAND or all_tossed:
                yield from table.pick_up(0)

    def reroll(self, seat: int, kept: str) -> Iterator[Moment]:
        picked = dice.without(self.game.dice[seat] or "", kept) or ""
        self.play(move := moves.Reroll(seat, kept, self.roll(len(picked))))
        yield from habits.reroll(self.table, 0, kept, picked, move.thrown)
        yield from habits.fidget(self.table, 0)

    def throw_once_too_often(self, seat: int) -> Iterator[Moment]:
        table, held = self.table, self.game.dice[seat] or ""
        old, new = held[-1], table.rng.choice(self.faces.replace(held[-1], ""))
        self.play(moves.Foul(seat, "reroll", dice.swapped(held, old, new)))
        yield from table.pick_up(0, old)
        yield from table.throw(0, new)

    def pass_on(self, seat: int, to: int) -> Iterator[Moment]:
        yield from habits.hand_over(self.table, 0, to) if to != seat else self.table.pick_up(0)
