"""Every attempt's append-only log. Its primary key settles each conflict: one insert wins, and the loser reloads."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from pydantic_core import to_json
from sqlalchemy import JSON, Connection, Insert, Text, bindparam, cast, func, select, true, tuple_, type_coerce
from sqlalchemy.dialects import postgresql, sqlite

from samedeal.protocol.rooms import Ending
from samedeal.storage.tables import journal


class Entry(NamedTuple):
    attempt_id: int
    seq: int
    at: int
    """Milliseconds from the start of the race."""
    move: str | None
    cards: int
    buried: int
    ending: Ending | None


@cache
def _insert_from_json(dialect: str) -> Insert:
    """One statement with one parameter, however many rows: nothing to compile or bind row by row."""
    rows = bindparam("rows", type_=Text)
    if dialect == "sqlite":
        insert: sqlite.Insert | postgresql.Insert = sqlite.insert(journal)
        source = func.json_each(rows).table_valued("value")
    else:
        insert, source = postgresql.insert(journal), func.json_array_elements(cast(rows, JSON)).table_valued("value")
    row = type_coerce(source.c.value, JSON)
    fields = [cast(row[index].as_string(), column.type) for index, column in enumerate(journal.c)]
    return insert.from_select(journal.c.keys(), select(*fields).where(true())).on_conflict_do_nothing()


def append(connection: Connection, entries: Sequence[Entry]) -> int:
    """Insert the entries whose places are free, and count them. Sorted entries cannot deadlock with others."""
    return connection.execute(_insert_from_json(connection.dialect.name), {"rows": to_json(entries).decode()}).rowcount


def append_or_read_back(connection: Connection, entries: Sequence[Entry]) -> dict[int, list[Entry]]:
    """Append, and return the whole log of each attempt whose place was taken by some other move.

    An entry that is already there counts as stored, so this is safe to repeat after a commit of unknown outcome.
    """
    if append(connection, entries) == len(entries):
        return {}
    places = tuple_(journal.c.attempt_id, journal.c.seq).in_([entry[:2] for entry in entries])
    stored = {(row.attempt_id, row.seq): row.move for row in connection.execute(select(journal).where(places))}
    return {
        entry.attempt_id: read(connection, entry.attempt_id) for entry in entries if stored[entry[:2]] != entry.move
    }


_OF_ATTEMPT = select(journal).where(journal.c.attempt_id == bindparam("attempt_id"))
_READ = _OF_ATTEMPT.order_by(journal.c.seq)
_LAST = _OF_ATTEMPT.order_by(journal.c.seq.desc()).limit(1)


def read(connection: Connection, attempt_id: int) -> list[Entry]:
    return [Entry._make(row) for row in connection.execute(_READ, {"attempt_id": attempt_id}).all()]


def last(connection: Connection, attempt_id: int) -> Entry | None:
    row = connection.execute(_LAST, {"attempt_id": attempt_id}).first()
    return Entry._make(row) if row else None
