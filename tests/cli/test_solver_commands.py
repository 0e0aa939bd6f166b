import json
import re
from pathlib import Path

import pytest

from bluffhouse import analysis, records
from tests.cli.commands import call, ctrl_c, start
from tests.live import eventually

CASES = Path(__file__).parents[1] / "cases"


def record(folder, moves, more=""):
    text = f'format = 1\ngame = "all-in"\nplayers = 2\nnames = ["Ann", "Bo"]\nmoves = {moves.split(", ")}\n'
    (folder / "game.toml").write_text(text + more)
    return "game.toml"


def test_solve_prints_a_mix_and_a_value_for_every_legal_move(tmp_path):
    out = call(
        tmp_path, "solve", record(tmp_path, "p1 dice 1, p1 card 5, p2 card 3, roll 3, p1 bet 1")
    ).stdout
    rows = {
        move: (float(mix), float(value))
        for move, mix, value in re.findall(r" (\w.*?) +([\d.]+)% +([\d.]+)%", out)
    }
    assert out.startswith("Bo to move")
    assert list(rows) == ["fold", "call", "bet 2"]
    assert rows["fold"][0] == 0
    assert rows["fold"][1] < rows["call"][1]
    assert "The card of Ann: " in out


def test_solve_prints_the_analysis_of_each_seat_as_json(tmp_path):
    out = call(tmp_path, "solve", record(tmp_path, "p1 dice 1"), "--json").stdout
    found = analysis.of(records.read(tmp_path / "game.toml").state.view(1))
    figures = {"chances": [*found.chances], "mix": found.mix, "values": found.values, "error": found.error}
    assert json.loads(out)["seats"][1:] == [{"seat": 1, **figures}]


def test_solve_shows_each_seat_that_owes_a_card_and_warns_of_untrained_rules(tmp_path):
    out = call(tmp_path, "solve", record(tmp_path, "p1 dice 1", "[rules]\nrounds = 2")).stdout
    assert re.search("not trained.*Ann to move.*card 6.*Bo to move", out, re.DOTALL)


def test_solve_takes_a_position_as_a_chat_gives_it_and_still_misses_a_file(tmp_path):
    position = "all-in r1 p1 pot0 20 20"
    assert (
        call(tmp_path, "solve", f"「`{position}`」.").stdout == call(tmp_path, "solve", position).stdout != ""
    )
    assert "no such file" in call(tmp_path, "solve", "all-in r1.toml").stderr


def test_solve_explains_when_nobody_is_to_move(tmp_path):
    assert "game is over" in call(tmp_path, "solve", CASES / "gambler-jackpot-on-8.toml").stderr
    done = call(tmp_path, "solve", record(tmp_path, "p1 dice 1, p1 card 5, p2 card 3"))
    assert (done.returncode, "Add the roll" in done.stderr) == (1, True)


def test_exploit_gives_an_exact_gain_and_labels_the_learned_one_a_lower_bound(tmp_path):
    out = call(tmp_path, "exploit", "random", "--game", "gambler", "--positions", 5, "--games", 4).stdout
    assert float(re.search(r"exact best response gains ([\d.]+) hundredths.*5 contested", out)[1]) > 0.5
    assert re.search(r"Over 6 whole games.*gains \+\d.*lower bound", out)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["exploit", "exprt"], 'Did you mean "expert"?'),
        (["train", "gambler", "--players", 2], "players must be a whole number from 3 to 4"),
        (["train", "gambler", "--effort", "nan"], "--effort must be above 0"),
    ],
)
def test_bad_arguments_name_their_cause(tmp_path, arguments, cause):
    done = call(tmp_path, *arguments)
    assert (done.returncode, cause in done.stderr) == (1, True)


def trained(done):
    return re.findall(r"now use .*all-in-(\d)", done.stdout)


def test_training_that_is_stopped_goes_on_and_then_the_bots_know_the_rules(tmp_path):
    (tmp_path / "house.toml").write_text("rounds = 2")
    arguments = ["train", "all-in", "--rules", "house.toml", "--effort", 0.001, "--workers", 1]
    settings = {"BLUFFHOUSE_WEIGHTS": str(tmp_path / "weights")}
    with start(tmp_path, *arguments, **settings) as process:
        eventually(lambda: list(tmp_path.glob("weights/all-in-3*")), seconds=300)
        status, [line] = ctrl_c(process)
    assert (status, line.startswith("Stopped.")) == (130, True)
    again = call(tmp_path, *arguments, **settings)
    assert (trained(again)[-1], "2" in trained(again), "already trained" in again.stdout) == (
        "4",
        False,
        True,
    )
    out = call(tmp_path, "solve", record(tmp_path, "p1 dice 1", "[rules]\nrounds = 2"), **settings).stdout
    assert out.startswith("Ann to move")


def test_only_the_stated_table_is_trained_and_another_seed_trains_it_again(tmp_path):
    (tmp_path / "house.toml").write_text("players = 2\nrounds = 1")
    briefly = ["--effort", 0.0001, "--workers", 1]
    assert trained(call(tmp_path, "train", "all-in-small-v0", *briefly)) == ["2"]
    assert trained(call(tmp_path, "train", "all-in", "--rules", "house.toml", "--seed", 1, *briefly)) == ["2"]
