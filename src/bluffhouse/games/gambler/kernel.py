"""Gambler × Gamble!, compiled. A game is one `STATE` record, and moves change it in place.

Arrays by gambler are indexed by its number. A set of seats, gamblers or fate cards is a bit mask.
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
    """The house rules as kernels read them."""
    settings = np.zeros(1, SETTINGS)[0]
    for name in ("goal", "max_rounds", "share_at_equal"):
        settings[name] = getattr(rules, name)
    for gambler, card in rules.cards:
        for name in _CARD_FIELDS:
            settings[name][gambler] = getattr(card, name)
    return settings


def state_of(view: GamblerView) -> Structs:
    """The public part of a view, as an array of one record. A card not seen is -1."""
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
    return PASS if move.verb == "pass" else move.number + FLIP * (move.verb == "flip")


def _mask(members: tuple[int, ...]) -> int:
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
    seats = 0
    for seat in range(state.players):
        seats |= showing(state, seat, number) << seat
    return seats


@inlined
def payout(state: Struct, settings: Struct, seat: int, gambler: int) -> int:
    each = settings.lucky[gambler] if state.lucky[seat] >> gambler & 1 else settings.pays[gambler]
    return int(state.held[seat, gambler] * each)


@inlined
def most_coins(state: Struct) -> int:
    most = 0
    for seat in range(state.players):
        most = max(most, state.coins[seat])
    return most


@inlined
def _fumble(state: Struct, settings: Struct) -> None:
    most = most_coins(state)
    for seat in range(state.players):
        if state.coins[seat] == most:
            state.coins[seat] -= most // 2
            state.pot += most // 2
    if state.pot + settings.share_at_equal > state.players:
        for seat in range(state.players):
            state.coins[seat] += state.pot // state.players
        state.pot %= state.players


@inlined
def _leaders(state: Struct) -> int:
    """Those with the most coins, and among them the fewest gambler cards."""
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
    """Pay for the nudge, and settle the number: a jackpot, a hit or a fumble."""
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
        state.winners = _leaders(state)
    state.phase = OVER if state.winners else ACTION


@compiled
def may_nudge(state: Struct) -> bool:
    return bool(state.coins[state.leader] >= NUDGE_COST)


@inlined
def supply(state: Struct, settings: Struct, gambler: int) -> int:
    left = settings.copies[gambler] + 0
    for seat in range(state.players):
        left -= state.held[seat, gambler]
    return int(left)


@compiled
def may_act(state: Struct, settings: Struct, action: int) -> bool:
    gambler = action % FLIP
    if action >= FLIP:
        return bool(state.held[state.leader, gambler] > 0 and not state.lucky[state.leader] >> gambler & 1)
    is_affordable = settings.cost[gambler] <= state.coins[state.leader]
    return bool(action == PASS or (is_affordable and supply(state, settings, gambler) > 0))


@inlined
def _gain(state: Struct, settings: Struct, seat: int, gambler: int) -> None:
    state.held[seat, gambler] += 1
    if gambler != JACKPOT:
        state.fates[seat] |= 1 << settings.grants[gambler]


@inlined
def _next_round(state: Struct) -> None:
    state.phase, state.leader = LEAD, state.round % state.players
    state.round += 1
    for seat in range(state.players):
        state.cards[seat] = -1


@compiled
def act(state: Struct, settings: Struct, action: int) -> None:
    """The leader buys, flips or passes, and the next round begins."""
    seat, gambler = as_int64(state.leader), action % FLIP
    if action >= FLIP:
        state.lucky[seat] |= 1 << gambler
        if gambler == JACKPOT:
            state.fates[seat] |= 1 << settings.grants[JACKPOT]
    elif action != PASS:
        state.coins[seat] -= settings.cost[gambler]
        _gain(state, settings, seat, gambler)
    _next_round(state)


@compiled
def draft(state: Struct, settings: Struct, seat: int, gambler: int) -> None:
    _gain(state, settings, seat, gambler)
    state.picks += 1
    if state.picks == 2 * state.players:
        _next_round(state)


@compiled
def play(state: Struct, settings: Struct, seat: int, move: int) -> None:
    """Make a legal move, given as its `code`."""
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
