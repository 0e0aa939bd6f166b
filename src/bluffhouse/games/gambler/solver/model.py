"""The solver for Gambler × Gamble!, in terms of views and moves."""

import math
import random
from collections.abc import Hashable, Mapping, Sequence
from functools import cache, cached_property, partial

import numpy as np
from cachetools import LRUCache, cached

from bluffhouse.core import Move, Played, Seat
from bluffhouse.core.playout import Policy
from bluffhouse.games.gambler import kernel as rules
from bluffhouse.games.gambler.kernel import ACTION, LEAD
from bluffhouse.games.gambler.rules import Gambler, GamblerState, GamblerView
from bluffhouse.games.gambler.solver import draft, features, selfplay, traits
from bluffhouse.games.gambler.solver.answer import GamblerAnswer
from bluffhouse.games.gambler.solver.odds import end_odds, option_of
from bluffhouse.games.gambler.solver.response import Responder
from bluffhouse.games.gambler.solver.search import Manner, Search
from bluffhouse.games.gambler.solver.step import Warmth
from bluffhouse.solver import work
from bluffhouse.solver.jit import Floats, Ints, Struct, Structs
from bluffhouse.solver.model import Advice, Critic, Model, TrainingIteration, shares
from bluffhouse.solver.network import Network
from bluffhouse.solver.opponent import Mix, OpponentModels, TraitPolicies
from bluffhouse.solver.rollouts import Successors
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
STEPS_KEPT = 2000  # Each takes about 6 kB.
STEP_COSTS = {3: 900, 4: 1400}  # In units of `solver.work`, by the number of players.
LESSONS, POSITIONS, REUSE = 80, 60_000, 4


class GamblerModel(Model[Gambler, GamblerState, GamblerView]):
    """A position is the bytes of a kernel's state."""

    chunk = 24_000
    tolerances, alike = (math.inf, 0.0007, 0.0002), 0.2
    max_steps = 1500
    traits, caution = traits.TRAITS, 0.006

    def __init__(self, game: Gambler, networks: Mapping[int, Network], version: int = NEWEST) -> None:
        super().__init__(game, networks, version)
        self.settings, self._network = rules.settings_of(game.rules), networks[game.players]
        self._search = Search(self.settings, self._network, game.players, MANNERS[version])

    @cached(LRUCache(64), key=lambda self, view: (self.identity, view))
    def step(self, view: GamblerView) -> tuple[Struct, Successors]:
        """The solution of the step in play, after the draft."""
        states = rules.state_of(view)
        states["phase"], states["cards"] = ACTION if view.phase == "action" else LEAD, -1
        return self._solved(states.tobytes())

    def onward(self, position: Hashable) -> Successors:
        work.charge_once(STEP_COSTS[self.game.players], [position])
        return self._solved(position)[1]

    @cached(LRUCache(STEPS_KEPT), key=lambda self, position: (self.identity, position))
    def _solved(self, position: bytes) -> tuple[Struct, Successors]:
        states = np.frombuffer(position, rules.STATE).copy()
        (step,), (ends,) = self._search.solve(
            states, LEVELS[self.version][1 + (states[0]["phase"] == ACTION)]
        )
        odds, wins, numbers = (step[key][: step["count"]] for key in ("odds", "wins_at", "numbers"))
        return step, self._ends(odds, wins, ends[: step["count"]], numbers)

    def _ends(self, odds: Floats, wins: Floats, states: Structs, kinds: Ints) -> Successors:
        players, roughness = self.game.players, ROUGHNESS * (states["phase"] != rules.OVER)
        points = states["coins"][:, :players]
        return Successors(
            odds, wins[:, :players], roughness, lambda end: states[end].tobytes(), kinds, points
        )

    def ends(self, view: GamblerView, move: Move | None = None) -> Successors:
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

    def draft_odds(self, picks: Sequence[Played]) -> Floats:
        """The chance of each whole draft, if the expert makes the picks that follow these."""
        return self._draft.odds([made.number for _, made in picks])

    def answer(self, view: GamblerView, rivals: OpponentModels) -> GamblerAnswer:
        return GamblerAnswer(self, view, rivals)

    @cached(LRUCache(512), key=lambda self, view: (self.identity, view))
    def trait_policies(self, view: GamblerView) -> TraitPolicies:
        return TraitPolicies(
            view.phase, traits.urges(view, self.mix(view), cache(partial(self._hidden, view)))
        )

    def kind_of(self, view: GamblerView) -> str:
        return view.phase

    def face_down(self, view: GamblerView, seat: Seat) -> tuple[int, ...]:
        return view.fates[seat] if seat != view.leader and view.phase in ("follow", "nudge") else ()

    def advise(self, view: GamblerView) -> Advice:
        moves, opened = view.legal_moves, view.cards[view.leader]
        if view.phase == "action":
            step = self.step(view)[0]
            values = step["wins_at"][step["end_of"][[*map(rules.code, moves)]], view.seat].tolist()
        else:
            values = [float((ends := self.ends(view, move)).odds @ ends.wins[:, view.seat]) for move in moves]
        beliefs = {} if opened is None or view.phase == "action" else self._hidden(view, opened)
        return Advice(self.mix(view), dict(zip(moves, values, strict=True)), beliefs)

    def mix(self, view: GamblerView) -> Mix:
        moves, opened = view.legal_moves, view.cards[view.leader]
        if view.phase == "draft":
            mix = [
                self._draft.chance([made.number for _, made in view.history], move.number) for move in moves
            ]
        elif view.phase == "action":
            mix = (step := self.step(view)[0])["odds"][step["end_of"][[*map(rules.code, moves)]]].tolist()
        else:
            step = self.step(view)[0]
            chances = step["opening"] if opened is None else step["mixes"][opened, view.seat]
            mix = chances[[*map(option_of, moves)]].tolist()
        kept = {move: chance for move, chance in zip(moves, mix, strict=True) if chance > NEGLIGIBLE}
        return {move: chance / sum(kept.values()) for move, chance in kept.items()}

    def _hidden(self, view: GamblerView, opened: int) -> dict[Seat, dict[int, float]]:
        """After an open card: the chance of each card of the other followers."""
        mixes = self.step(view)[0]["mixes"][opened].tolist()
        others = (seat for seat in view.game.seats if seat not in (view.seat, view.leader))
        return {other: {fate: mixes[other][fate] for fate in view.fates[other]} for other in others}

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
        return draft.Draft(picks, states, wins.copy())

    def gain(self, state: GamblerState, seat: Seat, policy: Policy, most_nodes: int) -> float:
        return Responder(self, state, seat, policy, lambda wins: wins).gain()

    def exploit(
        self, state: GamblerState, seat: Seat, policy: Policy, critic: Critic, source: random.Random
    ) -> tuple[GamblerState, float]:
        return Responder(self, state, seat, policy, critic).play(source)

    @staticmethod
    def blank_networks(players: int) -> list[Network]:
        coarse, fine = features.widths(players)
        shapes = (coarse, 128, 128, 96, 64, players), (fine, 320, 256, 128, 64, players)
        return [*map(Network.zeros, shapes)]

    def training_schedule(self, effort: float) -> list[TrainingIteration]:
        """Value iteration, damped by fitting to several lessons at once, and more of them as it goes."""
        lessons = []
        for progress in np.linspace(0, 1, max(2, round(LESSONS * effort**0.5))).tolist():
            positions = max(1, round(POSITIONS * effort**0.5 * (0.2 + 1.6 * progress)))
            remembered, batch = (
                round(positions * (1.5 + 3 * progress**2)),
                min(max(positions // 40, 512), 4096),
            )
            batches = 12 + REUSE * (remembered if progress == 1 else positions) // batch
            lessons.append(
                TrainingIteration(positions, remembered, batches, 0.015 * (1.15 - progress), batch)
            )
        return lessons

    def examples(self, lesson: int, count: int, source: np.random.Generator) -> tuple[Floats, Floats]:
        search = Search(self.settings, self._network, self.game.players, Manner(SMOOTH, SMOOTH))
        states, wins = selfplay.play(search, 1, draft.outcomes(self.game)[1], count, source)
        order = (features.first_seat(states)[:, None] + self.game.seats) % self.game.players
        return states.view(np.int16).reshape(count, -1).astype(np.float16), np.take_along_axis(wins, order, 1)

    def features(self, positions: Floats) -> Floats:
        states = positions.astype(np.int16).view(rules.STATE)[:, 0]
        return features.of_states(states, self.settings, len(self._network.main[0]) - 1)
