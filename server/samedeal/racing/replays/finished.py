"""Fetching finished races. Every way to a race's moves or deal goes through `unsealed`."""

from datetime import date
from typing import NamedTuple

from sqlalchemy import Connection

from samedeal.community.boards import board_key, daily_rank
from samedeal.protocol.errors import Refused
from samedeal.racing.rooms.solo import unsealed_daily
from samedeal.racing.rooms.state import RoomState, find_room, state_of
from samedeal.storage.community import players
from samedeal.storage.races import replays
from samedeal.storage.races.rooms import RoomRow
from samedeal.storage.races.rounds import RoundRow
from samedeal.storage.races.seats import SeatRow

DAILY_RUNNERS = 16


class Finisher(NamedTuple):
    room: RoomRow
    seat: SeatRow


def unsealed(connection: Connection, code: str) -> RoomState:
    """A finished race whose deal nobody can still play for rank."""
    state = state_of(connection, find_room(connection, code, or_public=True))
    state.room.code = code  # so that nothing made of it gives away the code that lets people in
    if state.room.closed_at is None:
        raise Refused("sealed", "the race is not over yet")
    if state.sealed:
        raise Refused("sealed", "others can still play this deal for rank, so it stays sealed until nobody can")
    return state


def seat_in(state: RoomState, public_id: int) -> SeatRow:
    if seat := state.seat_of(public_id):
        return seat
    raise Refused("not_found", "that player was not in this race")


def finisher(connection: Connection, code: str, public_id: int) -> Finisher:
    state = unsealed(connection, code)
    return Finisher(state.room, seat_in(state, public_id))


def field_of_race(connection: Connection, code: str) -> list[Finisher]:
    """Best first."""
    state = unsealed(connection, code)
    if not state.seats:
        raise Refused("not_found", "nobody sat down to this race")
    return [Finisher(state.room, seat) for seat in sorted(state.seats, key=lambda seat: seat.rank or 0)]


def field_of_daily(connection: Connection, game: str, day: date, asker: int | None) -> tuple[RoundRow, list[Finisher]]:
    """The best, and the asker, each with their rank on the asker's board of that day."""
    daily, field = unsealed_daily(connection, game, day), []
    board = board_key("daily", game, day=day, programs=players.is_program(connection, asker))
    for score, code in replays.best_on_board(connection, board, DAILY_RUNNERS, also=asker):
        field += field_of_race(connection, code)
        field[-1].seat.rank = daily_rank(connection, board, score)
    return daily, field
