"""Players of Cubilete, who play to beat the best hand and mostly stop when they do."""

from collections.abc import Iterator

from device.sim import habits
from device.sim.going_round import PlayersInARing
from device.sim.tabletop import Moment
from rules import dice, moves
from rules.cubilete import ranking
from rules.cubilete.match import Cubilete

_GOOD_LEAD = 4  # dice alike. With fewer, the round's leader throws again


class CubiletePlayers(PlayersInARing[Cubilete]):
    def hand(self) -> Iterator[Moment]:
        table = self.table
        table.acting = seat = self.game.up_next
        self.play(moves.Throw(seat, thrown := self.roll(5)))
        yield from habits.throw(table, 0, thrown)
        yield from habits.fidget(table, 0)
        while (kept := self._keep()) is not None:
            yield from self.reroll(seat, kept)
        if self.game.turn and not self.game.throws_left and table.rng.random() < self.cheating:
            yield from self.throw_once_too_often(seat)
        self.play(moves.Decide())
        yield table.moment(seconds=0.5)
        mid_round = self.game.round.winner is None
        if mid_round and not self.game.throws_left and table.habit("idle throw after a turn", 0.3):
            yield from table.pick_up(0)
            yield from table.throw(0, self.roll(5))
        yield from self.pass_on(seat, seat if self.game.over else self.game.up_next)

    def _keep(self) -> str | None:
        """The dice to keep for another throw, or None to stop."""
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
