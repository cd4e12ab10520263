"""Every table, and the migrations that make them."""

from samedeal.storage.schema import civility, community, oversight, site
from samedeal.storage.schema.races import metadata

__all__ = ["civility", "community", "metadata", "oversight", "site"]
