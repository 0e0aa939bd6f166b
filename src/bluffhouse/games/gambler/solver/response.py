"""The best response to a bot in one round of Gambler × Gamble!"""

import math
import random
from itertools import product
from typing import TYPE_CHECKING

from bluffhouse.core import Move, Seat, draw
from bluffhouse.core.playout import Policy
from bluffhouse.games.gambler import kernel as rules
from bluffhouse.games.gambler.rules import GamblerState
from bluffhouse.solver.model import Critic, shares

if TYPE_CHECKING:
    from bluffhouse.games.gambler.solver.model import GamblerModel


class Responder:
    """One seat, the hero, against a bot in all the others. `state` is the start of a round."""

    def __init__(
        self, model: "GamblerModel", state: GamblerState, hero: Seat, policy: Policy, critic: Critic
    ) -> None:
        self.model, self.start, self.hero, self.policy, self.critic = model, state, hero, policy, critic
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
        state = self._shown(state, tuple([draw(mixes[seat], source) for seat in self.choosers]))
        if state.is_over:
            return state, self._worth(state, as_bot=False) - expected
        worth = self._actions(state)
        action = max(worth, key=worth.__getitem__) if self.leads else draw(self._bots_action(state), source)
        return state.play(self.leader, action), worth[action] - expected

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
        own, legal = mixes[self.hero], self._asking(state, self.hero).legal_moves(self.hero)
        mixes[self.hero], values = dict.fromkeys(legal, 1.0), dict.fromkeys(legal, 0.0)
        for moves in product(*(mixes[seat] for seat in self.choosers)):
            chance = math.prod(mixes[seat][move] for seat, move in zip(self.choosers, moves, strict=True))
            values[moves[self.choosers.index(self.hero)]] += chance * self._worth(
                self._shown(state, moves), as_bot
            )
        return values, sum(chance * values[move] for move, chance in own.items())

    def _worth(self, shown: GamblerState, as_bot: bool) -> float:
        if shown.is_over:
            return float(shares(shown.view(None))[self.hero])
        worth = self._actions(shown)
        if self.leads and not as_bot:
            return max(worth.values())
        return sum(chance * worth[action] for action, chance in self._bots_action(shown).items())

    def _actions(self, shown: GamblerState) -> dict[Move, float]:
        """The hero's chance after each of the leader's actions."""
        step, ends = self.model.step(shown.view(None))
        worth, end_of = self.critic(ends.wins[:, self.hero]).tolist(), step["end_of"].tolist()
        return {move: worth[end_of[rules.code(move)]] for move in shown.legal_moves(self.leader)}

    def _bots_action(self, shown: GamblerState) -> dict[Move, float]:
        return self.policy(shown.view(self.leader))

    def _mixes(self, state: GamblerState) -> dict[Seat, dict[Move, float]]:
        return {seat: self.policy(self._asking(state, seat).view(seat)) for seat in self.choosers}

    def _asking(self, state: GamblerState, seat: Seat) -> GamblerState:
        """A state in which the seat makes its choice. The leader cannot see which cards were laid."""
        while seat not in state.to_move:
            state = state.play(state.to_move[0], state.legal_moves(state.to_move[0])[0])
        return state

    def _shown(self, state: GamblerState, moves: tuple[Move, ...]) -> GamblerState:
        for seat, move in zip(self.choosers, moves, strict=True):
            state = state.play(seat, move)
        return state
