"""Every table, for migrations and copies."""

from samedeal.storage import community_tables
from samedeal.storage.tables import metadata

__all__ = ["community_tables", "metadata"]
