"""The server, put together."""

from fastapi import FastAPI

from bluffhouse.server.actions.services import Services
from bluffhouse.server.http.app import web_app
from bluffhouse.server.network.home_network import Network
from bluffhouse.server.process import background
from bluffhouse.server.settings import Settings


def create_app(settings: Settings, network: Network) -> FastAPI:
    """Open the database, and make the app with its background jobs. `http.webserver` can then run it."""
    return web_app(Services(settings, network), background.running)
