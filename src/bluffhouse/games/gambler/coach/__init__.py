"""Teaching Gambler × Gamble!"""

from bluffhouse.coach.teacher import Teacher
from bluffhouse.games.gambler.coach.bluffs import is_bluff
from bluffhouse.games.gambler.coach.grid import grid
from bluffhouse.games.gambler.coach.reasons import ending, label, reasons

TEACHER = Teacher(label, ending, reasons, is_bluff, grid, par=59)
