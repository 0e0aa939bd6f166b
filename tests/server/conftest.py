import asyncio

import pytest

from tests.server.club import Club


@pytest.fixture
def club(db):
    with asyncio.Runner() as runner:
        yield (club := Club(db, runner))
        runner.run(club.server.close())
