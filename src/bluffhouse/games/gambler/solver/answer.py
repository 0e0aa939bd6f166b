"""How the rest of a round goes, if one seat knows the others' policies and answers them."""

from collections import defaultdict
from dataclasses import replace
from functools import cache
from typing import TYPE_CHECKING

from bluffhouse.core import Move, State, View
from bluffhouse.core.imagine import first_hidden, replayed
from bluffhouse.core.playout import Policy
from bluffhouse.games.gambler.rules import GamblerView
from bluffhouse.solver.rollouts import Outlook, mixed, roll_out

if TYPE_CHECKING:
    from bluffhouse.games.gambler.solver.model import GamblerModel

Worlds = list[tuple[float, State]]
"""States that the seat cannot tell apart, with their chances."""


class Answer:
    def __init__(self, model: "GamblerModel", view: GamblerView, policy: Policy) -> None:
        self.model, self.hero, self.round = model, view.seat, view.round
        self._policy, self._next_step = cache(policy), cache(model.first_ends)
        self._worlds: Worlds = [(1.0, replayed(view, hidden := first_hidden(view)))]
        # Nothing that follows a face-down card tells anything about it.
        for seat, made in view.history[hidden:]:
            self._worlds = self._after(self._worlds, seat, None if made == made.masked() else made)

    def __call__(self, move: Move | None) -> Outlook:
        worlds = (
            self._worlds if move is None or self.hero is None else self._after(self._worlds, self.hero, move)
        )
        ends = mixed([(chance, self._next_step(end)) for end, chance in self._finished(worlds).items()])
        return roll_out(ends, self.model.onward, self.model.tolerances[1], self.model.alike)

    def _after(self, worlds: Worlds, seat: int, move: Move | None = None) -> Worlds:
        return [
            (chance * share, state.play(seat, made))
            for chance, state in worlds
            for made, share in ({move: 1.0} if move else self._policy(state.view(seat))).items()
        ]

    def _finished(self, worlds: Worlds) -> dict[View, float]:
        """The chance of each table that the round can leave."""
        by_sight, ends = defaultdict[object, Worlds](list), defaultdict[View, float](float)
        for chance, state in worlds:
            by_sight[state.view(self.hero).history].append((chance, state))
        for alike in by_sight.values():
            state = alike[0][1]
            if state.is_over or state.round > self.round:
                found = {replace(state.view(None), history=(), last_round=None): sum(p for p, _ in alike)}
            elif (seat := state.to_move[0]) == self.hero:
                options = (self._finished(self._after(alike, seat, move)) for move in state.legal_moves(seat))
                found = max(options, key=self._worth)
            else:
                found = self._finished(self._after(alike, seat))
            for end, chance in found.items():
                ends[end] += chance
        return ends

    def _worth(self, ends: dict[View, float]) -> float:
        steps = [(chance, self._next_step(end)) for end, chance in ends.items()]
        return sum(chance * float(step.odds @ step.wins[:, self.hero]) for chance, step in steps)
