"""Every seat's append-only log. Its primary key settles each conflict: one insert wins, and the loser reloads."""

from msgspec.json import encode
from sqlalchemy import Connection, Integer, Text, bindparam, case, cast, func, literal_column, select

from samedeal import work
from samedeal.storage.races.entry import Entry, PackedRun, unpack
from samedeal.storage.schema.races import attempts, journal

# One statement with one parameter, however many rows, and as plain text: nothing is compiled or bound row by row.
_OFFERED = {
    "sqlite": f"""SELECT {", ".join(f"json_extract(value, '$[{n}]')" for n in range(len(Entry._fields)))}
        FROM json_each(?)""",
    "postgresql": """SELECT (e->>0)::bigint, (e->>1)::int, (e->>2)::int, e->>3, (e->>4)::int, (e->>5)::int, e->>6
        FROM jsonb_array_elements($1::text::jsonb) AS e""",
}
_FIELDS = ", ".join(Entry._fields)
_APPEND = {
    dialect: f"INSERT INTO journal ({_FIELDS}) {offered} WHERE true ON CONFLICT DO NOTHING"
    for dialect, offered in _OFFERED.items()
}
_OVERTAKEN = {
    dialect: f"""WITH offered ({_FIELDS}) AS ({offered}) SELECT DISTINCT attempt_id FROM offered
        WHERE coalesce(move, '') <> (
            SELECT coalesce(move, '') FROM journal WHERE attempt_id = offered.attempt_id AND seq = offered.seq
        )"""
    for dialect, offered in _OFFERED.items()
}


def append(connection: Connection, entries: list[Entry]) -> int:
    """Insert the entries whose places are free, and count them. Sorted entries cannot deadlock with others."""
    return connection.exec_driver_sql(_APPEND[connection.dialect.name], (encode(entries).decode(),)).rowcount


def append_or_read_back(connection: Connection, entries: list[Entry]) -> dict[int, list[Entry]]:
    """Append, and return the whole run of each seat whose place was taken by some other move.

    An entry that is already there counts as stored, so this is safe to repeat after a commit of unknown outcome.
    """
    if append(connection, entries) == len(entries):
        return {}
    overtaken = connection.exec_driver_sql(_OVERTAKEN[connection.dialect.name], (encode(entries).decode(),))
    return {seat_id: load_run(connection, seat_id) for seat_id in overtaken.scalars().all()}


# A run is read in parts: the seat's own entries, and before them those of each run that it was played on from.
_WHOLE = literal_column(str(2**31 - 1), Integer)
_asked, _earlier = attempts.alias("asked"), attempts.alias("earlier")
_runner = select(func.coalesce(_asked.c.ghost_of, _asked.c.id)).where(_asked.c.id == bindparam("seat_id"))
_parts = (
    select(*attempts.c["id", "continues", "head_start"], _WHOLE.label("below"))
    .where(attempts.c.id == _runner.scalar_subquery())
    .cte("parts", recursive=True)
)
_parts = _parts.union_all(
    select(*_earlier.c["id", "continues", "head_start"], _parts.c.head_start).where(_earlier.c.id == _parts.c.continues)
)
_AT = case((_parts.c.below == _WHOLE, journal.c.at), else_=0)
_COLUMNS = [_AT if name == "at" else journal.c[name] for name in Entry._fields]
_ENTRIES = _parts.join(journal, (journal.c.attempt_id == _parts.c.id) & (journal.c.seq < _parts.c.below))
# The database packs the rows into one value. Fetching them one by one would keep Python busy many times as long.
_PACKED = {
    "sqlite": func.json_group_array(func.json_array(*_COLUMNS)),
    "postgresql": cast(func.json_agg(func.json_build_array(*_COLUMNS)), Text),
}
_RUN = {dialect: select(func.count(), packed).select_from(_ENTRIES) for dialect, packed in _PACKED.items()}
_LAST = (
    select(*journal.c[Entry._fields])
    .where(journal.c.attempt_id == bindparam("seat_id"))
    .order_by(journal.c.seq.desc())
    .limit(1)
)


def load_packed_run(connection: Connection, seat_id: int) -> PackedRun:
    """A seat's entries from the first move on. A ghost's are its original's, and a head start's are timed at 0."""
    count, packed = connection.execute(_RUN[connection.dialect.name], {"seat_id": seat_id}).one()
    work.charge(count * work.MOVE_READ)
    return PackedRun(packed or "[]")


def load_run(connection: Connection, seat_id: int) -> list[Entry]:
    return unpack(load_packed_run(connection, seat_id))


def last(connection: Connection, seat_id: int) -> Entry | None:
    row = connection.execute(_LAST, {"seat_id": seat_id}).first()
    return Entry._make(row) if row else None
