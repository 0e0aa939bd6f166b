"""Resigning, and playing by a stand-in: the table, the record and the rating all say who really played."""

import pytest

from bluffhouse import records
from bluffhouse.server.profiles.results import outcomes_of
from bluffhouse.server.profiles.totals import totals_of
from bluffhouse.server.storage import backups
from bluffhouse.server.tables import clocks
from tests.live import eventually
from tests.server.evening import Evening
from tests.server.people import Person
from tests.server.postgres import on_both_databases

ROUND = "p1 dice 1, p1 card 5, p2 card 2, p1 bet 1, p2 fold"


@on_both_databases
def test_when_one_of_two_resigns_the_other_wins_at_once_and_no_card_is_shown(live, tmp_path):
    north, south = Person(live), Person(live, "South")
    table = live.table(names=[north, south])
    table.play(f"{ROUND}, p2 dice 1, p1 card 3")
    end = table.send("PATCH", "/me", 0, resigned=True).json()
    assert (end["status"], end["is_over"], end["winners"], end["to_move"]) == ("over", True, [1], [])
    assert [player["wins"] for player in end["players"]] == [0, 1]
    assert table.move(1, "card 1").json()["code"] == "denied.over"
    live.restart()
    assert table.get(0) == end
    assert table.get(1)["view"]["history"][-1] == [0, "card ?"]
    record = records.parse(table.send("GET", "/record").content)
    assert (len(record.moves), record.resigned, record.state.winners) == (6, (0,), (1,))
    replay = table.send("GET", "/replay").json()
    assert ([each["resigned"] for each in replay["players"]], replay["steps"][-1]["winners"]) == (
        [True, False],
        [1],
    )
    assert (north.results[0]["change"] < 0, south.results[0]["change"] > 0) == (True, True)
    assert table.send("GET", "/reads?game=2").status_code == 404
    backups.back_up(live.db, tmp_path / "backup.db")
    assert backups.restore(tmp_path / "backup.db", str(tmp_path / "restored.db")) == 1
    table.ready(0, 1)
    assert (table.get()["status"], records.parse(table.send("GET", "/record").content).resigned) == (
        "playing",
        (),
    )


@on_both_databases
def test_only_the_moves_that_a_stand_in_made_are_given_to_it(live):
    table = live.table(seats=["open"] * 3)
    table.play("p1 dice 1, p3 card 3")
    table.send("POST", "/stand-ins", 1, seat=1)
    eventually(lambda: table.get()["view"]["laid"][1])
    table.send("PATCH", "/me", 1, stand_in=False)
    table.play("p1 card 1, p1 bet 1, p2 fold, p3 fold")
    assert table.get()["stand_in_moves"] == table.send("GET", "/replay").json()["stand_in_moves"] == [2]
    live.restart()
    frame = table.get()
    assert ([frame["view"]["history"][at][0] for at in frame["stand_in_moves"]]) == [1]
    assert not frame["players"][1]["stand_in_played"]  # One move of two is not most of them.
    record = records.parse(table.send("GET", "/record").content)
    assert [record.moves[ply].seat for ply in record.stand_in_moves] == [1]


@pytest.mark.parametrize(
    ("stand_in_seat", "reasons", "signs"),
    [(None, [None, None], [1, -1]), (0, ["stand-in", None], [0, -1]), (1, [None, None], [1, -1])],
)
def test_a_win_that_a_stand_in_mostly_played_raises_no_rating_and_its_loss_counts(
    stand_in_seat, reasons, signs
):
    evening = Evening(2, rules={"rounds": 1})
    evening.at.table.unrated = None
    if stand_in_seat is not None:
        clocks.ask_for_stand_in(evening.at, evening.seat(stand_in_seat), stand_in_seat)
    evening.play(ROUND)
    outcomes = dict(outcomes_of(evening.at, {0: "north", 1: "south"}, {}, now=0))
    assert [outcome.unrated for outcome in outcomes.values()] == reasons
    changes = [totals_of([each], [], {}).rating("all-in").value - 1000 for each in outcomes.values()]
    assert [(change > 0) - (change < 0) for change in changes] == signs
    assert [each.stand_in_played for each in outcomes["north"].players] == [
        stand_in_seat == seat for seat in (0, 1)
    ]
