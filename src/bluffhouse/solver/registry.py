"""Where shared code finds each game's solver."""

from typing import TYPE_CHECKING

from bluffhouse.core.games import Part

if TYPE_CHECKING:
    from bluffhouse.solver.model import Model

MODEL: Part[type["Model"]] = Part("solver", "MODEL")
