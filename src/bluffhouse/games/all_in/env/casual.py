"""The casual bot's rules of thumb, compiled for batches. `bots/casual.py` is the definition."""

import numpy as np

from bluffhouse.games.all_in import kernel as rules
from bluffhouse.games.all_in.bots.casual import BLUFFS, liking
from bluffhouse.games.all_in.env.batch import ALL_IN, BEFORE_BETS, BEFORE_CARDS, CALL, CHECK, FOLD
from bluffhouse.games.all_in.kernel import CARDS, DICE, LAYING
from bluffhouse.solver.jit import Floats, Ints, Struct, Structs, as_int64, compiled, inlined

LIKING = np.array([[liking((card,), dice or 1)[card] for card in range(CARDS + 1)] for dice in range(4)])


@inlined
def _liking(state: Struct, seat: int, dice: int, card: int) -> float:
    """Return the casual bot's weight for laying a card with so many dice, or 0 if the seat may not lay it."""
    return float(LIKING[dice, card] * (rules.playable(as_int64(state.hands[seat]), dice) >> card & 1))


@inlined
def _chance_to_win(state: Struct, seat: int) -> float:
    """Return the casual bot's guess of the chance that a seat's card beats all who are still in."""
    mine = state.cards[seat]
    chance = 1.0 * (mine <= state.total)
    for other in range(state.players):
        if other != seat and state.unfolded >> other & 1:
            whole_hand = better = 0.0
            for card in range(1, CARDS + 1):
                odds = _liking(state, other, as_int64(state.dice), card)
                whole_hand += odds / (1 + state.stakes[other] / 2) if card > state.total else odds
                better += odds / 2 if card == mine else odds * (mine < card <= state.total)
            chance *= max(0.0, 1 - better / whole_hand)
    return float(chance)


@inlined
def _add_bet(state: Struct, tenths_of_pot: int, weight: float, weights: Floats) -> None:
    """Add `weight` to the action that raises by so many tenths of the pot, if the seat can raise at all."""
    most = rules.largest_bet(state)
    if most > state.level:
        weights[BEFORE_BETS + min(most, state.level + max(1, (tenths_of_pot * state.pot + 4) // 10))] += (
            weight
        )


@inlined
def _weigh_betting(state: Struct, seat: int, mask: Ints, weights: Floats) -> None:
    """Write the casual bot's weight for each betting action of a seat, by its chance and the pot odds."""
    chance = _chance_to_win(state, seat)
    if state.level == 0:
        strong = min(1.0, BLUFFS + chance**2)
        weights[CHECK if mask[CHECK] else BEFORE_BETS + 1] = 1 - strong
        _add_bet(state, as_int64(5), strong * 0.6, weights)
        _add_bet(state, as_int64(10), strong * 0.4, weights)
        return
    price = min(state.level - state.stakes[seat], state.points[seat])
    edge = chance - price / (state.pot + price)
    stays = min(1.0, max(0.0, 0.4 + 3 * edge)) if 0 < chance < 1 else chance
    weights[FOLD] = (1 - stays) * mask[FOLD]
    weights[CALL if mask[CALL] else ALL_IN] = stays if mask[FOLD] else 1
    if chance > 0.75:
        _add_bet(state, as_int64(6), 2 * chance**3, weights)
    elif chance < 0.2 and not state.stakes[seat]:
        _add_bet(state, as_int64(7), BLUFFS * 0.7, weights)


@compiled
def weigh(
    shares: Floats, states: Structs, seats: Ints, masks: Ints, weights: Floats, scratch: Floats
) -> None:
    """Write the casual bot's weight for each action of each game into `weights`, which starts as zeros."""
    for game in range(len(states)):
        state, seat, own = states[game], as_int64(seats[game]), weights[game]
        if state.phase == DICE:
            for dice in range(1, 4):
                for card in range(1, CARDS + 1):
                    own[dice] = max(own[dice], _liking(state, seat, dice, card))
        elif state.phase == LAYING:
            for card in range(1, CARDS + 1):
                own[BEFORE_CARDS + card] = _liking(state, seat, as_int64(state.dice), card)
        else:
            _weigh_betting(state, seat, masks[game], own)
