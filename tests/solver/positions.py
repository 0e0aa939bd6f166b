"""Positions to solve, and a slow best response that knows only the plain rules."""

from collections import defaultdict
from dataclasses import replace

import bluffhouse


def all_in(points, hands, round=10, carried=0, **rules):
    """The start of a round that seat 0 leads. `points` are before the ante."""
    start = bluffhouse.load("all-in", len(points), **rules).start()
    after_ante = tuple(had - 1 for had in points)
    return replace(start, round=round, points=after_ante, pot=carried + len(points), hands=tuple(hands))


def round_value(start, hero, policy, worth, responds):
    """The hero's expected `worth` of the state after the round: by best response, or else by `policy`."""

    def value(worlds):
        """Of (state, chance) pairs that the hero cannot tell apart."""
        state = worlds[0][0]
        if state.is_over or state.round > start.round:
            return sum(chance * worth(each) for each, chance in worlds)
        seat = state.to_move[0]
        if seat == hero and responds:
            return max(
                split([(s.play(hero, move), p) for s, p in worlds]) for move in state.legal_moves(hero)
            )
        return split([(s.play(seat, move), p * q) for s, p in worlds for move, q in odds(s, seat)])

    def odds(state, seat):
        return state.chance_outcomes() if seat == bluffhouse.CHANCE else policy(state.view(seat)).items()

    def split(worlds):
        seen = defaultdict(list)
        for state, chance in worlds:
            seen[state.view(hero).history].append((state, chance))
        return sum(map(value, seen.values()))

    return value([(start, 1.0)])


def plain_gain(start, hero, policy, worth):
    return round_value(start, hero, policy, worth, True) - round_value(start, hero, policy, worth, False)
