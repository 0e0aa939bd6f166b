"""The coach, held to last rounds that `exact` works out from the rules alone."""

import random
from collections import Counter
from itertools import pairwise
from statistics import fmean

import pytest

import bluffhouse
from bluffhouse import CHANCE
from bluffhouse.coach.judgement import judge
from bluffhouse.coach.review import review_round, rounds, summarise
from bluffhouse.records import Record
from tests.coach.exact import limits, worth
from tests.games.notation import then

# A hundredth of what the expert plays for is chips, and not winning. The rest is for rounding.
SLACK = 0.0101


def grade_for(loss):
    """As the manual has it."""
    return ("fine", "inaccuracy", "mistake", "blunder")[sum(loss >= least for least in (0.01, 0.03, 0.08))]


def grades_between(least, most):
    return {grade_for(least + (most - least) * step / 100) for step in range(101)}


def last_cards(first, second, lead=0):
    """Round 13 of All In, when each has one card left and so knows the other's. Seat 0 leads.

    All other rounds go to their leader. But a `lead` of 1 gives seat 0 one more, and -1 gives seat 1.
    """
    state = bluffhouse.load("all-in", 2, rounds=13, points=6).start()
    spent = [[card for card in range(1, 14) if card != kept] for kept in (first, second)]
    for number, (one, two) in enumerate(zip(*spent, strict=True)):
        leader, other = ("p1", "p2") if number % 2 == 0 else ("p2", "p1")
        moves = f"{leader} dice 3, p1 card {one}, p2 card {two}, roll 1 1 1, {leader} bet 1, "
        is_given = number >= 12 - 2 * abs(lead) and (leader == "p2") == (lead > 0)
        state = then(state, moves + (f"{other} bet 2, {leader} fold" if is_given else f"{other} fold"))
    return state


def at_random(state, source):
    """Each state from here to the end, with the seat that moves in it."""
    while not state.is_over:
        seat = source.choice(state.to_move)
        yield state, seat
        state = state.play(seat, source.choice(state.legal_moves(seat)))


def test_the_enumeration_finds_what_counting_dice_by_hand_finds():
    # The 7 beats the 13 from a total of 7 to 12. Below that both are over, and share the win.
    start = last_cards(7, 13)
    assert (start.round, start.points, start.hands) == (13, (5, 5), ((7,), (13,)))
    found = [worth(then(start, f"p1 dice {dice}"), 0) for dice in (1, 2, 3)]
    assert found == pytest.approx([1 / 2, (21 + 15 / 2) / 36, (140 + 20 / 2) / 216])


@pytest.mark.parametrize(
    ("cards", "move", "loss", "grade"),
    [
        # The 7 against the 13, as counted above.
        ((7, 13), "dice 2", 0, "fine"),
        ((7, 13), "dice 1", (21 + 15 / 2) / 36 - 1 / 2, "blunder"),
        # The 2 beats the 1 on any total of two dice or three.
        ((2, 1), "dice 2", 0, "fine"),
        ((2, 1), "dice 3", 0, "fine"),
        # The 3 loses to the 2 only on two 1s, which three dice cannot add up to.
        ((3, 2), "dice 2", 1 / 36, "inaccuracy"),
        # The 4 loses to the 3 on a total of 3, and shares on a total of 2.
        ((4, 3), "dice 2", (2 + 1 / 2) / 36 - 1 / 216, "mistake"),
    ],
)
def test_a_choice_of_dice_loses_what_counting_them_says(cards, move, loss, grade):
    start = last_cards(*cards)
    judged = judge(start.view(0), start.understand(0, move))
    assert (judged.loss, judged.grade) == (pytest.approx(loss, abs=SLACK / 2), grade)


@pytest.mark.parametrize("lead", [0, 1, -1])
def test_with_no_card_unknown_every_value_loss_and_grade_is_that_of_perfect_play(lead):
    source, seen = random.Random(lead), Counter()
    for cards in [(3, 2), (4, 3), (7, 13), (5, 5), *(source.sample(range(1, 14), 2) for _ in range(4))]:
        for state, seat in at_random(last_cards(*cards, lead), source):
            if seat == CHANCE or len(state.legal_moves(seat)) == 1:
                continue
            values = {move: worth(state.play(seat, move), seat) for move in state.legal_moves(seat)}
            best = max(values.values())
            for move, value in values.items():
                judged, loss = judge(state.view(seat), move), best - value
                where = f"{move} after {[*map(str, state.history[state.settled :])]} with {cards}"
                found = (judged.win, judged.made.value, judged.best.value, judged.loss)
                assert found == pytest.approx((best, value, best, loss), abs=SLACK), where
                assert judged.grade in grades_between(loss - SLACK / 2, loss + SLACK / 2), where
                assert judged.counts == (best > 0.03 and min(values.values()) < 0.97), where
                seen[judged.grade] += 1
    assert min(seen["fine"], seen["blunder"]) > 0


def test_a_bet_that_lets_the_sure_winner_draw_level_is_worth_half_the_game():
    # At 8 to 2 and with the worse card, a bet of 1 still wins by 7 to 5. A bet of 2 is called, for 6 to 6.
    state = then(last_cards(13, 2, lead=1), "p1 dice 1, p1 card 13, p2 card 2, roll 3")
    assert judge(state.view(0), state.understand(0, "bet 2")).made.value == pytest.approx(1 / 2, abs=SLACK)


@pytest.mark.parametrize(
    ("cards", "moves"),
    [
        ((7, 13), "p1 dice 1, p1 card 7, p2 card 13, roll 4, p1 bet 1, p2 fold"),
        ((7, 13), "p1 dice 2, p1 card 7, p2 card 13, roll 4 4, p1 bet 1, p2 bet 2, p1 fold"),
        ((4, 3), "p1 dice 2, p1 card 4, p2 card 3, roll 1 2, p1 bet 1, p2 call"),
    ],
    ids=["both err", "a won game is folded", "a mistake and bad luck"],
)
def test_luck_is_what_the_dice_did_and_skill_is_what_the_moves_did(cards, moves):
    start = last_cards(*cards)
    end = then(start, moves)
    whole = Record(end.game, end.history)
    luck, losses = 0, ([], [])
    for before, after in pairwise(list(whole.states())[len(start.history) :]):
        if (seat := before.to_move[0]) == CHANCE:
            luck = worth(after, 0) - worth(before, 0)
            continue
        values = [worth(before.play(seat, move), seat) for move in before.legal_moves(seat)]
        if len(values) > 1 and max(values) > 0.03 and min(values) < 0.97:
            losses[seat].append(max(values) - worth(after, seat))
    skill = sum(losses[1]) - sum(losses[0])
    first, second = summarise(whole, [review_round(rounds(whole)[13])]).seats
    assert (first.start, first.skill, first.luck) == pytest.approx((worth(start, 0), skill, luck), abs=SLACK)
    assert (second.skill, second.luck) == pytest.approx((-skill, -luck), abs=SLACK)
    for standing, own in zip((first, second), losses, strict=True):
        assert standing.decisions == len(own)
        marks = 100 * 0.5 ** (fmean(own) / 0.03) if own else None
        assert standing.accuracy == pytest.approx(marks, abs=2)


# After round 1, the coins are 0, 1 and 1. p2 leads the last round, and shares the win if it keeps its coin.
ONE_COIN = (
    "p1 draft 3, p2 draft 1, p3 draft 1, p3 draft 2, p2 draft 2, p1 draft 2, p1 fate 0, p2 fate 0, p3 fate 1,"
    "p1 nudge -1, p1 pass, p2 fate 0, p1 fate 0, p3 fate 0"
)


# p2 has spent its 4, so p1's cannot be matched on a total of 4. A fold would leave it 17 to 23.
SURE_CARD = (
    "p1 dice 1, p1 card 1, p2 card 4, roll 4, p1 bet 1, p2 call,"
    "p2 dice 1, p1 card 4, p2 card 2, roll 4, p2 bet 4"
)


@pytest.mark.parametrize(
    ("game", "moves", "values"),
    [
        (bluffhouse.load("all-in", 2, rounds=2), SURE_CARD, {"fold": 0, "call": 1}),
        (
            bluffhouse.load("gambler", 3, max_rounds=2),
            ONE_COIN,
            {"nudge -1": 0, "nudge 0": 0.5, "nudge +1": 0},
        ),
    ],
    ids=["All In", "Gambler"],
)
def test_a_move_that_gives_up_the_game_whatever_is_hidden_loses_all_that_was_left(game, moves, values):
    state = then(game.start(), moves)
    seat, best = state.to_move[0], max(values.values())
    assert limits(state, seat) == {move: (value, value) for move, value in values.items()}
    for move, value in values.items():
        last = rounds(Record(game, state.play(seat, move).history))[2]
        judged = review_round(last).decisions[-1]
        found = (judged.win, judged.made.value, judged.loss)
        assert found == pytest.approx((best, value, best - value), abs=SLACK)
        assert (judged.grade, judged.counts) == ("fine" if value == best else "blunder", True)


@pytest.mark.parametrize(
    ("game", "players", "rules", "games"),
    [
        ("all-in", 2, {"rounds": 2, "points": 6}, 20),
        ("all-in", 3, {"rounds": 1, "points": 3}, 6),
        ("gambler", 3, {"max_rounds": 4}, 60),
        ("gambler", 4, {"max_rounds": 4}, 15),
    ],
    ids=["All In for 2", "All In for 3", "Gambler for 3", "Gambler for 4"],
)
def test_with_cards_face_down_a_judgement_stays_within_what_the_rules_leave_open(game, players, rules, games):
    source, sure = random.Random(0), Counter()
    last = rules.get("rounds") or rules["max_rounds"]
    for _ in range(games):
        for state, seat in at_random(bluffhouse.load(game, players, **rules).start(), source):
            is_rolled = game == "gambler" or state.view(None).roll
            if state.round < last or seat == CHANCE or not is_rolled or len(state.legal_moves(seat)) == 1:
                continue
            found = limits(state, seat)
            for move, (least, most) in found.items():
                others = [each for other, each in found.items() if other != move]
                at_least = max(0, max(low for low, _ in others) - most)
                at_most = max(0, max(high for _, high in others) - least)
                judged, where = judge(state.view(seat), move), f"{move} after {[*map(str, state.history)]}"
                assert least - SLACK <= judged.made.value <= most + SLACK, where
                assert 0.99 * at_least - SLACK <= judged.loss <= at_most + SLACK, where
                assert judged.grade in grades_between(at_least, at_most), where
                sure["fine"] += at_most == 0
                sure["value"] += least == most
    assert min(sure["fine"], sure["value"]) > 0, "These games decide too little."
