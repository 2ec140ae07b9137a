"""Players of Cubilete, who play to beat the best hand and mostly stop when they do."""

from collections.abc import Iterator

from device.sim import habits
from device.sim.players import Players
from device.sim.tabletop import Moment
from rules import dice, moves
from rules.cubilete import ranking
from rules.cubilete.match import Cubilete

_GOOD_LEAD = 4  # alike; with fewer the leader throws on


class CubiletePlayers(Players[Cubilete]):
    def sit_down(self) -> None:
        table, count = self.table, len(self.game.score)
        first, way = table.rng.uniform(0, 360), table.rng.choice((1, -1))
        table.seats = [
            first + way * 360 * (seat + table.rng.uniform(-0.15, 0.15)) / count for seat in range(count)
        ]
        table.halves = False

    def opening(self) -> Iterator[Moment]:
        table = self.table
        left_lying = table.rng.random() < 0.5
        while self.game.openers:
            table.acting = self.game.openers[len(self.game.opening)]
            self.play(moves.Toss(table.acting, face := self.roll(1)))
            yield from habits.throw(table, 0, face)
            if not left_lying or len(table.lots[0]) == dice.HAND or not self.game.opening:
                yield from table.pick_up(0)

    def hand(self) -> Iterator[Moment]:
        table = self.table
        table.acting = seat = self.game.up_next
        self.play(moves.Throw(seat, thrown := self.roll(5)))
        yield from habits.throw(table, 0, thrown)
        yield from habits.fidget(table, 0)
        while (kept := self._keep()) is not None:
            picked = dice.without(self.game.dice[seat] or "", kept) or ""
            self.play(move := moves.Reroll(seat, kept, self.roll(len(picked))))
            yield from habits.reroll(table, 0, kept, picked, move.thrown)
            yield from habits.fidget(table, 0)
        if self.game.turn and not self.game.throws_left and table.rng.random() < self.cheating:
            held = self.game.turn.dice
            old, new = held[-1], table.rng.choice(self.faces.replace(held[-1], ""))
            self.play(moves.Foul(seat, "reroll", dice.swapped(held, old, new)))
            yield from table.pick_up(0, old)
            yield from table.throw(0, new)
        self.play(moves.Decide())
        yield table.moment(seconds=0.5)
        mid_round = self.game.round.winner is None
        if mid_round and not self.game.throws_left and table.habit("idle throw after a turn", 0.3):
            yield from table.pick_up(0)
            yield from table.throw(0, self.roll(5))
        to = seat if self.game.over else self.game.up_next
        yield from habits.hand_over(table, 0, to) if to != seat else table.pick_up(0)

    def _keep(self) -> str | None:
        """None to stop."""
        game = self.game
        if not (game.turn and game.in_turn):
            return None
        if advice := game.advice():
            if game.beating or self.table.habit("giving up while behind", 0.25):
                return None
            return advice.keep[: dice.HAND - 1]
        best = ranking.group(game.turn.dice)
        if best.size >= _GOOD_LEAD:
            return None
        if best.size <= 2 and self.table.habit("all five again while ahead", 1.5):
            return ""
        return "".join(
            face for face in game.turn.dice if face.translate(ranking.AS_POKER) in ("A", best.face)
        )


PLAYERS = CubiletePlayers
