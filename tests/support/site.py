"""Servers in the test's own process, sharing a database and a clock that the test moves."""

import asyncio
import socket
from contextlib import AsyncExitStack
from datetime import UTC, datetime

from samedeal.app import Node
from samedeal.clock import SECOND, Clock
from samedeal.deal import Deal
from samedeal.settings import Settings
from samedeal.storage.races import pool
from tests.support.deals import winnable
from tests.support.servers import free_port
from tests.support.wire import Guest

START = datetime(2027, 3, 10, 12, tzinfo=UTC)


class StillClock(Clock):
    def __init__(self, zone, start=START):
        super().__init__(zone)
        self.set(start)

    def set(self, moment):
        self.instant = int(moment.timestamp() * SECOND)

    def now(self):
        return self.instant

    def reach(self, instant):
        """Only the test moves it."""


def one_at_a_time(sweep):
    """So that `advance` never returns while the node's own timer is halfway through the same work."""
    lock = asyncio.Lock()

    async def alone():
        async with lock:
            await sweep()

    return alone


class Site:
    """Keywords are settings. Unless they say otherwise there are no rate limits, deal pool or rule on pace."""

    def __init__(self, database_url, *, nodes=1, clock=None, **settings):
        lenient = {"deal_pool": 0, "rate_limits": False, "fair_play": False}
        self.settings = Settings(database_url=database_url, **lenient | settings)
        self.clock = clock or StillClock(self.settings.time_zone)
        self.ports = [free_port() for _ in range(nodes)]
        self.urls = [f"http://127.0.0.1:{port}" for port in self.ports]
        self.url = self.urls[0]
        self.nodes = []
        self._stack = AsyncExitStack()

    async def __aenter__(self):
        self.nodes = [Node(self.settings, self.clock) for _ in self.ports]
        for node, port in zip(self.nodes, self.ports, strict=True):
            node.sweeps = [one_at_a_time(sweep) for sweep in node.sweeps]
            await self._stack.enter_async_context(node.serving(socket.create_server(("127.0.0.1", port))))
        while not all(node.services.hub.bus.healthy for node in self.nodes):  # noqa: ASYNC110
            await asyncio.sleep(0.01)
        return self

    async def __aexit__(self, *_):
        await self._stack.aclose()

    async def restart(self):
        await self.__aexit__()
        await self.__aenter__()

    @property
    def database(self):
        return self.nodes[0].services.database

    async def guest(self, name="Ann", *, token=None, node=0, **fields):
        guest = await Guest.arrive(self.urls[node], name, token=token, **fields)
        self._stack.push_async_callback(guest.close)
        return guest

    async def guests(self, *names):
        """Spread over the nodes in turn."""
        return [await self.guest(name, node=index % len(self.nodes)) for index, name in enumerate(names)]

    async def advance(self, seconds=0):
        """Move the clock, and have every node do what is then due rather than wait for its timers."""
        self.clock.instant += round(seconds * SECOND)
        for node in self.nodes:
            for sweep in (*node.sweeps, node.services.hub.tick):
                await sweep()

    async def until(self, guest, kind, where=lambda _: True, *, step=0.5, **fields):
        """Let time pass, `step` seconds at a go, until the guest hears such a message."""
        hearing = asyncio.ensure_future(guest.expect(kind, where, **fields))
        while not hearing.done():
            await self.advance(step)
            await asyncio.wait([hearing], timeout=0.05)
        return hearing.result()

    async def hang_up(self, guest):
        """Close a socket, and wait until the server has seen it go."""
        connected = sum(len(node.listener.sockets) for node in self.nodes)
        await guest.close()
        while sum(len(node.listener.sockets) for node in self.nodes) >= connected:  # noqa: ASYNC110
            await asyncio.sleep(0.005)
        await asyncio.sleep(0)

    async def stock(self, game="klondike-1", skip=0):
        """Make the next secret deal of a game a known one. Returns the line that wins it."""
        seed, line = winnable(game, skip)
        await self.database.write(pool.add, game, Deal(seed, proven=True, grade="medium"))
        return line
