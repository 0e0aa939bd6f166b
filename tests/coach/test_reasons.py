"""Each number in a reason, worked out again by brute force through the rules."""

import math
from collections import Counter
from itertools import product

import pytest

from bluffhouse import CHANCE, bots
from bluffhouse.coach.teacher import advise
from bluffhouse.core import Message, move
from bluffhouse.locales import LANGUAGES, catalogue
from tests.coach.games import played, reviewed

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
            assert float(said["coins"]) == pytest.approx(best - yours, abs=0.06)
            return {}
        case "comes":
            moves = [each.move for each in (decision.made, decision.best)]
            odds = [100 * sum(p for p, end in results(each) if end.number == said["n"]) for each in moves]
            return {"n": said["n"], "chance": min(odds, key=lambda chance: abs(chance - said["chance"]))}
        case "buy" | "flip":
            return {"n": said["n"], **vars(rules.card(4 if said["n"] == 8 else said["n"]))}
        case "pass":
            return {"coins": view.points[seat], "n": rules.goal - view.points[seat]}
        case "draft":
            for each in said["mine"]:
                assert each.params["pays"] == rules.card(each.params["n"]).pays
            assert said["n"] in [each.params["n"] for each in said["mine"]]
            return {"n": said["n"]}
    number = max(
        sum(each.move.numbers) for each in [decision.made if decision.grade == "fine" else decision.best]
    )
    return {"n": rules.card(number).grants if code == "grants" else number}


@pytest.mark.parametrize(
    ("game", "tables", "numbers", "kinds"),
    [
        (
            "all-in",
            [("casual", "casual"), ("random", "random"), ("sharp",) * 2, ("casual",) * 3],
            all_in_numbers,
            14,
        ),
        ("gambler", [("casual",) * 3, ("random",) * 3, ("sharp",) * 3], gambler_numbers, 11),
    ],
)
def test_every_number_in_a_reason_is_right(game, tables, numbers, kinds):
    checked = Counter()
    for seats, seed in product(tables, range(2)):
        states = list((record := played(game, seats, seed)).states())
        for decision in reviewed(record)[0]:
            state = states[decision.ply]
            for reason in decision.reasons:
                assert isinstance(reason, Message)
                assert all(
                    reason.code in catalogue(each) and "{" not in reason.text(each) for each in LANGUAGES
                )
                if checked[code := reason.code.rpartition(".")[2], len(seats)] < 4:
                    checked[code, len(seats)] += 1
                    expected = numbers(state, state.view(decision.seat), code, reason.params, decision)
                    said = {k: n for k, n in reason.params.items() if isinstance(n, int) and k != "seat"}
                    assert said == pytest.approx({key: expected[key] for key in said}, abs=0.75), reason
    assert len({code for code, _ in checked}) >= kinds


@pytest.mark.parametrize("game", ["all-in", "gambler"])
def test_each_picture_adds_up(game):
    pictures = [each for d in reviewed(played(game, ("casual",) * 3, 0))[0] for each in d.pictures]
    assert len(pictures) > 20
    assert [sum(each.odds.values()) for each in pictures] == pytest.approx([1] * len(pictures), abs=1e-3)
