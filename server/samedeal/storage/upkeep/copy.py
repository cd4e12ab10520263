"""Moves a site from SQLite into PostgreSQL."""

from sqlalchemy import (
    JSON,
    URL,
    Connection,
    NullPool,
    Table,
    Text,
    create_engine,
    delete,
    func,
    select,
    text,
    type_coerce,
)
from sqlalchemy.util import await_only

from samedeal.storage.database import Unusable
from samedeal.storage.drivers.postgres import run_exclusively
from samedeal.storage.schema import metadata
from samedeal.storage.schema.civility import name_screening
from samedeal.storage.schema.migrate import upgrade
from samedeal.storage.schema.races import deal_pool, server_time
from samedeal.storage.schema.site import site_secret


async def copy_site(source_url: URL, target_url: URL) -> dict[str, int]:
    """In one transaction, from a source that nothing is writing to. Returns the rows copied, by table."""
    with create_engine(source_url, poolclass=NullPool, hide_parameters=True).connect() as source:
        return await run_exclusively(target_url, lambda target: _copy(source, target))


def _copy(source: Connection, target: Connection) -> dict[str, int]:
    upgrade(target)
    for table in deal_pool, server_time, site_secret, name_screening:  # all that a server leaves where nobody played
        target.execute(delete(table))
    if any(target.execute(select(table).limit(1)).first() for table in metadata.sorted_tables):
        raise Unusable("it already holds a site: copy into an empty database")
    return {table.name: _copy_table(source, target, table) for table in metadata.sorted_tables}


def _copy_table(source: Connection, target: Connection, table: Table) -> int:
    columns = [type_coerce(column, Text) if isinstance(column.type, JSON) else column for column in table.c]
    rows = source.execute(select(*columns), execution_options={"yield_per": 10_000})
    driver = target.connection.driver_connection
    assert driver
    status = await_only(driver.copy_records_to_table(table.name, records=map(tuple, rows), columns=table.c.keys()))
    if (key := table.autoincrement_column) is not None:
        # The ids of deleted rows stay used up.
        used = source.scalar(text("SELECT seq FROM sqlite_sequence WHERE name = :table"), {"table": table.name})
        if last := used or source.scalar(select(func.max(key))):
            target.execute(select(func.setval(func.pg_get_serial_sequence(table.name, key.name), last)))
    return int(status.removeprefix("COPY "))
