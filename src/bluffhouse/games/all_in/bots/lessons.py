"""The lessons of All In, in the order in which they apply.

Each is a pair of functions: one picks the moves that follow it, and one says why. Their numbers were found by
`python -m benchmarks.lessons`. The betting moves are always listed from the cheapest to the dearest.
"""

from functools import partial

from bluffhouse.bots.lessons import Lesson, Moves, best
from bluffhouse.core import Message, Move, Seat, message
from bluffhouse.games.all_in.rules import AllInView
from bluffhouse.games.all_in.rules.pieces import playable

CARD_TO_AIM_AT = {1: 4, 2: 8, 3: 11}  # By the number of dice.
LAST_ROUND_OF_THREE_DICE = 5
SAFE_LEAD_PER_ROUND = 2  # In points, for each round that is still to be decided.
WIDEST_GAP_TO_CALL = 3  # From the card up to the total.


def _seat(view: AllInView) -> Seat:
    """Return the seat whose decision this is."""
    assert view.seat is not None, "a spectator has no moves"
    return view.seat


def _card_and_total(view: AllInView) -> tuple[int, int]:
    """Return the seat's own card and the total of the dice, during the betting."""
    assert view.card is not None
    return view.card, sum(view.roll)


def better_cards(view: AllInView) -> list[int]:
    """Return the numbers that would beat the seat's card, and that a rival who is still in can have laid."""
    card, total = _card_and_total(view)
    rivals = [seat for seat in view.living if seat != view.seat and seat not in view.folded]
    theirs = {each for seat in rivals for each in playable(view.hands[seat], view.dice)}
    return [each for each in sorted(theirs) if card < each <= total]


def _weakness(view: AllInView) -> Message:
    """Return the clause that says how the seat's card can lose a showdown."""
    card, total = _card_and_total(view)
    if card > total:
        return message("all-in.weakness.too-high", card=card, total=total)
    better = better_cards(view)
    if len(better) == 1:
        return message("all-in.weakness.one-better", card=card, better=better[0])
    return message("all-in.weakness.many-better", card=card, better=better)


def _cheapest(move: Move) -> Message:
    """Return the words for the move that gives a round up: a fold, a check, a bet of 1 or a forced call."""
    return message(f"all-in.cheapest.{move.verb}")


def _sure_winner(view: AllInView, moves: Moves) -> Moves:
    """With a card that nobody can beat, bet the most that is allowed."""
    if view.phase != "bet":
        return []
    card, total = _card_and_total(view)
    return moves[-1:] if card <= total and not better_cards(view) else []


def _why_sure_winner(view: AllInView, move: Move, others: Moves) -> Message:
    card, total = _card_and_total(view)
    if move.verb == "bet":
        return message("lesson.sure-winner.say.bet", card=card, total=total, n=move.number)
    return message("lesson.sure-winner.say.stay", card=card, total=total)


def _lead_and_rounds(view: AllInView) -> tuple[int, int]:
    """Return how far ahead of every rival the seat began this round, and the rounds left with this one."""
    before_betting = [points + stake for points, stake in zip(view.points, view.stakes, strict=True)]
    own = before_betting.pop(_seat(view))
    return own - max(before_betting), view.game.rules.rounds - view.round + 1


def _guard_lead(view: AllInView, moves: Moves) -> Moves:
    """With a lead that is large for the rounds that are left, put in as little as possible."""
    if view.phase != "bet":
        return []
    lead, rounds = _lead_and_rounds(view)
    return moves[:1] if lead >= SAFE_LEAD_PER_ROUND * rounds else []


def _why_guard_lead(view: AllInView, move: Move, others: Moves) -> Message:
    lead, rounds = _lead_and_rounds(view)
    return message("lesson.guard-lead.say", do=_cheapest(move), lead=lead, n=rounds, weakness=_weakness(view))


def _open_small(view: AllInView, moves: Moves) -> Moves:
    """Open the betting for as little as possible."""
    return moves[:1] if view.phase == "bet" and view.level == 0 else []


def _why_open_small(view: AllInView, move: Move, others: Moves) -> Message:
    return message("lesson.open-small.say", do=_cheapest(move), weakness=_weakness(view))


def _raise_the_one(view: AllInView, moves: Moves) -> Moves:
    """Raise a bet of 1 to 2, with any card."""
    return [move for move in moves if view.level == 1 and move == "bet 2"]


def _why_raise_the_one(view: AllInView, move: Move, others: Moves) -> Message:
    bettor = next(seat for seat, made in reversed(view.history) if made.verb == "bet")
    return message("lesson.raise-the-one.say", seat=bettor, pot=view.pot)


def _call_close(view: AllInView, moves: Moves) -> Moves:
    """Call a bet with a card that is at the total or just under it."""
    if view.level == 0:
        return []
    card, total = _card_and_total(view)
    return [
        move for move in moves if move.verb in ("call", "all-in") and 0 <= total - card <= WIDEST_GAP_TO_CALL
    ]


def _why_call_close(view: AllInView, move: Move, others: Moves) -> Message:
    card, total = _card_and_total(view)
    do = message(f"all-in.option.{move.verb}")
    return message("lesson.call-close.say", do=do, card=card, gap=total - card, total=total)


def _fold_the_rest(view: AllInView, moves: Moves) -> Moves:
    """Fold to a bet, where no earlier lesson has found a reason to stay."""
    return [move for move in moves if move == "fold"]


def _why_fold_the_rest(view: AllInView, move: Move, others: Moves) -> Message:
    price = min(view.level - view.stakes[_seat(view)], view.points[_seat(view)])
    return message("lesson.fold-the-rest.say", weakness=_weakness(view), n=price)


def _aim_high(view: AllInView, moves: Moves) -> Moves:
    """Lay the card nearest to the aim for this number of dice, and of two that are as near, the lower."""
    if view.phase != "card":
        return []
    return best(moves, lambda move: (-abs(move.number - CARD_TO_AIM_AT[view.dice]), -move.number))


def _why_aim_high(view: AllInView, move: Move, others: Moves) -> Message:
    aim = CARD_TO_AIM_AT[view.dice]
    way = "exact" if move.number == aim else "nearest"
    return message(f"lesson.aim-high.say.{way}", card=move.number, aim=aim, n=view.dice)


def _three_then_two(view: AllInView, moves: Moves) -> Moves:
    """Choose three dice in the first rounds, and two after that."""
    dice = 3 if view.round <= LAST_ROUND_OF_THREE_DICE else 2
    return [move for move in moves if move == f"dice {dice}"]


def _why_three_then_two(view: AllInView, move: Move, others: Moves) -> Message:
    aim = CARD_TO_AIM_AT[move.number]
    cards = playable(view.hands[_seat(view)], move.number)
    card = min(cards, key=lambda card: abs(card - aim))
    return message("lesson.three-then-two.say", n=move.number, round=view.round, card=card)


_lesson = partial(Lesson[AllInView], "all-in")
LESSONS = (
    _lesson("three-then-two", _three_then_two, _why_three_then_two),
    _lesson("aim-high", _aim_high, _why_aim_high),
    _lesson("sure-winner", _sure_winner, _why_sure_winner),
    _lesson("guard-lead", _guard_lead, _why_guard_lead),
    _lesson("open-small", _open_small, _why_open_small),
    _lesson("raise-the-one", _raise_the_one, _why_raise_the_one),
    _lesson("call-close", _call_close, _why_call_close),
    _lesson("fold-the-rest", _fold_the_rest, _why_fold_the_rest),
)
