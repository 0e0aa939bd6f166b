"""Games among bots, and the positions that they pass through."""

import random
from collections.abc import Iterator, Sequence
from itertools import count

from bluffhouse.analysis.values import Analysis, Depth
from bluffhouse.bots import Bot
from bluffhouse.core import Game, Seat, State
from bluffhouse.core.playout import in_seat_order, play_out

CONTESTED_CHANCES = 0.1, 0.9
MAX_GAMES_WITHOUT_A_FIND = 50


def states(state: State, bots: Sequence[Bot], source: random.Random) -> Iterator[State]:
    """Yield `state`, and each later one as the bots play to the end. All draws come from `source`."""
    return play_out(state, in_seat_order([bot.policy for bot in bots], source))


def contested(game: Game, bot: Bot, seed: int, round: int | None = None) -> Iterator[tuple[State, Seat]]:
    """Yield starts of rounds from a bot's games against itself, each with a seat that may win or lose.

    Decided positions would pad any average with zeros. It stops if games keep having none.
    """
    found_in = 0
    for number in count():
        if number - found_in > MAX_GAMES_WITHOUT_A_FIND:
            return
        source = random.Random(f"{seed} {number}")
        for state in states(game.start(), [bot] * game.players, source):
            if state.begins_round and round in (None, state.round):
                chances = Analysis(state.view(None), Depth.QUICK).chances
                low, high = CONTESTED_CHANCES
                seats = [seat for seat in game.seats if low <= chances[seat] <= high]
                if seats:
                    found_in = number
                    yield state, source.choice(seats)
                if round is not None:
                    break
