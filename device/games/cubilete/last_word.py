"""What the table can set right in Cubilete: the patas, and whose turn it is."""

from collections.abc import Mapping
from typing import cast

from device.match.last_word import LastWord, Setting, counts, whose
from rules.cubilete.match import Cubilete
from rules.game import Game
from rules.moves import Allow, Move, SetRight, Skip, Stand, Throw, Void


class CubileteLastWord(LastWord):
    def settings(self, game: Game) -> list[Setting]:
        match = cast(Cubilete, game)
        return [
            *counts(match, "score", match.score, match.house.patas),
            whose(match, "setting-turn", match.to_move),
        ]

    def judged(self, game: Game, hands: Mapping[int, str], on_the_board: bool) -> list[Move]:
        """Judged dice end their player's turn. If he has had a turn in this round, they begin a new round."""
        match, played = cast(Cubilete, game), list[Move]()
        for seat, dice in hands.items():
            if match.turn and match.turn.seat == seat and (on_the_board or match.in_turn):
                turn: list[Move] = [Allow(seat, dice)] * (dice != match.turn.dice)
            elif seat in match.due:
                turn = [*map(Skip, match.due[: match.due.index(seat)]), Throw(seat, dice)]
            else:
                turn = [Void(), SetRight(captain=seat), Throw(seat, dice)]
            for move in turn:
                match, _ = match.play(move)
            played += turn
            if match.in_turn:
                played.append(Stand(seat))
                match, _ = match.play(played[-1])
        return played


LAST_WORD = CubileteLastWord()
