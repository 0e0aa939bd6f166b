"""What each decision shows about its player, once the cards of its round are shown."""

from collections.abc import Collection, Mapping
from operator import attrgetter
from typing import TYPE_CHECKING, NamedTuple

from cachetools import LRUCache, cached

from bluffhouse import solver
from bluffhouse.core import Move, Result, Seat, State, View
from bluffhouse.records import Record
from bluffhouse.solver.opponent import SOLVER, Mix, Routine

if TYPE_CHECKING:
    from bluffhouse.solver.model import Model

GAMES_KEPT = 128
MAX_KEPT_BYTES = 10_000_000
MIN_SIGN_EXCESS = 0.1  # A move is a *sign* of a trait if the trait makes it this much more than the solver.


class TraitEvidence(NamedTuple):
    """What one move says about one trait."""

    trait: str
    likelihood: float  # The chance that the trait would make the move that was made.
    solver_rate: float | None  # The chance that the solver would show a sign of it, if it has one here.
    is_shown: bool  # Whether the move was a sign of the trait.


class RoutineEvidence(NamedTuple):
    """Whether one move kept to one routine, and how likely that was for a player who has no such habit."""

    routine: Routine
    is_kept: bool
    solver_rate: float  # The chance that the solver would have made the routine's move.
    random_rate: float  # The same, for one who picks any legal move.


class ObservedDecision(NamedTuple):
    """One decision of a player, with what it says about each trait and each routine."""

    round: int
    kind: str
    evidence: tuple[TraitEvidence, ...]
    routines: tuple[RoutineEvidence, ...]
    answers: tuple[int, ...]  # To the game's questions about the situation.
    seat: Seat
    gains: tuple[float, ...]  # By seat: the chance to win that the move gained it, beside the expert's mix.
    mistake: float  # The chance to win that the move would cost its player among experts, on average.


class PlayerHistory(NamedTuple):
    """What is known of a player, besides the moves of the game in play."""

    decisions: tuple[ObservedDecision, ...] = ()  # From earlier games, the oldest first.
    aided_rounds: tuple[int, ...] = ()  # Rounds of this game in which a stand-in or a hint chose for them.
    truths: int = 0  # Of their claims about a face-down card.
    lies: int = 0
    claim: int | None = None  # The card that they name in this round.


Memory = Mapping[Seat, PlayerHistory]
NO_HISTORY = PlayerHistory()


def observed_decisions(
    view: View, seat: Seat, aided_rounds: Collection[int] = ()
) -> tuple[ObservedDecision, ...]:
    """Return a seat's decisions in the view's game whose cards have been shown, but for the aided rounds."""
    settled = view.replay(view.first_hidden()).settled
    shown = view.history[: max(settled, view.last_round.moves if view.last_round else 0)]
    seen = _observe_game(solver.load(view.game), Record(view.game, shown, position=view.origin), seat)
    return tuple([each for each in seen if each.round not in aided_rounds])


@cached(LRUCache(GAMES_KEPT), key=lambda model, record, seat: (model.identity, record, seat))
def _observe_game(model: "Model", record: Record, seat: Seat) -> tuple[ObservedDecision, ...]:
    """Replay a record, and return each decision of one seat that says something about its traits."""
    states = [*record.states()]
    results = {state.last_round.round: state.last_round for state in states if state.last_round}
    found = []
    for state, (mover, move) in zip(states, record.moves, strict=False):
        if mover == seat:
            decision = _observe_move(model, state, seat, move, results.get(state.round)).decision
            if decision:
                found.append(decision)
    return tuple(found)


class _CacheEntry(NamedTuple):
    """An observed move in the cache, and how much memory it holds. Its key has a game's whole history."""

    decision: ObservedDecision | None
    nbytes: int


@cached(
    LRUCache(MAX_KEPT_BYTES, getsizeof=attrgetter("nbytes")),
    key=lambda model, state, seat, move, shown: (model.identity, state, seat, move, shown),
)
def _observe_move(model: "Model", state: State, seat: Seat, move: Move, shown: Result | None) -> _CacheEntry:
    """Work out what one move says about its player's traits, and wrap that for the cache."""
    return _CacheEntry(observe(state.view(seat), move, shown), 3000 + 8 * len(state.history))


def observe(view: View, move: Move, shown: Result | None = None) -> ObservedDecision | None:
    """Return what a move says about its player, given how its round ended. A forced move says nothing."""
    model = solver.load(view.game)
    kind = model.decision_kind(view)
    if len(view.legal_moves) < 2 or kind not in model.traits:
        return None
    _, mixes, answers = model.trait_policies(view)
    routines = tuple(
        RoutineEvidence(routine, move == own, mixes[SOLVER].get(own, 0), 1 / len(view.legal_moves))
        for routine, own in model.routine_moves(view).items()
    )
    evidence = _trait_evidence(model, view, move, mixes)
    assert view.seat is not None
    gains, mistake = model.gains(view, move, shown), model.advise(view).loss(move)
    return ObservedDecision(view.round, kind, evidence, routines, answers, view.seat, gains, mistake)


def _trait_evidence(
    model: "Model", view: View, move: Move, mixes: Mapping[str, Mix]
) -> tuple[TraitEvidence, ...]:
    """Return what a move says about each trait, given what each trait would have done."""

    def by_class(mix: Mix, trait: str | None = None) -> dict[str, float]:
        """Add up the chances in a mix for each class of move, such as "big bets"."""
        chances: dict[str, float] = {}
        for each, chance in mix.items():
            name = model.move_class(view, each, trait)
            chances[name] = chances.get(name, 0) + chance
        return chances

    found = []
    for trait, mix in mixes.items():
        usual = by_class(mixes[SOLVER], trait)
        own = by_class(mix, trait)
        signs = [name for name, chance in own.items() if chance > usual.get(name, 0) + MIN_SIGN_EXCESS]
        solver_rate = sum(usual.get(name, 0) for name in signs) if signs else None
        likelihood = by_class(mix).get(model.move_class(view, move), 0)
        is_shown = model.move_class(view, move, trait) in signs
        found.append(TraitEvidence(trait, likelihood, solver_rate, is_shown))
    return tuple(found)
