"""Runs are judged on their pace, and dailies leave the Fastest boards."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"

Id = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    """The work is only queued here. The server goes through both queues as soon as it runs."""
    op.add_column("attempts", sa.Column("too_fast", sa.Boolean()))
    op.create_table(
        "rejudgings",
        sa.Column("id", Id, nullable=False),
        sa.Column("room_id", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_rejudgings")),
        sqlite_autoincrement=True,
    )
    # No run can be too fast that would be slow enough if all its moves were decisions.
    op.execute(
        """INSERT INTO rejudgings (room_id) SELECT DISTINCT room_id
        FROM attempts JOIN journal ON attempt_id = attempts.id AND seq = moves
        WHERE ranked AND moves >= 20 AND at < moves * 200 ORDER BY room_id"""
    )
    op.execute(
        """INSERT INTO recounts (player_id) SELECT DISTINCT player_id
        FROM board_rows JOIN rooms ON rooms.public_code = board_rows.code
        WHERE board LIKE 'fastest/%' AND kind = 'daily' AND player_id NOT IN (SELECT player_id FROM recounts)"""
    )
