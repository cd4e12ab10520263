"""The seats that a player can go back to."""

from typing import NamedTuple

from sqlalchemy import Connection, bindparam, select

from samedeal.protocol.rooms import RoomKind
from samedeal.storage import rows
from samedeal.storage.schema.races import attempts, rooms


class OpenSeat(NamedTuple):
    code: str
    kind: RoomKind
    game: str
    starts_at: int | None
    dealt: bool


_OF_PLAYER = (
    select(*rooms.c["code", "kind", "game", "starts_at"], attempts.c.dealt)
    .join_from(attempts, rooms, attempts.c.room_id == rooms.c.id)
    .where(attempts.c.player_id == bindparam("player_id"), attempts.c.closed_at.is_(None), attempts.c.ending.is_(None))
    .order_by(rooms.c.starts_at.is_(None), attempts.c.id.desc())
)


def of_player(connection: Connection, player_id: int) -> list[OpenSeat]:
    """Races before lobbies, and the newest of each first."""
    return rows.every(OpenSeat, connection.execute(_OF_PLAYER, {"player_id": player_id}))
