"""A room and its rematches as one process sees them: one company, one chat and one host.

It does no I/O. Each method takes an event and the time, and returns what is to be sent and done. Events only record
what has happened, and `_update` then works out all that follows, so their order does not matter.
"""

from samedeal.bus import Attendance, ChatLine, Connected, Said
from samedeal.clock import HOUR, SECOND
from samedeal.protocol.errors import Refused
from samedeal.protocol.rooms import Chat
from samedeal.racing.live import chat
from samedeal.racing.live.announce import series_message
from samedeal.racing.live.effects import Effect, HandOver, Ping, Publish, Send, Settle, Wake
from samedeal.racing.live.member import Member
from samedeal.racing.live.presence import Presence
from samedeal.racing.live.room import LiveRoom
from samedeal.racing.live.succession import Succession
from samedeal.racing.rooms.state import BARRED, RoomState

CHAT_KEPT = 30
CHORES_EVERY = 5 * SECOND
LOBBY_LIFE = HOUR
_SEAT_TAKEN = Refused("seat_taken", "you opened this room somewhere else, and the seat has moved there")


class LiveSeries:
    __slots__ = (
        "_chat",
        "_chores_due",
        "_has_news",
        "_process",
        "_reported",
        "_succession",
        "_told",
        "id",
        "newest",
        "presence",
        "rooms",
    )

    def __init__(self, newest: RoomState, process: str) -> None:
        self.id = newest.room.series
        self.newest = newest
        self.rooms: dict[int, LiveRoom] = {}
        """Those with someone on this process."""
        self.presence = Presence()
        self._process = process
        self._succession = Succession()
        self._chat: tuple[ChatLine, ...] = ()
        self._chores_due = 0
        self._has_news = False
        self._told = self._reported = 0
        """The hashes of the last `series` message and of the last attendance."""

    def is_behind(self, room_id: int, version: int) -> bool:
        if room := self.rooms.get(room_id):
            return room.state.room.version < version
        return (self.newest.room.id, self.newest.room.version) < (room_id, version)

    def read(self, state: RoomState, now: int) -> list[Effect]:
        self._take_in(state)
        return self._update(now)

    def _take_in(self, state: RoomState) -> None:
        if (state.room.id, state.room.version) >= (self.newest.room.id, self.newest.room.version):
            self.newest = state
        if room := self.rooms.get(state.room.id):
            room.read(state)

    def enter(self, member: Member, state: RoomState, newest: RoomState, now: int, *, seated: bool) -> list[Effect]:
        """Put a member in one of the rooms, in their seat if they have one, and send them all that they need."""
        self._remove(member)
        for reading in newest, state:
            self._take_in(reading)
        is_new = state.room.id not in self.rooms
        if is_new:
            self.rooms[state.room.id] = LiveRoom(self.newest if self.newest.room.id == state.room.id else state)
        room = self.rooms[state.room.id]
        member.series_id, member.room_id = self.id, room.id
        member.seated = seated and room.state.seat_of(member.player.id) is not None
        member.entered_at = self.presence.next_entry(member.player.id, now)
        room.members.append(member)
        self.presence.members.append(member)
        effects = self._update(now, newcomer=member, asks=is_new)
        if member.room_id:
            effects += [self._pass_on(line, [member]) for line in self._chat]
            effects += [Send([member], self._message(now))] if self.newest.room.policy.social else []
        return effects

    def leave(self, member: Member, now: int) -> list[Effect]:
        """The member's seat, if any, stays theirs."""
        last_moves = self.rooms[member.room_id].report([member.player.id])
        self._remove(member)
        return last_moves + self._update(now)

    def expire(self, why: Refused, now: int) -> list[Effect]:
        return self._put_out(self.presence.members.copy(), why) + self._update(now)

    def _remove(self, member: Member) -> None:
        if member.series_id == self.id:
            self.rooms[member.room_id].members.remove(member)
            self.presence.members.remove(member)
            member.step_out()

    def _put_out(self, members: list[Member], why: Refused) -> list[Effect]:
        for member in members:
            self._remove(member)
        return [Send(members, why.as_error().encode())] if members else []

    def say(self, member: Member, text: str, now: int) -> list[Effect]:
        line = chat.compose(member.player, text, now, self.newest.agreed)
        return [*self.hear_chat(line), Publish(Said(self.id, line))]

    def hear_chat(self, line: ChatLine) -> list[Effect]:
        self._chat = (*self._chat[1 - CHAT_KEPT :], line)
        return [self._pass_on(line, self.presence.members)]

    def _pass_on(self, line: ChatLine, members: list[Member]) -> Send:
        return Send(chat.hearers(line, members, self.newest.agreed), line.frame.encode())

    def recent_chat(self, player_id: int) -> list[Chat]:
        """The lines that were said to the player. Muting, or going back to phrases, is no bar to reporting them."""
        theirs = [line for line in self._chat if line.audience is None or player_id in line.audience]
        return [Chat.model_validate_json(line.frame) for line in theirs]

    def hear_attendance(self, attendance: Attendance, now: int) -> list[Effect]:
        self.presence.hear(attendance, now)
        effects = [effect for line in attendance.chat if line not in self._chat for effect in self.hear_chat(line)]
        effects += self._update(now)
        return effects + self._report(now, with_chat=True) if attendance.asks else effects

    def answered(self, now: int) -> list[Effect]:
        """A member has answered a ping."""
        return self._update(now)

    def _update(self, now: int, *, newcomer: Member | None = None, asks: bool = False) -> list[Effect]:
        presence = self.presence
        effects = self._put_out([m for m in presence.members if m.player.id in self.newest.barred], BARRED)
        effects += self._put_out(presence.displaced(), _SEAT_TAKEN)
        self.rooms = {room_id: room for room_id, room in self.rooms.items() if room.members}
        here = presence.here(now)
        connected = here + presence.elsewhere
        for room in self.rooms.values():
            online = {each.player.id for each in connected if each.seated and each.room_id == room.id}
            effects += room.update(now, self.newest.room, online, newcomer if newcomer in room.members else None)
        self._succession.see(self.newest, connected, now)
        if asks or _digest(here) != self._reported:
            self._reported = _digest(here)
            effects.append(Publish(Attendance(self.id, self._process, here, asks)))
        self._has_news = self.newest.room.policy.social
        return [*effects, Wake()] if self._has_news else effects

    def _report(self, now: int, *, with_chat: bool = False) -> list[Effect]:
        attendance = Attendance(self.id, self._process, self.presence.here(now), chat=self._chat if with_chat else ())
        return [Publish(attendance), *(effect for room in self.rooms.values() for effect in room.report())]

    def _message(self, now: int) -> bytes:
        connected = self.presence.here(now) + self.presence.elsewhere
        return series_message(self.newest, connected, self._succession.host_until, now).encode()

    def tick(self, now: int) -> list[Effect]:
        is_shared = self.presence.is_shared
        effects = [effect for room in self.rooms.values() for effect in room.tick(now, is_shared=is_shared)]
        if self._has_news and hash(frame := self._message(now)) != self._told:
            self._told = hash(frame)
            effects.append(Send(self.presence.members.copy(), frame))
        self._has_news = False
        return effects

    def has_chores(self, now: int) -> bool:
        return now >= self._chores_due or self._succession.heir(now) is not None

    def do_chores(self, now: int, *, bus_is_healthy: bool) -> list[Effect]:
        """Notice lines, processes, players and hosts that have gone quiet, and keep a lobby from expiring."""
        self._chores_due = now + CHORES_EVERY
        presence, newest = self.presence, self.newest.room
        presence.forget_silent_processes(now, bus_is_healthy=bus_is_healthy)
        for room in self.rooms.values():
            room.notice_stillness(now)
        effects = self._update(now) + self._report(now)
        if newest.closed_at is None and (presence.is_shared or len(presence.members) > 1):
            effects += [Ping(member) for member in presence.members if member.is_quiet(now)]
        if newest.starts_at is None and now - newest.changed_at > LOBBY_LIFE // 2:
            effects.append(Settle(newest.id))
        heir = self._succession.heir(now)
        # Only the heir's own process acts, and only while it can tell that the host is really away.
        if bus_is_healthy and heir and any(member.player.id == heir for member in presence.members):
            effects.append(HandOver(newest, heir))
        return effects


def _digest(connected: list[Connected]) -> int:
    return hash(tuple((*vars(each.player).values(), *each[1:]) for each in connected))
