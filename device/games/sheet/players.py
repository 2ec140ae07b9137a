"""Players of a game on a score sheet. They mostly throw as advised, and take the box that is offered."""

from collections.abc import Iterator

from device.sim import habits
from device.sim.going_round import PlayersInARing
from device.sim.tabletop import Moment
from rules import moves
from rules.sheet.advice import Choice
from rules.sheet.match import SheetGame


class SheetPlayers(PlayersInARing[SheetGame]):
    def hand(self) -> Iterator[Moment]:
        table = self.table
        table.acting = seat = self.game.up_next
        self.play(moves.Throw(seat, thrown := self.roll(5)))
        yield from habits.throw(table, 0, thrown)
        if not self.game.dormida:
            yield from habits.fidget(table, 0)
            yield from self._play_on(seat)
        yield table.moment(seconds=0.5)
        mid_round = seat not in self.game.due and len(self.game.due) < len(self.game.seated)
        if mid_round and not self.game.throws_left and table.habit("idle throw after a turn", 0.3):
            yield from table.pick_up(0)
            yield from table.throw(0, self.roll(5))
        if self.game.play(moves.Decide())[0].over:  # any other turn is written by the next throw
            self.play(moves.Decide())
        yield from self.pass_on(seat, seat if self.game.over else self.game.up_next)

    def _play_on(self, seat: int) -> Iterator[Moment]:
        table = self.table
        while (choice := self._choice()).keep is not None:
            yield from self.reroll(seat, choice.keep)
        for face in choice.turn:
            self.play(moves.Volteo(seat, face))
            yield from habits.volteo(table, 0, face)
        if choice.turn:
            yield from habits.fidget(table, 0)
        if not self.game.throws_left and table.rng.random() < self.cheating:
            yield from self.throw_once_too_often(seat)

    def _choice(self) -> Choice:
        advice = self.game.advice()
        assert advice
        on_a_whim = (
            advice.best.keep and len(advice.best.keep) <= 2 and self.table.habit("all five again", 0.5)
        )
        return advice.best._replace(keep="") if on_a_whim else advice.best


PLAYERS = SheetPlayers
