"""The lessons of Gambler × Gamble!, in the order in which they apply.

Each is a pair of functions: one picks the moves that follow it, and one says why. They were found by
`python -m benchmarks.lessons`.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from bluffhouse.bots.lessons import Lesson, Moves, best
from bluffhouse.core import Message, Move, Seat, message
from bluffhouse.games.gambler.bots import counting
from bluffhouse.games.gambler.rules import GamblerResult, GamblerView
from bluffhouse.games.gambler.rules.pieces import DRAFTED, JACKPOT, payout

STEADY_EARNER = 3
HIGHEST_FATE, GIVER_OF_HIGHEST_FATE = 3, 9


def _seat(view: GamblerView) -> Seat:
    """Return the seat whose decision this is."""
    assert view.seat is not None, "a spectator has no moves"
    return view.seat


@dataclass(frozen=True)
class _Counting:
    """A lesson that chooses a fate card or a nudge by counting the numbers that can come."""

    phases: tuple[str, ...]
    expect: Callable[[GamblerView], counting.Cards]
    worth: counting.Worth

    def _count(self, view: GamblerView) -> counting.Count:
        """Return the seat's count, with this lesson's guess at the hidden cards and its idea of worth."""
        return counting.Count(view, _seat(view), self.expect(view), self.worth)

    def prefer(self, view: GamblerView, moves: Moves) -> Moves:
        """Return the moves with the best count."""
        return self._count(view).best(moves) if view.phase in self.phases else []

    def explain(self, view: GamblerView, move: Move, others: Moves) -> Message:
        """Return the sentence that names the number which most sets a move apart, and what it would bring."""
        difference = self._count(view).main_difference(move, others)
        if difference is None:
            return message(
                "gambler.count.keep" if move == "nudge 0" else "gambler.count.plain", do=_words(move)
            )
        if difference.is_sought:
            way = "seek"
        elif difference.ways:
            way = "avoid"
        else:
            way = "rule-out"
        brings = _what_it_brings(difference.result, _seat(view))
        effect = message(
            f"gambler.count.{way}", n=difference.number, brings=brings, other=_words(difference.other)
        )
        expected_cards = self.expect(view)
        if expected_cards == counting.any_cards(view):
            return message("gambler.count.say", do=_words(move), effect=effect)
        expected = [
            message("gambler.count.expected", seat=seat, cards="/".join(map(str, cards)))
            for seat, cards in enumerate(expected_cards)
            if seat not in (view.seat, view.leader)
        ]
        return message("gambler.count.say-expecting", do=_words(move), effect=effect, expected=expected)


def _words(move: Move) -> Message:
    """Return a fate card or a nudge as a player would say it."""
    if move.verb == "fate":
        return message("gambler.option.fate", n=move.number)
    return message(f"gambler.option.{('lower', 'leave', 'raise')[move.number + 1]}")


def _what_it_brings(result: GamblerResult, seat: Seat) -> Message:
    """Return the clause that says what a number brings, as one seat sees it."""
    if seat in result.winners:
        return message("gambler.brings.your-win")
    if result.winners:
        return message("gambler.brings.their-win", seats=result.winners)
    own = result.changes[seat]
    rival = max(
        (other for other in range(len(result.changes)) if other != seat), key=result.changes.__getitem__
    )
    theirs = result.changes[rival]
    if result.outcome == "fumble":
        if own < 0:
            return message("gambler.brings.your-fumble", n=-own)
        losers = [other for other, change in enumerate(result.changes) if change]
        return message("gambler.brings.their-fumble", seats=losers, n=-min(result.changes))
    if not theirs:
        return message("gambler.brings.only-you", n=own)
    return message(f"gambler.brings.{'both' if own else 'not-you'}", own=own, seat=rival, n=theirs)


def _pay_before_and_after(view: GamblerView, move: Move) -> tuple[int, int]:
    """Return what a gambler's number pays the seat now, and what it would after a purchase or a flip."""
    rules, held, lucky = view.game.rules, view.gamblers[_seat(view)], view.lucky[_seat(view)]
    before = payout(rules, held, lucky, move.number)
    if move.verb == "flip":
        return before, payout(rules, held, (move.number,), move.number)
    return before, payout(rules, (*held, move.number), lucky, move.number)


def _why_it_pays_more(key: str, view: GamblerView, move: Move, others: Moves) -> Message:
    """Return the sentence under `key`, with what a move does to the payout on its gambler's number."""
    before, after = _pay_before_and_after(view, move)
    return message(key, n=move.number, before=before, after=after)


def _draft_high(view: GamblerView, moves: Moves) -> Moves:
    """Take the 2 and the 3 in the draft."""
    return [move for move in moves if move.verb == "draft" and move.number != min(DRAFTED)]


def _buy_the_nine(view: GamblerView, moves: Moves) -> Moves:
    """Buy a 9 for the fate card 3, if it brings that card and the seat lacks it."""
    grants = view.game.rules.card(GIVER_OF_HIGHEST_FATE).grants
    if grants != HIGHEST_FATE or HIGHEST_FATE in view.fates[_seat(view)]:
        return []
    return [move for move in moves if move == f"buy {GIVER_OF_HIGHEST_FATE}"]


def _why_buy_the_nine(view: GamblerView, move: Move, others: Moves) -> Message:
    owners = [seat for seat, fates in enumerate(view.fates) if HIGHEST_FATE in fates]
    if owners:
        return message("lesson.buy-the-nine.say.too", seats=owners)
    return message("lesson.buy-the-nine.say.only")


def _buy_the_jackpot(view: GamblerView, moves: Moves) -> Moves:
    """Buy the 4 as soon as the seat can pay for it."""
    return [move for move in moves if move == f"buy {JACKPOT}"]


def _why_buy_the_jackpot(view: GamblerView, move: Move, others: Moves) -> Message:
    return message(
        "lesson.buy-the-jackpot.say", coins=view.points[_seat(view)], n=view.game.rules.card(JACKPOT).cost
    )


def _collect_threes(view: GamblerView, moves: Moves) -> Moves:
    """Buy a 3."""
    return [move for move in moves if move == f"buy {STEADY_EARNER}"]


def _flip_for_free(view: GamblerView, moves: Moves) -> Moves:
    """Flip the gambler whose next payout rises most."""

    def rise(move: Move) -> int:
        before, after = _pay_before_and_after(view, move)
        return after - before

    flips = [move for move in moves if move.verb == "flip" and rise(move) > 0]
    return best(flips, rise) if flips else []


_lesson = partial(Lesson[GamblerView], "gambler")


def _paying_lesson(name: str, prefer: Callable[[GamblerView, Moves], Moves]) -> Lesson[GamblerView]:
    """Return a lesson whose sentence says how a pick, a purchase or a flip raises a payout."""
    return _lesson(name, prefer, partial(_why_it_pays_more, f"lesson.{name}.say"))


_NUDGING = _Counting(("nudge",), counting.greedy_cards, counting.pay_over_rivals_or_game)
_ENDINGS = _Counting(("lead", "follow"), counting.any_cards, counting.ending)
_GREED = _Counting(("follow",), counting.greedy_cards, counting.pay_over_rivals)
_COINS = _Counting(("lead", "follow"), counting.any_cards, counting.pay_over_rivals)

LESSONS = (
    _paying_lesson("draft-high", _draft_high),
    _lesson("winning-numbers", _ENDINGS.prefer, _ENDINGS.explain),
    _lesson("expect-greed", _GREED.prefer, _GREED.explain, players=(3,)),
    _lesson("count-the-coins", _COINS.prefer, _COINS.explain, players=(4,)),
    _lesson("read-then-nudge", _NUDGING.prefer, _NUDGING.explain),
    _lesson("buy-the-nine", _buy_the_nine, _why_buy_the_nine),
    _lesson("buy-the-jackpot", _buy_the_jackpot, _why_buy_the_jackpot),
    _paying_lesson("collect-threes", _collect_threes),
    _paying_lesson("flip-for-free", _flip_for_free),
)
