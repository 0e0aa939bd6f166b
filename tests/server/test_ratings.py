"""Ratings against a known truth, and the rules of practice."""

import random
from datetime import date, timedelta

import pytest

from bluffhouse.coach.review import Mark
from bluffhouse.server.profiles import practice
from bluffhouse.server.profiles.practice import DAY
from bluffhouse.server.profiles.profile import Entrant, Outcome, Profile, Streak
from bluffhouse.server.profiles.ratings import Rating, rating_after


@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_interval_holds_a_known_strength_nine_times_in_ten_and_is_no_wider_than_it_must_be(players):
    source, errors = random.Random(players), []
    for _ in range(300):
        truth, rating = source.uniform(700, 1400), Rating()
        for _ in range(30):
            rivals = [source.uniform(850, 1250) for _ in range(players - 1)]
            (winner,) = source.choices(range(players), [10 ** (each / 400) for each in (truth, *rivals)])
            rating = rating_after(rating, [Rating(each, 0) for each in rivals], float(winner == 0))
        errors.append(abs(rating.value - truth) / rating.deviation)
    assert sum(error <= 2 for error in errors) >= 0.9 * len(errors)
    assert sum(error <= 1 for error in errors) <= 0.8 * len(errors)


def outcome(won=True, unrated=None, rivals=("mule", "mule")):
    players = [Entrant("North", None, None, won), *(Entrant("Fox", bot, None, False) for bot in rivals)]
    return Outcome("table", 1, "gambler", 0, 0, players, unrated)


@pytest.mark.parametrize(
    ("played", "losses", "rungs"),
    [
        (outcome(), [0.001] * 9, ["mule"]),
        (outcome(), [0.04] * 9, []),
        (outcome(), [0] * 2, []),
        (outcome(won=False), [0] * 9, []),
        (outcome(unrated="hints"), [0] * 9, []),
        (outcome(rivals=("mule", "random")), [0] * 9, []),
    ],
)
def test_a_rung_takes_a_rated_win_that_was_played_well(played, losses, rungs):
    practice.add_marks(profile := Profile(), played, [Mark(loss, "theme") for loss in losses])
    assert profile.rungs.get("gambler", []) == rungs


def test_the_worst_mistakes_come_back_at_growing_intervals_and_soon_after_a_relapse():
    profile, played, now, gaps = Profile(), outcome(), 0, []
    for _ in range(2):
        practice.add_marks(
            profile, played, [Mark(loss, "", ply) for ply, loss in enumerate([0.04, 0, 0.2, 0.1])]
        )
    assert [each.ply for each in profile.mistakes] == [2, 3]
    del profile.mistakes[1]
    for is_fine in (True, True, False, True, True, True, True, True):
        gaps.append(round((profile.mistakes[0].due_at - now) / DAY))
        now = profile.mistakes[0].due_at
        for answer in (is_fine, True):
            practice.answer_mistake(profile, ("table", 1, 2), answer, now)
    assert (gaps, profile.mistakes) == ([1, 3, 7, 1, 3, 7, 16, 35], [])


def test_a_streak_counts_first_answers_on_days_in_a_row():
    profile, lengths = Profile(), []
    for day, is_right in [
        (0, True),
        (1, True),
        (1, False),
        (2, False),
        (2, True),
        (3, True),
        (5, True),
        (4, True),
    ]:
        practice.answer_puzzle(profile, "gambler", date(2026, 12, 30) + timedelta(day), is_right)
        lengths.append(profile.streaks["gambler"].length)
    assert (lengths, profile.streaks["gambler"]) == ([1, 2, 2, 0, 0, 1, 1, 1], Streak("2027-01-04", 1, 2))
