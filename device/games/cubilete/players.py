"""Players of Cubilete, who play to beat the best hand and stop when they do."""

from collections.abc import Iterator

from device.sim.players import Players
from device.sim.tabletop import Moment
from rules import dice, moves
from rules.cubilete import ranking
from rules.cubilete.match import Cubilete

_GOOD_LEAD = 4  # alike; with fewer the leader throws on


class CubiletePlayers(Players[Cubilete]):
    def opening(self) -> Iterator[Moment]:
        left_lying = self.table.rng.random() < 0.5
        while self.game.openers:
            self.play(moves.Toss(self.game.openers[len(self.game.opening)], face := self.roll(1)))
            yield from self.table.throw(0, face)
            if not left_lying or len(self.table.dice) == dice.HAND or not self.game.opening:
                yield from self.table.pick_up(0)

    def hand(self) -> Iterator[Moment]:
        table, seat, side = self.table, self.game.up_next, self.table.rng.randrange(2)
        self.play(moves.Throw(seat, thrown := self.roll(5)))
        yield from table.throw(side, thrown)
        yield from table.fidget()
        while (kept := self._keep()) is not None:
            if kept and table.habit("kept dice slid aside", 0.5):
                yield from table.slide(side, kept)
            yield from table.pick_up(side, dice.without(self.game.dice[seat] or "", kept))
            self.play(move := moves.Reroll(seat, kept, self.roll(dice.HAND - len(kept))))
            yield from table.throw(side, move.thrown)
            yield from table.fidget()
        if self.game.turn and not self.game.throws_left and table.rng.random() < self.cheating:
            held = self.game.turn.dice
            old, new = held[-1], table.rng.choice(self.faces.replace(held[-1], ""))
            self.play(moves.Foul(seat, "reroll", dice.swapped(held, old, new)))
            yield from table.pick_up(side, old)
            yield from table.throw(side, new)
        self.play(moves.Decide())
        yield table.moment(seconds=1.5)
        yield from table.pick_up(side)

    def _keep(self) -> str | None:
        """None to stop."""
        game = self.game
        if not (game.turn and game.in_turn):
            return None
        if advice := game.advice():
            return None if game.beating else advice.keep[: dice.HAND - 1]
        best = ranking.group(game.turn.dice)
        if best.size >= _GOOD_LEAD:
            return None
        return "".join(
            face for face in game.turn.dice if face.translate(ranking.AS_POKER) in ("A", best.face)
        )


PLAYERS = CubiletePlayers
