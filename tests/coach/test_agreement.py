"""A decision's grade, its numbers and its words agree with each other, and with the summary."""

from collections import Counter
from pathlib import Path

import pytest

from bluffhouse import records
from bluffhouse.coach.grades import grade
from bluffhouse.coach.judgement import judge
from bluffhouse.coach.review import review_round, rounds, summarise
from tests.coach.games import played, reviewed

RECORDS = Path(__file__).with_name("records")
GAMES = [
    ("all-in", ("casual", "casual"), {}),
    ("all-in", ("random", "random"), {}),
    ("gambler", ("casual",) * 3, {"max_rounds": 4}),
    ("gambler", ("random",) * 3, {"max_rounds": 4}),
]


def judged(name, ply, move=None):
    whole = records.read(RECORDS / f"{name}.toml")
    state, (seat, made) = whole.up_to(ply).state, whole.moves[ply]
    return judge(state.view(seat), state.understand(seat, move or made))


@pytest.fixture(scope="module")
def reviews():
    return [reviewed(played(game, seats, 0, **rules)) for game, seats, rules in GAMES]


@pytest.fixture(scope="module")
def decisions(reviews):
    return [decision for found, _ in reviews for decision in found]


def final_rows(decision):
    """Each row that says that the game ends, with the share of the win that its words give the seat."""
    for shown in decision.breakdowns:
        for ending in shown.endings:
            said = ending.event.params.get("event", ending.event)
            if said.code.endswith("wins"):
                winners = said.params["seats"]
                yield ending, (decision.seat in winners) / len(winners)


def test_two_moves_far_behind_get_one_grade_though_the_expert_plays_one_of_them():
    flip, buy = (judged("gambler-expert-flips-too-soon", 35, move) for move in ("flip 3", "buy 2"))
    assert flip.made.share > 0.99 > 0.01 > buy.made.share
    assert (flip.grade, buy.grade) == ("blunder", "blunder")
    assert flip.loss == pytest.approx(buy.loss, abs=0.02)


def test_where_both_moves_lead_to_one_ending_the_difference_is_said_to_come_later():
    reason = judged("gambler-expert-flips-too-soon", 40).reasons[0]
    assert reason.text().startswith("After either move it can happen that next round there is a fumble")
    assert reason.params["if_better"] > reason.params["if_worse"] + 10


def test_a_number_that_ends_the_game_only_without_a_nudge_has_two_rows():
    last = review_round(rounds(records.read(RECORDS / "gambler-nudge-decides-the-winner.toml"))[7])
    rows = [row for decision in last.decisions for row in final_rows(decision)]
    assert rows
    assert [ending.value for ending, _ in rows] == pytest.approx([share for _, share in rows], abs=1e-6)


def test_folding_away_the_last_small_chance_is_counted_and_the_reasons_are_for_the_raise():
    whole = records.read(RECORDS / "all-in-last-chance-folded.toml")
    review = review_round(rounds(whole)[8])
    fold = review.decisions[-1]
    assert (fold.made.move, fold.grade, fold.best.move.verb) == ("fold", "inaccuracy", "bet")
    assert fold.ply in summarise(whole, [review]).seats[0].costliest
    assert fold.lead.code == "review.lead.error"
    assert fold.reasons
    assert all("Raise to" in reason.text() for reason in fold.reasons)


def test_a_row_that_says_the_game_ends_leaves_the_others_no_chance(decisions):
    rows = [row for decision in decisions for row in final_rows(decision)]
    assert len(rows) > 10
    assert [ending.value for ending, _ in rows] == pytest.approx([share for _, share in rows], abs=1e-6)


def test_no_table_has_two_rows_with_the_same_words(decisions):
    for shown in (shown for decision in decisions for shown in decision.breakdowns):
        assert len({ending.event.text() for ending in shown.endings}) == len(shown.endings)


def test_the_summary_counts_exactly_the_graded_faults(reviews):
    for found, summary in reviews:
        assert all(decision.grade == grade(decision.loss) for decision in found)
        for seat, standing in enumerate(summary.seats):
            faults = Counter(each.grade for each in found if each.seat == seat and each.grade != "fine")
            assert faults == Counter(standing.grades | {"fine": 0})


def test_the_two_sides_of_a_difference_differ_and_it_speaks_for_the_better_move(decisions):
    seen = set()
    for decision in (each for each in decisions if each.grade != "fine"):
        assert decision.reasons
        assert decision.lead.params["better"] == decision.best.label
        reason = decision.reasons[0]
        said, kind = reason.params, reason.code.removeprefix("review.")
        seen.add(kind)
        if kind == "difference":
            assert said["first"].params["event"] != said["second"].params["event"]
        elif kind == "only":
            side = said["first"].params
            if side["move"] == decision.best.label:
                assert side["n"] >= 100 * decision.made.value - 1
            else:
                assert side["n"] <= 100 * decision.best.value + 1
        elif kind in ("afterwards", "more-often"):
            assert (said["better"], said["if_better"] >= said["if_worse"]) == (decision.best.label, True)
        elif kind == "less-often":
            assert (said["better"], said["if_better"] <= said["if_worse"]) == (decision.best.label, True)
    assert seen >= {"difference", "only", "afterwards"}


def test_a_weak_card_is_no_reason_to_bet_and_a_strong_one_no_reason_to_fold(decisions):
    faults = [each for each in decisions if each.grade != "fine"]
    bolder = [each for each in faults if each.made.move in ("fold", "call") and each.best.move.verb == "bet"]
    folds = [each for each in faults if each.best.move == "fold"]
    assert bolder
    assert folds
    for decision in bolder + folds:
        for reason in decision.reasons:
            wins = {"all-in.why.over": 0, "all-in.why.unbeatable": 100}.get(reason.code)
            wins = reason.params.get("wins", wins)
            if wins is not None:
                assert wins >= 50 if decision in bolder else wins <= 50
