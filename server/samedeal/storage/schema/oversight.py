"""Moderators, what waits for them, and what they have done.

A column that names an attempt has no foreign key, because a deleted player's attempts are erased at their own pace.
"""

from sqlalchemy import BigInteger, Boolean, Column, ForeignKey, Integer, SmallInteger, Table, Text

from samedeal.storage.schema.races import Id, Instant, metadata, partial_index

moderators = Table(
    "moderators",
    metadata,
    Column("player_id", Id, ForeignKey("players.id"), primary_key=True, autoincrement=False),
)

# Reports and suspicions.
cases = Table(
    "cases",
    metadata,
    Column("id", Id, primary_key=True),
    Column("kind", Text, nullable=False),
    Column("player_id", Id, ForeignKey("players.id"), nullable=False, index=True),
    Column("name", Text, nullable=False),  # the player's, at the time
    Column("reporter_id", Id, ForeignKey("players.id"), index=True),
    Column("note", Text),
    Column("said_at", Instant),  # which message
    Column("attempt_id", BigInteger),  # which result
    Column("original_id", BigInteger),  # the attempt that it copies
    Column("obvious", Boolean),  # whether that line is one that good players find by themselves
    Column("field_time", Integer),
    Column("opened_at", Instant, nullable=False),
    Column("changed_at", Instant, nullable=False, index=True),
    Column("closed_at", Instant),
    Column("expires_at", Instant, index=True),  # a suspicion has none, so that one that is dismissed never comes back
    sqlite_autoincrement=True,
)
partial_index("ix_cases_open", cases.c.id, cases.c.player_id, where=cases.c.closed_at.is_(None))

# The only chat that is stored.
evidence = Table(
    "evidence",
    metadata,
    Column("case_id", Id, ForeignKey("cases.id", ondelete="CASCADE"), primary_key=True),
    Column("position", SmallInteger, primary_key=True, autoincrement=False),
    Column("player_id", Id, ForeignKey("players.id"), nullable=False, index=True),
    Column("at", Instant, nullable=False),
    Column("text", Text, nullable=False),
)

moderation_log = Table(
    "moderation_log",
    metadata,
    Column("id", Id, primary_key=True),
    Column("at", Instant, nullable=False),
    Column("moderator_id", Id, ForeignKey("players.id")),  # NULL for a command
    Column("deed", Text, nullable=False),
    Column("player_id", Id, ForeignKey("players.id"), nullable=False, index=True),
    Column("old_name", Text),
    Column("new_name", Text),
    Column("code", Text),  # a public one
    Column("case_kind", Text),
    sqlite_autoincrement=True,
)

# Who first won each recent deal with each line, and who first repeated an obvious line in each round.
winning_lines = Table(
    "winning_lines",
    metadata,
    Column("digest", Text, primary_key=True),  # of the round or room, and the line
    Column("attempt_id", BigInteger, nullable=False),
    Column("expires_at", Instant, nullable=False, index=True),
)

# At most one row: the last result that has been looked at for suspicions.
screened = Table(
    "screened",
    metadata,
    Column("id", SmallInteger, primary_key=True, autoincrement=False),
    Column("result_id", BigInteger, nullable=False),
)
