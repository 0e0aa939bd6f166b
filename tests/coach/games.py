"""Positions and games for the coach's tests."""

import random
from functools import cache

import bluffhouse
from bluffhouse import bots, records
from bluffhouse.coach import review
from bluffhouse.lab.selfplay import states
from bluffhouse.records import Record

DRAFT = "p1 draft 1, p2 draft 1, p3 draft 2, p3 draft 3, p2 draft 2, p1 draft 2"


def record(game, players, moves, rules=""):
    listed = ", ".join(f'"{move}"' for move in moves.split(", ") if move)
    return records.parse(
        f'format = 1\ngame = "{game}"\nplayers = {players}\nmoves = [{listed}]\n[rules]\n{rules}'.encode()
    )


@cache
def played(game, seats, seed, **rules):
    start = bluffhouse.load(game, len(seats), **rules).start()
    *_, end = states(start, [*map(bots.load, seats)], random.Random(seed))
    return Record(end.game, end.history)


def decisions_of(game):
    """Each view in which a seat had a choice, with the move that it made."""
    for state, (seat, move) in zip(game.states(), game.moves, strict=False):
        if seat != bluffhouse.CHANCE and len(state.legal_moves(seat)) > 1:
            yield state.view(seat), move


@cache
def reviewed(game):
    rounds = [*map(review.review_round, review.rounds(game).values())]
    return [decision for each in rounds for decision in each.decisions], review.summarise(game, rounds)
