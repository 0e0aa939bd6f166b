"""A game from another package, really installed. Its page's examples run its suite and the arena."""

import re
import shutil
import subprocess
import sys

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.cli.commands import install, run
from tests.manual import ROOT
from tests.web.device import Device, launch, play

RECORD = """
format = 1
game = "kuhn"
players = 2
moves = ["deal 1", "deal 2", "p1 bet", "p2 fold", "deal 3", "deal 2"]
"""


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    return install(ROOT / "examples/kuhn", tmp_path_factory.mktemp("installed"))


@pytest.fixture
def kuhn(installed, tmp_path, monkeypatch):
    """The folder of an install that a test may change, and that every process finds."""
    monkeypatch.setenv("PYTHONPATH", str(shutil.copytree(installed["PYTHONPATH"], tmp_path / "installed")))
    (tmp_path / "game.toml").write_text(RECORD)
    return tmp_path / "installed/bluffhouse_kuhn"


def test_a_match_is_played_to_its_end_with_the_packages_own_texts(kuhn, tmp_path):
    typed = "help\nrules\nhint\n" + "bet\ncall\n" * 12
    played = run(tmp_path, "play", "kuhn", "--save", "new.toml", typed=typed).stdout
    for text in ("Kuhn poker for 2", "Give up the pot.", "The deck is", "The coach cannot", "Round 6 of 6"):
        assert text in played
    assert (played.count("was dealt."), played.count("dealt face down")) == (6, 6)
    assert not re.search(r"kuhn\.\w", played)
    assert '"is_over": true' in run(tmp_path, "replay", "new.toml", "--json").stdout


def test_a_replay_shows_dealt_cards_only_after_the_round_and_in_the_readers_language(kuhn, tmp_path):
    (kuhn / "locales/vi").mkdir()
    (kuhn / "locales/vi/kuhn.toml").write_text('kuhn.move.bet = "{seat:name} cược."', encoding="utf-8")
    told = run(tmp_path, "--lang", "vi", "replay", "game.toml").stdout
    assert re.search(r"1 cược\.\n.*2 folded\.\n.*\(1\), .*\(2\)", told)
    assert (told.count("dealt face down"), "3" in told.replace("13", "")) == (4, False)


@pytest.mark.parametrize(
    "line", ["play kuhn --bot expert", "arena casual random --game kuhn --corrected", "solve game.toml"]
)
def test_what_needs_the_solver_is_refused_in_one_line(kuhn, tmp_path, line):
    done = run(tmp_path, *line.split())
    assert (done.returncode, done.stdout, done.stderr) == (1, "", 'The solver cannot play the game "kuhn".\n')
    assert not (tmp_path / "home").exists()


def test_its_house_rules_do_not_shadow_ours(kuhn):
    program = (
        "from bluffhouse import records;"
        "print(*(records.parse_rules(b'rounds = 3', game).name for game in (None, 'kuhn')))"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "all-in kuhn\n"


def test_the_conformance_suite_finds_a_leak(kuhn, tmp_path):
    rules = kuhn / "__init__.py"
    rules.write_text(rules.read_text().replace("card=card)\n\n", "card=card or sum(self.cards))\n\n"))
    test = shutil.copy(ROOT / "examples/kuhn/test_kuhn.py", tmp_path)
    command = [sys.executable, "-m", "pytest", "-q", test, "-k", "hidden_card"]
    assert "3 failed" in subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stdout


def test_it_is_played_in_the_browser_on_its_own_board_and_a_broken_board_spoils_no_other(kuhn, spawn):
    with sync_playwright() as playwright:
        me = Device(launch(playwright), spawn(), language="ja").open()
        card = me.page.get_by_role("region", name="Kuhn poker")
        card.locator(".rivals").click()
        expect(me.page.locator("dialog .rivals")).to_have_count(2)
        me.tap("close")
        me.tap("home.play-bots", card)
        expect(me.page.locator(".prompt")).to_have_text(re.compile("You hold the [123]"))
        expect(me.page.locator(".card.up")).to_have_count(1)
        expect(me.page.locator(".kitty")).to_have_css("display", "grid")
        play(me)
        me.page.get_by_role("link", name=me.text("replay.title")).click()
        me.tap("replay.last")
        expect(me.page.locator(".story")).to_contain_text("took the pot")
        (kuhn / "web/index.js").write_text("export default {")
        me.open().tap("home.play-bots", card)
        expect(me.page.get_by_text(me.text("lost.no-art"))).to_be_visible()
        me.open().tap("home.play-bots", me.on_card("all-in"))
        expect(me.page.locator(".board")).to_be_visible()
        assert me.errors == []
