import pytest
from playwright.sync_api import expect, sync_playwright

from bluffhouse import bots
from tests.live import Live
from tests.web.device import Device, launch

expect.set_options(timeout=30_000)


@pytest.fixture(scope="session")
def compiled_solver():
    """The servers' solvers then read the cache, and no page waits for the compiler."""
    bots.load("expert").warm_up()


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture(scope="module")
def live(tmp_path_factory):
    """One server for many tests, so that its solver starts once. A test that changes it takes `serve`."""
    server = Live(tmp_path_factory.mktemp("web") / "tables.db")
    yield server
    server.stop()


@pytest.fixture
def device(browser, live):
    """Makes browsers that share nothing. None may throw an error or break the security policy."""
    made = []

    def make(server=live, **options):
        made.append(Device(browser, server, seed=len(made), **options))
        return made[-1]

    yield make
    for each in made:
        each.context.close()
    assert [error for each in made for error in each.errors] == []
