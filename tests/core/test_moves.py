"""Notation as people type it."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import bluffhouse
from bluffhouse import CHANCE, IllegalMove
from tests.games.notation import refusal, then

START = bluffhouse.load("all-in").start()
TO_ROLL = then(START, "p1 dice 2, p1 card 1, p2 card 1")
TO_NUDGE = then(
    bluffhouse.load("gambler").start(),
    "p1 draft 1, p2 draft 1, p3 draft 2, p3 draft 3, p2 draft 2, p1 draft 2, p1 fate 0, p2 fate 0, p3 fate 0",
)


@pytest.mark.parametrize(
    "typed", ["DICE 2", "  dice \t 2 \r\n", "ｄｉｃｅ　２", "dice2", "\ufeffdice\u00a002"]
)
def test_case_spaces_and_full_width_forms_do_not_matter(typed):
    assert START.play(0, typed).history[-1].move == "dice 2"


@pytest.mark.parametrize("typed", ["roll 6 2", "roll 2,6", "Roll ６ ２", "roll 6+2"])
def test_dice_come_in_any_order(typed):
    assert TO_ROLL.play(CHANCE, typed).history[-1].move == "roll 2 6"


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("nudge 1", "+1"), ("nudge ＋１", "+1"), ("nudge −1", "-1"), ("nudge ー１", "-1"), ("nudge +0", "0")],
)
def test_a_nudge_needs_no_plus_and_takes_any_dash(typed, meant):
    assert TO_NUDGE.play(0, typed).history[-1].move == f"nudge {meant}"


@pytest.mark.parametrize("typed", ["all in", "ALLIN", "all_in", "All‑In"])
def test_all_in_is_understood_however_it_is_joined(typed):
    assert "Only a player who cannot pay" in refusal(then(TO_ROLL, "roll 1 1, p1 bet 1"), f"p2 {typed}")


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("dance", '"dance" is not a move.'),
        ("dice 1.5", '"dice 1.5" is not a move.'),
        ("dice", 'That move is written like "dice 2".'),
        ("dice 1 2", 'That move is written like "dice 2".'),
        ("\x1b[2J", '" [2J" is not a move.'),
        ("dice " + "9" * 5000, f'"dice {"9" * 34}…" is not a move.'),
    ],
    ids=lambda text: ascii(text[:12]),
)
def test_a_refusal_says_why_and_what_is_legal(typed, reason):
    assert refusal(START, f"p1 {typed}") == f"{reason} Legal: dice 1, dice 2, dice 3."


@settings(max_examples=200, derandomize=True, deadline=None, database=None)
@given(st.text() | st.from_regex(r"(dice|roll|bet|fold)[ ,+-]*[0-9０-９٣²]{0,6}( [0-9])?", fullmatch=True))
def test_any_text_is_a_legal_move_or_an_illegal_one_and_changes_nothing(typed):
    try:
        assert START.play(0, typed).history[-1].move in START.legal_moves(0)
    except IllegalMove as error:
        assert str(error).endswith("Legal: dice 1, dice 2, dice 3.")
    assert bluffhouse.load("all-in").start() == START
