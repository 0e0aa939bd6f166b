"""The manual's examples run, and its rules pages say what the product says."""

import doctest
import re
import shlex
from dataclasses import fields
from pathlib import Path

import pytest

import bluffhouse
from bluffhouse import games, records
from bluffhouse.locales import LANGUAGES, catalogue
from tests.cli.commands import run
from tests.games.notation import random_game

DOCS = Path(__file__).parents[2] / "docs"


def page(name):
    return (DOCS / f"{name}.md").read_text(encoding="utf-8")


def blocks(name, language):
    found = re.findall(rf"^```{language}\n(.*?)^```", page(name), re.DOTALL | re.MULTILINE)
    assert found
    return found


def as_markdown(rulebook):
    text = rulebook.replace("(!)", "**Ruling:**").replace("\n", "\n\n")
    return re.sub(r"^(- .*)\n\n(?=- )", r"\1\n", text, flags=re.MULTILINE)


@pytest.mark.parametrize("name", games.names())
def test_a_rules_page_has_the_rules_that_players_read_and_every_house_rule_and_preset(name):
    assert as_markdown(catalogue("en")[f"rulebook.{name}"]) in page(name)
    kind = games.find(name)
    for key in (*(rule.name for rule in fields(kind.rules_type)), *kind.presets):
        assert f"| `{key}` |" in page(name)


@pytest.mark.parametrize("name", games.names())
def test_every_language_has_the_same_blocks_and_rulings(name):
    def shape(language):
        lines = catalogue(language)[f"rulebook.{name}"].splitlines()
        return [(line.startswith("## "), line.startswith("- "), line.count("(!)")) for line in lines]

    assert [language for language in LANGUAGES if shape(language) != shape("en")] == []


def test_the_table_of_gamblers_has_the_real_values():
    for number, card in bluffhouse.load("gambler").rules.cards:
        row = re.search(rf"^\| {number} \|(.*)", page("gambler"), re.MULTILINE)[1]
        assert [int(n) for n in re.findall(r"\d+", row)] == [n for n in vars(card).values() if n]


@pytest.mark.parametrize("name", games.names())
def test_the_reference_lists_every_field_of_a_view_and_a_result(name):
    *_, end = random_game(bluffhouse.load(name), 0)
    assert [key for key in vars(end.view(0)) | vars(end.last_round) if f"`{key}`" not in page("python")] == []


@pytest.mark.parametrize("name", ["python", "records"])
def test_python_examples_run(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("game.toml").write_text(blocks("records", "toml")[0], encoding="utf-8")
    examples = doctest.DocTestParser().get_doctest("\n".join(blocks(name, "pycon")), {}, name, None, 0)
    results = doctest.DocTestRunner().run(examples)
    assert (results.failed, results.attempted > 0) == (0, True)


@pytest.mark.parametrize("name", ["records", "gambler"])
def test_toml_examples_are_read(name):
    for block in blocks(name, "toml"):
        game = records.parse(block.encode()).game if "moves" in block else records.parse_rules(block.encode())
        assert game.house_rules


def test_terminal_examples_run(tmp_path):
    (tmp_path / "house.toml").write_text(blocks("records", "toml")[1], encoding="utf-8")
    for line in "".join(blocks("terminal", "sh")).splitlines():
        assert run(tmp_path, *shlex.split(line, comments=True)[1:]).returncode == 0
