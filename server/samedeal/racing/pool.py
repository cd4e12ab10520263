"""Proven deals, kept ready in the database."""

import asyncio

from samedeal.engine import GAMES, random_seed
from samedeal.protocol.base import Level
from samedeal.racing.dealer import Deal, find_deal, is_proven
from samedeal.racing.workers import Workers
from samedeal.storage.database import Database
from samedeal.storage.races import deals


class DealPool:
    def __init__(self, database: Database, size: int, *, urgent: Workers, spare: Workers) -> None:
        self._database = database
        self._size = size
        self._urgent = urgent
        self._spare = spare
        self._low = asyncio.Event()
        self._low.set()

    async def ready(self, game: str, kind: str = "proven") -> Deal | None:
        """A deal that needs no search. `kind` is `proven`, `random` or a grade."""
        if kind == "random" or not is_proven(game):
            return Deal(random_seed(), proven=False, grade=None)
        taken = await self._database.write(deals.take_from_pool, game, _grade(kind))
        self._low.set()
        return taken and Deal(taken[0], proven=True, grade=taken[1])

    async def find(self, game: str, kind: str = "proven") -> Deal:
        return await self._urgent.run(find_deal, game, _grade(kind))

    async def refill(self) -> None:
        """Wait until a deal has been taken, and then top up every game, the emptiest first."""
        await self._low.wait()
        while self._size:
            sizes = dict.fromkeys(filter(is_proven, GAMES), 0) | await self._database.read(deals.pool_sizes)
            game = min(sizes, key=sizes.__getitem__)
            if sizes[game] >= self._size:
                break
            deal = await self._spare.run(find_deal, game)
            await self._database.write(deals.add_to_pool, game, deal.seed, deal.grade)
        self._low.clear()


def _grade(kind: str) -> Level | None:
    grades: dict[str, Level] = {"easy": "easy", "medium": "medium", "hard": "hard"}
    return grades.get(kind)
