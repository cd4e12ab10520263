"""Queries on groups."""

from typing import Any, NamedTuple

from sqlalchemy import Connection, Executable, bindparam, delete, func, insert, select, update

from samedeal.protocol.base import Player
from samedeal.protocol.community import GroupSummary
from samedeal.storage.schema.community import group_removals, groups, members
from samedeal.storage.schema.races import players


class GroupRow(NamedTuple):
    id: int
    name: str
    owner_id: int
    invite: str
    changed_at: int


def _one(connection: Connection, statement: Executable) -> GroupRow | None:
    row = connection.execute(statement).first()
    return GroupRow._make(row) if row else None


def by_id(connection: Connection, group_id: int) -> GroupRow | None:
    return _one(connection, select(groups).filter_by(id=group_id))


def lock(connection: Connection, now: int, **which: Any) -> GroupRow | None:
    """Hold the group with that `id` or `invite` until the transaction ends, and mark it as changed."""
    return _one(connection, update(groups).filter_by(**which).values(changed_at=now).returning(*groups.c))


def add(connection: Connection, now: int, **columns: Any) -> GroupRow:
    return GroupRow._make(
        connection.execute(insert(groups).values(changed_at=now, **columns).returning(*groups.c)).one()
    )


def change(connection: Connection, group_id: int, **columns: Any) -> GroupRow:
    statement = update(groups).filter_by(id=group_id).values(columns).returning(*groups.c)
    return GroupRow._make(connection.execute(statement).one())


def remove(connection: Connection, group_id: int) -> None:
    """For a group that has no members left."""
    forget_removals(connection, group_id)
    connection.execute(delete(groups).filter_by(id=group_id))


def add_member(connection: Connection, group_id: int, player_id: int) -> None:
    connection.execute(insert(members).values(group_id=group_id, player_id=player_id))


def remove_member(connection: Connection, group_id: int, player_id: int) -> None:
    connection.execute(delete(members).filter_by(group_id=group_id, player_id=player_id))


def note_removal(connection: Connection, group_id: int, player_id: int) -> None:
    connection.execute(insert(group_removals).values(group_id=group_id, player_id=player_id))


def was_removed(connection: Connection, group_id: int, player_id: int) -> bool:
    return connection.scalar(select(group_removals).filter_by(group_id=group_id, player_id=player_id)) is not None


def forget_removals(connection: Connection, group_id: int) -> None:
    connection.execute(delete(group_removals).filter_by(group_id=group_id))


_MEMBER_IDS = select(members.c.player_id).where(members.c.group_id == bindparam("group_id")).order_by(members.c.id)
_MEMBERS = _MEMBER_IDS.add_columns(players.c.name, players.c.name_key.is_not(None)).join_from(members, players)
_all = members.alias("everyone")
_OF_PLAYER = (
    select(
        *groups.c["id", "name", "owner_id"], select(func.count()).where(_all.c.group_id == groups.c.id).label("size")
    )
    .join_from(members, groups)
    .where(members.c.player_id == bindparam("player_id"))
    .order_by(groups.c.id)
)


def member_ids(connection: Connection, group_id: int) -> list[int]:
    """In the order in which they joined."""
    return list(connection.scalars(_MEMBER_IDS, {"group_id": group_id}))


def members_of(connection: Connection, group_id: int) -> list[Player]:
    rows = connection.execute(_MEMBERS, {"group_id": group_id}).all()
    return [Player(id=player_id, name=name, registered=registered) for player_id, name, registered in rows]


def of_player(connection: Connection, player_id: int) -> list[GroupSummary]:
    """In order of id."""
    rows = connection.execute(_OF_PLAYER, {"player_id": player_id}).all()
    return [GroupSummary(id=row.id, name=row.name, owner=row.owner_id, size=row.size) for row in rows]
