"""Time to the same exploitability in the same round of All In: our solver, and OpenSpiel's C++ CFR+.

The round is the last of a two-round game: twelve cards a hand, three dice, and every bet up to 4.
Exploitability is the sum of what the two seats gain by best responses. Times are CPU time. Ours
includes growing the tree and checking the gap; OpenSpiel's leaves out loading and checking.
Run `python -m benchmarks.solver_speed`. It exits with 1 if the target is missed.
"""

import statistics
import sys
import time

import pyspiel

import bluffhouse
from benchmarks import efg
from bluffhouse.games.all_in import AllInState
from bluffhouse.games.all_in.solver.position import position_of
from bluffhouse.games.all_in.solver.round import TWO_PLAYERS, RoundSolver
from bluffhouse.games.all_in.solver.solution import evaluate_strategy

EXPLOITABILITY, TARGET = 0.001, 1500


def last_round() -> AllInState:
    state = bluffhouse.load("all-in", rounds=2).start().play(0, "dice 3").play(0, "card 7").play(1, "card 7")
    return state.play(bluffhouse.CHANCE, "roll 3 3 3").play(0, "bet 1").play(1, "call").play(1, "dice 3")


def ours(state: AllInState) -> tuple[float, int, float]:
    """Seconds, iterations, and seat 0's chance to win."""
    position, iterations = position_of(state.view(None)), 16
    while True:
        iterations += iterations // 10
        settings = TWO_PLAYERS._replace(cfr=TWO_PLAYERS.cfr._replace(gap=0, iterations=iterations))
        times = []
        for _ in range(9):
            began = time.process_time()
            plan = (solver := RoundSolver(position, {}, settings)).blueprint(3)
            times.append(time.process_time() - began)
        wins = solver.blueprint_payoffs.wins(plan.mixes)
        values, best = evaluate_strategy(plan.tree, wins, plan.totals, plan.mixes, plan.strategy)
        gains = (plan.by_card(best) * (plan.mixes > 0)).max(1) - plan.by_seat(values)
        if gains.sum() <= EXPLOITABILITY:
            return statistics.median(times), iterations, plan.by_seat(values)[1]


def theirs(state: AllInState) -> tuple[float, int, float]:
    game = pyspiel.load_efg_game(efg.export(state))
    solver, seconds, iterations = pyspiel.CFRPlusSolver(game), 0.0, 0
    while True:
        began = time.process_time()
        for _ in range(step := max(10, iterations // 10)):
            solver.evaluate_and_update_policy()
        seconds, iterations = seconds + time.process_time() - began, iterations + step
        if pyspiel.nash_conv(game, policy := solver.average_policy()) <= EXPLOITABILITY:
            return (
                seconds,
                iterations,
                0.5 + pyspiel.expected_returns(game.new_initial_state(), policy, -1, False)[0],
            )


def main() -> int:
    results = {"Bluffhouse": ours(last_round()), "OpenSpiel CFR+": theirs(last_round())}
    for name, (seconds, iterations, value) in results.items():
        print(f"{name:15} {seconds:9.4f} s  {iterations:5} iterations  value {value:.4f}")
    ratio = results["OpenSpiel CFR+"][0] / results["Bluffhouse"][0]
    print(f"{ratio:,.0f} × as fast (target {TARGET:,} ×)")
    return int(ratio < TARGET)


if __name__ == "__main__":
    sys.exit(main())
