"""Train an agent with Stable-Baselines3 until it beats `casual` at All In, and save it as agent.zip.

python train_agent.py
bluffhouse arena train_agent:Agent casual expert
"""

import argparse
from functools import cache
from statistics import fmean, stdev

import gymnasium
import torch
from sb3_contrib import MaskablePPO
from stable_baselines3.common.env_util import make_vec_env

from bluffhouse.adapters import encoding
from bluffhouse.adapters.gymnasium import Solo

GAME, FILE = "all-in-full-v0", "agent.zip"
TABLES, STEPS_BETWEEN_TESTS, TEST_GAMES = 32, 32_768, 300

torch.set_num_threads(1)  # More only slow a network this small.


class ShapedReward(gymnasium.Wrapper):
    """A wrapper that also rewards the points of each round, since a win is ten rounds away."""

    def step(self, action):
        before = self.points()
        observation, reward, *rest = self.env.step(action)
        return observation, reward + (self.points() - before) / 10, *rest

    def points(self):
        """Return the agent's points at the end of the last round."""
        view = self.env.unwrapped.view()
        return view.last_round.points[view.seat] if view.last_round else view.game.rules.points


class Agent:
    """The saved agent, as a bot."""

    def __init__(self):
        self.network = saved().policy  # Here, and not on the clock of the first move.

    def policy(self, view):
        codes, network = encoding.of(view.game), self.network
        observation, _ = network.obs_to_tensor(codes.observation(view))
        with torch.no_grad():
            odds = network.get_distribution(observation, codes.mask(view)).distribution.probs[0]
        return {move: odds[codes.actions[move]].item() for move in view.legal_moves}


@cache
def saved():
    """Load the saved agent, once in each process."""
    return MaskablePPO.load(FILE, device="cpu")


def wins(model, games):
    """Play some new games against `casual`, and yield the agent's share of the win in each."""
    env = Solo(GAME, opponents="casual-v0")
    for game in range(games):
        (observation, info), is_over = env.reset(seed=model.num_timesteps + game), False
        while not is_over:
            action, _ = model.predict(observation, action_masks=info["action_mask"])
            observation, reward, is_over, _, info = env.step(action)
        yield reward


def main():
    """Train and test in turn, until the agent clearly beats `casual`."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=2_000_000, help="give up after this many")
    most = parser.parse_args().steps
    tables = make_vec_env(lambda: ShapedReward(Solo(GAME, opponents="casual-v0")), TABLES, seed=0)
    settings = {"n_steps": 128, "batch_size": 512, "n_epochs": 6, "learning_rate": 2e-3, "gae_lambda": 0.7}
    model = MaskablePPO("MlpPolicy", tables, gamma=0.9, seed=0, device="cpu", **settings)
    while model.num_timesteps < most:
        model.learn(min(STEPS_BETWEEN_TESTS, most), reset_num_timesteps=False)
        model.save(FILE)
        shares = list(wins(model, TEST_GAMES))
        rate, error = fmean(shares), stdev(shares) / TEST_GAMES**0.5
        print(f"{model.num_timesteps:,} steps: wins {rate:.0%} ± {2 * error:.0%} against casual", flush=True)
        if rate - 3 * error > 0.5:  # Three errors and not two, because it looks again and again.
            print("It beats casual.")
            return


if __name__ == "__main__":
    main()
