"""What holds for every installed game, at every size, under its presets and at the limits of its rules."""

import copy
import json
import pickle
from dataclasses import FrozenInstanceError, fields
from itertools import pairwise, permutations

import pytest

import bluffhouse
from bluffhouse import CHANCE, IllegalMove, bots, games, records
from bluffhouse.core import Move
from bluffhouse.core.plain import plain
from bluffhouse.core.settings import ranges
from bluffhouse.locales import LANGUAGES, catalogue
from tests.games.notation import random_game

# Rules that the limits and presets do not reach: short stacks, and cards that are free, rare or worthless.
ODD_RULES = {
    "all-in": [{"points": 3}, {"points": 6, "may_check": True}],
    "gambler": [
        {"cards": {1: {"grants": 3, "copies": 4}, 2: {"grants": 2}, 4: {"cost": 0}, 9: {"copies": 0}}},
        {"cards": {n: {"cost": 0, "pays": 0, "lucky": 1} for n in (1, 2, 3)}, "max_rounds": 12},
    ],
}


def variants():
    for name in games.names():
        kind = games.find(name)
        limits = [{key: ends[end] for key, ends in ranges(kind.rules_type).items()} for end in (0, 1)]
        switches = {item.name: True for item in fields(kind.rules_type) if item.default is False}
        choices = [{}, limits[0], limits[1] | switches, *kind.presets.values(), *ODD_RULES.get(name, [])]
        for players in kind.player_counts:
            for index, rules in enumerate(choices):
                yield pytest.param(bluffhouse.load(name, players, **rules), id=f"{name}-{players}-{index}")


pytestmark = pytest.mark.parametrize("game", list(variants()))


def states(game, seeds):
    return [state for seed in range(seeds) for state in random_game(game, seed)]


def test_every_game_ends_with_a_winner_and_until_then_someone_can_move(game):
    for seed in range(25):
        for count, state in enumerate(random_game(game, seed)):
            assert count < 5000
            assert state.is_over == bool(state.winners) == (state.to_move == ())
            for seat in (CHANCE, *game.seats):
                assert bool(state.legal_moves(seat)) == (seat in state.to_move)
        assert set(state.winners) <= set(game.seats)


def banked(before, after):
    """What the bank paid out, less what it took in. All In has no bank."""
    move = after.history[-1].move
    if move.verb == "buy":
        return -before.game.rules.card(move.number).cost
    if move.verb == "nudge":
        result = after.last_round
        return sum(result.changes) * (result.outcome == "hit") - abs(move.number)
    return 0


def test_chips_are_conserved_and_never_negative(game):
    for seed in range(25):
        for before, after in pairwise(random_game(game, seed)):
            assert sum(after.points) + after.pot == sum(before.points) + before.pot + banked(before, after)
            assert min(*after.points, after.pot) >= 0


def test_chance_outcomes_are_the_legal_moves_of_chance_and_add_up_to_one(game):
    for state in states(game, 3):
        odds = dict(state.chance_outcomes())
        assert tuple(odds) == state.legal_moves(CHANCE)
        assert sum(odds.values()) == pytest.approx(1 if CHANCE in state.to_move else 0)


def test_legal_moves_are_exactly_the_accepted_ones_and_a_refusal_has_a_reason(game):
    examples = [Move(example) for example in game.verbs]
    numbered = [f"{move.verb} {n}" for move in examples if move.numbers for n in range(-1, 15)]
    tries = [Move(text) for text in (*examples, *numbered)]
    played = states(game, 2)
    for state in (*played[:: len(played) // 20 + 1], played[-1]):
        for seat in (CHANCE, *game.seats):
            legal = state.legal_moves(seat)
            meanings = {(move.verb, move.numbers) for move in legal}
            for move in (*legal, *(tries if legal else examples)):
                try:
                    after = state.play(seat, str(move))
                except IllegalMove as error:
                    assert (move.verb, move.numbers) not in meanings
                    assert error.reason.params.get("rule", error.reason).code in catalogue("en")
                    assert "{" not in str(error)
                else:
                    assert (move.verb, move.numbers) in meanings
                    assert after == state.play(seat, move)


def test_records_round_trip(game):
    for seed in range(3):
        played = list(random_game(game, seed))
        for state in (played[0], played[len(played) // 2], played[-1]):
            record = records.Record(game, state.history, tuple('北🎲"\\'[: game.players]))
            assert records.parse(record.text().encode()) == record
            assert record.state == state


def test_simultaneous_moves_give_one_state_in_any_order(game):
    moments = [state for state in states(game, 2) if len(state.to_move) > 1]
    assert moments
    for state in moments[:10]:
        outcomes = set()
        for order in permutations(state.to_move):
            after = state
            for seat in order:
                after = after.play(seat, state.legal_moves(seat)[-1])
            outcomes.add(after)
        assert len(outcomes) == 1


def test_a_view_does_not_depend_on_another_seats_hidden_card(game):
    """Play each round again with one face-down card changed, and watch from every other seat."""
    *_, end = random_game(game, 0)
    played, compared = list(records.Record(game, end.history).states()), 0
    for index, (seat, move) in enumerate(end.history[:60]):
        others = [other for other in played[index].legal_moves(seat) if other != move]
        if index not in played[index + 1].hidden or not others:
            continue
        twin = played[index].play(seat, others[0])
        for step in range(index + 1, len(played)):
            if index not in played[step].hidden:
                break
            assert twin.view(seat) != played[step].view(seat)
            for watcher in {None, *game.seats} - {seat}:
                seen, seen_in_twin = played[step].view(watcher), twin.view(watcher)
                assert seen == seen_in_twin
                assert json.dumps(seen, default=plain) == json.dumps(seen_in_twin, default=plain)
                compared += 1
            twin = twin.play(*end.history[step])
    assert compared


def test_nothing_is_hidden_between_rounds(game):
    for before, after in pairwise(random_game(game, 0)):
        if after.round != before.round or after.is_over:
            assert after.view(None).history == after.history
            assert after.settled == len(after.history)


def test_games_states_and_views_are_immutable_and_survive_pickling_and_copying(game):
    played = list(random_game(game, 0))
    for state in played[:: len(played) // 4]:
        for thing in (game, state, state.view(0)):
            for twin in (pickle.loads(pickle.dumps(thing)), copy.copy(thing), copy.deepcopy(thing)):
                assert (twin, hash(twin)) == (thing, hash(thing))
            with pytest.raises(FrozenInstanceError):
                setattr(thing, fields(thing)[0].name, None)
        for seat in state.to_move:
            twin = pickle.loads(pickle.dumps(state))
            assert twin.play(seat, twin.legal_moves(seat)[0]) == state.play(seat, state.legal_moves(seat)[0])


def test_every_table_and_story_can_be_told_in_every_language(game):
    for state in list(random_game(game, 1))[-60:]:
        sheet = state.view(0).sheet()
        assert {len(cells) for cells in sheet.columns.values()} == {game.players}
        for line in (*sheet.facts, *sheet.notes, *(state.last_round.story() if state.last_round else ())):
            for language in LANGUAGES:
                assert line.code in catalogue(language)
                assert "{" not in line.text(language)


@pytest.mark.parametrize("name", ["random", "casual"])
def test_the_first_bots_have_a_policy_over_legal_moves_everywhere(game, name):
    bot = bots.load(name, seed=0)
    for state in list(random_game(game, 2))[-80:]:
        for seat in set(state.to_move) - {CHANCE}:
            policy = bot.policy(state.view(seat))
            assert set(policy) <= set(state.legal_moves(seat))
            assert sum(policy.values()) == pytest.approx(1)
            assert min(policy.values()) >= 0
