"""How well the referee follows untidy simulated players: python -m benchmarks.following [HANDS]"""

import sys
from collections import Counter
from itertools import count

from device.journal.match import Equipment
from device.sim import trial
from rules.setup import Setup

FIRST_SEED = 30_000  # the referee's costs were tuned on seeds below this
TABLES = {
    "Futbol, two sets": (Setup.agree("futbol", "AB"), Equipment("pips", "2")),
    "Futbol, one set": (Setup.agree("futbol", "AB"), Equipment("pips", "1")),
    "Cubilete, three players": (Setup.agree("cubilete", "ABC"), Equipment("poker")),
}
COLUMNS = ("hands", "wrong", "false fouls", "questions", "stalls", "fouls", "missed fouls")


def main(hands: int) -> None:
    for name, (setup, equipment) in TABLES.items():
        totals, astray, seeds = Counter[str](), [], count(FIRST_SEED)
        while totals["hands"] < hands:
            counts = trial.follow(setup, equipment, seed := next(seeds))
            totals.update(counts)
            astray += [f"{seed} ({counts['wrong']})"] * bool(counts["wrong"])
        habits = {
            key: n / totals["hands"]
            for key, n in totals.items()
            if key.startswith("habit") and "start" not in key
        }
        print(f"{name}: " + ", ".join(f"{totals[column]} {column}" for column in COLUMNS))
        print(f"  the rarest {min(habits, key=habits.__getitem__)}, in {min(habits.values()):.0%} of hands")
        print(f"  seeds with wrong hands: {', '.join(astray) or 'none'}", flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 30_000)
