"""Gambler between rounds. A seat's pieces are its gamblers, with a star in lucky mode."""

from bluffhouse.core import Refusal, message, unknown
from bluffhouse.core.positions import Holding, Position
from bluffhouse.core.settings import whole_number
from bluffhouse.games.gambler.rules.pieces import DRAFTED, FLIPPED_JACKPOT, GAMBLERS, JACKPOT, GamblerSetup
from bluffhouse.games.gambler.rules.state import GamblerState


def position_of(state: GamblerState) -> Position:
    """Return the position of a state at the start of a round."""
    seats = tuple(map(Holding, state.points, state.gamblers, state.lucky))
    return Position(state.game.name, state.round, None, state.pot, seats)


def state_at(game: GamblerSetup, position: Position) -> GamblerState:
    """Return the state at the start of a position's round, and refuse a position that is impossible."""

    def refusal(why: str, **params: object) -> Refusal:
        """Return the error that says why the position is impossible."""
        return Refusal(message(f"gambler.position.{why}", **params))

    played = whole_number("round", position.round, 1, game.rules.max_rounds) - 1
    leader = played % game.players
    if position.leader not in (None, leader):
        raise refusal("leader", round=position.round, seat=leader)
    largest_pot = game.players - 1 if game.rules.share_at_equal else game.players
    if position.pot > largest_pot:
        raise refusal("fumble", n=largest_pot)
    state = GamblerState.deal(game)
    for seat, (coins, held, _) in enumerate(position.seats):
        if coins >= game.rules.goal:
            raise refusal("over", seat=seat, n=game.rules.goal)
        for gambler in held:
            if gambler == FLIPPED_JACKPOT:
                raise refusal("eight")
            if gambler not in GAMBLERS:
                raise unknown("gambler", gambler, map(str, GAMBLERS))
            if not dict(state.supply)[gambler]:
                raise refusal("copies", gambler=gambler, n=game.rules.card(gambler).copies)
            state = state._gaining(seat, gambler, cost=0)
        if len({*held} & {*DRAFTED}) < 2:
            raise refusal("draft", seat=seat)
        if JACKPOT in position.seats[seat].starred:
            state = state._granting(seat, JACKPOT)
    points, _, lucky = zip(*position.seats, strict=True)
    return state._but(round=played, points=points, lucky=lucky, pot=position.pot)._next_round()
