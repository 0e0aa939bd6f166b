"""How the bots play Gambler × Gamble!"""

from bluffhouse.bots.style import Style
from bluffhouse.games.gambler.bots import casual, characters, lessons

# One lapse can undo a whole game of good moves, so the sharp bot has few.
STYLE = Style(casual.weights, casual.claims, 0.3, ("follow",), characters.TALK)
LESSONS = lessons.LESSONS
