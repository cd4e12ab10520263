"""Transactions on the company that a player keeps in a series."""

from sqlalchemy import Connection

from samedeal.protocol.errors import Refused
from samedeal.racing.rooms.state import RoomState, changed, lock_room
from samedeal.storage.races import agreements, rooms


def agree_to_chat(connection: Connection, now: int, room_id: int, player_id: int, agree: bool) -> RoomState:
    """Changes the newest room of the series, because that is the one whose state every process follows."""
    room = lock_room(connection, now, room_id).room
    while (newest := rooms.newest_of_series(connection, room)).id != room.id:
        room = lock_room(connection, now, newest.id).room
    if agreements.of_series(connection, room) is None:
        raise Refused("not_allowed", "chat is already free here: only strangers need to agree to it")
    (agreements.add if agree else agreements.remove)(connection, room, player_id)
    return changed(connection, now, room)
