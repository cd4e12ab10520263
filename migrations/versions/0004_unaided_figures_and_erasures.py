"""Only unaided play sets times and win streaks, and deleted players leave only what others' results rest on."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"

Id = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
DELETED = "(SELECT id FROM players WHERE deleted_at IS NOT NULL)"
UNAIDED = "kind IN ('race', 'quick', 'daily') AND deal <> 'chosen' AND undo = 'fair' AND NOT hints"


def upgrade() -> None:
    _erase_the_deleted()
    _recount_careers()


def _erase_the_deleted() -> None:
    """Their rooms are only queued here. The server works through the queue as soon as it runs."""
    op.create_table(
        "erasures",
        sa.Column("id", Id, nullable=False),
        sa.Column("attempt_id", sa.BigInteger(), nullable=False),
        sa.Column("due_at", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_erasures")),
    )
    theirs = f"FROM attempts WHERE player_id IN {DELETED}"
    op.execute(f"INSERT INTO erasures (attempt_id, due_at) SELECT id, 0 {theirs} ORDER BY id")
    op.execute(f"DELETE FROM reviews WHERE attempt_id IN (SELECT id {theirs})")
    op.execute(f"DELETE FROM meetings WHERE rival_id IN {DELETED}")
    for table in "results", "meetings", "careers", "removals", "group_removals":
        op.execute(f"DELETE FROM {table} WHERE player_id IN {DELETED}")


def _recount_careers() -> None:
    op.execute(
        f"""UPDATE results SET win_time = NULL WHERE win_time IS NOT NULL
        AND attempt_id IN (SELECT attempts.id FROM attempts JOIN rooms ON rooms.id = room_id WHERE NOT ({UNAIDED}))"""
    )
    op.execute("UPDATE careers SET timed_wins = 0, best_time = NULL, win_streak = 0, best_win_streak = 0")
    # The wins that come after the same number of losses are one streak.
    op.execute(
        f"""WITH unaided AS (
            SELECT results.player_id, results.game, win_time, count(*) FILTER (WHERE cards < 52)
                OVER (PARTITION BY results.player_id, results.game ORDER BY results.id) AS losses
            FROM results JOIN attempts ON attempts.id = attempt_id JOIN rooms ON rooms.id = room_id
            WHERE voided_at IS NULL AND {UNAIDED}
        ), streaks AS (
            SELECT player_id, game, count(win_time) AS wins, min(win_time) AS best_time,
                losses = max(losses) OVER (PARTITION BY player_id, game) AS is_current
            FROM unaided GROUP BY player_id, game, losses
        ), figures AS (
            SELECT player_id, game, sum(wins) AS wins, min(best_time) AS best_time, max(wins) AS best_streak,
                max(wins) FILTER (WHERE is_current) AS streak
            FROM streaks GROUP BY player_id, game
        )
        UPDATE careers
        SET timed_wins = wins, best_time = figures.best_time, win_streak = streak, best_win_streak = best_streak
        FROM figures WHERE figures.player_id = careers.player_id AND figures.game = careers.game"""
    )
