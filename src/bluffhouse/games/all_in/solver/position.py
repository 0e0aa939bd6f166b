"""The public state between two rounds, as the solver sees it."""

from collections.abc import Sequence
from functools import cache
from itertools import takewhile
from typing import NamedTuple

import numpy as np

from bluffhouse.core import CHANCE, Move
from bluffhouse.games.all_in import kernel as rules
from bluffhouse.games.all_in.rules import AllIn, AllInRules, AllInView
from bluffhouse.games.all_in.rules.pieces import ANTE, CARDS, rolls
from bluffhouse.solver.jit import Floats, Ints, Structs
from bluffhouse.solver.simd import WIDTH


class Position(NamedTuple):
    """Before the ante. Only living seats count, and the leader is seat 0."""

    round: int
    rounds: int
    switches: tuple[bool, ...]
    pot: int
    points: tuple[int, ...]
    hands: tuple[int, ...]

    def betting(self) -> Structs:
        """The state in which the leader is asked for the first bet, as an array of one record."""
        states, players = np.zeros(1, rules.STATE), len(self.points)
        states["round"], states["rounds"], states["pot"] = self.round, self.rounds, self.pot
        for name, is_on in zip(rules.SWITCHES, self.switches, strict=True):
            states[name] = is_on
        states["players"], states["points"][0, :players] = players, self.points
        rules.begin_round(states[0])
        rules.begin_betting(states[0])
        return states

    def after(self, cards: Sequence[int], points: Sequence[int]) -> tuple["Position", list[int]]:
        """The next position, once these cards are spent and these points are left, and who is in it."""
        seats = [seat for seat in (*range(1, len(points)), 0) if points[seat]]
        pot, hands = self.pot + sum(self.points) - sum(points), [self.hands[s] ^ 1 << cards[s] for s in seats]
        left = tuple([points[seat] for seat in seats])
        return self._replace(round=self.round + 1, pot=pot, points=left, hands=tuple(hands)), seats

    def playable(self, dice: int) -> Floats:
        """[seat, card]: 1 for each card that may be laid."""
        return members(np.array([rules.playable(hand, dice) for hand in self.hands]))


def _switches(settings: AllInRules) -> tuple[bool, ...]:
    return tuple([getattr(settings, name) for name in rules.SWITCHES])


def seats_of(view: AllInView) -> tuple[int, ...]:
    """The table's seat for each seat of the position."""
    first = view.living.index(view.leader)
    return view.living[first:] + view.living[:first]


def position_of(view: AllInView) -> Position:
    """The position from which the view's round began."""
    seats, settings = seats_of(view), view.game.rules
    return Position(
        view.round,
        settings.rounds,
        _switches(settings),
        view.pot - sum(view.stakes) - ANTE * len(seats),
        tuple([view.points[seat] + view.stakes[seat] + ANTE for seat in seats]),
        tuple([sum([1 << card for card in view.hands[seat]]) for seat in seats]),
    )


def bets_of(view: AllInView) -> tuple[Move, ...]:
    """The moves since the roll."""
    latest = takewhile(lambda played: played.seat != CHANCE, reversed(view.history))
    return tuple([move for _, move in latest][::-1])


def code(move: Move) -> int:
    """A betting move as the compiled rules have it."""
    return move.number if move.verb == "bet" else rules.FOLD if move.verb == "fold" else rules.MATCH


def members(masks: Ints) -> Floats:
    """Bit masks as vectors of 0 and 1."""
    return (masks[..., None] >> np.arange(WIDTH) & 1).astype(np.float32)


@cache
def total_chances() -> Floats:
    """[dice - 1, total]. Totals above the highest card count as that card."""
    chances = np.zeros((3, WIDTH), np.float32)
    for dice in (1, 2, 3):
        for roll, chance in rolls(dice).items():
            chances[dice - 1, min(sum(roll.numbers), CARDS[-1])] += chance
    return chances


def distinct_totals(playable: Floats) -> Ints:
    """For each total, the highest playable card that is not above it. Nothing else about it matters."""
    return np.maximum.accumulate(np.arange(WIDTH) * playable.any(axis=0))


def random_position(game: AllIn, round: int, random: np.random.Generator) -> Position:
    """A position with all of the game's seats living: like those of real play, but more varied."""
    players, settings = game.players, game.rules
    started = random.integers(players, game.player_counts[-1] + 1) if random.random() < 0.45 else players
    spare = int(started * settings.points - players)
    odd_chips, carried = random.integers(1, players), players + random.exponential(3 * players)
    pot = min(int(random.choice(np.array([0, odd_chips, carried]), p=[0.6, 0.15, 0.25])), spare)
    evenness = np.exp(random.uniform(np.log(0.8), np.log(80)))
    points = 1 + random.multinomial(spare - pot, random.dirichlet(np.full(players, evenness)))
    # A table tends to keep its high cards, or its low ones, or those in between.
    rank = np.linspace(-1, 1, len(CARDS))
    keenness = random.normal(0.6, 0.8) * rank + random.normal(0.5, 0.7) * rank**2
    kept = np.argsort(keenness + random.gumbel(size=(players, len(CARDS))))[:, round - 1 :]
    hands = (2 << kept).sum(1)
    return Position(
        round, settings.rounds, _switches(settings), pot, tuple(points.tolist()), tuple(hands.tolist())
    )
