"""How the bots play All In."""

from bluffhouse.bots.style import Style
from bluffhouse.games.all_in.bots import casual, characters, lessons

STYLE = Style(casual.weights, casual.claims, 0.5, ("open", "reply"), characters.TALK)
LESSONS = lessons.LESSONS
