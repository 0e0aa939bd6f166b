"""The reader's search and its stakes, held to the plain rules. `benchmarks/reader.py` has what it wins."""

import random
from functools import cache, partial
from itertools import product
from math import prod
from statistics import fmean

import pytest

import bluffhouse
from bluffhouse import analysis, bots, solver
from bluffhouse.bots import reads, stakes
from bluffhouse.core.playout import in_seat_order, play_out
from bluffhouse.games.gambler import kernel
from bluffhouse.games.gambler.rules.pieces import NUDGED
from bluffhouse.games.gambler.solver import deep_responses, whole_game
from bluffhouse.games.gambler.solver.choices import state_when_asked
from bluffhouse.solver.model import win_shares
from bluffhouse.solver.opponent import ORDINARY, OpponentModel

CASUAL, EXPERT, READER = (bots.load(name).policy for name in ("casual", "expert", "reader"))


def states_of(game, policies, seed):
    return [*play_out(game.start(), in_seat_order(policies, random.Random(seed)))]


@pytest.mark.parametrize("players", [3, 4])
@pytest.mark.parametrize("rules", [{}, {"goal": 9, "cards": {2: {"pays": 4, "cost": 2}}}])
def test_the_ordinary_trait_is_the_casual_bot(players, rules):
    game = bluffhouse.load("gambler", players, **rules)
    views = [state.view(seat) for state in states_of(game, [CASUAL] * players, 0) for seat in state.to_move]
    assert {view.phase for view in views} == {"draft", "lead", "follow", "nudge", "action"}
    for view in views:
        assert solver.load(game).trait_policies(view).mixes[ORDINARY] == pytest.approx(CASUAL(view))


def best_share(state, hero, rivals):
    """The hero's share at its best, by trying every line. Those who choose unseen do so all at once."""

    @cache
    def value(state):
        if state.is_over:
            return (hero in state.winners) / len(state.winners)
        seats = [state.leader]
        if state.phase == "follow":
            seats = [*state.to_move, state.leader]
        asked = {seat: state_when_asked(state, seat).view(seat) for seat in seats}
        mixes = {seat: rivals(view) for seat, view in asked.items() if seat != hero}
        found = []
        for own in asked[hero].legal_moves if hero in seats else [None]:
            chosen = [(mixes.get(seat) or {own: 1.0}).items() for seat in seats]
            found.append(0.0)
            for line in product(*chosen):
                after = state
                for seat, (move, _) in zip(seats, line, strict=True):
                    after = after.play(seat, move)
                found[-1] += prod(chance for _, chance in line) * value(after)
        return max(found)

    return value(state)


def high_when_behind(view):
    if view.phase in ("lead", "follow"):
        return {view.legal_moves[0 if view.points[view.seat] == max(view.points) else -1]: 1.0}
    return CASUAL(view)


NONE = [[0] * 4] * 3
BY_STANDING = {"low": [[0] * 4, [1, 0, 0, 0], *NONE], "high": [[0] * 4, [0, 1, 1, 0], *NONE]}
HIGH_WHEN_BEHIND = OpponentModel(
    {kind: {ORDINARY: 1.0} for kind in ("lead", "follow", "nudge", "action")},
    weights_by_answer={"lead": BY_STANDING, "follow": BY_STANDING},
)


@pytest.mark.parametrize("hero", [0, 1, 2])
@pytest.mark.parametrize("name", ["casual", "high when behind"])
def test_two_rounds_from_the_end_the_search_finds_what_trying_every_line_does(hero, name, monkeypatch):
    monkeypatch.setattr(whole_game, "AMONG_OTHERS", whole_game.Effort(1, (200, 200), 0))
    game = bluffhouse.load("gambler", 3, max_rounds=4)
    rivals, model = (
        (CASUAL, bots.load(name).opponent_model(game))
        if name == "casual"
        else (high_when_behind, HIGH_WHEN_BEHIND)
    )
    start = next(state for state in states_of(game, [CASUAL] * 3, hero) if state.round == 3)
    others = dict.fromkeys({0, 1, 2} - {hero}, model)
    found = solver.load(game).whole_game_response(start.view(hero), others).successors().value_to(hero)
    assert found == pytest.approx(best_share(start, hero, rivals), abs=2 * whole_game.HAZARD)


def test_the_chance_against_known_rivals_is_what_following_the_advice_wins():
    """Taking the rivals for experts after the round would say about 40%."""
    game, rivals = bluffhouse.load("gambler"), {1: "casual", 2: "casual"}

    def advised(view):
        return analysis.of(view, rivals).mix

    stated, won = [], []
    for seed in range(20):
        states = states_of(game, [advised, CASUAL, CASUAL], seed)
        stated.append(analysis.of(next(each for each in states if each.round).view(0), rivals).chances[0])
        won.append(states[-1].winners == (0,))
    assert fmean(stated) == pytest.approx(fmean(won), abs=0.17)
    assert fmean(won) >= 0.75


def test_near_the_end_the_cautious_values_are_what_experts_win_after_each_action():
    game = bluffhouse.load("gambler", 3, max_rounds=4)
    model, compared = solver.load(game), 0

    @cache
    def shares(state):
        if state.is_over:
            return win_shares(state.view(None))
        seat = state.to_move[0]
        mix = EXPERT(state.view(seat))
        return sum(chance * shares(state.play(seat, move)) for move, chance in mix.items())

    for seed in range(4):
        state = next(
            each for each in states_of(game, [CASUAL] * 3, seed) if each.round == 2 and each.phase == "action"
        )
        view = state.view(state.leader)
        rough, values = model.advise(view).values, model.cautious_response(view, {}).values
        for move in view.legal_moves:
            if rough[move] > max(rough.values()) - deep_responses.MAX_CONTENDER_GAP:
                assert values[move] == pytest.approx(
                    shares(state.play(view.seat, move))[view.seat], abs=0.015
                )
                compared += abs(values[move] - rough[move]) > 0.02
    assert compared  # Or the expert's own values would have passed too.


def best_reply(view, rival, own_mix, third_mix):
    """What a rival gets by the expert's values, if it knows both other mixes. By the plain rules."""
    model = solver.load(view.game)
    _, successors = model.solutions.step(view)
    # Two numbers can lead to one position, and the expert then searches it twice, to different depths.
    worth = {
        (successors.position(row), successors.kinds[row] % NUDGED): wins[rival]
        for row, wins in enumerate(successors.wins)
    }
    start = view.replay(view.first_hidden())
    (third,) = {0, 1, 2} - {view.seat, rival}
    found = []
    for reply in state_when_asked(start, rival).legal_moves(rival):
        found.append(0.0)
        for (own, chance), (other, others_chance) in product(own_mix.items(), third_mix.items()):
            after, moves = start, {view.seat: own, rival: reply, third: other}
            for seat in sorted(moves, key=lambda seat: seat == view.leader):
                after = after.play(seat, moves[seat])
            number = after.last_round.number if after.last_round.holders else 0
            found[-1] += chance * others_chance * worth[position_of(after), number]
    return max(found)


def position_of(state):
    states = kernel.state_of(state.view(None))
    states["cards"] = -1
    return states.tobytes()


def test_a_rival_who_knows_the_readers_mix_gains_no_more_than_the_stake():
    game = bluffhouse.load("gambler")
    model, used = solver.load(game), []
    for seed in range(3):
        for state in states_of(game, [READER, CASUAL, CASUAL], seed):
            if 0 not in state.to_move or state.phase not in ("follow", "nudge"):
                continue
            view, start = state.view(0), state.view(0).replay(state.view(0).first_hidden())
            rivals = reads.table_reads(view, {})
            for rival, third in ((1, 2), (2, 1)):
                asked = state_when_asked(start, third).view(third)
                reply = partial(
                    best_reply,
                    view,
                    rival,
                    third_mix=rivals[third].model.mix(asked, model.trait_policies(asked)),
                )
                gain, stake = (
                    reply(READER(view)) - reply(EXPERT(view)),
                    stakes.stakes(view, rivals, {}).by_rival[rival],
                )
                assert gain <= stake + 1e-6
                used.append(gain > 0.01 and gain > 0.95 * stake)
    assert any(used)  # Or the stakes were never what held it back.


def test_the_stake_grows_against_a_habit_and_shrinks_against_one_who_answers_the_reader():
    game = bluffhouse.load("gambler")

    def lowest(view):
        return {view.legal_moves[0]: 1.0}

    def knowing(view):
        others = dict.fromkeys((0, 2), OpponentModel(fixed_policy=EXPERT))
        values = solver.load(game).best_response(view, others).values
        return {max(values, key=values.get): 1.0}

    def mean_stake(policy):
        views = [
            next(
                state
                for state in states_of(game, [EXPERT, policy, EXPERT], seed)
                if state.round == 6 or state.is_over
            ).view(0)
            for seed in range(6)
        ]
        return fmean(stakes.stakes(view, reads.table_reads(view, {}), {}).by_rival[1] for view in views)

    assert mean_stake(knowing) < 0.6 * mean_stake(EXPERT)  # Both begin with the advance among experts.
    assert mean_stake(lowest) > 0.05  # It gets no advance.
