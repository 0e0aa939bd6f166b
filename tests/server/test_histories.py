"""A seeded walk through all that people can do with their profiles. `world.py` has the checks."""

from tests.server.postgres import on_both_databases
from tests.server.world import ROUND, wander


@on_both_databases
def test_each_person_has_exactly_their_own_results_on_exactly_their_own_devices(club, db):
    done = wander(club, seed=int("://" in db), rounds=3)
    assert [step for step in ROUND if not done[step]] == []
