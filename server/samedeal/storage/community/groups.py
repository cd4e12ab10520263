"""Queries on groups."""

from typing import NamedTuple

from sqlalchemy import Connection, bindparam, case, delete, func, insert, select, true, update

from samedeal.protocol.base import Player
from samedeal.protocol.community import GroupSummary
from samedeal.storage import rows
from samedeal.storage.schema.community import group_removals, groups, members
from samedeal.storage.schema.races import players


class GroupRow(NamedTuple):
    id: int
    name: str
    owner_id: int
    invite: str
    changed_at: int


def by_id(connection: Connection, group_id: int) -> GroupRow | None:
    return rows.first(GroupRow, connection.execute(select(groups).filter_by(id=group_id)))


def by_invite(connection: Connection, invite: str) -> GroupRow | None:
    return rows.first(GroupRow, connection.execute(select(groups).filter_by(invite=invite)))


_CHANGE = update(groups).returning(*groups.c)


def lock(connection: Connection, now: int, group_id: int) -> GroupRow | None:
    """Hold the group until the transaction ends, and mark it as changed."""
    return rows.first(GroupRow, connection.execute(_CHANGE.filter_by(id=group_id).values(changed_at=now)))


def lock_by_invite(connection: Connection, now: int, invite: str) -> GroupRow | None:
    return rows.first(GroupRow, connection.execute(_CHANGE.filter_by(invite=invite).values(changed_at=now)))


def add(connection: Connection, now: int, *, name: str, owner_id: int, invite: str) -> GroupRow:
    statement = insert(groups).values(name=name, owner_id=owner_id, invite=invite, changed_at=now)
    return rows.one(GroupRow, connection.execute(statement.returning(*groups.c)))


def hand_over(connection: Connection, group_id: int, owner_id: int) -> None:
    connection.execute(update(groups).filter_by(id=group_id).values(owner_id=owner_id))


def renew_invite(connection: Connection, group_id: int, invite: str) -> GroupRow:
    return rows.one(GroupRow, connection.execute(_CHANGE.filter_by(id=group_id).values(invite=invite)))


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
_MEMBERS = _MEMBER_IDS.with_only_columns(
    *players.c["id", "name"],
    players.c.name_key.is_not(None).label("registered"),
    case((players.c.banned_at.is_not(None), true())).label("gone"),
    case((players.c.program, true())).label("program"),
).join_from(members, players)
_all = members.alias("everyone")
_SIZE = select(func.count()).where(_all.c.group_id == groups.c.id).label("size")
_OF_PLAYER = (
    select(*groups.c["id", "name"], groups.c.owner_id.label("owner"), _SIZE)
    .join_from(members, groups)
    .where(members.c.player_id == bindparam("player_id"))
    .order_by(groups.c.id)
)


_IS_MEMBER = select(true()).where(members.c.group_id == bindparam("group"), members.c.player_id == bindparam("player"))


def has_member(connection: Connection, group_id: int, player_id: int | None) -> bool:
    return bool(connection.scalar(_IS_MEMBER, {"group": group_id, "player": player_id}))


def member_ids(connection: Connection, group_id: int) -> list[int]:
    """In the order in which they joined."""
    return list(connection.scalars(_MEMBER_IDS, {"group_id": group_id}))


def members_of(connection: Connection, group_id: int) -> list[Player]:
    return rows.every(Player, connection.execute(_MEMBERS, {"group_id": group_id}))


def of_player(connection: Connection, player_id: int) -> list[GroupSummary]:
    """In order of id."""
    return rows.every(GroupSummary, connection.execute(_OF_PLAYER, {"player_id": player_id}))
