import json
import shutil

import pytest

from bluffhouse import records
from bluffhouse.server.storage import backups
from tests.live import TableClient
from tests.stored import FIRST

RULES = {"goal": 8, "cards": {"5": {"cost": 2}}}


def test_a_saved_game_and_a_rules_file_open_whole():
    record = records.read(FIRST / "terminal.toml")
    assert record.text() == (FIRST / "terminal.toml").read_text(encoding="utf-8")
    assert (record.names[0], record.state.points, record.state.to_move) == ("Thảo", (1, 1, 1), (0,))
    assert record.game.house_rules == records.read_rules(FIRST / "rules.toml").house_rules == RULES


@pytest.mark.parametrize("file", ["tables.db", "backup.db"])
def test_a_game_in_play_goes_on_with_its_hidden_card_and_its_time(serve, db, tmp_path, file):
    kept = shutil.copy(FIRST / file, tmp_path / "kept.db")
    if file == "backup.db":
        serve().stop()  # A newer server has opened the empty database.
        backups.restore(kept, db)
    table = TableClient(
        serve(db=kept if file == "tables.db" else db, settings={"keep_days": 0}), "83IA0WEUAi4jGj_T", None
    )
    stored = json.loads((FIRST / "browser.json").read_text(encoding="utf-8"))
    table.tokens = stored["bluffhouse.tables"][table.id]["tokens"]
    seen = table.get(0)
    assert ([player["name"] for player in seen["players"]], seen["view"]["card"]) == (["North", "小明"], 7)
    assert 60 < seen["players"][1]["seconds_left"] <= 120
    table.play("p2 card 3, p1 bet 1, p2 fold")
    assert table.get()["points"] == [20, 18]
