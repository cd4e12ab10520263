"""Queries on leaderboards. Every board is ordered by score, lowest first, and then by player."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from sqlalchemy import BigInteger, Connection, FromClause, Text, bindparam, delete, func, select, tuple_

from samedeal.protocol.base import Player
from samedeal.storage import rows
from samedeal.storage.schema.community import board_bands, board_rows, members
from samedeal.storage.schema.races import players
from samedeal.storage.upserts import Merge


@dataclass
class Entry:
    player_id: int
    board: str
    score: int
    group_score: int
    code: str | None = None
    provisional: bool | None = None


class Place(NamedTuple):
    score: int
    player_id: int


class Listing(NamedTuple):
    score: int
    player_id: int
    code: str | None
    provisional: bool | None
    name: str
    registered: bool
    program: bool

    @property
    def player(self) -> Player:
        return Player(id=self.player_id, name=self.name, registered=self.registered, program=self.program or None)


_REPLACE = Merge(board_rows)
_IMPROVE = Merge(board_rows, only_if=lambda new: new.score < board_rows.c.score)
_ADD_UP = Merge(board_rows, lambda new: {name: board_rows.c[name] + new[name] for name in ("score", "group_score")})
_RESIZE = Merge(board_bands, lambda new: {"size": board_bands.c.size + new.size})


def replace(connection: Connection, entries: Collection[Entry]) -> None:
    _REPLACE(connection, [vars(entry) for entry in entries])


def improve(connection: Connection, entries: Collection[Entry]) -> None:
    """Each player keeps the better of the two rows."""
    _IMPROVE(connection, [vars(entry) for entry in entries])


def add_up(connection: Connection, entries: Collection[Entry]) -> None:
    _ADD_UP(connection, [vars(entry) for entry in entries])


def resize_bands(connection: Connection, changes: Mapping[tuple[str, int], int]) -> None:
    """By board and band. Sorted rows cannot deadlock."""
    _RESIZE(connection, [{"board": board, "band": band, "size": by} for (board, band), by in sorted(changes.items())])


def of_player(connection: Connection, player_id: int) -> list[str]:
    """The boards that the player has a row on."""
    return list(connection.scalars(select(board_rows.c.board).filter_by(player_id=player_id)))


def entries_on(connection: Connection, player_id: int, boards: Collection[str]) -> list[Entry]:
    theirs = select(board_rows).filter_by(player_id=player_id)
    return rows.every(Entry, connection.execute(theirs.where(board_rows.c.board.in_(boards))))


def remove(connection: Connection, player_id: int, boards: Collection[str]) -> None:
    if boards:
        connection.execute(delete(board_rows).filter_by(player_id=player_id).where(board_rows.c.board.in_(boards)))


_BOARD = bindparam("board", type_=Text)
_SCORE = bindparam("score", type_=BigInteger)
_PLAYER = bindparam("player_id", type_=BigInteger)


class _Queries:
    """The same questions, asked of a whole board or of one group's part of it."""

    def __init__(self, source: FromClause) -> None:
        here, place = source.c.board == _BOARD, tuple_(source.c.score, source.c.player_id)
        shown = select(source.c.score, source.c.player_id, source.c.code, source.c.provisional).where(here)
        # Cut to a page before the join, so that no plan can begin with the players.
        page = (
            shown.where(place > tuple_(_SCORE, _PLAYER))
            .order_by(source.c.score, source.c.player_id)
            .limit(bindparam("limit"))
            .subquery()
        )
        self.after = (
            select(page, players.c.name, players.c.name_key.is_not(None).label("registered"), players.c.program)
            .join_from(page, players, players.c.id == page.c.player_id)
            .order_by(page.c.score, page.c.player_id)
        )
        self.before = (
            select(source.c.score, source.c.player_id)
            .where(here, place < tuple_(_SCORE, _PLAYER))
            .order_by(source.c.score.desc(), source.c.player_id.desc())
            .limit(bindparam("limit"))
        )
        self.score = select(source.c.score).where(here, source.c.player_id == _PLAYER)
        count = select(func.count()).select_from(source).where(here)
        self.better = count.where(source.c.score < _SCORE)
        self.tied = count.where(source.c.score == _SCORE, source.c.player_id <= _PLAYER)


_MEMBERS = select(members.c.player_id).where(members.c.group_id == bindparam("group"))
_PUBLIC = _Queries(board_rows)
_IN_GROUP = _Queries(
    select(*board_rows.c["board", "player_id", "code", "provisional"], board_rows.c.group_score.label("score"))
    .where(board_rows.c.player_id.in_(_MEMBERS), board_rows.c.board == _BOARD)
    .cte("in_group")
    .prefix_with("MATERIALIZED")
)


class View:
    """A board, for everyone or for one group."""

    def __init__(self, connection: Connection, board: str, group: int | None) -> None:
        self.board = board
        self.name = f"{board} {group}"
        self._connection = connection
        self._queries = _PUBLIC if group is None else _IN_GROUP
        self._which: dict[str, Any] = {"board": board, "group": group}

    def after(self, place: Place, limit: int) -> list[Listing]:
        found = self._connection.execute(self._queries.after, self._which | place._asdict() | {"limit": limit})
        return rows.every(Listing, found)

    def before(self, place: Place, limit: int) -> list[Place]:
        """Nearest first."""
        found = self._connection.execute(self._queries.before, self._which | place._asdict() | {"limit": limit})
        return rows.every(Place, found)

    def place_of(self, player_id: int) -> Place | None:
        score = self._connection.scalar(self._queries.score, self._which | {"player_id": player_id})
        return None if score is None else Place(score, player_id)

    def count_better(self, score: int) -> int:
        return self._connection.scalars(self._queries.better, self._which | {"score": score}).one()

    def count_tied(self, place: Place) -> int:
        """The rows with that score, down to and including that place."""
        return self._connection.scalars(self._queries.tied, self._which | place._asdict()).one()


_SIZE = func.coalesce(func.sum(board_bands.c.size), 0)
_SIZES = (
    select(board_bands.c.board, _SIZE.label("size"))
    .where(board_bands.c.board.in_(bindparam("boards", expanding=True)))
    .group_by(board_bands.c.board)
)
_BETTER_BY_BANDS = select(
    select(_SIZE).where(board_bands.c.board == _BOARD, board_bands.c.band < bindparam("band")).scalar_subquery()
    + _PUBLIC.better.where(board_rows.c.score >= bindparam("band")).scalar_subquery()
)


def sizes(connection: Connection, boards: Collection[str]) -> dict[str, int]:
    """For boards that have bands."""
    found = connection.execute(_SIZES, {"boards": list(boards)}).all()
    return dict.fromkeys(boards, 0) | {row.board: row.size for row in found}


def count_better_by_bands(connection: Connection, board: str, band: int, score: int) -> int:
    count: int = connection.scalars(_BETTER_BY_BANDS, {"board": board, "band": band, "score": score}).one()
    return count
