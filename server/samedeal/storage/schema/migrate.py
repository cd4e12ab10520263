"""Runs the Alembic migrations."""

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection

from samedeal.resources import MIGRATIONS
from samedeal.storage.database import Unusable


def alembic_config(connection: Connection) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    return config


def upgrade(connection: Connection) -> bool:
    """Apply what is missing, inside the caller's transaction. Returns whether anything was."""
    if _is_current(connection):
        return False
    command.upgrade(alembic_config(connection), "head")
    return True


def check_current(connection: Connection) -> None:
    """For commands, which must not change the schema under a server that is running."""
    if not _is_current(connection):
        raise Unusable("it is empty, or older than this version of Samedeal: run `samedeal serve` on it once")


def _is_current(connection: Connection) -> bool:
    scripts = ScriptDirectory.from_config(alembic_config(connection))
    current = MigrationContext.configure(connection).get_current_revision()
    if current and current not in {script.revision for script in scripts.walk_revisions()}:
        raise Unusable(f"it is at revision {current}, newer than this version of Samedeal: upgrade Samedeal")
    return current == scripts.get_current_head()
