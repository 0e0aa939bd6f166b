"""Kuhn poker, as a match of several rounds. Each round ends with both cards shown."""

from dataclasses import dataclass
from typing import Self

from bluffhouse.core import CHANCE, Game, Message, Move, Result, Seat, Sheet, State, View, message, move
from bluffhouse.core.settings import number

CARDS = (1, 2, 3)
CHECK, BET, FOLD, CALL = move("check"), move("bet"), move("fold"), move("call")


@dataclass(frozen=True)
class KuhnRules:
    rounds: int = number(6, low=1, high=100)


@dataclass(frozen=True)
class Kuhn(Game[KuhnRules]):
    name = "kuhn"
    player_counts = range(2, 3)
    rules_type = KuhnRules
    verbs = ("deal 1", "check", "bet", "fold", "call")

    def start(self) -> "KuhnState":
        enough = 2 * self.rules.rounds  # So nobody runs short.
        return KuhnState(game=self, to_move=(), points=(enough, enough))._next_round()


@dataclass(frozen=True, kw_only=True)
class KuhnState(State[Kuhn, "KuhnResult"]):
    phase: str = "deal"  # Then open, until someone bets; then answer.
    cards: tuple[int, ...] = ()  # By seat, as far as they are dealt.

    def chance_outcomes(self) -> list[tuple[Move, float]]:
        deals = self.legal_moves(CHANCE)
        return [(deal, 1 / len(deals)) for deal in deals]

    def holder(self, index: int) -> Seat:
        """A round starts with a card for the first seat, and one for the second."""
        return index - self.settled

    def view(self, seat: Seat | None) -> "KuhnView":
        card = self.cards[seat] if seat in range(len(self.cards)) else None
        return KuhnView(**self._seen_by(seat), card=card)

    def _choices(self, seat: Seat) -> tuple[Move, ...]:
        if self.phase == "deal":
            return tuple(move("deal", card) for card in CARDS if card not in self.cards)
        return (CHECK, BET) if self.phase == "open" else (FOLD, CALL)

    def _objection(self, seat: Seat, move: Move) -> Message:
        return message(f"kuhn.illegal.{self.phase}")

    def _after(self, seat: Seat, move: Move) -> Self:
        match move.verb:
            case "deal":
                face_down = range(self.settled, len(self.history))
                dealt = self._but(cards=(*self.cards, move.number), hidden=face_down)
                return dealt._but(phase="open", to_move=(self.leader,)) if self.cards else dealt
            case "check":
                return self._but(to_move=(1 - seat,)) if seat == self.leader else self._showdown()
            case "bet":
                return self._paying(seat)._but(phase="answer", to_move=(1 - seat,))
            case "call":
                return self._paying(seat)._showdown()
            case _:
                return self._won_by(1 - seat)

    def _next_round(self) -> Self:
        """Both ante, and the lead alternates."""
        state = self._but(phase="deal", to_move=(CHANCE,), cards=(), settled=len(self.history))
        return state._but(round=self.round + 1, leader=self.round % 2)._paying(0, 1)

    def _paying(self, *seats: Seat) -> Self:
        points = tuple(points - (seat in seats) for seat, points in enumerate(self.points))
        return self._but(points=points, pot=self.pot + len(seats))

    def _showdown(self) -> Self:
        return self._won_by(self.cards.index(max(self.cards)))

    def _won_by(self, winner: Seat) -> Self:
        """The winner takes the pot. After the last round, the most points win the game."""
        points = tuple(points + self.pot * (seat == winner) for seat, points in enumerate(self.points))
        result = KuhnResult(
            round=self.round, moves=len(self.history), points=points, cards=self.cards, winner=winner
        )
        state = self._but(points=points, pot=0, last_round=result, hidden=range(0))
        if self.round < self.game.rules.rounds:
            return state._next_round()
        return state._ending(tuple(seat for seat in self.game.seats if points[seat] == max(points)))


@dataclass(frozen=True, kw_only=True)
class KuhnView(View[Kuhn, "KuhnResult"]):
    card: int | None  # This seat's own.

    def sheet(self) -> Sheet:
        progress = message("round.of", round=self.round, rounds=self.game.rules.rounds)
        cards = [str(self.card) if seat == self.seat and self.card else "?" for seat in self.game.seats]
        return Sheet(
            [progress, message("kuhn.pot", n=self.pot)],
            {"kuhn.points": [*map(str, self.points)], "kuhn.card": [*cards]},
        )


@dataclass(frozen=True, kw_only=True)
class KuhnResult(Result):
    cards: tuple[int, ...]
    winner: Seat

    def story(self) -> list[Message]:
        shown = [message("shown", seat=seat, card=card) for seat, card in enumerate(self.cards)]
        return [message("kuhn.story", cards=shown, seat=self.winner)]
