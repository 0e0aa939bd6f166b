"""The daily puzzle, and what the coach does for a profile."""

from datetime import UTC, date, datetime, timedelta

from bluffhouse import analysis, records
from bluffhouse.coach import daily
from bluffhouse.records import Record
from bluffhouse.server.actions import reader_memory
from tests.server.people import Person


def test_a_puzzle_has_one_answer_that_is_clear_by_far_more_than_the_error():
    for days in range(2):
        state, seat = daily.puzzle("gambler", date(2027, 1, 1) + timedelta(days))
        found = analysis.of(state.view(seat))
        *_, second, best = sorted(found.values.values())
        assert best - second >= max(0.06, 3 * found.error)


def test_a_puzzle_is_the_same_in_another_process_and_only_todays_is_served(live):
    today = datetime.now(UTC).date()
    served = live.http.get(f"/api/puzzles/gambler/{today}").json()
    state, seat = daily.puzzle("gambler", today)
    assert (records.parse(served["record"].encode()), served["seat"]) == (Record.of(state), seat)
    assert live.http.get(f"/api/puzzles/gambler/{today + timedelta(3)}").json()["code"] == "denied.not-today"


def test_the_reader_knows_a_profile_from_other_tables_and_tells_only_its_owner(live):
    me = Person(live)
    tables = [live.table("gambler", ["open", "casual", "casual"], [me]) for _ in range(2)]
    for table in tables:
        table.finish()
    first, second = (live.run(live.services.tables.read(table.id)).table for table in tables)

    def known(table, only=None):
        found = live.database.run(reader_memory.earlier_games_of_profiles, table, 1, "gambler", only)
        return [each.table for sittings in found.values() for each in sittings]

    assert (known(first), known(second), known(second, [])) == ([], [first.id], [])
    assert me.http.get(f"tables/{second.id}/reads?game=1").status_code == 200
