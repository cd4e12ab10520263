"""Runs one transaction on the site's database."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import Concatenate

from sqlalchemy import URL, Connection

from samedeal.cli.failure import check_exists, configuration, explaining
from samedeal.clock import Clock
from samedeal.settings import Settings
from samedeal.storage.database import Database, P, T
from samedeal.storage.drivers.connect import connect
from samedeal.storage.schema.migrate import check_current
from samedeal.storage.timekeeping import Timekeeper


def transact(change: Callable[Concatenate[Connection, int, P], T], *args: P.args, **kwargs: P.kwargs) -> T:
    settings, url = configuration()

    async def commit() -> T:
        async with opened(url, settings) as database:
            await Timekeeper(database).set_clock()
            return await database.write(change, *args, **kwargs)

    with explaining(url):
        return asyncio.run(commit())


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
