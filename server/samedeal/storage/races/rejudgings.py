"""The queue of closed races whose places must be worked out again."""

from sqlalchemy import Connection, delete, func, insert, select

from samedeal.storage.schema.races import attempts, rejudgings


def queue_races_of(connection: Connection, player_id: int) -> None:
    """Those in which the player had a rival."""
    rival = attempts.alias("rival")
    contested = select(rival.c.id).where(rival.c.room_id == attempts.c.room_id, rival.c.player_id != player_id).exists()
    theirs = select(attempts.c.room_id).where(attempts.c.player_id == player_id, attempts.c.closed_at.is_not(None))
    connection.execute(insert(rejudgings).from_select(["room_id"], theirs.where(contested).order_by(attempts.c.id)))


def oldest(connection: Connection) -> tuple[int, int] | None:
    """A job's id, and its room's."""
    first = select(func.min(rejudgings.c.id)).scalar_subquery()
    job = connection.execute(select(rejudgings).where(rejudgings.c.id == first)).first()
    return (job.id, job.room_id) if job else None


def take(connection: Connection, job_id: int) -> bool:
    """False if another process has."""
    return connection.execute(delete(rejudgings).filter_by(id=job_id)).rowcount > 0
