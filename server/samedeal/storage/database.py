"""Transactions. Each is a plain function of a connection, so that one piece of code serves both databases."""

import asyncio
import logging
from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Concatenate, Literal, ParamSpec, TypeVar

from sqlalchemy import Connection, Engine, Table, event
from sqlalchemy.dialects import postgresql, sqlite

from samedeal import work
from samedeal.clock import Clock
from samedeal.protocol.errors import Refused

P = ParamSpec("P")
T = TypeVar("T")
Lane = Literal["read", "heavy", "write", "urgent"]
FINISH_SECONDS = 1
"""Cutting a query short costs its connection, so one whose asker has gone gets this long to end."""
log = logging.getLogger(__name__)


class Outage(Exception):
    """The database cannot be used just now. The message is the driver's, and holds no data."""


class Unusable(Exception):
    """The database answers, but this process must leave it alone."""


@event.listens_for(Engine, "before_cursor_execute")
def _charge_statement(*_: object) -> None:
    work.charge(work.STATEMENT)


class Database(ABC):
    """While the database is down, full or locked, every transaction is refused as `unavailable`."""

    def __init__(self, clock: Clock, *, writers: int) -> None:
        self.clock = clock
        # Writes wait here rather than in the driver, so that moves never queue behind a crowd of them.
        self._writers = asyncio.Semaphore(writers)
        self._heavy = asyncio.Lock()
        self.under_way = 0
        """How many transactions have begun and not yet ended."""

    async def read(self, query: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Run `query(connection, ...)` on one snapshot."""
        return await self._read("read", lambda connection: query(connection, *args, **kwargs))

    async def read_heavily(
        self, query: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """The same for whole runs. These take turns on a connection of their own, so no other read waits for them."""
        async with self._heavy:
            return await self._read("heavy", lambda connection: query(connection, *args, **kwargs))

    async def _read(self, lane: Lane, query: Callable[[Connection], T]) -> T:
        reading = asyncio.create_task(self._try(lane, query))
        try:
            await asyncio.wait([reading])
        except asyncio.CancelledError:
            try:
                await asyncio.wait_for(reading, FINISH_SECONDS)
            except Exception as unwanted:
                unwanted.__traceback__ = unwanted.__context__ = None  # cycles, which would keep all the asker held
            raise
        return reading.result()

    async def write(self, change: Callable[Concatenate[Connection, int, P], T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Run `change(connection, now, ...)` and commit, or roll back if it raises."""

        def job(connection: Connection) -> T:
            connection.info["clock"] = self.clock
            return change(connection, self.clock.now(), *args, **kwargs)

        async with self._writers:
            return await self._try("write", job)

    async def write_urgently(self, change: Callable[[Connection], T]) -> T:
        """Run ahead of waiting writes, committing each statement by itself. For the journal."""
        return await self._try("urgent", change)

    async def _try(self, lane: Lane, job: Callable[[Connection], T]) -> T:
        self.under_way += 1
        try:
            return await self._run(lane, job)
        except Outage as outage:
            log.warning("database unavailable", extra={"cause": str(outage)})
            raise Refused("unavailable", "the server cannot reach its storage just now: try again shortly") from outage
        finally:
            self.under_way -= 1

    @abstractmethod
    async def _run(self, lane: Lane, work: Callable[[Connection], T]) -> T:
        """Raises `Outage`."""

    @abstractmethod
    async def migrate(self) -> None:
        """Bring the schema up to date, once, however many processes start together."""

    @abstractmethod
    async def close(self) -> None: ...


def clock_of(connection: Connection) -> Clock:
    """Inside a write: the clock that gave `now`, which knows where days begin."""
    clock: Clock = connection.info["clock"]
    return clock


def upsert(connection: Connection, table: Table) -> sqlite.Insert | postgresql.Insert:
    """An INSERT that has `on_conflict_do_nothing` and `on_conflict_do_update`."""
    return sqlite.insert(table) if connection.dialect.name == "sqlite" else postgresql.insert(table)
