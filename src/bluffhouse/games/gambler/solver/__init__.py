"""Gambler × Gamble!: a round is a small game of simultaneous choices, one for each open fate card."""

from bluffhouse.games.gambler.solver.model import GamblerModel

MODEL = GamblerModel
