"""Queries on the pool of proven deals and on the dailies."""

from dataclasses import dataclass
from datetime import date

from sqlalchemy import Connection, bindparam, delete, exists, func, insert, select, update

from samedeal.protocol.base import Level
from samedeal.storage.database import upsert
from samedeal.storage.schema.races import attempts, dailies, deal_pool, rooms


def pool_sizes(connection: Connection) -> dict[str, int]:
    rows = connection.execute(select(deal_pool.c.game, func.count()).group_by(deal_pool.c.game))
    return {row[0]: row[1] for row in rows}


def add_to_pool(connection: Connection, now: int, game: str, seed: str, grade: Level | None) -> None:
    connection.execute(insert(deal_pool).values(game=game, seed=seed, grade=grade))


def take_from_pool(connection: Connection, now: int, game: str, grade: Level | None) -> tuple[str, Level | None] | None:
    """A seed and its grade. Deleting it is what makes sure that it is used once."""
    wanted = select(deal_pool.c.id).filter_by(game=game, **({"grade": grade} if grade else {}))
    oldest = wanted.order_by(deal_pool.c.id).limit(1).with_for_update(skip_locked=True).scalar_subquery()
    taken = delete(deal_pool).where(deal_pool.c.id == oldest).returning(deal_pool.c.seed, deal_pool.c.grade)
    row = connection.execute(taken).first()
    return (row.seed, row.grade) if row else None


@dataclass(slots=True, repr=False)  # it holds a secret seed
class DailyRow:
    game: str
    day: date
    seed: str
    proven: bool
    grade: Level | None
    ends_at: int
    closed_at: int | None


_DAILY = select(dailies).where(dailies.c.game == bindparam("game"), dailies.c.day == bindparam("day"))
_HELD_DAILY = _DAILY.with_for_update(read=True)
_DAILY_ROOM = select(attempts.c.room_id).where(
    attempts.c.player_id == bindparam("player_id"),
    attempts.c.game == bindparam("game"),
    attempts.c.day.is_not(None),
    (attempts.c.day == bindparam("day")) | ((attempts.c.day == bindparam("eve")) & attempts.c.ending.is_(None)),
)
_OVER = (dailies.c.closed_at.is_(None), dailies.c.ends_at <= bindparam("now"))
_ANY_OVER = select(exists().where(*_OVER))


def daily(connection: Connection, game: str, day: date, *, hold: bool = False) -> DailyRow | None:
    """With `hold`, the daily cannot close until this transaction ends."""
    row = connection.execute(_HELD_DAILY if hold else _DAILY, {"game": game, "day": day}).first()
    return DailyRow(*row) if row else None


def add_daily_if_absent(connection: Connection, now: int, new: DailyRow) -> None:
    values = {name: getattr(new, name) for name in DailyRow.__match_args__}
    connection.execute(upsert(connection, dailies).values(values).on_conflict_do_nothing())


def daily_room(connection: Connection, player_id: int, game: str, day: date) -> int | None:
    """The player's room for the day, or for the day before if that attempt is still going."""
    eve = date.fromordinal(day.toordinal() - 1)
    return connection.scalars(_DAILY_ROOM, {"player_id": player_id, "game": game, "day": day, "eve": eve}).first()


def any_daily_over(connection: Connection, now: int) -> bool:
    return connection.scalars(_ANY_OVER, {"now": now}).one()


def close_dailies(connection: Connection, now: int) -> None:
    """Unseal each daily whose day and last attempt are over."""
    # Locked first, so that the second statement sees any attempt that began in the day's last moment.
    over = select(dailies.c.game, dailies.c.day).where(*_OVER).order_by(dailies.c.game, dailies.c.day)
    for game, day in connection.execute(over.with_for_update(), {"now": now}).all():
        playing = select(rooms.c.id).filter_by(kind="daily", game=game, day=day, closed_at=None).exists()
        connection.execute(update(dailies).filter_by(game=game, day=day).where(~playing).values(closed_at=now))
