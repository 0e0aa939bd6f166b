"""The analysis board: the whole strategy at one decision, and its answer to rivals that the user supposes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache

from bluffhouse import bots, solver
from bluffhouse.analysis.findings import Against, Analysis, Depth, analyse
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
from bluffhouse.solver.rival import Mix, Rival, Rivals

STRENGTH = 0.75  # How often a rival who is given a trait follows it.
SHOWN = 0.02  # A move that no row makes this often has no column, if there are many.
COLUMNS = 6
DEPTH = Depth.USUAL
BOTS = [name for name in bots.names() if name not in ("expert", "reader")]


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
    others = {seat: each for seat, each in _rivals(view.game, supposed).items() if seat != view.seat}
    answer = _strategy(view, others) if others and not view.is_over else None
    return Strategies(_strategy(view, {}), answer, rivals(view.game))


def _rivals(game: Game, supposed: Supposition) -> Rivals:
    found = {seat: _rival(game, name) for seat, name in supposed.players.items()}
    for view, mix in supposed.locks:
        found[seat_of(view)] = _locked(found.get(seat_of(view), Rival()), view, mix)
    return found


def _rival(game: Game, name: str) -> Rival:
    if name in BOTS:
        return bots.load(name).as_rival(game)
    if name not in rivals(game):
        raise unknown("bot", name, rivals(game))
    trait = name.removeprefix("trait.")
    return Rival({kind: {trait: STRENGTH} for kind, own in solver.load(game).traits.items() if trait in own})


def _locked(rival: Rival, decision: View, mix: Mix) -> Rival:
    """With any card of its own, and whatever the others have laid face down."""

    def fixed(view: View) -> Mix:
        if view.legal_moves == decision.legal_moves and _public(view) == locked:
            return mix
        return rival.fixed(view) if rival.fixed else {}

    locked = _public(decision)
    return replace(rival, fixed=fixed)


def _public(view: View) -> tuple[Played, ...]:
    """The moves so far, but for those that lie face down."""
    hidden = determinize(view).hidden
    return view.history[: hidden.start] + view.history[hidden.stop :]


def _strategy(view: View, rivals: Rivals) -> Strategy:
    teacher, found = TEACHER.of(view.game.name), analyse(view, rivals, DEPTH)
    if not view.legal_moves:
        return Strategy(found.chances, found.error, [], [], [], [])
    grid = {move: state.view(seat_of(view)) for move, state in teacher.grid(view).items()}
    rows = {move: found if seen == view else analyse(seen, rivals, DEPTH) for move, seen in grid.items()}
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
    options = [option(found, own, move) for move in found.advice.values]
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
    return {max(found.advice.values, key=found.value_of): 1.0} if isinstance(found, Against) else found.mix
