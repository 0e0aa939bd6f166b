"""Looking ahead, further along the lines that matter.

A position that is searched at *level* n costs about 2^n steps, and one at level 0 is the network's to judge.
A step is first solved warmly on the network's values, to see which ends could matter. Each end then gets a
share of the work by its chance and by how open it is. What a search finds depends on the position and the
level alone, so the table of those already solved saves time and changes no answer.
"""

import math
from typing import NamedTuple

import numpy as np

from bluffhouse.games.gambler import kernel as rules
from bluffhouse.games.gambler.kernel import ACTION, OVER, SEATS
from bluffhouse.games.gambler.solver import features, logit, step
from bluffhouse.games.gambler.solver.step import MOST_ENDS, STEP, Warmth
from bluffhouse.solver.forward import Packed, forward, pack
from bluffhouse.solver.jit import Floats, Struct, Structs, compiled, inlined, merged
from bluffhouse.solver.network import Network

DEEPEST = 20
SCOUTING = Warmth(0.04, 0.04, 0.04)  # About the network's error.
TABLE_BITS = 16
ENTRY = np.dtype([("key", np.uint64), ("wins", np.float32, SEATS)])
FRAME = np.dtype(
    [("level", np.int64), ("next", np.int64), ("is_scouting", np.bool_), ("levels", np.int64, MOST_ENDS)]
)


class Manner(NamedTuple):
    playing: Warmth
    valuing: Warmth  # In the steps that lie ahead.
    is_selective: bool = True


class Solved(NamedTuple):
    steps: Structs
    ends: Structs  # [step, end]


class Stack(NamedTuple):
    """The steps from the root to the one in hand, and the room to solve one."""

    frames: Structs
    steps: Structs
    ends: Structs  # [depth + 1, end], after the root.
    table: Structs
    aims: Floats
    scratch: logit.Scratch


class Search:
    def __init__(self, settings: Struct, network: Network, players: int, manner: Manner) -> None:
        self._stack = Stack(
            np.zeros(DEEPEST + 2, FRAME),
            np.zeros(DEEPEST + 2, STEP),
            np.zeros((DEEPEST + 3, MOST_ENDS), rules.STATE),
            np.zeros(1 << TABLE_BITS, ENTRY),
            np.zeros((step.RESULTS, players)),
            logit.scratch(players),
        )
        self._given = settings, pack(network), manner

    def solve(self, states: Structs, level: int) -> Solved:
        """The step that each state begins. At level 0, only its `wins` are filled in."""
        solved = Solved(np.zeros(len(states), STEP), np.zeros((len(states), MOST_ENDS), rules.STATE))
        _search_all(states, min(level, DEEPEST), solved.steps, solved.ends, self._stack, *self._given)
        return solved


@compiled
def _search_all(
    states: Structs,
    level: int,
    steps: Structs,
    ends: Structs,
    stack: Stack,
    settings: Struct,
    network: Packed,
    manner: Manner,
) -> None:
    for row in range(len(states)):
        # The root is the only end of a step that is never solved.
        top = stack.frames[0]
        stack.ends[0, 0], stack.steps[0].count, top.next, top.levels[0] = states[row], 1, 0, level
        _search(stack, settings, network, manner)
        if level and states[row].phase != OVER:
            steps[row] = stack.steps[1]
            for end in range(steps[row].count):
                ends[row, end] = stack.ends[1, end]
        for seat in range(SEATS):
            steps[row].wins[seat] = stack.steps[0].wins_at[0, seat]


@merged
def _search(stack: Stack, settings: Struct, network: Packed, manner: Manner) -> None:
    depth = 0
    while depth or not stack.frames[0].next:
        frame, here = stack.frames[depth], stack.steps[depth]
        if frame.next < here.count:
            end, level = stack.ends[depth, frame.next], frame.levels[frame.next]
            if (
                not level
                and end.phase == ACTION
                and network.layers[0, 1] == features.coarse_width(end.players)
            ):
                level = 1
            if _is_known(stack, settings, network, end, level, depth == 0, here.wins_at[frame.next]):
                frame.next += 1
                continue
            depth += 1
            frame = stack.frames[depth]
            frame.level, frame.next, frame.is_scouting = level, 0, manner.is_selective and level > 1
            step.list_ends(end, settings, stack.steps[depth], stack.ends[depth])
            for each in range(MOST_ENDS):
                frame.levels[each] = 0 if manner.is_selective else level - 1
            continue
        parent = stack.frames[depth - 1]
        state = stack.ends[depth - 1, parent.next]
        warmth = SCOUTING if frame.is_scouting else manner.playing if depth == 1 else manner.valuing
        step.solve(state, settings, here, stack.ends[depth], warmth, stack.aims, stack.scratch)
        if frame.is_scouting:
            _share_out(frame, here)
            continue
        wins = stack.steps[depth - 1].wins_at[parent.next]
        for seat in range(SEATS):
            wins[seat] = np.float32(here.wins[seat])  # As the table would give it.
        if depth > 1:
            _remember(stack.table, _key(state, frame.level), wins)
        depth, parent.next = depth - 1, parent.next + 1


@inlined
def _share_out(frame: Struct, scouted: Struct) -> None:
    frame.next, frame.is_scouting = 0, False
    for end in range(scouted.count):
        doubt = 1.0
        for seat in range(SEATS):
            doubt -= scouted.wins_at[end, seat] ** 2
        share = scouted.odds[end] * math.sqrt(max(2 * doubt, 0.0))
        frame.levels[end] = max(0, min(frame.level - 1, int(frame.level + math.log2(share + 1e-9) + 0.5)))


@inlined
def _is_known(
    stack: Stack, settings: Struct, network: Packed, state: Struct, level: int, is_root: bool, wins: Floats
) -> bool:
    """If a state needs no search, put each seat's chance in `wins`."""
    if state.phase == OVER:
        for seat in range(SEATS):
            wins[seat] = state.winners >> seat & 1
        _normalise(wins)
        return True
    key = _key(state, level)
    entry = stack.table[key >> np.uint64(64 - TABLE_BITS)]
    if entry.key == key and not (is_root and level):
        for seat in range(SEATS):
            wins[seat] = entry.wins[seat]
        return True
    if level:
        return False
    first = features.describe(state, settings, network.signals[0, : network.layers[0, 1]])
    forward(network)
    for place in range(state.players):
        logit_ = network.signals[-1, place] - network.signals[-1, 0]
        wins[(first + place) % state.players] = math.exp(min(max(logit_, -60.0), 60.0))
    _normalise(wins)
    _remember(stack.table, key, wins)
    return True


@inlined
def _normalise(wins: Floats) -> None:
    total = 0.0
    for seat in range(SEATS):
        total += wins[seat]
    for seat in range(SEATS):
        wins[seat] = np.float32(wins[seat] / total)


@inlined
def _remember(table: Structs, key: np.uint64, wins: Floats) -> None:
    entry = table[key >> np.uint64(64 - TABLE_BITS)]
    entry.key = key
    for seat in range(SEATS):
        entry.wins[seat] = wins[seat]


@inlined
def _key(state: Struct, level: int) -> np.uint64:
    key = _stirred(
        np.uint64(1), level | state.phase << 8 | state.leader << 12 | state.round << 16 | state.pot << 32
    )
    for seat in range(state.players):
        held = 0
        for gambler in range(rules.GAMBLERS):
            held = held << 6 | state.held[seat, gambler]
        key = _stirred(
            _stirred(key, held), state.coins[seat] << 32 | state.lucky[seat] << 8 | state.fates[seat]
        )
    return key


@inlined
def _stirred(key: np.uint64, word: int) -> np.uint64:
    key = (key ^ np.uint64(word)) * np.uint64(0x9E3779B97F4A7C15)
    return (key ^ key >> np.uint64(29)) * np.uint64(0xBF58476D1CE4E5B9)
