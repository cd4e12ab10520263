"""`samedeal db`."""

from pathlib import Path
from typing import Annotated

import typer

db = typer.Typer(no_args_is_help=True, help="Back up the database, or move it to PostgreSQL.")


@db.command()
def backup(file: Annotated[Path, typer.Argument(help="A new file.")]) -> None:
    """Copy the SQLite database to a file, while the server runs."""
    from samedeal.cli.failure import Failure, check_exists, configuration, explaining
    from samedeal.storage.drivers.connect import file_of
    from samedeal.storage.upkeep.backup import back_up

    _, url = configuration()
    if url.drivername != "sqlite":
        raise Failure("this backs up SQLite: for PostgreSQL, use pg_dump")
    check_exists(url)
    if file.exists():
        raise Failure(f"{file} exists already: name a new file")
    with explaining(url):
        try:
            back_up(file_of(url), file)
        except OSError as error:
            raise Failure(f"cannot write {file}: {error.strerror}") from None
    print(f"Backed up {file_of(url)} to {file}, {file.stat().st_size:,} bytes.")


@db.command()
def copy(
    source: Annotated[str, typer.Argument(help="The SQLite file or its URL. Stop its server first.")],
    target: Annotated[str | None, typer.Argument(help="An empty database. By default, SAMEDEAL_DATABASE_URL.")] = None,
) -> None:
    """Copy a whole site from SQLite into PostgreSQL. The source stays as it is."""
    import asyncio

    from sqlalchemy import URL

    from samedeal.cli.failure import Failure, check_exists, configuration, database_url, explaining
    from samedeal.cli.transact import opened
    from samedeal.storage.drivers.claim import claim
    from samedeal.storage.drivers.connect import describe, file_of
    from samedeal.storage.upkeep.backup import check_sound
    from samedeal.storage.upkeep.copy import copy_site

    settings, configured = configuration()
    old = database_url(source if "://" in source else URL.create("sqlite", database=source), "the source")
    new = database_url(target, "the target") if target else configured
    if (old.drivername, new.drivername) != ("sqlite", "postgresql"):
        raise Failure("give a SQLite file, and then a URL such as postgresql://user@host/name")
    check_exists(old)

    async def move() -> dict[str, int]:
        with explaining(old):
            async with claim(old, alone=True), opened(old, settings):
                check_sound(file_of(old))
                with explaining(new):
                    async with claim(new, alone=True):
                        return await copy_site(old, new)

    rows = asyncio.run(move())
    print(f"Copied {rows['players']:,} players, {rows['rooms']:,} rooms and {sum(rows.values()):,} rows in all.")
    print(f"Now serve with SAMEDEAL_DATABASE_URL set to {describe(new)}")
