"""How long a room waits for each thing, and so when it next needs the sweeper."""

from samedeal.clock import SECOND
from samedeal.storage.races.rooms import RoomRow
from samedeal.storage.races.seats import SeatRow

GRACE = 2 * SECOND
"""How long a move that arrived in time may take to be stored, and a player who is there to be dealt in."""
DEALING_PATIENCE = 5 * SECOND
"""A room that is still dealing after this long may have lost its process, so another takes the work up too."""


def call_after(room: RoomRow) -> int:
    """How long a rival must have been still before time can be called."""
    return max(60 * SECOND, room.options.time_limit * SECOND // 10)


def call_warning(room: RoomRow) -> int:
    """How long they then have to move."""
    return call_after(room) // 2


def last_moved_at(room: RoomRow, seat: SeatRow) -> int:
    return (room.starts_at or 0) + (seat.last.at if seat.last else 0)


def pending_call(room: RoomRow, seat: SeatRow) -> int | None:
    """When a call of time runs out, unless the player has answered it by moving."""
    if seat.called_until is None or seat.ending:
        return None
    still_since = seat.called_until - call_warning(room) - call_after(room)
    return seat.called_until if last_moved_at(room, seat) <= still_since else None


def closes_at(room: RoomRow, people: list[SeatRow]) -> int | None:
    """When a race closes if nobody else sits down. None while someone is playing."""
    assert room.starts_at and room.ends_at
    dealt = [seat for seat in people if seat.dealt]
    if not all(seat.ending for seat in dealt):
        return None
    if len(dealt) == len(people):
        return 0
    # With nobody dealt in there is nobody to keep waiting, and everyone may just be reconnecting.
    return min(room.starts_at + (GRACE if dealt else call_after(room)), room.ends_at + GRACE)


def next_due(room: RoomRow, people: list[SeatRow], now: int) -> int | None:
    if room.closed_at is not None:
        return None
    if room.ends_at is None:
        return now + DEALING_PATIENCE if room.dealing else None
    if (closing := closes_at(room, people)) is not None:
        return closing
    return min([room.ends_at, *filter(None, (pending_call(room, seat) for seat in people))]) + GRACE
