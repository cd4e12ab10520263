"""PostgreSQL, through asyncpg."""

import ssl
from collections.abc import Awaitable, Callable, Iterator
from contextlib import AsyncExitStack, contextmanager
from typing import Any

import asyncpg  # type: ignore[import-untyped]
from sqlalchemy import URL, Connection, NullPool, func, select, text
from sqlalchemy.exc import DataError, DBAPIError, IntegrityError, ProgrammingError
from sqlalchemy.exc import TimeoutError as PoolTimeout
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from samedeal.clock import Clock
from samedeal.storage.database import Database, Lane, Outage, T, Unusable
from samedeal.storage.drivers.libpq import BadParameter, connection_arguments
from samedeal.storage.drivers.locks import Lock
from samedeal.storage.schema.migrate import upgrade

CONNECTIONS = 4
"""For reading, and as many for writing. The journal and heavy reads have one more each."""
ANSWER_SECONDS = 10
"""A database that is silent for this long is taken to be down."""
FROZEN_SECONDS = 4
"""A process loses a transaction that it leaves idle for this long, and so its locks, before others give up on them."""
LOCK_TIMEOUT = "55P03"
# A process that froze while preparing a statement counts as active rather than idle, so no timeout ends it.
_END_FROZEN = text(
    "SELECT pg_terminate_backend(pid) FROM pg_stat_activity"
    " WHERE datname = current_database() AND usename = session_user AND application_name ~ '^samedeal(:|$)'"
    " AND state = 'active' AND wait_event = 'ClientRead' AND state_change < now() - make_interval(secs => :seconds)"
)
_SET = "SELECT set_config(name, value, false) FROM unnest($1::text[], $2::text[]) AS settings (name, value)"
_LANES: dict[Lane, tuple[str, int]] = {
    "read": ("REPEATABLE READ", CONNECTIONS),
    "heavy": ("REPEATABLE READ", 1),
    "write": ("READ COMMITTED", CONNECTIONS),
    "urgent": ("AUTOCOMMIT", 1),
}


class Postgres(Database):
    def __init__(self, url: URL, clock: Clock) -> None:
        super().__init__(clock, writers=CONNECTIONS)
        self._url = url
        self._engines = {
            lane: _engine(
                lambda: open_connection(url, _timeouts(FROZEN_SECONDS), ANSWER_SECONDS),
                isolation_level=isolation,
                pool_size=size,
                max_overflow=0,
                pool_timeout=ANSWER_SECONDS,
            )
            for lane, (isolation, size) in _LANES.items()
        }

    async def _run(self, lane: Lane, work: Callable[[Connection], T]) -> T:
        with outages():
            try:
                return await self._transact(lane, work)
            except DBAPIError as error:
                if getattr(error.orig, "sqlstate", None) == LOCK_TIMEOUT:
                    frozen = {"seconds": FROZEN_SECONDS}
                    await self._transact("read", lambda connection: connection.execute(_END_FROZEN, frozen))
                raise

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
        await run_exclusively(self._url, upgrade)

    async def close(self) -> None:
        for engine in self._engines.values():
            await engine.dispose()


async def run_exclusively(url: URL, work: Callable[[Connection], T]) -> T:
    """A transaction that may take any time, and runs in one process at a time. Raises `Outage`."""
    engine = _engine(lambda: open_connection(url, _timeouts(0), None, role="samedeal upkeep"), poolclass=NullPool)
    with outages():
        async with engine.begin() as connection:
            await connection.execute(select(func.pg_advisory_xact_lock(Lock.MIGRATION.value)))
            return await connection.run_sync(work)


async def open_connection(url: URL, session: dict[str, str], patience: float | None, *, role: str = "samedeal") -> Any:
    """`session` is set afterwards, because PgBouncer turns away a connection that begins with settings."""
    connection = await asyncpg.connect(**connection_arguments(url, role=role), command_timeout=patience)
    try:
        await connection.execute(_SET, list(session), list(session.values()))
    except BaseException:
        connection.terminate()
        raise
    return connection


async def check_sessions(url: URL) -> None:
    """Raises `Unusable` behind a pooler that lends one session to several clients, or moves a client between them."""

    async def session_of(connection: Any) -> int:
        async with connection.transaction():
            return int(await connection.fetchval("SELECT pg_backend_pid()"))

    # Nothing is set or prepared, since it would stay behind in other programs' sessions.
    arguments = connection_arguments(url) | {"command_timeout": ANSWER_SECONDS, "statement_cache_size": 0}
    with outages():
        async with AsyncExitStack() as stack:
            stack.callback((one := await asyncpg.connect(**arguments)).terminate)
            stack.callback((other := await asyncpg.connect(**arguments)).terminate)
            first, second, second_again, first_again = [await session_of(each) for each in (one, other, other, one)]
    if first == second or (first, second) != (first_again, second_again):
        raise Unusable(
            "it is behind a pooler in transaction mode, where locks and timeouts would pass to other clients: "
            "use session mode, or the database's direct address"
        )


@contextmanager
def outages() -> Iterator[None]:
    """Turns every error that is not the query's own fault into `Outage`."""
    try:
        yield
    except (IntegrityError, DataError, ProgrammingError):
        raise
    except (TimeoutError, PoolTimeout) as error:
        raise Outage("it does not answer") from error
    except BadParameter as error:  # a file that was there at the start
        raise Outage(error) from error
    except ssl.SSLCertVerificationError as error:
        raise Outage(
            f"its certificate is not trusted ({error.verify_message}): channel_binding=require, sslrootcert and "
            "sslmode=verify-full all check it, so use the host name in it, and its authority's file as sslrootcert"
        ) from error
    except (DBAPIError, OSError, asyncpg.PostgresError, asyncpg.InterfaceError, asyncpg.InternalClientError) as error:
        # The lines after the first can quote a row.
        raise Outage(str(getattr(error, "orig", error)).partition("\n")[0]) from error


def _timeouts(idle: float) -> dict[str, str]:
    return {"idle_in_transaction_session_timeout": f"{idle}s", "lock_timeout": f"{idle * 1.5}s"}


def _engine(opener: Callable[[], Awaitable[Any]], **options: Any) -> AsyncEngine:
    return create_async_engine("postgresql+asyncpg://", async_creator=opener, hide_parameters=True, **options)
