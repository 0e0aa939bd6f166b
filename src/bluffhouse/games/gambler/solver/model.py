"""The solver for Gambler × Gamble!, in terms of views and moves."""

import math
import random
from collections.abc import Hashable, Mapping
from functools import partial

import numpy as np
from cachetools import LRUCache, cached

from bluffhouse.core import Move, Seat
from bluffhouse.core.playout import Policy
from bluffhouse.games.gambler import kernel as rules
from bluffhouse.games.gambler.rules import Gambler, GamblerResult, GamblerState, GamblerView
from bluffhouse.games.gambler.solver import draft, features, risks, selfplay, traits
from bluffhouse.games.gambler.solver.best_response import GamblerBestResponse
from bluffhouse.games.gambler.solver.choices import successor_probabilities
from bluffhouse.games.gambler.solver.deep_responses import CautiousResponse, WholeGameResponse
from bluffhouse.games.gambler.solver.exploit import Exploiter
from bluffhouse.games.gambler.solver.search import Search, SearchSettings
from bluffhouse.games.gambler.solver.solutions import SMOOTH, Solutions
from bluffhouse.solver.jit import Floats
from bluffhouse.solver.model import Advice, Caution, Critic, Model, TrainingIteration, win_shares
from bluffhouse.solver.network import Network
from bluffhouse.solver.opponent import OpponentModels, Routine, TraitPolicies
from bluffhouse.solver.rollouts import Successors
from bluffhouse.solver.weights_folder import NEWEST

# Training, at an effort of 1.
ITERATIONS = 80
POSITIONS_PER_ITERATION = 60_000  # On average.
USES_PER_POSITION = 4


class GamblerModel(Model[Gambler, GamblerState, GamblerView]):
    """The solver for Gambler. A step is the draft, a round's fate cards with the nudge, or an action."""

    tolerances = (math.inf, 0.0007, 0.0002)
    error_correlation = 0.2
    max_steps = 1500
    questions = traits.QUESTIONS
    unnamed_traits = traits.UNNAMED_TRAITS
    traits = traits.TRAITS
    # A foreseen card costs dearly here. And readers see each other's bold moves as mistakes, and so would
    # raise each other's stakes if they kept no winnings.
    caution = Caution(
        price_of_risk=0.25, winnings_kept=0.12, advance_among_experts=0.2, advance_against_others=0
    )
    positions_per_task = 24_000

    def __init__(self, game: Gambler, networks: Mapping[int, Network], version: int = NEWEST) -> None:
        """Make the solver of one version of the expert, with the network for the game's table size."""
        super().__init__(game, networks, version)
        self.settings = rules.settings_of(game.rules)
        self._network = networks[game.players]
        self.solutions = Solutions(game, self._network, version)

    def advise(self, view: GamblerView) -> Advice:
        """Return the expert's mix, values and beliefs for a pick, a fate card, a nudge or an action."""
        assert view.seat is not None
        moves = view.legal_moves
        beliefs = {}
        if view.phase == "action":
            step, _ = self.solutions.step(view)
            rows = step["successor_of"][[*map(rules.code, moves)]]
            values = step["successor_wins"][rows, view.seat].tolist()
        else:
            values = [self.successors(view, move).value_to(view.seat) for move in moves]
            opened = view.cards[view.leader]
            if opened is not None:
                beliefs = self.solutions.hidden_cards(view, opened)
        return Advice(self.solutions.mix(view), dict(zip(moves, values, strict=True)), beliefs)

    def estimate(self, view: GamblerView) -> Floats:
        """Return each seat's chance to win by the network alone, or in the draft by the draft's solution."""
        if view.is_over:
            return win_shares(view)
        if view.phase == "draft":
            drafts = self.successors(view)
            return np.array(drafts.probabilities @ drafts.wins)
        return self.solutions.estimate(view)

    def successors(self, view: GamblerView, move: Move | None = None) -> Successors:
        """Return the positions in which experts can end the view's step, after any legal move of its seat.

        A successor's kind is the number that comes, or 0 for a fumble. `pieces.NUDGED` is added after a
        nudge, whose coin can decide who wins. After a given action, the successors are those of the next
        round's cards.
        """
        if view.phase == "draft":
            picks = [made.number for _, made in view.history]
            return self.solutions.drafts_after([*picks, move.number] if move else picks)
        step, successors = self.solutions.step(view)
        if view.phase == "action":
            if not move:
                return successors
            return self.successors_of(successors.position(step["successor_of"][rules.code(move)]))
        known = [
            (seat, {Move(f"fate {card}"): 1.0}) for seat, card in enumerate(view.cards) if card is not None
        ]
        if move and view.seat is not None:
            known.append((view.seat, {move: 1.0}))
        return successors._replace(probabilities=successor_probabilities(step, view, known))

    def successors_of(self, position: Hashable) -> Successors:
        """Return the positions in which experts can end the step that a position begins."""
        return self.solutions.successors_of(position)

    def best_response(self, view: GamblerView, opponents: OpponentModels) -> GamblerBestResponse:
        """Return the best play of the view's seat against opponent models, until the cards are next shown."""
        return GamblerBestResponse(self, self.solutions, view, opponents)

    def whole_game_response(self, view: GamblerView, opponents: OpponentModels) -> WholeGameResponse:
        """Return the best play of the view's seat, if the others keep to their models until the game ends."""
        return WholeGameResponse(self, self.solutions, view, opponents)

    def cautious_response(self, view: GamblerView, opponents: OpponentModels) -> CautiousResponse:
        """Return the best play of the view's seat in this step, if experts play on from its end."""
        return CautiousResponse(self, self.solutions, view, opponents)

    def rivals_replies(self, view: GamblerView, opponents: OpponentModels) -> dict[Seat, Floats]:
        """Return each rival's chance to win among experts, as [its reply, the seat's legal move].

        Only a face-down card or a nudge can be met by a reply that it does not see.
        """
        if view.phase in risks.HIDDEN_PHASES:
            return risks.replies(self.solutions, view, self.best_response(view, opponents).hidden_choices)
        wins = risks.wins_after_open_moves(self.solutions, view)
        return {seat: wins[None, :, seat] for seat in view.game.seats if seat != view.seat}

    @cached(LRUCache(512), key=lambda self, view: (self.identity, view))
    def trait_policies(self, view: GamblerView) -> TraitPolicies:
        """Return what each trait would do in a view. It is cached, since a best response asks often."""
        return traits.policies(view, self.solutions)

    def gains(self, view: GamblerView, move: Move, shown: GamblerResult | None) -> tuple[float, ...]:
        """Return what a move gained each seat. A hidden move is judged by the others' as they were shown."""
        if shown and view.phase in risks.HIDDEN_PHASES:
            wins = risks.wins_in_hindsight(self.solutions, view, shown)
        else:
            wins = risks.wins_after_open_moves(self.solutions, view)
        mix = self.solutions.mix(view)
        usual = [mix.get(each, 0) for each in view.legal_moves] @ wins
        return tuple((wins[view.legal_moves.index(move)] - usual).tolist())

    def routine_moves(self, view: GamblerView) -> dict[Routine, Move]:
        """Return the fate card of each routine: the 0, each other card by its number, and the highest."""
        if view.phase not in ("lead", "follow"):
            return {}
        lowest, *others = view.legal_moves
        by_number = {Routine("repeat", card.number): card for card in others}
        return {Routine("low"): lowest, **by_number, Routine("high"): view.legal_moves[-1]}

    def decision_kind(self, view: GamblerView) -> str:
        """Return the kind of decision that the view's seat owes, which in this game is the phase."""
        return view.phase

    def possible_hidden_cards(self, view: GamblerView, seat: Seat) -> tuple[int, ...]:
        """Return the fate cards that a follower may have face down, once the open card is laid."""
        return view.fates[seat] if seat != view.leader and view.phase in ("follow", "nudge") else ()

    def best_response_gain(self, state: GamblerState, seat: Seat, policy: Policy, max_nodes: int) -> float:
        """Return what a seat gains in one round by its best moves against a policy. No round is too large."""
        return Exploiter(self.solutions, state, seat, policy, lambda wins: wins).gain()

    def play_best_response(
        self, state: GamblerState, seat: Seat, policy: Policy, critic: Critic, source: random.Random
    ) -> tuple[GamblerState, float]:
        """Play one round with a seat responding to a policy. Return the next state, and the seat's luck."""
        return Exploiter(self.solutions, state, seat, policy, critic).play(source)

    @staticmethod
    def blank_networks(players: int) -> list[Network]:
        """Return all-zero networks in the shapes of `expert-v0` and of `expert-v1`."""
        coarse, fine = features.widths(players)
        shapes = (coarse, 128, 128, 96, 64, players), (fine, 320, 256, 128, 64, players)
        return [*map(Network.zeros, shapes)]

    def training_schedule(self, effort: float) -> list[TrainingIteration]:
        """Return the iterations of fitted value iteration, which grow while their learning rate falls.

        Each fits the network to the positions of several iterations, which damps oscillation.
        """
        iterations = []
        for progress in np.linspace(0, 1, max(2, round(ITERATIONS * effort**0.5))).tolist():
            positions = max(1, round(POSITIONS_PER_ITERATION * effort**0.5 * (0.2 + 1.6 * progress)))
            replay_size = round(positions * (1.5 + 3 * progress**2))
            batch_size = min(max(positions // 40, 512), 4096)
            batches = 12 + USES_PER_POSITION * (replay_size if progress == 1 else positions) // batch_size
            learning_rate = 0.015 * (1.15 - progress)
            iterations.append(TrainingIteration(positions, replay_size, batches, learning_rate, batch_size))
        return iterations

    def training_examples(
        self, iteration: int, count: int, source: np.random.Generator
    ) -> tuple[Floats, Floats]:
        """Return `count` states from self-play as rows, and target win chances from the next leader on."""
        search = Search(self.settings, self._network, self.game.players, SearchSettings(SMOOTH, SMOOTH))
        _, starts = draft.outcomes(self.game)
        states, wins = selfplay.play(partial(search.solve, level=1), starts, count, source)
        order = (features.first_seat(states)[:, None] + self.game.seats) % self.game.players
        return states.view(np.int16).reshape(count, -1).astype(np.float16), np.take_along_axis(wins, order, 1)

    def features(self, positions: Floats) -> Floats:
        """Return the network's inputs for rows of states that `training_examples` gave."""
        states = positions.astype(np.int16).view(rules.STATE)[:, 0]
        return features.of_states(states, self.settings, len(self._network.main[0]) - 1)
