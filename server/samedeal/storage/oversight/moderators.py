"""Queries on who the moderators are, and on the players whom they look for."""

from sqlalchemy import Connection, bindparam, delete, func, insert, or_, select

from samedeal.storage import rows
from samedeal.storage.community.players import PlayerRow
from samedeal.storage.schema.civility import given_names
from samedeal.storage.schema.oversight import cases, moderators
from samedeal.storage.schema.races import players

_ALL = select(moderators.c.player_id)
_SERVING = _ALL.join(players).where(players.c.banned_at.is_(None))
_FOR_THEM = select(func.count()).where(cases.c.closed_at.is_(None), cases.c.player_id != moderators.c.player_id)
_WAITING = _SERVING.add_columns(_FOR_THEM.scalar_subquery().label("waiting"))
_EACH = select(players).where(players.c.id.in_(bindparam("ids", expanding=True)))


def everyone(connection: Connection) -> set[int]:
    return set(connection.scalars(_ALL))


def serving(connection: Connection) -> set[int]:
    """Those who are not banned."""
    return set(connection.scalars(_SERVING))


def waiting_for_each(connection: Connection) -> dict[int, int]:
    return {row.player_id: row.waiting for row in connection.execute(_WAITING).all()}


def add(connection: Connection, player_id: int) -> None:
    connection.execute(insert(moderators).values(player_id=player_id))


def remove(connection: Connection, player_id: int) -> bool:
    return connection.execute(delete(moderators).filter_by(player_id=player_id)).rowcount > 0


def players_by_id(connection: Connection, player_ids: set[int | None]) -> dict[int, PlayerRow]:
    found = rows.every(PlayerRow, connection.execute(_EACH, {"ids": list(player_ids - {None})}))
    return {player.id: player for player in found}


def search(connection: Connection, part: str, key: str, limit: int) -> list[PlayerRow]:
    """The shortest names first, and then the newest players. It reads the whole table."""
    # SQLite folds the case of ASCII letters alone.
    spellings = {part, part.lower(), part.title(), part.upper()}
    names = players.c.name, given_names.c.withheld
    matches = [name.icontains(spelling, autoescape=True) for name in names for spelling in sorted(spellings)]
    query = select(players).outerjoin(given_names)
    query = query.where(players.c.deleted_at.is_(None), or_(players.c.name_key == key, *matches))
    best_first = query.order_by(func.length(players.c.name), players.c.name_key.is_(None), players.c.id.desc())
    return rows.every(PlayerRow, connection.execute(best_first.limit(limit)))
