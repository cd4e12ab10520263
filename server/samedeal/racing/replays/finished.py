"""Fetching finished races. Every way to a race's moves or deal goes through `unsealed`."""

from datetime import date
from typing import NamedTuple

from sqlalchemy import Connection

from samedeal.community.boards import board_key, daily_rank
from samedeal.protocol.errors import Refused
from samedeal.racing.rooms.solo import unsealed_daily
from samedeal.racing.rooms.state import RoomState, find_room, state_of
from samedeal.storage.races import journal, replays
from samedeal.storage.races.entry import Entry
from samedeal.storage.races.rooms import RoomRow
from samedeal.storage.races.rounds import RoundRow
from samedeal.storage.races.seats import SeatRow

DAILY_RUNNERS = 16


class FinishedRun(NamedTuple):
    room: RoomRow
    seat: SeatRow
    entries: list[Entry]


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


def one_run(connection: Connection, code: str, public_id: int) -> FinishedRun:
    state = unsealed(connection, code)
    seat = seat_in(state, public_id)
    return FinishedRun(state.room, seat, journal.load_run(connection, seat.id))


def race_runs(connection: Connection, code: str) -> list[FinishedRun]:
    """Best first."""
    state = unsealed(connection, code)
    if not state.seats:
        raise Refused("not_found", "nobody sat down to this race")
    in_order = sorted(state.seats, key=lambda seat: seat.rank or 0)
    return [FinishedRun(state.room, seat, journal.load_run(connection, seat.id)) for seat in in_order]


def daily_runs(connection: Connection, game: str, day: date, asker: int | None) -> tuple[RoundRow, list[FinishedRun]]:
    """The best, and the asker's, each with its rank on the day's board."""
    daily, board, runs = unsealed_daily(connection, game, day), board_key("daily", game, day=day), []
    for score, code in replays.best_on_board(connection, board, DAILY_RUNNERS, also=asker):
        runs += race_runs(connection, code)
        runs[-1].seat.rank = daily_rank(connection, board, score)
    return daily, runs
