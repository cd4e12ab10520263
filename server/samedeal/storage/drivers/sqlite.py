"""SQLite: one writing thread and a few reading ones, each running whole transactions."""

import asyncio
import sqlite3
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from contextvars import copy_context
from functools import partial
from pathlib import Path

from sqlalchemy import URL, Connection, create_engine, event
from sqlalchemy.exc import OperationalError

from samedeal.clock import Clock
from samedeal.storage.database import Database, Lane, Outage, T, Unusable
from samedeal.storage.drivers.wal import LOG_PAGES, WriteAheadLog
from samedeal.storage.schema.migrate import upgrade

OLDEST = (3, 35, 5)
"""3.35 brought RETURNING, MATERIALIZED and DROP COLUMN, and until this release the last could corrupt a file."""
READERS = 4
"""Heavy reads take one of them at most."""
_READING = ("read", "heavy")
BUSY_SECONDS = 2
QUICK_COMMIT_SECONDS = 0.004
_BEGIN = {"read": "BEGIN", "heavy": "BEGIN", "write": "BEGIN IMMEDIATE"}
"""A deferred write can fail halfway without waiting its turn."""


def _configure(driver: sqlite3.Connection, _: object) -> None:
    for pragma in "journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON", f"wal_autocheckpoint = {LOG_PAGES}":
        with closing(driver.execute(f"PRAGMA {pragma}")):
            pass


def _check_library() -> None:
    advice = "use a Python with a newer SQLite, or PostgreSQL"
    if sqlite3.sqlite_version_info < OLDEST:
        needed = ".".join(map(str, OLDEST))
        raise Unusable(f"this Python has SQLite {sqlite3.sqlite_version}, and Samedeal needs {needed}: {advice}")
    with closing(sqlite3.connect(":memory:")) as trial:
        try:
            trial.execute("SELECT json_array()")
        except sqlite3.OperationalError:  # it was optional until 3.38
            raise Unusable(f"this Python's SQLite was built without JSON, which Samedeal needs: {advice}") from None


class SQLite(Database):
    def __init__(self, url: URL, clock: Clock) -> None:
        _check_library()
        super().__init__(clock, writers=2)
        # With isolation_level None the driver begins nothing by itself, and still commits what `_BEGIN` begins.
        driver = {"timeout": BUSY_SECONDS, "isolation_level": None, "check_same_thread": False}
        self._engine = create_engine(
            url, connect_args=driver, pool_size=READERS + 1, pool_use_lifo=True, hide_parameters=True
        )
        event.listen(self._engine, "connect", _configure)
        self._writer = ThreadPoolExecutor(1, "sqlite-write")
        self._readers = ThreadPoolExecutor(READERS, "sqlite-read")
        self._writing: Connection | None = None
        self._log = WriteAheadLog(Path(url.database or "").resolve(), self._writer)

    async def _run(self, lane: Lane, work: Callable[[Connection], T]) -> T:
        transaction = partial(copy_context().run, self._transact, lane, work)
        if lane in _READING:
            job = await self._log.admit(lane, lambda: self._readers.submit(transaction))
        else:
            self._log.keep_short()
            job = self._writer.submit(transaction)
        if lane == "urgent":
            # Waiting here is cheaper than taking turns with the thread, so long as the disk is quick.
            with suppress(TimeoutError):
                return job.result(QUICK_COMMIT_SECONDS)
        return await asyncio.wrap_future(job)

    def _transact(self, lane: Lane, work: Callable[[Connection], T]) -> T:
        try:
            if lane in _READING:
                with self._engine.connect() as connection:
                    return self._commit(connection, lane, work)
            # Always the same connection, because a write by any other empties its page cache.
            self._writing = self._writing or self._engine.connect()
            return self._commit(self._writing, lane, work)
        except OperationalError as error:
            raise Outage(str(error.orig)) from error

    @staticmethod
    def _commit(connection: Connection, lane: Lane, work: Callable[[Connection], T]) -> T:
        with connection.begin():
            if lane in _BEGIN:
                connection.exec_driver_sql(_BEGIN[lane])
            return work(connection)

    async def migrate(self) -> None:
        await self._run("urgent", _migrate)

    async def close(self) -> None:
        self._log.close()
        for threads in self._readers, self._writer:
            await asyncio.to_thread(threads.shutdown)
        if self._writing:
            self._writing.close()
        self._engine.dispose()


def _migrate(connection: Connection) -> None:
    # Rebuilding a table with foreign keys on deletes its children, so they are checked afterwards instead.
    connection.exec_driver_sql("PRAGMA foreign_keys = OFF")
    connection.exec_driver_sql("BEGIN IMMEDIATE")
    if upgrade(connection) and connection.exec_driver_sql("PRAGMA foreign_key_check").first():
        raise RuntimeError("a migration broke a foreign key, so it was rolled back")
    connection.exec_driver_sql("COMMIT")
    connection.exec_driver_sql("PRAGMA foreign_keys = ON")
