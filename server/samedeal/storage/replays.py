"""Queries on finished races."""

from datetime import date
from typing import Any

from sqlalchemy import Connection, func, select

from samedeal.storage.database import upsert
from samedeal.storage.tables import attempts, reviews


def daily_rooms(connection: Connection, game: str, day: date, *, best: int, also: int | None) -> list[int]:
    """The rooms of a daily's best attempts, and of one player's."""
    of_day = select(attempts.c.room_id).where(attempts.c.game == game, attempts.c.day == day, attempts.c.ranked)
    found = list(connection.scalars(of_day.order_by(attempts.c.cards.desc(), attempts.c.time).limit(best)))
    own = connection.scalar(of_day.where(attempts.c.player_id == also)) if also else None
    return [*found, own] if own and own not in found else found


def count_ahead(connection: Connection, game: str, day: date, cards: int, time: int) -> int:
    """How many attempts at a daily did better."""
    better = (attempts.c.cards > cards) | ((attempts.c.cards == cards) & (attempts.c.time < time))
    query = select(func.count()).where(attempts.c.game == game, attempts.c.day == day, attempts.c.ranked, better)
    return connection.scalars(query).one()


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
    row = {"attempt_id": attempt_id, "finding": finding}
    connection.execute(upsert(connection, reviews).values(row).on_conflict_do_nothing())
