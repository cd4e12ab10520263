"""When a lobby's host is replaced: after being away, or after keeping a player who is ready waiting."""

from samedeal.bus import Connected
from samedeal.clock import MINUTE, SECOND
from samedeal.racing.rooms.state import RoomState

AWAY_GRACE = 15 * SECOND
"""Long enough to reload the page, or to send the link from another app."""
STILL_GRACE = MINUTE


class Succession:
    __slots__ = ("_away_since", "_ready", "_seated", "_waiting_since", "host_until")

    def __init__(self) -> None:
        self._away_since: int | None = None
        self._waiting_since: int | None = None
        self._seated: list[int] = []
        self._ready: list[int] = []
        self.host_until: int | None = None

    def see(self, newest: RoomState, connected: list[Connected], now: int) -> None:
        room = newest.room
        is_away = all(each.player.id != room.host_id for each in connected)
        self._away_since = (self._away_since or now) if is_away else None
        there = {each.player.id for each in connected if each.seated and each.room_id == room.id} - {room.host_id}
        heirs = [seat for seat in newest.people if seat.public_id in there]
        if room.starts_at is not None or room.dealing or room.policy.starts_itself:
            heirs = []
        self._seated, self._ready = [s.public_id for s in heirs], [s.public_id for s in heirs if s.ready]
        self._waiting_since = (self._waiting_since or now) if self._ready else None
        self.host_until = self._waiting_since and max(self._waiting_since, room.host_seen_at) + STILL_GRACE

    @property
    def due_at(self) -> int | None:
        away_until = self._away_since + AWAY_GRACE if self._away_since and self._seated else None
        return min(filter(None, (away_until, self.host_until)), default=None)

    def heir(self, now: int) -> int | None:
        """Who should take over now: the first who is ready, or else the first who sat down."""
        return [*self._ready, *self._seated][0] if self.due_at and now >= self.due_at else None
