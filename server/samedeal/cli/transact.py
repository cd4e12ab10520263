"""Runs one transaction on the site's database."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from typing import Concatenate

from sqlalchemy import URL, Connection

from samedeal.cli.failure import check_exists, configuration, explaining
from samedeal.clock import Clock
from samedeal.community import recounts
from samedeal.settings import Settings
from samedeal.storage.database import Database, P, T
from samedeal.storage.drivers.connect import connect
from samedeal.storage.schema.migrate import check_current
from samedeal.storage.timekeeping import Timekeeper


def transact(change: Callable[Concatenate[Connection, int, P], T], *args: P.args, **kwargs: P.kwargs) -> T:
    """Returns once the recounts that it queued are done too. If it is cut short, any server finishes them."""

    async def commit(database: Database) -> T:
        await Timekeeper(database).set_clock()
        result = await database.write(change, *args, **kwargs)
        await recounts.sweep(database)
        return result

    return _run(commit)


def look_up(query: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs) -> T:
    return _run(lambda database: database.read(query, *args, **kwargs))


def _run(work: Callable[[Database], Awaitable[T]]) -> T:
    settings, url = configuration()

    async def run() -> T:
        async with opened(url, settings) as database:
            return await work(database)

    with explaining(url):
        return asyncio.run(run())


@asynccontextmanager
async def opened(url: URL, settings: Settings) -> AsyncIterator[Database]:
    """A site's database, which is neither made nor migrated here."""
    check_exists(url)
    logging.getLogger("samedeal").addHandler(logging.NullHandler())  # the command says for itself why it failed
    if url.drivername == "postgresql":
        from samedeal.storage.drivers.postgres import check_sessions

        await check_sessions(url)
    database = connect(url, Clock(settings.time_zone))
    try:
        await database.read(check_current)
        yield database
    finally:
        await database.close()
