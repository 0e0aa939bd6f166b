"""How much the draws of a game gave each seat, by the solver's values, as in AIVAT.

Luck is the worth of what was drawn, less the mean worth of all that could have been. That averages zero
whatever the values are, so poor values cost precision and never bias a score.
"""

from collections.abc import Mapping

from bluffhouse.core import Seat
from bluffhouse.lab.luck.all_in import AllInLedger
from bluffhouse.lab.luck.gambler import GamblerLedger
from bluffhouse.lab.luck.ledger import Ledger
from bluffhouse.solver.all_in.model import AllInModel
from bluffhouse.solver.gambler.model import GamblerModel
from bluffhouse.solver.model import Model, Policy

_LEDGERS: dict[type[Model], type[Ledger]] = {AllInModel: AllInLedger, GamblerModel: GamblerLedger}


def ledger(model: Model, known: Mapping[Seat, Policy]) -> Ledger:
    return _LEDGERS[type(model)](model, known)
