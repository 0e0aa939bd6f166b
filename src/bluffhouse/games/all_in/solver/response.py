"""The best response to a bot in one round of All In, found by asking the bot about every card.

A bot is taken to care about a roll only for which of the playable cards it lets count.
"""

import random
from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from bluffhouse.core import CHANCE, Move, Seat, draw, message, move
from bluffhouse.core.playout import Policy
from bluffhouse.games.all_in import kernel as rules
from bluffhouse.games.all_in.rules import AllInResult, AllInState
from bluffhouse.games.all_in.rules.pieces import rolls
from bluffhouse.games.all_in.solver import tree
from bluffhouse.games.all_in.solver.position import code, distinct_totals, seats_of
from bluffhouse.games.all_in.solver.round import Round
from bluffhouse.games.all_in.solver.solution import values_against
from bluffhouse.solver import simd
from bluffhouse.solver.jit import Floats
from bluffhouse.solver.model import Critic
from bluffhouse.solver.work import TooLarge


class Betting(NamedTuple):
    """The betting after one roll, as the bot really plays it."""

    tree: tree.Tree
    moves: dict[int, Move]  # By node.
    strategy: Floats  # [node, card]


class Responder:
    """One seat, the hero, against a policy for all the others. `state` is the start of a round."""

    def __init__(self, solver: Round, state: AllInState, seat: Seat, policy: Policy) -> None:
        self.solver, self.start, self.policy = solver, state, policy
        self.seats = seats_of(state.view(None))
        self.hero = self.seats.index(seat)

    def gain(self, most_nodes: int) -> float:
        """What the best of all legal dice, cards and bets adds to the bot's own play in the hero's seat."""
        announced = self.policy(self.start.view(self.seats[0]))
        choices = self.start.legal_moves(self.seats[0]) if self.hero == 0 else tuple(announced)
        played, best = np.array([self._dice_values(dice, most_nodes) for dice in choices]).T
        mix = np.array([announced.get(dice, 0) for dice in choices])
        return float((best.max() if self.hero == 0 else mix @ best) - mix @ played)

    def _dice_values(self, dice: Move, most_nodes: int) -> tuple[float, float]:
        state = self.start.play(self.seats[0], dice)
        mixes, by_card = self._mixes(state), np.zeros((2, simd.WIDTH))
        for roll, chance in self._distinct_rolls(dice.number).items():
            betting = self._explore(state, roll, mixes, lambda moves, depth: moves, most_nodes)
            table = self.solver.payoffs(betting.tree.points).wins(mixes)
            by_card += chance * np.array(_values(betting, roll, table, mixes))[:, self.hero]
        playable = self.solver.position.playable(dice.number)[self.hero] > 0
        return by_card[0] @ mixes[self.hero], by_card[1, playable].max()

    def _distinct_rolls(self, dice: int) -> dict[Move, float]:
        """One roll stands for all that let the same cards count."""
        distinct, first = distinct_totals(self.solver.position.playable(dice)), dict[int, Move]()
        chances = defaultdict[Move, float](float)
        for roll, chance in rolls(dice).items():
            chances[first.setdefault(distinct[min(sum(roll.numbers), rules.CARDS)], roll)] += chance
        return chances

    def play(self, critic: Critic, source: random.Random) -> tuple[AllInState, float]:
        """Play the round out. Also returns the hero's luck in it, which is zero on average.

        To be quick, the hero lays its card as if the bot bet like the solver, and has few bet sizes.
        """
        leader = self.seats[0]
        choices = (
            self.start.legal_moves(leader)
            if self.hero == 0
            else [draw(self.policy(self.start.view(leader)), source)]
        )
        outlooks = [self._outlook(self.start.play(leader, dice), critic) for dice in choices]
        _, card, state, mixes, by_total = max(outlooks, key=lambda outlook: outlook[0])
        roll = draw(rolls(state.dice), source)
        luck = by_total[sum(roll.numbers)]
        luck -= sum(chance * by_total[sum(other.numbers)] for other, chance in rolls(state.dice).items())
        betting = self._explore(
            state, roll, mixes * (np.arange(len(mixes)) != self.hero)[:, None], _few_sizes
        )
        payoffs = self.solver.payoffs(betting.tree.points)
        table = payoffs.aims(critic(payoffs.wins(mixes)))
        best = _values(betting, roll, table, mixes)[1]
        cards = [source.choices(range(simd.WIDTH), mix.tolist())[0] for mix in mixes]
        cards[self.hero] = card
        state, node, nodes = self._laying(state, cards).play(CHANCE, roll), tree.ROOT, betting.tree.nodes
        while (actor := nodes["actor"][node]) >= 0:
            children = [*betting.tree.children(node).values()]
            if actor == self.hero:
                node = children[best[children, card].argmax()]
            else:
                node = source.choices(children, betting.strategy[children, cards[actor]].tolist())[0]
            state = state.play(self.seats[actor], betting.moves[node])
        assert isinstance(state.last_round, AllInResult)
        takers = sum(1 << self.seats.index(seat) for seat in state.last_round.winners)
        outcome = betting.tree.outcomes[np.searchsorted(betting.tree.leaves, node), takers]
        result = table[outcome, self.hero, cards[1 - self.hero] if table.shape[2] > 1 else 0, card]
        return state, float(luck + result - best[self.hero, card])

    def _outlook(self, state: AllInState, critic: Critic) -> tuple[float, int, AllInState, Floats, Floats]:
        """The best card's value, that card, the state, the bot's mixes, and the card's value by total."""
        plan, mixes, payoffs = self.solver.plan(state.dice), self._mixes(state), self.solver.outline[1]
        table = payoffs.aims(critic(payoffs.wins(mixes)))
        best = values_against(plan.tree, table, plan.totals, mixes, plan.strategy)[1]
        values = plan.by_card(best)[self.hero] * (plan.mixes[self.hero] > 0)
        card = int(values.argmax())
        rows = np.searchsorted(plan.totals, np.arange(6 * state.dice + 1), side="right") - 1
        return values[card], card, state, mixes, best[rows, self.hero, card]

    def _mixes(self, state: AllInState) -> Floats:
        mixes = simd.zeros(len(self.seats))
        for place, seat in enumerate(self.seats):
            for card, chance in self.policy(state.view(seat)).items():
                mixes[place, card.number] = chance
        return mixes

    def _laying(self, state: AllInState, cards: Sequence[int]) -> AllInState:
        for seat, card in zip(self.seats, cards, strict=True):
            state = state.play(seat, move("card", card))
        return state

    def _explore(
        self,
        state: AllInState,
        roll: Move,
        mixes: Floats,
        tried: Callable[[tuple[Move, ...], int], Sequence[Move]],
        most_nodes: int = 100_000,
    ) -> Betting:
        """Every line in which the bot makes its own moves, and the hero those `tried`."""
        # No seat sees another's card, so one world can show each seat a different card of its own.
        cards = [
            np.flatnonzero(mix).tolist() or [state.legal_moves(seat)[0].number]
            for mix, seat in zip(mixes, self.seats, strict=True)
        ]
        layouts = [[own[index % len(own)] for own in cards] for index in range(max(map(len, cards)))]
        worlds = [self._laying(state, layout).play(CHANCE, roll) for layout in layouts]
        nodes, states = np.zeros(most_nodes, tree.NODE), np.zeros(most_nodes, rules.STATE)
        strategy, moves = simd.zeros(most_nodes), dict[int, Move]()
        states[tree.ROOT] = self.solver.position.betting()[0]
        tree.plant(nodes, states)
        waiting = [(tree.ROOT, worlds, mixes > 0, 0)] if nodes["actor"][tree.ROOT] >= 0 else []
        while waiting:
            node, worlds, possible, depth = waiting.pop()
            actor = int(nodes["actor"][node])
            seat = self.seats[actor]
            answers = {
                card: self.policy(world.view(seat))
                for card, world in zip(cards[actor], worlds, strict=False)
                if possible[actor, card]
            }
            legal = worlds[0].legal_moves(seat)
            used = [each for each in legal if any(answer.get(each) for answer in answers.values())]
            for each in tried(legal, depth) if actor == self.hero else used:
                if (child := tree.ROOT + 1 + len(moves)) == most_nodes:
                    raise TooLarge(message("exploit.too-large", nodes=most_nodes))
                moves[child] = each
                tree.sprout(nodes, states, node, child, code(each))
                strategy[child, list(answers)] = [answer.get(each, 0) for answer in answers.values()]
                if nodes["actor"][child] >= 0:
                    still = possible.copy()
                    still[actor] = strategy[child] > 0
                    after = [world.play(seat, each) for world in worlds]
                    waiting.append((child, after, still, depth + (actor == self.hero)))
        size = tree.ROOT + 1 + len(moves)
        return Betting(tree.index(nodes[:size], states), moves, strategy[:size])


def _values(betting: Betting, roll: Move, table: Floats, ranges: Floats) -> tuple[Floats, Floats]:
    """[sequence, card]: as the betting goes, and with a best response."""
    totals = np.array([min(sum(roll.numbers), rules.CARDS)])
    values, best = values_against(betting.tree, table, totals, ranges, betting.strategy[None])
    return values[0], best[0]


def _few_sizes(legal: tuple[Move, ...], depth: int) -> list[Move]:
    """The least, a third of the way up and the most at the hero's first turn, and then only the most."""
    bets = [each for each in legal if each.verb == "bet"]
    sizes = {*bets[-1:], *(bets[:1] + bets[len(bets) // 3 :][:1] if depth == 0 else ())}
    return [each for each in legal if each.verb != "bet" or each in sizes]
