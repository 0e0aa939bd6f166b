"""The examples and tables of `docs/research.md` and `docs/balance.md`."""

import doctest
import re
import shlex

import pytest

from bluffhouse.adapters import encoding
from tests.cli.commands import run
from tests.cli.test_manual import blocks, page


def test_python_examples_run():
    text = "\n".join(blocks("research", "pycon"))
    results = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(text, {}, "research", None, 0))
    assert (results.failed, results.attempted > 0) == (0, True)


@pytest.mark.parametrize(("name", "briefly"), [("research", []), ("balance", ["--games", 2, "--effort", 0])])
def test_commands_run(name, briefly, tmp_path):
    (tmp_path / "cheap.toml").write_text(blocks("balance", "toml")[0])
    _, *arguments = shlex.split(blocks(name, "sh")[-1])
    assert run(tmp_path, *arguments, *briefly, "--workers", 1).returncode == 0
    assert (tmp_path / arguments[-1]).stat().st_size > 0


@pytest.mark.parametrize("name", encoding.configurations())
def test_the_sizes_and_fields_are_the_real_ones(name):
    codes = encoding.of(encoding.load(name))
    row = re.search(rf"^\| `{name}` .*", page("research"), re.MULTILINE)[0]
    assert f"| {len(codes.moves)} | {codes.width} | {codes.longest} |" in row
    assert [
        key for key in {**codes.table_fields, **codes.seat_fields} if f"`{key}`" not in page("research")
    ] == []
