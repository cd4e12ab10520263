"""How a member gets from one room, or queue, to another. Whatever can be refused comes before anything is left."""

from contextlib import suppress

from sqlalchemy import Connection

from samedeal.protocol.errors import Refused
from samedeal.protocol.rooms import Matching
from samedeal.racing.live.hub import Hub
from samedeal.racing.live.member import Member
from samedeal.racing.matchmaking import Matchmaker
from samedeal.racing.rooms import lobby
from samedeal.racing.rooms.hosting import should_host
from samedeal.racing.rooms.state import RoomState, find_room, newest_state, state_of
from samedeal.storage.races import rooms
from samedeal.storage.races.rooms import RoomRow


class Admissions:
    def __init__(self, hub: Hub, matchmaker: Matchmaker) -> None:
        self._hub = hub
        self._matchmaker = matchmaker
        self.room_limit = hub.settings.cap(hub.settings.rooms_per_player)

    async def join(self, member: Member, code: str, *, follow: bool, spectate: bool, sit_late: bool) -> None:
        database, player_id = self._hub.database, member.player.id
        state, newest = await database.read(_look_in, code, player_id, follow)
        room, seat = state.room, state.seat_of(player_id)
        is_late = room.policy.social and room.phase(self._hub.clock.now()) == "racing" and not (seat and seat.dealt)
        spectate = spectate or (is_late and not sit_late)
        sits = not spectate and (seat is not None or room.starts_at is None)
        if not sits:
            self._check_room_to_watch(member, room)
        if (sits and not seat) or should_host(room, player_id, seated=sits):
            state = newest = await database.write(lobby.admit, room.id, player_id, self.room_limit, sit=sits)
        await self.enter(member, state, newest, spectate=spectate)

    async def rematch(self, member: Member, *, spectate: bool) -> None:
        hub = self._hub
        finished, player_id = hub.room_of(member).id, member.player.id
        state = await hub.database.write(lobby.rematch, finished, player_id, self.room_limit, sit=not spectate)
        await self.enter(member, state, spectate=spectate)

    def _check_room_to_watch(self, member: Member, room: RoomRow) -> None:
        series, limit = self._hub.series.get(room.series), self._hub.settings.cap(self._hub.settings.spectators)
        if series and sum(not other.seated and other is not member for other in series.presence.members) >= limit:
            raise Refused("limit_reached", f"{limit} people are already watching this room")

    async def enter(
        self, member: Member, state: RoomState, newest: RoomState | None = None, *, spectate: bool = False
    ) -> None:
        """`newest` is the latest room of the same series, if that is another."""
        lobby_left, player_id = self._lobby_held(member), member.player.id
        self._matchmaker.withdraw(member)
        member.kept_seat = None
        self._hub.enter(member, state, newest or state, seated=not spectate)
        # Looking back at an earlier race of the same series is not leaving.
        if lobby_left != (newest or state).room.id:
            await self._give_up(lobby_left, player_id)

    async def queue(self, member: Member, game: str) -> Matching:
        ticket = await self._matchmaker.take_ticket(member, game, self.room_limit)
        await self.leave(member)
        return self._matchmaker.wait(member, ticket)

    async def leave(self, member: Member, *, keep_seat: bool = False) -> None:
        """On purpose, which gives up a seat in a lobby unless it is to be kept."""
        lobby_left, player_id = self._lobby_held(member), member.identity.id if member.identity else 0
        member.kept_seat = lobby_left if keep_seat else None
        self._hub.leave(member)
        if withdrawing := self._matchmaker.withdraw(member):
            await withdrawing
        if not keep_seat:
            await self._give_up(lobby_left, player_id)

    def drop(self, member: Member) -> None:
        """As when the line goes dead, which keeps any seat."""
        member.kept_seat = None
        self._matchmaker.withdraw(member)
        self._hub.leave(member)

    async def review_lobbies(self, owner_id: int) -> None:
        """After a change to whom the owner has blocked."""
        for room_id in await self._hub.database.read(rooms.lobbies_owned_by, owner_id):
            with suppress(Refused):  # it has started or gone
                await self._hub.change(lobby.unseat_blocked, room_id)

    def _lobby_held(self, member: Member) -> int | None:
        """The lobby in which this socket has a seat, or is a host who sits out."""
        if not member.room_id:
            return member.kept_seat
        state, player_id = self._hub.room_of(member).state, member.player.id
        holds = member.seated or (state.room.host_id == player_id and not state.seat_of(player_id))
        return state.room.id if holds and state.room.starts_at is None else None

    async def _give_up(self, lobby_id: int | None, player_id: int) -> None:
        if lobby_id:
            with suppress(Refused):  # it has started or gone, or storage has: either way the member is out
                await self._hub.change(lobby.leave, lobby_id, player_id)


def _look_in(connection: Connection, code: str, player_id: int, follow: bool) -> tuple[RoomState, RoomState]:
    """The room, and the newest of its series."""
    state = state_of(connection, find_room(connection, code, follow=follow))
    lobby.check_not_barred(connection, state, player_id)
    return state, newest_state(connection, state)
