"""Every table, and the migrations that make them."""

from samedeal.storage.schema import community
from samedeal.storage.schema.races import metadata

__all__ = ["community", "metadata"]
