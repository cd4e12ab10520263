"""Queries on results, and on the careers that sum them up."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, delete, func, insert, select, update

from samedeal.engine import Score
from samedeal.protocol.community import RatingPoint
from samedeal.protocol.rooms import DealKind, RoomKind, Undo
from samedeal.storage import rows
from samedeal.storage.schema.community import careers, meetings, results
from samedeal.storage.schema.races import attempts, rooms
from samedeal.storage.upserts import Merge


@dataclass(slots=True)
class Result:
    """A person's finished attempt: its row of `results`, and what counts of its attempt and its room."""

    attempt_id: int
    player_id: int
    game: str
    day: date
    code: str
    kind: RoomKind
    deal: DealKind
    undo: Undo
    hints: bool
    closed_at: int
    ranked: bool
    rank: int
    cards: int
    time: int
    established: bool
    win_time: int | None = None
    allowance: int | None = None
    rating_before: int | None = None
    rating_after: int | None = None
    sigma_before: float | None = None
    sigma_after: float | None = None

    @property
    def score(self) -> Score:
        return Score(self.cards, self.time)


@dataclass
class Career:
    player_id: int
    game: str
    played: int = 0
    won: int = 0
    timed_wins: int = 0
    best_time: int | None = None
    win_streak: int = 0
    best_win_streak: int = 0
    last_daily: date | None = None
    daily_streak: int = 0
    best_daily_streak: int = 0
    races: int = 0
    """Rated ones."""
    first_race_at: int | None = None
    rating: int | None = None
    sigma: float | None = None


_OF_PLAYER = select(careers).where(careers.c.player_id == bindparam("player_id"))
_IN_GAME = select(careers).where(
    careers.c.player_id.in_(bindparam("player_ids", expanding=True)), careers.c.game == bindparam("game")
)
_SAVE = Merge(careers)


def of_player(connection: Connection, player_id: int) -> dict[str, Career]:
    """By game."""
    return {each.game: each for each in rows.every(Career, connection.execute(_OF_PLAYER, {"player_id": player_id}))}


def in_game(connection: Connection, player_ids: Collection[int], game: str) -> dict[int, Career]:
    """By player, and blank for anyone who is new to the game."""
    found = rows.every(Career, connection.execute(_IN_GAME, {"player_ids": list(player_ids), "game": game}))
    return {each: Career(each, game) for each in player_ids} | {career.player_id: career for career in found}


def save(connection: Connection, changed: Collection[Career]) -> None:
    _SAVE(connection, [vars(career) for career in changed])


def remove(connection: Connection, player_id: int) -> None:
    connection.execute(delete(careers).filter_by(player_id=player_id))


class Meetings(NamedTuple):
    player_id: int
    """The lower of the two."""
    rival_id: int
    ahead: int = 0
    behind: int = 0
    tied: int = 0


_ADD_MEETINGS = Merge(
    meetings, lambda new: {name: meetings.c[name] + new[name] for name in ("ahead", "behind", "tied")}
)
_MEETINGS = select(meetings).filter_by(player_id=bindparam("player_id"), rival_id=bindparam("rival_id"))


def add_meetings(connection: Connection, pairs: Sequence[Meetings]) -> None:
    _ADD_MEETINGS(connection, [pair._asdict() for pair in pairs])


def meetings_of(connection: Connection, player_id: int, rival_id: int) -> Meetings:
    found = rows.first(Meetings, connection.execute(_MEETINGS, {"player_id": player_id, "rival_id": rival_id}))
    return found or Meetings(player_id, rival_id)


_STORED = [name for name in Result.__match_args__ if name in results.c]
_ADD = insert(results)
_SHOW_RATING = update(attempts).where(attempts.c.id == bindparam("attempt_id"))
_STANDING = (
    select(
        *results.c[tuple(_STORED)],
        *attempts.c["closed_at", "ranked", "rank", "cards", "time", "rating_before", "rating_after"],
        *rooms.c["kind", "deal", "undo", "hints"],
        rooms.c.public_code.label("code"),
    )
    .join_from(attempts, results)
    .join(rooms)
    .where(results.c.voided_at.is_(None))
    .order_by(results.c.id)
)
_WHOSE = results.c.player_id == bindparam("player_id"), results.c.game == bindparam("game")
_ALLOWANCES = (
    select(results.c.allowance, func.count().label("wins"))
    .where(*_WHOSE, results.c.allowance.is_not(None), results.c.day.between(bindparam("first"), bindparam("last")))
    .group_by(results.c.allowance)
)
_WIN_TIMES = (
    select(results.c.win_time)
    .where(*_WHOSE, results.c.win_time.is_not(None))
    .order_by(results.c.win_time)
    .offset(bindparam("skip"))
    .limit(bindparam("limit"))
)
_RATINGS = (
    select(attempts.c.closed_at.label("at"), attempts.c.rating_after.label("rating"))
    .join_from(results, attempts)
    .where(*_WHOSE, results.c.sigma_after.is_not(None))
    .order_by(results.c.id.desc())
    .limit(bindparam("limit"))
)


def add_results(connection: Connection, new: Sequence[Result]) -> None:
    connection.execute(_ADD, [{name: getattr(result, name) for name in _STORED} for result in new])


def show_rating(connection: Connection, result: Result, *, provisional: bool) -> None:
    """Put the change of rating on the attempt, where the standings read it."""
    change = {"rating_before": result.rating_before, "rating_after": result.rating_after, "provisional": provisional}
    connection.execute(_SHOW_RATING, {"attempt_id": result.attempt_id, **change})


def results_of_player(connection: Connection, player_id: int) -> list[Result]:
    """Oldest first, without the void ones."""
    return rows.every(Result, connection.execute(_STANDING.where(attempts.c.player_id == player_id)))


def results_in_room(connection: Connection, room_id: int) -> list[Result]:
    """Without the void ones."""
    return rows.every(Result, connection.execute(_STANDING.where(attempts.c.room_id == room_id)))


def allowances_used(connection: Connection, player_id: int, game: str, first: date, last: date) -> dict[int, int]:
    """How many of the player's wins in those days were counted, by rival."""
    used = connection.execute(_ALLOWANCES, {"player_id": player_id, "game": game, "first": first, "last": last})
    return {row.allowance: row.wins for row in used.all()}


def win_times(connection: Connection, player_id: int, game: str, skip: int, limit: int) -> list[int]:
    """Quickest first."""
    return list(connection.scalars(_WIN_TIMES, {"player_id": player_id, "game": game, "skip": skip, "limit": limit}))


def latest_ratings(connection: Connection, player_id: int, game: str, limit: int) -> list[RatingPoint]:
    """Oldest first."""
    newest_first = connection.execute(_RATINGS, {"player_id": player_id, "game": game, "limit": limit})
    return rows.every(RatingPoint, newest_first)[::-1]


def mark_void(connection: Connection, now: int, attempt_id: int) -> None:
    connection.execute(update(attempts).filter_by(id=attempt_id).values(ranked=False))
    connection.execute(
        update(results).filter_by(attempt_id=attempt_id).values(voided_at=now, win_time=None, allowance=None)
    )


def correct_rating(connection: Connection, result: Result, by: int) -> None:
    """Store the result's rating as it now is, and move the player's later ratings in that game `by` as much."""
    this = update(results).filter_by(attempt_id=result.attempt_id).returning(results.c.id)
    result_id = connection.scalar(this.values(sigma_before=result.sigma_before, sigma_after=result.sigma_after))
    rating = {"rating_before": result.rating_before, "rating_after": result.rating_after}
    connection.execute(update(attempts).filter_by(id=result.attempt_id).values(rating))
    rated = select(results.c.attempt_id).filter_by(player_id=result.player_id, game=result.game)
    later = rated.where(results.c.sigma_after.is_not(None), results.c.id > result_id)
    moved = {name: attempts.c[name] + by for name in rating}
    connection.execute(update(attempts).where(attempts.c.id.in_(later)).values(moved))
