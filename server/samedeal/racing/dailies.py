"""The daily challenge. The day's round is a row that the first to ask inserts."""

import asyncio
from collections import defaultdict
from datetime import date, timedelta

from samedeal.racing.deals.pool import DealPool, take_ready
from samedeal.racing.rooms import solo
from samedeal.racing.rooms.state import RoomState
from samedeal.storage.database import Database
from samedeal.storage.races import rounds


class Dailies:
    def __init__(self, database: Database, pool: DealPool) -> None:
        self._database = database
        self._pool = pool
        self._dealing: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)

    async def play(self, player_id: int, game: str, meant: date | None) -> RoomState:
        while not (state := await self._database.write(solo.play_daily, player_id, game, meant)):
            await self._deal_today(game)
        return state

    async def _deal_today(self, game: str) -> None:
        database, clock = self._database, self._database.clock
        async with self._dealing[game]:  # a crowd at midnight needs only one search
            day = clock.day_of(clock.now())
            if not await database.read(rounds.daily, game, day):
                deal = await database.write(take_ready, game, "proven") or await self._pool.find(game, "proven")
                opens_at, ends_at = clock.end_of(day - timedelta(days=1)), clock.end_of(day)
                await database.write(rounds.add_daily_if_absent, game, day, deal, opens_at=opens_at, ends_at=ends_at)
