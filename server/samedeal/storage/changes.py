"""What has changed lately, as any process can find it out from the times that rows are stamped with."""

from typing import Any, Literal, TypeAlias

from sqlalchemy import BigInteger, Connection, Select, bindparam, func, select

from samedeal.storage.schema.community import groups, members
from samedeal.storage.schema.oversight import cases
from samedeal.storage.schema.races import attempts, players, rooms, rounds

Subject = Literal[
    "player",
    "any player",
    "any case",
    "group",
    "groups of",
    "room",
    "rooms of",
    "ghosts of",
    "results in",
    "dailies in",
    "unsealed in",
]
Change: TypeAlias = tuple[Subject, int | str]
"""Such as `("group", 7)` or `("results in", "klondike-1")`."""
ANY_PLAYER: Change = ("any player", True)
ANY_CASE: Change = ("any case", True)

_SINCE = bindparam("since", type_=BigInteger)
_GROUP_CHANGED, _ROOM_CHANGED = groups.c.changed_at > _SINCE, rooms.c.changed_at > _SINCE
_ROOM_CLOSED = _ROOM_CHANGED & (rooms.c.closed_at > _SINCE)
_original = attempts.alias("original")
_KEYS: dict[Subject, Select[Any]] = {
    "player": select(players.c.id).where(players.c.changed_at > _SINCE),
    # Not EXISTS, for which PostgreSQL comes to prefer reading the whole table.
    "any player": select(func.coalesce(func.max(players.c.changed_at), 0) > _SINCE),
    "any case": select(func.coalesce(func.max(cases.c.changed_at), 0) > _SINCE),
    "group": select(groups.c.id).where(_GROUP_CHANGED),
    "groups of": select(members.c.player_id).where(members.c.group_id.in_(select(groups.c.id).where(_GROUP_CHANGED))),
    "room": select(rooms.c.code).where(_ROOM_CHANGED),
    "rooms of": select(attempts.c.player_id).where(attempts.c.room_id.in_(select(rooms.c.id).where(_ROOM_CHANGED))),
    "ghosts of": select(_original.c.player_id)
    .join_from(attempts, _original, _original.c.id == attempts.c.ghost_of)
    .where(attempts.c.room_id.in_(select(rooms.c.id).where(_ROOM_CLOSED))),
    "results in": select(rooms.c.game).where(_ROOM_CLOSED).distinct(),
    "dailies in": select(rooms.c.game).where(_ROOM_CLOSED, rooms.c.day.is_not(None)).distinct(),
    "unsealed in": select(rounds.c.game).where(rounds.c.unsealed_at > _SINCE),
}


def since(connection: Connection, instant: int) -> set[Change]:
    return {(subject, key) for subject, keys in _KEYS.items() for key in connection.scalars(keys, {"since": instant})}
