"""Who is placed where in a room, and whose run counts: as it closes, and again if that was decided on less."""

from collections.abc import Mapping

from sqlalchemy import Connection

from samedeal.community import corrections
from samedeal.community.pacing import gently
from samedeal.engine import Score, is_too_fast, places
from samedeal.racing import runs
from samedeal.racing.rooms.state import RoomState, first_position, opening_counts, read_state
from samedeal.storage.community import careers
from samedeal.storage.database import Database
from samedeal.storage.races import rejudgings, seats, tallies
from samedeal.storage.races.entry import Entry, timed_moves
from samedeal.storage.races.rooms import RoomRow
from samedeal.storage.races.seats import SeatRow


def was_too_fast(room: RoomRow, run: list[Entry]) -> bool:
    timed = timed_moves(run)
    return bool(timed) and is_too_fast(first_position(room), [move for _, move in timed], timed[-1][0])


def place(state: RoomState) -> None:
    """Give each seat its rank and its series point, and take `ranked` from those who are set aside."""
    contenders = state.contenders()
    rivals = [seat for seat in state.seats if seat.bot or seat in contenders]
    finishes = [seat.finish(Score(seat.cards or 0, seat.time or 0)) for seat in state.seats]
    for seat, rank in zip(state.seats, places(finishes), strict=True):
        seat.rank, seat.ranked = rank, seat.ranked and seat in contenders and not seat.too_fast
        has_scored = (seat.cards or 0) > opening_counts(state.room.game)[0]
        seat.series_point = len(rivals) > 1 and rank == 1 and has_scored and not seat.too_fast


async def sweep(database: Database, *, fair_play: bool) -> None:
    """Work through the queue, which holds races from before the rule on pace and those of newly marked programs."""
    while job := await database.read(rejudgings.oldest):
        job_id, room_id = job
        state = await database.read(read_state, room_id)
        verdicts = await _verdicts(database, state) if state and fair_play else {}
        await gently(database.write(_judge_again, job_id, room_id, verdicts))


async def _verdicts(database: Database, state: RoomState) -> dict[int, bool]:
    unjudged = [seat for seat in state.people if seat.ranked and seat.too_fast is None and not seat.program]
    return {seat.id: was_too_fast(state.room, await runs.fetch(database, seat)) for seat in unjudged}


def _judge_again(connection: Connection, now: int, job_id: int, room_id: int, verdicts: Mapping[int, bool]) -> None:
    if not rejudgings.take(connection, job_id):
        return
    race = corrections.lock_race(connection, now, room_id)
    if not ((state := read_state(connection, room_id)) and state.room.closed_at):
        return
    before = list(map(_outcome, state.seats))
    for seat in state.people:
        if seat.id in verdicts:
            seat.too_fast = verdicts[seat.id]
            seats.finish(connection, seat)
            if seat.too_fast:
                careers.strike_win(connection, seat.id)
    place(state)
    if before != list(map(_outcome, state.seats)):
        tallies.add_rematch(connection, room_id, times=-1)
        seats.close(connection, state.room.closed_at, state.room.game, state.seats)
        tallies.add_rematch(connection, room_id)
        corrections.restate(connection, now, room_id, race)


def _outcome(seat: SeatRow) -> object:
    return seat.rank, seat.ranked, seat.series_point
