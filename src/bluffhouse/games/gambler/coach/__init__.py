"""Teaching Gambler × Gamble!"""

from bluffhouse.coach.gambler.habits import is_bluff, leanings
from bluffhouse.coach.gambler.reasons import pictures, reasons
from bluffhouse.coach.gambler.themes import THEMES
from bluffhouse.coach.teacher import Teacher

TEACHER = Teacher(reasons, pictures, leanings, is_bluff, THEMES)
