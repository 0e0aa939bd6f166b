import random

import pytest

import bluffhouse
from bluffhouse import bots, records
from bluffhouse.core import draw
from bluffhouse.core.playout import in_seat_order, play_out

TABLES = [("all-in", 2), ("all-in", 3), ("all-in", 4), ("gambler", 3), ("gambler", 4)]
PAST = ("history", "last_round", "origin")


def present(view):
    return {key: value for key, value in vars(view).items() if key not in PAST}


@pytest.mark.parametrize(("name", "players"), TABLES)
def test_a_game_goes_on_from_its_position_just_as_it_would_have(name, players):
    game, source, compared = bluffhouse.load(name, players), random.Random(players), 0
    for _ in range(8):
        for state in play_out(game.start(), in_seat_order([bots.load("casual").policy] * players, source)):
            if state.position is None:
                continue
            copy, compared = game.start(position=state.position), compared + 1
            assert copy.position == state.position
            for _ in range(25):
                assert all(present(copy.view(seat)) == present(state.view(seat)) for seat in game.seats)
                if not state.is_over:
                    seat = state.to_move[0]
                    move = draw(dict.fromkeys(state.legal_moves(seat), 1.0), source)
                    state, copy = state.play(seat, move), copy.play(seat, move)
            assert records.parse(records.Record.of(copy).text().encode()).state == copy
    assert compared > 20


@pytest.mark.parametrize(
    "typed",
    ["ALL-IN  R3 P1 18: 7, 4  22:1,9 ", "ａｌｌ－ｉｎ　ｒ３　ｐ１　ｐｏｔ０　１８：４，７　２２：１、９\n"],
)
def test_a_position_as_people_type_it_is_the_clean_one(typed):
    assert bluffhouse.load("all-in").start(position=typed).position == "all-in r3 p1 pot0 18:4,7 22:1,9"


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("all-in r3 p1 pot0 18:4,7 21:1,9", "all-in.position.chips"),
        ("all-in r3 p1 pot0 40:4,7 0:1,9", "all-in.position.over"),
        ("all-in r3 p1 pot0 18:4,4 22:1,9", "all-in.position.cards"),
        ("all-in r3 p1 pot0 18:4,14 22:1,9", "all-in.position.cards"),
        ("all-in r3 p1 pot0 18:4 22:1,9", "all-in.position.spent"),
        ("all-in r11 p1 pot0 18 22", "error.range"),
        ("all-in r1 p3 pot0 20 20", "record.seat"),
        ("all-in r1 p1 pot0 20 20 20", "position.table"),
        ("all-in r1 p1 pot0 -1 41", "position.seat"),
        ("all-in", "position.form"),
        ("gambler r2 pot0 15:1,2 1:1,2 1:2,3", "gambler.position.over"),
        ("gambler r2 pot0 1:1,2,4 1:1,2,4 1:2,3", "gambler.position.copies"),
        ("gambler r2 pot9 1:1,2 1:1,2 1:2,3", "gambler.position.fumble"),
        ("gambler r2 pot0 1:1 1:1,2 1:2,3", "gambler.position.draft"),
    ],
)
def test_an_impossible_position_is_refused_with_its_reason(text, code):
    with pytest.raises(ValueError, match=r"\w") as refused:
        bluffhouse.load(text.split()[0]).start(position=text)
    assert refused.value.reason.code == code
