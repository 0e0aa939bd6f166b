"""A server's actions, called directly.

There is a real database, but no web server, and nothing happens by itself.
"""

from bluffhouse.server.actions import moves, profiles, seats, tables
from bluffhouse.server.actions.services import Caller, Services
from bluffhouse.server.network.home_network import Network
from bluffhouse.server.settings import Settings

ANYONE = Caller()


class Club:
    """`club(action, ...)` calls an action on one server's parts."""

    def __init__(self, db, runner):
        self.announced, self.db, self.runner = [], db, runner
        self.start()

    def start(self):
        wifi = Network("0.0.0.0", 1, find_addresses=lambda: ["192.168.1.2"])
        wifi.announce = lambda urls, invitation: self.announced.append(invitation)
        self.server = Services(Settings(self.db, allowance=0), wifi)

    def restart(self):
        self.runner.run(self.server.close())
        self.start()

    def __call__(self, action, *args, **kwargs):
        return self.runner.run(action(self.server, *args, **kwargs))

    def open(self, *kinds, owner=None, **settings):
        """A table of All In, with a caller for each open seat. The device `owner` takes the first."""
        made = self(tables.create_table, ANYONE, "all-in", kinds, **settings)
        self.id, self.invite = made["id"], made["invite"]
        return [self.join(f"Player {n}", device=None if n else owner) for n in range(kinds.count("open"))]

    def join(self, name, **more):
        return Caller(token=self(seats.sit_down, ANYONE, self.id, name, self.invite, **more)["token"])

    def look(self, caller=ANYONE):
        return self(tables.read_table, caller, self.id)

    def play(self, caller, move):
        return self(moves.make_move, caller, self.id, move, self.look()["turn"])

    def loaded(self):
        return self.runner.run(self.server.tables.read(self.id))

    def newcomer(self):
        """The first device of a new profile."""
        return self(profiles.create_profile, ANYONE, "Phone")
