"""The gap that each regret rule leaves in the same rounds of All In.

An iteration costs the same under all. Run `python -m benchmarks.regret_rules`.
"""

from itertools import islice
from statistics import fmean

import bluffhouse
from bluffhouse import bots, solver
from bluffhouse.games.all_in.solver import cfr
from bluffhouse.games.all_in.solver.position import position_of
from bluffhouse.games.all_in.solver.round import DICE, PLAYING, Round
from bluffhouse.games.all_in.solver.solution import Effort
from bluffhouse.lab import selfplay

POSITIONS, ITERATIONS = 30, 256
RULES = {cfr.DISCOUNTED: "discounted", cfr.PREDICTIVE: "predictive", cfr.HOPEFUL: "hopeful", cfr.WARY: "wary"}


def main() -> None:
    for players in (2, 3, 4):
        game, gaps = bluffhouse.load("all-in", players), {rule: [] for rule in RULES}
        for index, (state, _) in enumerate(
            islice(selfplay.contested(game, bots.load("casual"), 0), POSITIONS)
        ):
            for rule, found in gaps.items():
                budget = PLAYING._replace(plan=Effort(0, ITERATIONS, rule))
                solved = Round(position_of(state.view(None)), solver.load(game).networks, budget)
                found.append(100 * solved.plan(DICE[index % 3]).gains.max())
        discounted = fmean(gaps.pop(cfr.DISCOUNTED))
        ratios = ", ".join(f"{RULES[rule]} {fmean(found) / discounted:.2f} ×" for rule, found in gaps.items())
        print(f"{players} players, mean gap: discounted {discounted:.3f}, {ratios}")


if __name__ == "__main__":
    main()
