"""Twelve ways in which ordinary people play, as unseen test rivals. None of them uses the solver."""

from collections.abc import Callable

from bluffhouse import bots
from bluffhouse.core import Move, View

CASUAL = bots.load("casual").policy


def _only(move: Move) -> dict[Move, float]:
    return {move: 1.0}


def _mix(chance: float, this: dict[Move, float], other: dict[Move, float]) -> dict[Move, float]:
    """Play `this` with the given chance, and otherwise `other`."""
    mixed = {
        move: chance * this.get(move, 0) + (1 - chance) * other.get(move, 0) for move in {**this, **other}
    }
    return {move: share for move, share in mixed.items() if share > 0}


def _best(view: View, score: Callable[[int], float]) -> dict[Move, float]:
    """Choose evenly among the moves whose numbers score the most."""
    scores = {move: score(move.number) for move in view.legal_moves}
    top = max(scores.values())
    moves = [move for move in scores if scores[move] >= top - 1e-9]
    return dict.fromkeys(moves, 1 / len(moves))


def _near(view: View, number: float) -> dict[Move, float]:
    return _best(view, lambda n: -abs(n - number))


def _first(view: View, *wishes: str) -> dict[Move, float]:
    """Make the first of the wished moves that is legal, or else play like the casual bot."""
    for wish in wishes:
        if wish in view.legal_moves:
            return _only(view.legal_moves[view.legal_moves.index(wish)])
    return CASUAL(view)


def _richest_rival(view: View) -> int:
    return max((seat for seat in view.game.seats if seat != view.seat), key=lambda seat: view.points[seat])


def _gap(view: View) -> int:
    """How far the own card of All In is under the total. It is negative for a card that is over."""
    return sum(view.roll) - view.card


def _stay(view: View) -> dict[Move, float]:
    return _first(view, "check", "call", "all-in", "bet 1")


def _give_up(view: View) -> dict[Move, float]:
    return _first(view, "check", "fold", "all-in", "bet 1")


def _raise_to(view: View, stake: int) -> dict[Move, float]:
    """Bet as near to the stake as is allowed, or just stay in if the level is there already."""
    bets = [move for move in view.legal_moves if move.verb == "bet" and move.number <= stake]
    return _only(bets[-1]) if bets else _stay(view)


def _pay(view: View, seat: int, number: int) -> int:
    """What a number of Gambler would pay a seat, with a jackpot counted as the goal."""
    rules, held, lucky = view.game.rules, view.gamblers[seat], view.lucky[seat]
    if number in (4, 8):
        return rules.goal if 4 in held and (4 in lucky) == (number == 8) else 0
    if number not in held:
        return 0
    return held.count(number) * (rules.card(number).lucky if number in lucky else rules.card(number).pays)


def _hope(view: View, worth: Callable[[int], float], shift: int) -> float:
    """The mean worth of the number, after adding `shift`, if the unseen fate cards are laid at random."""
    sums = [shift]
    for seat, card in enumerate(view.cards):
        if card is not None:
            sums = [total + card for total in sums]
        elif seat != view.seat:
            sums = [total + fate for total in sums for fate in view.fates[seat]]
    return sum(map(worth, sums)) / len(sums)


def _aim(view: View, worth: Callable[[int], float], price: float = 1) -> dict[Move, float]:
    """Choose the fate card or the nudge with the best hope. A nudge is felt to cost `price`."""
    cost = price if view.phase == "nudge" else 0
    return _best(view, lambda n: _hope(view, worth, n) - cost * abs(n))


def _for_self(view: View, price: float = 1) -> dict[Move, float]:
    return _aim(view, lambda number: _pay(view, view.seat, number), price)


def thrifty(view: View) -> dict[Move, float]:
    """Takes two dice, lays a safe card and pays only as much as the card deserves, with never a bluff.

    It plays for its own numbers, never pays for a nudge, and likes a free flip better than a purchase.
    """
    if view.phase == "dice":
        return _near(view, 2)
    if view.phase == "card":
        return _near(view, 3 * view.dice - 1.25)
    if view.phase == "bet":
        if _gap(view) < 0:
            return _give_up(view)
        if _gap(view) <= 1:
            return _raise_to(view, 3)
        return _stay(view) if view.level <= (4 if _gap(view) <= 3 else 1) else _give_up(view)
    if view.phase in ("lead", "follow"):
        return _for_self(view)
    if view.phase == "nudge":
        return _near(view, 0)
    if view.phase == "action":
        missing = [f"buy {n}" for n in (2, 1, 3) if n not in view.gamblers[view.seat]]
        return _first(view, "flip 2", "flip 1", "flip 3", *missing, "pass")
    return CASUAL(view)


def superstitious(view: View) -> dict[Move, float]:
    """Trusts the last round: it mostly repeats what won and changes what lost, and bets up after a win.

    It lays the card that would have fitted the last roll, and buys or flips the number that just came.
    """
    last = view.last_round
    if last is None:
        return CASUAL(view)
    if view.phase == "dice":
        won = view.seat in last.winners
        return _best(view, lambda n: (n == len(last.roll)) == won)
    if view.phase == "card":
        return _mix(0.8, _near(view, sum(last.roll) / len(last.roll) * view.dice - 0.25), CASUAL(view))
    if view.phase == "bet":
        if view.seat in last.winners:
            return _raise_to(view, 4) if _gap(view) >= 0 else _mix(0.5, _raise_to(view, 2), _give_up(view))
        return _stay(view) if 0 <= _gap(view) <= (4 if view.level <= 2 else 1) else _give_up(view)
    if view.phase in ("lead", "follow"):
        won = view.seat in last.holders
        return _mix(0.85, _best(view, lambda n: (n == last.cards[view.seat]) == won), CASUAL(view))
    if view.phase == "action":
        return _first(view, f"buy {last.number}", f"flip {last.number}")
    return CASUAL(view)


def spiteful(view: View) -> dict[Move, float]:
    """Goes after its richest rival: it raises or calls that player's bets, and is easy on the others.

    It lays and nudges to keep that rival from being paid, and buys the numbers that the rival holds.
    """
    rival = _richest_rival(view)
    if view.phase == "card":
        return _mix(0.6, _near(view, 3.5 * view.dice), CASUAL(view))
    if view.phase == "bet":
        if view.level and view.stakes[rival] == view.level:
            if 0 <= _gap(view) <= 3:
                return _stay(view) if view.stakes[view.seat] > 1 else _raise_to(view, 2 * view.level + 1)
            if _gap(view) > 3:
                return _stay(view) if view.level <= 6 else _give_up(view)
            return _mix(0.3 if view.level <= 2 else 0, _raise_to(view, view.level + 2), _give_up(view))
        if not view.level and rival in view.living and _gap(view) >= 0:
            return _raise_to(view, 2)
        return _stay(view) if 0 <= _gap(view) <= 2 else _give_up(view)
    if view.phase in ("lead", "follow", "nudge"):
        aim = _aim(view, lambda n: 0.5 * _pay(view, view.seat, n) - _pay(view, rival, n), 0.7)
        return _mix(0.85, aim, CASUAL(view))
    if view.phase == "action":
        theirs, own = view.gamblers[rival], view.gamblers[view.seat]
        return _first(view, *[f"buy {n}" for n in theirs if theirs.count(n) > own.count(n)])
    return CASUAL(view)


def dreamy(view: View) -> dict[Move, float]:
    """Loves a long shot: three dice and high cards, a big bet when one fits, and a cheap look otherwise.

    It saves up for the big gamblers and the jackpot, and lays and nudges towards its highest number.
    """
    if view.phase == "dice":
        return _mix(0.85, _near(view, 3), _near(view, 2))
    if view.phase == "card":
        return _mix(0.6, _near(view, 3.5 * view.dice + 1), _near(view, 3.5 * view.dice - 1))
    if view.phase == "bet":
        if 0 <= _gap(view) <= 2:
            return _mix(0.6, _raise_to(view, 5), _raise_to(view, 10))
        if _gap(view) > 2:
            return _stay(view) if view.level <= 5 else _give_up(view)
        return _mix(0.6 if view.level <= 2 else 0, _stay(view), _give_up(view))
    if view.phase == "draft":
        return _near(view, 3)
    if view.phase in ("lead", "follow", "nudge"):
        aim = _aim(view, lambda n: n * _pay(view, view.seat, n) / 3, 0.5)
        return _mix(0.8, aim, CASUAL(view))
    own = view.gamblers[view.seat]
    big = [f"buy {n}" for n in (5, 6, 7) if n not in own and sum(held > 4 for held in own) < 2]
    return _first(view, "buy 4", *big, *[f"flip {n}" for n in (5, 3, 6, 2, 1, 7)], "pass")


def sly(view: View) -> dict[Move, float]:
    """Likes to mislead: it often bets big on a dead card, and keeps quiet on a great one until raised.

    It often leads a card that looks wrong for it and nudges back, and follows for its own numbers.
    """
    if view.phase == "dice":
        return _mix(0.5, _near(view, 1), _near(view, 2))
    if view.phase == "bet":
        has_staked = view.stakes[view.seat] > 0
        if _gap(view) < 0:
            chance = 0 if has_staked or view.level > 3 else 0.55
            return _mix(chance, _raise_to(view, view.level + 3), _give_up(view))
        if _gap(view) <= 1:
            return _mix(0.85 if has_staked else 0.15, _raise_to(view, 2 * view.level + 2), _stay(view))
        return _stay(view) if view.level <= (4 if _gap(view) <= 3 else 2) else _give_up(view)
    if view.phase == "lead":
        feint = _aim(view, lambda n: -_pay(view, view.seat, n))
        return _mix(0.6 if view.points[view.seat] else 0, feint, _for_self(view))
    if view.phase == "nudge":
        return _for_self(view, 0.2)
    if view.phase == "follow":
        return _mix(0.7, _for_self(view), _best(view, lambda n: 0))
    return CASUAL(view)


def stubborn(view: View) -> dict[Move, float]:
    """Keeps to its lucky seven, seldom raises, and will not be pushed out once it has put chips in.

    It piles up copies of one favourite gambler, and lays and nudges for that number come what may.
    """
    if view.phase == "dice":
        return _near(view, 2)
    if view.phase == "card":
        return _near(view, 6.9)
    if view.phase == "bet":
        if _gap(view) < 0:
            is_in = view.stakes[view.seat] and view.level <= view.stakes[view.seat] + 2
            return _stay(view) if is_in else _give_up(view)
        if not view.level or not _gap(view):
            return _raise_to(view, 2)
        return _stay(view) if view.stakes[view.seat] or view.level <= 8 - _gap(view) else _give_up(view)
    if view.phase == "draft":
        return _first(view, "draft 2", "draft 3" if view.game.players == 4 else "draft 1")
    if view.phase in ("lead", "follow", "nudge"):
        return _aim(view, lambda n: (n == 2) - 0.01 * abs(n - 2), 0.15)
    return _first(view, "buy 2", "flip 2", "pass")


def _chance_to_win(view: View) -> float:
    """The chance that the own card of All In is the best, if the others laid any card they were allowed."""
    chance = float(_gap(view) >= 0)
    for seat in view.living:
        if seat != view.seat and seat not in view.folded:
            cards = [card for card in view.hands[seat] if card <= 6 * view.dice] or view.hands[seat]
            beaten = sum(view.card < card <= sum(view.roll) for card in cards) + cards.count(view.card) / 2
            chance *= 1 - beaten / len(cards)
    return chance


def imitative(view: View) -> dict[Move, float]:
    """Copies its richest rival's last dice, card, stake and gamblers, and stays in when the crowd does."""
    last, idol = view.last_round, _richest_rival(view)
    if view.phase == "draft":
        return _best(view, lambda n: sum(n in held for held in view.gamblers))
    if view.phase == "follow":
        led = next(card for card in view.cards if card is not None)
        return _mix(0.75, _near(view, last.cards[idol] if last else led), _for_self(view))
    if last is None:
        return CASUAL(view)
    if view.phase == "dice":
        return _mix(0.8, _near(view, len(last.roll)), CASUAL(view))
    if view.phase == "card" and last.cards[idol]:
        return _mix(0.8, _near(view, last.cards[idol] / len(last.roll) * view.dice - 0.1), CASUAL(view))
    if view.phase == "bet":
        if _gap(view) < 0:
            dares = last.how == "bluff" and view.level <= 3
            return _raise_to(view, max(last.stakes) + 1) if dares else _give_up(view)
        if _gap(view) <= 2:
            return _raise_to(view, last.stakes[idol])
        has_company = view.stakes.count(view.level) > 1
        return _stay(view) if has_company or view.level <= max(last.stakes) else _give_up(view)
    if view.phase == "lead":
        return _mix(0.75, _near(view, last.cards[idol]), _for_self(view))
    if view.phase == "nudge":
        return _for_self(view, 0.3 if last.nudge else 2)
    if view.phase == "action":
        missing = [f"buy {n}" for n in reversed(view.gamblers[idol]) if n not in view.gamblers[view.seat]]
        return _first(view, *missing, *[f"flip {n}" for n in view.lucky[idol]])
    return CASUAL(view)


def temperamental(view: View) -> dict[Move, float]:
    """Plays by the score: it sits tight on a lead, and takes ever wilder risks the further it is behind."""
    behind = view.points[_richest_rival(view)] - view.points[view.seat]
    heat = min(max(behind / 10, 0), 1)
    if view.phase == "dice":
        return _near(view, 1 + (behind >= 0) + (behind > 5))
    if view.phase == "card":
        return _mix(0.7, _near(view, (2.6 + 1.2 * heat) * view.dice), _near(view, 3 * view.dice))
    if view.phase == "bet":
        if behind < 0:
            return _stay(view) if 0 <= _gap(view) <= (3 if view.level <= 2 else 1) else _give_up(view)
        push = _raise_to(view, max(2, behind // 2 + 1))
        if _gap(view) < 0:
            return _mix(0.5 * heat if view.level <= behind // 2 else 0, push, _give_up(view))
        if _gap(view) <= 1 + 2 * heat:
            return push
        return _stay(view) if view.level <= 2 + behind // 2 else _give_up(view)
    if view.phase in ("lead", "follow", "nudge"):
        if behind < 0:
            return _aim(view, lambda n: any(_pay(view, seat, n) for seat in view.game.seats))
        return _mix(0.3 * heat, _best(view, lambda n: 0), _for_self(view, 1 - heat))
    if view.phase == "action":
        flips = [f"flip {n}" for n in (3, 1, 2, 5, 6)]
        buys = [f"buy {n}" for n in ((5, 3, 1, 2) if behind > 3 else (1, 3, 2))]
        return _first(view, *(buys + flips if behind > 0 else flips), "pass")
    return CASUAL(view)


def studious(view: View) -> dict[Move, float]:
    """Works things out: it counts cards and pot odds, and expects the others to lay what pays them best."""
    if view.phase == "dice":
        fits = {
            n: sum(1 / (1 + abs(card - 3 * n)) for card in view.hands[view.seat]) / (n + 2) ** 0.5
            for n in (1, 2, 3)
        }
        return _best(view, fits.get)
    if view.phase == "card":
        return _mix(0.5, _near(view, 3.5 * view.dice - 0.6), _near(view, 3.5 * view.dice - 1.6))
    if view.phase == "bet":
        chance, price = _chance_to_win(view), view.level - view.stakes[view.seat]
        if chance >= 0.75:
            return _raise_to(view, view.level + view.pot // 2 if chance >= 0.9 else 2)
        return _stay(view) if chance**2 * (view.pot + price) > price else _give_up(view)
    if view.phase in ("lead", "follow", "nudge"):
        seen = sum(card for card in view.cards if card is not None)
        rival = _richest_rival(view)

        def guess(shift: int) -> float:
            """The lead gained on the rival, if each unseen card is its owner's best beside middling ones."""
            face_up = seen + (shift if view.phase == "lead" else 0)
            number = seen + shift
            for seat, card in enumerate(view.cards):
                if card is None and seat != view.seat:
                    base = face_up + view.game.players // 2 - 1
                    number += max((_pay(view, seat, base + fate), fate) for fate in view.fates[seat])[1]
            cost = abs(shift) if view.phase == "nudge" else 0
            return _pay(view, view.seat, number) - 0.6 * _pay(view, rival, number) - cost

        return _mix(0.75, _best(view, guess), _for_self(view))
    if view.phase == "action":
        wishes = [f"{verb} {n}" for n in (3, 2, 1) for verb in ("flip", "buy")]
        is_near = view.points[view.seat] >= view.game.rules.goal - 4
        return _first(view, *(wishes[::2] if is_near else wishes), "pass")
    return CASUAL(view)


def bossy(view: View) -> dict[Move, float]:
    """Must be in charge: it raises on nearly anything, nudges whenever it may help, and buys to show off."""
    if view.phase == "dice":
        return _mix(0.6, _near(view, 3), _near(view, 2))
    if view.phase == "card":
        return _mix(0.5, _near(view, 2.5 * view.dice), CASUAL(view))
    if view.phase == "bet":
        if not view.stakes[view.seat] and view.level <= 3:
            push = _raise_to(view, view.level + max(2, view.points[view.seat] // 6))
            return push if _gap(view) >= 0 else _mix(0.7, push, _give_up(view))
        if 0 <= _gap(view) <= 1:
            return _raise_to(view, 2 * view.level)
        return _stay(view) if 0 <= _gap(view) <= 3 else _give_up(view)
    if view.phase == "lead":
        return _mix(0.7, _near(view, 3), _for_self(view))
    if view.phase in ("follow", "nudge"):
        return _for_self(view, -0.2)
    if view.phase == "action":
        own = view.gamblers[view.seat]
        new = [f"buy {n}" for n in (4, 5, 3, 2, 1) if n not in own]
        return _first(view, *new, "buy 3", *[f"flip {n}" for n in (3, 2, 1, 5)], "pass")
    return CASUAL(view)


def sociable(view: View) -> dict[Move, float]:
    """Is there for the company: it calls to see the cards, barely raises, and likes numbers that pay all."""
    if view.phase == "dice":
        return _best(view, lambda n: 0)
    if view.phase == "card":
        return _mix(0.5, _best(view, lambda n: view.dice < n <= 4 * view.dice), CASUAL(view))
    if view.phase == "bet":
        if _gap(view) < 0:
            return _mix(0.5 if view.level <= 1 else 0, _stay(view), _give_up(view))
        if not _gap(view):
            return _mix(0.4, _raise_to(view, 2), _stay(view))
        return _mix(0.95 if view.level <= 5 or _gap(view) <= 2 else 0.5, _stay(view), _give_up(view))
    if view.phase in ("lead", "follow", "nudge"):
        likes = [1 + (seat == view.seat) for seat in view.game.seats]
        aim = _aim(view, lambda n: sum(like for seat, like in enumerate(likes) if _pay(view, seat, n)))
        return _mix(0.85, aim, CASUAL(view))
    if view.phase == "action":
        shared = sorted((1, 2, 3), key=lambda n: -sum(n in held for held in view.gamblers))
        join = [f"buy {n}" for n in shared if n not in view.gamblers[view.seat]]
        return _mix(0.7, _first(view, *join, *[f"flip {n}" for n in shared], "pass"), CASUAL(view))
    return CASUAL(view)


def tidy(view: View) -> dict[Move, float]:
    """Keeps to a routine: cards from low to high, stakes by a fixed scale, and each gambler in turn."""
    if view.phase == "dice":
        return _near(view, min(view.hands[view.seat]) / 3 + 0.7)
    if view.phase == "card":
        return _best(view, lambda n: -n if n >= 2 * view.dice - 1 else n - 30)
    if view.phase == "bet":
        if _gap(view) < 0:
            return _give_up(view)
        stake = max(1, 4 - _gap(view)) + view.round // 4
        return _raise_to(view, stake) if view.level <= 2 * stake or not _gap(view) else _give_up(view)
    if view.phase == "draft":
        return _near(view, 1)
    if view.phase in ("lead", "follow"):
        fates = view.fates[view.seat]
        return _mix(0.8, _near(view, fates[view.round % len(fates)]), _for_self(view))
    if view.phase == "nudge":
        return _for_self(view) if view.points[view.seat] >= 4 else _near(view, 0)
    missing = [f"buy {n}" for n in (1, 2, 3, 5) if n not in view.gamblers[view.seat]]
    return _first(view, *missing[:1], *[f"flip {n}" for n in (1, 2, 3, 5)], "pass")


RIVALS = {
    "thrifty": thrifty,
    "superstitious": superstitious,
    "spiteful": spiteful,
    "dreamy": dreamy,
    "sly": sly,
    "stubborn": stubborn,
    "imitative": imitative,
    "temperamental": temperamental,
    "studious": studious,
    "bossy": bossy,
    "sociable": sociable,
    "tidy": tidy,
}
