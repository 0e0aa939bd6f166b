"""What a player of Gambler × Gamble! sees."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

from bluffhouse.core import Message, Played, Result, Seat, View, message
from bluffhouse.core.events import CardsShown, Event, changes
from bluffhouse.core.game import Sheet
from bluffhouse.games.gambler.rules.events import Fumbled, FumbleShared, Hit, Jackpot, Spent
from bluffhouse.games.gambler.rules.pieces import JACKPOT, GamblerSetup, showing


@dataclass(frozen=True, kw_only=True)
class GamblerResult(Result):
    """What the showing of the cards revealed in a round of Gambler."""

    leader: Seat
    cards: tuple[int, ...]
    nudge: int
    number: int
    outcome: str  # jackpot, hit or fumble
    holders: tuple[Seat, ...]
    lucky: tuple[Seat, ...]  # The holders who were paid in lucky mode.
    changes: tuple[int, ...]  # What each was paid, or lost to the fumble card.
    share: int  # What everyone got from the fumble card.
    winners: tuple[Seat, ...]
    out_of_rounds: bool  # The game ended with nobody at the goal.

    @property
    def points_before(self) -> tuple[int, ...]:
        """Each seat's coins just as the cards were shown, and so after a nudge was paid for."""
        return tuple([coins - self.share for coins in changes(self.changes, self.points)])

    def story(self) -> list[Message]:
        """Return the sentences that tell which number came, and who was paid or lost by it."""

        def told(what: str, **params: object) -> Message:
            """Return one sentence of the story, by the end of its key."""
            return message(f"gambler.story.{what}", **params)

        shown = [message("shown", seat=seat, card=card) for seat, card in enumerate(self.cards)]
        story = [
            told("nudged" if self.nudge else "cards", cards=shown, nudge=f"{self.nudge:+}", n=self.number)
        ]
        if self.outcome == "jackpot":
            return [*story, told("jackpot", seats=self.holders, n=self.number)]
        for seat in self.holders:
            story.append(told("lucky" if seat in self.lucky else "hit", seat=seat, n=self.changes[seat]))
        if self.outcome == "fumble":
            story.append(told("fumble", n=self.number))
            losers = [seat for seat, change in enumerate(self.changes) if change]
            if losers:
                story.append(
                    told("lost" if len(losers) == 1 else "lost-each", seats=losers, n=-min(self.changes))
                )
        if self.share:
            story.append(told("shared", n=self.share))
        if self.out_of_rounds:
            story.append(told("last-round"))
        if self.winners and self.points.count(max(self.points)) > len(self.winners):
            story.append(told("fewer-cards", seats=self.winners))
        return story


@dataclass(frozen=True, kw_only=True)
class GamblerView(View[GamblerSetup, GamblerResult]):
    """All that one seat, or a spectator, may know of a game of Gambler."""

    phase: str  # draft, lead, follow, nudge or action
    gamblers: tuple[tuple[int, ...], ...]  # One entry a copy. The 8 is a 4 in lucky mode.
    lucky: tuple[tuple[int, ...], ...]
    fates: tuple[tuple[int, ...], ...]
    supply: tuple[tuple[int, int], ...]  # Each gambler, with the copies that are left.
    laid: tuple[bool, ...]
    cards: tuple[int | None, ...]  # This round's fate cards, as far as this seat has seen them.

    def warning(self, move: str) -> Message | None:
        """Return a warning if the move flips the jackpot, which cannot be turned back."""
        return message("gambler.flip-warning") if move == f"flip {JACKPOT}" else None

    def _events(self, played: Played, after: Self) -> Iterator[Event]:
        """Yield the events that a move caused: coins spent, the cards, and a jackpot, hit or fumble."""
        result = None if after.last_round is self.last_round else after.last_round
        points = result.points_before if result else after.points
        if points != self.points:
            yield Spent(changes(self.points, points), "bank")
        if result:
            yield CardsShown(result.round)
            if result.outcome == "jackpot":
                yield Jackpot(*result.holders)
            else:
                yield Hit(result.changes, "bank") if result.holders else Fumbled(result.changes)
            if result.share:
                yield FumbleShared((result.share,) * self.game.players)

    def _opening(self) -> Iterator[Event]:
        """Yield no event, since a round of Gambler opens with no ante."""
        return iter(())

    def sheet(self) -> Sheet:
        """Return the table in words, as the terminal prints it."""
        rules = self.game.rules
        facts = [
            message("round.number", round=self.round) if self.round else message("gambler.draft"),
            message("gambler.goal", n=rules.goal),
            message("gambler.fumble-card", n=self.pot),
        ]
        gamblers = (
            " ".join(f"{showing(gambler, lucky)}{'★' * (gambler in lucky)}" for gambler in held)
            for held, lucky in zip(self.gamblers, self.lucky, strict=True)
        )
        cards = zip(self.cards, self.laid, strict=True)
        return Sheet(
            facts,
            {
                "gambler.coins": [str(coins) for coins in self.points],
                "gambler.gamblers": list(gamblers),
                "gambler.fates": [" ".join(map(str, fates)) for fates in self.fates],
                "gambler.played": ["?" * laid if card is None else str(card) for card, laid in cards],
            },
            notes=[] if self.is_over else [*self._prices(), message("gambler.reconstructed")],
        )

    def _prices(self) -> list[Message]:
        """Return notes for the terminal: the supply when one picks from it, and else the payouts in play."""
        if self.phase in ("draft", "action"):
            return [self._offer(stock) for stock in self.supply]
        held = sorted({gambler for hand in self.gamblers for gambler in hand} - {JACKPOT})
        payouts = [message("gambler.supply.payout", n=n, **vars(self.game.rules.card(n))) for n in held]
        return [message("gambler.supply.payouts", payouts=payouts)]

    def _offer(self, stock: tuple[int, int]) -> Message:
        """Return the note on one gambler of the supply, given its number and the copies that are left."""
        number, left = stock
        card = self.game.rules.card(number)
        kind, gift = ("jackpot", "grants-flipped") if number == JACKPOT else ("line", "grants")
        offer = message(f"gambler.supply.{kind}", n=number, left=left, **vars(card))
        return message(f"gambler.supply.{gift}", card=offer, grants=card.grants) if card.grants else offer
