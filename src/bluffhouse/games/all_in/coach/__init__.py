"""Teaching All In."""

from bluffhouse.coach.teacher import Teacher
from bluffhouse.games.all_in.coach.habits import is_bluff, leanings
from bluffhouse.games.all_in.coach.reasons import pictures, reasons
from bluffhouse.games.all_in.coach.themes import THEMES

TEACHER = Teacher(reasons, pictures, leanings, is_bluff, THEMES)
