"""Gambler × Gamble! in numbers."""

from bluffhouse.games.gambler.env.encoding import GamblerEncoding

ENCODING = GamblerEncoding
