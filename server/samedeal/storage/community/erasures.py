"""Queries that remove what a deleted player leaves behind."""

from collections.abc import Collection
from dataclasses import dataclass

from sqlalchemy import ColumnElement, Connection, bindparam, delete, func, insert, literal, select, update

from samedeal.storage import rows
from samedeal.storage.races import journal as runs
from samedeal.storage.schema.community import careers, erasures, group_removals, meetings, results
from samedeal.storage.schema.races import attempts, journal, players, removals, reviews, rooms, tickets

_other = attempts.alias("other")
_SERIES = func.coalesce(rooms.c.series_id, rooms.c.id)
_IS_HERE = select(players.c.id).where(players.c.id == attempts.c.player_id, players.c.deleted_at.is_(None)).exists()


def remove_figures(connection: Connection, player_id: int) -> None:
    """Everything about the player that is not part of a room."""
    mine = attempts.c.player_id == player_id
    rivals = select(_other.c.player_id).join_from(attempts, _other, _other.c.room_id == attempts.c.room_id).where(mine)
    connection.execute(delete(meetings).where(meetings.c.player_id.in_(rivals), meetings.c.rival_id == player_id))
    for table in results, reviews:
        connection.execute(delete(table).where(table.c.attempt_id.in_(select(attempts.c.id).where(mine))))
    for table in meetings, careers, tickets, removals, group_removals:
        connection.execute(delete(table).filter_by(player_id=player_id))


def _queue(connection: Connection, which: ColumnElement[bool], due_at: ColumnElement[int]) -> None:
    found = select(attempts.c.id, due_at).where(which).order_by(attempts.c.id)
    connection.execute(insert(erasures).from_select(["attempt_id", "due_at"], found))


def queue_player(connection: Connection, player_id: int) -> None:
    _queue(connection, attempts.c.player_id == player_id, literal(0))


@dataclass(slots=True)
class Erasure:
    id: int
    attempt_id: int
    room_id: int | None
    """None once the seat has gone."""


_DUE = (
    select(erasures.c.id, erasures.c.attempt_id, attempts.c.room_id)
    .outerjoin_from(erasures, attempts, attempts.c.id == erasures.c.attempt_id)
    .where(erasures.c.due_at <= bindparam("now"), attempts.c.id.is_(None) | attempts.c.closed_at.is_not(None))
    .order_by(erasures.c.id.desc())
)
_ANY_DUE = _DUE.limit(1)


def any_due(connection: Connection, now: int) -> bool:
    return connection.execute(_ANY_DUE, {"now": now}).first() is not None


def take_due(connection: Connection, now: int, limit: int) -> list[Erasure]:
    """Newest first. A seat in an open room waits for it to close."""
    taking = _DUE.limit(limit).with_for_update(of=erasures, skip_locked=True)
    due = rows.every(Erasure, connection.execute(taking, {"now": now}))
    connection.execute(delete(erasures).where(erasures.c.id.in_([each.id for each in due])))
    return due


def remove_moves(connection: Connection, attempt_ids: Collection[int]) -> None:
    connection.execute(delete(journal).where(journal.c.attempt_id.in_(attempt_ids)))


def _in_series(series: Collection[int]) -> ColumnElement[bool]:
    return rooms.c.id.in_(series) | rooms.c.series_id.in_(series)


def lock_series(connection: Connection, room_ids: Collection[int]) -> set[int]:
    """Hold every room of these rooms' series, and name the series."""
    series = set(connection.scalars(select(_SERIES).where(rooms.c.id.in_(room_ids))))
    connection.execute(select(rooms.c.id).where(_in_series(series)).order_by(rooms.c.id).with_for_update()).all()
    return series


def unneeded(connection: Connection, room_ids: Collection[int]) -> set[int]:
    """Of these rooms, those whose people are all deleted, and in which no run has been raced as a ghost."""
    seated = attempts.c.room_id.in_(room_ids)
    connection.execute(select(attempts.c.id).where(seated).with_for_update()).all()  # no new ghost can refer to them
    is_a_ghost = select(_other.c.id).where(_other.c.ghost_of == attempts.c.id).exists()
    return set(room_ids) - set(connection.scalars(select(attempts.c.room_id).where(seated, _IS_HERE | is_a_ghost)))


def remove_seats(connection: Connection, room_ids: Collection[int], *, keep_moves_for: int) -> None:
    """Their moves are queued, to go that long after the room closed. So is each run that a ghost here was holding."""
    seated = attempts.c.room_id.in_(room_ids)
    going = select(_other.c.id).where(_other.c.room_id.in_(room_ids))
    for seat_id in connection.scalars(select(attempts.c.id).where(attempts.c.continues.in_(going), ~seated)).all():
        _copy_head_start(connection, seat_id)
    _queue(connection, seated, attempts.c.closed_at + keep_moves_for)
    _queue(connection, attempts.c.id.in_(going.with_only_columns(_other.c.ghost_of)) & ~_IS_HERE, literal(0))
    connection.execute(delete(reviews).where(reviews.c.attempt_id.in_(going)))
    connection.execute(delete(attempts).where(seated))


def _copy_head_start(connection: Connection, seat_id: int) -> None:
    """Make a run whole by itself, so that it can outlive the one that it was played on from."""
    borrowed = [entry for entry in runs.load_run(connection, seat_id) if entry.attempt_id != seat_id]
    runs.append(connection, [entry._replace(attempt_id=seat_id) for entry in borrowed])
    connection.execute(update(attempts).filter_by(id=seat_id).values(continues=None))


def remove_empty_series(connection: Connection, series: set[int]) -> None:
    """While a series has a race left or a person waiting, all its rooms stay, since their links lead on to it."""
    in_use = select(_SERIES).join(attempts).where(_in_series(series), rooms.c.starts_at.is_not(None) | _IS_HERE)
    empty = series - set(connection.scalars(in_use))
    for column in attempts.c.room_id, removals.c.room_id:
        connection.execute(delete(column.table).where(column.in_(select(rooms.c.id).where(_in_series(empty)))))
    connection.execute(delete(rooms).where(_in_series(empty)))
