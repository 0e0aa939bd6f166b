"""Play, learn and study two bluffing board games: All In and Gambler × Gamble!"""

from bluffhouse.core import CHANCE, IllegalMove
from bluffhouse.core.games import load

__all__ = ["CHANCE", "IllegalMove", "load"]
