"""All that is particular to Gambler × Gamble! Importing this loads only the rules."""

from bluffhouse.games.gambler.rules import Gambler, GamblerResult, GamblerRules, GamblerState, GamblerView

__all__ = ["Gambler", "GamblerResult", "GamblerRules", "GamblerState", "GamblerView"]
