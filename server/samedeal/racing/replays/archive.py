"""Replays, runs and records, ready to send. Each is made once, a run at a time, and then kept in memory."""

from collections.abc import Awaitable, Callable, Iterable
from datetime import date
from hashlib import sha256

from cachetools import LRUCache

from samedeal import work
from samedeal.protocol.replays import Runner
from samedeal.racing import runs
from samedeal.racing.replays import finished, races
from samedeal.racing.replays.finished import Finisher
from samedeal.racing.replays.footage import run_message
from samedeal.racing.workers import Workers
from samedeal.storage.database import Database
from samedeal.storage.races.seats import SeatRow
from samedeal.turns import Turns

KEPT_BYTES = 32 * 2**20
_BYTES_AN_ITEM = 400
"""Its key and its place in the cache."""


class Archive:
    """The rooms and seats are read afresh each time, so a seal, a rename or a deletion holds at once."""

    def __init__(self, database: Database, workers: Workers) -> None:
        self._database = database
        self._workers = workers
        self._kept = LRUCache[bytes, bytes](KEPT_BYTES, _size)
        self._making = Turns()

    async def keep(self, made_of: object, cost: float, make: Callable[[], Awaitable[bytes]]) -> bytes:
        """What `make` returns, which may depend only on `made_of` and on finished runs."""
        key = sha256(repr(made_of).encode()).digest()
        async with self._making.of(key):
            if (made := self._kept.get(key)) is None:
                await work.prepay(cost)
                made = await make()
                if _size(made) <= KEPT_BYTES:
                    self._kept[key] = made
        return made

    async def record(self, code: str) -> bytes:
        """One line for each runner."""

        async def make() -> bytes:
            return b"".join(
                [races.record(each, await runs.fetch(self._database, each.seat), len(field)) for each in field]
            )

        field = await self._database.read(finished.field_of_race, code)
        return await self.keep(("record", field), _cost_to_read(field), make)

    async def replay(self, code: str) -> bytes:
        async def make() -> bytes:
            return races.of_race(field[0].room, await self._runners(field)).encode()

        field = await self._database.read(finished.field_of_race, code)
        return await self.keep(("replay", field), _cost_to_read(field), make)

    async def replay_of_daily(self, game: str, day: date, asker: int | None) -> bytes:
        async def make() -> bytes:
            return races.of_round(daily, field, await self._runners(field)).encode()

        daily, field = await self._database.read(finished.field_of_daily, game, day, asker)
        return await self.keep((daily, field), _cost_to_read(field), make)

    async def _runners(self, field: list[Finisher]) -> list[Runner]:
        return [races.runner(each, await runs.fetch(self._database, each.seat)) for each in field]

    async def run(self, code: str, public_id: int) -> bytes:
        async def make() -> bytes:
            packed = await runs.fetch_packed(self._database, seat)
            work.charge(cost_to_replay(seat))
            return await self._workers.run(run_message, code, seat.player, room.game, room.deal.cards, packed)

        room, seat = await self._database.read(finished.finisher, code, public_id)
        return await self.keep(("run", room, seat), cost_to_replay(seat), make)


def cost_to_replay(seat: SeatRow) -> float:
    return (seat.moves or 0) * work.MOVE_REPLAYED


def _cost_to_read(field: Iterable[Finisher]) -> float:
    return sum(each.seat.moves or 0 for each in field) * work.MOVE_READ


def _size(made: bytes) -> int:
    return len(made) + _BYTES_AN_ITEM
