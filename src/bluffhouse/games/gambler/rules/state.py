"""The rules of Gambler × Gamble!, in the order of a round."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, Self

from bluffhouse.core import Message, Move, Seat, State, message, move
from bluffhouse.core.game import put, without
from bluffhouse.core.moves import moves
from bluffhouse.games.gambler.rules.pieces import (
    DRAFTED,
    FLIPPED_JACKPOT,
    GAMBLERS,
    JACKPOT,
    NUDGE_COST,
    STARTING_COINS,
    STARTING_FATES,
    GamblerSetup,
    draft_order,
    fumble_loss,
    holds,
    payout,
)
from bluffhouse.games.gambler.rules.view import GamblerResult, GamblerView

NUDGES = (move("nudge -1"), move("nudge 0"), move("nudge +1"))
PASS = move("pass")


@lru_cache(4096)
def _flips(held: tuple[int, ...], lucky: tuple[int, ...]) -> tuple[Move, ...]:
    """Return the moves that flip each of a player's gamblers that is not yet in lucky mode."""
    return moves("flip", tuple(sorted(set(held) - set(lucky))))


@dataclass(frozen=True, kw_only=True)
class GamblerState(State[GamblerSetup, GamblerResult]):
    """A moment in a game of Gambler, with the face-down cards."""

    phase: Literal["draft", "lead", "follow", "nudge", "action"] = "draft"
    gamblers: tuple[tuple[int, ...], ...]  # One entry a copy. The 8 is a 4 in lucky mode.
    lucky: tuple[tuple[int, ...], ...]  # A player's copies of one gambler always lie the same way up.
    fates: tuple[tuple[int, ...], ...]
    supply: tuple[tuple[int, int], ...]  # Each gambler, with the copies that are left.
    cards: tuple[int | None, ...]

    secret_phases = ("follow",)

    @classmethod
    def deal(cls, game: GamblerSetup) -> Self:
        """Return the first state of a game, at the first pick of the draft."""
        return cls(
            game=game,
            to_move=(0,),
            points=STARTING_COINS[: game.players],
            gamblers=((),) * game.players,
            lucky=((),) * game.players,
            fates=(STARTING_FATES,) * game.players,
            supply=tuple([(number, card.copies) for number, card in game.rules.cards]),
            cards=(None,) * game.players,
        )

    def _choices(self, seat: Seat) -> tuple[Move, ...]:
        """Return the legal moves of a seat that is to move."""
        match self.phase:
            case "lead" | "follow":
                return moves("fate", self.fates[seat])
            case "nudge":
                return NUDGES if self.points[seat] >= NUDGE_COST else (move("nudge 0"),)
            case "action":
                left, coins = dict(self.supply), self.points[seat]
                for_sale = tuple([n for n, card in self.game.rules.cards if card.cost <= coins and left[n]])
                return (*moves("buy", for_sale), *_flips(self.gamblers[seat], self.lucky[seat]), PASS)
            case "draft":
                return moves("draft", tuple([n for n in DRAFTED if n not in self.gamblers[seat]]))

    def _after(self, seat: Seat, move: Move) -> Self:
        """Return the state after a legal move, and after all that follows from it without a decision."""
        match move.verb:
            case "draft":
                return self._gaining(seat, move.number, cost=0)._next_pick()
            case "fate":
                asked = self.game.seats if self.phase == "lead" else self.to_move
                waiting = without(asked, seat)
                return self._but(
                    cards=put(self.cards, seat, move.number),
                    phase="follow" if waiting else "nudge",
                    to_move=waiting or (self.leader,),
                )
            case "nudge":
                return (self._paying_for_nudge() if move.number else self)._reveal(move.number)
            case "buy":
                return self._gaining(seat, move.number, self.game.rules.card(move.number).cost)._next_round()
            case "flip":
                state = self._but(
                    lucky=put(self.lucky, seat, tuple(sorted((*self.lucky[seat], move.number))))
                )
                return (state._granting(seat, JACKPOT) if move.number == JACKPOT else state)._next_round()
            case _:
                return self._next_round()

    def _next_pick(self) -> Self:
        """Return the state at the draft's next pick, or at the first round if the draft is done."""
        order, picks = draft_order(self.game.players), len(self.history)
        return self._but(to_move=(order[picks],)) if picks < len(order) else self._next_round()

    def _next_round(self) -> Self:
        """Return the state at the start of the next round, which the next seat leads."""
        leader = self.round % self.game.players
        return self._but(
            round=self.round + 1,
            phase="lead",
            leader=leader,
            to_move=(leader,),
            cards=(None,) * self.game.players,
            settled=len(self.history),
        )

    def _paying_for_nudge(self) -> Self:
        """Return the state in which the leader has paid for a nudge."""
        return self._but(points=put(self.points, self.leader, self.points[self.leader] - NUDGE_COST))

    def _gaining(self, seat: Seat, gambler: int, cost: int) -> Self:
        """Return the state in which a seat has taken a gambler from the supply, for `cost` coins.

        A gambler comes with its fate card, except the 4, which grants its own when it is flipped.
        """
        state = self._but(
            points=put(self.points, seat, self.points[seat] - cost),
            gamblers=put(self.gamblers, seat, tuple(sorted((*self.gamblers[seat], gambler)))),
            supply=tuple([(number, left - (number == gambler)) for number, left in self.supply]),
        )
        return state if gambler == JACKPOT else state._granting(seat, gambler)

    def _granting(self, seat: Seat, gambler: int) -> Self:
        """Return the state in which a seat owns the fate card that a gambler grants."""
        owned, fate = self.fates[seat], self.game.rules.card(gambler).grants
        if fate in owned:  # "None" is written 0, a fate card that everyone owns already.
            return self
        return self._but(fates=put(self.fates, seat, tuple(sorted((*owned, fate)))))

    def _reveal(self, nudge: int) -> Self:
        """Return the state after the cards are shown. With the nudge, they make a jackpot, hit or fumble."""
        cards = tuple([card for card in self.cards if card is not None])
        number = sum(cards) + nudge
        holders = tuple(
            [seat for seat, held in enumerate(self.gamblers) if holds(held, self.lucky[seat], number)]
        )
        share = 0
        if not holders:
            outcome, (state, share) = "fumble", self._fumble()
        elif number in (JACKPOT, FLIPPED_JACKPOT):
            outcome, state = "jackpot", self
        else:
            outcome, state = "hit", self._hit(number, holders)
        winners = holders if outcome == "jackpot" else state._winners()
        result = GamblerResult(
            round=self.round,
            moves=len(self.history),
            points=state.points,
            leader=self.leader,
            cards=cards,
            nudge=nudge,
            number=number,
            outcome=outcome,
            holders=holders,
            lucky=tuple([seat for seat in holders if number in self.lucky[seat]]),
            changes=tuple([state.points[seat] - had - share for seat, had in enumerate(self.points)]),
            share=share,
            winners=winners,
            out_of_rounds=outcome != "jackpot" and bool(winners) and max(state.points) < self.game.rules.goal,
        )
        state = state._but(phase="action", hidden=range(0), last_round=result)
        return state._ending(winners) if winners else state

    def _hit(self, number: int, holders: tuple[Seat, ...]) -> Self:
        """Return the state after the bank has paid a number's holders, whose lucky copies then turn back."""
        points, lucky = list(self.points), list(self.lucky)
        for seat in holders:
            points[seat] += payout(self.game.rules, self.gamblers[seat], lucky[seat], number)
            lucky[seat] = without(lucky[seat], number)
        return self._but(points=tuple(points), lucky=tuple(lucky))

    def _fumble(self) -> tuple[Self, int]:
        """Return the state after a fumble, and the coins that everyone got from the fumble card.

        The richest put half their coins on the card. If it is then full, it is shared out.
        """
        most = max(self.points)
        lost = [fumble_loss(coins) if coins == most else 0 for coins in self.points]
        players, pot = self.game.players, self.pot + sum(lost)
        is_full = pot >= players if self.game.rules.share_at_equal else pot > players
        share = pot // players if is_full else 0
        points = tuple([coins - lost[seat] + share for seat, coins in enumerate(self.points)])
        return self._but(points=points, pot=pot - share * players), share

    def _winners(self) -> tuple[Seat, ...]:
        """Return the winners, if the goal or the last round is reached: most coins, then fewest cards."""
        if max(self.points) < self.game.rules.goal and self.round < self.game.rules.max_rounds:
            return ()
        ranks = [self.standing(seat) for seat in self.game.seats]
        return tuple(seat for seat, rank in enumerate(ranks) if rank == max(ranks))

    def standing(self, seat: Seat) -> tuple[int, ...]:
        """The most coins come first, and then the fewest gambler cards."""
        return self.points[seat], -len(self.gamblers[seat])

    def _objection(self, seat: Seat, move: Move) -> Message:
        """Return the rule that forbids a well-formed move."""

        def because(rule: str, **params: int) -> Message:
            """Return the message for the rule that the move breaks."""
            return message(f"gambler.illegal.{rule}", **params)

        asked = "fate" if self.phase in ("lead", "follow") else self.phase
        if asked != (move.verb if move.verb in ("draft", "fate", "nudge") else "action"):
            return because(f"now-{asked}")
        number = move.number
        match move.verb:
            case "draft":
                return because("same-pick" if number in DRAFTED else "draft")
            case "fate":
                return because("fate", n=number)
            case "nudge":
                return because("no-coin" if abs(number) == 1 else "nudge")
            case _ if number not in GAMBLERS:
                return because("eight" if number == FLIPPED_JACKPOT else "no-gambler", n=number)
            case "buy" if not dict(self.supply)[number]:
                return because("sold-out", n=number)
            case "buy":
                return because(
                    "cost", n=number, cost=self.game.rules.card(number).cost, coins=self.points[seat]
                )
            case _:
                return because("flipped" if number in self.gamblers[seat] else "not-held", n=number)

    def view(self, seat: Seat | None) -> GamblerView:
        """Return what a seat may know: all but the others' face-down fate cards."""
        seen = self.game.seats if self.phase == "action" else (seat, self.leader)
        return GamblerView._of(
            self._seen_by(seat),
            phase=self.phase,
            gamblers=self.gamblers,
            lucky=self.lucky,
            fates=self.fates,
            supply=self.supply,
            laid=tuple([card is not None for card in self.cards]),
            cards=tuple([card if owner in seen else None for owner, card in enumerate(self.cards)]),
        )
