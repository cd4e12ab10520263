import asyncio
from contextlib import ExitStack

import pytest

from tests.support.servers import Samedeal, Valkey


@pytest.fixture(scope="session")
def redis():
    """The faults run on Valkey, as the compose site does. The other tests run on Redis."""
    with Valkey() as server:
        yield server


@pytest.fixture
async def nodes():
    """`await nodes(url, url, ...)` starts a server on each database URL, all at once."""

    async def start(*database_urls, **settings):
        servers = [Samedeal(database_url=url, **{"rate_limits": "off"} | settings) for url in database_urls]
        for server in servers:
            stack.push(server.launch())
            stack.callback(server.kill)
        return [await asyncio.to_thread(server.wait_until_up) for server in servers]

    with ExitStack() as stack:
        yield start


@pytest.fixture
def database(postgres):
    """A new database, on a server that is running again afterwards whatever the test did to it."""
    yield postgres.new_database()
    if not postgres.running:
        postgres.start()


@pytest.fixture
def bus(redis):
    yield redis.new_bus()
    if not redis.running:
        redis.start()
    redis.thaw()


@pytest.fixture
async def pair(nodes, database, bus):
    return await nodes(database, database, redis_url=bus)
