"""Every attempt's append-only log. Its primary key settles each conflict: one insert wins, and the loser reloads."""

from typing import NamedTuple

from msgspec.json import encode
from sqlalchemy import Connection, bindparam, select, tuple_

from samedeal.protocol.rooms import Ending
from samedeal.storage.schema.races import journal


class Entry(NamedTuple):
    attempt_id: int
    seq: int
    at: int
    """Milliseconds from the start of the race."""
    move: str | None
    cards: int
    buried: int
    ending: Ending | None


# One statement with one parameter, however many rows, and as plain text: nothing is compiled or bound row by row.
_APPEND = {
    "sqlite": f"""INSERT INTO journal SELECT {", ".join(f"json_extract(value, '$[{n}]')" for n in range(7))}
        FROM json_each(?) WHERE true ON CONFLICT DO NOTHING""",
    "postgresql": """INSERT INTO journal SELECT (e->>0)::bigint, (e->>1)::int, (e->>2)::int, e->>3, (e->>4)::int,
        (e->>5)::int, e->>6 FROM jsonb_array_elements($1::text::jsonb) AS e ON CONFLICT DO NOTHING""",
}


def append(connection: Connection, entries: list[Entry]) -> int:
    """Insert the entries whose places are free, and count them. Sorted entries cannot deadlock with others."""
    return connection.exec_driver_sql(_APPEND[connection.dialect.name], (encode(entries).decode(),)).rowcount


def append_or_read_back(connection: Connection, entries: list[Entry]) -> dict[int, list[Entry]]:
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
