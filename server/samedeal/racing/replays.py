"""Records and replays. Every way to a race's moves or deal goes through `unsealed`."""

from collections.abc import Iterable
from datetime import date

from sqlalchemy import Connection

from samedeal.community.boards import board_key, daily_rank
from samedeal.engine import Game, commitment, shuffled
from samedeal.protocol.errors import Refused
from samedeal.protocol.records import Record
from samedeal.protocol.replays import Footage, Frame, Replay, Run, Runner
from samedeal.racing.dailies import closed_daily
from samedeal.racing.state import (
    RoomState,
    commitment_of,
    deal,
    deck_of,
    find_room,
    opening_counts,
    standing,
    state_of,
)
from samedeal.storage.races import journal, replays
from samedeal.storage.races.rooms import RoomRow
from samedeal.storage.races.seats import SeatRow

DAILY_RUNNERS = 16


def unsealed(connection: Connection, code: str) -> RoomState:
    """A finished race whose deal nobody can still play for rank."""
    state = state_of(connection, find_room(connection, code, or_public=True))
    state.room.code = code  # so that nothing made of it gives away the code that lets people in
    if state.room.closed_at is None:
        raise Refused("sealed", "the race is not over yet")
    if state.sealed:
        raise Refused("sealed", "a daily stays sealed until its day is over and its last attempt has ended")
    return state


def seat_in(state: RoomState, public_id: int) -> SeatRow:
    if seat := state.seat_of(public_id):
        return seat
    raise Refused("not_found", "that player was not in this race")


def timed_moves(connection: Connection, seat: SeatRow) -> list[tuple[int, str]]:
    return [(entry.at, entry.move) for entry in journal.read(connection, seat.id) if entry.move]


def records(connection: Connection, code: str) -> list[Record]:
    state = unsealed(connection, code)
    room, written = state.room, []
    for seat in sorted(state.seats, key=lambda seat: seat.rank or 0):
        moves, player = timed_moves(connection, seat), seat.player
        written.append(
            Record(
                game=room.game,
                seed=room.seed,
                deck=" ".join(deck_of(room)),
                commitment=commitment_of(room),
                undo=room.undo,
                moves=" ".join(move for _, move in moves),
                times=[at for at, _ in moves],
                won=seat.ending == "won",
                cards=seat.cards,
                time=seat.time,
                rank=seat.rank,
                race=room.code,
                players=len(state.seats),
                player=player.name,
                kind=player.kind,
            )
        )
    return written


def of_race(connection: Connection, code: str) -> Replay:
    state = unsealed(connection, code)
    room = state.room
    return Replay(
        game=room.game,
        day=room.day,
        started_at=room.starts_at or 0,
        seed=room.seed,
        commitment=commitment_of(room),
        deck=" ".join(deck_of(room)),
        runners=sorted((_runner(connection, room, seat) for seat in state.seats), key=lambda runner: runner.rank),
    )


def of_daily(connection: Connection, game: str, day: date, asker: int | None) -> Replay:
    daily = closed_daily(connection, game, day)
    board = board_key("daily", game, day=day)
    states, runners = [], []
    for score, code in replays.best_on_board(connection, board, DAILY_RUNNERS, also=asker):
        states.append(state := unsealed(connection, code))
        runners.append(_runner(connection, state.room, state.seats[0]))
        runners[-1].rank = daily_rank(connection, board, score)
    return Replay(
        game=game,
        day=day,
        started_at=min((state.room.starts_at or 0 for state in states), default=daily.ends_at),
        seed=daily.seed,
        commitment=commitment(daily.seed),
        deck=" ".join(shuffled(daily.seed)),
        runners=runners,
    )


def _runner(connection: Connection, room: RoomRow, seat: SeatRow) -> Runner:
    timeline, duration = [(0, opening_counts(room.game)[0])], 0
    for entry in journal.read(connection, seat.id):
        duration = entry.at if entry.move else duration
        if entry.cards != timeline[-1][1]:
            timeline.append((entry.at, entry.cards))
    return Runner(**vars(standing(seat)), code=room.code, timeline=timeline, duration=duration)


def run(connection: Connection, code: str, public_id: int) -> Run:
    state = unsealed(connection, code)
    seat = seat_in(state, public_id)
    return Run(code=code, player=seat.player, **vars(film(deal(state.room), timed_moves(connection, seat))))


def film(game: Game, moves: Iterable[tuple[int, str]]) -> Footage:
    """Play the moves, keeping what a viewer needs, who knows no rules."""
    piles, frames = game.piles(), []
    for at, move in moves:
        before = game.position
        game.play(move)
        frames.append(Frame(at=at, move=move, cards=game.cards, changed=game.position.changes_since(before)))
    return Footage(piles=piles, frames=frames)
