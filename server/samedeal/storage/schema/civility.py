"""Who will not hear whom, and which names cannot be had."""

from sqlalchemy import BigInteger, Boolean, Column, ForeignKey, SmallInteger, Table, Text

from samedeal.storage.schema.races import Id, Instant, metadata

mutes = Table(
    "mutes",
    metadata,
    Column("player_id", Id, ForeignKey("players.id"), primary_key=True),
    Column("muted_id", Id, ForeignKey("players.id"), primary_key=True, index=True),
    Column("blocked", Boolean, nullable=False),
    Column("created_at", Instant, nullable=False),
    sqlite_with_rowid=False,
)

# Who, in a series of strangers, has agreed to more than the set phrases.
chat_agreements = Table(
    "chat_agreements",
    metadata,
    Column("room_id", Id, ForeignKey("rooms.id"), primary_key=True),  # the first of the series
    Column("player_id", Id, ForeignKey("players.id"), primary_key=True, index=True),
    sqlite_with_rowid=False,
)

# What banned players' names look like. Guests can share a name, so one skeleton may be here several times.
banned_names = Table(
    "banned_names",
    metadata,
    Column("skeleton", Text, primary_key=True),
    Column("player_id", Id, ForeignKey("players.id"), primary_key=True, index=True),
    sqlite_with_rowid=False,
)

# Players whose present name they did not choose.
given_names = Table(
    "given_names",
    metadata,
    Column("player_id", Id, ForeignKey("players.id"), primary_key=True, autoincrement=False),
    Column("withheld", Text),  # their own name, which the rules refuse; NULL if an operator gave the present one
)

# At most one row: which rules the stored names are being held to, and how far that has got.
name_screening = Table(
    "name_screening",
    metadata,
    Column("id", SmallInteger, primary_key=True, autoincrement=False),
    Column("rules", Text, nullable=False),
    Column("after_id", BigInteger),  # NULL once every player has been seen
)
