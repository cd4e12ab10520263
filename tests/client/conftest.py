from contextlib import AsyncExitStack

import pytest

from samedeal_client import Client
from tests.client.relay import Relay


@pytest.fixture
async def connect(lite):
    """Opens clients, by default straight to the server, and closes them at the end."""
    async with AsyncExitStack() as stack:

        async def open_client(name=None, url=lite.url, **options):
            return await stack.enter_async_context(Client(url, name, **options))

        yield open_client


@pytest.fixture
async def relay(lite):
    async with Relay(lite.ports[0]) as line:
        yield line
