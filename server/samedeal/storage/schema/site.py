"""What belongs to the site as a whole."""

from sqlalchemy import Column, SmallInteger, Table, Text

from samedeal.storage.schema.races import metadata

# At most one row, written when the site first starts as a private one. It signs members' passes.
site_secret = Table(
    "site_secret",
    metadata,
    Column("id", SmallInteger, primary_key=True, autoincrement=False),
    Column("secret", Text, nullable=False),
)
