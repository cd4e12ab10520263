"""Transactions that end attempts and close rooms. Any process may run them, any number of times."""

from sqlalchemy import Connection

from samedeal.clock import SECOND
from samedeal.community.results import record_results
from samedeal.engine import Score, ranks, score
from samedeal.protocol.errors import Refused
from samedeal.protocol.rooms import Ending
from samedeal.racing.state import IDLE, WARNING, RoomState, lock_room, opening_counts, pending_call, state_of
from samedeal.storage.races import journal, rooms, seats
from samedeal.storage.races.journal import Entry
from samedeal.storage.races.rooms import RoomRow
from samedeal.storage.races.seats import SeatRow

GRACE = 2 * SECOND
"""How long after a deadline a move that arrived in time may take to be stored."""


def settle(connection: Connection, now: int, room_id: int, resigning: int | None = None) -> RoomState:
    """Note the attempts that have ended, end those that are due, and close the room if nobody is left playing."""
    state = lock_room(connection, now, room_id)
    room = state.room
    if room.starts_at is not None and room.closed_at is None:
        for seat in state.people:
            if not seat.ending:
                _settle_attempt(connection, now, room, seat, resigns=seat.player_id == resigning)
        if all(seat.ending for seat in state.people):
            room = _close(connection, now, state)
    return state_of(connection, room)


def call_time(connection: Connection, now: int, room_id: int, caller_id: int, rival_id: int) -> RoomState:
    state = lock_room(connection, now, room_id)
    room, caller, rival = state.room, state.seat_of(caller_id), state.seat_of(rival_id)
    if room.starts_at is None or room.phase(now) != "racing":
        raise Refused("wrong_phase", "time can be called only during a race")
    if not (caller and caller.last and caller.last.ending):
        raise Refused("not_allowed", "only a player who is done can call time")
    if not (rival and rival.player_id) or rival.ending:
        raise Refused("not_found", "that player is not still racing here")
    still_for = now - room.starts_at - (rival.last.at if rival.last else 0)
    if still_for < IDLE:
        raise Refused("too_soon", f"they have been still for {still_for // SECOND} seconds; wait for {IDLE // SECOND}")
    if not pending_call(room, rival):
        seats.change(connection, rival.id, called_until=now + WARNING)
    return state_of(connection, room)


def _settle_attempt(connection: Connection, now: int, room: RoomRow, seat: SeatRow, *, resigns: bool) -> None:
    assert room.starts_at is not None
    # A move may take the next place in the journal first, and then there is a new end to look at.
    while not (seat.last and seat.last.ending):
        ending = _due_ending(now, room, seat, resigns=resigns)
        if ending is None:
            if seat.called_until and not pending_call(room, seat):
                seats.change(connection, seat.id, called_until=None)
            return
        last = seat.last or Entry(seat.id, 0, 0, None, *opening_counts(room.game), None)
        at = max(last.at, min(now - room.starts_at, room.time_limit * SECOND))
        journal.append(connection, [last._replace(seq=last.seq + 1, at=at, move=None, ending=ending)])
        seat.last = journal.last(connection, seat.id)
    _store_result(connection, room, seat)


def _due_ending(now: int, room: RoomRow, seat: SeatRow, *, resigns: bool) -> Ending | None:
    assert room.ends_at is not None
    if now >= room.ends_at + GRACE:
        return "timeout"
    if (called_until := pending_call(room, seat)) and now >= called_until + GRACE:
        return "called"
    return "resigned" if resigns else None


def _store_result(connection: Connection, room: RoomRow, seat: SeatRow) -> None:
    entries = journal.read(connection, seat.id)
    moves = [entry for entry in entries if entry.move]
    seat.cards, seat.time = score(((move.at, move.cards) for move in moves), start=opening_counts(room.game)[0])
    seat.ending, seat.moves = entries[-1].ending, len(moves)
    result = {"ending": seat.ending, "cards": seat.cards, "time": seat.time, "moves": seat.moves}
    seats.change(connection, seat.id, called_until=None, **result)


def _close(connection: Connection, now: int, state: RoomState) -> RoomRow:
    # Nobody waits for a bot or a ghost: the rest of its run is already known.
    for seat in state.seats:
        if seat.stand_in:
            _store_result(connection, state.room, seat)
    ranked = state.unranked_because is None
    for seat, rank in zip(state.seats, ranks([Score(s.cards or 0, s.time or 0) for s in state.seats]), strict=True):
        seat.rank, seat.ranked = rank, ranked and not seat.stand_in
    closing = {"game": state.room.game, "closed_at": now}
    seats.change_each(connection, {s.id: closing | {"rank": s.rank, "ranked": s.ranked} for s in state.seats})
    room = rooms.change(connection, state.room, closed_at=now)
    record_results(connection, now, room, state.people)
    return room
