"""The training example, run by `make examples`. It needs PyTorch, so `make test` does not run it."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

from tests.cli.commands import run


def test_the_example_trains_an_agent_that_beats_casual_and_that_the_arena_can_score(tmp_path):
    script = shutil.copy(Path(__file__).with_name("train_agent.py"), tmp_path)
    printed = subprocess.check_output([sys.executable, script, "--steps", "200000"], cwd=tmp_path, text=True)
    assert printed.endswith("It beats casual.\n")
    run(tmp_path, "arena", "train_agent:Agent", "casual", "--games", 60, "--workers", 1, "--json", "a.json")
    results = {bot["bot"]: bot for bot in json.loads((tmp_path / "a.json").read_text())["bots"]}
    assert results["train_agent:Agent"]["forfeits"] == []
    assert results["train_agent:Agent"]["win_rate"]["high"] > 0.5
