"""A review charges nobody with a stand-in's moves, and knows who resigned."""

import json

from tests.cli.commands import call

RECORD = """format = 1
game = "all-in"
players = 2
names = ["North", "South"]
moves = ["p1 dice 1", "p1 card 5", "p2 card 3", "roll 5", "p1 bet 2", "p2 fold", "p2 dice 1", "p1 card 2"]
resigned = ["p1"]
stand_in_moves = [5, 8]

[rules]
rounds = 2
"""


def test_a_review_leaves_out_the_stand_in_and_ends_with_the_resignation(tmp_path):
    (tmp_path / "game.toml").write_text(RECORD)
    review = json.loads(call(tmp_path, "review", "game.toml", "--json").stdout)
    assert [each["ply"] for round in review["rounds"] for each in round["decisions"]] == [0, 1, 2, 5, 6]
    assert [seat["result"] for seat in review["seats"]] == [0, 1]
    assert [note["code"] for note in review["notes"]][:2] == ["end.resigned", "end.stand-in-moves"]


def test_a_replay_gives_the_stand_in_its_own_moves_and_no_others(tmp_path):
    (tmp_path / "game.toml").write_text(RECORD)
    told = call(tmp_path, "replay", "game.toml").stdout
    assert [line for line in told.splitlines() if "stand-in" in line] == [
        "North's stand-in bet 2.",
        "North's stand-in laid a card.",
    ]
    assert told.endswith("moves of that seat.\nSouth won the game.\n")
    assert "North resigned." in told
