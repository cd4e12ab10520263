"""Queries on the pool of proven deals."""

from sqlalchemy import Connection, delete, func, insert, select

from samedeal.deal import Deal
from samedeal.protocol.base import Level
from samedeal.storage.schema.races import deal_pool


def sizes(connection: Connection) -> dict[str, int]:
    counts = connection.execute(select(deal_pool.c.game, func.count().label("size")).group_by(deal_pool.c.game))
    return {row.game: row.size for row in counts}


def add(connection: Connection, now: int, game: str, deal: Deal) -> None:
    connection.execute(insert(deal_pool).values(game=game, seed=deal.seed, grade=deal.grade))


def take(connection: Connection, game: str, grade: Level | None) -> Deal | None:
    """Deleting a deal is what makes sure that it is used once."""
    wanted = select(deal_pool.c.id).filter_by(game=game, **({"grade": grade} if grade else {}))
    oldest = wanted.order_by(deal_pool.c.id).limit(1).with_for_update(skip_locked=True).scalar_subquery()
    taken = delete(deal_pool).where(deal_pool.c.id == oldest).returning(deal_pool.c.seed, deal_pool.c.grade)
    row = connection.execute(taken).first()
    return Deal(row.seed, proven=True, grade=row.grade) if row else None
