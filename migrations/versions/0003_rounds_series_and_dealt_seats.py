"""Rounds, the owner of a series, seats that are dealt in, and runs that are referred to instead of copied.

Columns are added in place. Rebuilding a table on SQLite would copy every row, and forget its used-up ids.
"""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

Id = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
LONGEST_DAY = 25 * 60 * 60 * 1000
ACES_START_UP = "('auld-lang-syne', 'auld-lang-syne-classic', 'strategy-classic')"


def upgrade() -> None:
    _rounds()
    _series()
    _due()
    _seats()
    _tickets()


def _add_reference(table: str, column: str, to: str) -> None:
    kind = Id.compile(op.get_bind().dialect)
    op.execute(f"ALTER TABLE {table} ADD COLUMN {column} {kind} CONSTRAINT fk_{table}_{column} REFERENCES {to} (id)")


def _add_flag(table: str, column: str) -> None:
    op.add_column(table, sa.Column(column, sa.Boolean(), nullable=False, server_default=sa.false()))


def _index_where_set(name: str, table: str, column: str) -> None:
    where = sa.text(f"{column} IS NOT NULL")
    op.create_index(name, table, [column], sqlite_where=where, postgresql_where=where)


def _rounds() -> None:
    op.create_table(
        "rounds",
        sa.Column("id", Id, nullable=False),
        sa.Column("game", sa.Text(), nullable=False),
        sa.Column("day", sa.Date(), nullable=True),
        sa.Column("seed", sa.Text(), nullable=False),
        sa.Column("proven", sa.Boolean(), nullable=False),
        sa.Column("grade", sa.Text(), nullable=True),
        sa.Column("opens_at", sa.BigInteger(), nullable=False),
        sa.Column("ends_at", sa.BigInteger(), nullable=False),
        sa.Column("unsealed_at", sa.BigInteger(), nullable=True),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_rounds")),
        sa.UniqueConstraint("game", "day", name=op.f("uq_rounds_game_day")),
        sqlite_autoincrement=True,
    )
    op.create_index(op.f("ix_rounds_unsealed_at_ends_at"), "rounds", ["unsealed_at", "ends_at"])
    op.execute(
        f"""INSERT INTO rounds (game, day, seed, proven, grade, opens_at, ends_at, unsealed_at)
        SELECT game, day, seed, proven, grade, ends_at - {LONGEST_DAY}, ends_at, closed_at
        FROM dailies ORDER BY day, game"""
    )
    op.drop_table("dailies")
    _add_reference("rooms", "round_id", "rounds")
    op.execute(
        """UPDATE rooms SET round_id = (SELECT id FROM rounds WHERE rounds.game = rooms.game AND rounds.day = rooms.day)
        WHERE day IS NOT NULL"""
    )


def _series() -> None:
    op.execute("ALTER TABLE rooms RENAME COLUMN round TO number")
    _add_reference("rooms", "owner_id", "players")
    op.add_column("rooms", sa.Column("host_seen_at", sa.BigInteger(), nullable=False, server_default="0"))
    op.execute("UPDATE rooms SET host_id = NULL WHERE kind = 'quick'")
    op.execute("UPDATE rooms SET owner_id = host_id WHERE host_id IS NOT NULL")
    op.execute(
        """INSERT INTO removals (room_id, player_id)
        SELECT DISTINCT series_id, player_id FROM removals JOIN rooms ON rooms.id = room_id WHERE series_id IS NOT NULL
        ON CONFLICT DO NOTHING"""
    )
    op.execute("DELETE FROM removals WHERE room_id IN (SELECT id FROM rooms WHERE series_id IS NOT NULL)")
    _add_flag("attempts", "series_point")
    op.execute(
        f"""UPDATE attempts SET series_point = true
        WHERE rank = 1 AND cards > CASE WHEN game IN {ACES_START_UP} THEN 4 ELSE 0 END
        AND (SELECT count(*) FROM attempts AS other WHERE other.room_id = attempts.room_id AND ghost_of IS NULL) > 1"""
    )


def _due() -> None:
    _add_flag("rooms", "dealing")
    op.execute("UPDATE rooms SET dealing = true WHERE starts_at IS NULL AND kind = 'quick'")
    op.execute("ALTER TABLE rooms DROP COLUMN dealing_until")
    op.add_column("rooms", sa.Column("due_at", sa.BigInteger(), nullable=True))
    _index_where_set("ix_rooms_due", "rooms", "due_at")
    op.drop_index("ix_attempts_called", "attempts")
    # The sweeper looks at each of these once, and works out when it is really due.
    op.execute("UPDATE rooms SET due_at = 0 WHERE closed_at IS NULL AND (dealing OR starts_at IS NOT NULL)")


def _seats() -> None:
    _add_flag("attempts", "dealt")
    op.execute(
        """UPDATE attempts SET dealt = true
        WHERE player_id IS NOT NULL AND room_id IN (SELECT id FROM rooms WHERE starts_at IS NOT NULL)"""
    )
    _add_reference("attempts", "continues", "attempts")
    _index_where_set("ix_attempts_continues", "attempts", "continues")
    op.add_column("attempts", sa.Column("head_start", sa.Integer(), nullable=False, server_default="0"))
    # These seats' journals hold their opening moves already, so they continue nothing.
    op.execute(
        """UPDATE attempts SET head_start = (
            SELECT length(opening) - length(replace(opening, ' ', '')) + 1 FROM rooms WHERE rooms.id = room_id
        ) WHERE player_id IS NOT NULL AND room_id IN (SELECT id FROM rooms WHERE opening <> '')"""
    )
    op.execute("ALTER TABLE rooms DROP COLUMN opening")
    op.execute("DELETE FROM journal WHERE attempt_id IN (SELECT id FROM attempts WHERE ghost_of IS NOT NULL)")


def _tickets() -> None:
    """A ticket lasts five seconds, so none outlives the upgrade."""
    op.drop_table("tickets")
    op.create_table(
        "tickets",
        sa.Column("id", Id, nullable=False),
        sa.Column("player_id", Id, nullable=False),
        sa.Column("game", sa.Text(), nullable=False),
        sa.Column("rating", sa.Integer(), nullable=False),
        sa.Column("since", sa.BigInteger(), nullable=False),
        sa.Column("seen_at", sa.BigInteger(), nullable=False),
        sa.Column("room_id", Id, nullable=True),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name=op.f("fk_tickets_player_id")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_tickets")),
        sqlite_autoincrement=True,
    )
