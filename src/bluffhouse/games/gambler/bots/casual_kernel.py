"""The casual bot's rules of thumb, compiled. `casual.py` is the definition."""

from bluffhouse.games.gambler import kernel as rules
from bluffhouse.games.gambler.bots.casual import HORIZON, WIN_IN_COINS
from bluffhouse.games.gambler.kernel import ACTION, DRAFT, FATES, FLIP, NUDGE, PASS
from bluffhouse.games.gambler.rules.pieces import FLIPPED_JACKPOT, JACKPOT, NUDGE_COST
from bluffhouse.solver.jit import Floats, Struct, as_int64, inlined


@inlined
def write_sum_odds(state: Struct, seat: int, card: int, odds: Floats) -> None:
    """Write the chance of each sum into `odds`, if every unknown fate card is laid at random.

    With a `card`, the seat has laid it and sees the leader's. With -1, no card is known.
    """
    for total in range(len(odds)):
        odds[total] = total == 0
    most = 0  # No sum of the cards so far is higher.
    for other in range(state.players):
        known = card if other == seat or card < 0 else state.cards[other] if other == state.leader else -1
        fates = 1 << known if known >= 0 else as_int64(state.fates[other])
        count = (fates & 1) + (fates >> 1 & 1) + (fates >> 2 & 1) + (fates >> 3 & 1)
        most += FATES - 1
        for total in range(min(most, len(odds) - 1), -1, -1):
            chance = 0.0
            for fate in range(min(FATES, total + 1)):
                chance += odds[total - fate] * (fates >> fate & 1)
            odds[total] = chance / count


@inlined
def value_of_number(state: Struct, settings: Struct, seat: int, number: int) -> float:
    """Return the coins that a number would gain a seat over its rivals' mean, or the value of a win."""
    holders, richest = rules.holders(state, number), rules.most_coins(state)
    if holders and number in (JACKPOT, FLIPPED_JACKPOT):
        return WIN_IN_COINS if holders >> seat & 1 else -WIN_IN_COINS
    mine = everyones = most = 0
    for other in range(state.players):
        coins = as_int64(state.coins[other])
        loss = rules.fumble_loss(coins) * (coins == richest)
        gain = rules.payout(state, settings, other, number) if holders else -loss
        mine, everyones, most = gain if other == seat else mine, everyones + gain, max(most, coins + gain)
    if most >= settings.goal:
        return WIN_IN_COINS if state.coins[seat] + mine == most else -WIN_IN_COINS
    return float(mine - (everyones - mine) / (state.players - 1))


@inlined
def _value_of_card_move(state: Struct, settings: Struct, seat: int, move: int, odds: Floats) -> float:
    """Return the casual bot's value, in coins, of drafting, buying or flipping a gambler, or passing."""
    number = move % FLIP
    if move == PASS:
        return 0.0
    if move == FLIP + JACKPOT:
        return float(WIN_IN_COINS * (odds[FLIPPED_JACKPOT] - odds[JACKPOT]) - 2)
    if move > FLIP:
        more = (settings.lucky[number] - settings.pays[number]) * state.held[seat, number]
        return float(more * min(1, 2 * odds[number]))
    if number == JACKPOT:
        return float(WIN_IN_COINS * min(1, 2 * odds[JACKPOT]) - settings.cost[number])
    rounds = HORIZON * max(0.2, 1 - rules.most_coins(state) / settings.goal)
    income, is_new_fate = (
        rounds * odds[number] * settings.pays[number],
        ~state.fates[seat] >> settings.grants[number] & 1,
    )
    return float(income / 4 if state.phase == DRAFT else income + 2.5 * is_new_fate - settings.cost[number])


@inlined
def score(state: Struct, settings: Struct, seat: int, move: int, odds: Floats) -> float:
    """Return the casual bot's value of any move, in coins.

    `odds` is room for the chances of the sums. For a draft or an action it must have them already.
    """
    if state.phase in (DRAFT, ACTION):
        return _value_of_card_move(state, settings, seat, move, odds)
    nudge, card = (move, as_int64(state.cards[seat])) if state.phase == NUDGE else (0, move)
    write_sum_odds(state, seat, card, odds)
    score = -1.0 * NUDGE_COST * abs(nudge)
    for total in range(len(odds)):
        if odds[total]:
            score += odds[total] * value_of_number(state, settings, seat, total + nudge)
    return score
