"""Whatever people do with a few browsers, each has exactly their own results, on exactly their own devices.

A model keeps its own account of who is who, from nothing but the steps that are taken.
"""

import random
from collections import Counter
from dataclasses import dataclass, field
from datetime import date, timedelta

import pytest

from bluffhouse.server.actions import devices, history, my_tables, profiles, seats, tables
from bluffhouse.server.actions.services import Caller
from bluffhouse.server.profiles.streaks import PuzzleAnswer
from bluffhouse.server.storage import histories, results
from bluffhouse.server.tables.denied import Denied
from tests.server.club import ANYONE

BROWSERS = 5


@dataclass(eq=False)
class Human:
    results: list = field(default_factory=list)  # (table, number, the seat's name, won, is rated, rival)
    days: dict = field(default_factory=dict)  # Whether the first answer was right.
    recovery: tuple = None  # The code, and the device that made it.
    joined_into: "Human" = None

    @property
    def today(self):
        return self.joined_into.today if self.joined_into else self


@dataclass(eq=False)
class Seat:
    table: str
    name: str
    human: Human | None


@dataclass(eq=False)
class Browser:
    device: object = None
    human: Human | None = None
    told: str | None = None
    tokens: dict = field(default_factory=dict)  # Every token that it has ever had, with its seat.
    lent: set = field(default_factory=set)  # The seats of others, and of guests, that it was meant to have.
    loose: set = field(default_factory=set)  # Those that it had when its profile was deleted.


class World:
    def __init__(self, club, seed):
        self.club, self.random = club, random.Random(seed)
        self.browsers, self.tables, self.done = [Browser() for _ in range(BROWSERS)], {}, Counter()

    def browser(self):
        """Any browser, with a profile."""
        browser = self.random.choice(self.browsers)
        if browser.human is None:
            browser.device, browser.human, browser.told = self.club.newcomer(), Human(), None
        return browser

    def devices_of(self, human):
        return [each for each in self.browsers if each.human is human]

    def seats(self):
        return [seat for pair in self.tables.values() for seat in pair]

    def name_opened(self, token, table):
        try:
            frame = self.club(tables.read_table, Caller(token=token), table)
        except Denied:
            return None
        return next(each["name"] for each in frame["players"] if each["id"] == frame["me"])

    def holder(self, seat):
        """A browser and its token for a seat, which it gets back from the server if it has to."""
        for browser in self.random.sample(self.browsers, BROWSERS):
            if browser.human and self.random.random() < 0.5:
                for token in self.club(my_tables.get_tokens, browser.device, seat.table)["tokens"]:
                    name = self.name_opened(token, seat.table)
                    browser.tokens[token] = next(
                        each for each in self.tables[seat.table] if each.name == name
                    )
            for token, held in browser.tokens.items():
                if held is seat and self.name_opened(token, seat.table):
                    return browser, Caller(token=token)
        return None, None

    def start_game(self):
        made = self.club(tables.create_table, ANYONE, "all-in", ["open", "open"])
        pair = self.tables[made["id"]] = []
        for name in ("North", "South"):
            browser, is_guest = self.browser(), self.random.random() < 0.25
            beside = [token for token, seat in browser.tokens.items() if seat in pair]
            who = {"device": browser.device, "guest": is_guest, "beside": beside}
            token = self.club(seats.sit_down, ANYONE, made["id"], name, made["invite"], **who)["token"]
            is_guest = is_guest or any(each.human is browser.human for each in pair)
            pair.append(seat := Seat(made["id"], name, None if is_guest else browser.human))
            browser.tokens[token] = seat
            browser.lent |= {seat} if is_guest else set()
        return True

    def end_game_or_play_again(self):
        if not self.tables:
            return False
        loser, winner = self.random.sample(self.random.choice(list(self.tables.values())[-4:]), 2)
        (_, caller), (_, other) = self.holder(loser), self.holder(winner)
        frame = self.club(tables.read_table, ANYONE, loser.table)
        if frame["status"] == "over" and caller and other:
            for each in (caller, other):
                self.club(seats.change_own_seat, each, loser.table, ready=True)
        elif frame["status"] == "playing" and caller:
            self.club(seats.change_own_seat, caller, loser.table, resigned=True)
            had_help = any(each["had_help"] for each in frame["players"]) or winner.human is loser.human
            for seat, rival in ((loser, winner), (winner, loser)):
                is_rated = not frame["unrated"] and not (seat is winner and had_help)
                if seat.human:
                    result = seat.table, frame["games"], seat.name, seat is winner, is_rated, rival.human
                    seat.human.results.append(result)
            return True
        return False

    def move_seat(self):
        seat = self.random.choice(self.seats()[-8:] or [None])
        _, caller = self.holder(seat) if seat else (None, None)
        if caller:
            code = self.club(seats.offer_handover, caller, seat.table, self.random.random() < 0.5)["code"]
            browser = self.browser()
            token = self.club(seats.accept_handover, seat.table, code, device=browser.device)["token"]
            assert self.name_opened(token, seat.table) == seat.name
            browser.tokens[token] = seat
            browser.lent.add(seat)
        return bool(caller)

    def answer_puzzle(self):
        browser, day = self.browser(), date(2026, 1, 1) + timedelta(self.random.randrange(6))
        answer = PuzzleAnswer("gambler", str(day), self.done.total(), self.random.random() < 0.8)
        self.club.server.database.run(histories.add_answer, browser.device.profile, answer)
        browser.human.days.setdefault(day, (answer.answered_at, answer.is_right))
        return True

    def link(self, joins=False):
        source, browser = self.browser(), self.random.choice(self.browsers)
        human, old, kind = source.human, browser.human, self.random.choice(["link", "recovery"])
        if kind == "recovery" and human.recovery is None:
            human.recovery = self.club(devices.make_code, source.device, kind)["code"], source.device
        code = (
            human.recovery[0]
            if kind == "recovery"
            else self.club(devices.make_code, source.device, kind)["code"]
        )
        if joins and old not in (None, human) and len(self.devices_of(old)) > 1:
            with pytest.raises(Denied, match="other device"):
                self.club(devices.sign_in, ANYONE, code, "Browser", browser.device, joins)
            return False
        own = browser.device if old else None
        browser.device = self.club(devices.sign_in, ANYONE, code, "Browser", own, joins)
        browser.human, browser.told = human, None
        if old in (None, human):
            return not joins
        if not joins:
            browser.lent = {seat for seat in browser.lent if seat.human is not old}
            return True
        old.joined_into = human
        human.results += old.results
        human.days = {
            day: min(each.days[day] for each in (old, human) if day in each.days)
            for day in old.days | human.days
        }
        for seat in self.seats():
            seat.human = human if seat.human is old else seat.human
        return True

    def join(self):
        return self.link(joins=True)

    def revoke(self):
        browser = self.browser()
        others = [each for each in self.devices_of(browser.human) if each is not browser]
        for other in others[:1]:
            self.club(devices.revoke_device, browser.device, other.device.id)
            if browser.human.recovery and browser.human.recovery[1] == other.device:
                with pytest.raises(Denied):
                    self.club(devices.check_code, ANYONE, browser.human.recovery[0], None)
                browser.human.recovery = None
            browser.lent |= {seat for seat in other.lent if seat.human is None}
            other.human, other.told, other.lent = None, "revoked", set()
        return bool(others)

    def delete(self):
        human = (browser := self.browser()).human
        self.club(profiles.delete_profile, browser.device)
        theirs = {seat for seat in self.seats() if seat.human is human}
        for seat in theirs:
            seat.human = None
        for each in self.devices_of(human):  # Its games in play go on, as a guest's.
            each.human, each.told = None, "deleted"
            each.lent, each.loose = set(), each.loose | each.lent | theirs
        return True

    def restart(self):
        self.club.restart()
        return True

    def check(self, browser):
        secrets = [browser.device.secret] if browser.device else []
        assert self.club(profiles.find_device, secrets) == (browser.device if browser.human else None)
        told = [each.reason for each in self.club(profiles.find_former_devices, secrets)]
        assert told == ([browser.told] if browser.told else [])
        allowed = browser.lent | {seat for seat in self.seats() if seat.human and seat.human is browser.human}
        forbidden = set(self.seats()) - allowed - browser.loose
        assert not [
            seat
            for token, seat in browser.tokens.items()
            if seat in forbidden and self.name_opened(token, seat.table)
        ]
        if browser.human:
            listed = {each["id"] for each in self.club(my_tables.list_tables, browser.device, 99)["tables"]}
            own = {seat.table for seat in self.seats() if seat.human is browser.human}
            assert own <= listed <= {seat.table for seat in allowed}
            self.check_history(browser.device, browser.human)

    def check_history(self, device, human):
        found = [each["outcome"] for each in self.club(history.list_results, device)["entries"]]
        seen = [
            (it.table, it.number, it.players[it.seat].name, it.players[it.seat].won, not it.unrated)
            for it in found
        ]
        assert sorted(seen) == sorted(each[:5] for each in human.results)
        overview = self.club(profiles.read_overview, device)
        assert sum(each.games for each in overview["ratings"].values()) == sum(
            each[4] for each in human.results
        )
        against = Counter(
            (each[5].today, each[3]) for each in human.results if each[5] and each[5].today is not human
        )
        scores = [
            (against[friend, True], against[friend, False]) for friend in {friend for friend, _ in against}
        ]
        assert sorted((each.wins, each.losses) for each in overview["scores"]) == sorted(scores)
        solved = "".join(
            "x" if human.days.get(date(2026, 1, 1 + n), (0, False))[1] else " " for n in range(6)
        )
        assert [each.longest for each in overview["streaks"].values()] == [max(map(len, solved.split(" ")))][
            : len(human.days)
        ]

        database = self.club.server.database
        afresh = database.run(histories.read, device.profile)
        assert afresh.totals() == database.run(histories.totals, device.profile)
        assert afresh.results == database.run(results.read_all, device.profile)


# Each round takes these steps, in a random order. Some turn out to be impossible at the time.
ROUND = Counter(
    start_game=4,
    end_game_or_play_again=8,
    move_seat=2,
    answer_puzzle=2,
    link=3,
    join=3,
    revoke=3,
    delete=1,
    restart=1,
)


def wander(club, seed, rounds):
    """Give how often each kind of step was taken."""
    world = World(club, seed)
    for _ in range(rounds):
        for step in world.random.sample(list(ROUND.elements()), ROUND.total()):
            world.done[step] += getattr(world, step)()
            for browser in world.browsers:
                world.check(browser)
    return world.done
