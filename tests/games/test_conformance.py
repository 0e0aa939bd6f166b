"""The conformance suite, on our games. Their odd rules are those that limits and presets do not reach."""

from bluffhouse.conformance import Conformance


class TestAllIn(Conformance):
    name = "all-in"
    odd_rules = (
        {"points": 3},
        {"points": 6, "may_check": True},
        {"points": 9, "must_go_all_in": True, "cap_counts_folded": False},
    )


class TestGambler(Conformance):
    name = "gambler"
    odd_rules = (
        {"cards": {1: {"grants": 3, "copies": 4}, 2: {"grants": 2}, 4: {"cost": 0}, 9: {"copies": 0}}},
        {"cards": {n: {"cost": 0, "pays": 0, "lucky": 1} for n in (1, 2, 3)}, "max_rounds": 12},
    )

    def banked(self, before, after):
        move = after.history[-1].move
        if move.verb == "buy":
            return -before.game.rules.card(move.number).cost
        if move.verb == "nudge":
            result = after.last_round
            return sum(result.changes) * (result.outcome == "hit") - abs(move.number)
        return 0
