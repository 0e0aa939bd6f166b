"""What a player of All In sees."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

from bluffhouse.core import Message, Played, Result, Seat, View, message
from bluffhouse.core.events import CardsShown, Event, changes
from bluffhouse.core.game import Sheet
from bluffhouse.games.all_in.rules.events import AntesPaid, Bluffed, Caught, PotWon, Staked, WentAllIn
from bluffhouse.games.all_in.rules.pieces import ANTE, CARDS, AllInSetup, showdown_winners


@dataclass(frozen=True, kw_only=True)
class AllInResult(Result):
    """What the end of a round of All In revealed."""

    leader: Seat
    roll: tuple[int, ...]
    cards: tuple[int | None, ...]
    stakes: tuple[int, ...]
    folded: tuple[Seat, ...]
    winners: tuple[Seat, ...]
    share: int  # What each winner took.
    carried: int  # What stayed in the pot.

    @property
    def how(self) -> str:
        """How the round was decided: `unopposed`, `bluff`, or at a showdown `all-over`, `best`, `split`."""
        cards = {seat: card for seat, card in enumerate(self.cards) if card}
        if len(cards) - len(self.folded) == 1:
            return "unopposed" if self.winners[0] in showdown_winners(cards, sum(self.roll)) else "bluff"
        if not self.winners:
            return "all-over"
        return "best" if len(self.winners) == 1 else "split"

    def story(self) -> list[Message]:
        """Return the sentences that tell which cards were shown, who took the pot, and who is out."""
        total = sum(self.roll)
        cards = {seat: card for seat, card in enumerate(self.cards) if card}
        shown = [message("shown", seat=seat, card=card) for seat, card in cards.items()]
        story = [message("all-in.story.cards", cards=shown, total=total)]
        if not self.winners:
            story.append(message("all-in.story.all-over", total=total))
        else:
            card = cards[self.winners[0]]
            story.append(
                message(f"all-in.story.{self.how}", seats=self.winners, card=card, total=total, n=self.share)
            )
        if self.carried:
            story.append(message("all-in.story.carried", n=self.carried))
        out = [seat for seat in cards if not self.points[seat]]
        if out:
            story.append(message("all-in.story.out", seats=out))
        return story


@dataclass(frozen=True, kw_only=True)
class AllInView(View[AllInSetup, AllInResult]):
    """All that one seat, or a spectator, may know of a game of All In."""

    phase: str  # dice, card, roll or bet
    hands: tuple[tuple[int, ...], ...]  # Everyone's unspent cards, with the one that lies face down.
    living: tuple[Seat, ...]
    dice: int  # 0 until the leader has chosen.
    laid: tuple[bool, ...]
    card: int | None  # This seat's own, face down.
    roll: tuple[int, ...]
    stakes: tuple[int, ...]
    level: int
    cap: int
    acted: tuple[Seat, ...]
    folded: tuple[Seat, ...]
    raising_open: bool

    def _events(self, played: Played, after: Self) -> Iterator[Event]:
        """Yield the events that a move caused: stakes, an all-in, the cards, the pot, a bluff."""
        result = None if after.last_round is self.last_round else after.last_round
        won = tuple([result.share if result and seat in result.winners else 0 for seat in self.game.seats])
        before_payout = changes(won, (result or after).points)
        if before_payout != self.points:
            yield Staked(changes(self.points, before_payout))
            if not before_payout[played.seat]:
                yield WentAllIn(played.seat)
        if result:
            yield CardsShown(result.round)
            if any(won):
                yield PotWon(won)
            if result.how == "bluff":
                yield Bluffed(*result.winners)
            elif result.how != "unopposed" and max(result.stakes) > 1:
                bettor = next(seat for seat, move in reversed(after.history) if move.verb == "bet")
                if (result.cards[bettor] or 0) > sum(result.roll):
                    yield Caught(bettor)

    def _opening(self) -> Iterator[Event]:
        """Yield the paying of the antes, which opens a round."""
        yield AntesPaid(tuple([-ANTE if seat in self.living else 0 for seat in self.game.seats]))

    def sheet(self) -> Sheet:
        """Return the table in words, as the terminal prints it."""
        facts = [
            message("round.of", round=self.round, rounds=self.game.rules.rounds),
            message("all-in.pot", n=self.pot),
            message("all-in.cap", n=self.cap),
        ]
        if self.roll:
            facts.append(message("all-in.total", faces=" + ".join(map(str, self.roll)), total=sum(self.roll)))
        elif self.dice:
            facts.append(message("all-in.dice", n=self.dice))

        def card(seat: Seat) -> str | Message:
            """Return what the table shows in the place of a seat's card."""
            if seat in self.folded:
                return message("all-in.folded")
            if seat not in self.living:
                return message("all-in.out")
            if not self.laid[seat]:
                return ""
            return str(self.card) if seat == self.seat else "?"

        return Sheet(
            facts,
            {
                "all-in.points": [str(points) for points in self.points],
                "all-in.stake": [str(stake or "") for stake in self.stakes],
                "all-in.card": [card(seat) for seat in self.game.seats],
                "all-in.hand": [" ".join(map(str, hand)) for hand in self.hands],
                "all-in.spent": [" ".join(str(c) for c in CARDS if c not in hand) for hand in self.hands],
            },
        )
