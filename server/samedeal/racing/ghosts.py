"""Playing a finished race's deal again: against one of its runs, or on from the middle of one's own."""

from typing import Any

from sqlalchemy import Connection

from samedeal.protocol.errors import Refused
from samedeal.protocol.replays import Challenge, Challenges
from samedeal.racing.lobby import DEFAULTS, check_room_limit, new_room
from samedeal.racing.replays import seat_in, timed_moves, unsealed
from samedeal.racing.starting import schedule, seat_alone
from samedeal.racing.state import RoomState, read_state, standing
from samedeal.storage.races import journal, replays, seats
from samedeal.storage.races.rooms import RoomRow

COUNTDOWN = 3
PRACTICE_TIME = 30 * 60
CHALLENGES = 20


def _same_deal(room: RoomRow) -> dict[str, Any]:
    return {name: getattr(room, name) for name in (*DEFAULTS, "seed", "deck", "opening", "proven", "grade", "day")}


def race_ghost(connection: Connection, now: int, player_id: int, code: str, runner_id: int, limit: int) -> RoomState:
    source = unsealed(connection, code)
    original = seat_in(source, runner_id)
    if not original.player_id:
        raise Refused("not_allowed", "only a person's run can become a ghost")
    check_room_limit(connection, player_id, limit)
    columns = _same_deal(source.room) | schedule(now, COUNTDOWN, source.room.time_limit)
    room = new_room(connection, now, "ghost", source.room.game, **columns)
    seats.add(connection, room.id, stand_in=1, ghost_of=original.id, ready=True)
    (ghost,) = seats.in_room(connection, room.id)
    journal.append(connection, [entry._replace(attempt_id=ghost.id) for entry in journal.read(connection, original.id)])
    return seat_alone(connection, room, player_id)


def play_on(connection: Connection, now: int, player_id: int, code: str, after: int, limit: int) -> RoomState:
    source = unsealed(connection, code)
    seat = seat_in(source, player_id)
    moves = [move for _, move in timed_moves(connection, seat)]
    latest = len(moves) - (seat.ending in ("won", "stuck"))
    if not 0 <= after <= latest:
        raise Refused("bad_message", f"this run can be played on after 0 to {latest} moves")
    check_room_limit(connection, player_id, limit)
    practice = {"opening": " ".join(moves[:after]), "undo": "free", "hints": True}
    columns = _same_deal(source.room) | practice | schedule(now, 0, PRACTICE_TIME)
    return seat_alone(connection, new_room(connection, now, "practice", source.room.game, **columns), player_id)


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
