"""Players, rooms and their moves. Instants are milliseconds since 1970, which no driver can shift by a time zone."""

from typing import Any

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    ColumnElement,
    Date,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    SmallInteger,
    Table,
    Text,
    UniqueConstraint,
    false,
)

metadata = MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_N_name)s",
        "uq": "uq_%(table_name)s_%(column_0_N_name)s",
        "ix": "ix_%(table_name)s_%(column_0_N_name)s",
        "ck": "ck_%(table_name)s_%(constraint_name)s",
    }
)
Id = BigInteger().with_variant(Integer, "sqlite")  # SQLite numbers rows only in a column spelt INTEGER
Instant = BigInteger


def partial_index(name: str, *columns: Column[Any], where: ColumnElement[bool], unique: bool = False) -> Index:
    return Index(name, *columns, unique=unique, sqlite_where=where, postgresql_where=where)


players = Table(
    "players",
    metadata,
    Column("id", Id, primary_key=True),
    Column("name", Text, nullable=False),
    Column("name_key", Text, unique=True),  # the folded name, which registering reserves
    Column("password_hash", Text),
    Column("created_at", Instant, nullable=False),
    Column("changed_at", Instant, index=True),  # tells every process to check this player's sockets again
    Column("banned_at", Instant),
    Column("deleted_at", Instant),
    Column("program", Boolean, nullable=False, server_default=false()),  # never unset
    sqlite_autoincrement=True,
)

tokens = Table(
    "tokens",
    metadata,
    Column("hash", Text, primary_key=True),
    Column("player_id", Id, ForeignKey("players.id"), nullable=False, index=True),
    Column("created_at", Instant, nullable=False),
)

rounds = Table(
    "rounds",
    metadata,
    Column("id", Id, primary_key=True),
    Column("game", Text, nullable=False),
    Column("day", Date),  # for a daily
    Column("seed", Text, nullable=False),
    Column("proven", Boolean, nullable=False),
    Column("grade", Text),
    Column("opens_at", Instant, nullable=False),
    Column("ends_at", Instant, nullable=False),  # no attempt begins after this
    Column("unsealed_at", Instant),  # its last attempt has ended too, so the seed may be shown
    UniqueConstraint("game", "day"),
    Index(None, "unsealed_at", "ends_at"),
    sqlite_autoincrement=True,
)

rooms = Table(
    "rooms",
    metadata,
    Column("id", Id, primary_key=True),
    Column("code", Text, nullable=False, unique=True),
    Column("public_code", Text, nullable=False, unique=True),  # for strangers: it replays the race, but lets nobody in
    Column("kind", Text, nullable=False),
    Column("game", Text, nullable=False),
    Column("owner_id", Id, ForeignKey("players.id")),
    Column("host_id", Id, ForeignKey("players.id")),
    Column("host_seen_at", Instant, nullable=False, server_default="0"),  # when the host last acted as one
    Column("countdown", SmallInteger, nullable=False),
    Column("time_limit", Integer, nullable=False),
    Column("undo", Text, nullable=False),
    Column("hints", Boolean, nullable=False),
    Column("deal", Text, nullable=False),
    Column("seed", Text),
    Column("deck", Text),
    Column("proven", Boolean, nullable=False, server_default=false()),
    Column("grade", Text),
    Column("day", Date),
    Column("round_id", Id, ForeignKey("rounds.id")),
    Column("series_id", Id),  # the first room of the rematches; NULL in that room itself
    Column("number", Integer, nullable=False, server_default="1"),  # within its series
    Column("version", Integer, nullable=False, server_default="0"),
    Column("changed_at", Instant, nullable=False, index=True),
    Column("dealing", Boolean, nullable=False, server_default=false()),  # it starts as soon as it has a deal
    Column("due_at", Instant),  # when the sweeper must next see to it
    Column("starts_at", Instant),
    Column("ends_at", Instant),
    Column("closed_at", Instant),
    sqlite_autoincrement=True,
)
partial_index("ix_rooms_open", rooms.c.ends_at, rooms.c.changed_at, where=rooms.c.closed_at.is_(None))
partial_index("ix_rooms_series", rooms.c.series_id, rooms.c.number, where=rooms.c.series_id.is_not(None), unique=True)
partial_index("ix_rooms_due", rooms.c.due_at, where=rooms.c.due_at.is_not(None))

# One row for each seat, from the lobby to its result.
attempts = Table(
    "attempts",
    metadata,
    Column("id", Id, primary_key=True),
    Column("room_id", Id, ForeignKey("rooms.id"), nullable=False),
    Column("player_id", Id, ForeignKey("players.id")),  # NULL for a bot or a ghost
    Column("stand_in", SmallInteger),  # 1, 2, ... among the room's bots and ghosts
    Column("bot", Text),
    Column("ghost_of", Id, ForeignKey("attempts.id")),
    Column("head_start", Integer, nullable=False, server_default="0"),  # moves already made when the clock starts
    Column("continues", Id, ForeignKey("attempts.id")),  # whose journal holds the moves before the last of those
    Column("game", Text),  # set for a daily from the start, and for every attempt when its room closes
    Column("day", Date),  # only on the one ranked attempt at a daily
    Column("ready", Boolean, nullable=False, server_default=false()),
    Column("dealt", Boolean, nullable=False, server_default=false()),  # a person who has been sent the cards
    Column("called_until", Instant),
    # What the journal comes to, copied here when the attempt ends
    Column("ending", Text),
    Column("cards", SmallInteger),
    Column("time", Integer),
    Column("moves", Integer),
    Column("too_fast", Boolean),  # NULL if its pace was not judged
    # Set when the room closes
    Column("closed_at", Instant),
    Column("rank", SmallInteger),
    Column("ranked", Boolean, nullable=False, server_default=false()),
    Column("series_point", Boolean, nullable=False, server_default=false()),
    Column("rating_before", Integer),
    Column("rating_after", Integer),
    Column("provisional", Boolean),
    UniqueConstraint("room_id", "player_id"),
    Index(None, "player_id", "closed_at", "id"),
    sqlite_autoincrement=True,
)
partial_index(
    "ix_attempts_daily",
    attempts.c.player_id,
    attempts.c.game,
    attempts.c.day,
    where=attempts.c.day.is_not(None),
    unique=True,
)
partial_index("ix_attempts_continues", attempts.c.continues, where=attempts.c.continues.is_not(None))
partial_index("ix_attempts_ghosts", attempts.c.ghost_of, where=attempts.c.ghost_of.is_not(None))

# No foreign key: checking one would lock the seat's row on every move, and an erased seat's moves outlive it a while.
journal = Table(
    "journal",
    metadata,
    Column("attempt_id", BigInteger, primary_key=True, autoincrement=False),
    Column("seq", Integer, primary_key=True, autoincrement=False),
    Column("at", Integer, nullable=False),  # milliseconds from the start
    Column("move", Text),  # NULL where the entry only ends the attempt
    Column("cards", SmallInteger, nullable=False),
    Column("buried", SmallInteger, nullable=False),
    Column("ending", Text),
    sqlite_with_rowid=False,
)

# What a series' closed rematches come to. Its first room is left out, since most rooms never get a rematch.
tallies = Table(
    "tallies",
    metadata,
    Column("series_id", BigInteger, primary_key=True, autoincrement=False),
    Column("sitter", BigInteger, primary_key=True, autoincrement=False),  # a player's id, or minus a bot's number
    Column("bot", Text, primary_key=True),  # empty for a person
    Column("firsts", Integer, nullable=False),
    Column("first_seat", BigInteger, nullable=False),
    sqlite_with_rowid=False,
)

# Closed races whose places must be worked out again. No foreign key: a room can be erased while it waits here.
rejudgings = Table(
    "rejudgings",
    metadata,
    Column("id", Id, primary_key=True),
    Column("room_id", BigInteger, nullable=False),
    sqlite_autoincrement=True,
)

removals = Table(
    "removals",
    metadata,
    Column("room_id", Id, ForeignKey("rooms.id"), primary_key=True),  # the first of the series
    Column("player_id", Id, ForeignKey("players.id"), primary_key=True),
)

deal_pool = Table(
    "deal_pool",
    metadata,
    Column("id", Id, primary_key=True),
    Column("game", Text, nullable=False, index=True),
    Column("seed", Text, nullable=False),
    Column("grade", Text),
)

tickets = Table(
    "tickets",
    metadata,
    Column("id", Id, primary_key=True),
    Column("player_id", Id, ForeignKey("players.id"), nullable=False),
    Column("game", Text, nullable=False),
    Column("rating", Integer, nullable=False),
    Column("since", Instant, nullable=False),
    Column("seen_at", Instant, nullable=False),
    Column("room_id", Id),
    sqlite_autoincrement=True,
)

reviews = Table(
    "reviews",
    metadata,
    Column("attempt_id", Id, ForeignKey("attempts.id"), primary_key=True),
    Column("finding", JSON, nullable=False),
)

# At most one row: the server's time, and what the clock that it follows said at the same moment.
server_time = Table(
    "server_time",
    metadata,
    Column("id", SmallInteger, primary_key=True, autoincrement=False),
    Column("instant", Instant, nullable=False),
    Column("source", Instant, nullable=False),
)
