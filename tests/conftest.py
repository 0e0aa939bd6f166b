import pytest

from tests.live import Live


@pytest.fixture
def serve(tmp_path):
    """Starts servers, all on one database."""
    servers = []

    def start(**options):
        servers.append(Live(tmp_path / "tables.db", **options))
        return servers[-1]

    yield start
    for server in servers:
        server.stop()


@pytest.fixture
def live(serve):
    return serve()
