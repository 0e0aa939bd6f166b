"""Teaching All In."""

from bluffhouse.coach.teacher import Teacher
from bluffhouse.games.all_in.coach.bluffs import is_bluff
from bluffhouse.games.all_in.coach.grid import grid
from bluffhouse.games.all_in.coach.reasons import ending, label, pictures, reasons

TEACHER = Teacher(label, ending, reasons, is_bluff, grid, pictures, par=82)
