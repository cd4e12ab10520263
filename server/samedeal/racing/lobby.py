"""Transactions on a room before its start. Each locks the room's row and returns the room as it then is."""

import secrets
from collections.abc import Sequence
from itertools import count
from typing import Any

from sqlalchemy import Connection

from samedeal.protocol.base import Level
from samedeal.protocol.errors import Refused
from samedeal.protocol.rooms import SEATS, Choices, RoomKind
from samedeal.racing.dealer import is_graded
from samedeal.racing.state import RoomState, lock_room, state_of
from samedeal.storage.races import rooms, seats
from samedeal.storage.races.rooms import RoomRow

CODE_LETTERS = "BCDFGHJKLMPRSTVWXZ2346789"
"""No vowels, so no words, and nothing that looks or sounds much like another (0 O, 1 I, 5 S, M N)."""
CODE_LENGTH = 6
PUBLIC_CODE_LENGTH = 12
DEFAULTS = {"countdown": 3, "time_limit": 600, "undo": "fair", "hints": False, "deal": "proven"}


def new_room(connection: Connection, now: int, kind: RoomKind, game: str, **columns: Any) -> RoomRow:
    # Codes last for ever, so they grow when they become hard to find.
    for tries in count():
        codes = {"code": _code(CODE_LENGTH + tries // 2), "public_code": _code(PUBLIC_CODE_LENGTH)}
        if room := rooms.add(connection, now, **codes, kind=kind, game=game, **DEFAULTS | columns):
            break
    assert room
    return room


def _code(length: int) -> str:
    return "".join(secrets.choice(CODE_LETTERS) for _ in range(length))


def check_room_limit(connection: Connection, player_id: int, limit: int) -> None:
    if rooms.count_open(connection, player_id) >= limit:
        raise Refused("limit_reached", f"you have seats in {limit} unfinished rooms: finish or leave one first")


def _columns(choices: Choices, game: str) -> dict[str, Any]:
    columns = choices.model_dump(include=set(DEFAULTS), exclude_none=True)
    if choices.deal or choices.seed or choices.deck:
        columns |= {"deal": choices.deal or "chosen", "seed": choices.seed, "deck": choices.deck}
    if choices.deal not in (None, "proven", "random") and not is_graded(game):
        raise Refused("bad_message", f"deals of {game} have no grades")
    return columns


def create(
    connection: Connection, now: int, host_id: int, game: str, choices: Choices, bots: Sequence[Level], limit: int
) -> RoomState:
    check_room_limit(connection, host_id, limit)
    room = new_room(connection, now, "race", game, host_id=host_id, **_columns(choices, game))
    seats.add(connection, room.id, player_id=host_id)
    for number, level in enumerate(bots, 1):
        seats.add(connection, room.id, stand_in=number, bot=level, ready=True)
    return state_of(connection, room)


def lock_lobby(connection: Connection, now: int, room_id: int, *, host_id: int | None = None) -> RoomState:
    state = lock_room(connection, now, room_id)
    check_lobby(state.room, host_id)
    return state


def check_lobby(room: RoomRow, host_id: int | None) -> None:
    """With `host_id`, that player must be the host."""
    if host_id is not None and room.host_id != host_id:
        raise Refused("not_host", "only the host can do that")
    if room.starts_at is not None:
        raise Refused("wrong_phase", "the race has already started")


def _check_space(state: RoomState) -> None:
    if len(state.seats) >= SEATS:
        raise Refused("room_full", f"all {SEATS} seats are taken, but there is room to watch")


def check_not_barred(connection: Connection, room_id: int, player_id: int) -> None:
    if player_id in rooms.barred(connection, room_id):
        raise Refused("removed", "the host removed you from this room")


def take_seat(connection: Connection, now: int, room_id: int, player_id: int, limit: int) -> RoomState:
    """Someone who turns out to be too late gets no seat, and watches."""
    state = lock_room(connection, now, room_id)
    room = state.room
    check_not_barred(connection, room_id, player_id)
    if room.starts_at is None and not state.seat_of(player_id):
        _check_space(state)
        check_room_limit(connection, player_id, limit)
        seats.add(connection, room_id, player_id=player_id)
        if room.host_id is None:
            room = rooms.change(connection, room, host_id=player_id)
    return state_of(connection, room)


def give_up_seat(connection: Connection, now: int, room_id: int, player_id: int) -> RoomState:
    state = lock_room(connection, now, room_id)
    room = state.room
    if room.starts_at is None and (seat := state.seat_of(player_id)):
        seats.remove(connection, seat.id)
        if room.host_id == player_id:
            heir = next((other.player_id for other in state.people if other is not seat), None)
            room = rooms.change(connection, room, host_id=heir)
    return state_of(connection, room)


def take_over(connection: Connection, now: int, room_id: int, absent_host: int | None, heir: int) -> RoomState:
    state = lock_lobby(connection, now, room_id)
    if state.room.host_id == absent_host and state.seat_of(heir):
        state.room = rooms.change(connection, state.room, host_id=heir)
    return state_of(connection, state.room)


def touch(connection: Connection, now: int, room_id: int) -> RoomState:
    """Keeps a lobby from expiring, and has every process read the room again."""
    return state_of(connection, lock_room(connection, now, room_id).room)


def set_ready(connection: Connection, now: int, room_id: int, player_id: int, ready: bool) -> RoomState:
    state = lock_lobby(connection, now, room_id)
    if not (seat := state.seat_of(player_id)):
        raise Refused("not_playing", "you are watching this room")
    seats.change(connection, seat.id, ready=ready)
    return state_of(connection, state.room)


def _lock_for_host(connection: Connection, now: int, room_id: int, host_id: int) -> RoomState:
    state = lock_lobby(connection, now, room_id, host_id=host_id)
    if state.room.is_dealing(now):
        raise Refused("wrong_phase", "the race is about to start")
    return state


def set_options(
    connection: Connection, now: int, room_id: int, host_id: int, game: str | None, choices: Choices
) -> RoomState:
    room = _lock_for_host(connection, now, room_id, host_id).room
    game = game or room.game
    lapsed_grade = {"deal": "proven"} if room.deal in ("easy", "medium", "hard") and not is_graded(game) else {}
    return state_of(connection, rooms.change(connection, room, game=game, **lapsed_grade | _columns(choices, game)))


def add_bot(connection: Connection, now: int, room_id: int, host_id: int, level: Level) -> RoomState:
    state = _lock_for_host(connection, now, room_id, host_id)
    _check_space(state)
    number = next(number for number in count(1) if not state.seat_of(-number))
    seats.add(connection, room_id, stand_in=number, bot=level, ready=True)
    return state_of(connection, state.room)


def remove_player(connection: Connection, now: int, room_id: int, host_id: int, public_id: int) -> RoomState:
    state = _lock_for_host(connection, now, room_id, host_id)
    if public_id == host_id:
        raise Refused("not_allowed", "you cannot remove yourself, but you can leave")
    if not (seat := state.seat_of(public_id)):
        raise Refused("not_found", "that player has no seat here")
    seats.remove(connection, seat.id)
    if seat.player_id:
        rooms.bar(connection, room_id, seat.player_id)
    return state_of(connection, state.room)


def rematch(connection: Connection, now: int, room_id: int, player_id: int) -> tuple[RoomState, RoomRow]:
    """The finished room, and the newest of its series. The lock makes simultaneous clicks agree on that one."""
    state = lock_room(connection, now, room_id)
    room = state.room
    if room.closed_at is None:
        raise Refused("wrong_phase", "the race is not over yet")
    if room.kind == "daily":
        raise Refused("not_allowed", "a daily has no rematch: there is a new one tomorrow")
    newest = rooms.newest_of_series(connection, room)
    if newest.id == room.id:
        if not state.seat_of(player_id):
            raise Refused("not_playing", "only someone who raced can ask for the rematch")
        kept = {name: getattr(room, name) for name in DEFAULTS} | ({"deal": "proven"} if room.deal == "chosen" else {})
        newest = new_room(connection, now, "race", room.game, series_id=room.series, round=room.round + 1, **kept)
        for seat in state.seats:
            if seat.bot:
                seats.add(connection, newest.id, stand_in=seat.stand_in, bot=seat.bot, ready=True)
        for barred in rooms.barred(connection, room.id):
            rooms.bar(connection, newest.id, barred)
    return state_of(connection, room), newest
