"""JSON for clients. Only what has a public form can be encoded, so no state or table is sent by mistake."""

from functools import lru_cache

import orjson

from bluffhouse.coach.board import Row, Strategies, Strategy
from bluffhouse.coach.judgement import Breakdown, Ending, Judgement, Option
from bluffhouse.coach.reading import Reading
from bluffhouse.coach.review import Mark, Standing
from bluffhouse.coach.teacher import Picture
from bluffhouse.core import Game
from bluffhouse.core.plain import plain
from bluffhouse.server.profiles.profile import Entrant, Mistake, Outcome, Score, Streak
from bluffhouse.server.profiles.ratings import Rating
from bluffhouse.server.tables.table import Remark

# Every field of these may be sent.
PUBLIC = {
    *(Remark, Judgement, Option, Breakdown, Ending, Picture, Standing, Reading, Row, Strategy, Strategies),
    *(Entrant, Mark, Mistake, Outcome, Rating, Score, Streak),
}
OPTIONS = orjson.OPT_PASSTHROUGH_DATACLASS | orjson.OPT_NON_STR_KEYS


def to_json(value: object) -> str:
    """Encode a frame or an answer. Anything in it that has no public form is a TypeError."""
    return orjson.dumps(value, _public_form, OPTIONS).decode()


def _public_form(value: object) -> object:
    """Give one level of a value that JSON has no form for, such as a view or an event."""
    if isinstance(value, tuple):  # A named one.
        return tuple(value)
    if type(value) in PUBLIC:
        return vars(value)
    if isinstance(value, float):  # NumPy's floats are a subclass.
        return float(value)
    return _plain_game(value) if isinstance(value, Game) else plain(value)


_plain_game = lru_cache(maxsize=64)(plain)  # Spelling the rules out is slow, and every frame has them.
