"""Queries on the queue for quick matches. Each socket that waits has a ticket of its own."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import NamedTuple

from sqlalchemy import Connection, delete, func, insert, select, update

from samedeal.storage import rows
from samedeal.storage.drivers.locks import Lock
from samedeal.storage.schema.races import players, tickets
from samedeal.storage.upserts import Merge

_STORED = tickets.c.keys()
_RENEW = Merge(tickets, lambda new: {"seen_at": new.seen_at})
_TICKETS = select(tickets, players.c.program).join(players, players.c.id == tickets.c.player_id)


@dataclass(slots=True)
class Ticket:
    id: int
    player_id: int
    game: str
    rating: int
    since: int
    seen_at: int
    room_id: int | None
    program: bool = False
    """As the player's account now is."""

    @property
    def line(self) -> "Line":
        return Line(self.game, self.program)


class Line(NamedTuple):
    """Those who can be matched with each other."""

    game: str
    programs: bool


def _lock(connection: Connection) -> None:
    """One process at a time works on the queue. SQLite has only one writer anyway."""
    if connection.dialect.name == "postgresql":
        connection.execute(select(func.pg_advisory_xact_lock(Lock.QUICK_MATCH.value)))


def add(connection: Connection, now: int, player_id: int, game: str, rating: int, room_id: int | None) -> Ticket:
    new = insert(tickets).values(player_id=player_id, game=game, rating=rating, since=now, seen_at=now, room_id=room_id)
    ticket_id = connection.scalars(new.returning(tickets.c.id)).one()
    return rows.one(Ticket, connection.execute(_TICKETS.where(tickets.c.id == ticket_id)))


def remove(connection: Connection, now: int, ticket_id: int) -> None:
    _lock(connection)
    connection.execute(delete(tickets).filter_by(id=ticket_id))


def renew(connection: Connection, now: int, waiting: Collection[Ticket], stale_before: int) -> None:
    """Vouch for these tickets, which brings back any that had lapsed, and drop those that nobody has vouched for."""
    _lock(connection)
    _RENEW(connection, [{name: getattr(each, name) for name in _STORED} | {"seen_at": now} for each in waiting])
    connection.execute(delete(tickets).where(tickets.c.seen_at < stale_before))


def queue(connection: Connection) -> list[Ticket]:
    """Oldest first."""
    return rows.every(Ticket, connection.execute(_TICKETS.order_by(tickets.c.since, tickets.c.id)))


def assign(connection: Connection, player_ids: Collection[int], room_id: int) -> None:
    """Every ticket of these players leads to that room, so that nobody is matched twice at once."""
    connection.execute(update(tickets).where(tickets.c.player_id.in_(player_ids)).values(room_id=room_id))


def unassign(connection: Connection, now: int, ticket_id: int) -> None:
    _lock(connection)
    connection.execute(update(tickets).filter_by(id=ticket_id).values(room_id=None))
