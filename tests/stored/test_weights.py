from pathlib import Path

import pytest

import bluffhouse
from bluffhouse import bots, records, solver
from bluffhouse.bots import lookup
from tests.stored import FIRST


def test_weights_that_a_user_trained_give_the_values_that_they_gave(monkeypatch):
    monkeypatch.setenv("BLUFFHOUSE_WEIGHTS", str(FIRST / "weights"))
    view = records.read(FIRST / "terminal.toml").state.view(None)
    assert bots.load("expert").knows(view.game)
    first, newest = (solver.load(view.game, version) for version in (0, 1))
    # The weights that were shipped with them give 0.230 and 0.441.
    assert first.look_ahead(view, None, 1).chances == pytest.approx([0.242, 0.427, 0.331], abs=0.002)
    assert newest.estimate(view) == pytest.approx(first.estimate(view))
    assert newest.look_ahead(view, None, 1).chances == pytest.approx([0.242, 0.427, 0.331], abs=0.05)


def test_the_first_expert_has_the_names_and_the_mixes_that_it_had():
    tables = [("all-in", 2), ("all-in", 4), ("gambler", 3), ("gambler", 4)]
    digests = [
        lookup.version("expert-v0", bluffhouse.load(*table)).removeprefix("expert-v0.") for table in tables
    ]
    assert digests == ["4ce7730b", "0bbdb188", "a5cfe7d9", "c54f41d8"]
    record = records.read(Path(__file__).parents[1] / "games/gambler/crowns.toml")
    bot, states = lookup.load("expert-v0.a5cfe7d9", game=bluffhouse.load("gambler")), [*record.states()]
    mixes = {
        0: {"draft 1": 0.5, "draft 3": 0.5},
        12: {"fate 0": 0.511, "fate 1": 0.489},
        15: {"buy 5": 1},
        20: {"buy 4": 1},
        22: {"fate 0": 0.847, "fate 1": 0.153},
    }
    for ply, mix in mixes.items():
        found = bot.policy(states[ply].view(record.moves[ply].seat))
        assert {move: share for move, share in found.items() if share > 0.001} == pytest.approx(
            mix, abs=0.005
        )
