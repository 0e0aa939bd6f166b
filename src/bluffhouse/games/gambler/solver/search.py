"""The expert's search: selective expectimax, which looks further along the lines that matter.

A position that is searched at *level* n costs about 2^n steps, and one at level 0 is the network's to judge.
A first pass solves a step on the network's values at a high temperature, to see which successors could
matter. Each then gets a share of the work by its probability and by how open it is, much as in Tsuruoka,
Yokoyama and Chikayama, "Game-Tree Search Algorithm Based on Realization Probability" (2002).

What a search finds depends on the position and the level alone, so the transposition table saves time and
changes no answer.
"""

import math
from typing import NamedTuple

import numpy as np

from bluffhouse.games.gambler import kernel as rules
from bluffhouse.games.gambler.kernel import ACTION, OVER, SEATS
from bluffhouse.games.gambler.solver import features, logit, step
from bluffhouse.games.gambler.solver.step import MAX_SUCCESSORS, STEP, Temperatures
from bluffhouse.solver.forward import PackedNetwork, forward, pack
from bluffhouse.solver.jit import Floats, Struct, Structs, compiled, inlined, merged_into_caller
from bluffhouse.solver.network import Network

MAX_LEVEL = 20
FIRST_PASS = Temperatures(0.04, 0.04, 0.04)  # About the network's error.
TABLE_BITS = 16
# An entry of the transposition table, and a frame of the search's own stack.
ENTRY = np.dtype([("key", np.uint64), ("wins", np.float32, SEATS)])
FRAME = np.dtype(
    [
        ("level", np.int64),
        ("next", np.int64),
        ("is_first_pass", np.bool_),
        ("levels", np.int64, MAX_SUCCESSORS),
    ]
)


class SearchSettings(NamedTuple):
    """How a search plays: its temperatures, and whether it picks which lines to follow."""

    at_root: Temperatures
    ahead: Temperatures  # In the steps that lie ahead.
    is_selective: bool = True  # Otherwise every line is searched equally deep.


class Solved(NamedTuple):
    """The solved step that each of some states begins, and the states in which it can end."""

    steps: Structs
    successors: Structs  # [step, successor]


class Stack(NamedTuple):
    """A search's memory: the steps from the root to the one in hand, the table, and room to solve a step."""

    frames: Structs
    steps: Structs
    successors: Structs  # [depth, successor]
    table: Structs
    utilities: Floats
    scratch: logit.Scratch


class Search:
    """A search for one game and network, with its memory and its transposition table."""

    def __init__(self, settings: Struct, network: Network, players: int, search: SearchSettings) -> None:
        """Set aside the memory for searches with a network, under house rules given as `settings`."""
        self._stack = Stack(
            np.zeros(MAX_LEVEL + 2, FRAME),
            np.zeros(MAX_LEVEL + 2, STEP),
            np.zeros((MAX_LEVEL + 3, MAX_SUCCESSORS), rules.STATE),
            np.zeros(1 << TABLE_BITS, ENTRY),
            np.zeros((step.RESULTS, players)),
            logit.scratch(players),
        )
        self._given = settings, pack(network), search

    def solve(self, states: Structs, level: int) -> Solved:
        """Search the step that each state begins, at a level. Level 0 fills in only the `wins`."""
        solved = Solved(np.zeros(len(states), STEP), np.zeros((len(states), MAX_SUCCESSORS), rules.STATE))
        _search_all(states, min(level, MAX_LEVEL), solved.steps, solved.successors, self._stack, *self._given)
        return solved


@compiled
def _search_all(
    states: Structs,
    level: int,
    steps: Structs,
    successors: Structs,
    stack: Stack,
    settings: Struct,
    network: PackedNetwork,
    search: SearchSettings,
) -> None:
    """Search each state at a level, and copy what it finds to `steps` and `successors`."""
    for row in range(len(states)):
        # The root is the only successor of a step that is never solved.
        top = stack.frames[0]
        stack.successors[0, 0], stack.steps[0].count, top.next, top.levels[0] = states[row], 1, 0, level
        _search(stack, settings, network, search)
        if level and states[row].phase != OVER:
            steps[row] = stack.steps[1]
            for end in range(steps[row].count):
                successors[row, end] = stack.successors[1, end]
        for seat in range(SEATS):
            steps[row].wins[seat] = stack.steps[0].successor_wins[0, seat]


@merged_into_caller
def _search(stack: Stack, settings: Struct, network: PackedNetwork, search: SearchSettings) -> None:
    """Run a depth-first search from the root on the stack. It keeps its own frames, in place of recursion."""
    depth = 0
    while depth or not stack.frames[0].next:
        frame, here = stack.frames[depth], stack.steps[depth]
        if frame.next < here.count:
            end, level = stack.successors[depth, frame.next], frame.levels[frame.next]
            # The network of `expert-v0` cannot judge a position before an action.
            is_coarse = network.layers[0, 1] == features.coarse_width(end.players)
            if not level and end.phase == ACTION and is_coarse:
                level = 1
            if _evaluate_directly(
                stack, settings, network, end, level, depth == 0, here.successor_wins[frame.next]
            ):
                frame.next += 1
                continue
            depth += 1
            frame = stack.frames[depth]
            frame.level, frame.next, frame.is_first_pass = level, 0, search.is_selective and level > 1
            step.list_successors(end, settings, stack.steps[depth], stack.successors[depth])
            for each in range(MAX_SUCCESSORS):
                frame.levels[each] = 0 if search.is_selective else level - 1
            continue
        parent = stack.frames[depth - 1]
        state = stack.successors[depth - 1, parent.next]
        temperatures = search.at_root if depth == 1 else search.ahead
        if frame.is_first_pass:
            temperatures = FIRST_PASS
        step.solve(
            state, settings, here, stack.successors[depth], temperatures, stack.utilities, stack.scratch
        )
        if frame.is_first_pass:
            _allot_levels(frame, here)
            continue
        wins = stack.steps[depth - 1].successor_wins[parent.next]
        for seat in range(SEATS):
            wins[seat] = np.float32(here.wins[seat])  # As the table would give it.
        if depth > 1:
            _store_in_table(stack.table, _hash(state, frame.level), wins)
        depth, parent.next = depth - 1, parent.next + 1


@inlined
def _allot_levels(frame: Struct, solved: Struct) -> None:
    """After the first pass, give each successor a search level by its probability and by how open it is."""
    frame.next, frame.is_first_pass = 0, False
    for end in range(solved.count):
        openness = 1.0
        for seat in range(SEATS):
            openness -= solved.successor_wins[end, seat] ** 2
        share = solved.probabilities[end] * math.sqrt(max(2 * openness, 0.0))
        frame.levels[end] = max(0, min(frame.level - 1, int(frame.level + math.log2(share + 1e-9) + 0.5)))


@inlined
def _evaluate_directly(
    stack: Stack,
    settings: Struct,
    network: PackedNetwork,
    state: Struct,
    level: int,
    is_root: bool,
    wins: Floats,
) -> bool:
    """Put each seat's chance in `wins` and return true, if a state needs no search.

    That is so if the game is over, if the transposition table has the state, or if its level is 0.
    """
    if state.phase == OVER:
        for seat in range(SEATS):
            wins[seat] = state.winners >> seat & 1
        _normalise(wins)
        return True
    key = _hash(state, level)
    entry = stack.table[key >> np.uint64(64 - TABLE_BITS)]
    if entry.key == key and not (is_root and level):
        for seat in range(SEATS):
            wins[seat] = entry.wins[seat]
        return True
    if level:
        return False
    first = features.describe(state, settings, network.activations[0, : network.layers[0, 1]])
    forward(network)
    for place in range(state.players):
        log_odds = network.activations[-1, place] - network.activations[-1, 0]
        wins[(first + place) % state.players] = math.exp(min(max(log_odds, -60.0), 60.0))
    _normalise(wins)
    _store_in_table(stack.table, key, wins)
    return True


@inlined
def _normalise(wins: Floats) -> None:
    """Scale the seats' weights in place, so that they sum to 1."""
    total = 0.0
    for seat in range(SEATS):
        total += wins[seat]
    for seat in range(SEATS):
        wins[seat] = np.float32(wins[seat] / total)


@inlined
def _store_in_table(table: Structs, key: np.uint64, wins: Floats) -> None:
    """Put a position's win chances in the transposition table, over whatever had its slot."""
    entry = table[key >> np.uint64(64 - TABLE_BITS)]
    entry.key = key
    for seat in range(SEATS):
        entry.wins[seat] = wins[seat]


@inlined
def _hash(state: Struct, level: int) -> np.uint64:
    """Return a 64-bit hash of a state and its search level, as a key for the transposition table."""
    key = _mix_into_hash(
        np.uint64(1), level | state.phase << 8 | state.leader << 12 | state.round << 16 | state.pot << 32
    )
    for seat in range(state.players):
        held = 0
        for gambler in range(rules.GAMBLERS):
            held = held << 6 | state.held[seat, gambler]
        key = _mix_into_hash(
            _mix_into_hash(key, held), state.coins[seat] << 32 | state.lucky[seat] << 8 | state.fates[seat]
        )
    return key


@inlined
def _mix_into_hash(key: np.uint64, word: int) -> np.uint64:
    """Return a 64-bit hash with one more word mixed into it."""
    key = (key ^ np.uint64(word)) * np.uint64(0x9E3779B97F4A7C15)
    return (key ^ key >> np.uint64(29)) * np.uint64(0xBF58476D1CE4E5B9)
