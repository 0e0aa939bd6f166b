"""The rules of Gambler × Gamble!, compiled. A game is one `STATE` record, and moves change it in place.

Arrays by gambler are indexed by its number. A set of seats, gamblers or fate cards is a bit mask.
`rules/state.py` is the definition, and the tests hold these kernels to it.
"""

import numpy as np

from bluffhouse.core import Move
from bluffhouse.games.gambler.rules import GamblerRules, GamblerView
from bluffhouse.games.gambler.rules.pieces import FLIPPED_JACKPOT, JACKPOT, NUDGE_COST
from bluffhouse.solver.jit import Struct, Structs, as_int64, compiled, inlined

SEATS = 4
FATES = 4
GAMBLERS = 10
DRAFT, LEAD, FOLLOW, NUDGE, ACTION, OVER = range(6)
PHASES = ("draft", "lead", "follow", "nudge", "action")

# The leader's action is PASS, the N of `buy N`, or FLIP plus the N of `flip N`.
PASS, FLIP, ACTIONS = 0, GAMBLERS, 2 * GAMBLERS

_CARD_FIELDS = ("cost", "pays", "lucky", "grants", "copies")
SETTINGS = np.dtype(
    [(name, np.int16) for name in ("goal", "max_rounds", "share_at_equal")]
    + [(name, np.int16, GAMBLERS) for name in _CARD_FIELDS]
)
STATE = np.dtype(
    [(name, np.int16) for name in ("players", "phase", "round", "leader", "pot", "picks", "winners")]
    + [(name, np.int16, SEATS) for name in ("coins", "lucky", "fates", "cards")]
    + [("held", np.int16, (SEATS, GAMBLERS))]
)


def settings_of(rules: GamblerRules) -> Struct:
    """Return the house rules as the record that kernels read."""
    settings = np.zeros(1, SETTINGS)[0]
    for name in ("goal", "max_rounds", "share_at_equal"):
        settings[name] = getattr(rules, name)
    for gambler, card in rules.cards:
        for name in _CARD_FIELDS:
            settings[name][gambler] = getattr(card, name)
    return settings


def state_of(view: GamblerView) -> Structs:
    """Return the public part of a view as an array of one `STATE` record. A card that is not seen is -1."""
    states = np.zeros(1, STATE)
    state = states[0]
    state["players"], state["round"], state["leader"] = view.game.players, view.round, view.leader
    state["phase"], state["pot"] = OVER if view.is_over else PHASES.index(view.phase), view.pot
    state["picks"] = 2 * view.game.players if view.round else len(view.history)
    state["winners"] = _mask(view.winners)
    for seat, card in enumerate(view.cards):
        state["coins"][seat], state["cards"][seat] = view.points[seat], -1 if card is None else card
        state["lucky"][seat], state["fates"][seat] = _mask(view.lucky[seat]), _mask(view.fates[seat])
        for gambler in view.gamblers[seat]:
            state["held"][seat, gambler] += 1
    return states


def code(move: Move) -> int:
    """Return a move as the number that the compiled rules use for it."""
    if move.verb == "pass":
        return PASS
    return FLIP + move.number if move.verb == "flip" else move.number


def _mask(members: tuple[int, ...]) -> int:
    """Return the bit mask that has a bit set for each of these numbers."""
    return sum([1 << member for member in members])


@inlined
def showing(state: Struct, seat: int, number: int) -> bool:
    """Whether the seat holds a gambler with this number on the side that is up."""
    if number in (JACKPOT, FLIPPED_JACKPOT):
        flipped = state.lucky[seat] >> JACKPOT & 1
        return bool(state.held[seat, JACKPOT] > 0 and flipped == (number == FLIPPED_JACKPOT))
    return bool(0 < number < GAMBLERS and state.held[seat, number] > 0)


@inlined
def holders(state: Struct, number: int) -> int:
    """Return the bit mask of the seats that hold a gambler which shows this number."""
    seats = 0
    for seat in range(state.players):
        seats |= showing(state, seat, number) << seat
    return seats


@inlined
def payout(state: Struct, settings: Struct, seat: int, gambler: int) -> int:
    """Return the coins that the bank pays a seat when a gambler's number comes: once for each copy."""
    each = settings.lucky[gambler] if state.lucky[seat] >> gambler & 1 else settings.pays[gambler]
    return int(state.held[seat, gambler] * each)


@inlined
def most_coins(state: Struct) -> int:
    """Return how many coins the richest seat has."""
    most = 0
    for seat in range(state.players):
        most = max(most, state.coins[seat])
    return most


@inlined
def fumble_loss(coins: int) -> int:
    """Return what a fumble takes from one of the richest seats: half of its coins, rounded down."""
    return coins // 2


@inlined
def _fumble(state: Struct, settings: Struct) -> None:
    """Settle a number that nobody holds: the richest pay half into the pot, which is shared if large."""
    most = most_coins(state)
    for seat in range(state.players):
        if state.coins[seat] == most:
            state.coins[seat] -= fumble_loss(most)
            state.pot += fumble_loss(most)
    if state.pot + settings.share_at_equal > state.players:
        for seat in range(state.players):
            state.coins[seat] += state.pot // state.players
        state.pot %= state.players


@inlined
def _winners_by_coins(state: Struct) -> int:
    """Return the bit mask of the seats with the most coins, and among them the fewest gambler cards."""
    seats, best = 0, -(1 << 30)
    for seat in range(state.players):
        rank = state.coins[seat] << 10
        for gambler in range(GAMBLERS):
            rank -= state.held[seat, gambler]
        if rank >= best:
            seats, best = (seats if rank == best else 0) | 1 << seat, rank
    return seats


@inlined
def reveal(state: Struct, settings: Struct, number: int, nudged: bool) -> None:
    """Settle a round's cards: pay for the nudge, and make the number a jackpot, a hit or a fumble."""
    state.coins[state.leader] -= NUDGE_COST * nudged
    seats = holders(state, number)
    if not seats:
        _fumble(state, settings)
    elif number in (JACKPOT, FLIPPED_JACKPOT):
        state.winners = seats
    else:
        for seat in range(state.players):
            state.coins[seat] += payout(state, settings, seat, number)
            state.lucky[seat] &= ~(1 << number)
    if not state.winners and (most_coins(state) >= settings.goal or state.round >= settings.max_rounds):
        state.winners = _winners_by_coins(state)
    state.phase = OVER if state.winners else ACTION


@compiled
def may_nudge(state: Struct) -> bool:
    """Whether the leader has the coins to pay for a nudge."""
    return bool(state.coins[state.leader] >= NUDGE_COST)


@inlined
def supply(state: Struct, settings: Struct, gambler: int) -> int:
    """Return how many copies of a gambler are left to buy."""
    left = settings.copies[gambler] + 0
    for seat in range(state.players):
        left -= state.held[seat, gambler]
    return int(left)


@compiled
def may_act(state: Struct, settings: Struct, action: int) -> bool:
    """Whether the leader may make an action, given as its code: a pass, a buy or a flip."""
    gambler = action % FLIP
    if action >= FLIP:
        return bool(state.held[state.leader, gambler] > 0 and not state.lucky[state.leader] >> gambler & 1)
    is_affordable = settings.cost[gambler] <= state.coins[state.leader]
    return bool(action == PASS or (is_affordable and supply(state, settings, gambler) > 0))


@inlined
def _take_gambler(state: Struct, settings: Struct, seat: int, gambler: int) -> None:
    """Give a seat one copy of a gambler, and the fate card that comes with it."""
    state.held[seat, gambler] += 1
    if gambler != JACKPOT:
        state.fates[seat] |= 1 << settings.grants[gambler]


@inlined
def _next_round(state: Struct) -> None:
    """Begin the next round: pass the lead on, and take back the fate cards."""
    state.phase, state.leader = LEAD, state.round % state.players
    state.round += 1
    for seat in range(state.players):
        state.cards[seat] = -1


@compiled
def act(state: Struct, settings: Struct, action: int) -> None:
    """Make the leader's action, which is to buy, flip or pass, and begin the next round."""
    seat, gambler = as_int64(state.leader), action % FLIP
    if action >= FLIP:
        state.lucky[seat] |= 1 << gambler
        if gambler == JACKPOT:
            state.fates[seat] |= 1 << settings.grants[JACKPOT]
    elif action != PASS:
        state.coins[seat] -= settings.cost[gambler]
        _take_gambler(state, settings, seat, gambler)
    _next_round(state)


@compiled
def draft(state: Struct, settings: Struct, seat: int, gambler: int) -> None:
    """Make one pick of the draft, and begin the first round after the last pick."""
    _take_gambler(state, settings, seat, gambler)
    state.picks += 1
    if state.picks == 2 * state.players:
        _next_round(state)


@compiled
def play(state: Struct, settings: Struct, seat: int, move: int) -> None:
    """Make any legal move for a seat, given as its `code`."""
    if state.phase == DRAFT:
        draft(state, settings, seat, move)
    elif state.phase == ACTION:
        act(state, settings, move)
    elif state.phase == NUDGE:
        number = move
        for other in range(state.players):
            number += state.cards[other]
        reveal(state, settings, number, move != 0)
    else:
        state.cards[seat], state.phase = move, NUDGE
        for other in range(state.players):
            if state.cards[other] < 0:
                state.phase = FOLLOW
