"""Queries on strangers' agreements to chat freely."""

from sqlalchemy import Connection, bindparam, delete, select

from samedeal.kinds import POLICIES
from samedeal.storage.database import upsert
from samedeal.storage.races.rooms import RoomRow
from samedeal.storage.schema.civility import chat_agreements
from samedeal.storage.schema.races import rooms

_FIRST_KIND = select(rooms.c.kind).where(rooms.c.id == bindparam("series"))
_AGREED = select(chat_agreements.c.player_id).where(chat_agreements.c.room_id == bindparam("series"))


def of_series(connection: Connection, room: RoomRow) -> frozenset[int] | None:
    """Who has agreed, or None if the series is not one of strangers. Its first room decides that."""
    series = {"series": room.series}
    first_kind = connection.execute(_FIRST_KIND, series).scalar_one() if room.series_id else room.kind
    return frozenset(connection.scalars(_AGREED, series)) if POLICIES[first_kind].strangers else None


def add(connection: Connection, room: RoomRow, player_id: int) -> None:
    agreement = upsert(connection, chat_agreements).values(room_id=room.series, player_id=player_id)
    connection.execute(agreement.on_conflict_do_nothing())


def remove(connection: Connection, room: RoomRow, player_id: int) -> None:
    connection.execute(delete(chat_agreements).filter_by(room_id=room.series, player_id=player_id))


def of_player(connection: Connection, player_id: int) -> list[str]:
    """The code of each series' first room."""
    agreed = select(rooms.c.code).join(chat_agreements).where(chat_agreements.c.player_id == player_id)
    return list(connection.scalars(agreed.order_by(rooms.c.id)))
