"""A room as SQL has it at one moment, and what follows from that."""

from dataclasses import dataclass
from functools import cache

from sqlalchemy import Connection

from samedeal.clock import SECOND
from samedeal.engine import CARDS, GAMES, Cards, Game, commitment, parse_deck, shuffled
from samedeal.protocol.errors import Refused
from samedeal.protocol.rooms import RatingChange, Standing, Tally
from samedeal.storage.races import deals, rooms, seats
from samedeal.storage.races.rooms import RoomRow
from samedeal.storage.races.seats import SeatRow

IDLE = 60 * SECOND
"""How long a rival must have been still before time can be called."""
WARNING = 30 * SECOND
"""How long they then have to move."""


@dataclass(slots=True)
class RoomState:
    room: RoomRow
    seats: list[SeatRow]
    tally: list[Tally] | None = None
    rematch: str | None = None
    sealed: bool = False

    def seat_of(self, public_id: int) -> SeatRow | None:
        return next((seat for seat in self.seats if seat.public_id == public_id), None)

    @property
    def people(self) -> list[SeatRow]:
        return [seat for seat in self.seats if seat.player_id]

    @property
    def unranked_because(self) -> str | None:
        room = self.room
        reasons = {
            "it is practice": room.kind == "practice",
            "it is a race against a ghost": room.kind == "ghost",
            "the deal was chosen": room.deal == "chosen",
            "the grade was chosen": room.deal not in ("proven", "random"),
            "undo is free": room.undo == "free",
            "hints are on": room.hints,
            "a ranked race needs two people": room.kind != "daily" and len(self.people) < 2,
        }
        return next((reason for reason, applies in reasons.items() if applies), None)

    @property
    def standings(self) -> list[Standing]:
        """Best first, once the room has closed."""
        return sorted(map(standing, self.seats), key=lambda each: each.rank)


def state_of(connection: Connection, room: RoomRow) -> RoomState:
    state = RoomState(room, seats.in_room(connection, room.id))
    if room.series_id:
        state.tally = seats.tally(connection, room.series_id)
    if room.closed_at is None:
        return state
    if room.kind == "daily":
        assert room.day
        daily = deals.daily(connection, room.game, room.day)
        state.sealed = daily is None or daily.closed_at is None
    elif (newest := rooms.newest_of_series(connection, room)).id != room.id:
        state.rematch = newest.code
    return state


def read_state(connection: Connection, room_id: int) -> RoomState | None:
    room = rooms.by_id(connection, room_id)
    return state_of(connection, room) if room else None


def find_room(connection: Connection, code: str, *, follow: bool = False, or_public: bool = False) -> RoomRow:
    """With `follow`, the newest rematch of that room."""
    room = rooms.by_code(connection, code, or_public=or_public)
    if room is None:
        raise Refused("no_such_room", f"there is no room {code[:20]}: check the code, or the lobby may have expired")
    return rooms.newest_of_series(connection, room) if follow else room


def lock_room(connection: Connection, now: int, room_id: int) -> RoomState:
    room = rooms.lock(connection, now, room_id)
    if room is None:
        raise Refused("room_expired", "this lobby stood empty for too long and has closed")
    return RoomState(room, seats.in_room(connection, room_id))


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
        rating=change,
    )


def deck_of(room: RoomRow, picked_seed: str | None = None) -> Cards:
    seed = picked_seed or room.seed
    return shuffled(seed) if seed else parse_deck(room.deck or "")


def deal(room: RoomRow) -> Game:
    return Game(GAMES[room.game], deck_of(room), free_undo=room.undo == "free")


def commitment_of(room: RoomRow) -> str | None:
    return commitment(room.seed) if room.seed and room.deal != "chosen" else None


@cache
def opening_counts(game: str) -> tuple[int, int]:
    """The cards up and the cards buried before the first move, which are the same for every deal."""
    position = GAMES[game].deal(CARDS)
    return position.home, GAMES[game].buried(position)


def pending_call(room: RoomRow, seat: SeatRow) -> int | None:
    """When a call of time runs out, unless the player has answered it by moving."""
    if seat.called_until is None or seat.ending:
        return None
    moved_at = (room.starts_at or 0) + (seat.last.at if seat.last else 0)
    return seat.called_until if moved_at <= seat.called_until - WARNING - IDLE else None
