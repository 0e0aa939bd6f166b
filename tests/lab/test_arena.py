import csv
import hashlib
import json
import os
import random
import shutil
import signal
import time
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest

import bluffhouse
from benchmarks import few_deals
from bluffhouse import bots, records
from bluffhouse.adapters import encoding
from bluffhouse.bots import lookup
from bluffhouse.core import intervals
from bluffhouse.lab import arena, executors, matches, selfplay
from bluffhouse.lab.contest import Contest
from bluffhouse.lab.game_log import GameLog, defuse_formula
from bluffhouse.lab.standings import Standings
from tests.cli.commands import call, run, start

EXAMPLES = Path(__file__).parents[2] / "examples"
GUESTS = """
import os, random

class Chatty:
    def choose(self, view):
        print("thinking")
        return random.choice(view.legal_moves)

class Crashes:
    def choose(self, view):
        return 1 / 0

class Exits:
    def choose(self, view):
        os._exit(7)

class HangsOnce(Chatty):
    def choose(self, view):
        if not os.path.exists("hung"):
            open("hung", "w").close()
            while True:
                pass
        return view.legal_moves[0]

class Cheats:
    def choose(self, view):
        return "bet 99\\x1b[2J"

class Miscounts:
    def policy(self, view):
        return {view.legal_moves[0]: float("nan")}

class Unready(Chatty):
    def __init__(self, model):
        pass
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    (tmp_path / "guests.py").write_text(GUESTS)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))


def standings(*names, game="all-in", players=None, games=20, seed=0, seconds=10, **rules):
    contest = Contest.arrange(
        bluffhouse.load(game, players, **rules), list(names), games, seed, None, seconds
    )
    with executors.chosen(1, None) as executor:
        sums = contest.run(executor)
    contest.checkpoint.unlink()
    return Standings(contest, sums)


def test_a_round_robin_is_printed_and_written_in_every_form(tmp_path):
    shutil.copy(EXAMPLES / "own_bot.py", tmp_path / "=own.py")
    names, files = (
        ["=own:Honest", "casual", "random"],
        ["--json", "a.json", "--csv", "a.csv", "--plot", "a.svg"],
    )
    printed = call(tmp_path, "arena", *names, "--games", 59, "--workers", 1, *files).stdout
    results = json.loads(Path("a.json").read_text())
    rows = list(csv.DictReader(Path("a.csv").read_text().splitlines()))
    assert (len(results["tables"]), results["bots"][-1]["bot"]) == (3, "random")
    assert {row["bot"] for row in rows} == {"'=own:Honest", "casual", "random"}
    for bot, row in zip(results["bots"], rows, strict=True):
        assert (bot["games"], bot["forfeits"]) == (120, [])
        assert bot["rating"]["low"] < bot["rating"]["value"] < bot["rating"]["high"]
        assert float(row["win_rate"]) == pytest.approx(bot["win_rate"]["value"], abs=1e-5)
        assert str(intervals.Rate(**bot["win_rate"])) in printed
    assert set(names) < set(ElementTree.parse("a.svg").getroot().itertext())
    assert not list(tmp_path.glob("home/**/runs/*"))


@pytest.mark.parametrize(
    ("name", "cell"),
    [
        *((name, f"'{name}") for name in ["=1+1", "+a", "-a", "@a", " ＝a", '"=a']),
        ("\t=a", "' =a"),
        ("a;=b", "a;'=b"),
        ("a\r=b", "a =b"),
        ("own_bot:Honest-2", "own_bot:Honest-2"),
    ],
)
def test_a_name_cannot_become_a_formula_and_is_still_there(name, cell):
    assert defuse_formula(name) == cell


def test_each_rotation_has_the_same_dice_and_each_bot_every_seat():
    """Two copies of a bot without any draws play the same game twice, so each wins exactly half."""
    Path("fixed.py").write_text(
        "class First:\n    def choose(self, view):\n        return view.legal_moves[view.seat - 1]"
    )
    result = standings("fixed:First", "fixed:First", rounds=2)
    assert result.labels == ["fixed:First #1", "fixed:First #2"]
    assert (result.sums["raw", 0, 0], result.sums["raw", 0, 0, 0]) == (10 * 0.5, 10 * 0.25)


def test_two_bots_fill_a_larger_table_in_every_way():
    tables = standings("casual", "random", game="gambler", players=4, games=8).by_table()
    assert [seats.count("casual") for seats, _ in tables] == [3, 2, 1]
    for seats, lines in tables:
        assert sum(seats.count(line.bot) * line.win_rate.value for line in lines) == pytest.approx(1)


def test_a_rating_gap_is_elos_for_the_win_rate():
    (_, line, first), (_, _, second) = standings("casual", "random", games=400, rounds=3).ranking()
    assert 1 / (1 + 10 ** ((second.value - first.value) / 400)) == pytest.approx(
        line.win_rate.value, abs=0.002
    )


def test_a_rating_is_no_surer_than_the_win_rate_after_two_deals():
    (_, line, rating), _ = standings("guests:Chatty", "guests:Crashes", games=4).ranking()
    assert (line.win_rate.value, line.win_rate.low < 0.5, rating.low < 0) == (1, True, True)


@pytest.mark.parametrize("truth", [0.03, 0.5])
def test_intervals_hold_the_truth_95_times_in_100(truth):
    def holds(scores):
        found = intervals.rate(
            scores.mean(), intervals.variance_of_mean(scores.sum(), scores @ scores, 50), 50
        )
        return found.low <= truth <= found.high

    assert 0.935 < np.mean([*map(holds, np.random.default_rng(0).binomial(2, truth, (2000, 50)) / 2)]) < 0.985


@pytest.mark.parametrize(
    ("name", "count", "reason"),
    [
        ("Crashes", 4, "crashed: ZeroDivisionError: division by zero (guests.py:11)"),
        ("Exits", 4, "ended with status 7"),
        ("HangsOnce", 1, "no answer within 1.5 s"),
        ("Cheats", 4, 'played "bet 99 [2J"'),
        ("Miscounts", 4, "do not add up"),
    ],
)
def test_a_failing_bot_forfeits_and_is_named_and_the_run_goes_on(name, count, reason):
    result = standings(f"guests:{name}", "random", games=4, seconds=1.5)
    [(found, first)] = result.forfeits(0)
    assert (found, result.forfeits(1), result.line(0).games) == (count, [], 4)
    assert f"guests:{name}" in first.text()
    assert reason in first.text()
    assert result.line(0).win_rate.value <= 1 - count / 4


def test_the_command_names_a_bot_that_forfeits(tmp_path):
    done = call(tmp_path, "arena", "guests:Crashes", "casual", "--games", 4, "--workers", 1)
    assert (done.returncode, "guests:Crashes forfeited 4 games" in done.stdout) == (0, True)


def test_the_others_share_a_forfeited_game():
    def quits(view):
        raise matches.Forfeit(bluffhouse.core.message("bot.no-move"))

    casual, source = bots.load("casual").policy, random.Random(0)
    outcome = matches.play(bluffhouse.load("gambler"), [casual, quits, casual], source, source)
    assert outcome.shares.tolist() == [0.5, 0, 0.5]


def test_a_bot_may_print_and_its_own_draws_repeat():
    first, again, other = (standings("guests:Chatty", "random", seed=seed) for seed in (0, 0, 1))
    assert first.sums == again.sums != other.sums
    assert first.forfeits(0) == []


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (["nowhere:Bot", "casual"], "No module named 'nowhere'"),
        (["guests.py", "casual"], "as module:Class, without .py"),
        (["guests:Absent", "casual"], "no attribute 'Absent'"),
        (["guests:os", "casual"], "must be a class"),
        (["guests:Unready", "casual"], "'model'"),
        (["casul", "random"], 'Did you mean "casual"'),
        (["casual"], "at least two"),
        (["casual", "random", "--clock", "nan"], "--clock must be"),
        (["casual", "random", "--csv", "guests.py/a.csv"], "cannot be written"),
    ],
)
def test_bad_input_gets_one_line(tmp_path, arguments, reason):
    done = call(tmp_path, "arena", *arguments)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1)
    assert reason in done.stderr


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_an_interrupted_run_goes_on_and_ends_as_an_unbroken_one_does(tmp_path, stop):
    """The bot stalls from its 10th game, until the file `go` is there."""
    Path("slow.py").write_text(
        "import os, time\nclass Bot:\n    games = 0\n    def __init__(self):\n        Bot.games += 1\n"
        "    def choose(self, view):\n        if Bot.games >= 10 and not os.path.exists('go'):\n"
        "            time.sleep(0.2)\n        return view.legal_moves[-1]"
    )
    arguments = ["arena", "slow:Bot", "casual", "--game", "all-in-small-v0", "--games", 80, "--workers", 1]
    with start(tmp_path, *arguments) as process:
        while not any(json.loads(file.read_text())[0] for file in tmp_path.glob("home/**/runs/*.json")):
            assert process.poll() is None
            time.sleep(0.05)
        os.killpg(process.pid, stop)
        assert "Traceback" not in process.communicate()[1]
    assert process.returncode == (130 if stop == signal.SIGINT else -stop)
    Path("go").touch()
    resumed, whole = call(tmp_path, *arguments), call(tmp_path, *arguments)
    assert ("Going on" in resumed.stderr, "Going on" in whole.stderr) == (True, False)
    assert resumed.stdout == whole.stdout != ""


def test_a_run_goes_on_without_a_checkpoint_and_says_so_once(tmp_path):
    (tmp_path / "home").touch()
    done = run(tmp_path, "arena", "casual", "random", "--games", 2, "--workers", 1)
    assert (done.returncode, "casual" in done.stdout) == (0, True)
    assert ["cannot be saved" in line for line in done.stderr.splitlines()] == [True]


@pytest.mark.parametrize(("name", "digest"), [("random-v0", "3ba3eadf"), ("casual-v0", "80ef0271")])
def test_a_versioned_opponent_plays_as_it_did_when_it_was_cited(name, digest):
    """If this fails, give the bot a new version."""
    bot, source = lookup.load(name), random.Random(0)
    starts = [bluffhouse.load(game, players).start() for game in ("all-in", "gambler") for players in (3, 4)]
    ends = [list(selfplay.states(state, [bot] * 4, source))[-1] for state in starts * 5]
    assert hashlib.sha256(str([[*map(str, end.history)] for end in ends]).encode()).hexdigest()[:8] == digest


MODEL = """
import os

class Bot:
    def choose(self, view):
        with open(os.path.join("models", "weights")) as file:
            return view.legal_moves[int(file.read())]
"""


def test_the_function_gives_the_commands_results_with_a_row_and_a_record_for_each_game(tmp_path):
    game, files = (
        bluffhouse.load("all-in", rounds=2),
        ["--json", "a.json", "--rows", "a.csv", "--records", "a"],
    )
    Path("rules.toml").write_text("rounds = 2")
    call(
        tmp_path,
        "arena",
        "casual",
        "random",
        "--games",
        50,
        "--seed",
        3,
        "--rules",
        "rules.toml",
        "--workers",
        1,
        *files,
    )
    results = arena.play(game, ["casual", "random"], 50, seed=3, rows="b.csv")
    assert (results, Path("b.csv").read_text()) == (
        json.loads(Path("a.json").read_text()),
        Path("a.csv").read_text(),
    )
    assert (results["seed"], results["rules"], results["all_rules"]["points"]) == (3, {"rounds": 2}, 20)
    assert f"version: {results['bluffhouse']}\n" in (EXAMPLES.parent / "CITATION.cff").read_text(
        encoding="utf-8"
    )
    won = 0
    for row in csv.DictReader(Path("a.csv").read_text().splitlines()):
        record = records.read(Path("a", row["record"]))
        seat = record.names.index("casual")
        share = (seat in record.state.winners) / len(record.state.winners)
        assert (row[f"p{seat + 1}_bot"], float(row[f"p{seat + 1}_share"])) == ("casual", share)
        won += share
    assert won / 50 == pytest.approx(results["bots"][0]["win_rate"]["value"])


@pytest.mark.parametrize("changes", [False, True])
def test_a_resumed_run_keeps_its_rows_whole_and_starts_again_if_the_model_has_changed(changes, caplog):
    def interrupt(done, _):
        if done == 3:
            raise KeyboardInterrupt

    Path("learnt.py").write_text(MODEL)
    (weights := Path("models", "weights")).parent.mkdir()
    weights.write_text("0")
    game, names, rows = (
        encoding.load("all-in-small-v0"),
        ["learnt:Bot", "casual"],
        Path("rows.csv").absolute(),
    )
    with pytest.raises(KeyboardInterrupt), executors.chosen(1, None) as executor:
        Contest.arrange(game, names, 12, 0, None, 10, GameLog(rows)).run(executor, interrupt)
    rows.write_text(rows.read_text() + "a row after the checkpoint\n")
    weights.write_text("-1" if changes else "0")
    resumed, whole = (arena.play(game, names, 12, rows=each) for each in (rows, "whole.csv"))
    assert (resumed, rows.read_text()) == (whole, Path("whole.csv").read_text())
    assert ("weights has changed" in caplog.text) == changes
    assert str(weights) in next(bot["files"] for bot in whole["bots"] if bot["bot"] == "learnt:Bot")


def test_intervals_from_few_real_deals_hold_the_truth():
    arena.play(bluffhouse.load("gambler"), ["expert", "casual", "bluffer"], 60, rows="rows.csv")
    pools = few_deals.scores(Path("rows.csv")).values()
    assert min(few_deals.held(pool, deals, 500) for pool in pools for deals in (2, 3, 5, 10)) >= 0.93


def test_an_interval_that_taking_luck_out_has_widened_is_marked():
    result = standings("casual", "random", rounds=1)
    assert not result.as_data()["bots"][0]["widened"]
    for bot in (0, 1):
        result.sums["corrected", 0, bot, bot] += 1
    assert result.as_data()["bots"][0]["widened"]


def test_the_games_saved_agree_with_the_intervals_even_if_the_plain_scores_never_varied():
    result = standings("casual", "random", rounds=1)
    deals = result.contest.deals
    for bot in (0, 1):
        for kind, variance in (("raw", 0), ("corrected", 0.01)):
            result.sums[kind, 0, bot] = deals * 0.5
            result.sums[kind, 0, bot, bot] = deals * (0.25 + variance)
    result = replace(result, contest=replace(result.contest, weights="any"))
    assert not any(result.line(bot).is_widened for bot in (0, 1))
    assert result.variance_saved > 1
