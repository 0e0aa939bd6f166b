"""Teaching Gambler × Gamble!"""

from bluffhouse.coach.teacher import Teacher
from bluffhouse.games.gambler.coach.habits import is_bluff, leanings
from bluffhouse.games.gambler.coach.reasons import ending, label, reasons
from bluffhouse.games.gambler.coach.themes import THEMES

TEACHER = Teacher(label, ending, reasons, leanings, is_bluff, THEMES)
