"""The rules of All In, a sentence at a time. `last_round.points` is the score before the next ante."""

import pytest

import bluffhouse
from bluffhouse import CHANCE
from tests.games.notation import legal, refusal, story, then


def all_in(moves="", players=2, **rules):
    return then(bluffhouse.load("all-in", players, **rules).start(), moves)


ROLLED_2 = "p1 dice 1, p1 card 5, p2 card 2, roll 3,"
ROLLED_3 = "p1 dice 1, p1 card 3, p2 card 1, p3 card 2, roll 3,"


def short_stacks(moves=""):
    """Round 2, with p2 to open. After the ante, the points are 10, 4 and 1."""
    second = "p2 dice 1, p1 card 1, p2 card 2, p3 card 4, roll 4,"
    return all_in(ROLLED_3 + "p1 bet 3, p2 fold, p3 call," + second + moves, players=3, points=6)


def checked_through(rounds, /, **rules):
    """Both lay the cards 1, 2, 3 and so on, and tie."""
    state = all_in(may_check=True, **rules)
    for card in range(1, rounds + 1):
        first, second = ("p1", "p2") if card % 2 else ("p2", "p1")
        state = then(
            state,
            f"{first} dice 3, p1 card {card}, p2 card {card}, roll 6 6 6, {first} check, {second} check",
        )
    return state


class TestSetUp:
    @pytest.mark.parametrize("players", [2, 3, 4])
    def test_two_to_four_play_each_with_cards_1_to_13_and_20_points(self, players):
        state = all_in(players=players)
        assert state.hands == (tuple(range(1, 14)),) * players
        assert (state.points, state.pot) == ((19,) * players, players)

    @pytest.mark.parametrize("players", [1, 5])
    def test_no_other_number_can_play(self, players):
        with pytest.raises(ValueError, match="players must be a whole number from 2 to 4"):
            all_in(players=players)

    def test_change_is_made_freely(self):
        state = all_in(ROLLED_3 + "p1 bet 3", players=3)
        assert state.points[0] == 16

    def test_the_first_seat_leads_round_1(self):
        assert (all_in().round, all_in().to_move) == (1, (0,))


class TestARound:
    def test_everyone_antes_also_when_a_pot_was_carried_over(self):
        state = all_in("p1 dice 1, p1 card 5, p2 card 6, roll 1, p1 bet 1, p2 call")
        assert (state.last_round.carried, state.pot, state.points) == (4, 6, (17, 17))

    def test_the_leader_chooses_one_two_or_three_dice(self):
        assert legal(all_in()) == "dice 1, dice 2, dice 3"
        assert "one, two or three dice" in refusal(all_in(), "p1 dice 4")
        assert refusal(all_in(), "p2 dice 1") == "That is out of turn. To move: Seat 1."
        assert "choose the dice first" in refusal(all_in(), "p1 card 1")

    def test_all_are_asked_for_a_card_at_once_and_may_answer_in_any_order(self):
        state = all_in("p1 dice 1", players=3)
        assert state.to_move == (0, 1, 2)
        assert then(state, "p3 card 2, p1 card 4") == then(state, "p1 card 4, p3 card 2")

    def test_a_card_laid_is_final(self):
        assert "out of turn" in refusal(all_in("p1 dice 1, p2 card 3"), "p2 card 4")

    def test_a_card_lies_face_down(self):
        state = all_in(ROLLED_2)
        assert [str(played) for played in state.view(1).history[1:3]] == ["p1 card ?", "p2 card 2"]
        assert (state.view(1).card, state.view(None).card) == (2, None)

    @pytest.mark.parametrize(("dice", "highest"), [(1, 6), (2, 12), (3, 13)])
    def test_the_dice_limit_the_card(self, dice, highest):
        state = all_in(f"p1 dice {dice}")
        assert [move.number for move in state.legal_moves(1)] == list(range(1, highest + 1))

    def test_a_card_that_is_too_high_or_not_in_the_deck_is_refused(self):
        assert (
            refusal(all_in("p1 dice 1"), "p1 card 7")
            == "With 1 die the card is at most 6. Legal: card 1 to 6."
        )
        assert "there is no 14" in refusal(all_in("p1 dice 3"), "p1 card 14")

    def test_a_player_with_no_card_low_enough_lays_any(self):
        assert legal(then(checked_through(5), "p2 dice 1")) == "card 6"
        assert legal(then(checked_through(6), "p1 dice 1")) == ", ".join(f"card {n}" for n in range(7, 14))

    def test_the_roll_is_a_chance_move_and_unequal_faces_are_twice_as_likely(self):
        state = all_in("p1 dice 2, p1 card 1, p2 card 1")
        odds = dict(state.chance_outcomes())
        assert state.to_move == (CHANCE,)
        assert (len(odds), odds["roll 2 6"], odds["roll 2 2"]) == (21, 2 / 36, 1 / 36)
        assert "A roll has 2 faces from 1 to 6" in refusal(state, "roll 3")
        assert "must be rolled first" in refusal(state, "p1 bet 1")

    def test_the_dice_are_rolled_in_the_open(self):
        assert all_in(ROLLED_2).view(None).roll == (3,)

    def test_a_lone_bettor_wins_even_with_a_card_above_the_roll(self):
        state = all_in(ROLLED_2 + "p1 bet 1, p2 fold")
        assert state.last_round.points == (21, 19)
        assert story(state)[1].startswith("A bluff! The 5 would not have won")

    def test_the_highest_card_that_is_not_above_the_total_wins(self):
        state = all_in("p1 dice 2, p1 card 7, p2 card 8, p3 card 9, roll 2 6, p1 bet 1, p2 call, p3 call", 3)
        assert state.last_round.points == (18, 24, 18)

    def test_a_folded_card_cannot_win(self):
        state = all_in("p1 dice 1, p1 card 1, p2 card 3, p3 card 2, roll 3, p1 bet 1, p2 fold, p3 call", 3)
        assert state.last_round.winners == (2,)

    def test_equal_cards_split_the_pot_and_the_odd_chip_stays(self):
        state = all_in("p1 dice 1, p1 card 4, p2 card 4, p3 card 5, roll 5, p1 bet 1, p2 call, p3 fold", 3)
        assert (state.last_round.points, state.last_round.carried) == ((20, 20, 19), 1)
        assert story(state) == [
            "The total was 5. The cards: A (4), B (4), C (5).",
            "A and B tied on the 4 against a total of 5, and took 2 each.",
            "1 point stays in the pot.",
        ]

    def test_the_pot_stays_if_every_card_still_in_is_above_the_total(self):
        state = all_in("p1 dice 1, p1 card 4, p2 card 5, p3 card 1, roll 2, p1 bet 1, p2 call, p3 fold", 3)
        assert (state.last_round.winners, state.last_round.carried) == ((), 5)

    def test_every_card_laid_is_shown_and_spent_folded_ones_too(self):
        state = all_in(ROLLED_2 + "p1 bet 1, p2 fold")
        assert state.view(None).history == state.history
        assert state.view(None).last_round.cards == (5, 2)
        assert "The 2 is already spent" in refusal(then(state, "p2 dice 1"), "p2 card 2")

    def test_the_lead_passes_clockwise(self):
        assert all_in(ROLLED_3 + "p1 bet 1, p2 fold, p3 fold", players=3).to_move == (1,)

    def test_a_player_with_no_points_is_out_and_neither_antes_leads_nor_lays(self):
        state = all_in(ROLLED_3 + "p1 bet 2, p2 call, p3 fold", players=3, points=3)
        assert (state.points, state.pot, state.leader, state.cap) == ((6, 0, 1), 2, 2, 4)
        assert then(state, "p3 dice 1").to_move == (0, 2)
        assert story(state)[-1] == "B ran out of points."


class TestBetting:
    def test_a_stake_leaves_out_the_ante_and_goes_into_the_pot_at_once(self):
        state = all_in(ROLLED_2 + "p1 bet 2")
        assert (state.stakes, state.level, state.pot, state.points) == ((2, 0), 2, 4, (17, 19))

    def test_the_leader_opens_and_cannot_fold_call_or_check(self):
        state = all_in(ROLLED_2)
        assert (state.to_move, legal(state)) == ((0,), "bet 1, bet 2")
        assert "must open with a bet" in refusal(state, "p1 fold")
        assert "must open with a bet" in refusal(state, "p1 call")
        assert "needs the house rule may_check" in refusal(state, "p1 check")
        assert "above the level" in refusal(state, "p1 bet 0")

    def test_a_bet_raises_the_stake_to_its_number_not_by_it(self):
        state = all_in(ROLLED_3 + "p1 bet 1, p2 bet 2, p3 call, p1 bet 3", players=3)
        assert (state.stakes, state.level) == ((3, 2, 2), 3)

    def test_a_bet_is_above_the_level(self):
        assert "above the level, which is 1" in refusal(all_in(ROLLED_2 + "p1 bet 1"), "p2 bet 1")

    def test_a_bet_is_no_more_than_the_player_can_pay(self):
        assert refusal(short_stacks(), "p2 bet 5") == "This player can stake at most 4. Legal: bet 1 to 4."

    def test_a_call_raises_the_stake_to_the_level(self):
        assert all_in(ROLLED_3 + "p1 bet 2, p2 call", players=3).stakes == (2, 2, 0)

    def test_a_folded_stake_stays_in_the_pot(self):
        assert all_in(ROLLED_2 + "p1 bet 1, p2 bet 2, p1 fold").last_round.points == (18, 22)

    def test_those_below_the_level_are_asked_again_but_not_those_who_folded(self):
        state = all_in(ROLLED_3 + "p1 bet 1, p2 fold, p3 bet 2, p1 bet 3", players=3)
        assert state.to_move == (2,)

    def test_betting_ends_when_nobody_is_left_to_ask(self):
        assert all_in(ROLLED_3 + "p1 bet 1, p2 bet 2, p3 call", players=3).round == 1
        assert all_in(ROLLED_3 + "p1 bet 1, p2 bet 2, p3 call, p1 call", players=3).round == 2

    def test_the_cap_is_the_living_players_times_the_round(self):
        assert [all_in(players=players).cap for players in (2, 3, 4)] == [2, 3, 4]
        state = then(checked_through(2), "p1 dice 1, p1 card 3, p2 card 3, roll 1")
        assert refusal(state, "p1 bet 7") == "The cap in round 3 is 6. Legal: check, bet 1 to 6."

    def test_the_cap_is_fixed_for_the_round_and_limits_each_stake_without_the_ante(self):
        state = all_in(ROLLED_3 + "p1 bet 2, p2 fold", players=3)
        assert legal(state) == "fold, call, bet 3"

    def test_only_a_player_who_cannot_pay_goes_all_in_and_may_fold_instead(self):
        assert legal(short_stacks("p2 bet 2")) == "fold, all-in"
        assert "can stake at most 1" in refusal(short_stacks("p2 bet 2"), "p3 call")
        assert "Only a player who cannot pay" in refusal(short_stacks("p2 bet 1"), "p3 all-in")

    def test_an_all_in_drops_the_level_refunds_the_bettor_and_those_below_are_still_asked(self):
        state = short_stacks("p2 bet 3, p3 all-in")
        assert (state.level, state.stakes, state.points, state.pot) == (1, (0, 1, 1), (10, 3, 0), 5)
        assert state.to_move == (0,)

    def test_there_are_no_side_pots(self):
        assert short_stacks("p2 bet 3, p3 all-in, p1 call").last_round.points == (9, 3, 6)

    def test_the_refund_goes_to_callers_and_to_an_earlier_all_in_and_does_not_reopen_raising(self):
        state = all_in(
            "p1 dice 1, p1 card 1, p2 card 6, p3 card 1, p4 card 1, roll 6,"
            "p1 bet 1, p2 call, p3 call, p4 bet 4, p1 fold, p2 call, p3 fold,"
            "p2 dice 1, p1 card 2, p2 card 2, p3 card 2, p4 card 2, roll 6",
            players=4,
            points=7,
        )
        assert state.points == (4, 15, 4, 1)
        assert then(state, "p2 bet 3, p3 call, p4 all-in").points == (4, 14, 3, 0)
        twice = then(state, "p2 bet 6, p3 all-in, p4 all-in")
        assert (twice.points, legal(twice)) == ((4, 14, 3, 0), "fold, call")

    @pytest.mark.parametrize("moves", ["p2 bet 4, p3 fold", "p2 bet 1, p3 call", "p2 bet 2, p3 all-in"])
    def test_raising_closes_once_a_last_point_is_in(self, moves):
        assert legal(short_stacks(moves)) == "fold, call"
        assert "Raising is closed" in refusal(short_stacks(moves), "p1 bet 5")

    def test_there_is_no_betting_if_the_ante_takes_a_last_point(self):
        state = all_in(ROLLED_2 + "p1 bet 1, p2 fold, p2 dice 1, p1 card 1, p2 card 3, roll 3", points=2)
        assert (state.last_round.round, state.last_round.points) == (2, (2, 2))

    def test_if_all_check_the_cards_are_shown(self):
        assert all_in(ROLLED_2 + "p1 check, p2 check", may_check=True).last_round.points == (19, 21)

    def test_after_a_bet_those_who_checked_are_asked_again_and_cannot_check(self):
        state = all_in(ROLLED_2 + "p1 check, p2 bet 1", may_check=True)
        assert legal(state) == "fold, call, bet 2"
        assert "Nobody can check once there is a bet" in refusal(state, "p1 check")

    def test_only_whoever_faces_a_bet_folds(self):
        assert "no bet to answer" in refusal(all_in(ROLLED_2 + "p1 check", may_check=True), "p2 fold")


class TestOtherRulings:
    def test_a_player_who_cannot_call_may_be_made_to_go_all_in(self):
        moves = ROLLED_2 + "p1 bet 1, p2 fold, p2 dice 1, p1 card 1, p2 card 3, roll 3, p2 bet 1, p1 bet 3"
        assert legal(all_in(moves, points=4)) == "fold, all-in"
        state = all_in(moves, points=4, must_go_all_in=True)
        assert legal(state) == "all-in"
        assert "must go all in" in refusal(state, "p2 fold")

    def test_a_player_who_can_just_call_may_still_fold(self):
        assert legal(all_in(ROLLED_2 + "p1 bet 2", points=3, must_go_all_in=True)) == "fold, call"

    def test_the_cap_can_fall_with_each_fold_and_a_level_above_it_stands(self):
        def after(moves, **rules):
            return legal(all_in(ROLLED_3 + moves, players=3, **rules))

        assert after("p1 bet 1, p2 fold") == "fold, call, bet 2, bet 3"
        assert after("p1 bet 1, p2 fold", cap_counts_folded=False) == "fold, call, bet 2"
        assert after("p1 bet 3, p2 fold", cap_counts_folded=False) == "fold, call"


class TestTheEnd:
    def test_the_game_ends_after_round_10(self):
        assert (checked_through(9).is_over, checked_through(10).is_over) == (False, True)
        assert refusal(checked_through(10), "p1 dice 1") == "The game is over."

    def test_the_game_ends_when_fewer_than_two_have_points(self):
        state = all_in(ROLLED_2 + "p1 bet 1, p2 call", points=2)
        assert (state.to_move, state.points, state.winners) == ((), (0, 4), (1,))

    def test_the_most_points_win(self):
        assert all_in(ROLLED_2 + "p1 bet 1, p2 fold", rounds=1).winners == (0,)

    def test_equal_totals_share_the_win(self):
        assert checked_through(10).winners == (0, 1)

    def test_only_those_in_the_last_round_win_even_at_0_and_the_pot_is_nobodys(self):
        state = all_in(
            "p1 dice 1, p1 card 3, p2 card 3, p3 card 1, roll 3, p1 bet 1, p2 call, p3 call,"
            "p2 dice 1, p1 card 6, p2 card 6, roll 1, p2 bet 2, p1 call",
            players=3,
            points=2,
        )
        assert (state.points, state.pot, state.winners) == ((0, 0, 0), 6, (0, 1))


class TestHouseRules:
    def test_thirteen_rounds_use_every_card(self):
        state = checked_through(13, rounds=13)
        assert (state.is_over, state.hands) == (True, ((), ()))

    def test_points_sets_what_everyone_starts_with(self):
        assert all_in(points=25).points == (24, 24)

    @pytest.mark.parametrize(("key", "low", "high"), [("rounds", 1, 13), ("points", 2, 100)])
    def test_each_has_a_range(self, key, low, high):
        for value in (low, high):
            assert all_in(**{key: value}).game.house_rules == {key: value}
        for value in (low - 1, high + 1, "3", 3.0, True):
            with pytest.raises(ValueError, match=f"{key} must be a whole number from {low} to {high}"):
                all_in(**{key: value})

    def test_may_check_is_true_or_false(self):
        with pytest.raises(ValueError, match='may_check must be true or false, not "no"'):
            all_in(may_check="no")


@pytest.mark.parametrize(
    ("moves", "caught"),
    [
        ("p1 bet 2, p2 call", [0]),
        ("p1 bet 1, p2 call", []),  # The leader had to bet that.
        ("p1 bet 1, p2 bet 2, p1 call", []),  # The raiser's card stands.
        ("p1 bet 2, p2 fold", []),
    ],
)
def test_a_bluff_is_caught_when_the_last_raiser_must_show_a_card_above_the_total(moves, caught):
    earlier, last = moves.rsplit(", p", 1)
    _, events = all_in(ROLLED_2 + earlier).step(int(last[0]) - 1, last[2:])
    assert [event.seat for event in events if event.kind == "caught"] == caught


class TestWhatIsTold:
    def test_only_a_player_who_has_lost_every_point_is_out(self):
        state = all_in(ROLLED_3 + "p1 bet 2, p2 fold, p3 call", players=3, points=3)
        assert [state.is_out(seat) for seat in range(3)] == [False, False, True]

    def test_a_bet_at_the_cap_that_a_player_cannot_pay_is_not_said_to_break_the_cap(self):
        assert short_stacks().cap == 6
        assert "cap" not in refusal(short_stacks(), "p2 bet 6")
        assert "cap" in refusal(short_stacks(), "p2 bet 7")

    def test_a_bettor_whom_nobody_calls_is_never_caught(self):
        state = all_in("p1 dice 1, p1 card 5, p2 card 2, roll 3, p1 bet 2")
        kinds = {move: {event.kind for event in state.step(1, move)[1]} for move in ("fold", "call")}
        assert {move: found & {"bluff", "caught"} for move, found in kinds.items()} == {
            "fold": {"bluff"},
            "call": {"caught"},
        }

    def test_the_sheet_has_ones_own_card_a_mark_for_anothers_and_only_the_stakes_that_were_made(self):
        columns = all_in(ROLLED_3 + "p1 bet 1, p2 fold", players=3).view(0).sheet().columns
        own, folded, hidden = columns["all-in.card"]
        assert (own, folded.code, hidden) == ("3", "all-in.folded", "?")
        assert columns["all-in.stake"] == ["1", "", ""]
