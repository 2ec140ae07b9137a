"""What the advice for a score sheet costs: python -m benchmarks.advice

Times are of the processor. The baseline is the plain way to do one step of the solver: the best keep for
every hand, on one sheet, from a table of each keep's outcomes.
"""

import time
from random import Random
from statistics import median

import numpy as np

from rules import keeps, moves
from rules.setup import GAMES, Setup
from rules.sheet.match import SheetGame

TURNS = 200


def seconds(work, *args):
    start = time.thread_time()
    work(*args)
    return time.thread_time() - start


def baseline():
    worth = np.arange(len(keeps.HANDS), dtype=float)
    return [(keeps.options(hand) @ worth).max() for hand in keeps.HANDS]


def first_throws(name):
    """Each on a sheet of its own, so that nothing is remembered from the one before."""
    rng = Random(1)
    for _ in range(TURNS):
        game = Setup.agree(name, "A", rules=["outright=false"]).start()
        for box in rng.sample(game.terms.boxes, rng.randrange(len(game.terms.boxes))):
            game, _ = game.play(moves.Skip(0, box.name))
        yield game.play(moves.Throw(0, rng.choice(keeps.HANDS)))[0]


def main():
    import rules.sheet.solver  # noqa: F401 (so that importing it is not counted)

    base = median(seconds(baseline) for _ in range(21))
    print(f"the baseline: {1000 * base:.2f} ms")
    for name in (name for name, game in GAMES.items() if issubclass(game, SheetGame)):
        games = list(first_throws(name))
        solving, advising = seconds(games[0].groundwork), sorted(seconds(game.advice) for game in games)
        rows = {"every sheet": solving, "advice, median": median(advising), "advice, slowest": advising[-1]}
        for what, taken in rows.items():
            print(f"{name}, {what}: {1000 * taken:.1f} ms, {taken / base:.1f} times the baseline")


if __name__ == "__main__":
    main()
