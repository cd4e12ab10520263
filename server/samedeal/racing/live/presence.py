"""Who is connected to a series: on this process, and as the other processes have reported."""

from samedeal.bus import Attendance, Connected
from samedeal.clock import SECOND
from samedeal.racing.live.member import Member

REPORT_LASTS = 15 * SECOND


class Presence:
    __slots__ = ("_elsewhere", "members")

    def __init__(self) -> None:
        self.members: list[Member] = []
        self._elsewhere: dict[str, tuple[int, list[Connected]]] = {}
        """By process: until when it is believed, and whom it has."""

    @property
    def is_shared(self) -> bool:
        return bool(self._elsewhere)

    def here(self, now: int) -> list[Connected]:
        return [Connected(m.player, m.room_id, m.seated, m.entered_at) for m in self.members if m.is_there(now)]

    @property
    def elsewhere(self) -> list[Connected]:
        return [each for _, connected in self._elsewhere.values() for each in connected]

    def hear(self, attendance: Attendance, now: int) -> None:
        if attendance.connected:
            self._elsewhere[attendance.process] = now + REPORT_LASTS, attendance.connected
        else:
            self._elsewhere.pop(attendance.process, None)

    def forget_silent_processes(self, now: int, *, bus_is_healthy: bool) -> None:
        """While the bus is down, silence says nothing about them."""
        self._elsewhere = {
            process: (until if bus_is_healthy else now + REPORT_LASTS, connected)
            for process, (until, connected) in self._elsewhere.items()
            if until > now or not bus_is_healthy
        }

    def next_entry(self, player_id: int, now: int) -> int:
        """A moment that is later than that of any socket the player already has here, whatever the clocks say."""
        known = [member.entered_at for member in self.members if member.player.id == player_id]
        known += [each.entered_at for each in self.elsewhere if each.player.id == player_id]
        return max(now, max(known, default=0) + 1)

    def displaced(self) -> list[Member]:
        """The members whose seats a newer socket has taken."""
        seated = [member for member in self.members if member.seated]
        claims = [(member.entered_at, member.room_id, member.player.id) for member in seated]
        claims += [(each.entered_at, each.room_id, each.player.id) for each in self.elsewhere if each.seated]
        latest = {(room_id, player_id): entered_at for entered_at, room_id, player_id in sorted(claims)}
        return [member for member in seated if member.entered_at < latest[member.room_id, member.player.id]]
