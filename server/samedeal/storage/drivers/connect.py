"""From a URL to a database."""

from pathlib import Path

from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

from samedeal.clock import Clock
from samedeal.storage.database import Database
from samedeal.storage.drivers.libpq import BadParameter, connection_arguments


class BadDatabaseUrl(ValueError):
    pass


def parse_url(address: str | URL) -> URL:
    """The URL with the driver `sqlite` or `postgresql`. An error never quotes it, since it can hold a password."""
    try:
        url = make_url(address)
    except (ArgumentError, ValueError):
        raise BadDatabaseUrl("it is not a URL such as sqlite:///samedeal.db or postgresql://user@host/name") from None
    backend = url.get_backend_name().lower()
    if backend in ("postgresql", "postgres"):
        if "@" in f"{url.host}{url.database}":
            raise BadDatabaseUrl("write an @ in the password as %40")
        try:
            connection_arguments(url)
        except BadParameter as error:
            raise BadDatabaseUrl(error) from None
        return url.set(drivername="postgresql")
    if backend != "sqlite":
        raise BadDatabaseUrl(f"{backend} is not supported: use sqlite or postgresql")
    if url.host or url.username or url.database in (None, "", ":memory:"):
        raise BadDatabaseUrl("SQLite needs a file, as in sqlite:///samedeal.db or sqlite:////absolute/samedeal.db")
    return url.set(drivername="sqlite")


def describe(url: URL) -> str:
    """Which database it is, with no password."""
    if url.drivername == "sqlite":
        return str(file_of(url))
    return URL.create(url.drivername, url.username, None, url.host, url.port, url.database).render_as_string()


def file_of(url: URL) -> Path:
    return Path(url.database or "").resolve()


def connect(address: str | URL, clock: Clock) -> Database:
    """Nothing is opened until the first transaction."""
    url = parse_url(address)
    # Each driver is imported only where it is used, for a quicker start.
    if url.drivername == "postgresql":
        from samedeal.storage.drivers.postgres import Postgres

        return Postgres(url, clock)
    from samedeal.storage.drivers.sqlite import SQLite

    return SQLite(url, clock)
