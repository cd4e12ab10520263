"""Mutes and blocks, strangers' agreements to chat, and names that are banned or withheld."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"

Id = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    _chat()
    _names()


def _refers(table: str, column: str, to: str = "players.id") -> sa.ForeignKeyConstraint:
    return sa.ForeignKeyConstraint([column], [to], name=op.f(f"fk_{table}_{column}"))


def _chat() -> None:
    op.create_table(
        "mutes",
        sa.Column("player_id", Id, nullable=False),
        sa.Column("muted_id", Id, nullable=False),
        sa.Column("blocked", sa.Boolean(), nullable=False),
        sa.Column("created_at", sa.BigInteger(), nullable=False),
        _refers("mutes", "player_id"),
        _refers("mutes", "muted_id"),
        sa.PrimaryKeyConstraint("player_id", "muted_id", name=op.f("pk_mutes")),
        sqlite_with_rowid=False,
    )
    op.create_index(op.f("ix_mutes_muted_id"), "mutes", ["muted_id"])
    op.create_table(
        "chat_agreements",
        sa.Column("room_id", Id, nullable=False),
        sa.Column("player_id", Id, nullable=False),
        _refers("chat_agreements", "room_id", "rooms.id"),
        _refers("chat_agreements", "player_id"),
        sa.PrimaryKeyConstraint("room_id", "player_id", name=op.f("pk_chat_agreements")),
        sqlite_with_rowid=False,
    )
    op.create_index(op.f("ix_chat_agreements_player_id"), "chat_agreements", ["player_id"])


def _names() -> None:
    """The server fills these as it screens the stored names, which needs the host's settings."""
    op.create_table(
        "banned_names",
        sa.Column("skeleton", sa.Text(), nullable=False),
        sa.Column("player_id", Id, nullable=False),
        _refers("banned_names", "player_id"),
        sa.PrimaryKeyConstraint("skeleton", "player_id", name=op.f("pk_banned_names")),
        sqlite_with_rowid=False,
    )
    op.create_index(op.f("ix_banned_names_player_id"), "banned_names", ["player_id"])
    op.create_table(
        "given_names",
        sa.Column("player_id", Id, autoincrement=False, nullable=False),
        sa.Column("withheld", sa.Text(), nullable=True),
        _refers("given_names", "player_id"),
        sa.PrimaryKeyConstraint("player_id", name=op.f("pk_given_names")),
    )
    op.create_table(
        "name_screening",
        sa.Column("id", sa.SmallInteger(), autoincrement=False, nullable=False),
        sa.Column("rules", sa.Text(), nullable=False),
        sa.Column("after_id", sa.BigInteger(), nullable=True),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_name_screening")),
    )
