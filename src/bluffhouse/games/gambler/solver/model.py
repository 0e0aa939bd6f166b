"""The solver for Gambler × Gamble!, in terms of views and moves."""

import math
import random
from collections.abc import Hashable, Mapping
from functools import cached_property, lru_cache

import numpy as np

from bluffhouse.core import Move, Seat
from bluffhouse.core.playout import Policy
from bluffhouse.games.gambler import kernel as rules
from bluffhouse.games.gambler.kernel import ACTION, LEAD
from bluffhouse.games.gambler.rules import Gambler, GamblerState, GamblerView
from bluffhouse.games.gambler.solver import draft, features, selfplay
from bluffhouse.games.gambler.solver.answer import Answer
from bluffhouse.games.gambler.solver.odds import end_odds, option_of
from bluffhouse.games.gambler.solver.response import Responder
from bluffhouse.games.gambler.solver.search import Manner, Search
from bluffhouse.games.gambler.solver.step import Warmth
from bluffhouse.solver.jit import Floats, Ints, Struct, Structs
from bluffhouse.solver.model import Advice, Critic, Lesson, Model, shares
from bluffhouse.solver.network import Network
from bluffhouse.solver.rollouts import Ends
from bluffhouse.solver.weights_folder import NEWEST

SMOOTH = Warmth(0.01, 0.01, 0.01)
# By the expert's version: how it searches, and at which level in the draft, for the cards and for an action.
MANNERS = (
    Manner(Warmth(0.004, 0.0008, 1e-9), Warmth(0.012, 0.0024, 1e-9), is_selective=False),
    Manner(Warmth(0.005, 0.005, 0.005), SMOOTH),
)
LEVELS = ((0, 3, 2), (1, 4, 4))
ROUGHNESS = 0.055
NEGLIGIBLE = 1e-4
STEPS_KEPT = 4096
LESSONS, POSITIONS, REUSE = 80, 60_000, 4


class GamblerModel(Model[Gambler, GamblerState, GamblerView]):
    """A position is the bytes of a kernel's state."""

    chunk = 24_000
    tolerances, alike = (math.inf, 0.0007, 0.0002), 0.2

    def __init__(self, game: Gambler, networks: Mapping[int, Network], version: int = NEWEST) -> None:
        super().__init__(game, networks, version)
        self.settings, self._network = rules.settings_of(game.rules), networks[game.players]
        self._search = Search(self.settings, self._network, game.players, MANNERS[version])
        self._solved = lru_cache(STEPS_KEPT)(self._solve)

    def step(self, view: GamblerView) -> tuple[Struct, Ends]:
        """The solution of the step in play, after the draft."""
        states = rules.state_of(view)
        states["phase"], states["cards"] = ACTION if view.phase == "action" else LEAD, -1
        return self._solved(states.tobytes())

    def onward(self, position: Hashable) -> Ends:
        return self._solved(position)[1]

    def _solve(self, position: bytes) -> tuple[Struct, Ends]:
        states = np.frombuffer(position, rules.STATE).copy()
        (step,), (ends,) = self._search.solve(
            states, LEVELS[self.version][1 + (states[0]["phase"] == ACTION)]
        )
        odds, wins, numbers = (step[key][: step["count"]] for key in ("odds", "wins_at", "numbers"))
        return step, self._ends(odds, wins, ends[: step["count"]], numbers)

    def _ends(self, odds: Floats, wins: Floats, states: Structs, kinds: Ints) -> Ends:
        players, roughness = self.game.players, ROUGHNESS * (states["phase"] != rules.OVER)
        points = states["coins"][:, :players]
        return Ends(odds, wins[:, :players], roughness, lambda end: states[end].tobytes(), kinds, points)

    def ends(self, view: GamblerView, move: Move | None = None) -> Ends:
        """A kind is the number that comes, or 0 for a fumble. After an action, it is the next round's."""
        if view.phase == "draft":
            picks = [made.number for _, made in view.history]
            odds = self._draft.odds([*picks, move.number] if move else picks)
            return self._ends(odds, self._draft.wins, self._draft.states, np.zeros(len(odds), int))
        step, ends = self.step(view)
        if view.phase == "action":
            return self.onward(ends.position(step["end_of"][rules.code(move)])) if move else ends
        known = [
            (seat, {Move(f"fate {card}"): 1.0}) for seat, card in enumerate(view.cards) if card is not None
        ]
        if move and view.seat is not None:
            known.append((view.seat, {move: 1.0}))
        return ends._replace(odds=end_odds(step, view, known))

    def answer(self, view: GamblerView, policy: Policy) -> Answer:
        return Answer(self, view, policy)

    def advise(self, view: GamblerView) -> Advice:
        moves, seat, beliefs = view.legal_moves, view.seat, {}
        if view.phase == "draft":
            picks = [made.number for _, made in view.history]
            mix = [self._draft.chance(picks, move.number) for move in moves]
        elif view.phase == "action":
            step = self.step(view)[0]
            rows = step["end_of"][[*map(rules.code, moves)]]
            return _advice(moves, step["odds"][rows].tolist(), step["wins_at"][rows, seat].tolist(), {})
        elif (card := view.cards[view.leader]) is None:
            mix = self.step(view)[0]["opening"][[*map(option_of, moves)]].tolist()
        else:
            mixes = self.step(view)[0]["mixes"][card].tolist()
            mix, others = (
                [mixes[seat][option_of(move)] for move in moves],
                {*self.game.seats} - {seat, view.leader},
            )
            beliefs = {
                other: {fate: mixes[other][fate] for fate in view.fates[other]} for other in sorted(others)
            }
        values = [float((ends := self.ends(view, move)).odds @ ends.wins[:, seat]) for move in moves]
        return _advice(moves, mix, values, beliefs)

    def estimate(self, view: GamblerView) -> Floats:
        if view.is_over:
            return shares(view)
        if view.phase == "draft":
            return np.array((ends := self.ends(view)).odds @ ends.wins)
        return np.array(self._search.solve(rules.state_of(view), 0).steps["wins"][0, : self.game.players])

    @cached_property
    def _draft(self) -> draft.Draft:
        picks, states = draft.outcomes(self.game)
        wins = self._search.solve(states, LEVELS[self.version][0]).steps["wins"][:, : self.game.players]
        return draft.Draft(picks, states, wins)

    def gain(self, state: GamblerState, seat: Seat, policy: Policy, most_nodes: int) -> float:
        return Responder(self, state, seat, policy, lambda wins: wins).gain()

    def exploit(
        self, state: GamblerState, seat: Seat, policy: Policy, critic: Critic, source: random.Random
    ) -> tuple[GamblerState, float]:
        return Responder(self, state, seat, policy, critic).play(source)

    @staticmethod
    def blanks(players: int) -> list[Network]:
        coarse, fine = features.widths(players)
        shapes = (coarse, 128, 128, 96, 64, players), (fine, 320, 256, 128, 64, players)
        return [*map(Network.zeros, shapes)]

    def syllabus(self, effort: float) -> list[Lesson]:
        """Value iteration, damped by fitting to several lessons at once, and more of them as it goes."""
        lessons = []
        for progress in np.linspace(0, 1, max(2, round(LESSONS * effort**0.5))).tolist():
            positions = max(1, round(POSITIONS * effort**0.5 * (0.2 + 1.6 * progress)))
            remembered, batch = (
                round(positions * (1.5 + 3 * progress**2)),
                min(max(positions // 40, 512), 4096),
            )
            batches = 12 + REUSE * (remembered if progress == 1 else positions) // batch
            lessons.append(Lesson(positions, remembered, batches, 0.015 * (1.15 - progress), batch))
        return lessons

    def examples(self, lesson: int, count: int, source: np.random.Generator) -> tuple[Floats, Floats]:
        search = Search(self.settings, self._network, self.game.players, Manner(SMOOTH, SMOOTH))
        states, wins = selfplay.play(search, 1, draft.outcomes(self.game)[1], count, source)
        order = (features.first_seat(states)[:, None] + self.game.seats) % self.game.players
        return states.view(np.int16).reshape(count, -1).astype(np.float16), np.take_along_axis(wins, order, 1)

    def features(self, positions: Floats) -> Floats:
        states = positions.astype(np.int16).view(rules.STATE)[:, 0]
        return features.of_states(states, self.settings, len(self._network.main[0]) - 1)


def _advice(
    moves: tuple[Move, ...], mix: list[float], values: list[float], beliefs: dict[Seat, dict[int, float]]
) -> Advice:
    kept = {move: chance for move, chance in zip(moves, mix, strict=True) if chance > NEGLIGIBLE}
    chances = {move: chance / sum(kept.values()) for move, chance in kept.items()}
    return Advice(chances, dict(zip(moves, values, strict=True)), beliefs)
