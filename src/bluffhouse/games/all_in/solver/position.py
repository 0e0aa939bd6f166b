"""The public state between two rounds, as the solver sees it."""

from collections.abc import Sequence
from functools import cache
from itertools import takewhile
from typing import NamedTuple

import numpy as np

from bluffhouse.core import CHANCE, Move, Seat
from bluffhouse.games.all_in import kernel as rules
from bluffhouse.games.all_in.rules import AllIn, AllInRules, AllInView
from bluffhouse.games.all_in.rules.pieces import ANTE, CARDS, rolls
from bluffhouse.solver.jit import Floats, Ints, Structs
from bluffhouse.solver.simd import WIDTH


class Position(NamedTuple):
    """The start of a round, before the ante. Only living seats count, and the leader is seat 0."""

    round: int
    rounds: int
    kernel_rules: tuple[int, ...]  # The values of the house rules in `kernel.KERNEL_RULES`.
    pot: int
    points: tuple[int, ...]
    hands: tuple[int, ...]  # Each is a bit mask of cards.

    def betting(self) -> Structs:
        """Return the kernel's state in which the leader is to bet first, as an array of one record."""
        states, players = np.zeros(1, rules.STATE), len(self.points)
        states["round"], states["rounds"], states["pot"] = self.round, self.rounds, self.pot
        for name, value in zip(rules.KERNEL_RULES, self.kernel_rules, strict=True):
            states[name] = value
        states["players"], states["points"][0, :players] = players, self.points
        rules.begin_round(states[0])
        rules.begin_betting(states[0])
        return states

    def after(self, cards: Sequence[int], points: Sequence[int]) -> tuple["Position", list[int]]:
        """Return the next round's position after these cards and points, and the seats still in it."""
        seats = [seat for seat in (*range(1, len(points)), 0) if points[seat]]
        after = self._replace(
            round=self.round + 1,
            pot=self.pot + sum(self.points) - sum(points),
            points=tuple([points[seat] for seat in seats]),
            hands=tuple([self.hands[seat] ^ (1 << cards[seat]) for seat in seats]),
        )
        return after, seats

    @property
    def rounds_after(self) -> int:
        """How many rounds the game has after this one."""
        return self.rounds - self.round

    def playable(self, dice: int) -> Floats:
        """Return a [seat, card] array with 1 for each card that may be laid with so many dice."""
        return members(np.array([rules.playable(hand, dice) for hand in self.hands]))


def _kernel_rules(settings: AllInRules) -> tuple[int, ...]:
    """Return the values of the house rules that act within a round, in the order of `kernel.KERNEL_RULES`."""
    return tuple([getattr(settings, name) for name in rules.KERNEL_RULES])


def seats_of(view: AllInView) -> tuple[int, ...]:
    """Return the table's seat for each seat of the view's position: the living, starting from the leader."""
    first = view.living.index(view.leader)
    return view.living[first:] + view.living[:first]


def position_of(view: AllInView) -> Position:
    """Return the position from which the view's round began."""
    seats, settings = seats_of(view), view.game.rules
    return Position(
        view.round,
        settings.rounds,
        _kernel_rules(settings),
        view.pot - sum(view.stakes) - ANTE * len(seats),
        tuple([view.points[seat] + view.stakes[seat] + ANTE for seat in seats]),
        tuple([sum([1 << card for card in view.hands[seat]]) for seat in seats]),
    )


def bets_of(view: AllInView) -> tuple[Move, ...]:
    """Return the betting moves of the view's round so far."""
    latest = takewhile(lambda played: played.seat != CHANCE, reversed(view.history))
    return tuple([move for _, move in latest][::-1])


def code(move: Move) -> int:
    """Return a betting move as the number that the compiled rules use for it."""
    if move.verb == "bet":
        return move.number
    return rules.FOLD if move.verb == "fold" else rules.MATCH


def beliefs_of(view: AllInView, ranges: Floats) -> dict[Seat, dict[int, float]]:
    """Turn [seat, card] weights in the position's order into the chance of each other seat's card."""
    rows = (ranges / ranges.sum(1, keepdims=True)).tolist()
    return {
        seat: {card: chance for card, chance in enumerate(row) if chance}
        for seat, row in zip(seats_of(view), rows, strict=True)
        if seat != view.seat
    }


def members(masks: Ints) -> Floats:
    """Turn bit masks into vectors that have 1 at each set bit, along a new last axis."""
    return (masks[..., None] >> np.arange(WIDTH) & 1).astype(np.float32)


@cache
def total_chances() -> Floats:
    """Return the chance of each total as [dice - 1, total]. Those above the top card count as it."""
    chances = np.zeros((3, WIDTH), np.float32)
    for dice in (1, 2, 3):
        for roll, chance in rolls(dice).items():
            chances[dice - 1, min(sum(roll.numbers), CARDS[-1])] += chance
    return chances


def distinct_totals(playable: Floats) -> Ints:
    """Return for each total the highest card not above it that any seat may lay, from [seat, card] flags.

    Two totals with the same such card make the same game, so only one of them has to be solved.
    """
    return np.maximum.accumulate(np.arange(WIDTH) * playable.any(axis=0))


def random_position(game: AllIn, round: int, random: np.random.Generator) -> Position:
    """Draw a position to train on, with all seats living. It is like those of real play, but more varied."""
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
        round, settings.rounds, _kernel_rules(settings), pot, tuple(points.tolist()), tuple(hands.tolist())
    )
