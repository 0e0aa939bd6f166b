"""The batch and PettingZoo environments, beside their peers in the same run.

Run `make bench` once to install the peers, then `.venv/bin/python benchmarks/environments.py`.
Every engine replays random games that were recorded beforehand, so that choosing actions is timed on neither
side. Each decision comes with its observation and its mask. Only decisions count, not deals or rolls.
It exits with 1 if a target is missed.
"""

import random
import statistics
import sys
import time
from collections.abc import Callable

import numpy as np
import pettingzoo
import pyspiel

from bluffhouse.adapters.batch import Batch
from bluffhouse.adapters.pettingzoo import env, parallel_env

Replay = Callable[[], int]  # Gives the number of decisions.
SLICES, GAMES_AT_ONCE, MANY = 9, 16_384, 131_072
TABLES = (("all-in", 2), ("all-in", 3), ("all-in", 4), ("gambler", 3), ("gambler", 4))
PEERS = {"all-in": "OpenSpiel leduc_poker", "gambler": "OpenSpiel goofspiel"}
LEDUC = "PettingZoo leduc_holdem_v4"


def batch(name: str, players: int, threads: int, size: int = GAMES_AT_ONCE) -> Replay:
    games, source, steps = Batch(name, size, players, threads=threads), np.random.default_rng(0), []
    step = games.reset(seed=0)
    for _ in range(100 if size == GAMES_AT_ONCE else 25):
        steps.append((source.random(step.masks.shape, np.float32) + step.masks * 2).argmax(1))
        step = games.step(steps[-1])

    def replay() -> int:
        games.reset(seed=0)
        for actions in steps:
            games.step(actions)
        return len(steps) * games.size

    return replay


def openspiel(name: str, count: int) -> Replay:
    game, source, games = pyspiel.load_game(name), random.Random(0), []
    for _ in range(count):
        state, steps = game.new_initial_state(), []
        while not state.is_terminal():
            together = state.is_simultaneous_node()
            movers = range(game.num_players()) if together else [state.current_player()]
            actions = [source.choice(state.legal_actions(player)) for player in movers]
            steps.append(([] if state.is_chance_node() else movers, actions, together))
            state.apply_actions(actions) if together else state.apply_action(actions[0])
        games.append(steps)

    def replay() -> int:
        for steps in games:
            state = game.new_initial_state()
            for movers, actions, together in steps:
                for player in movers:
                    state.observation_tensor(player)
                    state.legal_actions_mask(player)
                state.apply_actions(actions) if together else state.apply_action(actions[0])
            state.returns()
        return decisions

    decisions = sum(len(movers) for steps in games for movers, _, _ in steps)
    return replay


def turn_based(table: pettingzoo.AECEnv, count: int) -> Replay:
    """Seeded once, since that costs Leduc hold'em far more than a plain reset does."""
    source, actions = random.Random(0), []

    def play(choose: Callable[[np.ndarray], int]) -> int:
        for game in range(count):
            table.reset(seed=None if game else 0)
            for _ in table.agent_iter():
                seen, _, is_over, _, _ = table.last()
                table.step(None if is_over else choose(seen["action_mask"]))
        return len(actions)

    play(lambda mask: actions.append(source.choice(np.flatnonzero(mask).tolist())) or actions[-1])
    return lambda: play(lambda mask, rest=iter(actions): next(rest))  # noqa: B008


def parallel(table: pettingzoo.ParallelEnv, count: int) -> Replay:
    """An agent that waits is observed, but makes no decision."""
    source, games, decisions = random.Random(0), [], 0
    for game in range(count):
        seen, steps = table.reset(seed=None if game else 0)[0], []
        while table.agents:
            steps.append({agent: source.choice(np.flatnonzero(seen[agent]["action_mask"])) for agent in seen})
            decisions += sum(map(bool, steps[-1].values()))
            seen = table.step(steps[-1])[0]
        games.append(steps)

    def replay() -> int:
        for game, steps in enumerate(games):
            table.reset(seed=None if game else 0)
            for actions in steps:
                table.step(actions)
        return decisions

    return replay


def speed(replay: Replay, clock: Callable[[], float]) -> float:
    start = clock()
    return replay() / (clock() - start)


def main() -> int:
    engines = {
        PEERS["all-in"]: openspiel("leduc_poker", 5000),
        PEERS["gambler"]: openspiel("goofspiel", 500),
        LEDUC: turn_based(pettingzoo.make("aec", "classic/leduc_holdem_v4"), 400),
    }
    targets = {}  # An engine's peer, and how many times as fast it should be.
    for name, players in TABLES:
        one, two, turns, together = (
            f"{name} {players}, {kind}" for kind in ("batch", "batch on 2 cores", "turn-based", "parallel")
        )
        engines |= {one: batch(name, players, 1), two: batch(name, players, 2)}
        engines |= {
            turns: turn_based(env(name, players), 60),
            together: parallel(parallel_env(name, players), 40),
        }
        targets |= {one: (PEERS[name], 50), two: (one, 1.8), turns: (LEDUC, 3), together: (LEDUC, 3)}
        many, both = f"{name} {players}, large", f"{name} {players}, large on 2 cores"
        engines |= {many: batch(name, players, 1, MANY), both: batch(name, players, 2, MANY)}
        targets[both] = many, 1.8
    # The engines take turns. On one core they are timed by CPU time, so that other work matters little.
    clocks = {name: time.perf_counter if "cores" in name else time.process_time for name in engines}
    slices = [{name: speed(each, clocks[name]) for name, each in engines.items()} for _ in range(SLICES)]
    speeds, missed = {name: statistics.median(each[name] for each in slices) for name in engines}, False
    for name, found in speeds.items():
        print(f"{name:30}{found:12,.0f} moves/s", end="")
        if name in targets:
            peer, times = targets[name]
            missed |= (is_slow := found < times * speeds[peer])
            print(f"{found / speeds[peer]:8.2f} × {peer}{f'  missed {times}' * is_slow}", end="")
        print()
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
