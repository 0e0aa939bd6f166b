"""A search for moves that the expert makes although its own values put them far behind.

`python -m benchmarks.far_behind [GAME PLAYERS] --games N` plays games in which every seat strays at random
from the expert's play, and examines the expert's mix at each decision. It exits with 1 if it finds a move
that the solver's values put far behind.

With `--analysis` it also compares each mix with the values of `analysis.of`, in the last round of All In.
Those are exact, and follow the expert through every later re-solve.
"""

import argparse
import random
import sys
from collections.abc import Iterator, Mapping

import bluffhouse
from bluffhouse import CHANCE, analysis, bots, solver
from bluffhouse.core import Game, Move, View, draw
from bluffhouse.core.determinization import determinize

FAR_BEHIND = 0.05  # In win chance.
STRAY_CHANCE = 0.3  # How often a seat makes a random legal move, in place of the expert's.
EXPERT = bots.load("expert")


def decisions(game: Game, seed: int) -> Iterator[View]:
    """Each view with a choice to make, in one game among experts who stray."""
    source, state = random.Random(seed), game.start()
    while not state.is_over:
        seat = state.to_move[0]
        if seat == CHANCE:
            state = state.play(seat, draw(dict(state.chance_outcomes()), source))
            continue
        view = state.view(seat)
        if len(view.legal_moves) > 1:
            yield from with_each_card(view)
        if source.random() < STRAY_CHANCE:
            state = state.play(seat, source.choice(view.legal_moves))
        else:
            state = state.play(seat, draw(EXPERT.policy(view), source))


def with_each_card(view: View) -> list[View]:
    """The view, or in the betting of All In the same decision with each card that its seat might hold."""
    if view.phase != "bet":
        return [view]
    cards = solver.load(view.game).possible_hidden_cards(view, view.seat)
    return [determinize(view, {view.seat: card}).view(view.seat) for card in cards]


def moves_far_behind(mix: Mapping[Move, float], values: Mapping[Move, float]) -> dict[Move, float]:
    """How far each move of a mix is behind the best move, for those that are far behind."""
    best = max(values.values())
    return {move: best - values[move] for move in mix if best - values[move] > FAR_BEHIND}


def search(game: Game, games: int, uses_analysis: bool) -> int:
    """Print what the search finds at one table, and return the count by the solver's values."""
    examined, last_rounds = 0, 0
    by_solver: list[float] = []
    by_analysis: list[float] = []
    for seed in range(games):
        for view in decisions(game, seed):
            advice = solver.load(game).advise(view)
            examined += 1
            by_solver += moves_far_behind(advice.mix, advice.values).values()
            if uses_analysis and game.name == "all-in" and view.round == game.rules.rounds:
                last_rounds += 1
                found = analysis.of(view)
                values = {move: found.value_of(move) for move in advice.values}
                by_analysis += moves_far_behind(advice.mix, values).values()
    print(f"{game.name}, {game.players} players: {_summary(by_solver, examined)}", flush=True)
    if last_rounds:
        print(f"    by the analysis, in the last round: {_summary(by_analysis, last_rounds)}", flush=True)
    return len(by_solver)


def _summary(gaps: list[float], examined: int) -> str:
    worst = f", the worst by {100 * max(gaps):.0f} hundredths" if gaps else ""
    return f"{len(gaps)} moves far behind in {examined} decisions{worst}"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", nargs="?", choices=solver.MODEL.games())
    parser.add_argument("players", nargs="?", type=int)
    parser.add_argument("--games", type=int, default=20)
    parser.add_argument("--analysis", action="store_true")
    options = parser.parse_args()
    found = 0
    for name in [options.game] if options.game else solver.MODEL.games():
        for players in [options.players] if options.players else bluffhouse.load(name).player_counts:
            found += search(bluffhouse.load(name, players), options.games, options.analysis)
    return int(found > 0)


if __name__ == "__main__":
    sys.exit(main())
