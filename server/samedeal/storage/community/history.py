"""Queries on one player's attempts."""

from datetime import date
from typing import NamedTuple

from sqlalchemy import BigInteger, Connection, bindparam, func, select, tuple_

from samedeal.protocol.rooms import Ending, RoomKind
from samedeal.storage import rows
from samedeal.storage.schema.community import results
from samedeal.storage.schema.races import attempts, players, rooms, rounds

NEWEST = (2**62, 0)


class Past(NamedTuple):
    closed_at: int
    id: int
    player_id: int
    room_id: int
    game: str
    ending: Ending
    cards: int
    time: int
    moves: int
    rank: int
    ranked: bool
    too_fast: bool | None
    rating_before: int | None
    rating_after: int | None
    provisional: bool | None
    code: str
    public_code: str
    kind: RoomKind
    day: date | None
    round_id: int | None
    unsealed_at: int | None
    seats: int
    voided: bool
    program: bool


class DailyAttempt(NamedTuple):
    game: str
    day: date
    code: str
    closed_at: int | None
    ranked: bool
    too_fast: bool | None
    cards: int
    time: int


_other = attempts.alias("other")
_MINE = attempts.c.player_id == bindparam("player_id")
_FINISHED = (
    select(
        *attempts.c["closed_at", "id", "room_id", "game", "ending", "cards", "time", "moves", "rank", "ranked"],
        *attempts.c["player_id", "too_fast", "rating_before", "rating_after", "provisional"],
        *rooms.c["code", "public_code", "kind", "day", "round_id"],
        rounds.c.unsealed_at,
        select(func.count()).where(_other.c.room_id == attempts.c.room_id).scalar_subquery().label("seats"),
        results.c.voided_at.is_not(None).label("voided"),
        select(players.c.program).where(players.c.id == attempts.c.player_id).scalar_subquery().label("program"),
    )
    .join_from(attempts, rooms)
    .outerjoin(rounds)
    .outerjoin(results)
    .where(attempts.c.closed_at.is_not(None))
)
_PAST = (
    _FINISHED.where(_MINE)
    .where(
        tuple_(attempts.c.closed_at, attempts.c.id)
        < tuple_(bindparam("closed_at", type_=BigInteger), bindparam("id", type_=BigInteger))
    )
    .order_by(attempts.c.closed_at.desc(), attempts.c.id.desc())
    .limit(bindparam("limit"))
)


def before(connection: Connection, player_id: int, closed_at: int, attempt_id: int, limit: int) -> list[Past]:
    """Finished attempts, newest first."""
    parameters = {"player_id": player_id, "closed_at": closed_at, "id": attempt_id, "limit": limit}
    return rows.every(Past, connection.execute(_PAST, parameters))


def by_id(connection: Connection, attempt_id: int) -> Past | None:
    return rows.first(Past, connection.execute(_FINISHED.where(attempts.c.id == attempt_id)))


def unfinished(connection: Connection, player_id: int) -> list[tuple[str, str]]:
    """The code and the game of each open room in which the player has a seat."""
    query = select(rooms.c.code, rooms.c.game).join_from(attempts, rooms).where(_MINE, attempts.c.closed_at.is_(None))
    return [(row.code, row.game) for row in connection.execute(query.order_by(rooms.c.id), {"player_id": player_id})]


_DAILY_ATTEMPTS = (
    select(*attempts.c["game", "day"], rooms.c.code, *attempts.c["closed_at", "ranked", "too_fast", "cards", "time"])
    .join_from(attempts, rooms)
    .where(_MINE, attempts.c.game.in_(bindparam("games", expanding=True)), attempts.c.day.is_not(None))
    .where(attempts.c.day.between(bindparam("first"), bindparam("last")))
)
_OPEN_DAILIES = select(attempts.c.game, attempts.c.day).where(_MINE, attempts.c.closed_at.is_(None))
_DAILY_DAYS = (
    select(rounds.c.day, rounds.c.unsealed_at.is_not(None).label("unsealed"))
    .where(rounds.c.game == bindparam("game"), rounds.c.day.between(bindparam("first"), bindparam("last")))
    .order_by(rounds.c.day)
)


def daily_attempts(
    connection: Connection, player_id: int, games: list[str], first: date, last: date
) -> list[DailyAttempt]:
    found = connection.execute(_DAILY_ATTEMPTS, {"player_id": player_id, "games": games, "first": first, "last": last})
    return rows.every(DailyAttempt, found)


def open_dailies(connection: Connection, player_id: int) -> dict[str, date]:
    """By game, the day of the daily that the player is in the middle of."""
    return {row.game: row.day for row in connection.execute(_OPEN_DAILIES, {"player_id": player_id}).all() if row.day}


def daily_days(connection: Connection, game: str, first: date, last: date) -> dict[date, bool]:
    """The days that had a daily, and whether each has closed."""
    found = connection.execute(_DAILY_DAYS, {"game": game, "first": first, "last": last})
    return {row.day: row.unsealed for row in found.all()}
