"""The real `samedeal serve`, as a host runs it: alone on SQLite, or with two workers on PostgreSQL and Redis."""

import itertools
from contextlib import AsyncExitStack, asynccontextmanager
from datetime import UTC, datetime

import psutil
from sqlalchemy import insert

from samedeal.storage.schema.races import deal_pool
from tests.faults.crowd import until
from tests.faults.ledger import open_database
from tests.support.deals import winnable
from tests.support.servers import Samedeal
from tests.support.wire import Guest


class Deployment:
    def __init__(self, server, database, stack):
        self.server = server
        self.database = database
        self._stack = stack
        supervisor = psutil.Process(server.process.pid)
        self.workers = [child for child in supervisor.children() if self._ports(child, "LISTEN")] or [supervisor]
        self._turns = itertools.cycle(self.workers)
        self._deals = itertools.count()

    async def visitor(self):
        """On each worker in turn. The others are paused meanwhile, since any of them may accept a connection."""
        worker = next(self._turns)
        others = [each for each in self.workers if each is not worker]
        for other in others:
            other.suspend()
        try:
            guest = await Guest.connect(self.server.url)
        finally:
            for other in others:
                other.resume()
        self._stack.push_async_callback(guest.close)
        assert guest.connection.local_address in [each.raddr for each in self._ports(worker, "ESTABLISHED")]
        return guest

    async def guests(self, *names):
        guests = [await self.visitor() for _ in names]
        for guest, name in zip(guests, names, strict=True):
            await guest.ask("hello", name=name)
        return guests

    async def stock(self, game):
        """Make the next secret deal a known one. Returns the line that wins it."""
        seed, line = winnable(game, next(self._deals))
        await self.execute(insert(deal_pool).values(game=game, seed=seed, grade="medium"))
        return line

    async def execute(self, statement):
        await self.database.write(lambda connection, now: connection.execute(statement).close())

    def _ports(self, process, status):
        return [
            each for each in process.net_connections() if (each.laddr.port, each.status) == (self.server.port, status)
        ]


@asynccontextmanager
async def deploy(database_url, redis_url=None, **settings):
    arguments = ("--workers", "2") if redis_url else ()
    settings |= {"redis_url": redis_url} if redis_url else {}
    at_noon = f"Etc/GMT{datetime.now(UTC).hour - 12:+}"  # so that no test meets midnight
    with Samedeal(*arguments, database_url=database_url, time_zone=at_noon, **settings) as server:
        await until(lambda: "Samedeal is at" in server.log)  # which it says once every worker serves
        async with open_database(database_url) as database, AsyncExitStack() as stack:
            deployment = Deployment(server, database, stack)
            assert len(deployment.workers) == (2 if redis_url else 1)
            yield deployment
        assert '"level": "error"' not in server.log, server.log
