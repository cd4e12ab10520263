"""How a member gets from one room to another."""

from contextlib import suppress

from sqlalchemy import Connection

from samedeal.protocol.errors import Refused
from samedeal.racing import lobby
from samedeal.racing.hub import Hub
from samedeal.racing.matchmaking import Matchmaker
from samedeal.racing.member import Member
from samedeal.racing.state import RoomState, find_room, state_of


class Door:
    def __init__(self, hub: Hub, matchmaker: Matchmaker) -> None:
        self._hub = hub
        self._matchmaker = matchmaker
        self.room_limit = hub.settings.cap(hub.settings.rooms_per_player)

    async def join(self, member: Member, code: str, *, follow: bool, spectate: bool = False) -> None:
        hub, player_id = self._hub, member.player.id
        state = await hub.database.read(_look_in, code, player_id, follow)
        if state.room.starts_at is None and not spectate and not state.seat_of(player_id):
            state = await hub.database.write(lobby.take_seat, state.room.id, player_id, self.room_limit)
        if spectate or not state.seat_of(player_id):
            room, limit = hub.rooms.get(state.room.id), hub.settings.cap(hub.settings.spectators)
            if room and sum(not stay.seated and stay.member is not member for stay in room.stays) >= limit:
                raise Refused("limit_reached", f"{limit} people are already watching this room")
        await self.enter(member, state, spectate=spectate)

    async def enter(self, member: Member, state: RoomState, *, spectate: bool = False) -> None:
        if not member.stay or member.stay.room.id != state.room.id:
            await self.leave(member)
        await self._hub.enter(member, state, spectate=spectate)

    async def leave(self, member: Member) -> None:
        """On purpose, which gives up a seat in a lobby."""
        stay, withdrawing = member.stay, self._matchmaker.withdraw(member)
        self._hub.leave(member)
        with suppress(Refused):  # the lobby has gone, or storage has: either way the member is out
            if withdrawing:
                await withdrawing
            if stay and stay.seated and stay.room.state.room.starts_at is None:
                await self._hub.change(lobby.give_up_seat, stay.room.id, stay.player_id)

    def drop(self, member: Member) -> None:
        """As when the line goes dead, which keeps any seat."""
        self._matchmaker.withdraw(member)
        self._hub.leave(member)


def _look_in(connection: Connection, code: str, player_id: int, follow: bool) -> RoomState:
    state = state_of(connection, find_room(connection, code))
    if follow and state.rematch:
        state = state_of(connection, find_room(connection, state.rematch))
    if not state.seat_of(player_id):
        lobby.check_not_barred(connection, state.room.id, player_id)
    return state
