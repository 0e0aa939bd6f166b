"""The last round of two-player All In, after the choice of dice, as a Gambit `.efg` file.

The tree has every legal bet, and is written from the plain rules. The payoff is seat 1's share of
the win less a half. Rolls that no card can tell apart are one chance move, as they are for the solver.
"""

from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction

from bluffhouse import CHANCE
from bluffhouse.games.all_in import AllInState


def export(start: AllInState) -> str:
    cards = sorted({move.number for seat in (0, 1) for move in start.legal_moves(seat)})
    numbers: dict[object, int] = defaultdict(lambda: len(numbers) + 1)
    sets: list[dict[object, int]] = [{}, {}]

    def lines(state: AllInState) -> Iterator[str]:
        if state.is_over:
            share = (0 in state.winners) / len(state.winners) - 0.5
            yield f't "" {numbers[share]} "" {{ {share} {-share or 0.0} }}'
            return
        seat = state.to_move[0]
        if seat == CHANCE:
            alike = defaultdict(list)
            for roll, chance in state.chance_outcomes():
                alike[sum(card <= sum(roll.numbers) for card in cards)].append((roll, chance))
            moves = [rolls[0][0] for rolls in alike.values()]
            odds = [Fraction(sum(p for _, p in rolls)).limit_denominator(216) for rolls in alike.values()]
            listed = " ".join(
                f'"{move}" {p.numerator}/{p.denominator}' for move, p in zip(moves, odds, strict=True)
            )
            yield f'c "" 1 "" {{ {listed} }} 0'
        else:
            moves = list(state.legal_moves(seat))
            number = sets[seat].setdefault(state.view(seat).history, len(sets[seat]) + 1)
            listed = " ".join(f'"{move}"' for move in moves)
            yield f'p "" {seat + 1} {number} "{seat}-{number}" {{ {listed} }} 0'
        for move in moves:
            yield from lines(state.play(seat, move))

    return "\n".join(['EFG 2 R "All In" { "Seat 1" "Seat 2" }', *lines(start)]) + "\n"
