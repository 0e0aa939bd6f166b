"""All In: a round is a street of poker in which the players choose their own cards."""

from bluffhouse.games.all_in.solver.model import AllInModel

MODEL = AllInModel
