import pytest

from bluffhouse import bots, records, solver
from tests.stored import FIRST


def test_weights_that_a_user_trained_give_the_values_that_they_gave(monkeypatch):
    monkeypatch.setenv("BLUFFHOUSE_WEIGHTS", str(FIRST / "weights"))
    state = records.read(FIRST / "terminal.toml").state
    assert bots.load("expert").knows(state.game)
    chances = solver.load(state.game).win_chances(state.view(None))
    assert chances == pytest.approx(
        [0.242, 0.427, 0.331], abs=0.002
    )  # The shipped ones give 0.230 and 0.441.
