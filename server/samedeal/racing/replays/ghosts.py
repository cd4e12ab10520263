"""Playing a finished race's deal again: against one of its runs, or on from the middle of one's own."""

from sqlalchemy import Connection

from samedeal.protocol.errors import Refused
from samedeal.protocol.replays import Challenge, Challenges
from samedeal.racing import runs
from samedeal.racing.replays.finished import finisher, seat_in, unsealed
from samedeal.racing.rooms import solo
from samedeal.racing.rooms.state import RoomState, read_state, standing
from samedeal.storage.database import Database
from samedeal.storage.races import replays

CHALLENGES = 20


async def race_ghost(database: Database, player_id: int, code: str, runner_id: int, limit: int) -> RoomState:
    room, original = await database.read(finisher, code, runner_id)
    if not original.player_id:
        raise Refused("not_allowed", "only a person's run can become a ghost")
    opening = (await runs.fetch(database, original))[: original.head_start] if original.head_start else []
    return await database.write(solo.race_ghost, player_id, room, original, opening, limit)


async def play_on(database: Database, player_id: int, code: str, after: int, limit: int) -> RoomState:
    room, seat = await database.read(finisher, code, player_id)
    run = await runs.fetch(database, seat)
    latest = len(run) - 1  # the last entry is the one that ended the attempt
    if not 0 <= after <= latest:
        raise Refused("bad_message", f"this run can be played on after 0 to {latest} moves")
    return await database.write(solo.play_on, player_id, room, run[:after], limit)


def challenges_to_run(connection: Connection, code: str, runner_id: int) -> Challenges:
    source = unsealed(connection, code)
    seat = seat_in(source, runner_id)
    rows = _challenges(connection, replays.ghost_rooms(connection, CHALLENGES, attempt_id=seat.id, player_id=None))
    return Challenges(game=source.room.game, run=standing(seat), rows=rows)


def challenges_to_player(connection: Connection, player_id: int) -> Challenges:
    room_ids = replays.ghost_rooms(connection, CHALLENGES, attempt_id=None, player_id=player_id)
    return Challenges(rows=_challenges(connection, room_ids))


def _challenges(connection: Connection, room_ids: list[int]) -> list[Challenge]:
    states = [state for room_id in room_ids if (state := read_state(connection, room_id))]
    return [
        Challenge(
            code=state.room.public_code,
            game=state.room.game,
            at=state.room.closed_at or 0,
            ghost=standing(state.seats[0]),
            challenger=standing(state.seats[1]),
        )
        for state in states
    ]
