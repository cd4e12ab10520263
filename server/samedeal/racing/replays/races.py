"""Replays and records, made of runs that have been fetched."""

from samedeal.engine import commitment
from samedeal.protocol.records import Record
from samedeal.protocol.replays import Replay, Runner
from samedeal.racing.replays.finished import Finisher
from samedeal.racing.rooms.state import commitment_of, opening_counts, standing
from samedeal.storage.races.entry import Entry, timed_moves
from samedeal.storage.races.rooms import RoomRow
from samedeal.storage.races.rounds import RoundRow


def record(finisher: Finisher, run: list[Entry], players: int) -> bytes:
    """With its line end."""
    (room, seat), moves = finisher, timed_moves(run)
    made = Record(
        game=room.game,
        seed=room.deal.seed,
        deck=" ".join(room.deal.cards),
        commitment=commitment_of(room),
        undo=room.options.undo,
        moves=" ".join(move for _, move in moves),
        times=[at for at, _ in moves],
        won=seat.ending == "won",
        cards=seat.cards,
        time=seat.time,
        rank=seat.rank,
        too_fast=seat.too_fast,
        race=room.code,
        players=players,
        player=seat.player.name,
        kind=seat.player.kind,
        program=seat.player.program,
    )
    return f"{made.model_dump_json(exclude_none=True)}\n".encode()


def of_race(room: RoomRow, runners: list[Runner]) -> Replay:
    return Replay(
        game=room.game,
        day=room.day,
        started_at=room.starts_at or 0,
        seed=room.deal.seed,
        commitment=commitment_of(room),
        deck=" ".join(room.deal.cards),
        runners=runners,
    )


def of_round(played: RoundRow, field: list[Finisher], runners: list[Runner]) -> Replay:
    return Replay(
        game=played.game,
        day=played.day,
        started_at=min((each.room.starts_at or 0 for each in field), default=played.ends_at),
        seed=played.seed,
        commitment=commitment(played.seed),
        deck=" ".join(played.deal.cards),
        runners=runners,
    )


def runner(finisher: Finisher, run: list[Entry]) -> Runner:
    timeline, duration = [(0, opening_counts(finisher.room.game)[0])], 0
    for entry in run:
        duration = entry.at if entry.move else duration
        if entry.cards != timeline[-1][1]:
            timeline.append((entry.at, entry.cards))
    return Runner(**vars(standing(finisher.seat)), code=finisher.room.code, timeline=timeline, duration=duration)
