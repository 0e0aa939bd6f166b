"""Teaching Gambler × Gamble!"""

from bluffhouse.coach.teacher import Teacher
from bluffhouse.games.gambler.coach.bluffs import is_bluff
from bluffhouse.games.gambler.coach.grid import grid
from bluffhouse.games.gambler.coach.reasons import ending, label, reasons
from bluffhouse.games.gambler.coach.rules_of_thumb import RULES
from bluffhouse.games.gambler.coach.themes import THEMES

TEACHER = Teacher(label, ending, reasons, is_bluff, THEMES, RULES, grid, par=59)
