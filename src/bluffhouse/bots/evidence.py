"""What each decision shows about its player, once the cards of its round are shown."""

from collections.abc import Collection, Mapping
from itertools import accumulate
from operator import attrgetter
from typing import TYPE_CHECKING, NamedTuple

from cachetools import LRUCache, cached

from bluffhouse import solver
from bluffhouse.core import Move, Seat, State, View
from bluffhouse.records import Record
from bluffhouse.solver.opponent import SOLVER, Mix

if TYPE_CHECKING:
    from bluffhouse.solver.model import Model

GAMES_KEPT, MAX_KEPT_BYTES = 128, 10_000_000
TELLING = 0.1  # A trait's sign is any move that it makes this much more often than the solver.


class Sign(NamedTuple):
    trait: str
    chance: float  # That the trait would make the move that was made.
    expected: float | None  # That the solver would show the trait's sign, if it has one here.
    is_shown: bool


class ObservedDecision(NamedTuple):
    round: int
    kind: str
    signs: tuple[Sign, ...]


class PlayerHistory(NamedTuple):
    """What is known of a player, besides the game in play."""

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
    settled = view.replay(view.first_hidden()).settled
    shown = view.history[: max(settled, view.last_round.moves if view.last_round else 0)]
    seen = _of_game(solver.load(view.game), Record(view.game, shown, position=view.origin), seat)
    return tuple([each for each in seen if each.round not in aided_rounds])


@cached(LRUCache(GAMES_KEPT), key=lambda model, record, seat: (model.identity, record, seat))
def _of_game(model: "Model", record: Record, seat: Seat) -> tuple[ObservedDecision, ...]:
    states = accumulate(record.moves, lambda state, played: state.play(*played), initial=record.start)
    own = ((state, move) for state, (mover, move) in zip(states, record.moves, strict=False) if mover == seat)
    return tuple(filter(None, (_of_move(model, state, seat, move).sighting for state, move in own)))


class _Kept(NamedTuple):
    """An entry of a cache, and how much memory it holds. Its key has the whole history of a game."""

    sighting: ObservedDecision | None
    nbytes: int


@cached(
    LRUCache(MAX_KEPT_BYTES, getsizeof=attrgetter("nbytes")),
    key=lambda model, state, seat, move: (model.identity, state, seat, move),
)
def _of_move(model: "Model", state: State, seat: Seat, move: Move) -> _Kept:
    found = signs(view := state.view(seat), move)
    sighting = ObservedDecision(view.round, model.kind_of(view), found) if found else None
    return _Kept(sighting, 2500 + 8 * len(state.history))


def signs(view: View, move: Move) -> tuple[Sign, ...]:
    model = solver.load(view.game)
    if len(view.legal_moves) < 2 or model.kind_of(view) not in model.traits:
        return ()

    def by_sort(mix: Mix, trait: str | None = None) -> dict[str, float]:
        chances: dict[str, float] = {}
        for each, chance in mix.items():
            sort = model.sort_of(view, each, trait)
            chances[sort] = chances.get(sort, 0) + chance
        return chances

    mixes, found = model.trait_policies(view).mixes, []
    for trait, mix in mixes.items():
        usual, urged = by_sort(mixes[SOLVER], trait), by_sort(mix, trait)
        sorts = [sort for sort, chance in urged.items() if chance > usual.get(sort, 0) + TELLING]
        expected = sum(usual.get(sort, 0) for sort in sorts) if sorts else None
        chance = by_sort(mix).get(model.sort_of(view, move), 0)
        found.append(Sign(trait, chance, expected, model.sort_of(view, move, trait) in sorts))
    return tuple(found)
