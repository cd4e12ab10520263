"""A room as SQL has it at one moment, and what follows from that."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cache

from sqlalchemy import Connection

from samedeal.engine import CARDS, GAMES, Game, commitment
from samedeal.protocol.base import Player
from samedeal.protocol.errors import Refused
from samedeal.protocol.rooms import RatingChange, Standing, Tally
from samedeal.racing.rooms import timing
from samedeal.storage.community import mutes, players
from samedeal.storage.races import agreements, rooms, rounds, seats, tallies
from samedeal.storage.races.rooms import RoomRow
from samedeal.storage.races.seats import SeatRow

BARRED = Refused("removed", "the host has closed this room to you")


@dataclass(slots=True)
class RoomState:
    room: RoomRow
    seats: list[SeatRow]
    sealed: bool = True
    tally: list[Tally] | None = None
    barred: Collection[int] = ()
    """Read only for a lobby, which is where anyone is removed."""
    host: Player | None = None
    agreed: frozenset[int] | None = None
    """In a series of strangers, who has agreed to chat freely."""

    def seat_of(self, public_id: int | None) -> SeatRow | None:
        return next((seat for seat in self.seats if seat.public_id == public_id), None)

    @property
    def people(self) -> list[SeatRow]:
        return [seat for seat in self.seats if seat.player_id]

    def contenders(self, missing: Collection[int] = ()) -> list[SeatRow]:
        """Those whom the race can be ranked for: its people or, if it has none, its programs."""
        present = [seat for seat in self.people if seat.public_id not in missing]
        return [seat for seat in present if not seat.program] or present

    def unranked_because(self, missing: Collection[int] = ()) -> str | None:
        policy, options = self.room.policy, self.room.options
        reasons = {
            "the deal was chosen": options.deal == "chosen",
            "the grade was chosen": options.deal not in ("proven", "random"),
            "undo is free": options.undo == "free",
            "hints are on": options.hints,
            "a ranked race needs two people": policy.rated and len(self.contenders(missing)) < 2,
        }
        return policy.unranked_because or next((reason for reason, applies in reasons.items() if applies), None)

    @property
    def standings(self) -> list[Standing]:
        """Best first, once the room has closed."""
        return sorted(map(standing, self.seats), key=lambda each: each.rank)


def state_of(connection: Connection, room: RoomRow) -> RoomState:
    state = RoomState(room, seats.in_room(connection, room.id), rounds.keeps_sealed(connection, room))
    if room.series_id:
        state.tally = tallies.of_series(connection, room.series_id)
    if room.starts_at is None:
        state.barred = {*rooms.barred(connection, room), *blocked_from(connection, room)}
    state.agreed = agreements.of_series(connection, room)
    if seat := state.seat_of(room.host_id):
        state.host = seat.player
    elif room.host_id and (host := players.by_id(connection, room.host_id)):
        state.host = host.public
    return state


def blocked_from(connection: Connection, room: RoomRow) -> list[int]:
    return mutes.blocked_by(connection, room.owner_id) if room.owner_id else []


def read_state(connection: Connection, room_id: int) -> RoomState | None:
    room = rooms.by_id(connection, room_id)
    return state_of(connection, room) if room else None


def newest_state(connection: Connection, state: RoomState) -> RoomState:
    """The latest room of the same series."""
    newest = rooms.newest_of_series(connection, state.room)
    return state if newest.id == state.room.id else state_of(connection, newest)


def find_room(connection: Connection, code: str, *, follow: bool = False, or_public: bool = False) -> RoomRow:
    """With `follow`, the newest rematch of that room."""
    room = rooms.by_code(connection, code, or_public=or_public)
    if room is None:
        raise Refused("no_such_room", f"there is no room {code[:20]}: check the code, or the lobby may have expired")
    return rooms.newest_of_series(connection, room) if follow else room


def lock_room(connection: Connection, now: int, room_id: int) -> RoomState:
    """Begins a change. The state has only the room and its seats."""
    room = rooms.lock(connection, now, room_id)
    if room is None:
        raise Refused("room_expired", "this lobby stood empty for too long and has closed")
    return RoomState(room, seats.in_room(connection, room_id))


def changed(connection: Connection, now: int, room: RoomRow) -> RoomState:
    """Ends every change, so that the sweeper always finds in SQL when the room next needs it."""
    state = state_of(connection, room)
    if (due_at := timing.next_due(room, state.people, now)) != room.due_at:
        state.room = rooms.set_due(connection, room, due_at)
    return state


def standing(seat: SeatRow) -> Standing:
    """For a seat of a closed room."""
    assert seat.rank and seat.ending
    change = None
    if seat.rating_before is not None and seat.rating_after is not None:
        change = RatingChange(before=seat.rating_before, after=seat.rating_after, provisional=bool(seat.provisional))
    return Standing(
        rank=seat.rank,
        player=seat.player,
        won=seat.ending == "won",
        cards=seat.cards or 0,
        time=seat.time or 0,
        moves=seat.moves or 0,
        ending=seat.ending,
        too_fast=seat.too_fast or None,
        rating=change,
    )


def first_position(room: RoomRow) -> Game:
    return Game(GAMES[room.game], room.deal.cards, free_undo=room.options.undo == "free")


def commitment_of(room: RoomRow) -> str | None:
    return commitment(room.deal.seed) if room.deal.seed and room.options.deal != "chosen" else None


@cache
def opening_counts(game: str) -> tuple[int, int]:
    """The cards up and the cards buried before the first move, which are the same for every deal."""
    position = GAMES[game].deal(CARDS)
    return position.home, GAMES[game].buried(position)
