"""All In's vocabulary for the search: what a player can count, ways to pick a move, and rivals to tune on."""

import numpy as np

from benchmarks.lessons.rules import Topic, Vocabulary, kernel, uniform, weighted_choice
from bluffhouse.games.all_in import kernel as rules
from bluffhouse.games.all_in.env import batch, casual
from bluffhouse.games.all_in.kernel import BETTING, CARDS, DICE, FOLD, LAYING, MATCH, OVER, ROLLING
from bluffhouse.games.all_in.solver.position import code

TOO_HIGH = 99  # What `better` and `gap` are for a card above the total.
FACTS = {
    "players": (2, 3),
    "round": (1, 2, 3, 5, 7, 8, 9),
    "dice": (1, 2),
    "rivals-in": (1, 2),
    "better": (0, 1, 2, 3, 4, 6, TOO_HIGH - 1),  # Numbers that beat our card, and that a rival still in has.
    "gap": (0, 1, 2, 3, 4, 6, TOO_HIGH - 1),  # From our card up to the total.
    "roll": (-4, -3, -2, -1, 0, 1, 3),  # The total, less the usual one: 3, 7 or 10.
    "level": (0, 1, 2, 3, 5, 8),
    "stake": (0, 1, 3),
    "pot-per-price": (1, 2, 3, 4, 6),
    "lead": (-12, -6, -3, -1, 3, 6, 12),  # Over the richest rival, with the stakes counted back in.
    "lead-per-round": (-7, -4, -2, 0, 1, 2, 3),  # The same, divided by the rounds left with this one.
    "yet-to-act": (0, 1),
}

AIMS = [(1, 4, 7), (2, 5, 8), (3, 5, 8), (2, 6, 9), (3, 6, 9), (3, 7, 9), (3, 7, 10), (4, 7, 10), (4, 8, 11)]
NEAREST, TWO_NEAREST, UP_TO = range(3)
POT_SHARES = {"the least": 0, "half the pot": 0.5, "the pot": 1, "twice the pot": 2, "the most": 99}

# Each template is a kind and its settings.
ROLL, LAY, GIVE_UP, CALL, RAISE, NO_RAISE, NO_FOLD = range(7)
DICE_TEMPLATES = {f"roll {dice}": (ROLL, dice, 0, 0, 0) for dice in (1, 2, 3)}
CARD_TEMPLATES = {
    f"lay {words} {'/'.join(map(str, aims))}": (LAY, way, *aims)
    for way, words in enumerate(("nearest", "two nearest", "up to"))
    for aims in AIMS
} | {"lay lowest": (LAY, NEAREST, 0, 0, 0), "lay highest": (LAY, NEAREST, 13, 13, 13)}
BET_TEMPLATES = {
    "give up": (GIVE_UP, 0, 0, 0, 0),
    "call": (CALL, 0, 0, 0, 0),
    "never raise": (NO_RAISE, 0, 0, 0, 0),
    "never fold": (NO_FOLD, 0, 0, 0, 0),
} | {f"raise by {words}": (RAISE, share, 0, 0, 0) for words, share in POT_SHARES.items()}
TEMPLATES = np.array([*(DICE_TEMPLATES | CARD_TEMPLATES | BET_TEMPLATES).values()], float)
RAISES = np.array([*POT_SHARES.values()], float)

HABITS = {
    "calls a lot": ["answer | better <= 98 | call"],
    "timid": ["open, answer | better >= 2 | give up", "answer | better >= 1 | call"],
    "honest": [
        "open, answer | better <= 0 | raise by the pot",
        "open, answer | better <= 2 | call",
        "open, answer | | give up",
    ],
    "pushy": ["open, answer | stake <= 0, level <= 3 | raise by half the pot"],
    "plays safe": ["card | | lay two nearest 2/5/8", "open, answer | better >= 99 | give up"],
    "aims high": ["dice | | roll 3", "card | | lay two nearest 4/8/11"],
    "solid": [
        "card | | lay two nearest 3/6/9",
        "open, answer | better <= 1 | raise by the pot",
        "answer | better <= 3 | call",
    ],
}


@kernel
def seat_to_move(state):
    """Return the seat to ask next, or -1 once the game is over."""
    if state.phase == OVER:
        return -1
    if state.phase == LAYING:
        for seat in range(state.players):
            if state.living >> seat & 1 and state.cards[seat] == 0:
                return seat
    return np.int64(state.actor)


@kernel
def phase_of(state):
    """Return the phase of a decision, in the order of the vocabulary's topics."""
    if state.phase == BETTING:
        return 3 if state.level else 2
    return np.int64(state.phase)


@kernel
def moment_of(state):
    """Return a number that tells this decision from the seat's others in the game."""
    return 64 * (5 * state.round + state.phase) + min(state.level, 1) + 2 * min(state.stakes[state.actor], 30)


@kernel
def _raise_by(state, share_of_pot):
    """Return the bet that raises by a share of the pot, or the nearest that is legal."""
    return min(rules.largest_bet(state), state.level + max(1, int(share_of_pot * state.pot)))


@kernel
def write_menu(state, seat, moves):
    """Write the legal moves. Of the bets, only those sizes that a template names."""
    count = 0
    if state.phase == BETTING:
        if state.level:
            moves[0], moves[1], count = FOLD, MATCH, 2
        for share in RAISES:
            size = _raise_by(state, share)
            if size > state.level and (count == 0 or size > moves[count - 1]):
                moves[count] = size
                count += 1
        return count
    legal = (
        0b1110 if state.phase == DICE else rules.playable(np.int64(state.hands[seat]), np.int64(state.dice))
    )
    for number in range(1, CARDS + 1):
        if legal >> number & 1:
            moves[count] = number
            count += 1
    return count


@kernel
def write_facts(state, seat, facts):
    """Write what the seat can count, in the order of `FACTS`."""
    card, richest, their_cards, better = state.cards[seat], 0, 0, 0
    for other in range(state.players):
        if other != seat:
            richest = max(richest, state.points[other] + state.stakes[other])
            if state.unfolded >> other & 1:
                their_cards |= rules.playable(np.int64(state.hands[other]), np.int64(state.dice))
    for number in range(card + 1, state.total + 1):
        better += their_cards >> number & 1
    is_betting, lead = state.phase == BETTING, state.points[seat] + state.stakes[seat] - richest
    is_too_high = is_betting and card > state.total
    facts[0], facts[1], facts[2] = state.players, state.round, state.dice
    facts[3] = rules.count(np.int64(state.unfolded)) - 1
    facts[4] = TOO_HIGH if is_too_high else better
    facts[5] = TOO_HIGH if is_too_high else state.total - card
    facts[6] = state.total - 7 * state.dice // 2 if is_betting else 0
    facts[7], facts[8] = state.level, state.stakes[seat]
    facts[9] = state.pot // max(1, min(state.level - state.stakes[seat], state.points[seat]))
    facts[10], facts[11] = lead, lead // (state.rounds - state.round + 1)
    facts[12] = rules.count(np.int64(state.unfolded & ~state.acted & ~(1 << seat)))


@kernel
def write_scores(state, seat, template, moves, count, scores, room):
    """Write how much a template likes each move of the menu."""
    kind, setting = TEMPLATES[template, 0], TEMPLATES[template, 1]
    aim = TEMPLATES[template, 1 + max(state.dice, 1)]
    for place in range(count):
        move = moves[place]
        if kind == ROLL:
            scores[place] = move == setting
        elif kind == LAY and setting == UP_TO:
            scores[place] = move if move <= aim else -move
        elif kind == LAY and setting == TWO_NEAREST:
            nearer = 0
            for other in range(count):
                nearer += abs(moves[other] - aim + 0.1) < abs(move - aim + 0.1)
            scores[place] = -max(nearer, 1)
        elif kind == LAY:
            scores[place] = -abs(move - aim + 0.1)
        elif kind == GIVE_UP:
            scores[place] = -move
        elif kind == CALL:
            scores[place] = -99 if move == FOLD else -move
        elif kind == RAISE:
            scores[place] = -99 if move == FOLD else -abs(move - _raise_by(state, setting))
        elif kind == NO_RAISE:
            scores[place] = -max(move, 0)
        else:
            scores[place] = move != FOLD


@kernel
def casual_move(table, seat, moves, count, draw, room):
    """Return the casual bot's move, for a `draw` from 0 to 1."""
    state, weights = table[0], room.weights[0]
    weights[:] = 0
    room.seats[0] = seat
    room.masks[0, batch.FOLD] = room.masks[0, batch.CALL] = 1
    casual.weigh(weights, table, room.seats, room.masks, room.weights, weights)
    action = weighted_choice(weights, draw)
    if state.phase == BETTING:
        return FOLD if action == batch.FOLD else max(action - batch.BEFORE_BETS, MATCH)
    return action if state.phase == DICE else action - batch.BEFORE_CARDS


@kernel
def play(state, seat, move, seed):
    """Make a move, and then the roll and the end of the round if they follow."""
    if state.phase == DICE:
        state.dice, state.phase = move, LAYING
    elif state.phase == LAYING:
        rules.lay(state, seat, move)
    else:
        rules.bet(state, move)
    if state.phase == ROLLING:
        for die in range(state.dice):
            state.total += 1 + int(6 * uniform(seed, -10 - 3 * state.round - die))
        rules.begin_betting(state)
    if state.phase == BETTING and state.actor < 0:
        rules.end_round(state)


@kernel
def share_of(state, seat):
    """Return a seat's share of the win, in a game that is over."""
    winners = 0
    for other in range(state.players):
        if state.living >> other & 1:
            if state.points[other] > state.points[seat]:
                return 0.0
            winners += state.points[other] == state.points[seat]
    return (state.living >> seat & 1) / max(winners, 1)


ACTIONS = 64
VOCABULARY = Vocabulary(
    facts=FACTS,
    topics=[
        Topic(("dice",), dict.fromkeys(DICE_TEMPLATES, 0)),
        Topic(("card",), dict.fromkeys(CARD_TEMPLATES, 0)),
        Topic(("open", "answer"), dict.fromkeys(BET_TEMPLATES, 0)),
    ],
    habits=list(HABITS.values()),
    room=np.dtype(
        [("seats", np.int64, (1,)), ("masks", np.int64, (1, ACTIONS)), ("weights", float, (1, ACTIONS))]
    ),
    table_of=batch.record,
    code_of=lambda move: move.number if move.verb in ("dice", "card") else code(move),
    seat_to_move=seat_to_move,
    phase_of=phase_of,
    moment_of=moment_of,
    write_menu=write_menu,
    write_facts=write_facts,
    write_scores=write_scores,
    casual_move=casual_move,
    play=play,
    share_of=share_of,
)
