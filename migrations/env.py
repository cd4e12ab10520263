"""Alembic's entry point. The server passes its own connection; the `alembic` command opens the SQLite file."""

from alembic import context
from sqlalchemy import Connection, create_engine

from samedeal.settings import Settings
from samedeal.storage.schema import metadata


def migrate(connection: Connection) -> None:
    context.configure(connection=connection, target_metadata=metadata, render_as_batch=True)
    with context.begin_transaction():
        context.run_migrations()


if given := context.config.attributes.get("connection"):
    migrate(given)
else:
    with create_engine(Settings().database_url).begin() as opened:
        migrate(opened)
