"""The coach against rollouts: `python -m benchmarks.truth roll GAME PLAYERS`, and then `score`.

`roll` adds contested positions from mixed bots' games to a file, with every legal move rolled out. It can be
stopped at any time, and goes on where it stopped. The frozen sets are only for scoring: to tune anything,
roll other games with `--tuning FOLDER`. Figures are in hundredths.
"""

import argparse
import json
import math
import random
import time
import tomllib
from collections.abc import Hashable, Iterable, Iterator
from itertools import count
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

import bluffhouse
from bluffhouse import CHANCE, bots, solver
from bluffhouse.analysis.values import Analysis, Depth
from bluffhouse.bots import lookup
from bluffhouse.coach.grades import GRADES, is_contested, weigh
from bluffhouse.core import Game, Move, View
from bluffhouse.core.intervals import Estimate, estimate, proportion
from bluffhouse.lab import selfplay
from bluffhouse.solver.rollouts import Successors, roll_out

FROZEN = Path(__file__).with_name("frozen")
PLAYERS = ("random", "casual", "casual", "sharp", "sharp", "expert-v0", "bluffer", "mule", "hunter")
TOLERANCES = {"all-in": 0.01, "gambler": 0.002}  # A rollout follows more lines at once with less.
ENDGAME = 2  # Rounds of All In. Before them, a rollout plays one more round and then trusts the network.
FEWEST, MOST = 5, 60  # Rollouts of a move.


class Position(NamedTuple):
    view: View
    made: Move
    truth: dict[Move, Estimate]

    def loss(self, move: Move) -> float:
        return max(each.mean for each in self.truth.values()) - self.truth[move].mean


def decision(game: Game, name: str, first_round: int) -> tuple[View, Move] | None:
    """One from a game, in which the seat's fate is open."""
    source = random.Random(name)
    table = [bots.load(source.choice(PLAYERS)) for _ in game.seats]
    states = [*selfplay.states(game.start(), table, source)]
    asked = [(state, state.to_move[0]) for state in states[:-1] if state.round >= first_round]
    for state, seat in source.sample(asked, len(asked)):
        if seat != CHANCE and is_contested(view := state.view(seat)):
            low, high = selfplay.CONTESTED_CHANCES
            if low <= max(Analysis(view).advice.values.values()) <= high:
                made = [move for mover, move in states[-1].history if mover == seat]
                return view, made[sum(mover == seat for mover, _ in state.history)]
    return None


def rolled_out(view: View, margin: float, source: random.Random) -> dict[Move, Estimate]:
    """Each move to the margin, or to a quarter of its loss if that is more."""
    model, found = solver.load(view.game), {move: [] for move in view.legal_moves}

    def onward(position: Hashable) -> Successors:
        ends = model.successors_of(position)
        is_cut = view.game.name == "all-in" and position.position.rounds - position.position.round > ENDGAME
        return ends._replace(network_errors=0 * ends.network_errors) if is_cut else ends

    for trials in range(MOST):
        top = max(fmean(values or [0]) for values in found.values())
        for move, values in found.items():
            if trials < FEWEST or estimate(values).margin > max(margin, (top - fmean(values)) / 4):
                outlook = roll_out(
                    model.successors(view, move), onward, TOLERANCES[view.game.name], 0, 0, source
                )
                values.append(float(outlook.chances[view.seat]))
    return {move: estimate(values) for move, values in found.items()}


def roll(game: Game, path: Path, options: argparse.Namespace) -> None:
    rows, end = rows_of(game, path), time.monotonic() + options.seconds
    path.parent.mkdir(parents=True, exist_ok=True)
    for number in count(rows[-1]["game"] + 1 if rows else 0):
        if time.monotonic() > end:
            return
        if found := decision(
            game, name := f"{'tuning' if options.tuning else 'frozen'} {number}", options.round
        ):
            view, made = found
            truth = rolled_out(view, options.margin / 100, random.Random(name))
            row = {
                **{"game": number, "expert": lookup.version("expert", game), "seat": view.seat, "made": made},
                "history": view.history,
                "truth": {move: [round(figure, 4) for figure in each] for move, each in truth.items()},
            }
            with path.open("a", encoding="utf-8") as file:
                print(json.dumps(row, separators=(",", ":")), file=file)


def rows_of(game: Game, path: Path) -> list[dict]:
    rows = [*map(json.loads, path.read_text(encoding="utf-8").splitlines())] if path.exists() else []
    if others := {row["expert"] for row in rows} - {lookup.version("expert", game)}:
        raise SystemExit(f"{path} was rolled out by {', '.join(others)}. Delete it, and roll again.")
    return rows


def positions(game: Game, path: Path) -> Iterator[Position]:
    for row in rows_of(game, path):
        state = game.start()
        for seat, move in row["history"]:
            state = state.play(seat, state.legal_moves(seat)[0] if "?" in move else move)
        truth = {Move(move): Estimate(*figures) for move, figures in row["truth"].items()}
        yield Position(state.view(row["seat"]), Move(row["made"]), truth)


def rate(what: str, cases: Iterable[bool]) -> None:
    cases = [*cases]
    low, high = proportion(sum(cases), len(cases))[1:] if cases else (0, 1)
    print(
        f"{what}: {sum(cases)} of {len(cases)}, {fmean(cases or [0]):.1%} ({low:.1%} to {high:.1%})",
        flush=True,
    )


def rms(errors: Iterable[float]) -> str:
    return f"{100 * math.sqrt(fmean(error**2 for error in errors)):.1f}"


def score(game: Game, path: Path, options: argparse.Namespace) -> None:
    judged, values = [], {depth: [] for depth in Depth}
    for position in (every := [*positions(game, path)]):
        view, best = position.view, weigh(position.view, None).best
        judged += [(position, move, weigh(view, move).loss, best) for move in position.truth]
        for depth, rows in values.items():
            found = Analysis(view, depth)
            near = [move for move in position.truth if position.loss(move) < 0.15]
            rows += [
                (position, move, found.value_of(move), found.error_of(move), found.value_of(best))
                for move in near
            ]
    bests = {position.view: best for position, _, _, best in judged}
    margins = [position.truth[move].margin for position, move, *_ in values[Depth.USUAL]]
    print(f"{len(every)} positions, {len(judged)} moves; the likely ones are known to ± {rms(margins)}")
    mistake, blunder, fine = GRADES["mistake"], GRADES["blunder"], GRADES["inaccuracy"]
    for title, rows in (
        ("every move", judged),
        ("the moves made", [row for row in judged if row[1] == row[0].made]),
    ):
        rate(
            f"{title}, called mistakes but fine",
            (it.loss(move) < fine for it, move, loss, _ in rows if loss >= mistake),
        )
        rate(
            f"{title}, blunders called mistakes",
            (loss >= mistake for it, move, loss, _ in rows if it.loss(move) >= blunder),
        )
    rate(
        "the best move is a blunder",
        (it.loss(best) >= blunder for it, move, _, best in judged if move == best),
    )
    for depth, rows in values.items():
        misses = [
            (value - it.truth[move].mean, math.hypot(error, it.truth[move].margin))
            for it, move, value, error, _ in rows
        ]
        missed, stated = rms(miss for miss, _ in misses), rms(row[3] for row in rows)
        print(f"{depth.name.lower()}: values miss by {missed}, and state an error of {stated}")
        rate("  within the error and the rollouts' margin", (abs(miss) <= error for miss, error in misses))
    losses = [
        (value - best, it.truth[move].mean - it.truth[bests[it.view]].mean)
        for it, move, value, _, best in values[Depth.USUAL]
    ]
    print(f"a loss misses by {rms(stated - true for stated, true in losses)}")
    pairs = zip(values[Depth.USUAL], values[Depth.CHECKING], strict=True)
    print(f"a loss moves by {rms((a[4] - a[2]) - (b[4] - b[2]) for a, b in pairs)} when it is checked")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("step", choices=("roll", "score"))
    parser.add_argument("game", choices=solver.MODEL.games())
    parser.add_argument("players", type=int)
    parser.add_argument("--seconds", type=float, default=600)
    parser.add_argument("--margin", type=float, default=1.0, help="of the 95%% interval")
    parser.add_argument("--round", type=int, default=0, help="the earliest")
    parser.add_argument("--tuning", type=Path, metavar="FOLDER")
    parser.add_argument("--rules", type=Path, metavar="FILE", help="house rules, with a folder of their own")
    options = parser.parse_args()
    if options.rules and not options.tuning:
        parser.error("--rules needs --tuning")
    rules = tomllib.loads(options.rules.read_text(encoding="utf-8")) if options.rules else {}
    path = (options.tuning or FROZEN) / f"{options.game}-{options.players}.jsonl"
    {"roll": roll, "score": score}[options.step](
        bluffhouse.load(options.game, options.players, **rules), path, options
    )


if __name__ == "__main__":
    main()
