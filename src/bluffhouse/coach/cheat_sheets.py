"""For each kind of decision, the rule of thumb that loses least, and what following it costs.

`python -m bluffhouse.coach.cheat_sheets GAME PLAYERS` makes a table's sheet again, in the game's folder.
"""

import json
import random
import sys
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from statistics import fmean
from typing import TypedDict

from bluffhouse import bots
from bluffhouse.analysis.values import Analysis
from bluffhouse.coach.teacher import TEACHER
from bluffhouse.core import CHANCE, Game, games, intervals
from bluffhouse.core.playout import in_seat_order, play_out

GAMES_PER_SAMPLE = 40  # So many choose the rules, and as many others price them.
ANY_MOVE = ""  # In place of a rule: any legal move.


class Tip(TypedDict):
    """One rule of thumb on a cheat sheet, with its measured cost.

    Costs are in chance to win, for one seat that follows the rule through a game among experts.
    """

    rule: str
    cost: float
    margin: float  # Of the 95% interval.
    without: float  # What any legal move costs in the same decisions.


def costs(game: Game, seed: int, only: Iterable[str] = ()) -> dict[str, float]:
    """Play one game of experts, and return what each rule of thumb would have lost the mean seat in it.

    The keys are `situation.rule`. With `only`, just those rules are priced, and beside each a random move.
    """
    losses: dict[str, float] = defaultdict(float)
    experts, only = [bots.load("expert").policy] * game.players, set(only)
    for state in play_out(game.start(), in_seat_order(experts, random.Random(seed))):
        if state.is_over or CHANCE in state.to_move:
            continue
        seat = state.to_move[0]
        view = state.view(seat)
        if len(view.legal_moves) < 2:
            continue
        analysis = Analysis(view)
        for situation, rules in TEACHER.of(game.name).rules_of_thumb.items():
            tried = {
                name: rule(view) for name, rule in rules.items() if not only or f"{situation}.{name}" in only
            }
            if not any(tried.values()):
                continue
            if only:  # One legal move stands for all, since each bet size needs a solve of its own.
                tried[ANY_MOVE] = [random.Random(len(view.history)).choice(view.legal_moves)]
            for name, moves in tried.items():
                loss = analysis.chances[seat] - fmean(map(analysis.value_of, moves))
                losses[f"{situation}.{name}"] += loss / game.players
    return losses


def sheet(game: Game, count: int = GAMES_PER_SAMPLE) -> list[Tip]:
    """Make a cheat sheet: for each situation, the rule that loses least, if it does better than any move.

    The rules are chosen on `count` games and priced on as many new ones, so the choice flatters no price.
    """
    trials = [costs(game, seed) for seed in range(count)]
    chosen = {}
    for situation, rules in TEACHER.of(game.name).rules_of_thumb.items():
        candidates = [f"{situation}.{name}" for name in rules]
        chosen[situation] = min(candidates, key=lambda rule: sum(trial[rule] for trial in trials))
    priced = [costs(game, seed, chosen.values()) for seed in range(count, 2 * count)]
    tips: list[Tip] = []
    for situation, rule in chosen.items():
        cost, margin = intervals.estimate([each[rule] for each in priced])
        without = fmean(each[f"{situation}.{ANY_MOVE}"] for each in priced)
        tips.append(Tip(rule=rule, cost=round(cost, 4), margin=round(margin, 4), without=round(without, 4)))
    return [tip for tip in tips if tip["cost"] < tip["without"]]


def shipped(game: str) -> dict[str, list[Tip]]:
    """Return the cheat sheets that come with a game, for its default rules, by the number of players."""
    path = _file(game)
    sheets: dict[str, list[Tip]] = json.loads(path.read_bytes()) if path.exists() else {}
    return sheets


def _file(game: str) -> Path:
    """Return the path of a game's cheat sheets, and refuse a game that has no coach."""
    TEACHER.check(game)
    return Path(games.folder(game, "coach") or "", "cheat-sheets.json")


if __name__ == "__main__":
    name, players = sys.argv[1:]
    tips = sheet(games.load(name, int(players)))
    _file(name).write_text(json.dumps(shipped(name) | {players: tips}, indent=2, sort_keys=True) + "\n")
