"""Who runs a lobby. It is its owner's, and anyone else hosts it only in the owner's stead."""

from sqlalchemy import Connection

from samedeal.protocol.errors import Refused
from samedeal.racing.rooms.state import RoomState, changed, lock_room
from samedeal.storage.races import rooms
from samedeal.storage.races.rooms import RoomRow


def check_lobby(room: RoomRow) -> None:
    if room.starts_at is not None:
        raise Refused("wrong_phase", "the race has already started")


def lock_as_host(connection: Connection, now: int, room_id: int, player_id: int) -> RoomState:
    """Begins anything that only the host may do. Doing it shows that they are there."""
    state = lock_room(connection, now, room_id)
    if player_id not in (state.room.host_id, state.room.owner_id):
        raise Refused("not_host", "only the host can do that")
    check_lobby(state.room)
    state.room = rooms.set_host(connection, now, state.room, player_id)
    return state


def keep_hosting(connection: Connection, now: int, room_id: int, player_id: int) -> RoomState:
    return changed(connection, now, lock_as_host(connection, now, room_id, player_id).room)


def hand_over(connection: Connection, now: int, seen: RoomRow, heir: int) -> RoomState:
    """Unless the host has changed, or has acted, since the room was `seen`."""
    state = lock_room(connection, now, seen.id)
    room = state.room
    check_lobby(room)
    if (room.host_id, room.host_seen_at) == (seen.host_id, seen.host_seen_at) and state.seat_of(heir):
        room = rooms.set_host(connection, now, room, heir)
    return changed(connection, now, room)


def should_host(room: RoomRow, player_id: int, *, seated: bool) -> bool:
    """Whether someone who enters a room becomes its host."""
    if room.starts_at is not None or room.policy.starts_itself or room.host_id == player_id:
        return False
    return room.owner_id == player_id or (room.host_id is None and seated)
