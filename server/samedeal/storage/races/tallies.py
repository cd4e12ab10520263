"""A series' score. Its closed rematches are summed as they close, so reading it takes two rooms and a row a player."""

from collections.abc import Collection
from typing import Any

from sqlalchemy import (
    ColumnElement,
    Connection,
    Integer,
    bindparam,
    cast,
    delete,
    func,
    literal_column,
    select,
    union_all,
)

from samedeal.protocol.base import Level
from samedeal.protocol.rooms import Tally
from samedeal.storage import rows
from samedeal.storage.races.seats import NAMED, Sitter
from samedeal.storage.schema.races import attempts, players, rooms, tallies
from samedeal.storage.upserts import Merge

_WHO = (
    func.coalesce(attempts.c.player_id, -attempts.c.stand_in).label("sitter"),
    func.coalesce(attempts.c.bot, literal_column("''")).label("bot"),
)
_SUMS = (
    select(*_WHO, func.count().filter(attempts.c.series_point).label("firsts"))
    .add_columns(func.min(attempts.c.id).label("first_seat"))
    .where(attempts.c.ghost_of.is_(None))
    .group_by(*(column.element for column in _WHO))
)
_BY_SERIES = _SUMS.add_columns(rooms.c.series_id).join_from(rooms, attempts).group_by(rooms.c.series_id)
_OF_ROOM = _BY_SERIES.where(rooms.c.id == bindparam("room_id"))
_ADD_UP = Merge(tallies, lambda new: {"firsts": tallies.c.firsts + new.firsts})

_SERIES: ColumnElement[int] = bindparam("series")
_newest = select(rooms.c.id, rooms.c.closed_at).where(rooms.c.series_id == _SERIES).order_by(rooms.c.number.desc())
_last = _newest.limit(1).subquery()
_open = select(_last.c.id).where(_last.c.closed_at.is_(None)).scalar_subquery()
_parts = union_all(
    select(*tallies.c["sitter", "bot", "firsts", "first_seat"]).where(tallies.c.series_id == _SERIES),
    _SUMS.where(attempts.c.room_id.in_([_SERIES, _open])),
).subquery()
_FIRSTS = cast(func.sum(_parts.c.firsts), Integer).label("firsts")
_TALLY = (
    select(_parts.c.sitter, _parts.c.bot, *NAMED, _FIRSTS)
    .outerjoin_from(_parts, players, players.c.id == _parts.c.sitter)
    .group_by(_parts.c.sitter, _parts.c.bot, *NAMED)
    .order_by(_FIRSTS.desc(), func.min(_parts.c.first_seat))
)


def of_series(connection: Connection, series: int) -> list[Tally]:
    def score(sitter: int, bot: Level, firsts: int, **named: Any) -> Tally:
        who = Sitter(None, -sitter, bot, **named) if bot else Sitter(sitter, None, None, **named)
        return Tally(player=who.player, firsts=firsts)

    return rows.every(score, connection.execute(_TALLY, {"series": series}))


def add_rematch(connection: Connection, room_id: int, times: int = 1) -> None:
    """As it closes, or with -1 to take it away. The first room of a series is never in the sums."""
    sums: list[dict[str, Any]] = rows.every(dict, connection.execute(_OF_ROOM, {"room_id": room_id}))
    _ADD_UP(connection, [each | {"firsts": each["firsts"] * times} for each in sums if each["series_id"]])


def sum_again(connection: Connection, series: Collection[int]) -> None:
    """For locked series that have lost seats."""
    connection.execute(delete(tallies).where(tallies.c.series_id.in_(series)))
    closed = _BY_SERIES.where(rooms.c.series_id.in_(series), rooms.c.closed_at.is_not(None))
    _ADD_UP(connection, rows.every(dict, connection.execute(closed)))
