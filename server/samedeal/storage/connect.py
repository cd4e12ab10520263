"""From a URL to a database."""

from sqlalchemy import make_url
from sqlalchemy.exc import ArgumentError

from samedeal.clock import Clock
from samedeal.storage.database import Database


class BadDatabaseUrl(ValueError):
    pass


def connect(address: str, clock: Clock) -> Database:
    """Nothing is opened until the first transaction."""
    try:
        url = make_url(address)
    except (ArgumentError, ValueError):
        raise BadDatabaseUrl("it is not a URL such as sqlite:///samedeal.db or postgresql://user@host/name") from None
    # Each driver is imported only where it is used, for a quicker start.
    if url.get_backend_name() in ("postgresql", "postgres"):
        from samedeal.storage.postgres import Postgres

        return Postgres(url, clock)
    if url.get_backend_name() != "sqlite":
        raise BadDatabaseUrl(f"{url.get_backend_name()} is not supported: use sqlite or postgresql")
    if url.database in (None, "", ":memory:"):
        raise BadDatabaseUrl("SQLite needs a file, as in sqlite:///samedeal.db")
    from samedeal.storage.sqlite import SQLite

    return SQLite(url.set(drivername="sqlite"), clock)
