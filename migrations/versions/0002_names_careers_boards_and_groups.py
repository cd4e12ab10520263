"""Names, careers, boards and groups."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "board_bands",
        sa.Column("board", sa.Text(), nullable=False),
        sa.Column("band", sa.BigInteger(), nullable=False),
        sa.Column("size", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("board", "band", name=op.f("pk_board_bands")),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "board_rows",
        sa.Column("player_id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False),
        sa.Column("board", sa.Text(), nullable=False),
        sa.Column("score", sa.BigInteger(), nullable=False),
        sa.Column("group_score", sa.BigInteger(), nullable=False),
        sa.Column("code", sa.Text(), nullable=True),
        sa.Column("provisional", sa.Boolean(), nullable=True),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name=op.f("fk_board_rows_player_id")),
        sa.PrimaryKeyConstraint("player_id", "board", name=op.f("pk_board_rows")),
        sqlite_with_rowid=False,
    )
    with op.batch_alter_table("board_rows", schema=None) as batch_op:
        batch_op.create_index(
            batch_op.f("ix_board_rows_board_score_player_id"), ["board", "score", "player_id"], unique=False
        )

    op.create_table(
        "careers",
        sa.Column("player_id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False),
        sa.Column("game", sa.Text(), nullable=False),
        sa.Column("played", sa.Integer(), nullable=False),
        sa.Column("won", sa.Integer(), nullable=False),
        sa.Column("timed_wins", sa.Integer(), nullable=False),
        sa.Column("best_time", sa.Integer(), nullable=True),
        sa.Column("win_streak", sa.Integer(), nullable=False),
        sa.Column("best_win_streak", sa.Integer(), nullable=False),
        sa.Column("last_daily", sa.Date(), nullable=True),
        sa.Column("daily_streak", sa.Integer(), nullable=False),
        sa.Column("best_daily_streak", sa.Integer(), nullable=False),
        sa.Column("races", sa.Integer(), nullable=False),
        sa.Column("first_race_at", sa.BigInteger(), nullable=True),
        sa.Column("rating", sa.Integer(), nullable=True),
        sa.Column("sigma", sa.Double(), nullable=True),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name=op.f("fk_careers_player_id")),
        sa.PrimaryKeyConstraint("player_id", "game", name=op.f("pk_careers")),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "groups",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("owner_id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False),
        sa.Column("invite", sa.Text(), nullable=False),
        sa.Column("changed_at", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(["owner_id"], ["players.id"], name=op.f("fk_groups_owner_id")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_groups")),
        sa.UniqueConstraint("invite", name=op.f("uq_groups_invite")),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("groups", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_groups_changed_at"), ["changed_at"], unique=False)

    op.create_table(
        "meetings",
        sa.Column("player_id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False),
        sa.Column("rival_id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False),
        sa.Column("ahead", sa.Integer(), nullable=False),
        sa.Column("behind", sa.Integer(), nullable=False),
        sa.Column("tied", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name=op.f("fk_meetings_player_id")),
        sa.ForeignKeyConstraint(["rival_id"], ["players.id"], name=op.f("fk_meetings_rival_id")),
        sa.PrimaryKeyConstraint("player_id", "rival_id", name=op.f("pk_meetings")),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "reserved_names",
        sa.Column("skeleton", sa.Text(), nullable=False),
        sa.Column("player_id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name=op.f("fk_reserved_names_player_id")),
        sa.PrimaryKeyConstraint("skeleton", name=op.f("pk_reserved_names")),
    )
    with op.batch_alter_table("reserved_names", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_reserved_names_player_id"), ["player_id"], unique=False)

    op.create_table(
        "group_removals",
        sa.Column("group_id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False),
        sa.Column("player_id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False),
        sa.ForeignKeyConstraint(["group_id"], ["groups.id"], name=op.f("fk_group_removals_group_id")),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name=op.f("fk_group_removals_player_id")),
        sa.PrimaryKeyConstraint("group_id", "player_id", name=op.f("pk_group_removals")),
    )
    op.create_table(
        "members",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False),
        sa.Column("group_id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False),
        sa.Column("player_id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False),
        sa.ForeignKeyConstraint(["group_id"], ["groups.id"], name=op.f("fk_members_group_id")),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name=op.f("fk_members_player_id")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_members")),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("members", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_members_group_id_player_id"), ["group_id", "player_id"], unique=True)
        batch_op.create_index(batch_op.f("ix_members_player_id"), ["player_id"], unique=False)

    op.create_table(
        "results",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False),
        sa.Column("attempt_id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False),
        sa.Column("player_id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False),
        sa.Column("game", sa.Text(), nullable=False),
        sa.Column("day", sa.Date(), nullable=False),
        sa.Column("win_time", sa.Integer(), nullable=True),
        sa.Column("allowance", sa.BigInteger(), nullable=True),
        sa.Column("established", sa.Boolean(), nullable=False),
        sa.Column("sigma_before", sa.Double(), nullable=True),
        sa.Column("sigma_after", sa.Double(), nullable=True),
        sa.Column("voided_at", sa.BigInteger(), nullable=True),
        sa.ForeignKeyConstraint(["attempt_id"], ["attempts.id"], name=op.f("fk_results_attempt_id")),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name=op.f("fk_results_player_id")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_results")),
        sa.UniqueConstraint("attempt_id", name=op.f("uq_results_attempt_id")),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("results", schema=None) as batch_op:
        batch_op.create_index(
            "ix_results_allowance",
            ["player_id", "game", "day"],
            unique=False,
            sqlite_where=sa.text("allowance IS NOT NULL"),
            postgresql_where=sa.text("allowance IS NOT NULL"),
        )
        batch_op.create_index(
            "ix_results_rated",
            ["player_id", "game", "id"],
            unique=False,
            sqlite_where=sa.text("sigma_after IS NOT NULL"),
            postgresql_where=sa.text("sigma_after IS NOT NULL"),
        )
        batch_op.create_index(
            "ix_results_win_time",
            ["player_id", "game", "win_time"],
            unique=False,
            sqlite_where=sa.text("win_time IS NOT NULL"),
            postgresql_where=sa.text("win_time IS NOT NULL"),
        )

    with op.batch_alter_table("attempts", schema=None) as batch_op:
        batch_op.create_index(
            "ix_attempts_of_day",
            ["game", "day", "cards", "time"],
            unique=False,
            sqlite_where=sa.text("day IS NOT NULL"),
            postgresql_where=sa.text("day IS NOT NULL"),
        )
