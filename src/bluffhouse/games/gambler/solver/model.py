"""The solver for Gambler × Gamble!, in terms of views and moves."""

import random
from collections.abc import Mapping
from functools import cached_property, lru_cache

import numpy as np

from bluffhouse.core import Move, Seat
from bluffhouse.core.playout import Policy
from bluffhouse.games.gambler import kernel as rules
from bluffhouse.games.gambler.rules import Gambler, GamblerState, GamblerView
from bluffhouse.games.gambler.solver import draft, features
from bluffhouse.games.gambler.solver.response import Responder
from bluffhouse.games.gambler.solver.round import PLAYING, VALUING, Solved, aims_at, solve
from bluffhouse.solver.jit import Floats, Struct, Structs
from bluffhouse.solver.model import Advice, Critic, Lesson, Model, shares
from bluffhouse.solver.network import Network

NEGLIGIBLE = 1e-4
ROUNDS_KEPT = 64
LESSONS = 80
GAMES_AT_ONCE = 48
STRAY_RESULT, STRAY_ACTION = 0.1, 0.25  # How often self-play leaves the solution, to learn what lies there.


class GamblerModel(Model[Gambler, GamblerState, GamblerView]):
    chunk = 2000

    def __init__(self, game: Gambler, networks: Mapping[int, Network]) -> None:
        super().__init__(game, networks)
        self.settings = rules.settings_of(game.rules)
        self._solved = lru_cache(ROUNDS_KEPT)(self._solve)
        self._weighed = lru_cache(ROUNDS_KEPT)(self._weigh_actions)

    def advise(self, view: GamblerView) -> Advice:
        moves, seat = view.legal_moves, view.seat
        assert seat is not None
        if view.phase == "draft":
            mix, values = self._draft[_picks(view)]
            return _advice(moves, mix, values[:, seat], {}, 0.0)
        if view.phase == "action":
            values = self._actions(view)[1][:, seat]
            return _advice(moves, np.arange(len(moves)) == values.argmax(), values, {}, 0.0)
        solution = self.round(view).solutions[0]
        gap = max(gains(solution, view.leader))
        if (card := view.cards[view.leader]) is None:
            cards = [move.number for move in moves]
            return _advice(moves, solution["opening"][cards], solution["opening_values"][cards], {}, gap)
        mixes, options = solution["mixes"][card], [move.number + (move.verb == "nudge") for move in moves]
        beliefs = {
            other: {fate: float(mixes[other, fate]) for fate in view.fates[other]}
            for other in self.game.seats
            if other not in (seat, view.leader)
        }
        return _advice(moves, mixes[seat, options], solution["values"][card, seat, options], beliefs, gap)

    def round(self, view: GamblerView) -> Solved:
        """The solution of a round whose cards are not yet shown."""
        states = rules.state_of(view)
        states["phase"], states["cards"] = rules.LEAD, -1
        return self._solved(states.tobytes())

    def _solve(self, state: bytes) -> Solved:
        return solve(np.frombuffer(state, rules.STATE).copy(), self.settings, self.foreseen, PLAYING)

    def values(self, states: Structs) -> Floats:
        """[state, seat]: win chances at the start of a round, by the network, or at the end of the game."""
        seats = np.arange(self.game.players)
        from_leader = self.networks[self.game.players](features.of_states(states, self.settings))
        chances = np.take_along_axis(from_leader, (seats - states["leader"][:, None]) % len(seats), axis=1)
        won = states["winners"][:, None] >> seats & 1
        return np.where(won.any(1, keepdims=True), won / np.maximum(won.sum(1, keepdims=True), 1), chances)

    def foreseen(self, states: Structs) -> Floats:
        """`values`, but by solving each round that the states start. The network errs most near the goal."""
        wins, going = self.values(states), states["phase"] != rules.OVER
        if going.any():
            solutions = solve(states[going], self.settings, self.values, VALUING).solutions
            wins[going] = solutions["wins"][:, : self.game.players]
        return wins

    def win_chances(self, view: GamblerView) -> Floats:
        """Once the cards are shown, these are the chances from then on."""
        if view.is_over or view.phase == "draft":
            return self.estimate(view)
        if view.phase == "action":
            wins, aims = self._actions(view)
            return np.array(wins[aims[:, view.leader].argmax()])
        return np.array(self.round(view).solutions[0]["wins"][: self.game.players])

    def estimate(self, view: GamblerView) -> Floats:
        if view.is_over:
            return shares(view)
        if view.phase == "draft":
            mix, values = self._draft[_picks(view)]
            return mix @ values
        if view.phase == "action":
            return self.win_chances(view)
        return np.array(self.values(rules.state_of(view))[0])

    def _actions(self, view: GamblerView) -> tuple[Floats, Floats]:
        """[legal action, seat]: the win chances, and the values, in the order of the legal moves."""
        states = rules.state_of(view)
        states["cards"] = -1
        return self._weighed(states.tobytes())

    def _weigh_actions(self, state: bytes) -> tuple[Floats, Floats]:
        states = np.frombuffer(state, rules.STATE).copy()
        actions = [*range(rules.PASS + 1, rules.ACTIONS), rules.PASS]
        actions = [action for action in actions if rules.may_act(states[0], self.settings, action)]
        ends = np.repeat(states, len(actions))
        for end, action in zip(ends, actions, strict=True):
            rules.act(end, self.settings, action)
        return (wins := self.foreseen(ends)), aims_at(ends, self.settings, wins)

    @cached_property
    def _draft(self) -> dict[draft.Picks, draft.Pick]:
        drafts, states = draft.outcomes(self.game)
        return draft.solve(self.game, drafts, self.values(states))

    def gain(self, state: GamblerState, seat: Seat, policy: Policy, most_nodes: int) -> float:
        solved = self.round(state.view(None))
        return Responder(solved, solved.wins[:, seat], state, seat, policy).gain()

    def exploit(
        self, state: GamblerState, seat: Seat, policy: Policy, critic: Critic, source: random.Random
    ) -> tuple[GamblerState, float]:
        solved = self.round(state.view(None))
        worth = aims_at(solved.ends, self.settings, critic(solved.wins))[:, seat]
        return Responder(solved, worth, state, seat, policy).play(source)

    @staticmethod
    def blank(players: int) -> Network:
        return Network.zeros((features.width(players), 128, 128, 96, 64, players))

    def syllabus(self, effort: float) -> list[Lesson]:
        """Value iteration, damped by fitting to several lessons at once, and more of them as it goes."""
        lessons = []
        for progress in np.linspace(0, 1, max(2, round(LESSONS * min(1, effort) ** 0.5))).tolist():
            positions = max(1, round(max(effort, effort**0.5) * 3000 * (1 + 10 * progress)))
            remembered = round(positions * (1.5 + 14 * progress**2))
            batches = 20 + (remembered if progress == 1 else positions) // 100
            lessons.append(Lesson(positions, remembered, batches, rate=0.015 * (1.3 - progress)))
        return lessons

    def examples(self, lesson: int, count: int, source: np.random.Generator) -> tuple[Floats, Floats]:
        seats, seen, chances = np.arange(self.game.players), [], []
        starts = draft.outcomes(self.game)[1]
        states = source.choice(starts, GAMES_AT_ONCE)
        for _ in range(0, count, GAMES_AT_ONCE):
            solved = solve(states, self.settings, self.values, VALUING)
            seen.append(features.of_states(states, self.settings))
            order = (states["leader"][:, None] + seats) % len(seats)
            chances.append(np.take_along_axis(solved.solutions["wins"], order, axis=1))
            states = _play_on(solved, source)
            over = states["phase"] == rules.OVER
            states[over] = source.choice(starts, over.sum())
        return np.concatenate(seen)[:count], np.concatenate(chances)[:count]


def gains(solution: Struct, leader: Seat) -> list[float]:
    """What each seat gains by its best deviation from a round's solution."""
    values, opening = solution["values"], solution["opening"]
    played, best = (solution["mixes"] * values).sum(2), values.max(2)
    found = opening @ (best - played)
    found[leader] = best[:, leader].max() - opening @ played[:, leader]
    return list(found.tolist())


def _play_on(solved: Solved, source: np.random.Generator) -> Structs:
    solutions, rows = solved.solutions, np.arange(len(solved.solutions))
    possible = solutions["spans"][:, :, 1] > 0
    odds = (solutions["results"] + STRAY_RESULT * possible / possible.sum(1, keepdims=True)).cumsum(1)
    results = (odds > source.random((len(rows), 1)) * odds[:, -1:]).argmax(1)
    any_end = source.integers(*solutions["spans"][rows, results].T)
    ends = np.where(source.random(len(rows)) < STRAY_ACTION, any_end, solutions["best"][rows, results])
    return np.array(solved.ends[ends])


def _picks(view: GamblerView) -> tuple[int, ...]:
    return tuple([move.number for _, move in view.history])


def _advice(
    moves: tuple[Move, ...], mix: Floats, values: Floats, beliefs: dict[Seat, dict[int, float]], gap: float
) -> Advice:
    kept = {
        move: float(chance) for move, chance in zip(moves, mix.tolist(), strict=True) if chance > NEGLIGIBLE
    }
    total = sum(kept.values())
    chances = {move: chance / total for move, chance in kept.items()}
    return Advice(chances, dict(zip(moves, values.tolist(), strict=True)), beliefs, gap)
