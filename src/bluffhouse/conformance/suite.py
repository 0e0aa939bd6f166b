"""The tests run at every size of table, under each preset, and at the limits of the house rules."""

import copy
import json
import pickle
import random
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import FrozenInstanceError, fields
from itertools import pairwise, permutations
from typing import ClassVar

import pytest

from bluffhouse import bots, records
from bluffhouse.core import CHANCE, Game, IllegalMove, Message, Move, Seat, State, games, message
from bluffhouse.core.events import ChipsMoved, Moved
from bluffhouse.core.plain import plain
from bluffhouse.core.playout import play_out
from bluffhouse.core.settings import ranges
from bluffhouse.locales import LANGUAGES, all_texts

MAX_MOVES = 5000


def random_game(game: Game, seed: int) -> Iterator[State]:
    """Yield every state of a game of random moves, in which seats that move at once do so in any order."""
    source = random.Random(seed)

    def decide(state: State) -> dict[Seat, Move]:
        """Return a random legal move, of a random one of the seats that are to move."""
        assert len(state.history) < MAX_MOVES, "the game does not end"
        seat = source.choice(state.to_move)
        return {seat: source.choice(state.legal_moves(seat))}

    return play_out(game.start(), decide)


def _states(game: Game, seeds: int) -> list[State]:
    """Return every state of several random games, one for each seed from 0."""
    return [state for seed in range(seeds) for state in random_game(game, seed)]


def _check_text(line: Message, languages: Sequence[str] = LANGUAGES) -> None:
    """Assert that a message has a text, and that no placeholder is left unfilled in these languages."""
    assert line.code in all_texts("en")
    assert [language for language in languages if "{" in line.text(language)] == []


class Conformance:
    """The tests that every game must pass. Extend it as `Test...`, with the `name` of an installed game."""

    name: ClassVar[str]
    odd_rules: ClassVar[Sequence[Mapping[str, object]]] = ()
    """More sets of house rules to try."""

    def banked(self, before: State, after: State) -> int:
        """Return what a bank paid out in a move, less what it took in. A game with a bank overrides this."""
        return 0

    def pytest_generate_tests(self, metafunc: pytest.Metafunc) -> None:
        """Run each test that takes a `game` at every size of table, under each set of rules."""
        kind = games.find(self.name)
        low, high = ({key: ends[end] for key, ends in ranges(kind.rules_type).items()} for end in (0, 1))
        switches = {item.name: True for item in fields(kind.rules_type) if item.default is False}
        variants = {
            f"{players}-{index}": games.configure(self.name, players, rules)
            for players in kind.player_counts
            for index, rules in enumerate([{}, low, high | switches, *kind.presets.values(), *self.odd_rules])
        }
        if "game" in metafunc.fixturenames:
            metafunc.parametrize("game", variants.values(), ids=variants)

    def test_the_game_has_the_name_of_its_entry_point_and_the_texts_that_the_terminal_needs(self) -> None:
        game = games.load(self.name)
        assert game.name == self.name
        for code in (f"{self.name}.name", f"{self.name}.credit", f"rulebook.{self.name}"):
            _check_text(message(code))
        for verb in game.verbs:
            _check_text(message(f"{self.name}.move.{Move(verb).verb}", seat=0, n=1, faces="1"))
        if any(state.chance_outcomes() for state in random_game(game, 0)):
            _check_text(message(f"{self.name}.chance"))

    def test_every_game_ends_with_a_winner_and_until_then_someone_can_move(self, game: Game) -> None:
        for state in _states(game, 25):
            assert state.is_over == bool(state.winners)
            assert set(state.winners) <= set(game.seats)
            for seat in (CHANCE, *game.seats):
                assert bool(state.legal_moves(seat)) == (seat in state.to_move)

    def test_chips_are_conserved_and_never_negative(self, game: Game) -> None:
        for seed in range(25):
            for before, after in pairwise(random_game(game, seed)):
                added = sum(after.points) + after.pot - sum(before.points) - before.pot
                assert added == self.banked(before, after)
                assert min(*after.points, after.pot) >= 0

    def test_chance_outcomes_are_the_legal_moves_of_chance_and_add_up_to_one(self, game: Game) -> None:
        for state in _states(game, 3):
            odds = dict(state.chance_outcomes())
            assert tuple(odds) == state.legal_moves(CHANCE)
            assert abs(sum(odds.values()) - (CHANCE in state.to_move)) < 1e-9

    def test_a_state_that_is_drawn_for_a_view_gives_that_view(self, game: Game) -> None:
        source = random.Random(0)
        for state in _states(game, 1)[:30]:
            for view in map(state.view, (None, *game.seats)):
                assert view.sample_state(source).view(view.seat) == view

    def test_legal_moves_are_exactly_the_accepted_ones_and_a_refusal_has_a_reason(self, game: Game) -> None:
        examples = [Move(example) for example in game.verbs]
        numbered = [Move(f"{move.verb} {n}") for move in examples if move.numbers for n in range(-1, 15)]
        played = _states(game, 2)
        for state in (*played[:: len(played) // 20 + 1], played[-1]):
            for seat in (CHANCE, *game.seats):
                legal = state.legal_moves(seat)
                meanings = {(move.verb, move.numbers) for move in legal}
                for move in (*legal, *examples, *(numbered if legal else ())):
                    try:
                        after = state.play(seat, str(move))
                    except IllegalMove as error:
                        assert (move.verb, move.numbers) not in meanings
                        _check_text(error.reason.params.get("rule", error.reason), ["en"])
                    else:
                        assert (move.verb, move.numbers) in meanings
                        assert after == state.play(seat, move)

    def test_records_round_trip(self, game: Game) -> None:
        names = tuple('北🎲"\\'[seat % 4] for seat in game.seats)
        for seed in range(3):
            played = list(random_game(game, seed))
            for state in (played[0], played[len(played) // 2], played[-1]):
                record = records.Record(game, state.history, names)
                assert records.parse(record.text().encode()) == record
                assert record.state == state

    def test_simultaneous_moves_give_one_state_in_any_order(self, game: Game) -> None:
        moments = [state for state in _states(game, 2) if len(state.to_move) > 1]
        assert moments or not game.start().secret_phases
        for state in moments[:10]:
            outcomes = set()
            for order in permutations(state.to_move):
                after = state
                for seat in order:
                    after = after.play(seat, state.legal_moves(seat)[-1])
                outcomes.add(after)
            assert len(outcomes) == 1

    def test_a_view_does_not_depend_on_another_seats_hidden_card(self, game: Game) -> None:
        """Play each round again with one face-down card changed, and watch from every other seat."""
        *_, end = random_game(game, 0)
        played, compared = list(records.Record(game, end.history).states()), 0
        for index, (seat, move) in enumerate(end.history[:60]):
            for other in [other for other in played[index].legal_moves(seat) if other != move][:2]:
                twin = played[index].play(seat, other)
                for state in played[index + 1 :]:
                    if index not in state.hidden:
                        break
                    holder = state.holder(index)
                    for watcher in (None, *game.seats):
                        seen, seen_in_twin = state.view(watcher), twin.view(watcher)
                        assert (seen == seen_in_twin) == (watcher != holder)
                        if watcher != holder:
                            assert json.dumps(seen, default=plain) == json.dumps(seen_in_twin, default=plain)
                    compared += 1
                    mover, following = end.history[len(state.history)]
                    if following not in twin.legal_moves(mover):  # Such as a card that the twin has dealt.
                        break
                    twin = twin.play(mover, following)
        assert compared, "no move is hidden"

    def test_events_tell_the_move_as_it_is_seen_and_account_for_every_chip(self, game: Game) -> None:
        *_, end = random_game(game, 0)
        state = game.start()
        for seat, move in end.history:
            points, (state, events) = state.points, state.step(seat, move)
            is_hidden = len(state.history) - 1 in state.hidden
            assert events[0] == Moved(seat, move.masked() if is_hidden else move)
            moved = [event.changes for event in events if isinstance(event, ChipsMoved)]
            assert tuple(map(sum, zip(points, *moved, strict=True))) == state.points

    def test_nothing_is_hidden_between_rounds(self, game: Game) -> None:
        for before, after in pairwise(random_game(game, 0)):
            if after.round != before.round or after.is_over:
                assert after.view(None).history == after.history
                assert after.settled == len(after.history)

    def test_games_states_and_views_are_immutable_and_survive_pickling_and_copying(self, game: Game) -> None:
        played = list(random_game(game, 0))
        for state in played[:: len(played) // 4 or 1]:
            for thing in (game, state, state.view(0)):
                for twin in (pickle.loads(pickle.dumps(thing)), copy.copy(thing), copy.deepcopy(thing)):
                    assert (twin, hash(twin)) == (thing, hash(thing))
                with pytest.raises(FrozenInstanceError):
                    setattr(thing, fields(thing)[0].name, None)
            for seat in state.to_move:
                twin = pickle.loads(pickle.dumps(state))
                assert twin.play(seat, twin.legal_moves(seat)[0]) == state.play(
                    seat, state.legal_moves(seat)[0]
                )

    def test_every_table_and_story_can_be_told_in_every_language(self, game: Game) -> None:
        for state in list(random_game(game, 1))[-60:]:
            sheet = state.view(0).sheet()
            assert {len(cells) for cells in sheet.columns.values()} == {game.players}
            story = state.last_round.story() if state.last_round else ()
            for line in (*sheet.facts, *map(message, sheet.columns), *sheet.notes, *story):
                _check_text(line)

    @pytest.mark.parametrize("kind", ["random", "casual"])
    def test_the_first_bots_have_a_policy_over_legal_moves_everywhere(self, game: Game, kind: str) -> None:
        bot = bots.load(kind, seed=0)
        for state in list(random_game(game, 2))[-80:]:
            for seat in set(state.to_move) - {CHANCE}:
                policy = bot.policy(state.view(seat))
                assert set(policy) <= set(state.legal_moves(seat))
                assert sum(policy.values()) == pytest.approx(1)
                assert min(policy.values()) >= 0
