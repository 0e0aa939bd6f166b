"""A bot for Kuhn poker: bluffhouse arena bluffhouse_kuhn.bot:Balanced random --game kuhn"""

# How often it bets or calls with each card, after the round's betting so far.
BOLDNESS = {
    (): {1: 1 / 3, 2: 0, 3: 1},
    ("check",): {1: 1 / 3, 2: 0, 3: 1},
    ("bet",): {1: 0, 2: 1 / 3, 3: 1},
    ("check", "bet"): {1: 0, 2: 2 / 3, 3: 1},
}


class Balanced:
    """Plays an equilibrium of a single round, for chips. It ignores the score of the match."""

    def policy(self, view):
        start = view.last_round.moves if view.last_round else 0
        betting = tuple(move for _, move in view.history[start + 2 :])
        (meek, bold), chance = view.legal_moves, BOLDNESS[betting][view.card]
        return {meek: 1 - chance, bold: chance}
