"""How well the referee follows untidy players, with no pixels: python -m benchmarks.following [HANDS]"""

import sys
from collections import Counter
from collections.abc import Callable
from itertools import count

from device.journal.match import Equipment
from device.sim import trial
from rules.setup import Setup

FIRST_SEED = 90_000  # the referee was tuned on seeds below this
TABLES = {
    "Futbol, two sets": (Setup.agree("futbol", "AB"), Equipment("pips", "2")),
    "Futbol, one set": (Setup.agree("futbol", "AB"), Equipment("pips", "1")),
    "Cubilete, three players": (Setup.agree("cubilete", "ABC"), Equipment("poker")),
    "Alalay, four players": (Setup.agree("alalay", "ABCD"), Equipment("pips")),
    "Generala, four players": (Setup.agree("generala", "ABCD"), Equipment("pips")),
}
COLUMNS = ("hands", "wrong", "false fouls", "questions", "stalls", "fouls", "missed fouls", "revisions")


def report(name: str, hands: int, follow: Callable[[int], Counter[str]], first_seed: int) -> Counter[str]:
    """Follows whole matches, a seed each, until there have been so many hands."""
    totals, astray, seeds = Counter[str](), [], count(first_seed)
    while totals["hands"] < hands:
        counts = follow(seed := next(seeds))
        totals.update(counts)
        astray += [f"{seed} ({counts['wrong']})"] * bool(counts["wrong"] or counts["false fouls"])
    habits = {key: n for key, n in totals.items() if key.startswith("habit") and " at the " not in key}
    print(f"{name}: " + ", ".join(f"{totals[column]} {column}" for column in COLUMNS))
    print(f"  the rarest {min(habits, key=habits.__getitem__)}, {min(habits.values())} times")
    print(f"  seeds with wrong hands or false fouls: {', '.join(astray) or 'none'}", flush=True)
    return totals


def main(hands: int) -> None:
    for name, (setup, equipment) in TABLES.items():
        report(name, hands, lambda seed: trial.follow(setup, equipment, seed), FIRST_SEED)  # noqa: B023


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 3_000)
