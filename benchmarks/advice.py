"""What the solvers and their advice cost: python -m benchmarks.advice

Times are of the processor. The baseline is the plain way to do one step of the solver: the best keep for
every hand, on one sheet, from a table of each keep's outcomes.
"""

import time
import tracemalloc
from random import Random
from statistics import median

import numpy as np

from benchmarks import matches
from rules import keeps, moves
from rules.futbol import solver
from rules.futbol.house import PRESETS
from rules.futbol.match import Futbol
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


def report(what, taken, base):
    print(f"{what}: {1000 * taken:.1f} ms, {taken / base:.1f} times the baseline")


def futbol(base):
    house, cache = PRESETS["oruro"], {}
    report("futbol, solving oruro", seconds(solver.solved, house, house.goals, house.volteos, cache), base)
    start = Futbol.start(house)
    record, states = zip(*matches.played(start, (matches.best, matches.hinted), Random(1)), strict=True)
    looks = sorted(seconds(game.forecast, cache) for game in states[:-1])
    report("futbol, the chance and the best play after a move, median", median(looks), base)
    report("futbol, the slowest of them", looks[-1], base)
    report(
        f"futbol, the account of {len(record)} moves",
        seconds(Futbol.account, [start, *states], record, cache),
        base,
    )
    tracemalloc.start()
    solver.solve(house, 1, house.volteos)
    print(f"futbol: {tracemalloc.get_traced_memory()[1] / 10**6:.0f} MB at most in solving", end=", ")
    print(f"{sum(map(len, cache.values())) / 1000:.0f} kB on disk")


def main():
    import rules.sheet.solver  # noqa: F401 (so that importing it is not counted)

    base = median(seconds(baseline) for _ in range(21))
    print(f"the baseline: {1000 * base:.2f} ms")
    for name in (name for name, game in GAMES.items() if issubclass(game, SheetGame)):
        games = list(first_throws(name))
        solving, advising = seconds(games[0].groundwork), sorted(seconds(game.advice) for game in games)
        rows = {"every sheet": solving, "advice, median": median(advising), "advice, slowest": advising[-1]}
        for what, taken in rows.items():
            report(f"{name}, {what}", taken, base)
    futbol(base)


if __name__ == "__main__":
    main()
