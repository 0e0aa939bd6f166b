"""Random playouts through the plain Python API, beside two peers that are also written in Python.

Run `make bench` once to install the peers, then `.venv/bin/python benchmarks/playouts.py`.
Every engine plays whole games from a fresh start, lists the legal moves before each decision, and picks
one at random. Rolls and deals count as moves. It exits with 1 if a target is missed.
"""

import random
import statistics
import sys
import time
import warnings
from collections.abc import Callable

import pyspiel
from open_spiel.python.games import kuhn_poker  # noqa: F401 (registers the game)
from pokerkit import Automation, FixedLimitTexasHoldem

import bluffhouse

Playout = Callable[[random.Random], int]  # Plays one game, and gives the number of its moves.
SLICES, SECONDS = 9, 0.5
KUHN, HOLDEM = "OpenSpiel, Kuhn poker in Python", "PokerKit, limit hold'em"
TARGETS = {KUHN: 1, HOLDEM: 10}


def ours(name: str, players: int) -> Playout:
    game = bluffhouse.load(name, players)

    def playout(source: random.Random) -> int:
        state = game.start()
        while not state.is_over:
            seat = state.to_move[0]
            if seat == bluffhouse.CHANCE:
                move = source.choices(*zip(*state.chance_outcomes(), strict=True))[0]
            else:
                move = source.choice(state.legal_moves(seat))
            state = state.play(seat, move)
        return len(state.history)

    return playout


def kuhn() -> Playout:
    game = pyspiel.load_game("python_kuhn_poker")

    def playout(source: random.Random) -> int:
        state, moves = game.new_initial_state(), 0
        while not state.is_terminal():
            if state.is_chance_node():
                action = source.choices(*zip(*state.chance_outcomes(), strict=True))[0]
            else:
                action = source.choice(state.legal_actions())
            state.apply_action(action)
            moves += 1
        return moves

    return playout


def holdem() -> Playout:
    game = FixedLimitTexasHoldem(tuple(Automation), True, 0, (1, 2), 2, 4)
    deals = ("HoleDealing", "BoardDealing")

    def playout(source: random.Random) -> int:
        state, moves = game(200, 2), 0
        while state.status:
            offered = (
                (state.can_fold, state.fold),
                (state.can_check_or_call, state.check_or_call),
                (state.can_complete_bet_or_raise_to, state.complete_bet_or_raise_to),
            )
            source.choice([act for is_legal, act in offered if is_legal()])()
            moves += 1
        return moves + sum(type(operation).__name__ in deals for operation in state.operations)

    return playout


def moves_a_second(playout: Playout, source: random.Random) -> float:
    """By CPU time, so that other work on the machine matters little."""
    moves, start = 0, time.process_time()
    while (spent := time.process_time() - start) < SECONDS:
        moves += playout(source)
    return moves / spent


def main() -> int:
    warnings.simplefilter("ignore")  # PokerKit warns of a fold where a check is free.
    peers = {KUHN: kuhn(), HOLDEM: holdem()}
    sizes = (("all-in", 2), ("all-in", 4), ("gambler", 3), ("gambler", 4))
    engines = peers | {f"{name}, {players} players": ours(name, players) for name, players in sizes}
    source = random.Random(0)
    # The engines take turns, so that a slow spell of the machine falls on all of them.
    slices = [{name: moves_a_second(each, source) for name, each in engines.items()} for _ in range(SLICES)]
    speeds = {name: statistics.median(each[name] for each in slices) for name in engines}
    missed = False
    print(f"{'':34}{'moves/s':>9}{'× Kuhn':>9}{'× PokerKit':>12}")
    for name, speed in speeds.items():
        is_slow = name not in peers and any(speed <= times * speeds[peer] for peer, times in TARGETS.items())
        missed |= is_slow
        ratios = f"{speed / speeds[KUHN]:9.2f}{speed / speeds[HOLDEM]:12.1f}"
        print(f"{name:34}{speed:9,.0f}{ratios}{'  missed' * is_slow}")
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
