"""What stops a command, said in one line."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy import URL
from sqlalchemy.exc import DBAPIError

from samedeal.cli.environment import BadSetting, read_settings
from samedeal.protocol.errors import Refused
from samedeal.settings import Settings
from samedeal.storage.database import Outage, Unusable
from samedeal.storage.drivers.connect import BadDatabaseUrl, describe, file_of, parse_url


class Failure(SystemExit):
    """Python prints its line to standard error and exits with 1."""

    def __init__(self, cause: object) -> None:
        self.cause = " ".join(str(cause).split())
        super().__init__(f"samedeal: {self.cause}")


def configuration() -> tuple[Settings, URL]:
    """The settings, and their database."""
    try:
        settings = read_settings()
    except BadSetting as error:
        raise Failure(error) from None
    return settings, database_url(settings.database_url, "SAMEDEAL_DATABASE_URL")


def database_url(address: str | URL, given_as: str) -> URL:
    try:
        return parse_url(address)
    except BadDatabaseUrl as error:
        raise Failure(f"{given_as} is wrong: {error}") from None


def check_exists(url: URL) -> None:
    """A command run from the wrong folder must not make a new database there."""
    if url.drivername == "sqlite" and not file_of(url).is_file():
        raise Failure(f"there is no database {describe(url)}: check the folder, and SAMEDEAL_DATABASE_URL")


@contextmanager
def explaining(url: URL) -> Iterator[None]:
    """Turns trouble with a database into a `Failure` that names it."""
    if url.drivername == "sqlite" and not file_of(url).parent.is_dir():
        raise Failure(f"cannot use the database {describe(url)}: its folder does not exist")
    try:
        yield
    except Refused as refusal:
        if refusal.code != "unavailable":
            raise Failure(refusal) from None
        raise Failure(f"cannot use the database {describe(url)}: {refusal.__cause__}") from None
    except (Outage, Unusable, DBAPIError, sqlite3.Error) as error:
        cause = str(getattr(error, "orig", error)).partition("\n")[0]
        raise Failure(f"cannot use the database {describe(url)}: {cause}") from None
