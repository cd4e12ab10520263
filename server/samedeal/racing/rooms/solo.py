"""Transactions that make a room for one person, with no lobby: a daily, practice, or a race against a ghost."""

from datetime import date

from sqlalchemy import Connection

from samedeal.protocol.errors import Refused
from samedeal.protocol.rooms import RoomOptions
from samedeal.racing.rooms.lobby import check_room_limit
from samedeal.racing.rooms.state import RoomState, changed, read_state
from samedeal.storage.community import players
from samedeal.storage.database import clock_of
from samedeal.storage.races import rooms, rounds, seats
from samedeal.storage.races.entry import Entry
from samedeal.storage.races.rooms import RoomRow
from samedeal.storage.races.rounds import RoundRow
from samedeal.storage.races.seats import SeatRow

DAILY = RoomOptions(countdown=0, time_limit=30 * 60, undo="fair", hints=False, deal="proven")
PRACTICE = RoomOptions(countdown=0, time_limit=30 * 60, undo="free", hints=True, deal="proven")
GHOST_COUNTDOWN = 3


def play_daily(connection: Connection, now: int, player_id: int, game: str, meant: date | None) -> RoomState | None:
    """The player's open attempt, or a new one for today. None if today has no deal yet."""
    today = clock_of(connection).day_of(now)
    players.lock(connection, player_id)
    room_id = seats.daily_room(connection, player_id, game, today)
    if room_id and (state := read_state(connection, room_id)) and not state.seats[0].ending:
        return state
    if meant not in (None, today):
        raise Refused("wrong_phase", f"it is {today} here, so the daily of {meant} cannot be begun")
    if room_id:
        raise Refused("already_played", "you have played today's daily: there is a new one tomorrow")
    if not (daily := rounds.daily(connection, game, today, hold=True)):
        return None
    if not daily.is_open(now):  # only if the clock or the time zone was changed, or at the stroke of midnight
        raise Refused("wrong_phase", "that daily has just closed: try again for the next one")
    room = rooms.add(connection, now, "daily", game, DAILY, daily.deal, day=today, round_id=daily.id)
    seats.add_daily(connection, room.id, player_id, game, today)
    return _begin(connection, now, room, player_id)


def unsealed_daily(connection: Connection, game: str, day: date) -> RoundRow:
    daily = rounds.daily(connection, game, day)
    if daily is None:
        raise Refused("not_found", f"nobody has played a daily of {game} on {day}")
    if daily.unsealed_at is None:
        raise Refused("sealed", "that daily stays sealed until its day is over and its last attempt has ended")
    return daily


def practise_daily(connection: Connection, now: int, player_id: int, game: str, day: date, limit: int) -> RoomState:
    daily = unsealed_daily(connection, game, day)
    check_room_limit(connection, player_id, limit)
    room = rooms.add(connection, now, "practice", game, PRACTICE, daily.deal, day=day, round_id=daily.id)
    seats.add_person(connection, room.id, player_id, ready=True)
    return _begin(connection, now, room, player_id)


def play_on(
    connection: Connection, now: int, player_id: int, source: RoomRow, opening: list[Entry], limit: int
) -> RoomState:
    check_room_limit(connection, player_id, limit)
    options = PRACTICE.model_copy(update={"deal": source.options.deal})
    room = rooms.add(
        connection, now, "practice", source.game, options, source.deal, day=source.day, round_id=source.round_id
    )
    seats.add_with_head_start(connection, room.id, player_id, opening)
    return _begin(connection, now, room, player_id)


def race_ghost(
    connection: Connection,
    now: int,
    player_id: int,
    source: RoomRow,
    original: SeatRow,
    opening: list[Entry],
    limit: int,
) -> RoomState:
    check_room_limit(connection, player_id, limit)
    options = source.options.model_copy(update={"countdown": GHOST_COUNTDOWN})
    room = rooms.add(
        connection, now, "ghost", source.game, options, source.deal, day=source.day, round_id=source.round_id
    )
    seats.add_ghost(connection, room.id, original)
    seats.add_with_head_start(connection, room.id, player_id, opening)
    return _begin(connection, now, room, player_id)


def _begin(connection: Connection, now: int, room: RoomRow, player_id: int) -> RoomState:
    """The player has only just asked for these cards, so there is no need to see whether they are there."""
    seats.deal_in(connection, room.id, [player_id])
    return changed(connection, now, rooms.start(connection, now, room, room.deal))
