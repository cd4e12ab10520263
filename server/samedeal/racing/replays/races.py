"""Replays and records, made of runs that have been fetched."""

from samedeal.engine import commitment
from samedeal.protocol.records import Record
from samedeal.protocol.replays import Replay, Runner
from samedeal.racing.replays.finished import FinishedRun
from samedeal.racing.rooms.state import commitment_of, opening_counts, standing
from samedeal.storage.races.entry import timed_moves
from samedeal.storage.races.rounds import RoundRow


def records(runs: list[FinishedRun]) -> list[Record]:
    return [_record(run, players=len(runs)) for run in runs]


def _record(run: FinishedRun, players: int) -> Record:
    room, seat, moves = run.room, run.seat, timed_moves(run.entries)
    return Record(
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
        race=room.code,
        players=players,
        player=seat.player.name,
        kind=seat.player.kind,
    )


def of_race(runs: list[FinishedRun]) -> Replay:
    room = runs[0].room
    return Replay(
        game=room.game,
        day=room.day,
        started_at=room.starts_at or 0,
        seed=room.deal.seed,
        commitment=commitment_of(room),
        deck=" ".join(room.deal.cards),
        runners=[_runner(run) for run in runs],
    )


def of_round(played: RoundRow, runs: list[FinishedRun]) -> Replay:
    return Replay(
        game=played.game,
        day=played.day,
        started_at=min((run.room.starts_at or 0 for run in runs), default=played.ends_at),
        seed=played.seed,
        commitment=commitment(played.seed),
        deck=" ".join(played.deal.cards),
        runners=[_runner(run) for run in runs],
    )


def _runner(run: FinishedRun) -> Runner:
    timeline, duration = [(0, opening_counts(run.room.game)[0])], 0
    for entry in run.entries:
        duration = entry.at if entry.move else duration
        if entry.cards != timeline[-1][1]:
            timeline.append((entry.at, entry.cards))
    return Runner(**vars(standing(run.seat)), code=run.room.code, timeline=timeline, duration=duration)
