"""Gambler × Gamble! as numbers, for the research environments and the compiled batches."""

from bluffhouse.games.gambler.env.encoding import GamblerEncoding

ENCODING = GamblerEncoding
