"""Teaching Gambler × Gamble!: why a move is good or bad, and what to practise."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import product
from typing import Any

from bluffhouse.coach.teacher import Picture, Theme, advise, imagine, label, percent
from bluffhouse.core import Message, Move, Seat, message
from bluffhouse.games.gambler import GamblerResult, GamblerView
from bluffhouse.games.gambler.pieces import JACKPOT, payout, showing

Outcomes = list[tuple[float, GamblerResult]]
NOTABLE = 0.05


def _said(what: str, **params: Any) -> Message:
    return message(f"gambler.why.{what}", **params)


def _seat(view: GamblerView) -> Seat:
    assert view.seat is not None
    return view.seat


def _outcomes(view: GamblerView, move: Move) -> Outcomes:
    """How the round may end after a move, or the next one after an action, if all play like the solver."""
    seat = _seat(view)
    hidden = {other: odds for other, odds in advise(view).beliefs.items() if view.laid[other]}
    outcomes = []
    for laid in product(*(odds.items() for odds in hidden.values())):
        if chance := math.prod(chance for _, chance in laid):
            cards = {other: card for other, (card, _) in zip(hidden, laid, strict=True)}
            state = imagine(view, cards)
            outcomes += _played_out(state.play(seat, move), state.last_round, chance)
    return outcomes


def _played_out(state: Any, known: object, chance: float) -> Outcomes:
    if state.last_round is not known:
        return [(chance, state.last_round)]
    seat = state.to_move[0]
    mix = advise(state.view(seat)).mix
    return [end for move, p in mix.items() for end in _played_out(state.play(seat, move), known, chance * p)]


def _odds(outcomes: Outcomes) -> dict[int, float]:
    odds: dict[int, float] = defaultdict(float)
    for chance, result in outcomes:
        odds[result.number] += chance
    return dict(sorted(odds.items()))


def reasons(view: GamblerView, move: Move, best: Move) -> list[Message]:
    moves = list(dict.fromkeys([move, best]))
    if view.phase == "draft":
        return [_drafting(view, each) for each in moves]
    ends = {each: _outcomes(view, each) for each in moves}
    verdict = _difference(view, ends[move], ends[best])
    if view.phase == "action":
        found = list(_actions(view, ends))
    else:
        # Where the game is at stake, the number that ends it says more than the likeliest one.
        focus = {"loses-now": (move, _is_lost), "wins-now": (best, _is_won)}.get(
            verdict.code.rpartition(".")[2]
        )
        found = [
            _aiming(view, each, [end for end in outcomes if focus[1](view, end[1])], "ending")
            if focus and each == focus[0]
            else _aiming(view, each, outcomes, "likeliest")
            for each, outcomes in ends.items()
        ]
    return found if move == best else [*found, verdict]


def _is_won(view: GamblerView, result: GamblerResult) -> bool:
    return view.seat in result.winners


def _is_lost(view: GamblerView, result: GamblerResult) -> bool:
    return bool(result.winners) and not _is_won(view, result)


def _difference(view: GamblerView, *ends: Outcomes) -> Message:
    """The plainest way in which the second move's outcomes are better than the first's."""
    when = "next" if view.phase == "action" else "now"
    lose, win, leads = (
        [sum(chance * measure(view, result) for chance, result in each) for each in ends]
        for measure in (_is_lost, _is_won, _lead)
    )
    if lose[0] - lose[1] >= NOTABLE:
        return _said(f"loses-{when}", yours=percent(lose[0]), best=percent(lose[1]))
    if win[1] - win[0] >= NOTABLE:
        return _said(f"wins-{when}", yours=percent(win[0]), best=percent(win[1]))
    return _said("lead", coins=f"{leads[1] - leads[0]:.1f}") if leads[1] - leads[0] >= 0.3 else _said("later")


def _lead(view: GamblerView, result: GamblerResult) -> int:
    seat = _seat(view)
    return result.points[seat] - max(coins for other, coins in enumerate(result.points) if other != seat)


def _drafting(view: GamblerView, pick: Move) -> Message:
    """What counts is whom one shares numbers with, and that shows only once the draft is done."""
    seat = _seat(view)
    state: Any = imagine(view).play(seat, pick)
    while state.phase == "draft":
        mix = advise(state.view(state.to_move[0])).mix
        state = state.play(state.to_move[0], max(mix, key=mix.__getitem__))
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


def _aiming(view: GamblerView, move: Move, outcomes: Outcomes, kind: str) -> Message:
    odds = _odds(outcomes)
    number = max(odds, key=odds.__getitem__)
    result = max((end for end in outcomes if end[1].number == number), key=lambda end: end[0])[1]
    if result.outcome == "jackpot":
        effect = _said("jackpot", seats=result.winners)
    elif result.winners:
        effect = _said("goal", seats=result.winners, coins=max(result.points))
    elif result.holders:
        effect = _said(
            "pays", paid=[_said("paid", seat=seat, n=result.changes[seat]) for seat in result.holders]
        )
    else:
        losers = [seat for seat, change in enumerate(result.changes) if change]
        effect = _said("fumble" if losers else "nothing", seats=losers, n=-min(result.changes))
    return _said(kind, move=label(view, move), n=number, chance=percent(odds[number]), effect=effect)


def _actions(view: GamblerView, ends: dict[Move, Outcomes]) -> Iterator[Message]:
    """What is wrong with the first move, and right with the last. Facts that do not tell are left out."""
    seat, best = _seat(view), list(ends)[-1]
    coins, rivals = view.points[seat], max(n for other, n in enumerate(view.points) if other != seat)
    numbers = {m: showing(m.number, (m.number,) * (m.verb == "flip")) for m in ends if m.numbers}
    chances = {move: _odds(ends[move]).get(number, 0) for move, number in numbers.items()}
    granted_anyway = [
        view.game.rules.card(m.number).grants for m in ends if m != best and m in _new_fates(view)
    ]
    for move in ends:
        if move == "pass":
            yield _said("pass", coins=coins, n=view.game.rules.goal - coins)
            continue
        card, number, is_buy = view.game.rules.card(move.number), numbers[move], move.verb == "buy"
        yield _said(f"{move.verb}-jackpot" if move.number == JACKPOT else move.verb, n=number, **vars(card))
        if (
            chances[move] >= max(0.15, *chances.values())
            if move == best
            else chances[move] < chances.get(best, 0.15)
        ):
            yield _said("comes", n=number, chance=percent(chances[move]))
        if move != best:
            continue
        is_new = card.grants not in view.fates[seat] and card.grants not in granted_anyway
        if is_buy != (move.number == JACKPOT) and is_new:
            yield _said("grants", n=card.grants)
        holders = [other for other in view.game.seats if move.number in view.gamblers[other]]
        if is_buy and holders and seat not in holders:
            yield _said("covers", n=number, seats=holders)
        if is_buy and coins - card.cost < rivals <= coins:
            yield _said("shelters")


def pictures(view: GamblerView, move: Move) -> list[Picture]:
    if view.phase == "draft":
        return []
    odds = _odds(_outcomes(view, move))
    line = {number: odds.get(number, 0.0) for number in range(min(odds), max(odds) + 1)}
    return [Picture(_said("next-sums" if view.phase == "action" else "sums"), line)]


def _best_by_counting(view: GamblerView, liking: Callable[[int], float]) -> list[Move]:
    """The face-down cards that make liked sums in the most ways, without reading anyone."""
    others = [fates for seat, fates in enumerate(view.fates) if seat not in (view.seat, view.leader)]
    sums = [(view.cards[view.leader] or 0) + sum(cards) for cards in product(*others)]
    scores = {move: sum(liking(total + move.number) for total in sums) for move in view.legal_moves}
    return [move for move, score in scores.items() if score == max(scores.values())]


def leanings(view: GamblerView) -> dict[str, list[Move]]:
    if view.phase != "follow":
        return {}
    held, lucky = view.gamblers[_seat(view)], view.lucky[_seat(view)]
    return {"greed": _best_by_counting(view, lambda number: payout(view.game.rules, held, lucky, number))}


def is_bluff(view: GamblerView, move: Move, result: GamblerResult) -> bool:
    """A face-down card that the table had little reason to expect, and that paid."""
    is_surprise = view.phase == "follow" and advise(view).mix.get(move, 0) < 1 / 3
    return is_surprise and _seat(view) in result.holders


def _numbers(view: GamblerView, seat: Seat) -> set[int]:
    return {showing(gambler, view.lucky[seat]) for gambler in view.gamblers[seat]}


def _rival_jackpot(view: GamblerView) -> int | None:
    holders = [seat for seat in view.game.seats if seat != view.seat and JACKPOT in view.gamblers[seat]]
    return showing(JACKPOT, view.lucky[holders[0]]) if holders else None


def _new_fates(view: GamblerView) -> list[Move]:
    buys = [move for move in view.legal_moves if move.verb == "buy" and move.number != JACKPOT]
    return [move for move in buys if view.game.rules.card(move.number).grants not in view.fates[_seat(view)]]


def _buy_the_highest_fate(view: GamblerView) -> list[Move]:
    highest = max(map(max, view.fates))
    buys = [move for move in _new_fates(view) if view.game.rules.card(move.number).grants > highest]
    return buys or [move for move in view.legal_moves if move.verb == "flip"] or [view.legal_moves[-1]]


def _can_fumble_a_rival(view: GamblerView) -> bool:
    is_far_ahead = max(view.points) >= max(view.game.rules.goal * 2 / 3, view.points[_seat(view)] + 3)
    return view.phase == "follow" and is_far_ahead


def _aim_at_nobody(view: GamblerView) -> list[Move]:
    held = set().union(*(_numbers(view, seat) for seat in view.game.seats))
    return _best_by_counting(view, lambda number: number not in held)


def _keep_away(view: GamblerView) -> list[Move]:
    jackpot = _rival_jackpot(view)
    return _best_by_counting(view, lambda number: number != jackpot)


THEMES = {
    "dodging": Theme(
        lambda view: view.phase == "follow" and _rival_jackpot(view) is not None, _keep_away, 4, urge="buy 4"
    ),
    "fumbling": Theme(_can_fumble_a_rival, _aim_at_nobody, players=3),
    "buying-fates": Theme(lambda view: bool(_new_fates(view)), _buy_the_highest_fate, players=4),
}
