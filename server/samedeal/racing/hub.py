"""The rooms that have someone on this process. It owns none of them: it mirrors SQL and tells the sockets."""

from collections.abc import Callable
from functools import partial
from typing import Concatenate, ParamSpec

from sqlalchemy import Connection

from samedeal.background import Background
from samedeal.bus import Bus, Changed, Event, Report, Said
from samedeal.protocol.errors import Refused
from samedeal.protocol.rooms import Chat
from samedeal.racing import results
from samedeal.racing.attempt import Attempt
from samedeal.racing.live import LiveRoom
from samedeal.racing.member import Member, Stay
from samedeal.racing.state import RoomState, deal, read_state
from samedeal.settings import Settings
from samedeal.storage.database import Database
from samedeal.storage.races import journal
from samedeal.storage.races.journal import Entry
from samedeal.storage.races.writer import JournalWriter

P = ParamSpec("P")
_SEAT_TAKEN = Refused("seat_taken", "you opened this room somewhere else, and the seat has moved there")


class Hub:
    def __init__(
        self, database: Database, writer: JournalWriter, bus: Bus, background: Background, settings: Settings
    ) -> None:
        self.database = database
        self.clock = database.clock
        self.bus = bus
        self.background = background
        self.settings = settings
        self.rooms: dict[int, LiveRoom] = {}
        self._writer = writer
        self._attended: set[LiveRoom] = set()
        self._stale: dict[int, bool] = {}

    # Keeping up with SQL

    async def change(
        self, transaction: Callable[Concatenate[Connection, int, P], RoomState], *args: P.args, **kwargs: P.kwargs
    ) -> RoomState:
        """Commit a change to a room, and tell everyone."""
        state = await self.database.write(transaction, *args, **kwargs)
        self.publish(state)
        return state

    def publish(self, state: RoomState) -> None:
        self.bus.publish(Changed(state.room.id, state.room.version))
        self._apply(state)

    def settle_soon(self, room_id: int) -> None:
        self.background.spawn(self.change(results.settle, room_id))

    def notice(self, room_id: int, version: int) -> None:
        """Read a room again if it is behind this version."""
        if (room := self.rooms.get(room_id)) and room.state.room.version < version:
            if room_id not in self._stale:
                self.background.spawn(self._refresh(room_id))
            self._stale[room_id] = True

    async def _refresh(self, room_id: int) -> None:
        try:
            while self._stale[room_id]:
                self._stale[room_id] = False
                if state := await self.database.read(read_state, room_id):
                    self._apply(state)
        finally:
            del self._stale[room_id]

    def _apply(self, state: RoomState) -> None:
        if (room := self.rooms.get(state.room.id)) and self._take_in(room, state):
            now = self.clock.now()
            room.broadcast(room.message(now))
            self._start_when_due(room, now)

    def _take_in(self, room: LiveRoom, state: RoomState) -> bool:
        """Returns whether the reading is news."""
        ahead = state.room.version - room.state.room.version
        if ahead >= 0:  # a reading of the same version can still have later moves
            room.read(state)
        for stay in list(room.stays) if ahead > 0 else ():
            seat = state.seat_of(stay.player_id)
            if stay.seated and not seat:
                self.evict(stay.member, Refused("removed", "you no longer have a seat in this room"))
            elif seat and seat.ending and stay.attempt:
                stay.attempt.ended = True
        return ahead > 0

    # Handing out the cards

    def _start_when_due(self, room: LiveRoom, now: int) -> None:
        row = room.state.room
        if row.starts_at is None or room.racing:
            return
        if now < row.starts_at:
            self.attend(room)
            return
        room.racing = True
        for stay in room.stays:
            if not stay.attempt and (seat := room.state.seat_of(stay.player_id)) and stay.seated:
                if seat.last:
                    self.background.spawn(self._resume(stay, seat.id))
                else:
                    self._begin(stay, seat.id, [])
        if row.closed_at is None and any(seat.stand_in for seat in room.state.seats):
            self.background.spawn(self._load_scripts(room))

    async def _resume(self, stay: Stay, seat_id: int) -> None:
        try:
            entries = await self.database.read(journal.read, seat_id)
        except Refused as refusal:
            stay.member.send(refusal.as_error().encode())
        else:
            if stay.member.stay is stay:
                self._begin(stay, seat_id, entries)

    def _begin(self, stay: Stay, seat_id: int, entries: list[Entry]) -> None:
        room = stay.room
        room.dealt = room.dealt or deal(room.state.room)
        stay.attempt = Attempt(
            seat_id,
            room.state.room,
            room.dealt,
            entries,
            send=stay.member.send,
            advanced=partial(room.advanced, room.tracks[stay.player_id]),
            writer=self._writer,
            max_moves=self.settings.cap(self.settings.moves_per_attempt),
        )
        if not stay.attempt.ended:
            stay.attempt.send_board()

    async def _load_scripts(self, room: LiveRoom) -> None:
        for seat in room.state.seats:
            if seat.stand_in:
                room.tracks[seat.public_id].script = (await self.database.read(journal.read, seat.id))[::-1]
        self.attend(room)

    # Coming and going

    async def enter(self, member: Member, state: RoomState, *, spectate: bool = False) -> None:
        """Put a member in a room, in their seat if they have one, and send them all that they need."""
        seat = None if spectate else state.seat_of(member.player.id)
        entries = await self.database.read(journal.read, seat.id) if seat and seat.last else []
        if member.closed:  # the player may have gone to another process by now, and must keep their seat there
            return
        self.leave(member)
        room = self.rooms.get(state.room.id) or LiveRoom(state, self)
        news = self._take_in(room, state)
        stay = self._admit(member, room, seated=bool(seat and room.state.seat_of(seat.public_id)))
        self.bus.publish(Changed(room.id, state.room.version))
        self.bus.publish(room.report(room.tracks_here, asks=True))
        now = self.clock.now()
        (room.broadcast if news or room.is_due(now) else member.send)(room.message(now))
        for said in room.chat:
            member.send(said)
        if seat and stay.seated and room.state.room.phase(now) in ("racing", "finished"):
            self._begin(stay, seat.id, entries)
        self._start_when_due(room, now)
        if room.state.room.closed_at is None and any(s.last and s.last.ending and not s.ending for s in state.people):
            self.settle_soon(room.id)

    def _admit(self, member: Member, room: LiveRoom, *, seated: bool) -> Stay:
        stay = member.stay = Stay(member, room, seated=seated)
        room.stays.append(stay)
        self.rooms[room.id] = room
        if seated:
            track = room.tracks[stay.player_id]
            stay.entered_at = track.entered_at = max(self.clock.now(), track.entered_at + 1)
            for older in room.seated(stay.player_id)[:-1]:
                self.evict(older.member, _SEAT_TAKEN)
            if not track.online:
                room.changed(track)
            track.here, track.elsewhere_until = True, 0
        return stay

    def leave(self, member: Member) -> None:
        """The member's seat, if any, stays theirs."""
        if not (stay := member.stay):
            return
        stay.end()
        room = stay.room
        room.stays.remove(stay)
        if stay.seated and (track := room.tracks.get(stay.player_id)):
            track.here = False
            if track.entered_at == stay.entered_at:  # and so no newer socket has the seat
                room.changed(track)
                self.bus.publish(room.report([track]))
        if not room.stays:
            del self.rooms[room.id]

    def evict(self, member: Member, why: Refused) -> None:
        self.leave(member)
        member.send(why.as_error().encode())

    # News

    def say(self, member: Member, text: str) -> None:
        frame = Chat(player=member.player, text=text, at=self.clock.now()).encode()
        member.room.chat_to_all(frame)
        self.bus.publish(Said(member.room.id, frame.decode()))

    def hear(self, event: Event) -> None:
        if not (room := self.rooms.get(event.room_id)):
            return
        match event:
            case Changed(version=version):
                self.notice(room.id, version)
            case Said(frame=frame):
                room.chat_to_all(frame.encode())
            case Report(asks=asks):
                for displaced in room.hear(event, self.clock.now()):
                    self.evict(displaced.member, _SEAT_TAKEN)
                if asks:
                    self.bus.publish(room.report(room.tracks_here))

    def attend(self, room: LiveRoom) -> None:
        self._attended.add(room)

    async def tick(self) -> None:
        """The one timer of every room: countdowns, bots and progress."""
        now = self.clock.now()
        attended, self._attended = self._attended, set()
        for room in attended:
            if not room.stays:
                continue
            if room.is_due(now):
                room.broadcast(room.message(now))
            self._start_when_due(room, now)
            has_scripts = room.play_scripts(now)
            moved_here = [track for track in room.send_progress(now) if track.here]
            if moved_here and now < room.shared_until:
                self.bus.publish(room.report(moved_here))
            if has_scripts or room.has_news:
                self._attended.add(room)
