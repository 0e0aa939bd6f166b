"""Teaching All In."""

from bluffhouse.coach.teacher import Teacher
from bluffhouse.games.all_in.coach.habits import is_bluff, leanings
from bluffhouse.games.all_in.coach.reasons import ending, label, pictures, reasons
from bluffhouse.games.all_in.coach.themes import THEMES

TEACHER = Teacher(label, ending, reasons, leanings, is_bluff, THEMES, pictures)
