"""The checks that need PyTorch, which `make examples` runs and `make test` does not."""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import torch

from bluffhouse.solver.network import Network
from tests.cli.commands import run


def test_the_value_networks_gradients_are_those_of_autograd():
    source = np.random.default_rng(0)
    network = Network.zeros((4, 6, 6, 3 * 3), (5, 6, 2)).randomised(source)
    network = network.with_layers([layer.astype(float) * 3 for layer in network.layers])
    features = source.normal(size=(20, 9))
    targets = source.dirichlet(np.ones(3), 20).round(1)  # So they do not all sum to 1.
    layers = [torch.tensor(layer, requires_grad=True) for layer in network.layers]

    def through(tower, inputs):
        for layer in tower:
            inputs = (outputs := inputs @ layer[:-1] + layer[-1]).relu()
        return outputs

    loadings = through(layers[:3], torch.tensor(features[:, :4])).view(20, 3, 3)
    factors = through(layers[3:], torch.tensor(features[:, 4:]))
    logits = loadings[:, :, 0] + (loadings[:, :, 1:] * factors[:, None]).sum(2)
    torch.nn.functional.cross_entropy(logits, torch.tensor(targets)).backward()
    for layer, gradient in zip(layers, network.gradients(features, targets), strict=True):
        np.testing.assert_allclose(gradient, layer.grad, atol=1e-9)


def test_the_example_trains_an_agent_that_beats_casual_and_that_the_arena_can_score(tmp_path):
    script = shutil.copy(Path(__file__).with_name("train_agent.py"), tmp_path)
    printed = subprocess.check_output([sys.executable, script, "--steps", "200000"], cwd=tmp_path, text=True)
    assert printed.endswith("It beats casual.\n")
    run(tmp_path, "arena", "train_agent:Agent", "casual", "--games", 60, "--workers", 1, "--json", "a.json")
    results = {bot["bot"]: bot for bot in json.loads((tmp_path / "a.json").read_text())["bots"]}
    assert results["train_agent:Agent"]["forfeits"] == []
    assert results["train_agent:Agent"]["win_rate"]["high"] > 0.5


def test_a_short_self_play_does_better_against_the_expert_than_casual_does(tmp_path):
    script = shutil.copy(Path(__file__).with_name("self_play.py"), tmp_path)
    command = [sys.executable, script, "--iterations", "15", "--games", "60"]
    printed = subprocess.check_output(command, cwd=tmp_path, text=True)
    assert float(re.search(r"it wins ([\d.]+)%", printed)[1]) > 38
