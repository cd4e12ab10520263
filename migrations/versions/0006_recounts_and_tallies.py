"""Long histories are recounted from a queue, and a series keeps its tally."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"

Id = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    _recounts()
    _tallies()


def _recounts() -> None:
    op.create_index(op.f("ix_results_player_id_id"), "results", ["player_id", "id"])
    op.create_table(
        "recounts",
        sa.Column("id", Id, nullable=False),
        sa.Column("player_id", Id, nullable=False),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name=op.f("fk_recounts_player_id")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_recounts")),
        sa.UniqueConstraint("player_id", name=op.f("uq_recounts_player_id")),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "rating_shifts",
        sa.Column("id", Id, nullable=False),
        sa.Column("player_id", Id, nullable=False),
        sa.Column("game", sa.Text(), nullable=False),
        sa.Column("after_id", sa.BigInteger(), nullable=False),
        sa.Column("last_id", sa.BigInteger(), nullable=False),
        sa.Column("points", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name=op.f("fk_rating_shifts_player_id")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_rating_shifts")),
        sqlite_autoincrement=True,
    )


def _tallies() -> None:
    op.create_table(
        "tallies",
        sa.Column("series_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("sitter", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("bot", sa.Text(), nullable=False),
        sa.Column("firsts", sa.Integer(), nullable=False),
        sa.Column("first_seat", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("series_id", "sitter", "bot", name=op.f("pk_tallies")),
        sqlite_with_rowid=False,
    )
    op.execute(
        """INSERT INTO tallies (series_id, sitter, bot, firsts, first_seat)
        SELECT series_id, coalesce(player_id, -stand_in), coalesce(bot, ''),
            count(*) FILTER (WHERE series_point), min(attempts.id)
        FROM rooms JOIN attempts ON rooms.id = room_id
        WHERE series_id IS NOT NULL AND rooms.closed_at IS NOT NULL AND ghost_of IS NULL GROUP BY 1, 2, 3"""
    )
