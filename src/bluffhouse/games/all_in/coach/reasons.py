"""Why a move of All In is good or bad."""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from bluffhouse.coach.teacher import Picture, advise, favourite, imagine, percent, seat_of, speaker
from bluffhouse.core import Message, Move, Seat, State
from bluffhouse.games.all_in.rules import AllInView
from bluffhouse.games.all_in.rules.pieces import playable, rolls

Beliefs = Mapping[Seat, Mapping[int, float]]
_said = speaker("all-in")


def _rivals(view: AllInView) -> Beliefs:
    return {seat: odds for seat, odds in advise(view).beliefs.items() if seat not in view.folded}


def _showdown(card: int, total: int, rivals: Beliefs) -> float:
    """A card's share of the pot if all these rivals stay in."""
    if card > total:
        return 0.0
    ties = [1.0]  # The chance of being unbeaten, by the number of equal cards.
    for odds in rivals.values():
        worse = sum(chance for other, chance in odds.items() if not card <= other <= total)
        ties = [a * worse + b * odds.get(card, 0) for a, b in zip([*ties, 0], [0, *ties], strict=True)]
    return sum(chance / (1 + equals) for equals, chance in enumerate(ties))


def _before_the_roll(view: AllInView, card: int) -> tuple[float, float]:
    """How often a card is above the total, and how often it wins a showdown."""
    rivals, totals = _rivals(view), [(sum(roll.numbers), chance) for roll, chance in rolls(view.dice).items()]
    over = sum(chance for total, chance in totals if card > total)
    return over, sum(chance * _showdown(card, total, rivals) for total, chance in totals)


def _answers(view: AllInView, line: Sequence[Move]) -> dict[str, dict[int, float]]:
    """After these moves, the chance that the next rival holds each card and answers with each verb."""

    def after(cards: Mapping[Seat, int]) -> State:
        state = imagine(view, cards)
        for made in line:
            state = state.play(state.to_move[0], made)
        return state

    rival = after({}).to_move[0]
    answers: dict[str, dict[int, float]] = defaultdict(lambda: defaultdict(float))
    for card, chance in _rivals(view)[rival].items():
        for answer, share in advise(after({rival: card}).view(rival)).mix.items():
            answers[answer.verb][card] += chance * share
    return answers


def _all_fold(view: AllInView, bet: Move) -> float:
    chance, line = 1.0, [bet]
    for _ in _rivals(view):
        chance *= sum(_answers(view, line)["fold"].values())
        if chance < 0.002:  # The rest of the line is too rare to be worth solving.
            return 0.0
        line.append(Move("fold"))
    return chance


def reasons(view: AllInView, move: Move, best: Move) -> list[Message]:
    explain = {"dice": _dice, "card": _cards, "bet": _betting}[view.phase]
    return list(explain(view, list(dict.fromkeys([move, best]))))


def _dice(view: AllInView, moves: list[Move]) -> Iterator[Message]:
    shares = []
    for move in moves:
        after = imagine(view).play(seat_of(view), move).view(view.seat)
        assert isinstance(after, AllInView)
        card = favourite(after).number
        shares.append(_before_the_roll(after, card)[1])
        yield _said("dice", n=move.number, card=card, wins=percent(shares[-1]))
    if shares[0] > shares[-1] and view.round < view.game.rules.rounds:
        yield _said("dice-later", n=moves[-1].number)


def _cards(view: AllInView, moves: list[Move]) -> Iterator[Message]:
    odds = [_before_the_roll(view, move.number) for move in moves]
    for move, (over, wins) in zip(moves, odds, strict=True):
        yield _said("card" if over else "safe-card", card=move.number, over=percent(over), wins=percent(wins))
    if len(moves) > 1 and odds[0][1] > odds[1][1] - 0.03:
        left = view.game.rules.rounds - view.round
        yield _said("save" if left else "clearer", card=moves[0].number, other=moves[1].number, n=left)


def _betting(view: AllInView, moves: list[Move]) -> Iterator[Message]:
    seat, total, card, rivals = seat_of(view), sum(view.roll), view.card or 0, _rivals(view)
    wins = _showdown(card, total, rivals)
    if card > total:
        yield _said("over", card=card, total=total)
        all_over = math.prod(sum(p for other, p in odds.items() if other > total) for odds in rivals.values())
        if any(move.verb in ("call", "all-in") for move in moves):
            yield _said("all-over", chance=percent(all_over))
    elif not any(
        card < other <= total for rival in rivals for other in playable(view.hands[rival], view.dice)
    ):
        yield _said("unbeatable", card=card)
    else:
        yield _said("against-bets" if view.level else "against-cards", card=card, wins=percent(wins))
    if view.level and card <= total and ("fold" in moves or all(move.verb != "bet" for move in moves)):
        level = min(view.level, view.stakes[seat] + view.points[seat])
        price, pot = level - view.stakes[seat], view.pot - sum(max(0, stake - level) for stake in view.stakes)
        needs = price / (pot + price)
        yield _said("price", price=price, pot=pot, needs=percent(needs))
        if moves[-1].verb != "bet" and (moves[-1] == "fold") == (wins > needs):
            yield _despite_the_odds(view, moves[-1])
    if wins >= 0.5 and sum(moves[0].numbers) < sum(moves[-1].numbers):
        yield _said("dear")
    elif 0.5 <= wins < 0.95 and moves[-1] != "fold" and sum(moves[0].numbers) > sum(moves[-1].numbers):
        yield _said("modest")
    for bet in (move for move in moves if move.verb == "bet"):
        risk = bet.number - view.stakes[seat]
        if wins >= 0.5:
            yield _for_value(view, bet)
        elif bet == view.legal_moves[0]:
            yield _said("cheapest", n=bet.number)
        else:
            needs, folds = percent(risk / (view.pot + risk)), percent(_all_fold(view, bet))
            if bet == moves[-1] and folds < needs:  # Folds alone are not what makes this bet good.
                yield _said("mixed-in", n=bet.number, folds=folds)
            else:
                yield _said("bluff", n=bet.number, risk=risk, pot=view.pot, needs=needs, folds=folds)


def _for_value(view: AllInView, bet: Move) -> Message:
    stays, rivals = 1 - _all_fold(view, bet), _rivals(view)
    if len(rivals) > 1 or stays < 0.01:
        return _said("value", n=bet.number, stays=percent(stays))
    ((rival, odds),), answers = rivals.items(), _answers(view, [bet])
    staying = {card: (chance - answers["fold"][card]) / stays for card, chance in odds.items()}
    wins = _showdown(view.card or 0, sum(view.roll), {rival: staying})
    raises = percent(sum(answers["bet"].values()))
    return _said(
        "value-alone", n=bet.number, seat=rival, stays=percent(stays), raises=raises, wins=percent(wins)
    )


def _despite_the_odds(view: AllInView, best: Move) -> Message:
    """Why the best move is not the one that wins most chips at once."""
    seat = seat_of(view)
    behind = [s for s in view.living if s != seat and s not in view.folded and view.stakes[s] < view.level]
    if behind and (best != "fold" or view.raising_open):
        return _said("may-raise" if best == "fold" else "may-fold", seats=behind)
    top = max(points for other, points in enumerate(view.points) if other != seat)
    left = view.game.rules.rounds - view.round
    return _said("keep" if best == "fold" else "gamble", mine=view.points[seat], top=top, n=left)


def pictures(view: AllInView, move: Move) -> list[Picture]:
    return [Picture(_said("holds", seat=seat), dict(odds)) for seat, odds in _rivals(view).items()]
