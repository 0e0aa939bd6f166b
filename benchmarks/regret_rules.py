"""Discounted CFR beside Predictive CFR+: the gap that each leaves in the same rounds of All In.

An iteration costs the same under both. Run `python -m benchmarks.regret_rules`.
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


def main() -> None:
    for players in (2, 3, 4):
        game, gaps = bluffhouse.load("all-in", players), {cfr.DISCOUNTED: [], cfr.PREDICTIVE: []}
        for index, (state, _) in enumerate(
            islice(selfplay.contested(game, bots.load("casual"), 0), POSITIONS)
        ):
            for rule, found in gaps.items():
                budget = PLAYING._replace(plan=Effort(0, ITERATIONS, rule))
                solved = Round(position_of(state.view(None)), solver.load(game).networks, budget)
                found.append(100 * solved.plan(DICE[index % 3]).gains.max())
        discounted, predictive = (fmean(found) for found in gaps.values())
        print(
            f"{players} players, mean gap: discounted {discounted:.3f}, predictive {predictive:.3f}, "
            f"ratio {predictive / discounted:.2f}"
        )


if __name__ == "__main__":
    main()
