"""What last rounds are worth, by going through every line that the rules allow. No solver is asked."""

from fractions import Fraction
from itertools import product

from bluffhouse import CHANCE


def share(end, seat):
    return Fraction(seat in end.winners, len(end.winners))


def worth(state, seat):
    """A seat's chance to win when both play perfectly. For two players who know each other's card."""
    if state.is_over:
        return share(state, seat)
    mover = state.to_move[0]
    if mover == CHANCE:
        return sum(odds * worth(state.play(CHANCE, roll), seat) for roll, odds in state.chance_outcomes())
    choose = max if mover == seat else min
    return choose(worth(state.play(mover, move), seat) for move in state.legal_moves(mover))


def endings(state):
    if state.is_over:
        yield state
        return
    for move in state.legal_moves(mover := state.to_move[0]):
        yield from endings(state.play(mover, move))


def lookalikes(state, seat):
    """Every state that a seat cannot tell from this one: the others may have laid any card face down."""
    before = state.game.start()
    for played in state.history[: state.hidden.start if state.hidden else None]:
        before = before.play(*played)
    laid = [state.history[at] for at in state.hidden]
    since = state.history[state.hidden.stop :] if laid else ()
    for cards in product(*([card] if who == seat else before.legal_moves(who) for who, card in laid)):
        other = before
        for who, move in [*zip((who for who, _ in laid), cards, strict=True), *since]:
            other = other.play(who, move)
        yield other


def limits(state, seat):
    """For each move, the least and the most of the win that it can bring, whatever is hidden or follows."""
    states, found = list(lookalikes(state, seat)), {}
    for move in state.legal_moves(seat):
        shares = {share(end, seat) for each in states for end in endings(each.play(seat, move))}
        found[move] = min(shares), max(shares)
    return found
