"""Transactions on whom a player will not hear or meet."""

from sqlalchemy import Connection

from samedeal.protocol.civility import Mutes
from samedeal.protocol.errors import Refused
from samedeal.storage.community import mutes, players


def mine(connection: Connection, player_id: int) -> Mutes:
    return Mutes(rows=mutes.of_player(connection, player_id))


def mute(connection: Connection, now: int, player_id: int, other_id: int, limit: int, *, block: bool) -> Mutes:
    if other_id == player_id:
        raise Refused("not_allowed", "you cannot mute or block yourself")
    # Both are held, so that neither is deleted meanwhile.
    here = [each.id for each in players.lock_each(connection, [player_id, other_id]) if each.deleted_at is None]
    if len(here) < 2:
        raise Refused("not_found", "there is no such player, or they have left")
    if len(set(mutes.muted_by(connection, player_id)) - {other_id}) >= limit:
        raise Refused("limit_reached", f"you have muted or blocked {limit} players: lift one of those first")
    mutes.add(connection, now, player_id, other_id, blocked=block)
    players.touch(connection, now, player_id)
    return mine(connection, player_id)


def unmute(connection: Connection, now: int, player_id: int, other_id: int) -> Mutes:
    players.touch(connection, now, player_id)
    mutes.remove(connection, player_id, other_id)
    return mine(connection, player_id)
