"""Learn medium All In by self-play in a batch, save it as self_play.pt, and score it against the expert.

python self_play.py
"""

import argparse
import time

import torch

from bluffhouse.adapters import encoding
from bluffhouse.adapters.batch import Batch
from bluffhouse.lab import arena

NAME, FILE = "all-in-medium-v0", "self_play.pt"
GAMES, STEPS, MINIBATCH = 2048, 48, 2048


def network(codes):
    """Return a new network, whose outputs are a logit for each action and then the chance to win."""
    linear, relu = torch.nn.Linear, torch.nn.ReLU()
    return torch.nn.Sequential(
        linear(codes.width, 128), relu, linear(128, 128), relu, linear(128, len(codes.moves) + 1)
    )


def judge(net, observations, masks):
    """Return the network's log probability of each action, and its chance to win, for each observation."""
    outputs = net(4 * observations - 1)
    return outputs[:, :-1].masked_fill(masks == 0, -1e9).log_softmax(1), outputs[:, -1].sigmoid()


class Agent:
    """The saved network, as a bot."""

    def __init__(self):
        self.codes = encoding.of(encoding.load(NAME))
        self.net = network(self.codes).requires_grad_(False)
        self.net.load_state_dict(torch.load(FILE))

    def policy(self, view):
        seen = (torch.tensor(each(view))[None] for each in (self.codes.observation, self.codes.mask))
        odds = judge(self.net, *seen)[0][0].exp()
        return {move: odds[self.codes.actions[move]].item() for move in view.legal_moves}


@torch.no_grad()
def play(net, batch):
    """Play the network against itself, and return the decisions of ended games with their seats' final
    shares.
    """
    step, rows, ends = batch.reset(seed=torch.randint(2**31, ()).item()), [], []
    for _ in range(STEPS):
        observations, masks, seats = map(torch.tensor, (step.observations, step.masks, step.seats))
        log_odds, values = judge(net, observations, masks)
        actions = (log_odds.exp() / torch.empty_like(log_odds).exponential_()).argmax(1, keepdim=True)
        rows.append([observations, masks, actions, log_odds.gather(1, actions)[:, 0], values])
        step = batch.step(actions[:, 0].numpy())
        ends.append((seats.long()[:, None], torch.tensor(step.ended)[:, None], torch.tensor(step.rewards)))
    shares = torch.full(step.rewards.shape, torch.nan)
    for row, (seats, ended, rewards) in zip(rows[::-1], ends[::-1], strict=True):
        shares = rewards.where(ended, shares)
        row.append(shares.gather(1, seats)[:, 0])
    columns = [torch.cat(each) for each in zip(*rows, strict=True)]
    return [each[~columns[-1].isnan()] for each in columns]


def learn(net, optimiser, decisions, entropy):
    """Improve the network by one pass of PPO (Schulman and others, 2017) over the decisions.

    The reward for entropy keeps its play mixed, without which self-play goes round in circles.
    """
    for some in torch.randperm(len(decisions[0])).split(MINIBATCH):
        observations, masks, actions, before, expected, won = (each[some] for each in decisions)
        log_odds, values = judge(net, observations, masks)
        ratio, advantage = (log_odds.gather(1, actions)[:, 0] - before).exp(), won - expected
        gain = torch.minimum(ratio * advantage, ratio.clamp(0.8, 1.2) * advantage)
        loss = (values - won) ** 2 - gain + entropy * (log_odds.exp() * log_odds).sum(1)
        optimiser.zero_grad()
        loss.mean().backward()
        optimiser.step()


def main():
    """Train the network, save it, and print how it does against the expert."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--iterations", type=int, default=120)
    parser.add_argument("--games", type=int, default=300, help="against the expert")
    options, began, batch = parser.parse_args(), time.monotonic(), Batch(NAME, GAMES)
    torch.manual_seed(0)
    optimiser = torch.optim.Adam((net := network(encoding.of(batch.game))).parameters())
    for iteration in range(options.iterations):
        left = 1 - iteration / options.iterations
        optimiser.param_groups[0]["lr"] = 2e-3 * left
        learn(net, optimiser, play(net, batch), entropy=0.005 + 0.03 * left)
    torch.save(net.state_dict(), FILE)
    print(f"{options.iterations * STEPS * GAMES:,} decisions in {time.monotonic() - began:.0f} s", flush=True)
    results = arena.play(batch.game, ["self_play:Agent", "expert"], options.games)
    rate = next(bot["win_rate"] for bot in results["bots"] if bot["bot"] != "expert")
    print("Against the expert it wins {value:.1%} ({low:.1%} to {high:.1%}).".format(**rate))


if __name__ == "__main__":
    main()
