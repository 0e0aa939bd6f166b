"""The cache of machine code, with a kernel that is quick to compile."""

import subprocess
import sys
from importlib import import_module

import numba
import pytest

from bluffhouse.solver import numba_internals
from bluffhouse.solver.fingerprint import fingerprint

SOURCES = {
    "prices": "import numpy as np\nCOST, TAX, TIP, UNREAD = 1, 20, 300, 0\nSTEPS = np.array([4000])",
    "shapes": "from typing import NamedTuple\nclass Pair(NamedTuple):\n    low: int; high: int",
    "inner": """from bluffhouse.solver.jit import inlined
from prices import TAX, TIP
@inlined
def taxed(n, tip=TIP):
    return n + TAX + tip""",
    "outer": """from bluffhouse.solver.jit import compiled
import inner, prices
from prices import COST
from shapes import Pair
@compiled
def total(pair: Pair):
    return inner.taxed(pair[0]) + COST + prices.STEPS[0]""",
}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    for name, text in SOURCES.items():
        (tmp_path / f"{name}.py").write_text(text)
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    monkeypatch.setattr(numba.config, "CACHE_DIR", "")
    monkeypatch.delenv("NUMBA_CACHE_DIR", raising=False)
    monkeypatch.setenv("BLUFFHOUSE_LANG", "en")
    return tmp_path


def imported():
    """Afresh, as by a new process."""
    numba_internals._warn_once.cache_clear()
    for name in SOURCES:
        sys.modules.pop(name, None)
    return import_module("outer")


def called():
    """The result, and whether it came from the cache."""
    outer = imported()
    return outer.total((0, 9)), bool(outer.total.stats.cache_hits)


def edit(path, old, new):
    path.write_text(path.read_text().replace(old, new))


def test_a_constant_in_another_file_reaches_the_machine_code(folder, caplog):
    assert [called(), called()] == [(4321, False), (4321, True)]
    edit(folder / "prices.py", "20,", "50,")
    assert (called(), caplog.messages) == ((4351, False), [])


@pytest.mark.parametrize(
    ("file", "old", "new", "matters"),
    [
        ("prices", "= 1,", "= 2,", True),
        ("prices", "300", "301", True),
        ("prices", "4000", "4001", True),
        ("inner", "n + TAX", "n - TAX", True),
        ("shapes", "low: int; high: int", "high: int; low: int", True),
        ("prices", "300, 0", "300, 7", False),
    ],
)
def test_the_key_covers_what_a_kernel_reads_and_no_more(folder, file, old, new, matters):
    before = fingerprint(imported().total)
    edit(folder / f"{file}.py", old, new)
    assert (fingerprint(imported().total) != before) == matters


def with_a_wrong_byte(data):
    at = len(data) // 3
    return data[:at] + bytes([data[at] ^ 1]) + data[at + 1 :]


@pytest.mark.parametrize(
    ("suffix", "damage"),
    [("nbc", lambda _: b""), ("nbi", lambda data: data[:40]), ("nbc", with_a_wrong_byte)],
)
def test_a_damaged_file_is_compiled_again_with_one_warning_and_then_is_whole(folder, caplog, suffix, damage):
    called()
    [file] = folder.glob(f"__pycache__/*.{suffix}")
    file.write_bytes(damage(file.read_bytes()))
    assert [called(), called()] == [(4321, False), (4321, True)]
    assert ["damaged" in line for line in caplog.messages] == [True]


@pytest.mark.parametrize(
    "obstacle",
    [
        "open('__pycache__', 'w'); import os; os.environ['XDG_CACHE_HOME'] = os.path.abspath('outer.py')",
        "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (10, 10))",
    ],
    ids=["no folder", "full disk"],
)
def test_a_cache_that_cannot_be_written_costs_one_line(obstacle):
    script = f"{obstacle}; from outer import *; print(total((0, 9)), total((1, 9.0)))"
    ran = subprocess.run([sys.executable, "-B", "-c", script], capture_output=True, text=True)
    assert ran.stdout == "4321 4322\n"
    assert ["NUMBA_CACHE_DIR" in line for line in ran.stderr.splitlines()] == [True]
