"""Moving a player's later ratings after a void. They are rewritten a batch at a time, and until then are `OWED`."""

from typing import NamedTuple

from sqlalchemy import Connection, Integer, cast, delete, func, insert, select, update

from samedeal.storage import rows
from samedeal.storage.schema.community import rating_shifts, results
from samedeal.storage.schema.races import attempts


class Shift(NamedTuple):
    id: int
    player_id: int
    game: str
    after_id: int
    last_id: int
    points: int


OWED = (
    select(cast(func.coalesce(func.sum(rating_shifts.c.points), 0), Integer))
    .where(rating_shifts.c.player_id == results.c.player_id, rating_shifts.c.game == results.c.game)
    .where(rating_shifts.c.after_id < results.c.id, results.c.id <= rating_shifts.c.last_id)
    .correlate(results)
    .scalar_subquery()
)
"""What has yet to be added to the ratings that are stored for a result."""
_OLDEST = select(rating_shifts).order_by(rating_shifts.c.id).limit(1)
_RATED = select(results.c.id, results.c.attempt_id).where(results.c.sigma_after.is_not(None))


def queue(connection: Connection, player_id: int, game: str, after_id: int, points: int) -> Shift | None:
    """For a locked player's results so far. None if none of them would move."""
    newest = _RATED.filter_by(player_id=player_id, game=game).order_by(results.c.id.desc()).limit(1)
    if not points or (last_id := connection.scalar(newest) or 0) <= after_id:
        return None
    new = insert(rating_shifts).values(
        player_id=player_id, game=game, after_id=after_id, last_id=last_id, points=points
    )
    return rows.one(Shift, connection.execute(new.returning(*rating_shifts.c)))


def oldest(connection: Connection) -> Shift | None:
    return rows.first(Shift, connection.execute(_OLDEST))


def advance(connection: Connection, shift_id: int, limit: int) -> bool:
    """For a locked player. Returns whether it is finished, as it may be by another process."""
    if not (shift := rows.first(Shift, connection.execute(select(rating_shifts).filter_by(id=shift_id)))):
        return True
    theirs = _RATED.filter_by(player_id=shift.player_id, game=shift.game).order_by(results.c.id)
    batch = connection.execute(theirs.where(results.c.id.between(shift.after_id + 1, shift.last_id)).limit(limit)).all()
    moved = {name: attempts.c[name] + shift.points for name in ("rating_before", "rating_after")}
    connection.execute(update(attempts).where(attempts.c.id.in_([each.attempt_id for each in batch])).values(moved))
    if len(batch) < limit:
        connection.execute(delete(rating_shifts).filter_by(id=shift_id))
    else:
        connection.execute(update(rating_shifts).filter_by(id=shift_id).values(after_id=batch[-1].id))
    return len(batch) < limit
