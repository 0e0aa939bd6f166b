"""The parts of one server process, which every route and chore is given."""

from bluffhouse.server.audience import Audience
from bluffhouse.server.clerk import Clerk
from bluffhouse.server.database import connect
from bluffhouse.server.house import House
from bluffhouse.server.limits import Limits
from bluffhouse.server.network import Network
from bluffhouse.server.settings import Settings
from bluffhouse.server.store import Store
from bluffhouse.server.thinking import Thinker


class Services:
    def __init__(self, settings: Settings, network: Network) -> None:
        self.settings, self.network = settings, network
        self.limits = Limits(settings.allowance)
        self.clerk = Clerk(Store(connect(settings.db)))
        self.now = self.clerk.store.uptime.now
        self.house = House(self.clerk)
        self.thinker = Thinker()
        self.audience = Audience(self.house, self.clerk, self.thinker)
