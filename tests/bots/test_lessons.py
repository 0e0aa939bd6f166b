"""The lessons, their sentences and their measures, and the bot that plays by them."""

import random
import subprocess
import sys
from collections import Counter
from functools import cache
from itertools import product

import pytest

import bluffhouse
from bluffhouse import bots
from bluffhouse.bots import lessons
from bluffhouse.core import CHANCE, Message
from bluffhouse.core.playout import in_seat_order, play_out
from bluffhouse.games.all_in.rules.pieces import showdown_winners
from bluffhouse.locales import LANGUAGES, catalogue
from tests.games.notation import then

TABLES = [("all-in", 2), ("all-in", 3), ("all-in", 4), ("gambler", 3), ("gambler", 4)]
ODD_RULES = {
    "all-in": {"points": 6, "may_check": True, "must_go_all_in": True},
    "gambler": {"goal": 12, "max_rounds": 9, "cards": {3: {"pays": 1}, 4: {"cost": 5}}},
}
NEW_HANDS = "all-in r2 p1 pot0 20:13 20:13"


def at(position, moves=""):
    """The view of the seat that is to move, after some moves from a position."""
    name, _, _, _, *seats = position.split()
    state = then(bluffhouse.load(name, len(seats)).start_at(position), moves)
    return state.view(state.to_move[0])


@pytest.mark.parametrize(
    ("position", "moves", "lesson", "sentence"),
    [
        (NEW_HANDS, "", "three-then-two", "Choose 3 dice: it is round 2, and you can then lay your 11."),
        (
            "all-in r2 p1 pot0 20:8 20:13",
            "p1 dice 2",
            "aim-high",
            "Lay the 7: with 2 dice you aim at 8, and no card that you may lay is nearer.",
        ),
        (
            "all-in r2 p1 pot0 20:13 20:8",
            "p1 dice 2, p1 card 7, p2 card 2, roll 4 4",
            "sure-winner",
            "Bet 4: with a total of 8, nobody who is still in can beat your 7.",
        ),
        (
            "all-in r2 p1 pot0 11:13 29:13",
            "p1 dice 2, p1 card 2, p2 card 7, roll 4 4, p1 bet 1",
            "guard-lead",
            "Fold: you began this round 18 points ahead with only 9 rounds to play, "
            "and a rival's 8 would beat your 7.",
        ),
        (
            NEW_HANDS,
            "p1 dice 2, p1 card 6, p2 card 2, roll 4 4",
            "open-small",
            "Bet just 1: nobody has bet yet, and a rival could beat your 6 with any of 7, 8.",
        ),
        (
            NEW_HANDS,
            "p1 dice 2, p1 card 6, p2 card 12, roll 4 4, p1 bet 1",
            "raise-the-one",
            "Raise to 2: A bet only 1, and if the others fold, the 3 in the pot are yours "
            "whatever your card.",
        ),
        (
            NEW_HANDS,
            "p1 dice 2, p1 card 6, p2 card 5, roll 4 4, p1 bet 3",
            "call-close",
            "Call: your 5 is only 3 below the total of 8, so there is little room to beat it.",
        ),
        (
            NEW_HANDS,
            "p1 dice 2, p1 card 6, p2 card 9, roll 4 4, p1 bet 3",
            "fold-the-rest",
            "Fold: it costs 3 more to stay in, and your 9 is above the total of 8.",
        ),
        (
            "gambler r4 p1 pot0 3:2,3 3:2,3 12:1,2",
            "p1 fate 1",
            "winning-numbers",
            "Lay the 1: it rules out a sum of 1, which wins the game for C.",
        ),
    ],
)
def test_a_lesson_gives_its_move_and_the_cause(position, moves, lesson, sentence):
    view = at(position, moves)
    (said,) = lessons.guidance(view)
    (move,) = said.advised
    assert (said.lesson.name, said.say(move).text(names="ABCD")) == (lesson, sentence)


@pytest.mark.parametrize(
    ("seats", "advised"),
    [
        ("3:1,2 9:1,2 3:1,2", "buy 9"),
        ("10:1,2,9 12:1,2 3:1,2", "buy 4"),
        ("3:1,2,9 9:1,2 3:1,2", "buy 3"),
        ("0:1,2,2 3:1,2 2:1,2", "flip 2"),
    ],
)
def test_the_lessons_of_buying_apply_in_order(seats, advised):
    players = len(seats.split())
    cards = ", ".join(f"p{seat + 1} fate 0" for seat in range(players))  # A fumble, which the richest pays.
    view = at(f"gambler r1 p1 pot0 {seats}", f"{cards}, p1 nudge 0")
    assert ", ".join(lessons.advised_moves(view)) == advised


def test_one_lesson_answers_for_each_move_that_the_student_would_not_make():
    view = at(NEW_HANDS, "p1 dice 2, p1 card 6, p2 card 5, roll 4 4, p1 bet 3")
    broken = {move: lessons.broken_by(view, move) for move in view.legal_moves}
    assert {move: said and said.lesson.name for move, said in broken.items()} == {
        "fold": "call-close",
        "call": None,
        "bet 4": "call-close",
    }
    assert bots.load("student").policy(view) == {"call": 1}


def test_where_no_lesson_applies_the_student_plays_at_random():
    view = at("gambler r1 p1 pot0 1:2,3 1:2,3 2:2,3")
    assert bots.load("student").policy(view) == {"fate 0": 0.5, "fate 1": 0.5}


def mixed_games(game, count):
    """The states of games among a student, a casual bot and random ones."""
    players = [bots.load(name).policy for name in ("student", "casual", "random", "student")]
    for seed in range(count):
        yield from play_out(game.start(), in_seat_order(players, random.Random(seed)))


@cache
def sentences(name):
    """What the lessons say in many positions: the state, the guidance, an advised move and its sentence."""
    sizes = bluffhouse.load(name).player_counts
    tables = [bluffhouse.load(name, size, **rules) for size in sizes for rules in ({}, ODD_RULES[name])]
    return [
        (state, said, move, said.say(move))
        for game in tables
        for state in mixed_games(game, 8)
        if not state.is_over and CHANCE not in state.to_move
        for said in lessons.guidance(state.view(state.to_move[0]))
        for move in said.advised
    ]


@pytest.mark.parametrize("name", ["all-in", "gambler"])
def test_every_lesson_comes_up_and_has_its_words_in_every_language(name):
    def keys(text):
        inner = [
            each for value in text.params.values() for each in (value if type(value) is list else [value])
        ]
        return {text.code}.union(*(keys(each) for each in inner if isinstance(each, Message)))

    own = lessons.LESSONS.of(name)
    assert 6 <= len(own) <= 10
    assert {said.lesson for _, said, _, _ in sentences(name)} == set(own)
    texts = {text.code: text for *_, text in sentences(name)}
    fixed = [text for lesson in own for text in (lesson.title, lesson.rule, lesson.reason)]
    assert set().union(*(keys(text) for *_, text in sentences(name)), *map(keys, fixed)) <= {*catalogue("en")}
    for text, language in product([*texts.values(), *fixed], LANGUAGES):
        assert not set("%{") & set(text.text(language))


def test_what_a_sentence_says_of_a_card_in_all_in_is_true():
    checked = Counter()
    for state, said, _, sentence in sentences("all-in"):
        claim = sentence.params.get("weakness", sentence)
        if state.phase != "bet" or "card" not in claim.params:
            continue
        seat, card, total = said.view.seat, state.cards[said.view.seat], sum(state.roll)
        laying = said.view.replay(state.settled + 1)
        rivals = set(state.living) - state.folded - {seat}
        theirs = {move.number for rival in rivals for move in laying.legal_moves(rival)}
        winning = sorted(n for n in theirs if showdown_winners({0: card, 1: n}, total) == (1,))
        assert (claim.params["card"], claim.params.get("total", total)) == (card, total)
        kind = claim.code.split(".")[1 if claim is sentence else 2]
        assert {
            "sure-winner": card <= total and not winning,
            "call-close": claim.params.get("gap") == total - card > 0,
            "too-high": card > total,
            "one-better": card <= total and [claim.params.get("better")] == winning,
            "many-better": card <= total and claim.params.get("better") == winning != [],
        }[kind], sentence.text()
        checked[kind] += 1
    assert len(checked) == 5


def results_after(view, move, expected):
    """The round's result after a move, played by the rules for each way that the hidden cards can fall."""
    hidden = [seat for seat in view.game.seats if seat != view.seat and view.cards[seat] is None]
    start = view.replay(view.sample_state().settled)
    for cards in product(*(expected.get(seat, view.fates[seat]) for seat in hidden)):
        laid = dict(enumerate(view.cards)) | dict(zip(hidden, cards, strict=True))
        if move.verb == "fate":
            laid[view.seat] = move.number
        state = start
        for seat in sorted(laid, key=lambda seat: seat != view.leader):
            state = state.play(seat, f"fate {laid[seat]}")
        yield state.play(view.leader, move if move.verb == "nudge" else "nudge 0").last_round


def is_brought(brings, result, seat):
    """Whether a clause on what a number brings is true of a round's result."""
    said, changes, is_fumble = brings.params, result.changes, result.outcome == "fumble"
    match brings.code.removeprefix("gambler.brings."):
        case "your-win":
            return seat in result.winners
        case "their-win":
            return said["seats"] == result.winners and seat not in result.winners
        case "your-fumble":
            return is_fumble and changes[seat] == -said["n"] < 0
        case "their-fumble":
            return is_fumble and {changes[loser] for loser in said["seats"]} == {-said["n"]}
        case "only-you":
            return changes[seat] == sum(changes) == said["n"] > 0
        case _:
            return (changes[seat], changes[said["seat"]]) == (said["own"], said["n"])


def test_what_a_sentence_says_of_a_sum_in_gambler_is_true():
    checked = Counter()
    for _, said, move, sentence in sentences("gambler"):
        if "effect" not in sentence.params:
            continue
        effect, view = sentence.params["effect"], said.view
        expected = {
            each.params["seat"]: [*map(int, each.params["cards"].split("/"))]
            for each in sentence.params.get("expected", ())
        }
        words = effect.params["other"]
        shift = {"lower": -1, "leave": 0, "raise": 1}.get(words.code.split(".")[-1], words.params.get("n"))
        other = next(each for each in said.ruled_out if each.number == shift)
        own, theirs = (
            [result for result in results_after(view, each, expected) if result.number == effect.params["n"]]
            for each in (move, other)
        )
        kind = effect.code.removeprefix("gambler.count.")
        comparisons = {"seek": len(own) > len(theirs), "avoid": len(own) < len(theirs), "rule-out": not own}
        assert comparisons[kind], sentence.text()
        assert is_brought(effect.params["brings"], (own if kind == "seek" else theirs)[0], view.seat)
        checked[kind] += 1
    assert len(checked) == 3


@pytest.mark.parametrize(("name", "players"), TABLES)
def test_the_student_wins_far_more_than_its_share_among_casual_bots(name, players):
    game, wins, games = bluffhouse.load(name, players), 0, 60
    for seed in range(games):
        table = [bots.load("student" if seat == seed % players else "casual").policy for seat in game.seats]
        *_, end = play_out(game.start(), in_seat_order(table, random.Random(seed)))
        wins += seed % players in end.winners
    assert wins / games > 1 / players + 0.15


def test_the_student_needs_neither_numpy_nor_numba():
    program = """if True:
        import sys, bluffhouse
        from bluffhouse import bots
        for name in ("all-in", "gambler"):
            bots.load("student").choose(bluffhouse.load(name).start().view(0))
        sys.exit(bool({"numpy", "numba"} & sys.modules.keys()))"""
    subprocess.run([sys.executable, "-c", program], check=True)


@pytest.mark.parametrize(("name", "players"), TABLES)
def test_every_lesson_was_shown_to_gain_at_each_table_that_it_is_meant_for(name, players):
    game = bluffhouse.load(name, players)
    assert [lesson.name for lesson in lessons.of(game) if not lesson.holds_in(game)] == []


@pytest.mark.parametrize(
    ("rules", "holds"),
    [
        ({}, True),
        ({"goal": 12}, True),
        ({"goal": 12, "cards": {2: {"pays": 3}}}, True),
        ({"goal": 40}, False),
        ({"cards": {9: {"grants": 2}}}, False),
    ],
)
def test_a_lesson_holds_only_under_house_rules_within_those_that_it_was_tried_with(rules, holds):
    game = bluffhouse.load("gambler", 3, **rules)
    (lesson,) = [lesson for lesson in lessons.of(game) if lesson.name == "buy-the-nine"]
    assert lesson.holds_in(game) == holds


def test_a_lesson_claims_nothing_at_a_table_that_it_is_not_meant_for():
    (lesson,) = [lesson for lesson in lessons.LESSONS.of("gambler") if lesson.name == "count-the-coins"]
    assert (lesson.gain(3), lesson.holds_among(3)) == (None, [])
    assert not lesson.holds_in(bluffhouse.load("gambler", 3))
    assert lesson.holds_in(bluffhouse.load("gambler", 4))
