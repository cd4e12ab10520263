"""Joins the live series to the world: it feeds them SQL, the bus and the clock, and does what they ask."""

import asyncio
import secrets
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from typing import Concatenate, ParamSpec

from sqlalchemy import Connection

from samedeal.background import Background, tolerating
from samedeal.bus import Attendance, Bus, Changed, Event, Report, Said
from samedeal.protocol.errors import Refused
from samedeal.protocol.rooms import Chat
from samedeal.racing import runs
from samedeal.racing.live.attempt import Attempt
from samedeal.racing.live.effects import DealCards, Effect, HandOver, LoadScripts, Ping, Publish, Send, Settle, Wake
from samedeal.racing.live.member import Member
from samedeal.racing.live.room import LiveRoom
from samedeal.racing.live.series import LiveSeries
from samedeal.racing.rooms import hosting, results, starting
from samedeal.racing.rooms.state import RoomState, read_state
from samedeal.settings import Settings
from samedeal.storage.database import Database
from samedeal.storage.races.entry import Entry
from samedeal.storage.races.rooms import RoomRow
from samedeal.storage.races.seats import SeatRow
from samedeal.storage.races.writer import JournalWriter

P = ParamSpec("P")


class Hub:
    def __init__(
        self, database: Database, writer: JournalWriter, bus: Bus, background: Background, settings: Settings
    ) -> None:
        self.database = database
        self.clock = database.clock
        self.bus = bus
        self.background = background
        self.settings = settings
        self.series: dict[int, LiveSeries] = {}
        """Those with someone on this process."""
        self._writer = writer
        self._process = secrets.token_hex(8)
        self._awake: set[LiveSeries] = set()
        self._stale: dict[int, bool] = {}

    def room_of(self, member: Member) -> LiveRoom:
        if not member.room_id:
            raise Refused("not_in_room", f"{member.player.name} is not in a room")
        return self.series[member.series_id].rooms[member.room_id]

    def attempt_of(self, member: Member) -> Attempt:
        if member.attempt:
            return member.attempt
        phase = self.room_of(member).state.room.phase(self.clock.now())
        if not member.seated:
            raise Refused("not_playing", "you are watching this race")
        if phase in ("lobby", "countdown"):
            raise Refused("wrong_phase", "the race has not started")
        raise Refused("unavailable", "your cards are on their way: try again shortly")

    # From SQL

    async def change(
        self, transaction: Callable[Concatenate[Connection, int, P], RoomState], *args: P.args, **kwargs: P.kwargs
    ) -> RoomState:
        """Commit a change to a room, and tell everyone."""
        state = await self.database.write(transaction, *args, **kwargs)
        self.bus.publish(Changed(state.room.series, state.room.id, state.room.version))
        self._read(state)
        return state

    async def settle(self, room_id: int, resignation: results.Resignation | None = None) -> RoomState:
        return await self.change(results.settle, room_id, resignation, fair_play=self.settings.fair_play)

    def notice(self, series_id: int, room_id: int, version: int) -> None:
        """Read a room again if it is known here, and behind this version."""
        if (series := self.series.get(series_id)) and series.is_behind(room_id, version):
            self.refresh(room_id)

    def refresh(self, room_id: int) -> None:
        if room_id not in self._stale:
            self.background.spawn(self._refresh(room_id))
        self._stale[room_id] = True

    async def _refresh(self, room_id: int) -> None:
        try:
            while self._stale[room_id]:
                self._stale[room_id] = False
                if state := await self.database.read(read_state, room_id):
                    self._read(state)
        finally:
            del self._stale[room_id]

    def _read(self, state: RoomState) -> None:
        if series := self.series.get(state.room.series):
            self._carry_out(series, series.read(state, self.clock.now()))

    # From sockets

    def enter(self, member: Member, state: RoomState, newest: RoomState, *, seated: bool) -> None:
        """`newest` is the latest room of the same series."""
        room = state.room
        self.bus.publish(Changed(room.series, room.id, room.version))
        if member.closed or not member.identity:  # the player may have gone elsewhere by now, and must keep that seat
            return self._read(state)
        if member.series_id != room.series:
            self.leave(member)
        series = self.series[room.series] = self.series.get(room.series) or LiveSeries(newest, self._process)
        return self._carry_out(series, series.enter(member, state, newest, self.clock.now(), seated=seated))

    def leave(self, member: Member) -> None:
        if series := self.series.get(member.series_id):
            self._carry_out(series, series.leave(member, self.clock.now()))

    def say(self, member: Member, text: str) -> None:
        series = self.series[self.room_of(member).state.room.series]
        self._carry_out(series, series.say(member, text, self.clock.now()))

    def chat_around(self, member: Member) -> list[Chat]:
        series = self.series.get(member.series_id)
        return series.recent_chat(member.player.id) if series else []

    def answered(self, member: Member) -> None:
        if series := self.series.get(member.series_id):
            self._carry_out(series, series.answered(self.clock.now()))

    def tell(self, room: RoomRow, why: Refused) -> None:
        if (series := self.series.get(room.series)) and (live := series.rooms.get(room.id)):
            self._carry_out(series, [Send(live.members, why.as_error().encode())])

    # From the bus and the clock. One series' fault must not hold up the rest.

    def hear(self, event: Event) -> None:
        if not (series := self.series.get(event.series_id)):
            return
        with tolerating():
            match event:
                case Changed():
                    self.notice(event.series_id, event.room_id, event.version)
                case Said():
                    self._carry_out(series, series.hear_chat(event.line))
                case Attendance():
                    self._carry_out(series, series.hear_attendance(event, self.clock.now()))
                case Report() if room := series.rooms.get(event.room_id):
                    self._carry_out(series, room.hear(event))

    async def tick(self) -> None:
        """The one timer of every room: countdowns, bots and progress."""
        now = self.clock.now()
        awake, self._awake = self._awake, set()
        for series in awake:
            with tolerating():
                self._carry_out(series, series.tick(now))

    def do_chores(self) -> None:
        now = self.clock.now()
        for series in [series for series in self.series.values() if series.has_chores(now)]:
            with tolerating():
                self._carry_out(series, series.do_chores(now, bus_is_healthy=self.bus.healthy))

    # What a series asks for

    def _carry_out(self, series: LiveSeries, effects: Sequence[Effect]) -> None:
        if not series.rooms and self.series.get(series.id) is series:
            del self.series[series.id]
        for effect in effects:
            match effect:
                case Wake():
                    self._awake.add(series)
                case Send(to, frame):
                    for member in to:
                        member.send(frame)
                case Publish(event):
                    self.bus.publish(event)
                case Ping(member):
                    member.ping(self.clock.now())
                case DealCards(room_id, members):
                    task = self.background.spawn(self._deal(series, series.rooms[room_id], members))
                    for member in members:
                        member.cards_coming = task
                case LoadScripts(room_id):
                    self.background.spawn(self._load_scripts(series, series.rooms[room_id]))
                case Settle(room_id):
                    self.background.spawn(self._unless_expired(series, partial(self.settle, room_id)))
                case HandOver(room, heir):
                    handing = partial(self.change, hosting.hand_over, room, heir)
                    self.background.spawn(self._unless_expired(series, handing))

    async def _unless_expired(self, series: LiveSeries, change: Callable[[], Awaitable[RoomState]]) -> None:
        try:
            await change()
        except Refused as refusal:
            if refusal.code == "room_expired":
                self._carry_out(series, series.expire(refusal, self.clock.now()))

    async def _deal(self, series: LiveSeries, room: LiveRoom, members: list[Member]) -> None:
        """Commit, then reveal. After a failure, the room asks again at its next update."""

        def waiting() -> list[Member]:
            return [member for member in members if member.cards_coming is task and not member.closed]

        task = asyncio.current_task()
        try:
            people = [member.player.id for member in waiting()]
            if undealt := [s.public_id for s in room.state.people if s.public_id in people and not s.dealt]:
                await self.change(starting.deal_in, room.id, undealt)
            for member in members:
                if member in waiting() and (seat := room.state.seat_of(member.player.id)) and seat.dealt:
                    attempt = self._new_attempt(series, room, member, seat)
                    run = await runs.fetch(self.database, seat) if seat.last else []
                    await attempt.replay(run if member in waiting() else [])
                    if member in waiting():
                        member.attempt = attempt
                        attempt.catch_up(run)
                        if not attempt.ended:
                            attempt.send_board()
        finally:
            for member in waiting():
                member.cards_coming = None

    def _new_attempt(self, series: LiveSeries, room: LiveRoom, member: Member, seat: SeatRow) -> Attempt:
        return Attempt(
            seat.id,
            room.state.room,
            room.first_position,
            send=member.send,
            advanced=partial(self._advanced, series, room, member.player.id),
            writer=self._writer,
            max_moves=self.settings.cap(self.settings.moves_per_attempt),
        )

    def _advanced(self, series: LiveSeries, room: LiveRoom, player_id: int, entry: Entry, time: int) -> None:
        if effects := room.advanced(player_id, entry, time):
            self._carry_out(series, effects)

    async def _load_scripts(self, series: LiveSeries, room: LiveRoom) -> None:
        scripts = None
        try:
            stand_ins = [seat for seat in room.state.seats if seat.stand_in]
            scripts = {seat.public_id: await runs.fetch(self.database, seat) for seat in stand_ins}
        finally:
            self._carry_out(series, room.scripts_loaded(scripts))
