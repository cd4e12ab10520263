"""Proven deals, kept ready in the database."""

from sqlalchemy import Connection

from samedeal.deal import Deal
from samedeal.engine import GAMES, random_seed
from samedeal.protocol.rooms import DealKind
from samedeal.racing.deals.dealer import find_deal, grade_of, is_proven
from samedeal.racing.workers import Workers
from samedeal.storage.database import Database
from samedeal.storage.races import pool


def take_ready(connection: Connection, now: int, game: str, kind: DealKind) -> Deal | None:
    """A deal that needs no search."""
    if kind == "random" or not is_proven(game):
        return Deal(random_seed())
    return pool.take(connection, game, grade_of(kind))


class DealPool:
    def __init__(self, database: Database, size: int, *, urgent: Workers, spare: Workers) -> None:
        self._database = database
        self._size = size
        self._urgent = urgent
        self._spare = spare

    async def find(self, game: str, kind: DealKind) -> Deal:
        return await self._urgent.run(find_deal, game, grade_of(kind))

    async def refill(self) -> None:
        """Top up every game, the emptiest first."""
        while self._size:
            sizes = dict.fromkeys(filter(is_proven, GAMES), 0) | await self._database.read(pool.sizes)
            game = min(sizes, key=sizes.__getitem__)
            if sizes[game] >= self._size:
                break
            await self._database.write(pool.add, game, await self._spare.run(find_deal, game))
