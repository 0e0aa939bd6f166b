import shutil
from pathlib import Path

from tests.cli.commands import call

EXAMPLE = Path(__file__).parents[2] / "examples" / "own_bot.py"


def test_a_class_plays_in_the_terminal_but_a_record_cannot_name_one(tmp_path):
    shutil.copy(EXAMPLE, tmp_path)
    call(tmp_path, "play", "all-in", "--bot", "own_bot:Honest", "--seat", 2, "--save", "g.toml", typed="quit")
    assert "p1 dice" in (tmp_path / "g.toml").read_text()
    assert 'no bot "own_bot:Honest"' in call(tmp_path, "play", "g.toml").stderr
    assert call(tmp_path, "play", "g.toml", "--bot", "own_bot:Honest", typed="quit").returncode == 0


def test_a_class_can_be_exploited(tmp_path):
    shutil.copy(EXAMPLE, tmp_path)
    done = call(tmp_path, "exploit", "own_bot:Honest", "--positions", 1, "--round", 1, "--games", 0)
    assert "best response gains" in done.stdout
