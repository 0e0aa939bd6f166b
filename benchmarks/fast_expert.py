"""The network that imitates the expert in a batch: `python -m benchmarks.fast_expert STEP GAME [PLAYERS]`.

`make` needs PyTorch. It writes the network into the package, and `measure` plays it among real experts.
The shipped ones learnt from these thousands of decisions: 30, 200, 300, 120 and 40 in All In (small, medium,
and full for two to four), and 20, 120, 200 and 200 in Gambler.
"""

import argparse
import random
import time
from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from benchmarks import reader
from benchmarks.expert import EXPERT, interval
from bluffhouse import bots
from bluffhouse.adapters import encoding, opponents
from bluffhouse.core import CHANCE, Game, Move, View, draw
from bluffhouse.core.playout import roll

HIDDEN, BATCH, STEPS = 192, 512, 12_000
REPLAYS = 6  # Of each round, since a round is solved once.
STRAYING = 0.15  # How often a seat moves at random, as a learner will.
CASUAL = bots.load("casual")


def decisions(game: Game, source: random.Random) -> Iterator[tuple[View, dict[Move, float]]]:
    """With the expert's mix. One seat in three is played by the casual bot, to reach other positions."""
    while True:
        state, is_casual = game.start(), [source.random() < 1 / 3 for _ in game.seats]
        while not (start := state).is_over:
            for _ in range(REPLAYS):
                state = start
                while not state.is_over and state.round == start.round:
                    if (seat := state.to_move[0]) == CHANCE:
                        state = state.play(seat, roll(state, source))
                        continue
                    yield (view := state.view(seat)), (mix := EXPERT.policy(view))
                    if source.random() < STRAYING:
                        mix = dict.fromkeys(view.legal_moves[:4], 1.0) | {
                            source.choice(view.legal_moves): 1.0
                        }
                    state = state.play(seat, draw(CASUAL.policy(view) if is_casual[seat] else mix, source))


def make(game: Game, count: int) -> None:
    import torch

    codes, rows, began = encoding.of(game), [], time.process_time()
    for view, mix in decisions(game, random.Random(0)):
        if len(view.legal_moves) > 1:
            shares = np.array([mix.get(move, 0) for move in codes.moves], np.float32)
            rows.append((codes.observation(view), codes.mask(view).astype(bool), shares))
        if len(rows) == count:
            break
    print(f"{count} decisions in {time.process_time() - began:.0f} s", flush=True)
    seen, masks, mixes = (torch.tensor(np.array(each)) for each in zip(*rows, strict=True))
    mean, spread = seen.mean(0), seen.std(0).clamp(min=0.05)
    torch.manual_seed(0), torch.set_num_threads(1)
    sizes = (codes.width, HIDDEN, HIDDEN, len(codes.moves))
    layers = [torch.nn.Linear(*each) for each in pairwise(sizes)]
    network = torch.nn.Sequential(layers[0], torch.nn.ReLU(), layers[1], torch.nn.ReLU(), layers[2])
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.3, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 3e-3, total_steps=STEPS)

    def log_odds(some: torch.Tensor) -> torch.Tensor:
        return network((seen[some] - mean) / spread).masked_fill(~masks[some], -1e9).log_softmax(1)

    for _ in range(STEPS):
        some = torch.randint(count // 20, count, (BATCH,))
        optimiser.zero_grad(), (-mixes[some] * log_odds(some)).sum(1).mean().backward()
        optimiser.step(), schedule.step()
    with torch.no_grad():
        held_out = torch.arange(count // 20)
        print(f"held out: {torch.minimum(log_odds(held_out).exp(), mixes[held_out]).sum(1).mean():.0%} alike")
        layers[0].weight /= spread
        layers[0].bias -= layers[0].weight @ mean
        arrays = [torch.vstack([each.weight.T, each.bias]).half().numpy() for each in layers]
    (path := opponents.network_path(game)).parent.mkdir(exist_ok=True)
    np.savez_compressed(path, *arrays)


def measure(game: Game, count: int) -> None:
    """Its share of the wins among experts, and the casual bot's, with luck taken out."""
    codes, network = encoding.of(game), opponents.load("fast-expert", game, None)

    def policy(view: View) -> dict[Move, float]:
        (weights,) = network(None, None, codes.observation(view)[None], codes.mask(view)[None])
        return {move: float(weights[codes.actions[move]] / weights.sum()) for move in view.legal_moves}

    for name, each in (("fast-expert", policy), ("casual", CASUAL.policy)):
        print(name, interval([reader.play(game, seed, each, EXPERT.policy)[0] for seed in range(count)]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("step", choices=("make", "measure"))
    parser.add_argument("game")
    parser.add_argument("players", type=int, nargs="?")
    parser.add_argument("--count", type=int, required=True, help="decisions to learn from, or games to play")
    options = parser.parse_args()
    {"make": make, "measure": measure}[options.step](
        encoding.load(options.game, options.players), options.count
    )


if __name__ == "__main__":
    main()
