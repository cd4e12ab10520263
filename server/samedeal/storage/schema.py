"""Every table, for migrations and copies."""

from samedeal.storage.tables import metadata

__all__ = ["metadata"]
