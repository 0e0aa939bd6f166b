import random
import re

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


def test_a_pot_that_was_carried_over_counts_among_the_chips():
    state = bluffhouse.load("all-in").start(position="all-in r2 p2 pot4 18:4 18:9")
    assert (state.points, state.pot) == ((17, 17), 6)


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


ALL_IN, LUCKY = "all-in r3 p1 pot0 18:4,7 22:1,9", "gambler r2 pot0 1:1,2 1:1,2 1:2,3*"
WRAPPINGS = [
    *(
        f"{pair[0]}%s{pair[1]}"
        for pair in ['""', "''", "“”", "‘’", "„“", "«»", "「」", "『』", "〝〞", "＂＂"]
    ),
    *(
        f"{pair[0]}%s{pair[1]}"
        for pair in ["()", "[]", "{}", "<>", "（）", "【】", "《》", "``", "´´", "__", "**"]
    ),
    *("```%s```", "```\n%s\n```", "```text\r\n%s\r\n```", "~~~toml\n%s\n~~~", "**%s**", "||%s||", "> %s"),
    *(
        "%s.",
        "%s。",
        "%s．",
        "%s｡",
        "%s!",
        "%s？",
        "%s,",
        "%s…",
        "- %s",
        "%s 🎲",
        "“%s.”",
        "(`%s`).",
        "「%s」。",
    ),
    *("\u200e%s\u200f", "\u2068%s\u2069", "\u202a%s\u202c", "\ufeff%s\u2060", "\u3164%s\u2800", "%s\ufe0f\0"),
]


@pytest.mark.parametrize("position", [ALL_IN, LUCKY, LUCKY.removesuffix("*")])
def test_a_position_is_read_whatever_a_chat_puts_around_it(position):
    game = bluffhouse.load(position.split()[0])
    assert {game.start(position=each % position).position for each in WRAPPINGS} == {position}


@pytest.mark.parametrize("speaker", ["[10:32] North:", "小明：", "North, 31 Dec 10:32:"])
def test_a_position_is_read_behind_the_time_and_the_speaker_that_a_chat_copies_with_it(speaker):
    assert bluffhouse.load("all-in").start(position=f"{speaker} {ALL_IN}").position == ALL_IN


def test_a_position_is_read_however_it_is_pasted_into_a_record():
    head = 'format = 1\ngame = "all-in"\nplayers = 2\nmoves = []\nposition = '
    pasted = [each % ALL_IN for each in ["%s", *WRAPPINGS] if "\n" not in each]
    lines = [*pasted, *(f'"{each}" # From a chat.' for each in pasted if "\0" not in each)]
    assert {records.parse((head + line).encode()).position for line in lines} == {ALL_IN}


@pytest.mark.parametrize(
    "pasted",
    [
        *(mark.join(ALL_IN) for mark in "\u200b\u200d\u200e\xad\u2060\u202c\ufe0f"),
        *(
            ALL_IN.replace(" ", gap)
            for gap in ["\xa0", "\n> ", "` `", '" "', "」「", ". ", "。", ", ", "\u3164"]
        ),
        "all‑in r3 p1 pot0 (18:4,7) (22:1,9)",
        "all-in r3 p1 pot0 18:[4, 7]; 22:[1, 9]",
    ],
)
def test_a_position_is_read_whatever_a_chat_puts_inside_it(pasted):
    assert bluffhouse.load("all-in").start(position=pasted).position == ALL_IN


@pytest.mark.parametrize(
    ("pasted", "told"),
    [
        (ALL_IN.replace("p1", "р1"), "U+0440"),  # A Cyrillic letter.
        (ALL_IN.replace("a", "а"), "U+0430"),
        (ALL_IN.replace("4,7", "4.7"), '"18:4.7" is not a seat'),
        (f"Look at {ALL_IN}", '"look at" is not a position'),
        (ALL_IN + " " * 2000, "at most 2000"),
        (ALL_IN.encode(), "one line of text"),
    ],
    ids=range(6),
)
def test_a_refusal_never_quotes_what_looks_like_a_sound_position(pasted, told):
    with pytest.raises(ValueError, match=re.escape(told)) as refused:
        bluffhouse.load("all-in").start(position=pasted)
    assert "22:1,9" not in str(refused.value.reason.params)
