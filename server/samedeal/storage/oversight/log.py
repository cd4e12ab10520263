"""Queries on the log of what moderators and commands have done."""

from dataclasses import dataclass

from sqlalchemy import Connection, insert, select, update

from samedeal.protocol.moderation import CaseKind, Deed
from samedeal.storage import rows
from samedeal.storage.schema.oversight import moderation_log


@dataclass
class LogRow:
    at: int
    moderator_id: int | None
    deed: Deed
    player_id: int
    old_name: str | None = None
    new_name: str | None = None
    code: str | None = None
    case_kind: CaseKind | None = None
    id: int = 0
    """Given when it is stored."""


def add(connection: Connection, entry: LogRow) -> None:
    connection.execute(insert(moderation_log), {name: value for name, value in vars(entry).items() if name != "id"})


def newest(connection: Connection, player_id: int | None, *, before: int | None, limit: int | None) -> list[LogRow]:
    query = select(moderation_log).order_by(moderation_log.c.id.desc()).limit(limit)
    if player_id is not None:
        query = query.filter_by(player_id=player_id)
    if before is not None:
        query = query.where(moderation_log.c.id < before)
    return rows.every(LogRow, connection.execute(query))


def was_dismissed(connection: Connection, player_id: int, kind: CaseKind, *, since: int) -> bool:
    found = select(moderation_log.c.id).filter_by(player_id=player_id, deed="dismiss", case_kind=kind)
    return connection.scalar(found.where(moderation_log.c.at > since).limit(1)) is not None


def forget_names(connection: Connection, player_id: int) -> None:
    connection.execute(update(moderation_log).filter_by(player_id=player_id).values(old_name=None, new_name=None))
