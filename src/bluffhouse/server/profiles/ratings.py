"""Ratings on the arena's scale, on which 400 more means ten times the chance to win at the same table."""

import json
import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from openskill.models import BradleyTerryFull

from bluffhouse.core import games

SCALE = 400 / math.log(10)
DRIFT = 5  # How far a person's strength may change with each game.
# The default `gamma` learns more slowly than the evidence allows, and so overstates the uncertainty.
MODEL = BradleyTerryFull(beta=SCALE / math.sqrt(2), tau=DRIFT, gamma=lambda *_: 1.0)


@dataclass(frozen=True)
class Rating:
    """A stranger's, by default. The stated interval is two deviations each way."""

    value: float = 1000
    deviation: float = 200
    games: int = 0


@cache
def anchors(game: str) -> dict[str, Rating]:
    """The bots' fixed ratings. One that was not measured in this game counts as a stranger."""
    folder = games.folder(game, "bots")
    path = folder / "anchors.json" if folder else None
    measured = json.loads(path.read_text(encoding="utf-8")) if path and path.is_file() else {}
    return {bot: Rating(value, 0) for bot, value in measured.items()}


def rated(mine: Rating, rivals: Sequence[Rating], share: float) -> Rating:
    """After a game with that share of the win. Only winning counts, so the rivals are one opponent."""
    strengths = [math.exp(rival.value / SCALE) for rival in rivals]
    doubt = math.hypot(*(each * rival.deviation for each, rival in zip(strengths, rivals, strict=True)))
    field = MODEL.rating(SCALE * math.log(sum(strengths)), doubt / sum(strengths))
    ranks = [float(share == 0), float(share == 1)]
    (after,), _ = MODEL.rate([[MODEL.rating(mine.value, mine.deviation)], [field]], ranks)
    return Rating(after.mu, after.sigma, mine.games + 1)
