"""All In between rounds, before the ante. A seat's pieces are its spent cards."""

from bluffhouse.core import Refusal, message
from bluffhouse.core.positions import Holding, Position
from bluffhouse.core.settings import whole_number
from bluffhouse.games.all_in.rules.pieces import ANTE, CARDS, AllInSetup
from bluffhouse.games.all_in.rules.state import AllInState


def position_of(state: AllInState) -> Position:
    """Return the position of a state at the start of a round, with the antes given back."""
    seats = (
        Holding(points + ANTE * (seat in state.living), tuple(card for card in CARDS if card not in hand))
        for seat, (points, hand) in enumerate(zip(state.points, state.hands, strict=True))
    )
    pot = state.pot - ANTE * len(state.living)
    return Position(state.game.name, state.round, state.leader, pot, tuple(seats))


def state_at(game: AllInSetup, position: Position) -> AllInState:
    """Return the state at the start of a position's round, and refuse a position that is impossible."""

    def refusal(why: str, **params: object) -> Refusal:
        """Return the error that says why the position is impossible."""
        return Refusal(message(f"all-in.position.{why}", **params))

    played = whole_number("round", position.round, 1, game.rules.rounds) - 1
    points = tuple(seat.points for seat in position.seats)
    living = tuple(seat for seat in game.seats if points[seat])
    found, total = sum(points) + position.pot, game.rules.points * game.players
    if found != total:
        raise refusal("chips", found=found, total=total)
    if len(living) < 2:
        raise refusal("over")
    if position.leader not in living:
        raise refusal("leader", seats=living)
    for seat, (_, spent, starred) in enumerate(position.seats):
        if starred or len({*spent} & {*CARDS}) < len(spent):
            raise refusal("cards", seat=seat)
        if len(spent) > played or (seat in living and len(spent) < played):
            raise refusal("spent", seat=seat, found=len(spent), n=played, round=position.round)
    hands = tuple(tuple(card for card in CARDS if card not in seat.pieces) for seat in position.seats)
    before = AllInState.deal(game)._but(round=played, points=points, pot=position.pot, hands=hands)
    return before._next_round(living, position.leader)
