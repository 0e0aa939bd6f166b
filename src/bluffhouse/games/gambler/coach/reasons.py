"""Why a move of Gambler is good or bad."""

from collections.abc import Iterator
from functools import reduce
from typing import TYPE_CHECKING

from bluffhouse.coach.teacher import Comparison, favourite, seat_of, speaker
from bluffhouse.core import Message, Move, message
from bluffhouse.core.determinization import determinize
from bluffhouse.games.gambler.coach.outlook import all_outcomes, likeliest, line, outcomes_of, result_of
from bluffhouse.games.gambler.rules import GamblerResult, GamblerState, GamblerView
from bluffhouse.games.gambler.rules.pieces import FLIPPED_JACKPOT, JACKPOT, payout

if TYPE_CHECKING:
    from bluffhouse.solver.rollouts import Way

_said = speaker("gambler")


def label(view: GamblerView, move: Move) -> Message:
    verb = ("lower", "leave", "raise")[move.number + 1] if move.verb == "nudge" else move.verb
    return message(f"gambler.option.{verb}", n=sum(move.numbers))


def ending(view: GamblerView, move: Move, way: "Way") -> Message | None:
    if view.phase == "draft":
        return None
    state = likeliest(outcomes_of(view, move), way.kind) or likeliest(all_outcomes(view, move), way.kind)
    if state is None:
        return None
    event = _event(result_of(state))
    return _said("next", event=event) if view.phase == "action" else event


def reasons(view: GamblerView, compared: Comparison) -> list[Message]:
    if view.phase == "draft":
        return [_drafting(view, each) for each in compared.moves]
    signs = (-1, 1) if compared.difference else ()
    lines = [
        _said("line", move=label(view, move), steps=reduce(lambda a, b: _said("then", a=a, b=b), steps))
        for (move, ways), sign in zip(compared.ways.items(), signs, strict=False)
        if len(steps := [*map(_step, line(view, move, ways, sign))]) > 1
    ]
    facts = [fact for move in compared.moves if view.phase == "action" for fact in _action(view, move)]
    return [*compared.difference, *lines, *dict(zip(map(repr, facts), facts, strict=True)).values()]


def _event(result: GamblerResult) -> Message:
    changes = [
        _said("change", seat=seat, n=f"{n:+}".replace("-", "−")) for seat, n in enumerate(result.changes) if n
    ]
    if result.winners:
        return _said("wins" if result.holders else "fumble-wins", n=result.number, seats=result.winners)
    if result.holders:
        return _said("pays", n=result.number, changes=changes)
    return _said("fumble" if changes else "nothing", changes=changes)


def _step(state: GamblerState) -> Message:
    if state.phase != "lead":
        return _event(result_of(state))
    seat, action = state.history[-1]
    return _said("acts", seat=seat, move=label(state.view(seat), action))


def _drafting(view: GamblerView, pick: Move) -> Message:
    """What counts is whom one shares numbers with, and that shows only once the draft is done."""
    seat = seat_of(view)
    state = determinize(view).play(seat, pick)
    assert isinstance(state, GamblerState)
    while state.phase == "draft":
        state = state.play(state.to_move[0], favourite(state.view(state.to_move[0])))
    mine = state.gamblers[seat]
    shared = [
        _said(
            "holders",
            n=n,
            pays=view.game.rules.card(n).pays,
            others=sum(n in held for held in state.gamblers) - 1,
        )
        for n in mine
    ]
    return _said("draft", n=pick.number, mine=shared)


def _action(view: GamblerView, move: Move) -> Iterator[Message]:
    seat = seat_of(view)
    if move == "pass":
        yield _said("pass", coins=view.points[seat], n=view.game.rules.goal - view.points[seat])
        return
    yield _card(view, move, FLIPPED_JACKPOT if move == f"flip {JACKPOT}" else move.number)
    if fate := _new_fate(view, move):
        theirs = max(max(fates) for other, fates in enumerate(view.fates) if other != seat)
        yield _said("outreaches" if fate > theirs else "grants", card=move.number, n=fate, theirs=theirs)


def _card(view: GamblerView, move: Move, number: int) -> Message:
    seat, rules = seat_of(view), view.game.rules
    held, lucky, cost = view.gamblers[seat], view.lucky[seat], rules.card(move.number).cost
    before = payout(rules, held, lucky, number)
    if move.number == JACKPOT:
        return _said(f"{move.verb}-jackpot", n=number, cost=cost)
    if move.verb == "flip":
        return _said("flip", n=number, before=before, after=payout(rules, held, (number,), number))
    after = payout(rules, (*held, number), lucky, number)
    holders = [other for other in view.game.seats if number in view.gamblers[other]]
    kind = "copy" if seat in holders else "shared" if holders else "alone"
    return _said(f"buy-{kind}", n=number, cost=cost, before=before, after=after, seats=holders)


def _new_fate(view: GamblerView, move: Move) -> int:
    """The fate card that a move brings, or 0. The jackpot brings its own when flipped, not when bought."""
    if move == "pass" or (move.verb == "buy") == (move.number == JACKPOT):
        return 0
    fate = view.game.rules.card(move.number).grants
    return 0 if fate in view.fates[seat_of(view)] else fate
