"""Transactions that end attempts and close rooms. Any process may run them, any number of times."""

from typing import NamedTuple

from sqlalchemy import Connection

from samedeal.clock import SECOND
from samedeal.community.results import record_results
from samedeal.engine import score
from samedeal.protocol.errors import Refused
from samedeal.protocol.rooms import Ending
from samedeal.racing.rooms import judging, timing
from samedeal.racing.rooms.state import RoomState, changed, lock_room, opening_counts
from samedeal.storage.races import journal, rooms, seats, tallies
from samedeal.storage.races.entry import Entry
from samedeal.storage.races.rooms import RoomRow
from samedeal.storage.races.seats import SeatRow


class Resignation(NamedTuple):
    player_id: int
    dead_end_at: int | None
    """The number of moves made, if they have led to a dead end."""


def settle(
    connection: Connection, now: int, room_id: int, resignation: Resignation | None, *, fair_play: bool
) -> RoomState:
    """Do whatever is due: note the attempts that have ended, end others, and close the room if nobody is playing."""
    state = lock_room(connection, now, room_id)
    room = state.room
    for seat in state.people:
        if seat.gone and not seat.dealt:
            seats.remove(connection, seat)
            state.seats.remove(seat)
    if room.starts_at is not None and room.closed_at is None:
        is_judged = fair_play and state.unranked_because() is None
        for seat in state.people:
            if seat.dealt and not seat.ending and _end_if_due(connection, now, room, seat, resignation):
                _store_result(connection, room, seat, is_judged=is_judged and not seat.program)
        if (closing := timing.closes_at(room, state.people)) is not None and now >= closing:
            room = _close(connection, now, state)
    return changed(connection, now, room)


def call_time(connection: Connection, now: int, room_id: int, caller_id: int, rival_id: int) -> RoomState:
    state = lock_room(connection, now, room_id)
    room, caller, rival = state.room, state.seat_of(caller_id), state.seat_of(rival_id)
    if room.phase(now) != "racing" or not room.policy.time_can_be_called:
        raise Refused("wrong_phase", "time can be called only during a race between people")
    if not (caller and caller.last and caller.last.ending):
        raise Refused("not_allowed", "only a player who is done can call time")
    if not (rival and rival.dealt) or rival.ending:
        raise Refused("not_found", "that player is not still racing here")
    still_for, wait = now - timing.last_moved_at(room, rival), timing.call_after(room)
    if still_for < wait:
        raise Refused("too_soon", f"they have been still for {still_for // SECOND} seconds; wait for {wait // SECOND}")
    if not timing.pending_call(room, rival):
        seats.call_time(connection, rival, now + timing.call_warning(room))
    return changed(connection, now, room)


def _end_if_due(
    connection: Connection, now: int, room: RoomRow, seat: SeatRow, resignation: Resignation | None
) -> bool:
    """Returns whether the attempt has ended."""
    assert room.starts_at is not None
    # A move may take the next place in the journal first, and then there is a new end to look at.
    while not (seat.last and seat.last.ending):
        last = seat.last or Entry(seat.id, 0, 0, None, *opening_counts(room.game), None)
        ending = _due_ending(now, room, seat, last.seq, resignation)
        if ending is None:
            if seat.called_until and not timing.pending_call(room, seat):
                seats.call_time(connection, seat, None)
            return False
        at = max(last.at, min(now - room.starts_at, room.options.time_limit * SECOND))
        journal.append(connection, [last._replace(seq=last.seq + 1, at=at, move=None, ending=ending)])
        seat.last = journal.last(connection, seat.id)
    return True


def _due_ending(now: int, room: RoomRow, seat: SeatRow, moves: int, resignation: Resignation | None) -> Ending | None:
    assert room.ends_at is not None
    if now >= room.ends_at + timing.GRACE:
        return "timeout"
    if (called_until := timing.pending_call(room, seat)) and now >= called_until + timing.GRACE:
        return "called"
    if resignation and resignation.player_id == seat.player_id:
        return "stuck" if resignation.dead_end_at == moves else "resigned"
    return "resigned" if seat.gone else None


def _store_result(connection: Connection, room: RoomRow, seat: SeatRow, *, is_judged: bool) -> None:
    run = journal.load_run(connection, seat.id)
    moves = [entry for entry in run if entry.move]
    seat.cards, seat.time = score(((move.at, move.cards) for move in moves), start=opening_counts(room.game)[0])
    seat.ending, seat.moves = run[-1].ending, len(moves)
    seat.too_fast = judging.was_too_fast(room, run) if is_judged else None
    seats.finish(connection, seat)


def _close(connection: Connection, now: int, state: RoomState) -> RoomRow:
    room = state.room
    for seat in state.seats:
        if seat.stand_in:  # nobody waits for a bot or a ghost: the rest of its run is already known
            _store_result(connection, room, seat, is_judged=False)
        elif not seat.dealt:
            seats.remove(connection, seat)
    state.seats = [seat for seat in state.seats if seat.ending]
    is_ranked = state.unranked_because() is None
    for seat in state.people:
        seat.ranked = is_ranked
    judging.place(state)
    seats.close(connection, now, room.game, state.seats)
    room = rooms.close(connection, now, room)
    if room.series_id:
        tallies.add_rematch(connection, room.id)
    record_results(connection, now, room, state.people)
    return room
