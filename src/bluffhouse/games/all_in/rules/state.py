"""The rules of All In, in the order of a round."""

from dataclasses import dataclass
from functools import cache
from typing import Literal, Self

from bluffhouse.core import CHANCE, Message, Move, Seat, State, message, move
from bluffhouse.core.game import put, without
from bluffhouse.core.moves import moves
from bluffhouse.games.all_in.rules.pieces import (
    ANTE,
    CARDS,
    HIGHEST_CARD,
    AllInSetup,
    others_clockwise,
    playable,
    rolls,
    showdown_winners,
)
from bluffhouse.games.all_in.rules.view import AllInResult, AllInView

DICE = moves("dice", tuple(HIGHEST_CARD))
ROLLS = {dice: tuple(rolls(dice)) for dice in HIGHEST_CARD}
ODDS = {dice: tuple(rolls(dice).items()) for dice in HIGHEST_CARD}
NOBODY: frozenset[Seat] = frozenset()
FOLD, CALL, ALL_IN, CHECK = move("fold"), move("call"), move("all-in"), move("check")


@cache
def _card_moves(hand: tuple[int, ...], dice: int) -> tuple[Move, ...]:
    """Return the moves that lay each card of a hand that the dice allow."""
    return moves("card", playable(hand, dice))


@cache
def _betting_moves(
    level: int, highest_bet: int, can_call: bool, may_check: bool, must_go_all_in: bool
) -> tuple[Move, ...]:
    """Return a seat's legal betting moves, at the stake to match `level` and with its `highest_bet`."""
    bets = moves("bet", range(level + 1, highest_bet + 1))
    if level == 0:
        return (CHECK, *bets) if may_check else bets
    if can_call:
        return (FOLD, CALL, *bets)
    return (ALL_IN,) if must_go_all_in else (FOLD, ALL_IN)


@dataclass(frozen=True, kw_only=True)
class AllInState(State[AllInSetup, AllInResult]):
    """A moment in a game of All In, with the face-down cards."""

    phase: Literal["dice", "card", "roll", "bet"] = "dice"
    hands: tuple[tuple[int, ...], ...]  # As at the start of the round: a card leaves when it is shown.
    living: tuple[Seat, ...] = ()
    dice: int = 0
    cards: tuple[int | None, ...] = ()
    roll: tuple[int, ...] = ()
    stakes: tuple[int, ...] = ()
    level: int = 0
    acted: frozenset[Seat] = NOBODY
    folded: frozenset[Seat] = NOBODY
    raising_open: bool = True

    secret_phases = ("card",)

    @classmethod
    def deal(cls, game: AllInSetup) -> Self:
        """Return the first state of a game: full hands, equal points, and the first antes paid."""
        return cls(
            game=game,
            to_move=(),
            points=(game.rules.points,) * game.players,
            hands=(tuple(CARDS),) * game.players,
            cards=(None,) * game.players,
            stakes=(0,) * game.players,
        )._next_round(living=tuple(game.seats), leader=0)

    @property
    def cap(self) -> int:
        """The highest stake that is allowed in this round: the number of players times the round's number."""
        left_out = 0 if self.game.rules.cap_counts_folded else len(self.folded)
        return (len(self.living) - left_out) * self.round

    def is_out(self, seat: Seat) -> bool:
        """Whether a seat has been knocked out, by ending a round with no points."""
        return seat not in self.living

    def standing(self, seat: Seat) -> tuple[int, ...]:
        """The most points come first. Of seats that are out, the one that lasted longer has fewer cards."""
        return self.points[seat], -len(self.hands[seat])

    def won_by(self, winners: tuple[Seat, ...]) -> Self:
        """End the game where it is. A round that is cut short is void, so its antes and stakes go back."""
        if self.is_over:
            return super().won_by(winners)
        put_in = [self.stakes[seat] + ANTE if seat in self.living else 0 for seat in self.game.seats]
        return self._but(
            to_move=(),
            winners=winners,
            points=tuple([points + back for points, back in zip(self.points, put_in, strict=True)]),
            pot=self.pot - sum(put_in),
            stakes=(0,) * self.game.players,
            level=0,
        )

    def chance_outcomes(self) -> list[tuple[Move, float]]:
        """Return each roll of the chosen dice with its probability, if the dice are to be rolled."""
        return list(ODDS[self.dice]) if self.to_move == (CHANCE,) else []

    def _choices(self, seat: Seat) -> tuple[Move, ...]:
        """Return the legal moves of a seat that is to move."""
        match self.phase:
            case "dice":
                return DICE
            case "card":
                return _card_moves(self.hands[seat], self.dice)
            case "roll":
                return ROLLS[self.dice]
            case "bet":
                level, means, rules = self.level, self.stakes[seat] + self.points[seat], self.game.rules
                highest_bet = min(self.cap, means) if self.raising_open else 0
                return _betting_moves(
                    level, highest_bet, means >= level, rules.may_check, rules.must_go_all_in
                )

    def _after(self, seat: Seat, move: Move) -> Self:
        """Return the state after a legal move, and after all that follows from it without a decision."""
        match move.verb:
            case "dice":
                return self._but(phase="card", dice=move.number, to_move=self.living)
            case "card":
                waiting = without(self.to_move, seat)
                cards = put(self.cards, seat, move.number)
                return self._but(
                    cards=cards, to_move=waiting or (CHANCE,), phase="card" if waiting else "roll"
                )
            case "roll":
                rolled = self._but(phase="bet", roll=move.numbers, to_move=(self.leader,))
                # If the ante took a player's last point, there is no betting.
                with_points = len(self.points) - self.points.count(0)
                return rolled if with_points == len(self.living) else rolled._end_round()
            case "bet":
                return self._staking(seat, move.number)._pass_turn(seat)
            case "call":
                return self._staking(seat, self.level)._pass_turn(seat)
            case "all-in":
                return self._staking(seat, self.stakes[seat] + self.points[seat])._pass_turn(seat)
            case "fold":
                return self._but(folded=self.folded | {seat})._pass_turn(seat)
            case _:
                return self._pass_turn(seat)

    def _next_round(self, living: tuple[Seat, ...], leader: Seat) -> Self:
        """Return the state at the start of the next round, where every living player has anted."""
        return self._but(
            round=self.round + 1,
            leader=leader,
            to_move=(leader,),
            living=living,
            points=tuple([points - ANTE if points else 0 for points in self.points]),
            pot=self.pot + ANTE * len(living),
            settled=len(self.history),
        )

    def _staking(self, seat: Seat, level: int) -> Self:
        """Return the state in which a seat has staked `level`, which the others must now match.

        If an all-in has lowered the level, everyone takes back what is above it.
        """
        stakes, points, pot = list(self.stakes), list(self.points), self.pot
        for other, stake in enumerate(self.stakes):
            if other == seat or stake > level:
                stakes[other] = level
                points[other] -= level - stake
                pot += level - stake
        return self._but(
            level=level,
            stakes=tuple(stakes),
            points=tuple(points),
            pot=pot,
            raising_open=self.raising_open and points[seat] > 0,
        )

    def _pass_turn(self, seat: Seat) -> Self:
        """Return the state after a seat's betting move: the next seat's turn, or the round's end.

        The next seat is the first that has not folded, and is below the level or has not yet acted.
        """
        if len(self.living) - len(self.folded) > 1:
            for other in others_clockwise(self.living, seat):
                if other not in self.folded and (other not in self.acted or self.stakes[other] < self.level):
                    return self._but(acted=self.acted | {seat}, to_move=(other,))
        return self._end_round()

    def _end_round(self) -> Self:
        """Return the state after the pot has gone to the last player in, or else to the best card.

        What does not divide among the winners stays in the pot.
        """
        cards = {seat: card for seat, card in enumerate(self.cards) if card and seat not in self.folded}
        winners = tuple(cards) if len(cards) == 1 else showdown_winners(cards, sum(self.roll))
        share = self.pot // len(winners) if winners else 0
        points = tuple([had + share if seat in winners else had for seat, had in enumerate(self.points)])
        result = AllInResult(
            round=self.round,
            moves=len(self.history),
            points=points,
            leader=self.leader,
            roll=self.roll,
            cards=self.cards,
            stakes=self.stakes,
            folded=tuple(sorted(self.folded)),
            winners=winners,
            share=share,
            carried=self.pot - share * len(winners),
        )
        return self._after_round(result)

    def _after_round(self, result: AllInResult) -> Self:
        """Return the state after a result: the cards laid are spent, and the lead passes or the game ends."""
        points = result.points
        state = self._but(
            points=points,
            pot=result.carried,
            last_round=result,
            hands=tuple(map(without, self.hands, self.cards)),
            phase="dice",
            dice=0,
            cards=(None,) * self.game.players,
            roll=(),
            stakes=(0,) * self.game.players,
            level=0,
            acted=NOBODY,
            folded=NOBODY,
            raising_open=True,
            hidden=range(0),
        )
        survivors = tuple([seat for seat in self.living if points[seat]])
        if self.round == self.game.rules.rounds or len(survivors) < 2:
            return state._ending(tuple(seat for seat in self.living if points[seat] == max(points)))
        return state._next_round(survivors, leader=others_clockwise(survivors, self.leader)[0])

    def _objection(self, seat: Seat, move: Move) -> Message:
        """Return the rule that forbids a well-formed move."""

        def because(rule: str, **params: int) -> Message:
            """Return the message for the rule that the move breaks."""
            return message(f"all-in.illegal.{rule}", **params)

        if self.phase != (move.verb if move.verb in ("dice", "card", "roll") else "bet"):
            return because(f"now-{self.phase}")
        match move.verb:
            case "dice":
                return because("dice")
            case "card" if move.number not in self.hands[seat]:
                return because("spent" if move.number in CARDS else "no-card", card=move.number)
            case "card":
                return because("too-high", dice=self.dice, highest=HIGHEST_CARD[self.dice])
            case "roll":
                return because("roll", dice=self.dice)
            case "bet" if not self.raising_open:
                return because("closed")
            case "bet" if move.number <= self.level:
                return because("too-low", level=self.level)
            case "bet" if move.number > self.cap:
                return because("cap", round=self.round, cap=self.cap)
            case "check":
                return because("check" if self.game.rules.may_check else "no-checks")
            case _ if self.level == 0 and move.verb != "bet":
                return because("no-bet" if self.game.rules.may_check else "must-open")
            case "all-in":
                return because("can-pay")
            case "fold":
                return because("must-go-all-in")
            case _:
                return because("cannot-pay", means=self.stakes[seat] + self.points[seat])

    def view(self, seat: Seat | None) -> AllInView:
        """Return what a seat may know: all but the others' face-down cards."""
        return AllInView._of(
            self._seen_by(seat),
            phase=self.phase,
            hands=self.hands,
            living=self.living,
            dice=self.dice,
            laid=tuple([card is not None for card in self.cards]),
            card=None if seat is None else self.cards[seat],
            roll=self.roll,
            stakes=self.stakes,
            level=self.level,
            cap=self.cap,
            acted=tuple(sorted(self.acted)),
            folded=tuple(sorted(self.folded)),
            raising_open=self.raising_open,
        )
