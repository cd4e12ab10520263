"""The `room` message. The seed leaves the server here, and only once nobody can play it for rank."""

from collections.abc import Mapping

from samedeal.protocol.rooms import Room, RoomOptions, Seat
from samedeal.racing.dealer import is_proven
from samedeal.racing.state import RoomState, commitment_of, pending_call
from samedeal.racing.track import Track
from samedeal.storage.races.seats import SeatRow


def room_message(state: RoomState, tracks: Mapping[int, Track], now: int) -> Room:
    room = state.room
    started, finished = room.starts_at is not None, room.closed_at is not None
    unranked_because = state.unranked_because
    return Room(
        code=room.code,
        kind=room.kind,
        phase=room.phase(now),
        game=room.game,
        options=RoomOptions.model_validate(room, from_attributes=True),
        host=room.host_id,
        players=[_seat(state, seat, tracks[seat.public_id]) for seat in state.seats],
        ranked=unranked_because is None,
        unranked_because=unranked_because,
        dealing=room.is_dealing(now),
        proven=room.proven if started else is_proven(room.game) and room.deal not in ("random", "chosen"),
        grade=room.grade,
        day=room.day,
        now=now,
        starts_at=room.starts_at,
        ends_at=room.ends_at,
        commitment=commitment_of(room),
        standings=state.standings if finished else None,
        public_code=room.public_code if finished else None,
        seed=room.seed if finished and not state.sealed else None,
        sealed=state.sealed,
        round=room.round,
        tally=state.tally,
        rematch=state.rematch,
    )


def _seat(state: RoomState, seat: SeatRow, track: Track) -> Seat:
    ending, time = seat.ending, seat.time
    if not ending and track.script == [] and seat.last:  # a bot or ghost that has played its last move
        ending, time = seat.last.ending, seat.last.at if seat.last.ending == "won" else None
    return Seat(
        **vars(seat.player),
        cards=track.cards,
        buried=track.buried,
        online=track.online,
        idle_at=None if ending else track.idle_at,
        ready=seat.ready,
        ending=ending,
        time=time,
        called_until=pending_call(state.room, seat),
    )
