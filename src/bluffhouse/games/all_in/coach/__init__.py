"""Teaching All In."""

from bluffhouse.coach.all_in.habits import is_bluff, leanings
from bluffhouse.coach.all_in.reasons import pictures, reasons
from bluffhouse.coach.all_in.themes import THEMES
from bluffhouse.coach.teacher import Teacher

TEACHER = Teacher(reasons, pictures, leanings, is_bluff, THEMES)
