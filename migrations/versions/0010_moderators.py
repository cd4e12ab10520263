"""Moderators, reports and suspicions, and a log of what was done."""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"

Id = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    _moderators()
    _cases()
    _screening()


def _player(table: str, column: str) -> sa.ForeignKeyConstraint:
    return sa.ForeignKeyConstraint([column], ["players.id"], name=op.f(f"fk_{table}_{column}"))


def _index(table: str, *columns: str) -> None:
    for column in columns:
        op.create_index(op.f(f"ix_{table}_{column}"), table, [column])


def _moderators() -> None:
    op.create_table(
        "moderators",
        sa.Column("player_id", Id, autoincrement=False, nullable=False),
        _player("moderators", "player_id"),
        sa.PrimaryKeyConstraint("player_id", name=op.f("pk_moderators")),
    )
    op.create_table(
        "moderation_log",
        sa.Column("id", Id, nullable=False),
        sa.Column("at", sa.BigInteger(), nullable=False),
        sa.Column("moderator_id", Id),
        sa.Column("deed", sa.Text(), nullable=False),
        sa.Column("player_id", Id, nullable=False),
        sa.Column("old_name", sa.Text()),
        sa.Column("new_name", sa.Text()),
        sa.Column("code", sa.Text()),
        sa.Column("case_kind", sa.Text()),
        _player("moderation_log", "moderator_id"),
        _player("moderation_log", "player_id"),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_moderation_log")),
        sqlite_autoincrement=True,
    )
    _index("moderation_log", "player_id")


def _cases() -> None:
    op.create_table(
        "cases",
        sa.Column("id", Id, nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("player_id", Id, nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("reporter_id", Id),
        sa.Column("note", sa.Text()),
        sa.Column("said_at", sa.BigInteger()),
        sa.Column("attempt_id", sa.BigInteger()),
        sa.Column("original_id", sa.BigInteger()),
        sa.Column("obvious", sa.Boolean(), nullable=True),
        sa.Column("field_time", sa.Integer()),
        sa.Column("opened_at", sa.BigInteger(), nullable=False),
        sa.Column("changed_at", sa.BigInteger(), nullable=False),
        sa.Column("closed_at", sa.BigInteger()),
        sa.Column("expires_at", sa.BigInteger()),
        _player("cases", "player_id"),
        _player("cases", "reporter_id"),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_cases")),
        sqlite_autoincrement=True,
    )
    _index("cases", "player_id", "reporter_id", "changed_at", "expires_at")
    is_open = sa.text("closed_at IS NULL")
    op.create_index("ix_cases_open", "cases", ["id", "player_id"], sqlite_where=is_open, postgresql_where=is_open)
    op.create_table(
        "evidence",
        sa.Column("case_id", Id, nullable=False),
        sa.Column("position", sa.SmallInteger(), autoincrement=False, nullable=False),
        sa.Column("player_id", Id, nullable=False),
        sa.Column("at", sa.BigInteger(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["case_id"], ["cases.id"], name=op.f("fk_evidence_case_id"), ondelete="CASCADE"),
        _player("evidence", "player_id"),
        sa.PrimaryKeyConstraint("case_id", "position", name=op.f("pk_evidence")),
    )
    _index("evidence", "player_id")


def _screening() -> None:
    op.create_table(
        "winning_lines",
        sa.Column("digest", sa.Text(), nullable=False),
        sa.Column("attempt_id", sa.BigInteger(), nullable=False),
        sa.Column("expires_at", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("digest", name=op.f("pk_winning_lines")),
    )
    _index("winning_lines", "expires_at")
    op.create_table(
        "screened",
        sa.Column("id", sa.SmallInteger(), autoincrement=False, nullable=False),
        sa.Column("result_id", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_screened")),
    )
    # Suspicions begin with the next result.
    op.execute("INSERT INTO screened (id, result_id) SELECT 1, id FROM results ORDER BY id DESC LIMIT 1")
