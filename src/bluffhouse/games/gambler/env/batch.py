"""Many games of Gambler in one call, on the solver's compiled rules."""

import numpy as np

from bluffhouse.games.gambler import kernel as rules
from bluffhouse.games.gambler.env.encoding import GamblerEncoding
from bluffhouse.games.gambler.kernel import ACTION, DRAFT, FATES, FLIP, FOLLOW, NUDGE, OVER
from bluffhouse.games.gambler.rules import Gambler, GamblerState, pieces
from bluffhouse.solver.jit import Floats, Ints, Struct, Structs, as_int64, compiled, inlined

GAMBLERS = tuple(pieces.GAMBLERS)
KINDS = len(GAMBLERS)
TABLE_WIDTH, SEAT_WIDTH = (
    sum(GamblerEncoding.table_fields.values()),
    sum(GamblerEncoding.seat_fields.values()),
)

_ENCODING = GamblerEncoding(Gambler.configure(3, {}))  # The actions are the same under all house rules.
CODES = np.array([rules.code(move) for move in _ENCODING.moves])
FIRST_FATE, NO_NUDGE, FIRST_BUY, FIRST_FLIP, PASS = (
    _ENCODING.actions[move] for move in ("fate 0", "nudge 0", "buy 1", "flip 1", "pass")
)


def record(state: GamblerState) -> Structs:
    """Return a state as the compiled rules keep it: one record, in an array of one."""
    records = rules.state_of(state.view(None))
    records["cards"][0, : state.game.players] = [-1 if card is None else card for card in state.cards]
    return records


def prepare(game: Gambler) -> tuple[Structs, Floats]:
    """Return what the kernels need of the house rules: their record, and a table of copies held as shares."""
    # [gambler, copies held]: looking a share up is quicker than dividing.
    shares = np.arange(64) / np.array(GamblerEncoding(game).copies)[:, None]
    settings = np.array([rules.settings_of(game.rules)])
    return settings, shares.astype(np.float32)


@inlined
def _seat_to_move(state: Struct) -> int:
    """Return the seat that the batch asks next. Face-down cards are laid in seat order."""
    if state.phase == DRAFT:
        return as_int64(min(state.picks, 2 * state.players - 1 - state.picks))
    if state.phase == FOLLOW:
        for seat in range(state.players):
            if state.cards[seat] < 0:
                return seat
    return as_int64(state.leader)


@inlined
def _write_mask(state: Struct, settings: Struct, seat: int, mask: Ints) -> None:
    """Write a 1 into `mask` for each legal action of a seat, and a 0 for the others."""
    for action in range(PASS + 1):
        mask[action] = 0
    if state.phase == DRAFT:
        for gambler in range(1, FIRST_FATE):
            mask[gambler] = state.held[seat, gambler] == 0
    elif state.phase == NUDGE:
        mask[NO_NUDGE] = 1
        mask[NO_NUDGE - 1] = mask[NO_NUDGE + 1] = rules.may_nudge(state)
    elif state.phase == ACTION:
        mask[PASS] = 1
        for place in range(KINDS):
            mask[FIRST_BUY + place] = rules.may_act(state, settings, GAMBLERS[place])
            mask[FIRST_FLIP + place] = rules.may_act(state, settings, FLIP + GAMBLERS[place])
    else:
        for fate in range(FATES):
            mask[FIRST_FATE + fate] = state.fates[seat] >> fate & 1


@inlined
def _write_observation(state: Struct, settings: Struct, shares: Floats, observer: int, out: Floats) -> None:
    """Write a seat's observation into `out`, in the layout of `GamblerEncoding`'s fields."""
    for phase in range(OVER):
        out[phase] = state.phase == phase
    out[5], out[6] = state.round / settings.max_rounds, state.pot / state.players
    seat = observer
    for place in range(state.players):
        own, lucky = out[TABLE_WIDTH + SEAT_WIDTH * place :], np.uint32(state.lucky[seat])
        own[0], own[1] = seat == state.leader, min(state.coins[seat] / settings.goal, 1.0)
        for kind in range(KINDS):
            own[2 + kind] = shares[kind, np.uint16(state.held[seat, GAMBLERS[kind]])]
        for kind in range(KINDS):
            own[2 + KINDS + kind] = (lucky & np.uint32(1 << GAMBLERS[kind])) != 0
        own[18], own[19] = state.fates[seat] >> 2 & 1, state.fates[seat] >> 3 & 1
        is_seen = (seat == observer) | (seat == state.leader) | (state.phase == ACTION)
        card = state.cards[seat] if is_seen else -1
        for fate in range(FATES):
            own[20 + fate] = card == fate
        seat = 0 if seat + 1 == state.players else seat + 1


@compiled
def step(
    start: Structs,
    tables: tuple[Structs, Floats],
    states: Structs,
    streams: Ints,
    actions: Ints,
    observations: Floats,
    masks: Ints,
    seats: Ints,
    rewards: Floats,
    ended: Ints,
    rolls: Ints,
) -> None:
    """Make each game's legal action, or none if it is 0, and write the arrays that show the next decision."""
    settings, shares = tables[0][0], tables[1]
    for game in range(len(states)):
        state = states[game]
        if actions[game]:
            rules.play(state, settings, _seat_to_move(state), CODES[actions[game]])
        if ended[game] or state.phase == OVER:
            winners = 0
            for seat in range(state.players):
                winners += state.winners >> seat & 1
            for seat in range(state.players):
                rewards[game, seat] = (state.winners >> seat & 1) / max(winners, 1)
        ended[game] = state.phase == OVER
        if state.phase == OVER:
            states[game] = start[0]
        seats[game] = seat = _seat_to_move(state)
        _write_mask(state, settings, seat, masks[game])
        _write_observation(state, settings, shares, seat, observations[game])
