"""JSON for clients. Only what has a public form can be encoded, so a state cannot be sent by mistake."""

import orjson

from bluffhouse.coach.board import Row, Strategies, Strategy
from bluffhouse.coach.judgement import Breakdown, Ending, Judgement, Option
from bluffhouse.coach.reading import Reading
from bluffhouse.coach.review import Mark, Standing
from bluffhouse.coach.teacher import Picture
from bluffhouse.core.plain import plain
from bluffhouse.server.profiles.profile import Entrant, Mistake, Outcome, Score, Streak
from bluffhouse.server.profiles.ratings import Rating
from bluffhouse.server.tables.table import Remark

PUBLIC = (
    *(Remark, Judgement, Option, Breakdown, Ending, Picture, Standing, Reading, Row, Strategy, Strategies),
    *(Entrant, Mark, Mistake, Outcome, Rating, Score, Streak),
)
OPTIONS = orjson.OPT_PASSTHROUGH_DATACLASS | orjson.OPT_NON_STR_KEYS


def encode(value: object) -> bytes:
    return orjson.dumps(value, _plain, OPTIONS)


def dumps(value: object) -> str:
    return encode(value).decode()


def _plain(value: object) -> object:
    if isinstance(value, PUBLIC):
        return vars(value)
    if isinstance(value, tuple):  # A named one.
        return tuple(value)
    return float(value) if isinstance(value, float) else plain(value)  # NumPy's floats are a subclass.
