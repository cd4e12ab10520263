"""From the host's click to the countdown."""

import asyncio
import secrets

from sqlalchemy import Connection

from samedeal.bots import rival_run
from samedeal.clock import MINUTE, SECOND
from samedeal.protocol.errors import Refused
from samedeal.racing import lobby
from samedeal.racing.dealer import Deal
from samedeal.racing.entries import bot_entries, scripted
from samedeal.racing.hub import Hub
from samedeal.racing.pool import DealPool
from samedeal.racing.state import RoomState, deal, deck_of, read_state, state_of
from samedeal.racing.workers import Workers
from samedeal.storage.races import journal, rooms, seats
from samedeal.storage.races.rooms import RoomRow

LONGEST_DEALING = MINUTE
Runs = dict[int, list[tuple[int, str]]]
"""Each bot's timed moves, by seat."""


class Starter:
    def __init__(self, hub: Hub, pool: DealPool, workers: Workers) -> None:
        self._hub = hub
        self._pool = pool
        self._workers = workers

    async def start(self, room_id: int, host_id: int | None) -> None:
        """Start at once if nothing needs working out. Otherwise the room says that it is dealing until it can."""
        state = await self._hub.database.read(read_state, room_id)
        if state is None:
            raise Refused("room_expired", "this lobby has closed")
        room = state.room
        lobby.check_lobby(room, host_id)
        if room.is_dealing(self._hub.clock.now()):
            return
        chosen = room.deal == "chosen"
        picked = None if chosen else await self._pool.ready(room.game, room.deal)
        if (chosen or picked) and not any(seat.bot for seat in state.seats):
            await self._hub.change(_start, state, picked, {})
        else:
            self._hub.background.spawn(self._prepare(await self._hub.change(_say_dealing, state), picked))

    async def _prepare(self, state: RoomState, picked: Deal | None) -> None:
        room = state.room
        try:
            if not picked and room.deal != "chosen":
                picked = await self._pool.find(room.game, room.deal)
            deck = deck_of(room, picked.seed if picked else None)
            bots = {seat.id: seat.bot for seat in state.seats if seat.bot}
            jobs = (
                self._workers.run(rival_run, room.game, deck, level, secrets.token_hex()) for level in bots.values()
            )
            await self._hub.change(_start, state, picked, dict(zip(bots, await asyncio.gather(*jobs), strict=True)))
        except Refused as refusal:
            if refusal.code != "wrong_phase" and (live := self._hub.rooms.get(room.id)):
                live.broadcast(refusal.as_error().encode())
            await self._hub.change(_stop_dealing, room.id)


def _lock_unchanged(connection: Connection, now: int, expected: RoomState) -> RoomState:
    def plan(state: RoomState) -> object:
        return state.room.game, state.room.deal, state.room.seed, state.room.deck, [s.id for s in state.seats if s.bot]

    state = lobby.lock_lobby(connection, now, expected.room.id)
    if plan(state) != plan(expected):
        raise Refused("wrong_phase", "the room changed just as it was starting: start it again")
    if not state.people:
        raise Refused("wrong_phase", "everyone has left")
    return state


def _say_dealing(connection: Connection, now: int, expected: RoomState) -> RoomState:
    state = _lock_unchanged(connection, now, expected)
    state.room = rooms.change(connection, state.room, dealing_until=now + LONGEST_DEALING)
    return state_of(connection, state.room)


def _stop_dealing(connection: Connection, now: int, room_id: int) -> RoomState:
    room = lobby.lock_lobby(connection, now, room_id).room
    return state_of(connection, rooms.change(connection, room, dealing_until=None))


def _start(connection: Connection, now: int, expected: RoomState, picked: Deal | None, runs: Runs) -> RoomState:
    room = _lock_unchanged(connection, now, expected).room
    dealt = {"seed": picked.seed, "proven": picked.proven, "grade": picked.grade} if picked else {}
    room = rooms.change(connection, room, **dealt, **schedule(now, room.countdown, room.time_limit))
    for seat_id, run in runs.items():
        journal.append(connection, bot_entries(seat_id, deal(room), run, room.time_limit * SECOND))
    return state_of(connection, room)


def schedule(now: int, countdown: int, time_limit: int) -> dict[str, int]:
    """The columns of a room that starts its countdown now."""
    starts_at = now + countdown * SECOND
    times = {"starts_at": starts_at, "ends_at": starts_at + time_limit * SECOND}
    return {"countdown": countdown, "time_limit": time_limit, **times}


def seat_alone(connection: Connection, room: RoomRow, player_id: int, **columns: object) -> RoomState:
    """Seat the one person of a room that was made already started, with its opening moves played."""
    seats.add(connection, room.id, player_id=player_id, ready=True, **columns)
    if room.opening:
        seat = seats.in_room(connection, room.id)[-1]
        journal.append(connection, scripted(seat.id, deal(room), ((0, move) for move in room.opening.split())))
    return state_of(connection, room)
