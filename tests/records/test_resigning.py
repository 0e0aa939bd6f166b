"""A record says who resigned and which moves a stand-in made, and the result follows from that."""

import json

import pytest

from bluffhouse import records

ONE_ROUND = "p1 dice 1, p1 card 3, p2 card 2, p3 card 1, roll 6, p1 bet 1, p2 call, p3 fold"


def record(moves, players=3, game="all-in", more=""):
    listed = json.dumps(moves.split(", ") if moves else [])
    return records.parse(
        f'format = 1\ngame = "{game}"\nplayers = {players}\nmoves = {listed}\n{more}'.encode()
    )


def test_the_last_one_left_wins_at_once_and_no_card_is_turned_up():
    state = record("p1 dice 1, p1 card 3, p2 card 2", 2, more='resigned = ["p1"]').state
    assert (state.is_over, state.winners, state.legal_moves(-1)) == (True, (1,), ())
    assert [move for _, move in state.view(None).history] == ["dice 1", "card ?", "card ?"]


@pytest.mark.parametrize(
    ("game", "moves", "start", "points"),
    [
        (
            "all-in",
            f"{ONE_ROUND}, p2 dice 1, p1 card 4, p2 card 4, p3 card 4, roll 5, p2 bet 2",
            "",
            (23, 18, 19),
        ),
        ("all-in", "p1 dice 1", "", (20, 20, 20)),
        (
            "gambler",
            "p2 fate 0, p1 fate 1, p3 fate 0, p2 nudge 0",
            "gambler r2 pot0 4:1,2 5:2,3 5:2,3",
            (7, 5, 5),
        ),
    ],
)
def test_a_game_that_is_resigned_in_mid_round_has_the_points_of_its_public_record(game, moves, start, points):
    whole = record(
        moves, game=game, more='resigned = ["p1", "p2"]\n' + (f'position = "{start}"' if start else "")
    )
    assert [(each.state.points, each.state.pot) for each in (whole, whole.finished_rounds())] == [
        (points, 0)
    ] * 2


def test_the_game_goes_on_while_two_are_left():
    assert record(ONE_ROUND, more='resigned = ["p1"]').state.to_move == (1,)


def test_the_best_of_the_rest_wins_in_place_of_a_resigned_seat():
    assert record(ONE_ROUND, more="[rules]\nrounds = 1").state.winners == (0,)
    state = record(ONE_ROUND, more='resigned = ["p1"]\n[rules]\nrounds = 1').state
    assert (state.points, state.winners) == ((23, 18, 19), (2,))


def test_a_seat_that_is_knocked_out_is_not_left():
    start = 'position = "all-in r2 p1 pot0 29:1 29:1 2:1"\nresigned = ["p1"]'
    moves = "p1 dice 1, p1 card 3, p2 card 2, p3 card 2, roll 6, p1 bet 1, p2 fold, p3 call"
    state = record(moves, more=start).state
    assert (state.round, state.points[2], state.winners) == (3, 0, (1,))


def test_in_gambler_fewer_cards_break_a_tie_among_the_rest():
    start = 'position = "gambler r2 pot0 14:1,2 5:2,3,3 5:2,3"\nresigned = ["p1"]'
    moves = "p2 fate 0, p1 fate 1, p3 fate 0, p2 nudge 0"
    state = record(moves, game="gambler", more=start).state
    assert (state.points, state.winners) == ((17, 5, 5), (2,))


def test_the_keys_round_trip_and_a_cut_record_keeps_what_still_holds():
    moves = f"{ONE_ROUND}, p2 dice 1, p3 card 4"
    whole = record(moves, more='resigned = ["P 3"]\nstand_in_moves = [10, 8]')
    assert whole.text().endswith(']\nresigned = ["p3"]\nstand_in_moves = [8, 10]\n')
    assert records.parse(whole.text().encode()) == whole
    public, early = whole.finished_rounds(), whole.up_to(3)
    assert (len(public.moves), public.resigned, public.stand_in_moves) == (8, (2,), (7,))
    assert (early.resigned, early.stand_in_moves) == ((), ())
    assert [each.text() for each in whole.absences()] == [
        "Seat 3 resigned.",
        "A bot stood in for Seat 3, and made 2 of the 3 moves of that seat.",
    ]


def test_a_stand_ins_face_down_card_is_found_whoever_was_quicker():
    laid = record("p1 dice 1, p3 card 1, p2 card 2, p1 card 3", more="stand_in_moves = [2]")
    assert [laid.state.history[place] for place in laid.stand_in_places()] == [(2, "card 1")]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('resigned = ["p4"]', 'from "p1" to "p3", not "p4"'),
        ("resigned = [2]", "must be a list of texts"),
        ("stand_in_moves = [5]", "Found: 5"),  # A roll.
        ("stand_in_moves = [0]", "Found: 0"),
        ("stand_in_moves = [9]", "Found: 9"),
        ("stand_in_moves = true", "Found: true"),
    ],
)
def test_an_impossible_value_is_refused_with_the_cause(line, cause):
    with pytest.raises(ValueError, match=cause):
        record(ONE_ROUND, more=line)
