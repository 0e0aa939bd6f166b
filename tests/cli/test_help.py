"""`--help` explains every command and flag, with examples that are valid."""

import re
import shlex
from importlib import metadata

import pytest

from tests.cli.commands import call, parse, run, tree

COMMANDS = tree()


@pytest.mark.parametrize("name", COMMANDS)
def test_a_command_explains_itself_and_each_flag(name):
    command = COMMANDS[name]
    assert command.help.partition("\n")[0].endswith((".", "!"))
    assert [each.name for each in command.params if not (each.help or "").endswith(".")] == []


@pytest.mark.parametrize("name", COMMANDS)
def test_a_command_has_examples_and_they_parse(name):
    examples = re.findall(r"\bbluffhouse\b([^`\n]*)", COMMANDS[name].help.partition("Example")[2])
    assert name in [parse(shlex.split(example, comments=True)) for example in examples]


def test_examples_are_printed_a_line_each(tmp_path):
    assert "bluffhouse play all-in" in map(str.strip, call(tmp_path, "play", "--help").stdout.splitlines())


def test_the_version_is_the_installed_one(tmp_path):
    assert run(tmp_path, "--version").stdout == f"bluffhouse {metadata.version('bluffhouse')}\n"


@pytest.mark.parametrize("name", COMMANDS)
def test_help_shows_what_to_type_and_nothing_of_python(name, tmp_path):
    page = call(tmp_path, *name.split(), "--help", COLUMNS="200").stdout
    assert re.findall(r"[<>{}]|None|True|False|\[(?!OPTIONS]|COMMAND])", page) == []
    rows = [re.split(r"\s{2,}", line.strip())[0] for line in page.splitlines()]
    for option in COMMANDS[name].params:
        if option.opts[0].startswith("--"):
            flags = ", ".join(option.opts + option.secondary_opts)
            assert (flags if option.is_flag else f"{flags} {option.metavar}") in rows
