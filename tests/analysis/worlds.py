"""What follows a move, by going through the plain rules and asking the real expert at every turn."""

import math
from itertools import product

from bluffhouse import CHANCE, bots
from bluffhouse.coach.teacher import advise
from bluffhouse.core import move

EXPERT = bots.load("expert")


def worlds(view):
    """Each state that the view may belong to, with its chance."""
    hidden = {seat: odds for seat, odds in advise(view).beliefs.items() if view.laid[seat]}
    for cards in product(*hidden.values()):
        laid, state = dict(zip(hidden, cards, strict=True)), view.game.start()
        if (chance := math.prod(hidden[seat][card] for seat, card in laid.items())) > 1e-5:
            for seat, made in view.history:
                state = state.play(seat, move(made.verb, laid[seat]) if "?" in made else made)
            yield chance, state


def futures(state, until, chance=1.0):
    """The states in which `until` first holds, with their chances."""
    if until(state):
        return [(chance, state)]
    seat = state.to_move[0]
    odds = dict(state.chance_outcomes()) if seat == CHANCE else EXPERT.policy(state.view(seat))
    return [
        end
        for each, p in odds.items()
        if chance * p > 1e-6
        for end in futures(state.play(seat, each), until, chance * p)
    ]


def reveals(view, made):
    """The states in which the cards are next shown after a move, with their chances."""
    return [
        end
        for chance, world in worlds(view)
        for end in futures(world.play(view.seat, made), lambda s: s.last_round != view.last_round, chance)
    ]


def share(end, seat):
    return (seat in end.winners) / len(end.winners)
