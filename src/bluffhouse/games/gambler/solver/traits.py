"""The traits that players of Gambler may have, as the moves that each would make.

One kernel defines them, since the reader's search asks about them at thousands of positions. There a move is
an *option*: a fate card's number, a nudge's place in `NUDGES`, or an action's code. A set of options is a bit
mask.
"""

import math

import numpy as np

from bluffhouse.bots.base import seat_of
from bluffhouse.bots.casual import CasualBot
from bluffhouse.games.gambler import kernel as rules
from bluffhouse.games.gambler.bots import casual, casual_kernel
from bluffhouse.games.gambler.kernel import ACTION, ACTIONS, FATES, FLIP, LEAD, NUDGE, PASS, PHASES
from bluffhouse.games.gambler.rules import GamblerView
from bluffhouse.games.gambler.rules.pieces import FLIPPED_JACKPOT, JACKPOT, NUDGE_COST
from bluffhouse.games.gambler.solver.choices import option_of
from bluffhouse.games.gambler.solver.solutions import MIN_MOVE_CHANCE, Solutions
from bluffhouse.games.gambler.solver.step import NUDGES, NUMBERS
from bluffhouse.solver.jit import Floats, Struct, as_int64, compiled, inlined
from bluffhouse.solver.opponent import ERRATIC, ORDINARY, SOLVER, TraitPolicies

_AIMS = ("persist", "count", "hunt")
_CARD_TRAITS = (*_AIMS, "bluff", "repeat", "switch", "low", "high")
TRAITS = {
    "draft": (),
    "lead": _CARD_TRAITS,
    "follow": (*_CARD_TRAITS, "copy"),
    "nudge": (*_AIMS, "thrift"),
    "action": (),
}
_UNNAMED_CARD_TRAITS = (ORDINARY, "greedy", "middle", "cycle")
UNNAMED_TRAITS = {
    "draft": (ORDINARY,),
    "lead": _UNNAMED_CARD_TRAITS,
    "follow": (*_UNNAMED_CARD_TRAITS, "contrary"),
    "nudge": (ORDINARY, "greedy", "down", "up"),
    "action": (ORDINARY, "pass", "flip", "cheap", "dear", "collect"),
}
QUESTIONS = (
    "Which card lies open?",
    "Am I the richest, the poorest or between?",
    "Was I paid in the last round?",
    "Is the round odd?",
    "Is anyone past half of the goal?",
)

ROWS = (
    *(SOLVER, ERRATIC, ORDINARY, "persist", "greedy", "count", "hunt", "bluff"),
    *("low", "middle", "high", "repeat", "switch", "cycle", "copy", "contrary"),
    *("thrift", "down", "up", "pass", "flip", "cheap", "dear", "collect"),
)
"""The trait of each row that `write_mixes` fills."""
_SOLVER, _ERRATIC, _ORDINARY, _PERSIST, _GREEDY, _COUNT, _HUNT, _BLUFF = range(8)
_LOW, _MIDDLE, _HIGH, _REPEAT, _SWITCH, _CYCLE, _COPY, _CONTRARY = range(8, 16)
_THRIFT, _DOWN, _UP, _PASS, _FLIP, _CHEAP, _DEAR, _COLLECT = range(16, len(ROWS))

DECISION = np.dtype(
    [
        *((name, np.int64) for name in ("phase", "seat", "open_card", "last_card", "was_paid")),
        ("answers", np.int64, len(QUESTIONS)),
    ]
)
"""One decision of a step, with the seat's own card and luck in the round before. A card not laid is -1."""
ROOM = np.dtype([("sums", np.float64, NUMBERS), ("scores", np.float64, ACTIONS)])
NO_NUDGE = NUDGES.index(0)
TIE = 1e-12  # Scores that differ by less are equal.


def policies(view: GamblerView, solutions: Solutions) -> TraitPolicies:
    """Return each trait's mix in a view whose seat owes a move."""
    moves, found = view.legal_moves, {SOLVER: solutions.mix(view)}
    if view.phase == "draft":
        found[ORDINARY] = CasualBot().policy(view)
        found[ERRATIC] = dict.fromkeys(moves, 1 / len(moves))
        return TraitPolicies(view.phase, found, (0,) * len(QUESTIONS))

    seat, last = seat_of(view), view.last_round
    opened = view.cards[view.leader] if view.phase in ("follow", "nudge") else None
    decision = np.zeros(1, DECISION)[0]
    decision["phase"], decision["seat"] = PHASES.index(view.phase), seat
    decision["open_card"] = -1 if opened is None else opened
    decision["last_card"], decision["was_paid"] = (
        (last.cards[seat], seat in last.holders) if last else (-1, 0)
    )
    mixes, (step, _) = np.zeros((len(ROWS), ACTIONS)), solutions.step(view)
    write_mixes(rules.state_of(view)[0], solutions.settings, step, decision, mixes, np.zeros(1, ROOM)[0])

    by_trait = dict(zip(ROWS, mixes[:, [*map(option_of, moves)]].tolist(), strict=True))
    for trait in (*TRAITS[view.phase], *UNNAMED_TRAITS[view.phase], ERRATIC):
        found[trait] = {move: chance for move, chance in zip(moves, by_trait[trait], strict=True) if chance}
    return TraitPolicies(view.phase, found, tuple(decision["answers"].tolist()))


@compiled
def write_mixes(
    state: Struct, settings: Struct, step: Struct, decision: Struct, mixes: Floats, room: Struct
) -> None:
    """Write to `mixes` how often each trait takes each option, at one decision of a solved step.

    A trait that has nothing to say there does as the solver. The decision's `answers` are filled in too.
    """
    _answer_questions(state, settings, decision)
    legal = _legal_options(state, settings, decision)
    _write_solvers_mix(step, decision, legal, mixes[_SOLVER])
    for row in range(1, len(ROWS)):
        for option in range(ACTIONS):
            mixes[row, option] = mixes[_SOLVER, option]
    _share_evenly(legal, mixes[_ERRATIC])
    if decision.phase == ACTION:
        _write_actions(state, settings, legal, mixes, room)
        return

    for aim in (_PERSIST, _GREEDY, _COUNT, _HUNT):
        if aim == _HUNT and state.coins[decision.seat] == rules.most_coins(state):
            continue
        for option in range(FATES):
            if legal >> option & 1:
                room.scores[option] = _score(state, settings, step, decision, aim, option, room.sums)
        best = _best_options(room.scores, legal)
        _share_evenly(best if aim in (_GREEDY, _COUNT) else _lowest(best), mixes[aim])
        if aim == _COUNT:
            _write_casual_mix(room.scores, legal, mixes[_ORDINARY])
    if decision.phase == NUDGE:
        _share_evenly(as_int64(1 << NO_NUDGE), mixes[_THRIFT])
        _share_evenly(_lowest(legal), mixes[_DOWN])
        _share_evenly(_highest(legal), mixes[_UP])
    else:
        _write_routines(decision, legal, mixes, room.scores)


@inlined
def _answer_questions(state: Struct, settings: Struct, decision: Struct) -> None:
    """Fill in a decision's answer to each of the `QUESTIONS`."""
    own, most = state.coins[decision.seat], rules.most_coins(state)
    is_poorest = True
    for seat in range(state.players):
        is_poorest &= own <= state.coins[seat]
    decision.answers[0] = max(decision.open_card, 0)
    decision.answers[1] = 0 if own == most else 1 + is_poorest
    decision.answers[2] = decision.was_paid
    decision.answers[3] = state.round % 2
    decision.answers[4] = 2 * most > settings.goal


@inlined
def _write_actions(state: Struct, settings: Struct, legal: int, mixes: Floats, room: Struct) -> None:
    """Write the mixes for the leader's action. One who cannot do as they like does what is ordinary."""
    leader, flips, held = as_int64(state.leader), legal >> FLIP << FLIP, 0
    buys = legal - flips - (1 << PASS)
    casual_kernel.write_sum_odds(state, leader, as_int64(-1), room.sums)
    for action in range(ACTIONS):
        if legal >> action & 1:
            room.scores[action] = casual_kernel.score(state, settings, leader, action, room.sums)
        if action < FLIP and state.held[leader, action]:
            held |= 1 << action
    _write_casual_mix(room.scores, legal, mixes[_ORDINARY])
    for trait, actions in (
        (_PASS, as_int64(1 << PASS)),
        (_FLIP, flips),
        (_CHEAP, _lowest(buys)),
        (_DEAR, _highest(buys)),
        (_COLLECT, buys & held),
    ):
        if actions:
            _share_evenly(actions, mixes[trait])
        else:
            _write_casual_mix(room.scores, legal, mixes[trait])


@inlined
def _write_routines(decision: Struct, hand: int, mixes: Floats, scores: Floats) -> None:
    """Write the mixes of the traits that lay a fate card without a look at what it would pay."""
    _share_evenly(_lowest(hand), mixes[_LOW])
    _share_evenly(_highest(hand), mixes[_HIGH])
    upper_half = hand
    for _ in range(_size(hand) // 2):
        upper_half -= _lowest(upper_half)
    _share_evenly(_lowest(upper_half), mixes[_MIDDLE])
    for card in range(FATES):
        scores[card] = -mixes[_SOLVER, card]
    _share_evenly(_lowest(_best_options(scores, hand)), mixes[_BLUFF])

    if decision.last_card >= 0:
        last = 1 << decision.last_card
        higher = hand & -2 * last
        _share_evenly(last, mixes[_REPEAT])
        _share_evenly(hand & ~last, mixes[_SWITCH])
        _share_evenly(_lowest(higher if higher else hand), mixes[_CYCLE])
    if decision.open_card >= 0:
        for trait, sign in ((_COPY, -1), (_CONTRARY, 1)):
            for card in range(FATES):
                scores[card] = sign * abs(card - decision.open_card)
            _share_evenly(_lowest(_best_options(scores, hand)), mixes[trait])


@inlined
def _score(
    state: Struct, settings: Struct, step: Struct, decision: Struct, aim: int, option: int, sums: Floats
) -> float:
    """Return what a fate card or a nudge seems worth in coins, to a trait with an aim.

    `persist` and `hunt` expect the other followers to play like the solver, and the rest expect any card.
    """
    opened = option if decision.phase == LEAD else decision.open_card
    nudge = option - 1 if decision.phase == NUDGE else 0
    known = opened + (nudge if decision.seat == state.leader else option)
    for total in range(NUMBERS):
        sums[total] = total == 0
    for other in range(state.players):
        if other in (decision.seat, as_int64(state.leader)):
            continue
        hand = as_int64(state.fates[other])
        for total in range(NUMBERS - 1, -1, -1):
            chance = 0.0
            for card in range(min(FATES, total + 1)):
                if aim in (_PERSIST, _HUNT):
                    chance += sums[total - card] * step.mixes[opened, other, card]
                else:
                    chance += sums[total - card] * (hand >> card & 1) / _size(hand)
            sums[total] = chance

    score = -1.0 * NUDGE_COST * abs(nudge)
    for total in range(NUMBERS):
        if sums[total]:
            score += sums[total] * _worth(state, settings, decision.seat, aim, known + total)
    return score


@inlined
def _worth(state: Struct, settings: Struct, seat: int, aim: int, number: int) -> float:
    """Return what a number is worth to a seat that aims at a lead, at harm to the richest, or at its pay."""
    if aim == _COUNT:
        return casual_kernel.value_of_number(state, settings, seat, number)
    if aim != _HUNT:
        return float(_gain(state, settings, seat, number))
    richest = 0
    for other in range(state.players):
        if state.coins[other] > state.coins[richest]:
            richest = other
    return float(-_gain(state, settings, richest, number))


@inlined
def _gain(state: Struct, settings: Struct, seat: int, number: int) -> int:
    """Return the coins that a seat gains or loses if a number comes. A jackpot counts as the goal."""
    holders = rules.holders(state, number)
    if not holders:
        coins = as_int64(state.coins[seat])
        return -rules.fumble_loss(coins) if coins == rules.most_coins(state) else 0
    if number in (JACKPOT, FLIPPED_JACKPOT):
        return int(settings.goal * (holders >> seat & 1))
    return rules.payout(state, settings, seat, number)


@inlined
def _legal_options(state: Struct, settings: Struct, decision: Struct) -> int:
    """Return the set of options at a decision."""
    if decision.phase == ACTION:
        legal = 1 << PASS
        for action in range(ACTIONS):
            legal |= rules.may_act(state, settings, action) << action
        return legal
    if decision.phase == NUDGE:
        return (1 << len(NUDGES)) - 1 if rules.may_nudge(state) else 1 << NO_NUDGE
    return as_int64(state.fates[decision.seat])


@inlined
def _write_solvers_mix(step: Struct, decision: Struct, legal: int, mix: Floats) -> None:
    """Copy the solver's mix for a decision from its step, without the moves that are too rare to play."""
    for option in range(ACTIONS):
        if not legal >> option & 1:
            chance = 0.0
        elif decision.phase == ACTION:
            chance = step.probabilities[step.successor_of[option]]
        elif decision.phase == LEAD:
            chance = step.opening[option]
        else:
            chance = step.mixes[decision.open_card, decision.seat, option]
        mix[option] = chance if chance > MIN_MOVE_CHANCE else 0.0
    _normalise(mix)


@inlined
def _write_casual_mix(scores: Floats, legal: int, mix: Floats) -> None:
    """Write the casual bot's mix, which is a softmax of what the legal options seem worth in coins."""
    top = _top_score(scores, legal)
    for option in range(ACTIONS):
        mix[option] = math.exp((scores[option] - top) / casual.TEMPERATURE) if legal >> option & 1 else 0.0
    _normalise(mix)


@inlined
def _share_evenly(options: int, mix: Floats) -> None:
    """Write a mix that gives each of some options the same chance, and the others none."""
    for option in range(ACTIONS):
        mix[option] = options >> option & 1
    _normalise(mix)


@inlined
def _normalise(mix: Floats) -> None:
    """Scale the weights of the options in place, so that they sum to 1."""
    total = 0.0
    for option in range(ACTIONS):
        total += mix[option]
    for option in range(ACTIONS):
        mix[option] /= total


@inlined
def _top_score(scores: Floats, options: int) -> float:
    """Return the highest score of some options."""
    top = -math.inf
    for option in range(ACTIONS):
        if options >> option & 1:
            top = max(top, scores[option])
    return top


@inlined
def _best_options(scores: Floats, options: int) -> int:
    """Return those of some options that have the highest score."""
    top, best = _top_score(scores, options), 0
    for option in range(ACTIONS):
        if options >> option & 1 and scores[option] > top - TIE:
            best |= 1 << option
    return best


@inlined
def _lowest(options: int) -> int:
    """Return the set that has only the lowest of some options."""
    return options & -options


@inlined
def _highest(options: int) -> int:
    """Return the set that has only the highest of some options."""
    while options != _lowest(options):
        options -= _lowest(options)
    return options


@inlined
def _size(hand: int) -> int:
    """Return how many fate cards a hand has."""
    count = 0
    for card in range(FATES):
        count += hand >> card & 1
    return count
