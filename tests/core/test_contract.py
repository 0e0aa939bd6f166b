"""The public names, as an outside program meets them."""

import pickle
import random
import subprocess
import sys
from collections import Counter

import numpy as np
import pytest

import bluffhouse
from bluffhouse.locales import message, nearest_language


def test_the_server_starts_without_numba():
    program = "import sys, bluffhouse.server.process.app; sys.exit('numba' in sys.modules)"
    subprocess.run([sys.executable, "-c", program], check=True)


def test_the_rules_and_first_bots_load_neither_numpy_nor_the_server():
    program = (
        "import sys, bluffhouse; from bluffhouse import bots, records;"
        "bots.load('casual').choose(bluffhouse.load('gambler').start().view(0)); print(*sys.modules)"
    )
    loaded = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True)
    modules = set(loaded.stdout.split())
    assert "bluffhouse.games.gambler" in modules
    assert not modules & {"numpy", "numba", "bluffhouse.server", "fastapi", "sqlalchemy", "rich"}


@pytest.mark.parametrize(
    ("name", "rules", "reason"),
    [
        ("gamblr", {}, 'There is no game "gamblr". Did you mean "gambler"?'),
        ("chess", {}, 'There is no game "chess". Known: all-in, gambler'),
        ("all-in", {"round": 3}, 'There is no house rule "round". Did you mean "rounds"?'),
    ],
)
def test_an_unknown_name_is_a_value_error_that_suggests_the_nearest(name, rules, reason):
    with pytest.raises(ValueError) as caught:
        bluffhouse.load(name, **rules)
    assert str(caught.value).startswith(reason)


def test_an_illegal_move_is_a_value_error_that_crosses_processes():
    with pytest.raises(ValueError) as caught:
        bluffhouse.load("all-in").start().play(0, "fold")
    twin = pickle.loads(pickle.dumps(caught.value))
    assert (type(twin), str(twin)) == (bluffhouse.IllegalMove, str(caught.value))


@pytest.mark.parametrize("seat", [2, -1, "0", 1.0, True])
def test_there_is_no_view_from_a_seat_that_does_not_exist(seat):
    with pytest.raises(ValueError, match="A seat is a number from 0 to 1"):
        bluffhouse.load("all-in").start().view(seat)


def test_numpy_integers_become_plain_ones():
    state = bluffhouse.load("all-in", np.int64(3), rounds=np.int8(2)).start().play(np.int64(0), "dice 1")
    numbers = (
        state.game.players,
        state.game.rules.rounds,
        state.history[0].seat,
        state.view(np.int64(1)).seat,
    )
    assert [(type(number), number) for number in numbers] == [(int, 3), (int, 2), (int, 0), (int, 1)]


def test_names_are_never_read_as_placeholders_and_a_blank_one_is_its_seat():
    text = message("end.shared", seats=[0, 1, 2]).text(names=["{seats}", "", "C"])
    assert text == "{seats}, Seat 2 and C shared the win."


@pytest.mark.parametrize(
    ("tag", "language"),
    [("zh_TW.UTF-8", "zh-Hant"), ("Vietnamese_Vietnam", "vi"), ("JA-jp", "ja"), ("C.UTF-8", None)],
)
def test_a_locale_finds_its_language(tag, language):
    assert nearest_language(tag) == language


def test_a_state_is_drawn_evenly_from_those_that_fit_a_view():
    state = bluffhouse.load("all-in", 3).start().play(0, "dice 1").play(2, "card 4").play(0, "card 2")
    source, view = random.Random(0), state.view(2)
    drawn = [view.sample_state(source) for _ in range(600)]
    assert {each.view(2) for each in drawn} == {view}
    counts = Counter(each.view(0).card for each in drawn)
    assert (sorted(counts), min(counts.values()) > 70) == ([1, 2, 3, 4, 5, 6], True)
