"""Queries on mutes. A block is a mute that does more."""

from collections.abc import Collection
from typing import Any

from sqlalchemy import Connection, bindparam, delete, select

from samedeal.protocol.civility import Muted
from samedeal.storage import rows
from samedeal.storage.community.players import PlayerRow
from samedeal.storage.schema.civility import mutes
from samedeal.storage.schema.races import players, tickets
from samedeal.storage.upserts import Merge

_MINE = mutes.c.player_id == bindparam("player_id")
_MUTED = select(mutes.c.muted_id).where(_MINE)
_BLOCKED = _MUTED.where(mutes.c.blocked)
_LISTED = (
    select(players, mutes.c.blocked)
    .join_from(mutes, players, players.c.id == mutes.c.muted_id)
    .where(_MINE)
    .order_by(mutes.c.created_at.desc(), mutes.c.muted_id.desc())
)
_QUEUED = select(tickets.c.player_id)
_BLOCKS_IN_QUEUE = select(mutes.c.player_id, mutes.c.muted_id).where(
    mutes.c.blocked, mutes.c.player_id.in_(_QUEUED), (mutes.c.muted_id + 0).in_(_QUEUED)
)
"""The `+ 0` stops SQLite from looking up every pair of waiting players."""
_SET = Merge(mutes, lambda new: {"blocked": new.blocked})


def muted_by(connection: Connection, player_id: int) -> Collection[int]:
    """Every socket keeps this, and an empty set is not small."""
    return frozenset(connection.scalars(_MUTED, {"player_id": player_id})) or ()


def blocked_by(connection: Connection, player_id: int) -> list[int]:
    return list(connection.scalars(_BLOCKED, {"player_id": player_id}))


def is_blocked(connection: Connection, player_id: int, *, by: Collection[int]) -> bool:
    blocks = select(mutes.c.player_id).where(mutes.c.player_id.in_(by)).filter_by(muted_id=player_id, blocked=True)
    return connection.execute(blocks.limit(1)).first() is not None


def blocks_in_queue(connection: Connection) -> set[tuple[int, int]]:
    """Who has blocked whom, among those who wait for a quick match."""
    return {(row.player_id, row.muted_id) for row in connection.execute(_BLOCKS_IN_QUEUE)}


def of_player(connection: Connection, player_id: int) -> list[Muted]:
    return rows.every(_muted, connection.execute(_LISTED, {"player_id": player_id}))


def _muted(*, blocked: bool, **columns: Any) -> Muted:
    player = PlayerRow(**columns)
    return Muted(player=player.public.model_copy(update={"gone": not player.listed or None}), blocked=blocked)


def add(connection: Connection, now: int, player_id: int, muted_id: int, *, blocked: bool) -> None:
    _SET(connection, [{"player_id": player_id, "muted_id": muted_id, "blocked": blocked, "created_at": now}])


def remove(connection: Connection, player_id: int, muted_id: int) -> None:
    connection.execute(delete(mutes).filter_by(player_id=player_id, muted_id=muted_id))
