"""Queries on reports and suspicions, and on the chat that is kept with them."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, delete, func, insert, select, update

from samedeal.protocol.moderation import CaseKind
from samedeal.storage import rows
from samedeal.storage.schema.oversight import cases, evidence


@dataclass(kw_only=True)
class CaseRow:
    id: int = 0
    """Given when it is stored."""
    kind: CaseKind
    player_id: int
    name: str = ""
    """The player's, at the time."""
    reporter_id: int | None = None
    note: str | None = None
    said_at: int | None = None
    attempt_id: int | None = None
    original_id: int | None = None
    obvious: bool | None = None
    field_time: int | None = None
    opened_at: int
    closed_at: int | None = None
    expires_at: int | None = None


class Said(NamedTuple):
    player_id: int
    at: int
    text: str


_CASES = select(*cases.c[tuple(CaseRow.__annotations__)]).order_by(cases.c.id)
_IS_OPEN = cases.c.closed_at.is_(None)
_CHAT = select(*evidence.c[Said._fields]).filter_by(case_id=bindparam("case_id")).order_by(evidence.c.position)


def add(connection: Connection, case: CaseRow, chat: Sequence[Said] = ()) -> None:
    columns = {name: value for name, value in vars(case).items() if name != "id"} | {"changed_at": case.opened_at}
    case_id = connection.scalar(insert(cases).returning(cases.c.id), columns)
    if chat:
        lines = [{"case_id": case_id, "position": position, **said._asdict()} for position, said in enumerate(chat)]
        connection.execute(insert(evidence), lines)


def by_id(connection: Connection, case_id: int) -> CaseRow | None:
    return rows.first(CaseRow, connection.execute(_CASES.filter_by(id=case_id)))


def made_by(connection: Connection, reporter_id: int) -> list[CaseRow]:
    return rows.every(CaseRow, connection.execute(_CASES.filter_by(reporter_id=reporter_id)))


def has_twin(connection: Connection, case: CaseRow) -> bool:
    """Whether the same suspicion has been raised before."""
    twins = select(cases.c.id).filter_by(player_id=case.player_id, attempt_id=case.attempt_id, kind=case.kind)
    return connection.scalar(twins.limit(1)) is not None


def any_open(connection: Connection, player_id: int, kind: CaseKind) -> bool:
    found = select(cases.c.id).filter_by(player_id=player_id, kind=kind).where(_IS_OPEN)
    return connection.scalar(found.limit(1)) is not None


def oldest_open(connection: Connection, limit: int, *, but_about: int) -> list[CaseRow]:
    return rows.every(CaseRow, connection.execute(_CASES.where(_IS_OPEN, cases.c.player_id != but_about).limit(limit)))


def count_open(connection: Connection, *, but_about: int) -> int:
    return connection.scalars(select(func.count()).where(_IS_OPEN, cases.c.player_id != but_about)).one()


def chat_of(connection: Connection, case_id: int) -> list[Said]:
    return rows.every(Said, connection.execute(_CHAT, {"case_id": case_id}))


def close(connection: Connection, now: int, case_id: int) -> bool:
    """False if it was closed already."""
    closing = update(cases).filter_by(id=case_id).where(_IS_OPEN).values(closed_at=now, changed_at=now)
    return connection.execute(closing).rowcount > 0


def close_about(
    connection: Connection, now: int, player_id: int, kinds: Collection[CaseKind], attempt_id: int | None = None
) -> None:
    closing = update(cases).filter_by(player_id=player_id).where(_IS_OPEN, cases.c.kind.in_(kinds))
    if attempt_id is not None:
        closing = closing.filter_by(attempt_id=attempt_id)
    connection.execute(closing.values(closed_at=now, changed_at=now))


def next_expiry(connection: Connection) -> int | None:
    return connection.execute(select(func.min(cases.c.expires_at))).scalar()


def remove_expired(connection: Connection, now: int) -> None:
    connection.execute(delete(cases).where(cases.c.expires_at <= now))


def forget(connection: Connection, player_id: int) -> None:
    """The cases about a player, and their words in any other."""
    connection.execute(delete(cases).filter_by(player_id=player_id))
    connection.execute(update(cases).filter_by(reporter_id=player_id).values(reporter_id=None, note=None))
    connection.execute(delete(evidence).filter_by(player_id=player_id))
