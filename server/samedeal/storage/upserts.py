"""Upserts that are built once for each kind of database."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeAlias

from sqlalchemy import ColumnCollection, ColumnElement, Connection, Insert, Table

from samedeal.storage.database import upsert

Columns: TypeAlias = ColumnCollection[str, Any]


class Merge:
    """Inserts rows. Where a key is taken, `changes` and `only_if` are given the columns of the row on offer."""

    def __init__(
        self,
        table: Table,
        changes: Callable[[Columns], Mapping[str, Any]] | None = None,
        only_if: Callable[[Columns], ColumnElement[bool]] | None = None,
    ) -> None:
        self._table = table
        self._changes = changes or (lambda new: {c.name: new[c.name] for c in table.c if not c.primary_key})
        self._only_if = only_if
        self._statements: dict[str, Insert] = {}

    def __call__(self, connection: Connection, rows: Sequence[Mapping[str, Any]]) -> None:
        if not rows:
            return
        dialect = connection.dialect.name
        if dialect not in self._statements:
            insert = upsert(connection, self._table)
            self._statements[dialect] = insert.on_conflict_do_update(
                index_elements=self._table.primary_key.columns.keys(),
                set_=dict(self._changes(insert.excluded)),
                where=self._only_if(insert.excluded) if self._only_if else None,
            )
        connection.execute(self._statements[dialect], rows)
