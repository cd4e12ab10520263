"""Erases the rooms that nobody needs once an account is deleted, a batch at a time so that no move waits long."""

from sqlalchemy import Connection

from samedeal.clock import MINUTE
from samedeal.community.pacing import gently
from samedeal.storage.community import erasures
from samedeal.storage.database import Database

BATCH = 100
STALE_MOVES = 10 * MINUTE
"""How long a closed room's moves are kept, out of reach: only they stop a lagging process from accepting another."""


async def sweep(database: Database) -> None:
    while await database.read(erasures.any_due, database.clock.now()) and await gently(database.write(erase_batch)):
        pass


def erase_batch(connection: Connection, now: int) -> bool:
    """Returns whether there was anything to do."""
    due = erasures.take_due(connection, now, BATCH)
    erasures.remove_moves(connection, [each.attempt_id for each in due if each.room_id is None])
    if room_ids := {each.room_id for each in due if each.room_id}:
        series = erasures.lock_series(connection, room_ids)
        unneeded = erasures.unneeded(connection, room_ids)
        erasures.remove_results(connection, room_ids)
        erasures.remove_seats(connection, unneeded, keep_moves_for=STALE_MOVES)
        erasures.remove_empty_series(connection, series)
    return bool(due)
