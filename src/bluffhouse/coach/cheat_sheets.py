"""For each kind of decision, the rule of thumb that loses least, and what following it costs.

`python -m bluffhouse.coach.cheat_sheets GAME PLAYERS` makes a table's sheet again, in the game's folder.
"""

import json
import random
import sys
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from statistics import fmean, stdev
from typing import TypedDict

from bluffhouse import bots
from bluffhouse.analysis.findings import Analysis
from bluffhouse.coach.teacher import TEACHER
from bluffhouse.core import CHANCE, Game, games
from bluffhouse.core.playout import in_seat_order, play_out

GAMES = 40  # So many choose the rules, and as many others price them.
ANY = ""  # In place of a rule: any legal move.


class Tip(TypedDict):
    """Costs are in chance to win, for one seat that follows the rule through a game among experts."""

    rule: str
    cost: float
    margin: float  # Of the 95% interval.
    without: float  # What any legal move costs in the same decisions.


def costs(game: Game, seed: int, only: Iterable[str] = ()) -> dict[str, float]:
    """By `situation.rule`, in a game of experts: each rule's loss against their mix, for the mean seat."""
    found, expert, only = defaultdict[str, float](float), bots.load("expert").policy, set(only)
    for state in play_out(game.start(), in_seat_order([expert] * game.players, random.Random(seed))):
        if (
            state.is_over
            or CHANCE in state.to_move
            or len((view := state.view(state.to_move[0])).legal_moves) < 2
        ):
            continue
        analysis = Analysis(view)
        for situation, rules in TEACHER.of(game.name).rules_of_thumb.items():
            tried = {
                name: rule(view) for name, rule in rules.items() if not only or f"{situation}.{name}" in only
            }
            if any(tried.values()):
                # One legal move stands for all, since each bet size needs a solve of its own.
                tried |= {ANY: [random.Random(len(view.history)).choice(view.legal_moves)]} if only else {}
                for name, moves in tried.items():
                    loss = analysis.chances[state.to_move[0]] - fmean(map(analysis.value_of, moves))
                    found[f"{situation}.{name}"] += loss / game.players
    return found


def sheet(game: Game, count: int = GAMES) -> list[Tip]:
    trials = [costs(game, seed) for seed in range(count)]
    chosen = {
        situation: min(
            (f"{situation}.{name}" for name in rules), key=lambda rule: sum(each[rule] for each in trials)
        )
        for situation, rules in TEACHER.of(game.name).rules_of_thumb.items()
    }
    priced = [costs(game, seed, chosen.values()) for seed in range(count, 2 * count)]
    tips: list[Tip] = [
        {
            "rule": rule,
            "cost": round(fmean(own := [each[rule] for each in priced]), 4),
            "margin": round(2 * stdev(own) / count**0.5, 4),
            "without": round(fmean(each[f"{situation}.{ANY}"] for each in priced), 4),
        }
        for situation, rule in chosen.items()
    ]
    return [tip for tip in tips if tip["cost"] < tip["without"]]


def shipped(game: str) -> dict[str, list[Tip]]:
    """By the number of players, under the default rules."""
    sheets: dict[str, list[Tip]] = json.loads(path.read_bytes()) if (path := _file(game)).exists() else {}
    return sheets


def _file(game: str) -> Path:
    TEACHER.check(game)
    return Path(games.folder(game, "coach") or "", "cheat-sheets.json")


if __name__ == "__main__":
    name, players = sys.argv[1:]
    tips = sheet(games.load(name, int(players)))
    _file(name).write_text(json.dumps(shipped(name) | {players: tips}, indent=2, sort_keys=True) + "\n")
