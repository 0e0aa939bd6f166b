"""The best response to a bot in one round of Gambler × Gamble!"""

import math
import random
from itertools import product

import numpy as np

from bluffhouse.core import Move, Seat, draw
from bluffhouse.core.playout import Policy
from bluffhouse.games.gambler import kernel as rules
from bluffhouse.games.gambler.rules import GamblerState
from bluffhouse.games.gambler.solver.round import Solved, result_of
from bluffhouse.solver.jit import Floats


class Responder:
    """One seat, the hero, against a bot in all the others. `worth` is the hero's value at each end."""

    def __init__(
        self, solved: Solved, worth: Floats, state: GamblerState, hero: Seat, policy: Policy
    ) -> None:
        self.solved, self.worth, self.start, self.hero, self.policy = solved, worth, state, hero, policy
        self.leader = state.leader
        self.choosers = [*(seat for seat in state.game.seats if seat != state.leader), state.leader]
        self.leads = hero == state.leader
        self.opening = policy(state.view(state.leader))

    def gain(self) -> float:
        """What the best moves add to the bot's own play in the hero's seat."""
        played = sum(
            chance * self._choice_values(card, as_bot=True)[1] for card, chance in self.opening.items()
        )
        return self._plan()[0] - played

    def play(self, source: random.Random) -> tuple[GamblerState, float]:
        """Play the round out. Also returns the hero's luck in it, which is zero on average."""
        expected, answers = self._plan()
        card = next(iter(answers)) if self.leads else draw(self.opening, source)
        state = self.start.play(self.leader, card)
        mixes = self._mixes(state) | {self.hero: {answers[card]: 1.0}}
        moves = [draw(mixes[seat], source) for seat in self.choosers]
        state, ends = self._shown(state, moves), self._ends(card, moves)
        if state.is_over:
            return state, float(self.worth[ends[rules.PASS]] - expected)
        if self.leads:
            action = max(state.legal_moves(self.hero), key=lambda move: self.worth[ends[rules.code(move)]])
        else:
            action = draw(self.policy(state.view(self.leader)), source)
        return state.play(self.leader, action), float(self.worth[ends[rules.code(action)]] - expected)

    def _plan(self) -> tuple[float, dict[Move, Move]]:
        """The best response's value, and its simultaneous choice after each open card that is played."""
        cards = self.start.legal_moves(self.leader) if self.leads else self.opening
        values = {card: self._choice_values(card, as_bot=False)[0] for card in cards}
        answers = {card: max(found, key=found.__getitem__) for card, found in values.items()}
        best = {card: values[card][answer] for card, answer in answers.items()}
        if self.leads:
            card = max(best, key=best.__getitem__)
            return best[card], {card: answers[card]}
        return sum(chance * best[card] for card, chance in self.opening.items()), answers

    def _choice_values(self, card: Move, as_bot: bool) -> tuple[dict[Move, float], float]:
        """After an open card, the value of each of the hero's choices, and of the bot's mix of them."""
        state = self.start.play(self.leader, card)
        mixes = self._mixes(state)
        own, mixes[self.hero] = (
            mixes[self.hero],
            dict.fromkeys(self._asking(state, self.hero).legal_moves(self.hero), 1.0),
        )
        values = dict.fromkeys(mixes[self.hero], 0.0)
        for moves in product(*(mixes[seat] for seat in self.choosers)):
            ends = self._ends(card, list(moves))
            if len(ends) == 1 or (self.leads and not as_bot):
                value = self.worth[list(ends.values())].max()
            else:
                actions = self.policy(self._shown(state, list(moves)).view(self.leader))
                value = sum(
                    chance * self.worth[ends[rules.code(action)]] for action, chance in actions.items()
                )
            chance = math.prod(mixes[seat][move] for seat, move in zip(self.choosers, moves, strict=True))
            values[moves[self.choosers.index(self.hero)]] += chance * float(value)
        return values, sum(chance * values[move] for move, chance in own.items())

    def _mixes(self, state: GamblerState) -> dict[Seat, dict[Move, float]]:
        return {seat: self.policy(self._asking(state, seat).view(seat)) for seat in self.choosers}

    def _asking(self, state: GamblerState, seat: Seat) -> GamblerState:
        """A state in which the seat makes its choice. The leader cannot see which cards were laid."""
        while seat not in state.to_move:
            state = state.play(state.to_move[0], state.legal_moves(state.to_move[0])[0])
        return state

    def _shown(self, state: GamblerState, moves: list[Move]) -> GamblerState:
        for seat, move in zip(self.choosers, moves, strict=True):
            state = state.play(seat, move)
        return state

    def _ends(self, card: Move, moves: list[Move]) -> dict[int, int]:
        """The end after each of the leader's actions."""
        result = result_of(card.number + sum(move.number for move in moves[:-1]), moves[-1].number)
        ends = np.arange(*self.solved.solutions["spans"][0, result])
        return dict(zip(self.solved.actions[ends].tolist(), ends.tolist(), strict=True))
