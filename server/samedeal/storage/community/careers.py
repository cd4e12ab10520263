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
from samedeal.storage.community.shifts import OWED
from samedeal.storage.schema.community import careers, meetings, results
from samedeal.storage.schema.races import attempts, players, rooms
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
    too_fast: bool | None
    established: bool
    program: bool
    win_time: int | None = None
    allowance: int | None = None
    rating_before: int | None = None
    rating_after: int | None = None
    sigma_before: float | None = None
    sigma_after: float | None = None
    id: int = 0
    """Given when it is stored."""

    @property
    def score(self) -> Score:
        return Score(self.cards, self.time)

    @property
    def contends(self) -> bool:
        """It can move ratings. A run that was too fast is not ranked, but can still lose."""
        return self.ranked or bool(self.too_fast and not self.program)

    @property
    def builds_rating(self) -> bool:
        return self.rating_after is not None and not self.too_fast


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
    """Rated ones, played at a person's pace."""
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


def replace(connection: Connection, player_id: int, theirs: Collection[Career]) -> None:
    connection.execute(delete(careers).filter_by(player_id=player_id))
    save(connection, theirs)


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


_STORED = [name for name in Result.__match_args__ if name in results.c and name != "id"]
_ADD = insert(results)
_SHOW_RATING = update(attempts).where(attempts.c.id == bindparam("attempt_id"))
_STANDING = (
    select(
        *results.c["id", *_STORED],
        *attempts.c["closed_at", "ranked", "rank", "cards", "time", "too_fast"],
        *((rating + OWED).label(rating.name) for rating in attempts.c["rating_before", "rating_after"]),
        *rooms.c["kind", "deal", "undo", "hints"],
        rooms.c.public_code.label("code"),
        players.c.program,
    )
    .join_from(attempts, results)
    .join(rooms)
    .join(players, players.c.id == results.c.player_id)
    .where(results.c.voided_at.is_(None))
    .order_by(results.c.id)
)
_AFTER = _STANDING.where(results.c.player_id == bindparam("player_id"), results.c.id > bindparam("after")).limit(
    bindparam("limit")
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


def results_after(connection: Connection, player_id: int, result_id: int, limit: int) -> list[Result]:
    """Oldest first, without the void ones."""
    return rows.every(Result, connection.execute(_AFTER, {"player_id": player_id, "after": result_id, "limit": limit}))


def has_more_results(connection: Connection, player_id: int, *, than: int) -> bool:
    return connection.scalar(select(results.c.id).filter_by(player_id=player_id).offset(than).limit(1)) is not None


def first_and_last_rated(connection: Connection, player_id: int, game: str) -> tuple[Result | None, Result | None]:
    rated = _STANDING.where(*_WHOSE, results.c.sigma_after.is_not(None)).order_by(None).limit(1)
    first, last = (
        rows.first(Result, connection.execute(rated.order_by(order), {"player_id": player_id, "game": game}))
        for order in (results.c.id.asc(), results.c.id.desc())
    )
    return first, last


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
    connection.execute(update(results).filter_by(attempt_id=attempt_id).values(voided_at=now))
    strike_win(connection, attempt_id)


def strike_win(connection: Connection, attempt_id: int) -> None:
    connection.execute(update(results).filter_by(attempt_id=attempt_id).values(win_time=None, allowance=None))


def correct_rating(connection: Connection, result: Result) -> None:
    """Store the result's rating as it now is."""
    sigmas = {"sigma_before": result.sigma_before, "sigma_after": result.sigma_after}
    connection.execute(update(results).filter_by(id=result.id).values(sigmas))
    owed = connection.scalars(select(OWED).select_from(results).filter_by(id=result.id)).one()
    ratings = {"rating_before": result.rating_before, "rating_after": result.rating_after}
    stored = {name: None if rating is None else rating - owed for name, rating in ratings.items()}
    connection.execute(update(attempts).filter_by(id=result.attempt_id).values(stored))
