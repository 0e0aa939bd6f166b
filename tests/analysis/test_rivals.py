"""`analysis.of(view, rivals)`, held to last rounds that are worked out through the plain rules."""

from collections import defaultdict
from functools import cache
from statistics import fmean

import pytest

import bluffhouse
from bluffhouse import CHANCE, analysis, bots
from tests.analysis.worlds import share
from tests.games.notation import random_game


def branches(worlds, seat, table):
    for chance, state in worlds:
        odds = dict(state.chance_outcomes()) if seat == CHANCE else table[seat](state.view(seat))
        yield from ((chance * p, state.play(seat, move)) for move, p in odds.items())


def at_best(worlds, hero, table):
    """The hero's share of the win, times the chance of these states."""
    by_view, total = defaultdict(list), 0
    for chance, state in worlds:
        by_view[state.view(hero)].append((chance, state))
    for view, alike in by_view.items():
        if view.is_over:
            total += share(view, hero) * sum(chance for chance, _ in alike)
        elif view.legal_moves:
            total += max(
                at_best([(p, s.play(hero, m)) for p, s in alike], hero, table) for m in view.legal_moves
            )
        else:
            total += at_best([*branches(alike, view.to_move[0], table)], hero, table)
    return total


@pytest.mark.parametrize(
    ("game", "names"),
    [
        (bluffhouse.load("all-in", 2, rounds=1), ["mule"]),
        (bluffhouse.load("all-in", 2, rounds=1), ["casual"]),
        (bluffhouse.load("all-in", 3, rounds=1, points=2), ["bluffer", "casual"]),
        (bluffhouse.load("gambler", 3, max_rounds=1), ["casual", "mule"]),
    ],
)
def test_each_value_is_that_of_the_best_answer_to_those_bots(game, names):
    checked = 0
    for hero in game.seats:
        rivals = dict(zip([seat for seat in game.seats if seat != hero], names, strict=True))
        table = {seat: cache(bots.load(name).policy) for seat, name in rivals.items()}
        start = game.start()
        if game.name == "all-in":
            start = start.play(0, "dice 1")
        else:
            start = next(state for state in random_game(game, hero) if state.round)
        worlds = [(1.0, start)]
        while not (view := max(worlds, key=lambda world: world[0])[1].view(hero)).is_over:
            worlds = [(chance, state) for chance, state in worlds if state.view(hero) == view]
            found, whole = analysis.of(view, rivals), sum(chance for chance, _ in worlds)
            assert found.chances[hero] == pytest.approx(at_best(worlds, hero, table) / whole, abs=0.005)
            for move, value in found.values.items():
                after = [(chance, state.play(hero, move)) for chance, state in worlds]
                assert value == pytest.approx(at_best(after, hero, table) / whole, abs=0.005)
                checked += 1
            if found.mix:
                worlds = [(chance, state.play(hero, *found.mix)) for chance, state in worlds]
            else:
                worlds = [*branches(worlds, view.to_move[0], table)]
    assert checked > 6


@pytest.mark.parametrize("name", ["all-in", "gambler"])
def test_every_view_of_a_game_is_answered_and_knowing_a_weak_rival_pays(name):
    game = bluffhouse.load(name)
    states = [*random_game(game, 1)]
    for state in [*states[:14], *states[-3:]]:
        for seat in (None, 0):
            found = analysis.of(view := state.view(seat), {1: "casual"})
            assert sum(found.chances) == pytest.approx(1, abs=1e-3)
            assert (tuple(found.values), found.error == 0) == (view.legal_moves, view.is_over)
    # At the start of a round the seat has every choice still to make, and can use what it knows.
    starts = [state.view(0) for state in states if state.begins_round][:4]
    gains = [analysis.of(view, {1: "casual"}).chances[0] - analysis.of(view).chances[0] for view in starts]
    assert len(gains) == 4
    assert min(gains) > 0
    assert fmean(gains) > 0.02


@pytest.mark.parametrize(
    ("rivals", "cause"),
    [({0: "mule"}, "seats 1, 2, not 0"), ({"1": "mule"}, "not .1."), ({1: "mul"}, 'Did you mean "mule"')],
)
def test_a_rival_that_there_is_not_is_refused(rivals, cause):
    with pytest.raises(ValueError, match=cause):
        analysis.of(bluffhouse.load("gambler").start().view(0), rivals)
