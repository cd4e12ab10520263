"""Queries that go through new results, once each, in search of suspicions."""

from datetime import date
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, delete, func, select, update

from samedeal.protocol.rooms import RoomKind
from samedeal.storage import rows
from samedeal.storage.database import upsert
from samedeal.storage.schema.community import results
from samedeal.storage.schema.oversight import screened, winning_lines
from samedeal.storage.schema.races import attempts, players, rooms, rounds


class Unscreened(NamedTuple):
    id: int
    after: int
    """The last result that has been screened."""
    attempt_id: int
    player_id: int
    program: bool
    game: str
    day: date
    closed_at: int
    cards: int
    time: int
    ranked: bool
    too_fast: bool | None
    room_id: int
    kind: RoomKind
    round_id: int | None
    round_ends_at: int | None


_AFTER = func.coalesce(select(screened.c.result_id).scalar_subquery(), 0)
_NEXT = select(results).where(results.c.id > _AFTER).order_by(results.c.id).limit(bindparam("limit")).subquery()
_UNSCREENED = (
    select(
        *_NEXT.c["id", "attempt_id", "player_id", "game", "day"],
        _AFTER.label("after"),
        players.c.program,
        *attempts.c["closed_at", "cards", "time", "ranked", "too_fast", "room_id"],
        *rooms.c["kind", "round_id"],
        rounds.c.ends_at.label("round_ends_at"),
    )
    .join_from(_NEXT, attempts, attempts.c.id == _NEXT.c.attempt_id)
    .join(rooms)
    .outerjoin(rounds)
    .join(players, players.c.id == _NEXT.c.player_id)
    .order_by(_NEXT.c.id)
)
_FIRST = select(winning_lines.c.attempt_id).filter_by(digest=bindparam("digest"))
_ATTEMPT = select(attempts.c.id).join(rooms).where(rooms.c.public_code == bindparam("code"))


def unscreened(connection: Connection, limit: int) -> list[Unscreened]:
    return rows.every(Unscreened, connection.execute(_UNSCREENED, {"limit": limit}))


def claim(connection: Connection, after: int, last: int) -> bool:
    """Take the results in that range. False if another process has."""
    if not after:
        connection.execute(upsert(connection, screened).values(id=1, result_id=0).on_conflict_do_nothing())
    return connection.execute(update(screened).filter_by(result_id=after).values(result_id=last)).rowcount > 0


def first_with(connection: Connection, digest: str) -> int | None:
    """The attempt that first had this line."""
    return connection.execute(_FIRST, {"digest": digest}).scalar()


def keep_line(connection: Connection, digest: str, attempt_id: int, expires_at: int) -> None:
    connection.execute(winning_lines.insert(), {"digest": digest, "attempt_id": attempt_id, "expires_at": expires_at})


def forget_lines(connection: Connection, expired_by: int) -> None:
    connection.execute(delete(winning_lines).where(winning_lines.c.expires_at < expired_by))


def attempt_in(connection: Connection, public_code: str | None, player_id: int) -> int | None:
    return connection.execute(_ATTEMPT.where(attempts.c.player_id == player_id), {"code": public_code}).scalar()
