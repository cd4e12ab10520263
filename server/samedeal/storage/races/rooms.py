"""Queries on rooms."""

from dataclasses import dataclass
from datetime import date
from typing import Any

from sqlalchemy import ColumnElement, Connection, Executable, bindparam, delete, exists, func, insert, select, update

from samedeal.protocol.base import Level
from samedeal.protocol.rooms import DealKind, Phase, RoomKind, Undo
from samedeal.storage.database import upsert
from samedeal.storage.schema.races import attempts, journal, removals, rooms


@dataclass(slots=True, repr=False)  # it holds a secret seed
class RoomRow:
    id: int
    code: str
    public_code: str
    kind: RoomKind
    game: str
    host_id: int | None
    countdown: int
    time_limit: int
    undo: Undo
    hints: bool
    deal: DealKind
    seed: str | None
    deck: str | None
    opening: str | None
    proven: bool
    grade: Level | None
    day: date | None
    series_id: int | None
    round: int
    version: int
    changed_at: int
    dealing_until: int | None
    starts_at: int | None
    ends_at: int | None
    closed_at: int | None

    def phase(self, now: int) -> Phase:
        if self.starts_at is None:
            return "lobby"
        if self.closed_at is not None:
            return "finished"
        return "countdown" if now < self.starts_at else "racing"

    def is_dealing(self, now: int) -> bool:
        return self.starts_at is None and now < (self.dealing_until or 0)

    @property
    def series(self) -> int:
        return self.series_id or self.id


_THIS = rooms.c.id == bindparam("room_id")
_BY_ID = select(rooms).where(_THIS)
_BY_CODE = select(rooms).where(rooms.c.code == bindparam("code"))
_BY_EITHER_CODE = select(rooms).where((rooms.c.code == bindparam("code")) | (rooms.c.public_code == bindparam("code")))
_CHANGE = update(rooms).where(_THIS).returning(*rooms.c)
_LOCK = _CHANGE.values(version=rooms.c.version + 1, changed_at=bindparam("now"))
_NEWEST = select(rooms).where(rooms.c.series_id == bindparam("series")).order_by(rooms.c.round.desc()).limit(1)
_OPEN = rooms.c.closed_at.is_(None)


def _one(connection: Connection, statement: Executable, **parameters: Any) -> RoomRow | None:
    row = connection.execute(statement, parameters).first()
    return RoomRow(*row) if row else None


def by_id(connection: Connection, room_id: int) -> RoomRow | None:
    return _one(connection, _BY_ID, room_id=room_id)


def by_code(connection: Connection, code: str, *, or_public: bool = False) -> RoomRow | None:
    return _one(connection, _BY_EITHER_CODE if or_public else _BY_CODE, code=code)


def newest_of_series(connection: Connection, room: RoomRow) -> RoomRow:
    return (room.closed_at and _one(connection, _NEWEST, series=room.series)) or room


def lock(connection: Connection, now: int, room_id: int) -> RoomRow | None:
    """Hold the room until the transaction ends, and mark it as changed."""
    return _one(connection, _LOCK, room_id=room_id, now=now)


def add(connection: Connection, now: int, **columns: Any) -> RoomRow | None:
    """None where the code is taken."""
    statement = upsert(connection, rooms).on_conflict_do_nothing(index_elements=["code"]).returning(*rooms.c)
    return _one(connection, statement, changed_at=now, **columns)


def change(connection: Connection, room: RoomRow, **columns: Any) -> RoomRow:
    """Change a locked room."""
    return RoomRow(*connection.execute(_CHANGE, {"room_id": room.id, **columns}).one())


def bar(connection: Connection, room_id: int, player_id: int) -> None:
    connection.execute(insert(removals).values(room_id=room_id, player_id=player_id))


_BARRED = select(removals.c.player_id).where(removals.c.room_id == bindparam("room_id"))


def barred(connection: Connection, room_id: int) -> list[int]:
    return list(connection.scalars(_BARRED, {"room_id": room_id}))


_CHANGED = select(rooms.c.id, rooms.c.version).where(rooms.c.changed_at > bindparam("since"))
_OVERDUE = select(rooms.c.id).where(_OPEN, rooms.c.ends_at <= bindparam("before"))
_CALLED = select(attempts.c.room_id).where(attempts.c.called_until <= bindparam("before"))
_DUE = _OVERDUE.union(_CALLED)


def changed_since(connection: Connection, since: int) -> dict[int, int]:
    """Versions, by room."""
    return {row.id: row.version for row in connection.execute(_CHANGED, {"since": since}).all()}


def due(connection: Connection, before: int) -> list[int]:
    """Open rooms in which the deadline, or a call of time, ran out by then."""
    return list(connection.scalars(_DUE, {"before": before}))


def unsettled(connection: Connection) -> list[int]:
    """Rooms in which a journal has ended and its attempt does not say so, as a crash can leave them."""
    ending = select(journal.c.ending).where(journal.c.attempt_id == attempts.c.id).order_by(journal.c.seq.desc())
    left_behind = exists().where(
        attempts.c.room_id == rooms.c.id,
        attempts.c.stand_in.is_(None),
        attempts.c.ending.is_(None),
        ending.limit(1).scalar_subquery().is_not(None),
    )
    return list(connection.scalars(select(rooms.c.id).where(_OPEN, rooms.c.ends_at > 0, left_behind)))


def delete_lobbies(connection: Connection, unchanged_since: int) -> None:
    idle: ColumnElement[bool] = _OPEN & rooms.c.ends_at.is_(None) & (rooms.c.changed_at < unchanged_since)
    ids = list(connection.scalars(select(rooms.c.id).where(idle).limit(500).with_for_update(skip_locked=True)))
    for column in (attempts.c.room_id, removals.c.room_id, rooms.c.id) if ids else ():
        connection.execute(delete(column.table).where(column.in_(ids)))


_OPEN_SEATS = (attempts.c.player_id == bindparam("player_id"), attempts.c.closed_at.is_(None))
_COUNT_OPEN = select(func.count()).select_from(attempts).where(*_OPEN_SEATS)
_UNDER_WAY = (
    select(rooms.c.code)
    .join_from(attempts, rooms)
    .where(*_OPEN_SEATS, attempts.c.ending.is_(None), rooms.c.starts_at.is_not(None))
)


def count_open(connection: Connection, player_id: int) -> int:
    """How many unfinished rooms the player has a seat in."""
    return connection.scalars(_COUNT_OPEN, {"player_id": player_id}).one()


def under_way(connection: Connection, player_id: int) -> list[str]:
    """The codes of the rooms in which the player is racing."""
    return list(connection.scalars(_UNDER_WAY, {"player_id": player_id}))
