"""Runs the Alembic migrations."""

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection

from samedeal.resources import MIGRATIONS


class NewerDatabase(Exception):
    pass


def alembic_config(connection: Connection) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    return config


def upgrade(connection: Connection) -> bool:
    """Apply what is missing, inside the caller's transaction. Returns whether anything was."""
    config = alembic_config(connection)
    scripts = ScriptDirectory.from_config(config)
    current = MigrationContext.configure(connection).get_current_revision()
    if current == scripts.get_current_head():
        return False
    if current and current not in {script.revision for script in scripts.walk_revisions()}:
        raise NewerDatabase(f"the database is at revision {current}, newer than this version of Samedeal: upgrade it")
    command.upgrade(config, "head")
    return True
