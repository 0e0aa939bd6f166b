"""Whole games of a list of rules among the rivals that it is tuned on, compiled for one game's vocabulary."""

import numpy as np

from benchmarks.lessons.rules import MAX_MOVES, Rule, Vocabulary, applies, best_of, kernel, uniform
from bluffhouse.core import games

LEARNER, CASUAL, FIRST_HABIT = range(3)  # Rows of the array of every player's rules.
HABIT_RATE = 0.8  # How often a rival follows its habit. Otherwise it plays like the casual bot.
MAX_DECISIONS_PER_GAME = 60  # Of the learner, on average, for which `rollouts` has room.


class Simulation:
    """Plays a list of rules in one seat. Even seeds put it among casual bots, and odd ones among habits."""

    def __init__(self, name: str, vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary
        self.sizes = games.find(name).player_counts
        self._starts = np.concatenate([vocabulary.start(games.load(name, size)) for size in self.sizes])
        self._rivals = [vocabulary.encode([*map(Rule.parse, rules)]) for rules in ([], *vocabulary.habits)]
        work = [("moves", np.int64, MAX_MOVES), ("scores", float, MAX_MOVES)]
        self._work = np.zeros(1, [*work, ("facts", np.int64, len(vocabulary.facts))])[0]
        self._room = np.zeros(1, vocabulary.room)[0]
        self._play, self._roll_out, self._describe, self._write_phases = _compile(vocabulary)

    def _players(self, rules: list[Rule]) -> np.ndarray:
        """Return the encoded rules of the learner and of every kind of rival."""
        return np.array([self.vocabulary.encode(rules), *self._rivals])

    def shares(self, rules: list[Rule], first_seed: int, count: int) -> np.ndarray:
        """Return the rules' share of each win, as [game, table size, among casual bots or among habits]."""
        shares = np.zeros((count // (2 * len(self.sizes)), len(self.sizes), 2))
        tables, seed = self._starts[:1].copy(), first_seed * 2 * len(self.sizes)
        self._play(self._starts, self._players(rules), seed, shares.ravel(), tables, self._work, self._room)
        return shares

    def rollouts(self, rules: list[Rule], first_seed: int, count: int) -> tuple[np.ndarray, ...]:
        """Play games, and return the rules' decisions: the states, the seats, and how each move ends."""
        most = count * MAX_DECISIONS_PER_GAME
        found = (
            np.zeros(most, self._starts.dtype),
            np.zeros(most, np.int64),
            np.zeros((most, MAX_MOVES), "f4"),
        )
        tables, players = np.repeat(self._starts[:1], 2), self._players(rules)
        filled = self._roll_out(
            self._starts, players, first_seed, count, *found, tables, self._work, self._room
        )
        return tuple(column[:filled] for column in found)

    def menu(self, table: np.ndarray, seat: int) -> list[int]:
        """Return the codes of the moves that the search considers at a decision."""
        moves = np.zeros(MAX_MOVES, np.int64)
        return moves[: self.vocabulary.write_menu(table[0], seat, moves)].tolist()

    def phases(self, states: np.ndarray) -> np.ndarray:
        """Return the phase of each decision, as an index into the vocabulary's."""
        phases = np.zeros(len(states), np.int64)
        self._write_phases(states, phases)
        return phases

    def describe(self, states: np.ndarray, seats: np.ndarray, templates: range) -> tuple[np.ndarray, ...]:
        """Return each decision's number of moves, its facts, and the scores as [template, decision, move]."""
        counts = np.zeros(len(states), np.int64)
        facts = np.zeros((len(states), len(self.vocabulary.facts)), np.int64)
        scores = np.zeros((len(templates), len(states), MAX_MOVES), np.int8)
        self._describe(states, seats, templates.start, counts, facts, scores, self._work, self._room)
        return counts, facts, scores


def _compile(vocabulary: Vocabulary) -> tuple:
    """Return the kernels that play games, roll decisions out, and describe decisions, for one game."""
    seat_to_move, phase_of, moment_of = vocabulary.seat_to_move, vocabulary.phase_of, vocabulary.moment_of
    write_menu, write_facts, write_scores = (
        vocabulary.write_menu,
        vocabulary.write_facts,
        vocabulary.write_scores,
    )
    casual_move, play, share_of = vocabulary.casual_move, vocabulary.play, vocabulary.share_of

    @kernel
    def learner_seat(state, seed):
        """Return the seat in which the rules under trial play this game."""
        return int(uniform(seed, -1) * state.players)

    @kernel
    def choose(table, seat, players, seed, work, room):
        """Return a seat's move: by its rules, or like the casual bot where a rival's are silent."""
        state = table[0]
        count = write_menu(state, seat, work.moves)
        if count == 1:
            return work.moves[0]
        moment, player = 8 * moment_of(state) + 2 * seat, CASUAL
        if seat == learner_seat(state, seed):
            player = LEARNER
        elif seed % 2 and uniform(seed, moment + 1) < HABIT_RATE:
            player = FIRST_HABIT + int(uniform(seed, -2 - seat) * (len(players) - FIRST_HABIT))
        kept = every_move = (1 << count) - 1
        if player != CASUAL:
            write_facts(state, seat, work.facts)
            for rule in players[player]:
                if kept & kept - 1 and applies(rule, phase_of(state), work.facts):
                    write_scores(state, seat, rule.template, work.moves, count, work.scores, room)
                    kept = best_of(kept, work.scores, count)
        if player != LEARNER and kept == every_move:
            return casual_move(table, seat, work.moves, count, uniform(seed, moment), room)
        left = 0
        for place in range(count):
            if kept >> place & 1:
                work.moves[left] = work.moves[place]
                left += 1
        return work.moves[int(uniform(seed, moment) * left)]

    @kernel
    def finish(table, players, seed, work, room):
        """Play a game to its end, and return the learner's share of the win."""
        state = table[0]
        seat = seat_to_move(state)
        while seat >= 0:
            play(state, seat, choose(table, seat, players, seed, work, room), seed)
            seat = seat_to_move(state)
        return share_of(state, learner_seat(state, seed))

    @kernel
    def play_games(starts, players, first_seed, shares, table, work, room):
        """Play a game for each place in `shares`, and write the learner's share of the win there."""
        for game in range(len(shares)):
            table[0] = starts[game // 2 % len(starts)]
            shares[game] = finish(table, players, first_seed + game, work, room)

    @kernel
    def roll_out(starts, players, first_seed, games, states, seats, values, tables, work, room):
        """Play games, and at each of the learner's decisions play every move out with the same luck."""
        table, branch, filled = tables[:1], tables[1:], 0
        for seed in range(first_seed, first_seed + games):
            table[0] = starts[seed // 2 % len(starts)]
            state = table[0]
            seat = seat_to_move(state)
            while seat >= 0:
                count = write_menu(state, seat, work.moves)
                if seat == learner_seat(state, seed) and count > 1 and filled < len(states):
                    states[filled], seats[filled] = state, seat
                    for place in range(count):
                        branch[0] = state
                        write_menu(state, seat, work.moves)
                        play(branch[0], seat, work.moves[place], seed)
                        values[filled, place] = finish(branch, players, seed, work, room)
                    filled += 1
                play(state, seat, choose(table, seat, players, seed, work, room), seed)
                seat = seat_to_move(state)
        return filled

    @kernel
    def describe(states, seats, first_template, counts, facts, scores, work, room):
        """Scores are kept as ranks, which fit in a byte: minus the number of better moves."""
        for row in range(len(states)):
            state, seat = states[row], seats[row]
            counts[row] = count = write_menu(state, seat, work.moves)
            write_facts(state, seat, work.facts)
            for fact in range(len(work.facts)):
                facts[row, fact] = work.facts[fact]
            for template in range(len(scores)):
                write_scores(state, seat, first_template + template, work.moves, count, work.scores, room)
                for place in range(count):
                    for other in range(count):
                        scores[template, row, place] -= work.scores[other] > work.scores[place] + 1e-6

    @kernel
    def write_phases(states, phases):
        for row in range(len(states)):
            phases[row] = phase_of(states[row])

    return play_games, roll_out, describe, write_phases
