"""Playing one move out to the end of the game, thousands of times, on the compiled rules of the batches."""

from collections.abc import Mapping, Sequence

import numpy as np

from bluffhouse.adapters import encoding, opponents
from bluffhouse.adapters.batch import PREPARE, RECORD, STEP
from bluffhouse.core import Move, Seat, State


def play_out(
    state: State,
    seat: Seat,
    move: Move,
    hidden: Mapping[Seat, Mapping[int, float]],
    players: Sequence[str],
    count: int,
) -> list[float]:
    """Return a seat's share of the win in each of `count` games that go on from its move in a state.

    `hidden` has the chance of each card that a seat has laid face down, and each game deals these anew.
    `players` names the bot of a batch that plays each seat after the move. The answer always repeats.
    """
    game, source = state.game, np.random.default_rng(0)
    codes, record, step = encoding.of(game), RECORD.of(game.name), STEP.of(game.name)
    start, settings = record(game.start()), PREPARE.of(game.name)(game)
    states = np.repeat(record(state), count)
    for other, odds in hidden.items():
        states["cards"][:, other] = source.choice([*odds], count, p=[*odds.values()])
    streams = source.integers(1 << 64, size=count, dtype=np.uint64)
    bots = {name: opponents.load(name, game, settings) for name in players}
    observations = np.zeros((count, codes.width), np.float32)
    masks = np.zeros((count, len(codes.moves)), np.int8)
    actions = np.full(count, encoding.WAIT, np.int64)
    seats, has_moved = np.zeros(count, np.int8), np.zeros(count, np.bool_)
    shares: list[float] = []
    while left := len(states):
        rolls = np.zeros(left, np.int8)
        rewards, ended = np.zeros((left, game.players), np.float32), np.zeros(left, np.bool_)
        seen, legal = observations[:left], masks[:left]
        step(start, settings, states, streams, actions, seen, legal, seats, rewards, ended, rolls)
        shares += rewards[ended, seat].tolist()
        for name, bot in bots.items():
            is_its_turn = np.array([player == name for player in players])[seats]
            actions[is_its_turn] = opponents.draw(bot(states, seats, seen, legal), source)[is_its_turn]
        is_first_turn = (seats == seat) & ~has_moved  # Others may have to lay a card first.
        actions[is_first_turn] = codes.actions[move]
        has_moved |= is_first_turn
        going_on = np.flatnonzero(~ended)
        states, streams = states.take(going_on), streams[going_on]
        actions, seats, has_moved = actions[going_on], seats[going_on], has_moved[going_on]
    return shares
