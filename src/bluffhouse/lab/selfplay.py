"""Games among bots, and the positions that they pass through."""

import random
from collections.abc import Iterator, Sequence
from itertools import count

from bluffhouse.analysis.findings import Analysis, Depth
from bluffhouse.bots import Bot
from bluffhouse.core import Game, Seat, State
from bluffhouse.core.playout import in_seat_order, play_out

CONTESTED = 0.1, 0.9
GAMES_WITHOUT_A_FIND = 50


def states(state: State, bots: Sequence[Bot], source: random.Random) -> Iterator[State]:
    """`state`, and each one after it to the end of the game. All draws come from `source`."""
    return play_out(state, in_seat_order([bot.policy for bot in bots], source))


def contested(game: Game, bot: Bot, seed: int, round: int | None = None) -> Iterator[tuple[State, Seat]]:
    """Starts of rounds from a bot's games against itself, each with a seat whose fate is open.

    Decided positions would pad any average with zeros. It stops if games keep having none.
    """
    found_in = 0
    for number in count():
        if number - found_in > GAMES_WITHOUT_A_FIND:
            return
        source = random.Random(f"{seed} {number}")
        for state in states(game.start(), [bot] * game.players, source):
            if state.begins_round and round in (None, state.round):
                chances = Analysis(state.view(None), Depth.QUICK).chances
                if seats := [seat for seat in game.seats if CONTESTED[0] <= chances[seat] <= CONTESTED[1]]:
                    found_in = number
                    yield state, source.choice(seats)
                if round is not None:
                    break
