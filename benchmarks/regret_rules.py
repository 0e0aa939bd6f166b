"""The gap that each regret rule leaves in the same rounds of All In.

An iteration costs the same under all. Run `python -m benchmarks.regret_rules`.
"""

from itertools import islice
from statistics import fmean

import bluffhouse
from bluffhouse import bots, solver
from bluffhouse.games.all_in.solver import cfr
from bluffhouse.games.all_in.solver.position import position_of
from bluffhouse.games.all_in.solver.round import DICE, VERSION_0, RoundSolver
from bluffhouse.games.all_in.solver.solution import CfrSettings
from bluffhouse.lab import selfplay

POSITIONS, ITERATIONS = 30, 256
PREDICTIVE_CFR_PLUS = cfr.Parameters(alpha=50.0, beta=-50.0, gamma=2.0, prediction_weight=1.0)
RULES = {
    cfr.DISCOUNTED: "discounted",
    PREDICTIVE_CFR_PLUS: "predictive",
    cfr.TUNED_FOR_TWO: "tuned for two",
    cfr.TUNED_FOR_MORE: "tuned for more",
}


def main() -> None:
    for players in (2, 3, 4):
        game, gaps = bluffhouse.load("all-in", players), {rule: [] for rule in RULES}
        for index, (state, _) in enumerate(
            islice(selfplay.contested(game, bots.load("casual"), 0), POSITIONS)
        ):
            for rule, found in gaps.items():
                settings = VERSION_0._replace(cfr=CfrSettings(0, ITERATIONS, rule))
                solved = RoundSolver(position_of(state.view(None)), solver.load(game).networks, settings)
                found.append(100 * solved.blueprint(DICE[index % 3]).gains.max())
        discounted = fmean(gaps.pop(cfr.DISCOUNTED))
        ratios = ", ".join(f"{RULES[rule]} {fmean(found) / discounted:.2f} ×" for rule, found in gaps.items())
        print(f"{players} players, mean gap: discounted {discounted:.3f}, {ratios}")


if __name__ == "__main__":
    main()
