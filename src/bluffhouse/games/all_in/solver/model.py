"""The solver for All In, in terms of views and moves."""

import math
import random
from collections.abc import Sequence

import numpy as np

from bluffhouse.core import Move, Seat
from bluffhouse.core.playout import Policy
from bluffhouse.games.all_in.rules import AllIn, AllInResult, AllInState, AllInView
from bluffhouse.games.all_in.rules.pieces import playable
from bluffhouse.games.all_in.solver import cache, cfr, features, risks, traits
from bluffhouse.games.all_in.solver.best_response import AllInBestResponse
from bluffhouse.games.all_in.solver.critic import FavouredPosition, favouring
from bluffhouse.games.all_in.solver.exploit import Exploiter
from bluffhouse.games.all_in.solver.position import (
    Position,
    beliefs_of,
    bets_of,
    code,
    position_of,
    random_position,
    seats_of,
)
from bluffhouse.games.all_in.solver.round import (
    DICE,
    MORE_PLAYERS,
    TRAINING,
    TWO_PLAYERS,
    VERSION_0,
    BettingNode,
    RoundSolver,
)
from bluffhouse.games.all_in.solver.rules_of_thumb import Solvers
from bluffhouse.games.all_in.solver.successors import NO_HERO, Line, SeatedPosition, successors_after
from bluffhouse.games.all_in.solver.traits import UNNAMED_TRAITS
from bluffhouse.games.all_in.solver.whole_game import WholeGameResponse
from bluffhouse.solver.jit import Floats
from bluffhouse.solver.model import Advice, Caution, Critic, Model, TrainingIteration, win_shares
from bluffhouse.solver.network import Network
from bluffhouse.solver.opponent import ERRATIC, ORDINARY, SOLVER, Mix, OpponentModels, Routine, TraitPolicies
from bluffhouse.solver.rollouts import Successors

FACTORS = 16  # The length of the vectors in which the network's two towers meet.
BIG_RAISE, HUGE_RAISE = 0.6, 1.5  # In pots. The largest raise that is allowed is big too.
LAST_ROUND_POSITIONS = {2: 34_000, 3: 34_000, 4: 18_000}  # To train on, by the number of players.


class AllInModel(Model[AllIn, AllInState, AllInView]):
    """The solver for All In. A step is one round."""

    tolerances = (math.inf, 0.008, 0.004)
    error_correlation = 0.5
    max_steps = 12
    traits = traits.TRAITS
    unnamed_traits = UNNAMED_TRAITS
    # Gains come in many small steps here. And what a rival seems to win back is mostly the luck of the cards,
    # which the advances have to cover.
    caution = Caution(
        price_of_risk=0.01, winnings_kept=0, advance_among_experts=0.4, advance_against_others=0.2
    )
    positions_per_task = 50
    needs_smaller_tables = True

    def round_solver(self, position: Position) -> RoundSolver:
        """Return the solver of the round that a position begins, with this version's settings."""
        if self.version == 0:
            settings = VERSION_0
        else:
            settings = TWO_PLAYERS if len(position.points) == 2 else MORE_PLAYERS
        rounds, key = cache.rounds(), (self.identity, position)
        solver: RoundSolver | None = rounds.get(key)
        if solver is None:
            solver = rounds[key] = RoundSolver(position, self.networks, settings, cache.shared(self.identity))
        return solver

    def betting_node(self, view: AllInView) -> BettingNode:
        """Return the view's place in the solution of its round's betting."""
        solver = self.round_solver(position_of(view))
        return solver.node_after(view.dice, solver.roll_row(view.dice, sum(view.roll)), _bet_codes(view))

    def advise(self, view: AllInView) -> Advice:
        """Return the expert's mix, values and beliefs for choosing the dice, a card or a betting move."""
        solver = self.round_solver(position_of(view))
        place = seats_of(view).index(view.seat)
        moves = view.legal_moves
        if view.phase == "dice":
            return _advice(moves, solver.dice_mix(), solver.dice_values, {})
        if view.phase == "card":
            blueprint = solver.blueprint(view.dice)
            cards = [move.number for move in moves]
            mix = blueprint.played_cards[place, cards]
            mix[mix <= 2 * cfr.FLOOR] = 0  # The floor is there to be answered, not to be played.
            values = blueprint.by_card(blueprint.best)[place, cards]
            return _advice(moves, mix, values, beliefs_of(view, blueprint.played_cards))
        node = self.betting_node(view)
        children = node.children
        moves = tuple([move for move in moves if code(move) in children])
        rows = [children[code(move)] for move in moves]
        mix = node.solution.strategy[node.roll, rows, view.card]
        values = node.solution.best[node.roll, rows, view.card] / node.rivals_reach(place)
        return _advice(moves, mix, values, beliefs_of(view, node.reach))

    def estimate(self, view: AllInView) -> Floats:
        """Return each seat's chance to win as the view's round began, by the network alone."""
        if view.is_over:
            return win_shares(view)
        chances = np.zeros(view.game.players)
        chances[list(seats_of(view))] = self.networks[len(view.living)](_features(position_of(view)))[0]
        return chances

    def successors(self, view: AllInView, move: Move | None = None) -> Successors:
        """Return the positions in which experts can end the view's round, after any move of its seat."""
        solver, seats = self.round_solver(position_of(view)), seats_of(view)
        if view.phase == "dice" and not move:
            return self.successors_of(SeatedPosition(solver.position, seats))
        if view.phase == "bet":
            bets = (*_bet_codes(view), code(move)) if move else _bet_codes(view)
            roll = solver.roll_row(view.dice, sum(view.roll))
            line = Line(view.dice, {roll: 1.0}, bets, self.betting_node(view).reach)
        else:
            line = _before_cards(solver, move.number if move and move.verb == "dice" else view.dice, 1.0)
        hero = seats.index(view.seat) if view.seat in seats else NO_HERO
        card = move.number if move and move.verb == "card" else view.card
        if card:
            line.ranges[hero] = np.arange(line.ranges.shape[1]) == card
        return successors_after(solver, seats, self.game.players, [line], hero)

    def successors_of(self, position: SeatedPosition | FavouredPosition) -> Successors:
        """Return the positions in which experts can end the round that a position begins."""
        if isinstance(position, FavouredPosition):
            return favouring(self.successors_of(position.seated), position.seat, position.rescue_chance)
        solver = self.round_solver(position.position)
        mix = zip(DICE, solver.dice_mix().tolist(), strict=True)
        lines = [_before_cards(solver, dice, chance) for dice, chance in mix if chance]
        return successors_after(solver, position.seats, self.game.players, lines)

    def best_response(self, view: AllInView, opponents: OpponentModels) -> AllInBestResponse:
        """Return the best play of the view's seat against opponent models, for the rest of the round."""
        return AllInBestResponse(self, self.round_solver(position_of(view)), view, opponents)

    def whole_game_response(self, view: AllInView, opponents: OpponentModels) -> AllInBestResponse:
        """Return the best play of the view's seat, if the others play as modelled until the game ends."""
        if view.seat not in view.living:
            return self.best_response(view, opponents)
        return WholeGameResponse(Solvers(self, self.round_solver), view, opponents)

    def trait_policies(self, view: AllInView) -> TraitPolicies:
        """Return what each trait would do in a view. No trait has a say in the choice of dice."""
        kind = self.decision_kind(view)
        mixes = {SOLVER: self.advise(view).mix}
        if view.phase == "card":
            mixes |= traits.card_policies(view)
        elif view.phase == "bet":
            solver, node = self.round_solver(position_of(view)), self.betting_node(view)
            betting = traits.BettingMoves(solver, seats_of(view), view.dice, node, [node.roll], False)
            moves = [move for move in view.legal_moves if code(move) in node.children]
            for trait in (*self.traits[kind], ORDINARY, ERRATIC):
                mixes[trait] = _mix(moves, betting.policy(trait)[0, :, view.card])
        return TraitPolicies(kind, mixes)

    def rivals_replies(self, view: AllInView, opponents: OpponentModels) -> dict[Seat, Floats]:
        """Return an estimate of what each rival gains, as [the move that they expect, the seat's move]."""
        return risks.replies(view, self.advise(view), self.successors(view))

    def gains(self, view: AllInView, move: Move, shown: AllInResult | None) -> tuple[float, ...]:
        """Return what a card or a bet gained each seat, by the cards as shown. Rivals share the cost."""
        gains = [0.0] * view.game.players
        if shown:
            values = risks.values_in_hindsight(self.round_solver(position_of(view)), view, shown)
            usual = sum(chance * values[each] for each, chance in self.advise(view).mix.items())
            own, rivals = values[move] - usual, len(view.living) - 1
            for seat in view.living:
                gains[seat] = own if seat == view.seat else -own / rivals
        return tuple(gains)

    def routine_moves(self, view: AllInView) -> dict[Routine, Move]:
        """Return the move of each routine: the lowest card and the highest, or a fold to a bet."""
        if view.phase == "card":
            return {Routine("low"): view.legal_moves[0], Routine("high"): view.legal_moves[-1]}
        return {Routine("fold"): move for move in view.legal_moves if move == "fold"}

    def decision_kind(self, view: AllInView) -> str:
        """Return `dice`, `card`, `open` for a betting move before any bet, or `reply` for one after."""
        if view.phase != "bet":
            return view.phase
        return "reply" if view.level else "open"

    def possible_hidden_cards(self, view: AllInView, seat: Seat) -> tuple[int, ...]:
        """Return the cards that a seat may lay with the chosen dice, or none before they are chosen."""
        return playable(view.hands[seat], view.dice) if view.dice else ()

    def move_class(self, view: AllInView, move: Move, trait: str | None = None) -> str:
        """Return `raise`, `big` or `huge` for a bet by its size, and any other move as it is.

        The least that the leader must open with is no raise. To most traits, all raises are alike.
        """
        if move.verb != "bet" or move == view.legal_moves[0]:
            return move
        pots = (move.number - view.level) / view.pot
        is_big = pots >= BIG_RAISE or move == view.legal_moves[-1]
        if not is_big or trait not in (None, *traits.POT_BETTING_TRAITS):
            return "raise"
        return "huge" if pots > HUGE_RAISE and not trait else "big"

    def best_response_gain(self, state: AllInState, seat: Seat, policy: Policy, max_nodes: int) -> float:
        """Return what a seat gains in one round by the best of all dice, cards and bets against a policy."""
        return self._exploiter(state, seat, policy).gain(max_nodes)

    def play_best_response(
        self, state: AllInState, seat: Seat, policy: Policy, critic: Critic, source: random.Random
    ) -> tuple[AllInState, float]:
        """Play one round with a seat responding to a policy. Return the next state, and the seat's luck."""
        return self._exploiter(state, seat, policy).play(critic, source)

    def _exploiter(self, state: AllInState, seat: Seat, policy: Policy) -> Exploiter:
        """Return the exact responder to a policy, for one seat in the round that a state begins."""
        return Exploiter(self.round_solver(position_of(state.view(None))), state, seat, policy)

    @staticmethod
    def blank_networks(players: int) -> list[Network]:
        """Return an all-zero network of the one shape that weights for All In have."""
        chips, hands = features.widths(players)
        return [Network.zeros((chips, 96, 96, players * FACTORS), (hands, 64, 48, FACTORS - 1))]

    def training_schedule(self, effort: float) -> list[TrainingIteration]:
        """Return one training iteration for each round, backward from the last.

        Late rounds are quick to solve and hard to fit, so they get the most positions.
        """
        iterations, seen = [], 0
        for left in range(1, self.game.rules.rounds + 1):
            positions = max(1, round(effort * LAST_ROUND_POSITIONS[self.game.players] / left**1.2))
            seen += positions
            iterations.append(TrainingIteration(positions, seen, batches=20 + seen // 60, learning_rate=0.02))
        return iterations

    def training_examples(
        self, iteration: int, count: int, source: np.random.Generator
    ) -> tuple[Floats, Floats]:
        """Solve `count` random positions of an iteration's round. Return their features and win chances."""
        round_number = self.game.rules.rounds - iteration
        positions = [random_position(self.game, round_number, source) for _ in range(count)]
        chances = [RoundSolver(position, self.networks, TRAINING).win_chances() for position in positions]
        return np.concatenate([*map(_features, positions)]), np.array(chances, np.float32)


def _bet_codes(view: AllInView) -> tuple[int, ...]:
    """Return the betting moves of the view's round so far, as the compiled rules have them."""
    return tuple(map(code, bets_of(view)))


def _before_cards(solver: RoundSolver, dice: int, chance: float) -> Line:
    """Return the line in which a number of dice is chosen with some chance, and experts then lay cards."""
    blueprint = solver.blueprint(dice)
    rolls = dict(enumerate((chance * blueprint.chances).tolist()))
    return Line(dice, rolls, (), blueprint.played_cards.copy())


def _features(position: Position) -> Floats:
    """Return the network's inputs for one position, as an array of one row."""
    pots, points = np.array([position.pot]), np.array([position.points])
    chips = features.of_chips(position.round, position.rounds, pots, points)
    hands = features.of_hands(np.array([position.hands]), position.rounds_after + 1)
    return np.concatenate([chips, hands], axis=1)


def _mix(moves: Sequence[Move], weights: Floats) -> Mix:
    """Return the probability of each move whose weight is not zero."""
    listed = weights.tolist()
    total = sum(listed)
    return {move: weight / total for move, weight in zip(moves, listed, strict=True) if weight}


def _advice(
    moves: tuple[Move, ...], mix: Floats, values: Floats, beliefs: dict[Seat, dict[int, float]]
) -> Advice:
    """Return `Advice` from arrays that have a weight and a value for each of the moves."""
    return Advice(_mix(moves, mix), dict(zip(moves, values.tolist(), strict=True)), beliefs)
