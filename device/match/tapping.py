"""What the page offers to tap when there is no camera. Each offer is found by trying it on the rules."""

from typing import NamedTuple

from rules import moves
from rules.dice import HAND
from rules.game import Game
from rules.moves import Move


class Pad(NamedTuple):
    """Dice to be thrown. Once their faces are tapped in, they complete a move of this kind."""

    kind: type[moves.Throw | moves.Toss | moves.Despeje]
    seat: int

    @property
    def dice(self) -> int:
        return HAND if self.kind is moves.Throw else 1


class Held(NamedTuple):
    """A hand on the table that can still be changed."""

    seat: int
    dice: str
    may_reroll: bool
    may_turn: str  # the faces that can be given a volteo


class Offers(NamedTuple):
    pads: list[Pad]  # the likeliest first
    hands: list[Held]
    calls: list[Move]  # whole moves, with no dice to tap


def offers(game: Game, tossing: bool = False) -> Offers:
    """While a player has a choice to make, only that choice is offered. `tossing` follows a toss."""
    stop = _stop(game)
    pads = [] if stop else _pads(game, tossing)
    seats = sorted(game.seated, key=lambda seat: seat != game.to_move)
    hands = [] if pads else [_held(game, seat, dice) for seat in seats if (dice := game.dice[seat])]
    calls: list[Move] = [stop] if stop else []
    calls += [move for move in map(moves.SitDown, seats) if _after(game, move) != game]
    if pads and game.to_move is not None and game.allows(moves.Skip(game.to_move)):
        calls.append(moves.Skip(game.to_move))
    return Offers(pads, [hand for hand in hands if hand.may_reroll or hand.may_turn], calls)


def _after(game: Game, move: Move) -> Game:
    return game.play(move)[0] if game.allows(move) else game


def _stop(game: Game) -> Move | None:
    """The move that says "I leave them as they are", if that would move play on."""

    def progress(game: Game) -> object:
        return game.to_move, len(game.results), game.dice

    if game.to_move is None:
        return None
    ways: tuple[Move, ...] = (moves.Stand(game.to_move), moves.Decide())
    return next((move for move in ways if progress(_after(game, move)) != progress(game)), None)


def _pads(game: Game, tossing: bool) -> list[Pad]:
    def allowed(pad: Pad) -> bool:
        return game.allows(pad.kind(pad.seat, game.kinds[0][0] * pad.dice))

    seats = game.seated if game.to_move is None else [game.to_move]
    despejes, throws, tosses = (
        [pad for seat in seats if allowed(pad := Pad(kind, seat))]
        for kind in (moves.Despeje, moves.Throw, moves.Toss)
    )
    return [*tosses[:1], *throws] if tossing else [*despejes, *throws, *tosses[:1]]


def _held(game: Game, seat: int, dice: str) -> Held:
    turnable = "".join(face for face in dict.fromkeys(dice) if game.allows(moves.Volteo(seat, face)))
    return Held(seat, dice, game.allows(moves.Reroll(seat, dice[1:], dice[0])), turnable)
