"""Two players of Futbol Cacho, who keep the dice that the exact odds tell them to."""

from collections.abc import Iterator

from device.sim.players import Players
from device.sim.tabletop import Moment
from rules import dice, moves
from rules.futbol import odds
from rules.futbol.match import SEATS, Futbol

_DESPEJE_CHANCE = 0.6


class FutbolPlayers(Players[Futbol]):
    def opening(self) -> Iterator[Moment]:
        while self.game.pitch.captain is None:
            for seat in SEATS:
                self.play(moves.Toss(seat, face := self.roll(1)))
                yield from self.table.throw(seat, face)
            yield from self._gather(*SEATS)

    def _gather(self, *sides: int) -> Iterator[Moment]:
        for side in sides:
            yield from self.table.pick_up(side)

    def _make_room(self, seat: int) -> Iterator[Moment]:
        yield from self._gather(*(SEATS if self.one_set else (seat,)))

    def hand(self) -> Iterator[Moment]:
        captain = self.game.pitch.captain or 0
        clear = not self.table.dice and not self.one_set
        at_once = clear and self.table.habit("throwing at once")
        for seat in (captain, 1 - captain):
            yield from self._make_room(seat)
            self.play(moves.Throw(seat, thrown := self.roll(5)))
            yield from self.table.throw(seat, thrown, with_the_other=at_once and seat == captain)
            if not (at_once and seat == captain):
                yield from self.table.fidget()
        # The captain goes first when he is behind, since the other has no reason to.
        for seat in (1 - captain, captain):
            if self.game.hand.in_play and self.game.may_reroll(seat) and self.game.ahead != seat:
                yield from self._reroll(seat)
        yield from self._volteos()
        yield from self._cheat()
        yield from self._clear_up()

    def _reroll(self, seat: int) -> Iterator[Moment]:
        mine, theirs = self.game.dice[seat] or "", self.game.dice[1 - seat] or ""
        they_answer = seat != self.game.before.captain
        _, kept = odds.chance(mine, theirs, self.game.house.kickers, they_answer)
        kept = kept[: dice.HAND - 1]  # behind, with nothing to lose
        if self.table.lots[seat]:
            if kept and self.table.habit("kept dice slid aside"):
                yield from self.table.slide(seat, kept)
            yield from self.table.pick_up(seat, dice.without(mine, kept))
        else:
            yield from self._make_room(seat)
            yield from self.table.lay_out(seat, kept)
        self.play(move := moves.Reroll(seat, kept, self.roll(dice.HAND - len(kept))))
        yield from self.table.throw(seat, move.thrown)
        yield from self.table.fidget()

    def _winning_volteo(self) -> moves.Volteo | None:
        game = self.game
        for seat in game.behind if game.hand.in_play and game.hand.complete else ():
            for move in (moves.Volteo(seat, face) for face in game.dice[seat] or ""):
                if game.allows(move) and game.play(move)[0].ahead == seat:
                    return move
        return None

    def _volteos(self) -> Iterator[Moment]:
        while move := self._winning_volteo():
            self.play(move)
            if self.table.lots[move.seat]:
                yield from self.table.turn(move.seat, move.face, dice.opposite(move.face))
            else:
                yield from self._make_room(move.seat)
                yield from self.table.lay_out(move.seat, self.game.dice[move.seat] or "")

    def _cheat(self) -> Iterator[Moment]:
        game, rng = self.game, self.table.rng
        seat = game.behind[0]
        if (
            game.ahead is None
            or game.hand.rerolls[seat]
            or not self.table.lots[seat]
            or rng.random() >= self.cheating
        ):
            return
        held = game.dice[seat] or ""
        old = rng.choice(held)
        new = rng.choice([face for face in self.faces if face not in (old, dice.opposite(old))])
        self.play(moves.Foul(seat, "turned", dice.swapped(held, old, new)))
        yield from self.table.turn(seat, old, new)

    def _clear_up(self) -> Iterator[Moment]:
        self.play(moves.Decide())
        game, table = self.game, self.table
        winner = game.hand.winner
        yield table.moment(seconds=2)
        # A winner who may still re-roll, and is not captain, would be taken to be doing so.
        plain = winner is not None and (winner == game.before.captain or not game.may_reroll(winner))
        if (
            winner is not None
            and game.may_clear == winner
            and (plain or not self.one_set)
            and table.rng.random() < _DESPEJE_CHANCE
        ):
            yield from self._gather(*SEATS)
            self.play(moves.Despeje(winner, face := self.roll(1)))
            yield from table.throw(winner, face)
        elif (
            winner == game.pitch.captain
            and plain
            and not self.one_set
            and table.habit("next hand before clearing", 1.5)
        ):
            return
        yield from self._gather(*table.rng.sample(SEATS, 2))


PLAYERS = FutbolPlayers
