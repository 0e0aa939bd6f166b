"""The rules of a table, with no server."""

from bluffhouse.server.tables import clocks, lobby, people, play
from bluffhouse.server.tables.loaded_table import Host


class Evening:
    """A table of All In whose time passes only when a test says so."""

    def __init__(self, seats=3, sharing=False, bots=(), rules=None, **settings):
        self.seconds, self.tokens = 1000, []
        seats = ["open"] * seats + list(bots)
        self.at = lobby.new_table("all-in", seats, rules or {}, Host(lambda: self.seconds), **settings)
        while None in (table := self.at.table).seats:
            beside = self.tokens if sharing else []
            self.tokens.append(people.join(self.at, "N", table.invite, None, False, beside))

    def set(self, by=0, **changes):
        table = self.at.table
        clocks.set_clock(
            self.at,
            self.seat(by),
            **{"clock": table.clock, "grace": table.grace, "slow": table.slow} | changes,
        )

    def seat(self, seat):
        return self.at.table.seated()[seat]

    def play(self, moves):
        for line in moves.split(", "):
            play.move(self.at, self.seat(int(line[1]) - 1), line[3:], self.at.table.turn)

    def wait(self, seconds):
        self.seconds += seconds
        clocks.replace_late_players(self.at)

    @property
    def left(self):
        return [player.deadline and player.deadline - self.seconds for player in self.at.table.seated()]

    @property
    def replaced(self):
        return [player.stand_in for player in self.at.table.seated()]
