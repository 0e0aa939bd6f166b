"""The solver for All In, in terms of views and moves."""

import math
import random
from collections.abc import Sequence

import numpy as np
from cachetools import LRUCache, cached

from bluffhouse.core import Move, Seat
from bluffhouse.core.playout import Policy
from bluffhouse.games.all_in.rules import AllIn, AllInState, AllInView
from bluffhouse.games.all_in.rules.pieces import playable
from bluffhouse.games.all_in.solver import cache, cfr, features, traits
from bluffhouse.games.all_in.solver.answer import AllInAnswer
from bluffhouse.games.all_in.solver.ends import Line, Seated, ends_of
from bluffhouse.games.all_in.solver.position import (
    Position,
    bets_of,
    code,
    position_of,
    random_position,
    seats_of,
)
from bluffhouse.games.all_in.solver.response import Responder
from bluffhouse.games.all_in.solver.round import CROWDED, DICE, DUEL, PLAYING, TRAINING, Round, Spot
from bluffhouse.solver.jit import Floats
from bluffhouse.solver.model import Advice, Critic, Model, TrainingIteration, shares
from bluffhouse.solver.network import Network
from bluffhouse.solver.opponent import ERRATIC, SOLVER, Mix, OpponentModels, TraitPolicies
from bluffhouse.solver.rollouts import Successors

FACTORS = 16
ROUNDS_KEPT = 32  # Each takes about 200 kB, besides its solutions.
BIG, HUGE = 0.6, 1.5  # Raises, in pots. The largest that is allowed is big too.
POSITIONS = {2: 34_000, 3: 34_000, 4: 18_000}  # In the first lesson, by the number of players.


class AllInModel(Model[AllIn, AllInState, AllInView]):
    chunk = 50
    needs_smaller_tables = True
    tolerances, alike = (math.inf, 0.008, 0.004), 0.5
    max_steps = 12
    traits, caution = traits.TRAITS, 0.001

    @cached(LRUCache(ROUNDS_KEPT), key=lambda self, position: (self.identity, position))
    def round(self, position: Position) -> Round:
        budget = (CROWDED if len(position.points) > 2 else DUEL) if self.version else PLAYING
        return Round(position, self.networks, budget, cache.shared(self.identity))

    def advise(self, view: AllInView) -> Advice:
        solver, seats = self.round(position_of(view)), seats_of(view)
        seat, moves = seats.index(view.seat), view.legal_moves
        if view.phase == "dice":
            return _advice(moves, solver.dice_mix(), solver.dice_values, {})
        if view.phase == "card":
            plan, cards = solver.plan(view.dice), [move.number for move in moves]
            values, beliefs = plan.by_card(plan.best)[seat, cards], self.beliefs(view, plan.played_cards)
            mix = plan.played_cards[seat, cards]  # The floor is there to be answered, not to be played.
            return _advice(moves, mix * (mix > 2 * cfr.FLOOR), values, beliefs)
        spot = self.spot(view)
        solution, children = spot.solution, spot.children
        moves = tuple([move for move in moves if code(move) in children])
        nodes = [children[code(move)] for move in moves]
        mix = solution.strategy[spot.roll, nodes, view.card]
        values = solution.best[spot.roll, nodes, view.card] / spot.rivals_reach(seat)
        return _advice(moves, mix, values, self.beliefs(view, spot.reach))

    def spot(self, view: AllInView) -> Spot:
        """The solution of the betting as the view has it."""
        solver = self.round(position_of(view))
        return solver.spot(view.dice, solver.roll(view.dice, sum(view.roll)), _bets(view))

    def ends(self, view: AllInView, move: Move | None = None) -> Successors:
        solver, seats = self.round(position_of(view)), seats_of(view)
        if view.phase == "dice" and not move:
            return self.onward(Seated(solver.position, seats))
        card = move.number if move and move.verb == "card" else view.card
        if view.phase == "bet":
            bets = _bets(view) + ((code(move),) if move else ())
            line = Line(view.dice, {solver.roll(view.dice, sum(view.roll)): 1.0}, bets, self.spot(view).reach)
        else:
            line = _before_cards(solver, move.number if move and move.verb == "dice" else view.dice, 1.0)
        if card:
            line.ranges[seats.index(view.seat)] = np.arange(line.ranges.shape[1]) == card
        return ends_of(
            solver, seats, self.game.players, [line], seats.index(view.seat) if view.seat in seats else -1
        )

    def onward(self, position: Seated) -> Successors:
        solver = self.round(position.position)
        mix = zip(DICE, solver.dice_mix().tolist(), strict=True)
        lines = [_before_cards(solver, dice, share) for dice, share in mix if share]
        return ends_of(solver, position.seats, self.game.players, lines)

    def answer(self, view: AllInView, rivals: OpponentModels) -> AllInAnswer:
        return AllInAnswer(self, view, rivals)

    def trait_policies(self, view: AllInView) -> TraitPolicies:
        usual = {SOLVER: self.advise(view).mix}
        if view.phase != "bet":
            return TraitPolicies(view.phase, usual | (traits.card_urges(view) if view.dice else {}))
        kind, spot = self.kind_of(view), self.spot(view)
        branches = traits.Branches(
            self.round(position_of(view)), seats_of(view), view.dice, spot, [spot.roll], False
        )
        moves = [move for move in view.legal_moves if code(move) in spot.children]
        mixes = {
            trait: _mix(moves, branches.urge(trait)[0, :, view.card])
            for trait in (*self.traits[kind], ERRATIC)
        }
        return TraitPolicies(kind, usual | mixes)

    def kind_of(self, view: AllInView) -> str:
        return view.phase if view.phase != "bet" else "reply" if view.level else "open"

    def face_down(self, view: AllInView, seat: Seat) -> tuple[int, ...]:
        return playable(view.hands[seat], view.dice) if view.dice else ()

    def sort_of(self, view: AllInView, move: Move, trait: str | None = None) -> str:
        """The least that the leader must open with is no raise."""
        if move.verb != "bet" or move == view.legal_moves[0]:
            return move
        pots = (move.number - view.level) / view.pot
        if trait not in (None, *traits.BETS_BIG) or (pots < BIG and move != view.legal_moves[-1]):
            return "raise"
        return "huge" if pots > HUGE and not trait else "big"

    def beliefs(self, view: AllInView, reach: Floats) -> dict[Seat, dict[int, float]]:
        """From [seat, card] weights."""
        rows = zip(seats_of(view), (reach / reach.sum(1, keepdims=True)).tolist(), strict=True)
        return {
            seat: {card: chance for card, chance in enumerate(row) if chance}
            for seat, row in rows
            if seat != view.seat
        }

    def estimate(self, view: AllInView) -> Floats:
        if view.is_over:
            return shares(view)
        return _by_seat(view, self.networks[len(view.living)](_features(position_of(view)))[0])

    def gain(self, state: AllInState, seat: Seat, policy: Policy, most_nodes: int) -> float:
        return Responder(self.round(position_of(state.view(None))), state, seat, policy).gain(most_nodes)

    def exploit(
        self, state: AllInState, seat: Seat, policy: Policy, critic: Critic, source: random.Random
    ) -> tuple[AllInState, float]:
        return Responder(self.round(position_of(state.view(None))), state, seat, policy).play(critic, source)

    @staticmethod
    def blank_networks(players: int) -> list[Network]:
        chips, hands = features.widths(players)
        return [Network.zeros((chips, 96, 96, players * FACTORS), (hands, 64, 48, FACTORS - 1))]

    def training_schedule(self, effort: float) -> list[TrainingIteration]:
        """Backward from the last round. Late rounds are quick to solve and hard to fit, so they get most."""
        lessons, seen = [], 0
        for left in range(1, self.game.rules.rounds + 1):
            positions = max(1, round(effort * POSITIONS[self.game.players] / left**1.2))
            seen += positions
            lessons.append(TrainingIteration(positions, remembered=seen, batches=20 + seen // 60, rate=0.02))
        return lessons

    def examples(self, lesson: int, count: int, source: np.random.Generator) -> tuple[Floats, Floats]:
        positions = [
            random_position(self.game, self.game.rules.rounds - lesson, source) for _ in range(count)
        ]
        chances = [Round(position, self.networks, TRAINING).win_chances() for position in positions]
        return np.concatenate([*map(_features, positions)]), np.array(chances, np.float32)


def _bets(view: AllInView) -> tuple[int, ...]:
    return tuple(map(code, bets_of(view)))


def _before_cards(solver: Round, dice: int, chance: float) -> Line:
    plan = solver.plan(dice)
    return Line(dice, dict(enumerate((chance * plan.chances).tolist())), (), plan.played_cards.copy())


def _features(position: Position) -> Floats:
    pots, points = np.array([position.pot]), np.array([position.points])
    chips = features.of_chips(position.round, position.rounds, pots, points)
    hands = features.of_hands(np.array([position.hands]), position.rounds - position.round + 1)
    return np.concatenate([chips, hands], axis=1)


def _by_seat(view: AllInView, chances: Floats) -> Floats:
    spread = np.zeros(view.game.players)
    spread[list(seats_of(view))] = chances
    return spread


def _mix(moves: Sequence[Move], weights: Floats) -> Mix:
    total = sum(listed := weights.tolist())
    return {move: weight / total for move, weight in zip(moves, listed, strict=True) if weight}


def _advice(
    moves: tuple[Move, ...], mix: Floats, values: Floats, beliefs: dict[Seat, dict[int, float]]
) -> Advice:
    return Advice(_mix(moves, mix), dict(zip(moves, values.tolist(), strict=True)), beliefs)
