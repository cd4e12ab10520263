"""Transactions on a room before its start: its seats and its options."""

from collections.abc import Sequence
from itertools import count

from sqlalchemy import Connection

from samedeal.deal import UNPICKED, Deal
from samedeal.protocol.base import Level
from samedeal.protocol.errors import Refused
from samedeal.protocol.rooms import SEATS, Choices, RoomOptions
from samedeal.racing.deals.dealer import grade_of, is_graded
from samedeal.racing.rooms.hosting import check_lobby, lock_as_host, should_host
from samedeal.racing.rooms.state import BARRED, RoomState, blocked_from, changed, lock_room
from samedeal.storage.community import mutes, players
from samedeal.storage.races import agreements, rooms, seats

DEFAULTS = RoomOptions(countdown=3, time_limit=600, undo="fair", hints=False, deal="proven")


def check_room_limit(connection: Connection, player_id: int, limit: int) -> None:
    if seats.count_open(connection, player_id) >= limit:
        raise Refused("limit_reached", f"you have seats in {limit} unfinished rooms: finish or leave one first")


def check_not_barred(connection: Connection, state: RoomState, player_id: int) -> None:
    """A block takes away no seat in a race that has begun, or blocking a rival would be a way to beat them."""
    room = state.room
    keeps_seat = room.starts_at is not None and state.seat_of(player_id)
    if player_id in rooms.barred(connection, room) or (not keeps_seat and player_id in blocked_from(connection, room)):
        raise Refused(BARRED.code, BARRED.message)


def _choose(choices: Choices, game: str, options: RoomOptions, deal: Deal) -> tuple[RoomOptions, Deal]:
    """The options and the deal once the choices are applied to them."""
    if grade_of(choices.deal) and not is_graded(game):
        raise Refused("bad_message", f"deals of {game} have no grades")
    chosen = choices.model_dump(include=set(RoomOptions.model_fields), exclude_none=True)
    if choices.seed or choices.deck:
        chosen["deal"], deal = "chosen", Deal(seed=choices.seed, deck=choices.deck)
    elif choices.deal:
        deal = UNPICKED
    elif grade_of(options.deal) and not is_graded(game):
        chosen["deal"] = DEFAULTS.deal
    return options.model_copy(update=chosen), deal


def create(
    connection: Connection, now: int, host_id: int, game: str, choices: Choices, bots: Sequence[Level], limit: int
) -> RoomState:
    check_room_limit(connection, host_id, limit)
    options, deal = _choose(choices, game, DEFAULTS, UNPICKED)
    room = rooms.add(connection, now, "race", game, options, deal, host_id=host_id, owner_id=host_id)
    seats.add_person(connection, room.id, host_id)
    for number, level in enumerate(bots, 1):
        seats.add_bot(connection, room.id, number, level)
    return changed(connection, now, room)


def _check_space(state: RoomState) -> None:
    if len(state.seats) >= SEATS:
        raise Refused("room_full", f"all {SEATS} seats are taken, but there is room to watch")


def _check_welcome(connection: Connection, state: RoomState, player_id: int) -> None:
    """Strangers did not choose the owner of their rematch, so there the blocks of everyone seated count too."""
    if player_id == state.room.owner_id or agreements.of_series(connection, state.room) is None:
        return
    if mutes.is_blocked(connection, player_id, by=[seat.public_id for seat in state.people]):
        raise Refused("not_allowed", "this rematch is closed to you")


def admit(
    connection: Connection, now: int, room_id: int, player_id: int, limit: int, *, sit: bool, ready: bool = False
) -> RoomState:
    """Someone who wants to `sit` and turns out to be too late gets no seat, and watches."""
    state = lock_room(connection, now, room_id)
    room = state.room
    check_not_barred(connection, state, player_id)
    if sit and room.starts_at is None and not state.seat_of(player_id):
        _check_space(state)
        _check_welcome(connection, state, player_id)
        check_room_limit(connection, player_id, limit)
        seats.add_person(connection, room_id, player_id, ready=ready)
    if should_host(room, player_id, seated=sit):
        room = rooms.set_host(connection, now, room, player_id)
    return changed(connection, now, room)


def leave(connection: Connection, now: int, room_id: int, player_id: int) -> RoomState:
    state = lock_room(connection, now, room_id)
    room = state.room
    check_lobby(room)
    if seat := state.seat_of(player_id):
        seats.remove(connection, seat)
    if room.host_id == player_id:
        heir = next((other.player_id for other in state.people if other is not seat), None)
        room = rooms.set_host(connection, now, room, heir)
    return changed(connection, now, room)


def sit_out(connection: Connection, now: int, room_id: int, player_id: int) -> RoomState:
    state = lock_room(connection, now, room_id)
    check_lobby(state.room)
    if seat := state.seat_of(player_id):
        seats.remove(connection, seat)
    return changed(connection, now, state.room)


def set_ready(connection: Connection, now: int, room_id: int, player_id: int, ready: bool) -> RoomState:
    state = lock_room(connection, now, room_id)
    check_lobby(state.room)
    if not (seat := state.seat_of(player_id)):
        raise Refused("not_playing", "you are watching this room")
    seats.set_ready(connection, seat, ready)
    return changed(connection, now, state.room)


def _lock_to_arrange(connection: Connection, now: int, room_id: int, host_id: int) -> RoomState:
    state = lock_as_host(connection, now, room_id, host_id)
    if state.room.dealing:
        raise Refused("wrong_phase", "the race is about to start")
    return state


def set_options(
    connection: Connection, now: int, room_id: int, host_id: int, game: str | None, choices: Choices
) -> RoomState:
    room = _lock_to_arrange(connection, now, room_id, host_id).room
    game = game or room.game
    options, deal = _choose(choices, game, room.options, room.deal)
    return changed(connection, now, rooms.set_options(connection, room, game, options, deal))


def add_bot(connection: Connection, now: int, room_id: int, host_id: int, level: Level) -> RoomState:
    state = _lock_to_arrange(connection, now, room_id, host_id)
    _check_space(state)
    seats.add_bot(connection, room_id, next(number for number in count(1) if not state.seat_of(-number)), level)
    return changed(connection, now, state.room)


def remove_player(
    connection: Connection, now: int, room_id: int, host_id: int, public_id: int, *, bar: bool
) -> RoomState:
    state = _lock_to_arrange(connection, now, room_id, host_id)
    seat, bar = state.seat_of(public_id), bar and public_id > 0
    if public_id == host_id:
        raise Refused("not_allowed", "you cannot remove yourself, but you can sit out or leave")
    if bar and public_id == state.room.owner_id:
        raise Refused("not_allowed", "this is their room: you can free their seat, but not keep them out")
    if not (seat or (bar and players.by_id(connection, public_id))):
        raise Refused("not_found", "that player has no seat here")
    if seat:
        seats.remove(connection, seat)
    if bar:
        rooms.bar(connection, state.room, public_id)
    return changed(connection, now, state.room)


def unseat_blocked(connection: Connection, now: int, room_id: int) -> RoomState:
    """Bring a lobby into line with its owner's blocks."""
    state = lock_room(connection, now, room_id)
    room, blocked = state.room, blocked_from(connection, state.room)
    check_lobby(room)
    for seat in state.people:
        if seat.player_id in blocked:
            seats.remove(connection, seat)
    if room.host_id in blocked:
        room = rooms.set_host(connection, now, room, room.owner_id)
    return changed(connection, now, room)


def rematch(connection: Connection, now: int, room_id: int, player_id: int, limit: int, *, sit: bool) -> RoomState:
    """The newest room of the series. The lock on the finished one makes simultaneous clicks agree on it."""
    finished = lock_room(connection, now, room_id)
    room = finished.room
    if room.closed_at is None:
        raise Refused("wrong_phase", "the race is not over yet")
    if not room.policy.rematch:
        raise Refused("not_allowed", f"a {room.kind} has no rematch")
    newest = rooms.newest_of_series(connection, room)
    if newest.id == room.id:
        options = room.options.model_copy(update={"deal": DEFAULTS.deal} if room.options.deal == "chosen" else {})
        newest = rooms.add(
            connection, now, "race", room.game, options, host_id=room.host_id, owner_id=room.owner_id, rematch_of=room
        )
        for seat in finished.seats:
            if seat.bot and seat.stand_in:
                seats.add_bot(connection, newest.id, seat.stand_in, seat.bot)
    return admit(connection, now, newest.id, player_id, limit, sit=sit, ready=True)
