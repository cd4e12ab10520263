"""What every process does once a second, so that nothing depends on the bus or on any one process living."""

from dataclasses import dataclass

from sqlalchemy import Connection

from samedeal.background import tolerate
from samedeal.clock import HOUR, SECOND
from samedeal.protocol.errors import Refused
from samedeal.racing import lobby, results
from samedeal.racing.hub import Hub
from samedeal.racing.live import LiveRoom
from samedeal.storage.races import deals, rooms

COMMIT_LAG = 8 * SECOND
"""A change is stamped when its transaction begins, so each look goes back this far before the last one."""
ROOM_CHORES_EVERY = 5 * SECOND
TIDY_EVERY = 10 * SECOND
HOST_GRACE = 15 * SECOND
"""Long enough to reload the page, or to send the link from another app."""
LOBBY_LIFE = HOUR


@dataclass
class _Findings:
    changed: dict[int, int]
    due: list[int]
    daily_over: bool


class Sweeper:
    def __init__(self, hub: Hub) -> None:
        self._hub = hub
        self._looked_at = hub.clock.now()
        self._tidy_due = 0

    async def sweep(self) -> None:
        hub, now = self._hub, self._hub.clock.now()
        tidying = now >= self._tidy_due
        found = await hub.database.read(_look, now, self._looked_at - COMMIT_LAG, tidying)
        self._looked_at = now
        for room_id, version in found.changed.items():
            hub.notice(room_id, version)
        for room in [room for room in hub.rooms.values() if now >= room.chores_due]:
            room.chores_due = now + ROOM_CHORES_EVERY
            await self._look_after(room, now)
        for room_id in found.due:
            await tolerate(hub.change(results.settle, room_id))  # one bad room must not hold up the rest
        if found.daily_over:
            await hub.database.write(deals.close_dailies)
        if tidying:
            self._tidy_due = now + TIDY_EVERY
            await hub.database.write(_expire_lobbies)

    async def _look_after(self, room: LiveRoom, now: int) -> None:
        hub, row = self._hub, room.state.room
        room.notice_silence(now, bus_is_healthy=hub.bus.healthy)
        hub.bus.publish(room.report(room.tracks_here))
        if row.starts_at is not None:
            return
        # A process that died while dealing leaves the room saying so.
        gave_up_dealing = row.dealing_until and row.changed_at < row.dealing_until <= now
        try:
            if gave_up_dealing or now - row.changed_at > LOBBY_LIFE // 2:
                await hub.change(lobby.touch, room.id)
            if heir := self._heir(room, now):
                await hub.change(lobby.take_over, room.id, row.host_id, heir)
        except Refused as refusal:
            for stay in list(room.stays) if refusal.code == "room_expired" else ():
                hub.evict(stay.member, refusal)

    def _heir(self, room: LiveRoom, now: int) -> int | None:
        """Who should take over a lobby whose host has been away for too long."""
        host, present = room.tracks.get(room.state.room.host_id or 0), room.tracks_here
        if not present or not self._hub.bus.healthy or (host and host.online):
            room.host_missing_since = None
            return None
        room.host_missing_since = room.host_missing_since or now
        return present[0].player_id if now - room.host_missing_since >= HOST_GRACE else None


def _look(connection: Connection, now: int, since: int, tidying: bool) -> _Findings:
    due = rooms.due(connection, now - results.GRACE) + (rooms.unsettled(connection) if tidying else [])
    return _Findings(rooms.changed_since(connection, since), due, deals.any_daily_over(connection, now))


def _expire_lobbies(connection: Connection, now: int) -> None:
    rooms.delete_lobbies(connection, now - LOBBY_LIFE)
