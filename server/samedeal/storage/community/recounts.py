"""The queue of players whose careers and board rows must be worked out again."""

from typing import NamedTuple

from sqlalchemy import Connection, delete, insert, select

from samedeal.storage import rows
from samedeal.storage.schema.community import recounts


class Job(NamedTuple):
    id: int
    player_id: int


_OLDEST = select(recounts).order_by(recounts.c.id).limit(1)


def queue(connection: Connection, player_id: int) -> Job:
    """For a locked player. It replaces any earlier job of theirs."""
    connection.execute(delete(recounts).filter_by(player_id=player_id))
    return rows.one(Job, connection.execute(insert(recounts).values(player_id=player_id).returning(*recounts.c)))


def oldest(connection: Connection) -> Job | None:
    return rows.first(Job, connection.execute(_OLDEST))


def is_queued(connection: Connection, job: Job) -> bool:
    return connection.scalar(select(recounts.c.id).filter_by(id=job.id)) is not None


def remove(connection: Connection, job: Job) -> None:
    connection.execute(delete(recounts).filter_by(id=job.id))
