"""The Futbol solver against play: python -m benchmarks.matches [MATCHES]

Matches of `oruro` are played move by move through the laws, with seeded dice. The first seat plays best.
"""

import math
import sys
from collections.abc import Iterator
from random import Random

from rules import moves
from rules.dice import HAND, PIPS, in_order
from rules.futbol.house import House
from rules.futbol.match import Futbol
from rules.futbol.position import Play, Position, solution_for


def best(position: Position) -> Play:
    return position.choice.best


def hinted(position: Position) -> Play:
    """Keeps what the hints say. They are silent on the rest, so he turns a die whenever that puts him ahead,
    and takes no sit down or despeje."""
    game, (stage, seat, chances) = position.game, position.choice
    if stage == "reroll":
        return Play.keeping(game.advice().keep)
    turns = (play for play in chances if play.kind == "turn")
    saving = (play for play in turns if game.play(moves.Volteo(seat, play.dice))[0].ahead == seat)
    return next(saving, position.choice.passing)


def hinted_rerolls(position: Position) -> Play:
    """Keeps what the hints say, and does all else as well as can be."""
    return (hinted if position.choice.stage == "reroll" else best)(position)


def _next_move(position: Position, players, rng: Random) -> moves.Move:
    def roll(count: int) -> str:
        return in_order(rng.choices(PIPS, k=count))

    game = position.game
    while choice := position.choice:
        seat, play = choice.seat, players[choice.seat](position)
        match play.kind:
            case "stand":
                return moves.Stand(seat)
            case "keep":
                return moves.Reroll(seat, play.dice, roll(HAND - len(play.dice)))
            case "turn":
                return moves.Volteo(seat, play.dice)
            case "sit-down":
                return moves.SitDown(seat)
            case "clear":
                return moves.Despeje(seat, roll(1))
            case "look" | "play-on":
                break
        position = position.passing()
    if game.hand.complete and game.hand.winner is None:
        return moves.Decide()
    return moves.Throw(game.to_move or 0, roll(HAND))


def played(game: Futbol, players, rng: Random) -> Iterator[tuple[moves.Move, Futbol]]:
    solution = solution_for([game], {})
    while not game.over:
        move = _next_move(Position(solution, game).onward, players, rng)
        game, _ = game.play(move)
        yield move, game


def won(start: Futbol, rival, matches: int, seed: int = 1) -> tuple[float, float]:
    """The first seat's share of the matches, and its standard error."""
    rng = Random(seed)
    share = sum([*played(start, (best, rival), rng)][-1][1].winner == 0 for _ in range(matches)) / matches
    return share, math.sqrt(share * (1 - share) / matches)


def expected(start: Futbol, rival, matches: int, seed: int = 1) -> tuple[float, float]:
    """The same less the dice's share of each match, which is 0 on average if the solver is right."""
    rng, chances = Random(seed), []
    for _ in range(matches):
        record, states = zip(*played(start, (best, rival), rng), strict=True)
        ledger = Futbol.account([start, *states], record, {}).ledgers[0]
        chances.append(ledger.result - ledger.shares["dice"])
    mean = sum(chances) / matches
    return mean, math.sqrt(sum((chance - mean) ** 2 for chance in chances)) / matches


def main():
    matches, even = int(sys.argv[1]) if sys.argv[1:] else 1000, Futbol.start(House(), leader=0)
    ahead = even.play(moves.SetRight(volteos=(3, 2)))[0]
    for name, start, rival in [("best, with 2 volteos", ahead, best), ("hints", even, hinted)]:
        chance = Position(solution_for([start], {}), start).chance
        share, error = won(start, rival, matches)
        print(
            f"against {name}: {share:.1%} ± {error:.1%}; against best play it should be {chance:.1%}",
            flush=True,
        )
    for name, rival in [("hints", hinted), ("hints for the re-rolls alone", hinted_rerolls)]:
        share, error = expected(even, rival, matches // 5)
        print(f"against {name}, with the dice taken out: {share:.1%} ± {error:.1%}", flush=True)


if __name__ == "__main__":
    main()
