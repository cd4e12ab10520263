"""Queries on rooms. Each change is to a room that the transaction has made or locked, and returns the new row."""

import secrets
from collections.abc import Collection
from dataclasses import asdict, dataclass, fields
from datetime import date
from itertools import count
from typing import Any

from sqlalchemy import Connection, bindparam, delete, select, update

from samedeal.clock import SECOND
from samedeal.deal import UNPICKED, Deal
from samedeal.kinds import POLICIES, Policy
from samedeal.protocol.rooms import Phase, RoomKind, RoomOptions
from samedeal.storage import rows
from samedeal.storage.database import upsert
from samedeal.storage.schema.civility import chat_agreements
from samedeal.storage.schema.races import attempts, removals, rooms

CODE_LETTERS = "BCDFGHJKLMPRSTVWXZ2346789"
"""No vowels, so no words, and nothing that looks or sounds much like another (0 O, 1 I, 5 S, M N)."""
CODE_LENGTH = 6
PUBLIC_CODE_LENGTH = 12


@dataclass(slots=True)
class RoomRow:
    id: int
    code: str
    public_code: str
    kind: RoomKind
    game: str
    options: RoomOptions
    deal: Deal
    owner_id: int | None
    host_id: int | None
    host_seen_at: int
    day: date | None
    round_id: int | None
    series_id: int | None
    number: int
    version: int
    changed_at: int
    dealing: bool
    due_at: int | None
    starts_at: int | None
    ends_at: int | None
    closed_at: int | None

    def phase(self, now: int) -> Phase:
        if self.starts_at is None:
            return "lobby"
        if self.closed_at is not None:
            return "finished"
        return "countdown" if now < self.starts_at else "racing"

    @property
    def policy(self) -> Policy:
        return POLICIES[self.kind]

    @property
    def series(self) -> int:
        return self.series_id or self.id


def _room(**columns: Any) -> RoomRow:
    options = RoomOptions(**{name: columns.pop(name) for name in RoomOptions.model_fields})
    deal = Deal(**{field.name: columns.pop(field.name) for field in fields(Deal)})
    return RoomRow(options=options, deal=deal, **columns)


_THIS = rooms.c.id == bindparam("room_id")
_BY_ID = select(rooms).where(_THIS)
_BY_CODE = select(rooms).where(rooms.c.code == bindparam("code"))
_BY_EITHER_CODE = select(rooms).where((rooms.c.code == bindparam("code")) | (rooms.c.public_code == bindparam("code")))
_CHANGE = update(rooms).where(_THIS).returning(*rooms.c)
_LOCK = _CHANGE.values(version=rooms.c.version + 1, changed_at=bindparam("now"))
_NEWEST = select(rooms).where(rooms.c.series_id == bindparam("series")).order_by(rooms.c.number.desc()).limit(1)


def by_id(connection: Connection, room_id: int) -> RoomRow | None:
    return rows.first(_room, connection.execute(_BY_ID, {"room_id": room_id}))


def by_code(connection: Connection, code: str, *, or_public: bool = False) -> RoomRow | None:
    return rows.first(_room, connection.execute(_BY_EITHER_CODE if or_public else _BY_CODE, {"code": code}))


def codes_among(connection: Connection, candidates: Collection[str]) -> set[str]:
    return set(connection.scalars(select(rooms.c.code).where(rooms.c.code.in_(candidates))))


def newest_of_series(connection: Connection, room: RoomRow) -> RoomRow:
    return (room.closed_at and rows.first(_room, connection.execute(_NEWEST, {"series": room.series}))) or room


def lock(connection: Connection, now: int, room_id: int) -> RoomRow | None:
    """Hold the room until the transaction ends, and mark it as changed."""
    return rows.first(_room, connection.execute(_LOCK, {"room_id": room_id, "now": now}))


def add(
    connection: Connection,
    now: int,
    kind: RoomKind,
    game: str,
    options: RoomOptions,
    deal: Deal = UNPICKED,
    *,
    host_id: int | None = None,
    owner_id: int | None = None,
    day: date | None = None,
    round_id: int | None = None,
    rematch_of: RoomRow | None = None,
) -> RoomRow:
    values = {"kind": kind, "game": game, **vars(options), **asdict(deal), "day": day, "round_id": round_id}
    values |= {"host_id": host_id, "owner_id": owner_id, "host_seen_at": now, "changed_at": now}
    if rematch_of:
        values |= {"series_id": rematch_of.series, "number": rematch_of.number + 1}
    insert = upsert(connection, rooms).on_conflict_do_nothing(index_elements=["code"]).returning(*rooms.c)
    # Codes last for ever, so they grow when they become hard to find.
    codes = ({"code": _code(CODE_LENGTH + tries // 2), "public_code": _code(PUBLIC_CODE_LENGTH)} for tries in count())
    return next(filter(None, (rows.first(_room, connection.execute(insert, values | each)) for each in codes)))


def _code(length: int) -> str:
    return "".join(secrets.choice(CODE_LETTERS) for _ in range(length))


def _change(connection: Connection, room: RoomRow, values: dict[str, Any]) -> RoomRow:
    return rows.one(_room, connection.execute(_CHANGE, {"room_id": room.id, **values}))


def set_options(connection: Connection, room: RoomRow, game: str, options: RoomOptions, deal: Deal) -> RoomRow:
    return _change(connection, room, {"game": game, **vars(options), **asdict(deal)})


def set_host(connection: Connection, now: int, room: RoomRow, host_id: int | None) -> RoomRow:
    """The first host is the owner. Naming the same host again notes that they are there."""
    return _change(connection, room, {"host_id": host_id, "owner_id": room.owner_id or host_id, "host_seen_at": now})


def set_dealing(connection: Connection, room: RoomRow, dealing: bool) -> RoomRow:
    return _change(connection, room, {"dealing": dealing})


def start(connection: Connection, now: int, room: RoomRow, deal: Deal) -> RoomRow:
    """Begin the countdown."""
    starts_at = now + room.options.countdown * SECOND
    ends_at = starts_at + room.options.time_limit * SECOND
    return _change(connection, room, {**asdict(deal), "dealing": False, "starts_at": starts_at, "ends_at": ends_at})


def close(connection: Connection, now: int, room: RoomRow) -> RoomRow:
    return _change(connection, room, {"closed_at": now, "due_at": None})


def set_due(connection: Connection, room: RoomRow, due_at: int | None) -> RoomRow:
    return _change(connection, room, {"due_at": due_at})


def bar(connection: Connection, room: RoomRow, player_id: int) -> None:
    """Keep a player out of the room's whole series."""
    removal = upsert(connection, removals).values(room_id=room.series, player_id=player_id)
    connection.execute(removal.on_conflict_do_nothing())


_BARRED = select(removals.c.player_id).where(removals.c.room_id == bindparam("series"))
_LOBBIES = select(rooms.c.id).where(rooms.c.closed_at.is_(None), rooms.c.ends_at.is_(None))
_CHANGED = select(rooms.c.id, rooms.c.series_id, rooms.c.version).where(rooms.c.changed_at > bindparam("since"))
_DUE = select(rooms.c.id).where(rooms.c.due_at <= bindparam("now")).order_by(rooms.c.due_at)


def barred(connection: Connection, room: RoomRow) -> list[int]:
    return list(connection.scalars(_BARRED, {"series": room.series}))


def changed_since(connection: Connection, since: int) -> list[tuple[int, int, int]]:
    """The series, the id and the version of each."""
    return [(row.series_id or row.id, row.id, row.version) for row in connection.execute(_CHANGED, {"since": since})]


def due(connection: Connection, now: int) -> list[int]:
    return list(connection.scalars(_DUE, {"now": now}))


def lobbies_owned_by(connection: Connection, owner_id: int) -> list[int]:
    return list(connection.scalars(_LOBBIES.filter_by(owner_id=owner_id)))


def delete_lobbies(connection: Connection, unchanged_since: int) -> None:
    idle = _LOBBIES.where(rooms.c.changed_at < unchanged_since)
    ids = list(connection.scalars(idle.limit(500).with_for_update(skip_locked=True)))
    for column in (attempts.c.room_id, removals.c.room_id, chat_agreements.c.room_id, rooms.c.id) if ids else ():
        connection.execute(delete(column.table).where(column.in_(ids)))
