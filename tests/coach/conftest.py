import pytest

from tests.live import Live


@pytest.fixture(scope="module")
def live(tmp_path_factory):
    """One server for all tests of a file, since its solver takes seconds to start."""
    server = Live(tmp_path_factory.mktemp("coach") / "tables.db")
    yield server
    server.stop()
