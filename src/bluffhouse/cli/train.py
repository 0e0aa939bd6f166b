"""`bluffhouse train`: the values between rounds, for any house rules."""

from dataclasses import replace
from typing import Annotated

import typer

from bluffhouse.cli import jobs, options
from bluffhouse.core import Refusal, message
from bluffhouse.records.files import parse_toml, read_bytes


def command(
    name: options.GameName,
    players: Annotated[
        int | None,
        typer.Option(metavar="N", help="Default: what GAME or --rules states, or else each number."),
    ] = None,
    rules: options.RulesFile = None,
    effort: Annotated[
        float, typer.Option(metavar="X", help="How much to train, up to 20. Time grows in step with it.")
    ] = 1.0,
    seed: options.Seed = 0,
    workers: options.Workers = None,
    scheduler: options.Scheduler = None,
) -> None:
    """Train the solver's bots for a game and its house rules.

    The weights go to your data folder, or to BLUFFHOUSE_WEIGHTS if that is set.
    After an interruption, the same command goes on from where it was.

    Examples:
      bluffhouse train gambler --players 3 --rules house.toml
      bluffhouse train all-in-medium-v0
    """
    from bluffhouse.lab import executors

    if not 0 < effort <= 20:
        raise Refusal(message("train.effort", value=effort))
    first = options.chosen_game(name, players, rules)
    is_in_rules_file = rules is not None and "players" in parse_toml(read_bytes(rules))
    is_stated = players is not None or options.is_configuration(name) or is_in_rules_file
    wanted = [first] if is_stated else [replace(first, players=count) for count in first.player_counts]
    with executors.chosen(workers, scheduler) as executor:
        for game in wanted:
            jobs.train(game, executor, seed, effort)
