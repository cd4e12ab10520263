"""Names, groups, and what is kept up to date from attempts so that boards and profiles need not read them all."""

from sqlalchemy import BigInteger, Boolean, Column, Date, Double, ForeignKey, Index, Integer, Table, Text

from samedeal.storage.schema.races import Id, Instant, attempts, metadata, partial_index

reserved_names = Table(
    "reserved_names",
    metadata,
    Column("skeleton", Text, primary_key=True),  # what a registered name looks like
    Column("player_id", Id, ForeignKey("players.id"), nullable=False, index=True),
)

# What was decided about a person's attempt when its room closed.
results = Table(
    "results",
    metadata,
    Column("id", Id, primary_key=True),  # the order in which each player's results took effect
    Column("attempt_id", Id, ForeignKey("attempts.id"), nullable=False, unique=True),
    Column("player_id", Id, ForeignKey("players.id"), nullable=False),
    Column("game", Text, nullable=False),
    Column("day", Date, nullable=False),  # when it began, in the time zone of that time
    Column("win_time", Integer),  # only for a deal that was won, and played from its first move
    Column("allowance", BigInteger),  # the rival whose allowance this win used: 0 for all newcomers
    Column("established", Boolean, nullable=False),
    Column("sigma_before", Double),
    Column("sigma_after", Double),
    Column("voided_at", Instant),
    Index(None, "player_id", "id"),
    sqlite_autoincrement=True,
)
_whose = results.c.player_id, results.c.game
partial_index("ix_results_win_time", *_whose, results.c.win_time, where=results.c.win_time.is_not(None))
partial_index("ix_results_allowance", *_whose, results.c.day, where=results.c.allowance.is_not(None))
partial_index("ix_results_rated", *_whose, results.c.id, where=results.c.sigma_after.is_not(None))
partial_index(
    "ix_attempts_of_day",
    attempts.c.game,
    attempts.c.day,
    attempts.c.cards,
    attempts.c.time,
    where=attempts.c.day.is_not(None),
)

# The sum of a player's results in one game.
careers = Table(
    "careers",
    metadata,
    Column("player_id", Id, ForeignKey("players.id"), primary_key=True),
    Column("game", Text, primary_key=True),
    Column("played", Integer, nullable=False),
    Column("won", Integer, nullable=False),
    Column("timed_wins", Integer, nullable=False),
    Column("best_time", Integer),
    Column("win_streak", Integer, nullable=False),
    Column("best_win_streak", Integer, nullable=False),
    Column("last_daily", Date),
    Column("daily_streak", Integer, nullable=False),
    Column("best_daily_streak", Integer, nullable=False),
    Column("races", Integer, nullable=False),
    Column("first_race_at", Instant),
    Column("rating", Integer),
    Column("sigma", Double),
    sqlite_with_rowid=False,
)

# How the player with the lower id has fared against the other, in every game.
meetings = Table(
    "meetings",
    metadata,
    Column("player_id", Id, ForeignKey("players.id"), primary_key=True),
    Column("rival_id", Id, ForeignKey("players.id"), primary_key=True),
    Column("ahead", Integer, nullable=False),
    Column("behind", Integer, nullable=False),
    Column("tied", Integer, nullable=False),
    sqlite_with_rowid=False,
)

board_rows = Table(
    "board_rows",
    metadata,
    Column("player_id", Id, ForeignKey("players.id"), primary_key=True),
    Column("board", Text, primary_key=True),  # kind, game and period, so that nothing is ever reset
    Column("score", BigInteger, nullable=False),  # lower is better on every board
    Column("group_score", BigInteger, nullable=False),  # the same, but among friends every win counts
    Column("code", Text),
    Column("provisional", Boolean),
    Index(None, "board", "score", "player_id"),
    sqlite_with_rowid=False,
)

# How many rows of a daily's board lie in each range of scores, so that a rank is a short sum and a short count.
board_bands = Table(
    "board_bands",
    metadata,
    Column("board", Text, primary_key=True),
    Column("band", BigInteger, primary_key=True),  # the lowest score of the range
    Column("size", Integer, nullable=False),
    sqlite_with_rowid=False,
)

groups = Table(
    "groups",
    metadata,
    Column("id", Id, primary_key=True),
    Column("name", Text, nullable=False),
    Column("owner_id", Id, ForeignKey("players.id"), nullable=False),
    Column("invite", Text, nullable=False, unique=True),
    Column("changed_at", Instant, nullable=False, index=True),
    sqlite_autoincrement=True,
)

members = Table(
    "members",
    metadata,
    Column("id", Id, primary_key=True),
    Column("group_id", Id, ForeignKey("groups.id"), nullable=False),
    Column("player_id", Id, ForeignKey("players.id"), nullable=False, index=True),
    Index(None, "group_id", "player_id", unique=True),
    sqlite_autoincrement=True,
)

# Removed members, for whom the present link no longer works.
group_removals = Table(
    "group_removals",
    metadata,
    Column("group_id", Id, ForeignKey("groups.id"), primary_key=True),
    Column("player_id", Id, ForeignKey("players.id"), primary_key=True),
)

# Players whose careers and board rows are out of date. A new id tells whoever is counting to begin again.
recounts = Table(
    "recounts",
    metadata,
    Column("id", Id, primary_key=True),
    Column("player_id", Id, ForeignKey("players.id"), nullable=False, unique=True),
    sqlite_autoincrement=True,
)

# Points that have yet to be added to the ratings shown in a range of a player's results.
rating_shifts = Table(
    "rating_shifts",
    metadata,
    Column("id", Id, primary_key=True),
    Column("player_id", Id, ForeignKey("players.id"), nullable=False),
    Column("game", Text, nullable=False),
    Column("after_id", BigInteger, nullable=False),
    Column("last_id", BigInteger, nullable=False),
    Column("points", Integer, nullable=False),
    sqlite_autoincrement=True,
)

# Seats to look at, because their player has been deleted. No foreign key: a seat's moves are removed after the seat.
erasures = Table(
    "erasures",
    metadata,
    Column("id", Id, primary_key=True),
    Column("attempt_id", BigInteger, nullable=False),
    Column("due_at", Instant, nullable=False),
)
