"""How often the arena's 95% interval holds the truth after few deals: `python -m benchmarks.few_deals`.

The truth is a bot's mean over a long run, from whose deals the short runs are drawn.
"""

import csv
from collections import defaultdict
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from bluffhouse.adapters import encoding
from bluffhouse.core import intervals
from bluffhouse.lab import arena

RUNS = (
    ("all-in", ["casual", "random"], 1000),
    ("all-in-medium-v0", ["expert", "casual"], 500),
    ("all-in-medium-v0", ["expert", "sharp"], 400),
    ("gambler", ["expert", "sharp", "random"], 600),
)
DEALS = (2, 3, 5, 10, 20, 50)


def scores(rows: Path) -> dict[str, np.ndarray]:
    """By bot, its score in each deal of a run with one table."""
    found = defaultdict(lambda: defaultdict(list))
    for row in csv.DictReader(rows.read_text(encoding="utf-8").splitlines()):
        for seat in (key[:2] for key in row if key.endswith("_bot")):
            found[row[f"{seat}_bot"]][row["deal"]].append(
                float(row[f"{seat}_share"]) - float(row[f"{seat}_luck"])
            )
    return {bot: np.mean([*deals.values()], 1) for bot, deals in found.items()}


def held(pool: np.ndarray, deals: int, trials: int = 2000) -> float:
    def holds(some: np.ndarray) -> bool:
        variance = intervals.variance_of_mean(some.sum(), some @ some, deals)
        _, low, high = intervals.rate(some.mean(), variance, deals)
        return low <= pool.mean() <= high

    return float(np.mean([*map(holds, np.random.default_rng(0).choice(pool, (trials, deals)))]))


def main() -> None:
    print("deals:", *DEALS)
    for name, bots, games in RUNS:
        with TemporaryDirectory() as folder:
            arena.play(encoding.load(name), bots, games, rows=(rows := Path(folder, "rows.csv")))
            for bot, pool in scores(rows).items():
                print(name, bot, *(f"{held(pool, deals):.1%}" for deals in DEALS), flush=True)


if __name__ == "__main__":
    main()
