"""Each number in a reason, worked out again by brute force through the rules."""

import math
from collections import Counter
from itertools import product

import pytest

from bluffhouse import CHANCE, bots
from bluffhouse.coach.teacher import TEACHER, advise
from bluffhouse.core import Message, Move, move
from bluffhouse.games.gambler.rules.pieces import payout
from bluffhouse.locales import LANGUAGES, catalogue
from tests.coach.games import DRAFT, played, record, reviewed

EXPERT = bots.load("expert")


def worlds(view):
    """Each state that the view may belong to, with its chance."""
    hidden = {seat: odds for seat, odds in advise(view).beliefs.items() if view.laid[seat]}
    for cards in product(*hidden.values()):
        laid, state = dict(zip(hidden, cards, strict=True)), view.game.start()
        if (chance := math.prod(hidden[seat][card] for seat, card in laid.items())) > 0:
            for seat, made in view.history:
                state = state.play(seat, move(made.verb, laid[seat]) if "?" in made else made)
            yield chance, state


def futures(state, made, seat, until, chance=1.0):
    """The states in which `until` first holds after a move, if everyone goes on like the expert."""
    if until(state := state.play(seat, made)):
        return [(chance, state)]
    seat = state.to_move[0]
    odds = dict(state.chance_outcomes()) if seat == CHANCE else EXPERT.policy(state.view(seat))
    return [end for each, p in odds.items() for end in futures(state, each, seat, until, chance * p)]


def share(card, total, others):
    return (card <= total and all(not card < other <= total for other in others)) / (1 + others.count(card))


def against(view, measure):
    rivals = [odds for seat, odds in advise(view).beliefs.items() if seat not in view.folded]
    deals = product(*(odds.items() for odds in rivals))
    return 100 * sum(math.prod(p for _, p in deal) * measure([card for card, _ in deal]) for deal in deals)


def before_the_roll(view, card):
    totals = Counter(map(sum, product(range(1, 7), repeat=view.dice)))
    wins = sum(n * against(view, lambda others, t=t: share(card, t, others)) for t, n in totals.items())
    return {
        "wins": wins / 6**view.dice,
        "over": 100 * sum(n for t, n in totals.items() if card > t) / 6**view.dice,
    }


def answered(view, stake):
    """Each way in which a bet ends with all folded, or with a first rival who stays."""

    def settled(state):
        return (
            state.last_round is not start.last_round
            or state.history[-1].move.verb in ("call", "all-in")
            or state.level > stake
        )

    for chance, start in worlds(view):
        for p, end in futures(start, f"bet {stake}", view.seat, settled):
            yield chance * p, end.history[-1], start


def all_in_numbers(state, view, code, said, decision):
    total, seat = sum(view.roll), view.seat
    match code:
        case "dice":
            after = state.play(seat, f"dice {said['n']}").view(seat)
            card = max((mix := EXPERT.policy(after)), key=mix.get).number
            return {"n": said["n"], "card": card, "wins": before_the_roll(after, card)["wins"]}
        case "card" | "safe-card":
            return {"card": said["card"], **before_the_roll(view, said["card"])}
        case "against-bets" | "against-cards":
            return {"card": view.card, "wins": against(view, lambda others: share(view.card, total, others))}
        case "all-over":
            return {"chance": against(view, lambda others: min(others) > total)}
        case "price":
            stay = min(view.level, view.stakes[seat] + view.points[seat])
            pot = state._staking(seat, stay).pot
            price = stay - view.stakes[seat]
            return {"price": price, "pot": pot - price, "needs": 100 * price / pot}
        case "bluff" | "mixed-in" | "value" | "value-alone":
            ends, risk = list(answered(view, said["n"])), said["n"] - view.stakes[seat]
            stays = [(p, last, world) for p, last, world in ends if last.move != "fold"]
            staying = sum(p for p, *_ in stays)
            wins = sum(p * share(view.card, total, [world.cards[last.seat]]) for p, last, world in stays)
            return {
                **{"n": said["n"], "risk": risk, "pot": view.pot, "needs": 100 * risk / (risk + view.pot)},
                **{"folds": 100 - 100 * staying, "stays": 100 * staying, "wins": 100 * wins / (staying or 1)},
                "raises": 100 * sum(p for p, last, _ in stays if last.move.verb == "bet"),
            }
    top = max(points for other, points in enumerate(view.points) if other != seat)
    left = view.game.rules.rounds - view.round
    return {
        "card": view.card or sum(decision.made.move.numbers),
        "other": sum(decision.best.move.numbers),
        "n": {"cheapest": 1, "dice-later": sum(decision.best.move.numbers)}.get(code, left),
        **{"total": total, "mine": view.points[seat], "top": top},
    }


def gambler_numbers(state, view, code, said, decision):
    seat, rules = view.seat, view.game.rules
    praised = (decision.made if decision.grade == "fine" else decision.best).move

    def results(made):
        ends = [
            (c, futures(w, made, seat, lambda s, w=w: s.last_round is not w.last_round))
            for c, w in worlds(view)
        ]
        return [(chance * p, end.last_round) for chance, each in ends for p, end in each]

    def both(measure):
        return [
            sum(p * measure(end) for p, end in results(each.move)) for each in (decision.made, decision.best)
        ]

    match code.partition("-")[0]:
        case "likeliest" | "ending":
            label = said["move"]
            ends = results(f"{label.code.rpartition('.')[2]} {label.params['faces']}")
            odds = Counter()
            for p, end in ends:
                odds[end.number] += 100 * p * (code != "ending" or bool(end.winners))
            number = said["n"] if code == "ending" else max(odds, key=odds.get)
            fitting = [
                pair for pair in ends if pair[1].number == number and (code != "ending" or pair[1].winners)
            ]
            end = max(fitting, key=lambda pair: pair[0])[1]
            effect = said["effect"].params
            assert [(each.params["seat"], each.params["n"]) for each in effect.get("paid", [])] in (
                [],
                [(holder, end.changes[holder]) for holder in end.holders],
            )
            assert effect.get("coins", max(end.points)) == max(end.points)
            assert effect.get("n", -min(end.changes)) == -min(end.changes)
            return {"n": number, "chance": odds[number]}
        case "loses" | "wins":
            yours, best = both(
                lambda end: bool(end.winners) and (seat in end.winners) == code.startswith("wins")
            )
            return {"yours": 100 * yours, "best": 100 * best}
        case "lead":
            yours, best = both(lambda end: end.points[seat] - max(end.points[:seat] + end.points[seat + 1 :]))
            return {"coins": best - yours}
        case "earns":
            yours, best = both(lambda end: end.changes[seat] * (seat in end.holders))
            return {"yours": yours, "best": best}
        case "starves":
            yours, best = both(lambda end: sum(end.changes[other] for other in end.holders if other != seat))
            return {"yours": yours, "best": best}
        case "shelters" | "forces":
            hit = [seat] if code == "shelters" else set(view.game.seats) - {seat}
            yours, best = both(lambda end: end.outcome == "fumble" and any(end.changes[each] for each in hit))
            return {"yours": 100 * yours, "best": 100 * best}
        case "comes" | "seldom" | "never":
            ends = results(praised if code == "comes" else decision.made.move)
            return {"n": said["n"], "chance": 100 * sum(p for p, end in ends if end.number == said["n"])}
        case "outreaches" | "grants" | "lays":
            (fate,) = set(state.play(seat, praised).fates[seat]) - set(view.fates[seat])
            theirs = max(sum(view.fates[:seat] + view.fates[seat + 1 :], ()))
            assert code == "lays" or (fate > theirs) == (code == "outreaches")
            laid = sum(p for p, end in results(praised) if end.cards[seat] == fate)
            return {"n": fate, "theirs": theirs, "chance": 100 * laid}
        case "buy" | "flip" as verb:
            n = said["n"]
            after = state.play(seat, f"{verb} {4 if n == 8 else n}")
            paid = [payout(rules, each.gamblers[seat], each.lucky[seat], n) for each in (state, after)]
            cost = state.points[seat] - after.points[seat] if verb == "buy" else said.get("cost")
            return {"n": n, "cost": cost, "before": paid[0], "after": paid[1]}
        case "pass":
            return {"coins": view.points[seat], "n": rules.goal - view.points[seat]}
        case "draft":
            for each in said["mine"]:
                assert each.params["pays"] == rules.card(each.params["n"]).pays
            assert said["n"] in [each.params["n"] for each in said["mine"]]
            return {"n": said["n"]}
    return {}


@pytest.mark.parametrize(
    ("game", "tables", "numbers", "kinds"),
    [
        (
            "all-in",
            [("casual", "casual"), ("random", "random"), ("sharp",) * 2, ("casual",) * 3],
            all_in_numbers,
            14,
        ),
        ("gambler", [("casual",) * 3, ("random",) * 3, ("sharp",) * 3], gambler_numbers, 17),
    ],
)
def test_every_number_in_a_reason_is_right(game, tables, numbers, kinds):
    checked = Counter()
    for seats, seed in product(tables, range(2)):
        states = list((whole := played(game, seats, seed)).states())
        for decision in reviewed(whole)[0]:
            state = states[decision.ply]
            for reason in decision.reasons:
                assert isinstance(reason, Message)
                assert all(
                    reason.code in catalogue(each) and "{" not in reason.text(each) for each in LANGUAGES
                )
                if checked[code := reason.code.rpartition(".")[2], len(seats)] < 4:
                    checked[code, len(seats)] += 1
                    expected = numbers(state, state.view(decision.seat), code, reason.params, decision)
                    for key, n in reason.params.items():
                        if isinstance(n, int | float) and key != "seat":
                            rounding = 0.75 if isinstance(n, int) else 0.06
                            assert n == pytest.approx(expected[key], abs=rounding), (key, reason)
    assert len({code for code, _ in checked}) >= kinds


def test_a_purchase_or_a_flip_is_explained_by_what_the_card_does():
    moves = f"{DRAFT}, p1 fate 1, p2 fate 0, p3 fate 0, p1 nudge 0"
    view = record("gambler", 3, moves).state.view(0)

    def told(made, best):
        return " ".join(each.text() for each in TEACHER.of("gambler").reasons(view, Move(made), Move(best)))

    assert "Another 1 costs 1. It raises your payout on 1 from 3 to 6" in told("buy 1", "buy 5")
    assert "Your card can then add 2 to the sum, and a rival's at most 1" in told("buy 1", "buy 5")
    assert "fate card" not in told("buy 6", "buy 5")  # Both bring it.
    assert "Seat 3 can then no longer aim at 3" in told("flip 2", "buy 3")
    assert "your next payout on 2 from 2 to 4" in told("flip 2", "buy 3")


@pytest.mark.parametrize("game", ["all-in", "gambler"])
def test_each_picture_adds_up(game):
    pictures = [each for d in reviewed(played(game, ("casual",) * 3, 0))[0] for each in d.pictures]
    assert len(pictures) > 20
    assert [sum(each.odds.values()) for each in pictures] == pytest.approx([1] * len(pictures), abs=1e-3)
