"""Queries on the queue for quick matches."""

from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import Connection, delete, func, insert, select, update

from samedeal.storage.schema.races import tickets

_QUEUE_LOCK = 0x5A3EDEA2


class Ticket(NamedTuple):
    player_id: int
    game: str
    rating: int
    since: int
    seen_at: int
    room_id: int | None


def _lock(connection: Connection) -> None:
    """One process at a time works on the queue. SQLite has only one writer anyway."""
    if connection.dialect.name == "postgresql":
        connection.execute(select(func.pg_advisory_xact_lock(_QUEUE_LOCK)))


def add(connection: Connection, now: int, player_id: int, game: str, rating: int) -> None:
    remove(connection, now, [player_id])
    connection.execute(insert(tickets).values(player_id=player_id, game=game, rating=rating, since=now, seen_at=now))


def remove(connection: Connection, now: int, player_ids: Collection[int]) -> None:
    _lock(connection)
    connection.execute(delete(tickets).where(tickets.c.player_id.in_(player_ids)))


def renew(connection: Connection, now: int, player_ids: Collection[int], stale_before: int) -> list[Ticket]:
    """Mark these players as still waiting, drop those that no process has vouched for, and list all, oldest first."""
    _lock(connection)
    connection.execute(update(tickets).where(tickets.c.player_id.in_(player_ids)).values(seen_at=now))
    connection.execute(delete(tickets).where(tickets.c.seen_at < stale_before))
    return [Ticket._make(row) for row in connection.execute(select(tickets).order_by(tickets.c.since))]


def assign(connection: Connection, player_ids: Collection[int], room_id: int) -> None:
    connection.execute(update(tickets).where(tickets.c.player_id.in_(player_ids)).values(room_id=room_id))
