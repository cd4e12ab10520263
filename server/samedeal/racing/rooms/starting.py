"""Transactions that take a room from its lobby to its first cards."""

from collections.abc import Collection, Mapping

from sqlalchemy import Connection

from samedeal.deal import Deal
from samedeal.protocol.errors import Refused
from samedeal.racing.deals.pool import take_ready
from samedeal.racing.rooms.hosting import check_lobby, lock_as_host
from samedeal.racing.rooms.state import RoomState, changed, lock_room
from samedeal.storage.races import journal, rooms, seats
from samedeal.storage.races.entry import Entry
from samedeal.storage.races.rooms import RoomRow


def ready_deal(connection: Connection, now: int, room: RoomRow) -> Deal | None:
    """A deal for the room that needs no search."""
    return room.deal if room.options.deal == "chosen" else take_ready(connection, now, room.game, room.options.deal)


def ask_to_start(connection: Connection, now: int, room_id: int, host_id: int) -> RoomState:
    """Start at once if nothing needs working out. Otherwise the room is dealing until it can."""
    state = lock_as_host(connection, now, room_id, host_id)
    room = state.room
    if not state.people:
        raise Refused("wrong_phase", "a race needs a person in a seat")
    if not room.dealing and len(state.people) == len(state.seats) and (deal := ready_deal(connection, now, room)):
        return changed(connection, now, rooms.start(connection, now, room, deal))
    return changed(connection, now, rooms.set_dealing(connection, room, True))


def finish_dealing(
    connection: Connection, now: int, planned: RoomState, deal: Deal, bot_runs: Mapping[int, list[Entry]]
) -> RoomState:
    """Start with what was worked out for the room as `planned`, if it is still so."""
    state = lock_room(connection, now, planned.room.id)
    room = state.room
    if not room.dealing or _plan(state) != _plan(planned):
        return changed(connection, now, room)
    if not state.people:
        return changed(connection, now, rooms.set_dealing(connection, room, False))
    for seat_id, run in bot_runs.items():
        journal.append(connection, [entry._replace(attempt_id=seat_id) for entry in run])
    return changed(connection, now, rooms.start(connection, now, room, deal))


def _plan(state: RoomState) -> object:
    return state.room.game, state.room.options, state.room.deal, [seat.id for seat in state.seats if seat.bot]


def stop_dealing(connection: Connection, now: int, room_id: int) -> RoomState:
    room = lock_room(connection, now, room_id).room
    check_lobby(room)
    return changed(connection, now, rooms.set_dealing(connection, room, False))


def deal_in(connection: Connection, now: int, room_id: int, player_ids: Collection[int]) -> RoomState:
    """Committed before their cards are sent. From here on the race waits for these players, and counts for them."""
    room = lock_room(connection, now, room_id).room
    if room.closed_at is None:
        seats.deal_in(connection, room_id, player_ids)
    return changed(connection, now, room)
