"""Two players of Futbol Cacho, who keep the dice that the exact odds tell them to."""

from collections.abc import Iterator

from device.sim import habits
from device.sim.players import Players
from device.sim.tabletop import Moment
from rules import dice, moves
from rules.futbol import odds
from rules.futbol.match import Futbol
from rules.futbol.state import SEATS

_DESPEJE_CHANCE = 0.6
# Degrees round the picture, first player first: at its ends, across it, side by side, and at a corner.
_SEATINGS = ((0, 180), (90, 270), (320, 220), (40, 140), (0, 255), (75, 180))


class FutbolPlayers(Players[Futbol]):
    def sit_down(self) -> None:
        table = self.table
        if table.untidiness:
            table.seats = [degrees + table.rng.uniform(-8, 8) for degrees in table.rng.choice(_SEATINGS)]
            table.halves = (
                table.seats[1] - table.seats[0] > 160 > table.seats[0] + 120 and table.rng.random() < 0.5
            )

    def opening(self) -> Iterator[Moment]:
        while self.game.pitch.captain is None:
            for seat in SEATS:
                self.play(moves.Toss(seat, face := self.roll(1)))
                yield from habits.throw(self.table, seat, face)
            yield from self._gather(*SEATS)

    def _gather(self, *sides: int) -> Iterator[Moment]:
        for side in sides:
            if self.one_set:
                yield from self.table.pick_up(side)
            else:
                yield from habits.gather(self.table, side)

    def _make_room(self, seat: int) -> Iterator[Moment]:
        if self.one_set and self.table.by_side[1 - seat]:
            yield from habits.hand_over(self.table, 1 - seat, seat)
        yield from self._gather(seat)

    def hand(self) -> Iterator[Moment]:
        table, captain = self.table, self.game.pitch.captain or 0
        clear = not (table.by_side[0] or table.by_side[1] or self.one_set)
        order = (
            (1 - captain, captain)
            if clear and table.habit("non-captain first", 0.5)
            else (captain, 1 - captain)
        )
        if clear and table.habit("throwing at once"):
            acts = []
            for seat in order:
                self.play(moves.Throw(seat, thrown := self.roll(5)))
                acts.append(table.throwing(seat, thrown, table.before_seat(seat, 0.6)))
            yield table.moment(*acts)
        else:
            for seat in order:
                yield from self._make_room(seat)
                self.play(moves.Throw(seat, thrown := self.roll(5)))
                yield from habits.throw(table, seat, thrown)
                yield from habits.fidget(table, seat)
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
        kept = kept[: dice.HAND - 1]  # he is behind, so he always throws at least one die
        move = moves.Reroll(seat, kept, self.roll(dice.HAND - len(kept)))
        if self.table.by_side[seat]:
            self.play(move)
            yield from habits.reroll(self.table, seat, kept, dice.without(mine, kept) or "", move.thrown)
        else:
            yield from self._make_room(seat)
            yield from self.table.lay_out(seat, kept)
            self.play(move)
            yield from habits.throw(self.table, seat, move.thrown)
        yield from habits.fidget(self.table, seat)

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
            if self.table.by_side[move.seat]:
                yield from habits.volteo(self.table, move.seat, move.face)
            else:
                yield from self._make_room(move.seat)
                yield from self.table.lay_out(move.seat, self.game.dice[move.seat] or "")

    def _cheat(self) -> Iterator[Moment]:
        game, table, seat = self.game, self.table, self.game.behind[0]
        if game.ahead is None or game.hand.rerolls[seat] or not table.by_side[seat]:
            return
        if table.rng.random() < self.cheating:
            held = game.dice[seat] or ""
            old = table.rng.choice(held)
            kind: moves.FoulKind = table.rng.choice(("turned", "reroll" if game.volteos[seat] else "volteo"))
            new = dice.opposite(old) if kind == "volteo" else habits.side_face(table, old)
            self.play(moves.Foul(seat, kind, dice.swapped(held, old, new)))
            if kind == "reroll":
                yield from table.pick_up(seat, old)
                yield from table.throw(seat, new)
            else:
                yield from table.turn(seat, old, new, seconds=habits.ARGUING_S)

    def _clear_up(self) -> Iterator[Moment]:
        self.play(moves.Decide())
        game, table = self.game, self.table
        winner = game.hand.winner
        yield table.moment(seconds=1)
        # If the winner is not captain and may still re-roll, the referee would take a throw for that re-roll.
        plain = winner is not None and (winner == game.before.captain or not game.may_reroll(winner))
        clears = winner is not None and game.may_clear == winner and (plain or not self.one_set)
        if winner is not None and clears and table.rng.random() < _DESPEJE_CHANCE:
            over_the_dice = plain and not self.one_set and table.habit("despeje before clearing", 2)
            yield from self._gather(*((winner,) if over_the_dice else SEATS))
            self.play(moves.Despeje(winner, face := self.roll(1)))
            yield from habits.throw(table, winner, face)
        elif (
            winner == game.pitch.captain
            and plain
            and not self.one_set
            and table.habit("next hand before clearing", 1.5)
        ):
            return
        yield from self._gather(*table.rng.sample(SEATS, 2))


PLAYERS = FutbolPlayers
