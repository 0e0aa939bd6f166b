"""Why a move of Gambler is good or bad."""

from collections.abc import Callable, Iterator

from bluffhouse.coach.teacher import Picture, favourite, imagine, label, percent, seat_of, speaker
from bluffhouse.core import Message, Move
from bluffhouse.games.gambler.coach.outlook import Outcomes, mean, number_odds, outcomes_of
from bluffhouse.games.gambler.rules import GamblerResult, GamblerState, GamblerView
from bluffhouse.games.gambler.rules.pieces import FLIPPED_JACKPOT, JACKPOT, payout

# Smaller differences between two moves are not worth a sentence.
NOTABLE_CHANCE, NOTABLE_COINS = 0.05, 0.3
OFTEN = 0.15
_said = speaker("gambler")


def reasons(view: GamblerView, move: Move, best: Move) -> list[Message]:
    moves = list(dict.fromkeys([move, best]))
    if view.phase == "draft":
        return [_drafting(view, each) for each in moves]
    ends = {each: outcomes_of(view, each) for each in moves}
    gains = list(_gains(view, ends[move], ends[best]))
    if view.phase == "action":
        return [*(fact for each in moves for fact in _action(view, each, ends)), *gains[:2]]
    # Where the game is at stake, the number that ends it says more than the likeliest one.
    if decisive := _decisive(view, ends[move], ends[best]):
        verb, ending = decisive
        ends[move if verb == "loses" else best] = ending
    found = [
        _aiming(view, each, outcomes, "ending" if decisive and outcomes is ending else "likeliest")
        for each, outcomes in ends.items()
    ]
    return found if move == best else [*found, gains[0] if gains else _said("later")]


def _decisive(view: GamblerView, yours: Outcomes, best: Outcomes) -> tuple[str, Outcomes] | None:
    """If your move loses the game much more often, or the best one wins it, the outcomes that do."""
    for verb, often, seldom in (("loses", yours, best), ("wins", best, yours)):
        if mean(often, test := _ends(view, verb)) - mean(seldom, test) >= NOTABLE_CHANCE:
            return verb, [end for end in often if test(end[1])]
    return None


def _ends(view: GamblerView, verb: str) -> Callable[[GamblerResult], bool]:
    return lambda result: bool(result.winners) and (view.seat in result.winners) == (verb == "wins")


def _gains(view: GamblerView, yours: Outcomes, best: Outcomes) -> Iterator[Message]:
    """The ways in which the best move's outcomes are better, with the plainest first."""
    seat, is_action = seat_of(view), view.phase == "action"
    rivals = [other for other in view.game.seats if other != seat]

    def compare(what: str, measure: Callable[[GamblerResult], float], by: float) -> Iterator[Message]:
        """`by` is the least difference worth telling, and is negative where less is better."""
        pair = {"yours": mean(yours, measure), "best": mean(best, measure)}
        if (pair["best"] - pair["yours"]) / by >= 1:
            is_chance = abs(by) == NOTABLE_CHANCE
            yield _said(what, **{key: percent(n) if is_chance else round(n, 1) for key, n in pair.items()})

    def lead(result: GamblerResult) -> int:
        return result.points[seat] - max(result.points[other] for other in rivals)

    when = "next" if is_action else "now"
    yield from compare(f"loses-{when}", _ends(view, "loses"), -NOTABLE_CHANCE)
    yield from compare(f"wins-{when}", _ends(view, "wins"), NOTABLE_CHANCE)
    if is_action:
        yield from compare("shelters", lambda end: end.changes[seat] < 0, -NOTABLE_CHANCE)
        yield from compare("forces", lambda end: min(end.changes[r] for r in rivals) < 0, NOTABLE_CHANCE)
        yield from compare("earns", lambda end: max(0, end.changes[seat]), NOTABLE_COINS)
        yield from compare("starves", lambda end: sum(max(0, end.changes[r]) for r in rivals), -NOTABLE_COINS)
    elif (coins := mean(best, lead) - mean(yours, lead)) >= NOTABLE_COINS:
        yield _said("lead", coins=round(coins, 1))


def _drafting(view: GamblerView, pick: Move) -> Message:
    """What counts is whom one shares numbers with, and that shows only once the draft is done."""
    seat = seat_of(view)
    state = imagine(view).play(seat, pick)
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


def _aiming(view: GamblerView, move: Move, outcomes: Outcomes, kind: str) -> Message:
    odds = number_odds(outcomes)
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


def _action(view: GamblerView, move: Move, ends: dict[Move, Outcomes]) -> Iterator[Message]:
    """What a move does. Of two, only the first one's drawbacks are told, and only the second one's merits."""
    seat, first, best = seat_of(view), next(iter(ends)), next(reversed(ends))
    if move == "pass":
        yield _said("pass", coins=view.points[seat], n=view.game.rules.goal - view.points[seat])
        return
    number = FLIPPED_JACKPOT if move == f"flip {JACKPOT}" else move.number
    yield _card(view, move, number)
    chance = number_odds(ends[move]).get(number, 0)
    if move != best and chance < max(OFTEN, number_odds(ends[best]).get(sum(best.numbers), 0)):
        yield _said("seldom" if percent(chance) else "never", n=number, chance=percent(chance))
    if move == best and chance >= OFTEN:
        yield _said("comes", n=number, chance=percent(chance))
    if move == best and (fate := _new_fate(view, move)) and (move == first or fate != _new_fate(view, first)):
        theirs = max(max(fates) for other, fates in enumerate(view.fates) if other != seat)
        yield _said("outreaches" if fate > theirs else "grants", n=fate, theirs=theirs)
        if (laid := mean(ends[move], lambda end: end.cards[seat] == fate)) >= OFTEN:
            yield _said("lays", n=fate, chance=percent(laid))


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


def pictures(view: GamblerView, move: Move) -> list[Picture]:
    if view.phase == "draft":
        return []
    odds = number_odds(outcomes_of(view, move))
    line = {number: odds.get(number, 0.0) for number in range(min(odds), max(odds) + 1)}
    return [Picture(_said("next-sums" if view.phase == "action" else "sums"), line)]
