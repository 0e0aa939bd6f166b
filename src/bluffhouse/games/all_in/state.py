"""The rules of All In, in the order of a round."""

from dataclasses import dataclass
from typing import Literal, Self

from bluffhouse.core import CHANCE, Game, Message, Move, Seat, State, message, move
from bluffhouse.core.game import put
from bluffhouse.games.all_in.pieces import ANTE, CARDS, HIGHEST_CARD, playable, rolls, showdown_winners
from bluffhouse.games.all_in.view import AllInResult, AllInView

DICE = tuple(move("dice", count) for count in HIGHEST_CARD)
FOLD, CALL, ALL_IN, CHECK = move("fold"), move("call"), move("all-in"), move("check")


@dataclass(frozen=True, kw_only=True)
class AllInState(State):
    phase: Literal["dice", "card", "roll", "bet"] = "dice"
    hands: tuple[tuple[int, ...], ...]  # As at the start of the round: a card leaves when it is shown.
    living: tuple[Seat, ...] = ()
    dice: int = 0
    cards: tuple[int | None, ...] = ()
    roll: tuple[int, ...] = ()
    stakes: tuple[int, ...] = ()
    level: int = 0
    acted: frozenset[Seat] = frozenset()
    folded: frozenset[Seat] = frozenset()
    raising_open: bool = True

    @classmethod
    def deal(cls, game: Game) -> Self:
        hands, points = (tuple(CARDS),) * game.players, (game.rules.points,) * game.players
        return cls(game=game, to_move=(), points=points, hands=hands)._next_round(leader=0)

    @property
    def cap(self) -> int:
        return len(self.living) * self.round

    def chance_outcomes(self) -> list[tuple[Move, float]]:
        return list(rolls(self.dice).items()) if self.to_move == (CHANCE,) else []

    @property
    def _face_down(self) -> bool:
        return self.phase == "card"

    def _choices(self, seat: Seat) -> tuple[Move, ...]:
        match self.phase:
            case "dice":
                return DICE
            case "card":
                return tuple([move("card", card) for card in playable(self.hands[seat], self.dice)])
            case "roll":
                return tuple(rolls(self.dice))
            case "bet":
                means = self.stakes[seat] + self.points[seat]
                most = min(self.cap, means) if self.raising_open else 0
                bets = [move("bet", stake) for stake in range(self.level + 1, most + 1)]
                if self.level == 0:
                    return (CHECK, *bets) if self.game.rules.may_check else tuple(bets)
                return (FOLD, CALL if means >= self.level else ALL_IN, *bets)

    def _after(self, seat: Seat, move: Move) -> Self:
        match move.verb:
            case "dice":
                return self._but(phase="card", dice=move.number, to_move=self.living)
            case "card":
                waiting = tuple(other for other in self.to_move if other != seat)
                cards = put(self.cards, seat, move.number)
                return self._but(
                    cards=cards, to_move=waiting or (CHANCE,), phase="card" if waiting else "roll"
                )
            case "roll":
                rolled = self._but(phase="bet", roll=move.numbers, to_move=(self.leader,))
                # If the ante took a player's last point, there is no betting.
                return rolled if all(self.points[other] for other in self.living) else rolled._result()
            case "bet":
                return self._staking(seat, move.number)._asking_after(seat)
            case "call":
                return self._staking(seat, self.level)._asking_after(seat)
            case "all-in":
                return self._staking(seat, self.stakes[seat] + self.points[seat])._asking_after(seat)
            case "fold":
                return self._but(folded=self.folded | {seat})._asking_after(seat)
            case _:
                return self._asking_after(seat)

    def _next_round(self, leader: Seat) -> Self:
        """Every living player antes."""
        living = tuple(seat for seat, points in enumerate(self.points) if points)
        return self._but(
            round=self.round + 1,
            leader=leader,
            to_move=(leader,),
            living=living,
            points=tuple([points and points - ANTE for points in self.points]),
            pot=self.pot + ANTE * len(living),
            settled=len(self.history),
        )._cleared()

    def _cleared(self) -> Self:
        return self._but(
            phase="dice",
            dice=0,
            cards=(None,) * self.game.players,
            roll=(),
            stakes=(0,) * self.game.players,
            level=0,
            acted=frozenset(),
            folded=frozenset(),
            raising_open=True,
            hidden=range(0),
        )

    def _staking(self, seat: Seat, level: int) -> Self:
        """A stake becomes the level. Where that is a drop, everyone takes back what is above it."""
        stakes = put(tuple([min(stake, level) for stake in self.stakes]), seat, level)
        points = tuple(
            [had + old - new for had, old, new in zip(self.points, self.stakes, stakes, strict=True)]
        )
        return self._but(
            level=level,
            stakes=stakes,
            points=points,
            pot=self.pot + sum(stakes) - sum(self.stakes),
            raising_open=self.raising_open and points[seat] > 0,
        )

    def _asking_after(self, seat: Seat) -> Self:
        """The next seat that has not folded, and is below the level or has not yet acted."""
        acted = self.acted | {seat}
        still_in = [other for other in self._clockwise_from(seat) if other not in self.folded]
        asked = [other for other in still_in if self.stakes[other] < self.level or other not in acted]
        return self._but(acted=acted, to_move=(asked[0],)) if asked and len(still_in) > 1 else self._result()

    def _clockwise_from(self, seat: Seat) -> tuple[Seat, ...]:
        after = self.living.index(seat) + 1
        return self.living[after:] + self.living[:after]

    def _result(self) -> Self:
        """The last player in takes the pot, or else the best card does. What does not divide stays."""
        cards = {seat: card for seat, card in enumerate(self.cards) if card and seat not in self.folded}
        winners = tuple(cards) if len(cards) == 1 else showdown_winners(cards, sum(self.roll))
        share = self.pot // len(winners) if winners else 0
        points = tuple([points + share * (seat in winners) for seat, points in enumerate(self.points)])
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
        return self._but(points=points, pot=result.carried, last_round=result)._clean_up()

    def _clean_up(self) -> Self:
        """Every card laid is spent. The lead passes, unless the game is over."""
        hands = zip(self.hands, self.cards, strict=True)
        state = self._but(hands=tuple([tuple([c for c in hand if c != laid]) for hand, laid in hands]))
        survivors = [seat for seat in self._clockwise_from(self.leader) if self.points[seat]]
        if self.round < self.game.rules.rounds and len(survivors) > 1:
            return state._next_round(leader=survivors[0])
        most = max(self.points)
        return state._cleared()._ending(tuple(seat for seat in self.living if self.points[seat] == most))

    def _objection(self, seat: Seat, move: Move) -> Message:
        def because(rule: str, **params: int) -> Message:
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
            case _:
                return because("cannot-pay", means=self.stakes[seat] + self.points[seat])

    def view(self, seat: Seat | None) -> AllInView:
        return AllInView(
            **self._seen_by(seat),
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
