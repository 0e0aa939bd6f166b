"""The error of treating spent cards as additive, beside enumerating every way to spend them.

In each position the leader takes the antes. The baseline is how much its true value varies
with its own card.
Run `python -m benchmarks.spent_cards`.
"""

from itertools import islice, product

import numpy as np

import bluffhouse
from bluffhouse import bots, solver
from bluffhouse.games.all_in.solver import features
from bluffhouse.games.all_in.solver.payoffs import Payoffs
from bluffhouse.games.all_in.solver.position import position_of
from bluffhouse.games.all_in.solver.round import RoundSolver
from bluffhouse.lab import selfplay

POSITIONS = 15


def errors(solved: RoundSolver) -> np.ndarray:
    """The mean square error in the leader's win chance, over its mix of cards: additive, and baseline."""
    position, mixes = solved.position, solved.blueprint(3).mixes
    seats, left = np.arange(len(mixes)), position.rounds - position.round
    points = np.array([position.points]) - 1 + (seats == 0) * (position.pot + len(seats))
    spent, order = np.array([*product(*map(np.flatnonzero, mixes))]), np.roll(seats, -1)
    chips = features.of_chips(position.round + 1, position.rounds, np.zeros(1, int), points[:, order])
    hands = features.of_hands((np.array(position.hands) ^ 1 << spent)[:, order], left)
    wins = solved.card_factors.networks[len(seats)](np.hstack([chips.repeat(len(spent), 0), hands]))[:, -1]
    exact = np.bincount(spent[:, 0], wins * mixes[seats, spent][:, 1:].prod(1), mixes.shape[1])
    additive = Payoffs(solved.card_factors, points).wins(mixes)[0, 0, 0]
    return np.array([mixes[0] @ (guess - exact) ** 2 for guess in (additive, mixes[0] @ exact)])


def main() -> None:
    for players, round in product((3, 4), (6, 8, 9)):
        game = bluffhouse.load("all-in", players)
        states = (state for state, _ in selfplay.contested(game, bots.load("casual"), 0, round))
        full = islice((state for state in states if min(state.points) > 0), POSITIONS)
        found = [errors(solver.load(game).round_solver(position_of(state.view(None)))) for state in full]
        additive, baseline = 100 * np.sqrt(np.mean(found, axis=0))
        print(f"{players} players, round {round}: rms {additive:.2f} hundredths, baseline {baseline:.2f}")


if __name__ == "__main__":
    main()
