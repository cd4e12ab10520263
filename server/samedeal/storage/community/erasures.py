"""Queries that remove what a deleted player leaves behind."""

from collections.abc import Collection
from dataclasses import dataclass

from sqlalchemy import ColumnElement, Connection, bindparam, delete, func, insert, literal, select, update

from samedeal.storage import rows
from samedeal.storage.races import journal as runs
from samedeal.storage.races import tallies
from samedeal.storage.schema.civility import banned_names, chat_agreements, given_names, mutes
from samedeal.storage.schema.community import careers, erasures, group_removals, meetings, rating_shifts, results
from samedeal.storage.schema.races import attempts, journal, players, removals, reviews, rooms, tickets

_other = attempts.alias("other")
_SERIES = func.coalesce(rooms.c.series_id, rooms.c.id)
_IS_HERE = select(players.c.id).where(players.c.id == attempts.c.player_id, players.c.deleted_at.is_(None)).exists()
_FORGET_MEETINGS = delete(meetings).filter_by(player_id=bindparam("lower"), rival_id=bindparam("higher"))


def remove_figures(connection: Connection, player_id: int) -> None:
    """What there is about the player that does not grow with their races."""
    for table in careers, tickets, removals, group_removals, mutes, chat_agreements, banned_names, given_names:
        connection.execute(delete(table).filter_by(player_id=player_id))
    connection.execute(delete(mutes).filter_by(muted_id=player_id))


def remove_results(connection: Connection, room_ids: Collection[int]) -> None:
    """Of the deleted players in these rooms, with their reviews and their records against their rivals there."""
    theirs = select(attempts.c.id).where(attempts.c.room_id.in_(room_ids), ~_IS_HERE)
    for table in results, reviews:
        connection.execute(delete(table).where(table.c.attempt_id.in_(theirs)))
    met = theirs.with_only_columns(attempts.c.player_id, _other.c.player_id).distinct()
    met = met.join_from(attempts, _other, _other.c.room_id == attempts.c.room_id)
    pairs = {
        (min(pair), max(pair)) for pair in connection.execute(met.where(attempts.c.player_id != _other.c.player_id))
    }
    if pairs:
        connection.execute(_FORGET_MEETINGS, [{"lower": lower, "higher": higher} for lower, higher in sorted(pairs)])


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
    .where(~select(rating_shifts.c.id).where(rating_shifts.c.player_id == attempts.c.player_id).exists())
    .order_by(erasures.c.id.desc())
)
_ANY_DUE = _DUE.limit(1)


def any_due(connection: Connection, now: int) -> bool:
    return connection.execute(_ANY_DUE, {"now": now}).first() is not None


def take_due(connection: Connection, now: int, limit: int) -> list[Erasure]:
    """Newest first. A seat waits for its room to close, and for the ratings shown in it to be put right."""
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
    series = connection.scalars(select(rooms.c.series_id).where(rooms.c.id.in_(room_ids)).distinct()).all()
    connection.execute(delete(reviews).where(reviews.c.attempt_id.in_(going)))
    connection.execute(delete(attempts).where(seated))
    tallies.sum_again(connection, [each for each in series if each])


def _copy_head_start(connection: Connection, seat_id: int) -> None:
    """Make a run whole by itself, so that it can outlive the one that it was played on from."""
    borrowed = [entry for entry in runs.load_run(connection, seat_id) if entry.attempt_id != seat_id]
    runs.append(connection, [entry._replace(attempt_id=seat_id) for entry in borrowed])
    connection.execute(update(attempts).filter_by(id=seat_id).values(continues=None))


def remove_empty_series(connection: Connection, series: set[int]) -> None:
    """While a series has a race left or a person waiting, all its rooms stay, since their links lead on to it."""
    in_use = select(_SERIES).join(attempts).where(_in_series(series), rooms.c.starts_at.is_not(None) | _IS_HERE)
    empty = series - set(connection.scalars(in_use))
    for column in attempts.c.room_id, removals.c.room_id, chat_agreements.c.room_id:
        connection.execute(delete(column.table).where(column.in_(select(rooms.c.id).where(_in_series(empty)))))
    connection.execute(delete(rooms).where(_in_series(empty)))
