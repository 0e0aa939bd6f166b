import re

import pytest

import bluffhouse
from bluffhouse.lab import executors
from bluffhouse.lab.balance import contrast, report
from bluffhouse.lab.balance.study import Study
from bluffhouse.locales import LANGUAGES
from tests.cli.commands import call


@pytest.fixture
def findings(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))

    def study(name, games, seed=0, **rules):
        with executors.chosen(1, None) as executor:
            return Study.arrange(bluffhouse.load(name, **rules), games, seed).run(executor)

    return study


def test_the_counts_agree_with_what_the_rules_force(findings):
    found = findings("all-in", 10, rounds=1)
    moves = found.moves()
    assert (found.length().mean, sum(rate.value for rate in found.seats())) == (1, pytest.approx(1))
    assert sum(usage.per_game for move, usage in moves.items() if move.verb == "card") == pytest.approx(2)
    assert sum(usage.taken.value for move, usage in moves.items() if move.verb == "dice") == pytest.approx(1)
    assert set(found.shares("endings")) <= {"last-round", "shared"}
    assert min(usage.loss for usage in moves.values()) >= 0


def test_a_changed_card_shows_in_the_report(findings):
    usual, free = findings("gambler", 24, goal=8), findings("gambler", 24, goal=8, cards={4: {"cost": 0}})
    assert (free.moves()["buy 4"].per_game > 0.5, "buy 4" in usual.moves()) == (True, False)
    assert free.shares("endings")["jackpot"].value > 0
    other_games = findings("gambler", 12, seed=1, goal=8, cards={4: {"cost": 0}})
    jackpot = "How games end: Jackpot"
    assert jackpot in [each.what.text() for each in contrast.differences(free, usual)]
    assert jackpot not in [each.what.text() for each in contrast.differences(free, other_games)]
    assert contrast.differences(free, free) == []
    assert f"<td>{jackpot}</td><td>{free.share('endings', 'jackpot')}</td>" in report.html(
        [free, usual], "en"
    )
    for language in LANGUAGES:
        page = report.html([free, usual], language)
        assert ("cards.4.cost = 0" in page, page.count("<svg") > 8) == (True, True)
        assert not re.search(r"balance\.\w|\{\w+\}|src=|href=", page)


def test_changed_rules_are_trained_for_or_the_report_says_that_they_were_not(tmp_path):
    (tmp_path / "short.toml").write_text("rounds = 1")
    arguments = ["balance", "all-in", "--rules", "short.toml", "--games", 2, "--workers", 1, "--effort"]
    assert "not retrained" in call(tmp_path, *arguments, 0).stdout
    assert "not retrained" in (tmp_path / "balance.html").read_text(encoding="utf-8")
    assert "Trained." in call(tmp_path, *arguments, 0.0002).stdout
    printed = call(tmp_path, *arguments, 0.0005).stdout  # More effort than the weights had trains again.
    assert ("Trained." in printed, "What differs" in printed) == (True, True)
    page = (tmp_path / "balance.html").read_text(encoding="utf-8")
    assert ("not retrained" in page, "effort 0.0005" in page, "Default rules" in page) == (False, True, True)


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (["--against", "absent.toml"], "absent.toml: There is no such file"),
        (["--html", "."], "cannot be written"),
        (["--effort", "-1"], "--effort must be"),
        (["--workers", 1, "--scheduler", "127.0.0.1:1"], "Give one of them"),
    ],
)
def test_bad_input_gets_one_line(tmp_path, arguments, reason):
    done = call(tmp_path, "balance", "gambler", *arguments)
    assert (done.returncode, done.stderr.count("\n"), reason in done.stderr) == (1, 1, True)
