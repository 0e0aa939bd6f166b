"""The parts of one server process, which every route and job is given."""

from bluffhouse.server.http.limits import Limits
from bluffhouse.server.http.network import Network
from bluffhouse.server.live.sockets import Sockets
from bluffhouse.server.process.bot_workers import BotWorkers
from bluffhouse.server.process.recollection import Recollection
from bluffhouse.server.process.settings import Settings
from bluffhouse.server.process.trainer import Trainer
from bluffhouse.server.storage.cache import TableCache
from bluffhouse.server.storage.database import connect
from bluffhouse.server.storage.store import Store
from bluffhouse.server.storage.threads import DatabaseThreads


class Services:
    def __init__(self, settings: Settings, network: Network) -> None:
        self.settings, self.network = settings, network
        self.limits = Limits(settings.allowance)
        self.database = DatabaseThreads(Store(connect(settings.db)))
        self.now = self.database.store.uptime.now
        self.tables = TableCache(self.database)
        self.bot_workers = BotWorkers()
        self.recollection = Recollection(self.database, self.bot_workers)
        self.trainer = Trainer()
        self.sockets = Sockets(self.tables, self.database, self.bot_workers)
