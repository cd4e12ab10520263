"""Queries on attempts. An attempt begins as a seat in a lobby."""

from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection, Select, bindparam, delete, func, insert, select, update

from samedeal.protocol.base import Level, Player
from samedeal.protocol.rooms import Ending, Tally
from samedeal.storage.races.journal import Entry
from samedeal.storage.schema.races import attempts, journal, players, rooms


@dataclass(slots=True)
class SeatRow:
    id: int
    room_id: int
    player_id: int | None
    stand_in: int | None
    bot: Level | None
    ghost_of: int | None
    ready: bool
    called_until: int | None
    ending: Ending | None
    cards: int | None
    time: int | None
    moves: int | None
    rank: int | None
    ranked: bool
    rating_before: int | None
    rating_after: int | None
    provisional: bool | None
    name: str | None
    registered: bool
    last: Entry | None
    """The end of its journal. A bot's or a ghost's lies in the future."""

    @property
    def public_id(self) -> int:
        return self.player_id or -(self.stand_in or 0)

    @property
    def player(self) -> Player:
        return _player(self.player_id, self.stand_in, self.bot, self.name, self.registered)


def _player(player_id: int | None, stand_in: int | None, bot: str | None, name: str | None, registered: bool) -> Player:
    if player_id:
        return Player(id=player_id, name=name or "", registered=registered)
    number = stand_in or 0
    if bot:
        return Player(id=-number, name=f"{bot.title()} bot" + (f" {number}" if number > 1 else ""), kind="bot")
    return Player(id=-number, name=name or "", kind="ghost", registered=registered)


_original, _later = attempts.alias("original"), journal.alias("later")
_last_seq = select(func.max(_later.c.seq)).where(_later.c.attempt_id == attempts.c.id).scalar_subquery()
_OWN = [attempts.c[name] for name in SeatRow.__match_args__ if name in attempts.c]
_REGISTERED = players.c.name_key.is_not(None)
SEATS = (
    select(*_OWN, players.c.name, _REGISTERED, *journal.c)
    .outerjoin_from(attempts, _original, _original.c.id == attempts.c.ghost_of)
    .outerjoin(players, players.c.id == func.coalesce(attempts.c.player_id, _original.c.player_id))
    .outerjoin(journal, (journal.c.attempt_id == attempts.c.id) & (journal.c.seq == _last_seq))
)
"""Narrow it with `where`, and run it with `fetch`."""
_IN_ROOM = SEATS.where(attempts.c.room_id == bindparam("room_id")).order_by(attempts.c.id)
_THIS = attempts.c.id == bindparam("seat_id")
_ADD, _CHANGE, _REMOVE = insert(attempts), update(attempts).where(_THIS), delete(attempts).where(_THIS)


def fetch(connection: Connection, query: Select[Any], **parameters: Any) -> list[SeatRow]:
    split = -len(journal.c)
    rows = connection.execute(query, parameters).all()
    return [SeatRow(*row[:split], last=Entry._make(row[split:]) if row[split] else None) for row in rows]  # type: ignore[misc]


def in_room(connection: Connection, room_id: int) -> list[SeatRow]:
    """In the order in which they were taken."""
    return fetch(connection, _IN_ROOM, room_id=room_id)


def add(connection: Connection, room_id: int, **columns: Any) -> None:
    connection.execute(_ADD, {"room_id": room_id, **columns})


def change(connection: Connection, seat_id: int, **columns: Any) -> None:
    connection.execute(_CHANGE, {"seat_id": seat_id, **columns})


def change_each(connection: Connection, changes: dict[int, dict[str, Any]]) -> None:
    """The same columns, with other values for each seat."""
    connection.execute(_CHANGE, [{"seat_id": seat_id, **columns} for seat_id, columns in changes.items()])


def remove(connection: Connection, seat_id: int) -> None:
    connection.execute(_REMOVE, {"seat_id": seat_id})


_WHO = (attempts.c.player_id, attempts.c.stand_in, attempts.c.bot, players.c.name, _REGISTERED)
_FIRSTS = func.count().filter(attempts.c.rank == 1)
_TALLY = (
    select(*_WHO, _FIRSTS)
    .join_from(attempts, rooms)
    .outerjoin(players, players.c.id == attempts.c.player_id)
    .where((rooms.c.series_id == bindparam("series")) | (rooms.c.id == bindparam("series")))
    .where(attempts.c.ghost_of.is_(None))
    .group_by(*_WHO)
    .order_by(_FIRSTS.desc(), func.min(attempts.c.id))
)


def tally(connection: Connection, series: int) -> list[Tally]:
    rows = connection.execute(_TALLY, {"series": series})
    return [Tally(player=_player(*row[:-1]), firsts=row[-1]) for row in rows]
