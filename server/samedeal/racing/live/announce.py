"""The `room` and `series` messages. The seed leaves the server here, and only once nobody can play it for rank."""

from collections.abc import Collection, Mapping

from samedeal.bus import Connected
from samedeal.protocol.rooms import SEATS, Companion, Room, Seat, Series
from samedeal.racing.deals.dealer import is_proven
from samedeal.racing.live.chat import PHRASES
from samedeal.racing.live.track import Track
from samedeal.racing.rooms import timing
from samedeal.racing.rooms.state import RoomState, commitment_of
from samedeal.storage.races.rooms import RoomRow
from samedeal.storage.races.seats import SeatRow


def room_message(
    state: RoomState, newest: RoomRow, tracks: Mapping[int, Track], missing: Collection[int], now: int
) -> Room:
    """`missing` are the people with a seat who are not expected to take part."""
    room, phase = state.room, state.room.phase(now)
    finished, can_call = phase == "finished", room.policy.time_can_be_called
    unranked_because = state.unranked_because(missing)
    absent = missing if phase == "racing" else ()
    will_be_proven = is_proven(room.game) and room.options.deal not in ("random", "chosen")
    return Room(
        code=room.code,
        kind=room.kind,
        phase=phase,
        game=room.game,
        options=room.options,
        host=newest.host_id,
        players=[_seat(room, seat, tracks[seat.public_id], seat.public_id in absent) for seat in state.seats],
        ranked=unranked_because is None,
        unranked_because=unranked_because,
        dealing=room.dealing,
        proven=will_be_proven if phase == "lobby" else room.deal.proven,
        grade=room.deal.grade,
        day=room.day,
        now=now,
        starts_at=room.starts_at,
        ends_at=room.ends_at,
        call_after=timing.call_after(room) if can_call else None,
        call_warning=timing.call_warning(room) if can_call else None,
        commitment=commitment_of(room),
        standings=state.standings if finished else None,
        public_code=room.public_code if finished else None,
        seed=None if state.sealed else room.deal.seed,
        sealed=finished and state.sealed,
        round=room.number,
        tally=state.tally,
        rematch=newest.code if newest.id != room.id else None,
    )


def _seat(room: RoomRow, seat: SeatRow, track: Track, absent: bool) -> Seat:
    ending = seat.ending or track.ending
    return Seat(
        **vars(seat.player),
        cards=track.cards,
        buried=track.buried,
        online=track.online,
        place=track.place,
        idle_at=None if ending else track.idle_at,
        ready=seat.ready,
        absent=absent,
        ending=ending,
        time=track.time if ending else None,
        too_fast=seat.too_fast or None,
        called_until=timing.pending_call(room, seat),
    )


def series_message(newest: RoomState, connected: list[Connected], host_until: int | None, now: int) -> Series:
    room, online = newest.room, {each.player.id: each.player for each in connected}
    in_newest = {each.player.id for each in connected if each.room_id == room.id}
    people = [
        Companion(**vars(seat.player), status="seated", online=seat.player_id in online) for seat in newest.people
    ]
    others = sorted(online.keys() - {each.id for each in people}, key=lambda each: (each != room.host_id, each))
    people += [
        Companion(**vars(online[each]), status="watching" if each in in_newest else "behind", online=True)
        for each in others[:SEATS]
    ]
    return Series(
        code=room.code,
        phase=room.phase(now),
        round=room.number,
        host=newest.host,
        owner=room.owner_id,
        host_until=host_until,
        people=people,
        unlisted=len(others[SEATS:]),
        phrases=None if newest.agreed is None else list(PHRASES),
        agreed=None if newest.agreed is None else [each.id for each in people if each.id in newest.agreed],
    )
