"""The analysis board: the whole strategy at one decision, and its answer to rivals that the user supposes."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from typing import NamedTuple

from bluffhouse import bots, solver
from bluffhouse.analysis.values import Analysis, BestResponseAnalysis, Depth
from bluffhouse.coach.judgement import Option
from bluffhouse.coach.teacher import TEACHER, Picture, seat_of
from bluffhouse.core import (
    CHANCE,
    Game,
    Message,
    Move,
    Played,
    Refusal,
    Seat,
    State,
    View,
    games,
    message,
    unknown,
)
from bluffhouse.core.determinization import determinize
from bluffhouse.core.errors import quoted
from bluffhouse.records import Record
from bluffhouse.solver.opponent import Mix, OpponentModel, OpponentModels
from bluffhouse.solver.work import Meter, TooLarge

SHOWN = 0.02  # A move that no row makes this often has no column, if there are many.
COLUMNS = 6
LOCK_COST = 5  # In units of `solver.work`: for finding out whether a lock applies to a view.
BOTS = [name for name in bots.names() if name not in ("expert", "reader")]


class Detail(NamedTuple):
    """How thoroughly a strategy is worked out."""

    depth: Depth
    has_grid: bool
    max_work: float  # In units of `solver.work`. It includes what the finer tries have taken.
    note: str | None  # The code of the message that says what is left out.


# Each is tried in turn, until one fits its limit.
DETAILS = (
    Detail(Depth.USUAL, has_grid=True, max_work=1.5e6, note=None),
    Detail(Depth.QUICK, has_grid=True, max_work=2.2e6, note="board.rough"),
    Detail(Depth.QUICK, has_grid=False, max_work=3.6e6, note="board.rough-without-grid"),
)


@dataclass(frozen=True)
class Row:
    move: Move
    options: list[Option | None]  # By column.


@dataclass(frozen=True)
class Strategy:
    chances: tuple[float, ...]
    error: float
    options: list[Option]
    columns: list[Message]
    rows: list[Row]
    pictures: list[Picture]


@dataclass(frozen=True)
class Strategies:
    usual: Strategy  # Among experts.
    answer: Strategy | None  # Against the others as they are supposed to be.
    rivals: list[str]  # What a seat can be supposed to be.
    notes: list[Message]  # What the figures leave out, or take for granted.


@dataclass(frozen=True)
class Supposition:
    players: Mapping[Seat, str]  # A bot's name, or `trait.NAME`.
    locks: Sequence[tuple[View, Mix]]  # A decision, and the mix that is fixed there.


def line(start: State, moves: Sequence[str]) -> list[State]:
    """Moves are without their seats. Those that move at once take turns."""
    states = [start]
    for index, move in enumerate(moves, 1):
        try:
            states.append(states[-1].play(next(iter(states[-1].to_move), 0), move))
        except Refusal as error:
            raise Refusal(
                message("record.move", index=index, move=quoted(move), cause=error.reason)
            ) from None
    return states


def opened(record: Record, ply: int) -> tuple[State, list[Move], int]:
    """The start of the round that has a record's move, the round's moves, and that move's place."""
    states = [*record.states()]
    ply = min(ply, len(record.moves))
    first = max(at for at, state in enumerate(states[: ply + 1]) if not at or state.begins_round)
    last = next((state for state in states[first + 1 :] if state.begins_round), states[-1])
    moves = last.history[first:]
    # Moves that are made at once stand in seat order, whoever was quicker.
    at = ply - first
    if ply < len(record.moves) and states[ply].phase in states[ply].secret_phases:
        at = moves.index(record.moves[ply], len(states[ply].history) - len(states[ply].hidden) - first)
    return states[first], [move for _, move in moves], at


def mover_view(state: State) -> View:
    """A spectator's, if no seat owes a move."""
    return state.view(next((seat for seat in state.to_move if seat != CHANCE), None))


def lock(state: State, weights: Mapping[str, float]) -> tuple[View, Mix]:
    view, total = mover_view(state), sum(weights.values())
    if view.seat is None or not total:
        raise Refusal(message("board.empty-lock"))
    mix: Mix = {}
    for typed, weight in weights.items():
        move = state.understand(view.seat, typed)
        mix[move] = mix.get(move, 0) + weight / total
    return view, mix


@cache
def examples(name: str) -> dict[int, str]:
    """By the number of players: the first position of a game."""
    found = {}
    for players in games.load(name).player_counts:
        state = games.load(name, players).start()
        while not (state.begins_round or state.is_over):
            state = state.play(seat := state.to_move[0], state.legal_moves(seat)[0])
        found[players] = state.position or ""
    return found


def rivals(game: Game) -> list[str]:
    traits = dict.fromkeys(trait for own in solver.load(game).traits.values() for trait in own)
    return [*BOTS, *(f"trait.{trait}" for trait in traits)]


def strategies(view: View, supposed: Supposition) -> Strategies:
    """The strategy at a decision among experts, and beside it the one under a supposition.

    The work is bounded. A large question gets a rougher answer with a note, or else `TooLarge` is raised.
    """
    supposed_seats = _rivals(view, supposed)
    usual, notes = _finest_strategy(view, {})
    answer = None
    if supposed_seats and not view.is_over:
        answer, rough = _finest_strategy(view, supposed_seats)
        notes += [note for note in rough if note not in notes]
        notes.append(message(f"{view.game.name}.board.what-if-lasts"))
        if view.seat in supposed_seats:
            notes.append(message("board.as-supposed"))
    return Strategies(usual, answer, rivals(view.game), notes)


def _rivals(view: View, supposed: Supposition) -> OpponentModels:
    """How each supposed seat plays. The seat to move stays free if its only fixed mixes are behind it."""
    found = {seat: _rival(view.game, name) for seat, name in supposed.players.items()}
    so_far = _public(view)
    for decision, mix in supposed.locks:
        seat, is_ahead = seat_of(decision), _public(decision)[: len(so_far)] == so_far
        if seat != view.seat or is_ahead:
            found[seat] = _locked(found.get(seat, OpponentModel()), decision, mix)
    return found


def _rival(game: Game, name: str) -> OpponentModel:
    if name in BOTS:
        return bots.load(name).opponent_model(game)
    if name not in rivals(game):
        raise unknown("bot", name, rivals(game))
    trait = name.removeprefix("trait.")
    return OpponentModel(
        {kind: {trait: 1.0} for kind, own in solver.load(game).traits.items() if trait in own}
    )


def _locked(rival: OpponentModel, decision: View, mix: Mix) -> OpponentModel:
    """With any card of its own, and whatever the others have laid face down."""

    def fixed(view: View) -> Mix:
        is_alike = view.legal_moves == decision.legal_moves and view.points == decision.points
        if is_alike and _public(view) == locked:
            return mix
        return rival.fixed(view) if rival.fixed else {}

    locked = _public(decision)
    return replace(rival, fixed=fixed, cost=(rival.cost if rival.fixed else 0) + LOCK_COST)


def _public(view: View) -> tuple[Played, ...]:
    """The moves so far, but for those that lie face down."""
    hidden = determinize(view).hidden
    return view.history[: hidden.start] + view.history[hidden.stop :]


def _finest_strategy(view: View, rivals: OpponentModels) -> tuple[Strategy, list[Message]]:
    """The strategy in the finest detail that fits the limits on work, with a note if it is rough."""
    meter = Meter()
    found = BestResponseAnalysis(view, rivals) if rivals else Analysis(view)
    for detail in DETAILS:
        notes = [message(detail.note)] if detail.note else []
        with suppress(TooLarge), meter.limited_to(detail.max_work):
            return _strategy(found.at(view, detail.depth), detail.has_grid), notes
    raise TooLarge(message("board.too-large"))


def _strategy(found: Analysis, has_grid: bool) -> Strategy:
    view = found.view
    teacher = TEACHER.of(view.game.name)
    if not view.legal_moves:
        return Strategy(found.chances, found.error, [], [], [], [])
    states = teacher.grid(view) if has_grid else {}
    grid = {move: state.view(seat_of(view)) for move, state in states.items()}
    rows = {move: found if seen == view else found.at(seen, found.depth) for move, seen in grid.items()}
    mixes = {move: _mix(each) for move, each in rows.items()}
    legal = {move: seen for seen in grid.values() for move in seen.legal_moves}
    columns = [
        move
        for move in legal
        if len(legal) <= COLUMNS or any(mix.get(move, 0) > SHOWN for mix in mixes.values())
    ]
    columns.sort(key=lambda move: (bool(move.numbers), move.number))

    def option(of: Analysis, mix: Mix, move: Move) -> Option:
        return Option(move, teacher.label(of.view, move), mix.get(move, 0), of.value_of(move))

    own = _mix(found)
    options = [
        option(found, own, move) for move in view.legal_moves if move in own or move in found.advice.values
    ]
    return Strategy(
        found.chances_by(own),
        max(found.error_of(each.move) for each in options),
        options,
        [teacher.label(legal[move], move) for move in columns],
        [
            Row(
                move,
                [option(of, mixes[move], each) if each in of.view.legal_moves else None for each in columns],
            )
            for move, of in rows.items()
        ],
        teacher.pictures(view, found.advice.beliefs),
    )


def _mix(found: Analysis) -> Mix:
    """An answer is the best of the moves that the solver weighs."""
    if isinstance(found, BestResponseAnalysis) and not found.is_supposed:
        return {max(found.advice.values, key=found.value_of): 1.0}
    return found.mix
