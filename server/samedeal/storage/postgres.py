"""PostgreSQL, through asyncpg."""

from collections.abc import Callable

import asyncpg  # type: ignore[import-untyped]
from sqlalchemy import URL, Connection, func, select
from sqlalchemy.exc import DataError, DBAPIError, IntegrityError, ProgrammingError
from sqlalchemy.exc import TimeoutError as PoolTimeout
from sqlalchemy.ext.asyncio import create_async_engine

from samedeal.clock import SECOND, Clock
from samedeal.storage.database import Database, Lane, Outage, T
from samedeal.storage.migrate import upgrade

CONNECTIONS = 4
"""For reading, and as many for writing. The journal has one more."""
_MIGRATION_LOCK = 0x5A3EDEA1
# A frozen process loses its transaction, and so its locks, before those who wait for them give up.
_TIMEOUTS = {"idle_in_transaction_session_timeout": "4s", "lock_timeout": "6s"}
_LANES: dict[Lane, tuple[str, int]] = {
    "read": ("REPEATABLE READ", CONNECTIONS),
    "write": ("READ COMMITTED", CONNECTIONS),
    "express": ("AUTOCOMMIT", 1),
}


class Postgres(Database):
    def __init__(self, url: URL, clock: Clock) -> None:
        super().__init__(clock, writers=CONNECTIONS)
        # asyncpg reads the plain URL itself, and so understands libpq's options such as sslmode.
        dsn = url.set(drivername="postgresql").render_as_string(hide_password=False)
        self._engines = {
            lane: create_async_engine(
                "postgresql+asyncpg://",
                async_creator=lambda: asyncpg.connect(dsn, timeout=5, command_timeout=60, server_settings=_TIMEOUTS),
                isolation_level=isolation,
                pool_size=size,
                max_overflow=0,
                hide_parameters=True,
            )
            for lane, (isolation, size) in _LANES.items()
        }

    async def _run(self, lane: Lane, work: Callable[[Connection], T]) -> T:
        try:
            return await self._transact(lane, work)
        except (IntegrityError, DataError, ProgrammingError):
            raise
        except DBAPIError as error:
            raise Outage(str(error.orig)) from error
        except (OSError, PoolTimeout, asyncpg.PostgresError, asyncpg.InterfaceError) as error:
            raise Outage(str(error) or type(error).__name__) from error

    async def _transact(self, lane: Lane, work: Callable[[Connection], T], *, retry: bool = True) -> T:
        async with self._engines[lane].connect() as connection:
            try:
                result = await connection.run_sync(work)
            except DBAPIError as error:
                # After a restart of the database every pooled connection is dead, and nothing was committed on it.
                if not (retry and error.connection_invalidated):
                    raise
            else:
                await connection.commit()
                return result
        return await self._transact(lane, work, retry=False)

    async def migrate(self) -> None:
        await self._run("write", _migrate)

    async def set_clock(self) -> None:
        def measure(connection: Connection) -> tuple[int, int]:
            before = self.clock.now()
            theirs = connection.execute(select(func.clock_timestamp())).scalar_one().timestamp() * SECOND
            after = self.clock.now()
            return after - before, round(theirs - (before + after) / 2)

        # The quickest round trip says the most.
        _, error = await self.read(lambda connection: min(measure(connection) for _ in range(5)))
        self.clock.offset += error

    async def close(self) -> None:
        for engine in self._engines.values():
            await engine.dispose()


def _migrate(connection: Connection) -> None:
    for timeout in _TIMEOUTS:
        connection.execute(select(func.set_config(timeout, "0", True)))
    connection.execute(select(func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
    upgrade(connection)
