"""Keeps a process that has no bus from sharing its database. A claim ends with its process, even by kill -9."""

import logging
import sqlite3
from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager, closing
from pathlib import Path
from typing import Any

from sqlalchemy import URL

from samedeal.background import Background
from samedeal.storage.database import Outage, Unusable
from samedeal.storage.drivers.connect import file_of
from samedeal.storage.drivers.locks import Lock

WAIT_SECONDS = 2
"""For a process that is on its way out."""
RENEW_SECONDS = 2
# PostgreSQL lets go within half a minute when the claimant's whole machine vanishes.
_KEEPALIVE = {"tcp_keepalives_idle": "10", "tcp_keepalives_interval": "2"}
log = logging.getLogger(__name__)


class Claimed(Unusable):
    pass


def claim(url: URL, *, alone: bool) -> AbstractAsyncContextManager[None]:
    """Any number of processes may share a database, unless one of them must be `alone`. Raises `Claimed`."""
    return _claim_file(file_of(url), alone) if url.drivername == "sqlite" else _claim_postgres(url, alone)


@asynccontextmanager
async def _claim_file(database: Path, alone: bool) -> AsyncIterator[None]:
    # An open transaction on an empty database is a shared or exclusive file lock that works on every system.
    with closing(sqlite3.connect(f"{database}-lock", timeout=WAIT_SECONDS, isolation_level=None)) as lock:
        try:
            lock.execute("PRAGMA journal_mode = MEMORY")
            lock.execute("BEGIN EXCLUSIVE" if alone else "BEGIN")
            lock.execute("SELECT count(*) FROM sqlite_master")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise Claimed("a server is running on it") from None
            raise
        yield


@asynccontextmanager
async def _claim_postgres(url: URL, alone: bool) -> AsyncIterator[None]:
    from samedeal.storage.drivers.postgres import ANSWER_SECONDS, LOCK_TIMEOUT, check_sessions, open_connection, outages

    async def lock() -> Any:
        with outages():
            connection = await open_connection(url, _KEEPALIVE | {"lock_timeout": f"{WAIT_SECONDS}s"}, ANSWER_SECONDS)
            try:
                await connection.execute(f"SELECT pg_advisory_lock{'' if alone else '_shared'}({Lock.CLAIM})")
            except BaseException as error:
                connection.terminate()
                if getattr(error, "sqlstate", None) == LOCK_TIMEOUT:
                    raise Claimed("a server is running on it") from None
                raise
        return connection

    await check_sessions(url)
    held = await lock()

    async def renew() -> None:
        nonlocal held
        try:
            held = await lock() if held.is_closed() else held
        except Claimed:
            log.error("another server took the database during an outage, and the two share no bus")
        except Outage:
            pass  # every transaction reports it

    background = Background()
    background.every(RENEW_SECONDS, renew)
    try:
        yield
    finally:
        await background.stop()
        held.terminate()
