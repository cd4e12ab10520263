"""Queries on finished races."""

from typing import Any

from sqlalchemy import Connection, select

from samedeal.storage.database import upsert
from samedeal.storage.races import seats
from samedeal.storage.schema.community import board_rows
from samedeal.storage.schema.races import attempts, reviews


def best_on_board(connection: Connection, board: str, count: int, *, also: int | None) -> list[tuple[int, str]]:
    """The score and the race of the top rows, and of one player's."""
    rows = select(board_rows.c.score, board_rows.c.code).where(board_rows.c.board == board)
    top = connection.execute(rows.order_by(board_rows.c.score, board_rows.c.player_id).limit(count)).all()
    own = connection.execute(rows.where(board_rows.c.player_id == also)).all()
    return list(dict.fromkeys((row.score, row.code) for row in (*top, *own)))


def ghost_rooms(connection: Connection, limit: int, *, attempt_id: int | None, player_id: int | None) -> list[int]:
    """The latest finished races against one run, or against any run of one player."""
    original = attempts.alias("original")
    whose = original.c.id == attempt_id if attempt_id else original.c.player_id == player_id
    raced = select(attempts.c.room_id).join(original, original.c.id == attempts.c.ghost_of)
    finished = raced.where(whose, attempts.c.closed_at.is_not(None))
    return list(connection.scalars(finished.order_by(attempts.c.closed_at.desc()).limit(limit)))


def cached_review(connection: Connection, attempt_id: int) -> dict[str, Any] | None:
    return connection.scalars(select(reviews.c.finding).where(reviews.c.attempt_id == attempt_id)).first()


def cache_review(connection: Connection, now: int, attempt_id: int, finding: dict[str, Any]) -> None:
    seats.hold(connection, attempt_id)
    row = {"attempt_id": attempt_id, "finding": finding}
    connection.execute(upsert(connection, reviews).values(row).on_conflict_do_nothing())
