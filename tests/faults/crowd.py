"""Players who race through the SDK until they are told to stop."""

import asyncio
import random
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from functools import cache
from itertools import count
from typing import Unpack

from sqlalchemy import Connection, insert

from samedeal.engine import new_game
from samedeal.protocol.errors import Error
from samedeal.solver import solve
from samedeal.storage.schema.races import deal_pool
from samedeal_client import Client, Offline, SamedealError
from samedeal_client.client import Choices
from tests.faults.ledger import Ledger, open_database

GAME = "klondike-1"
PATIENCE = 60


class Crowd:
    """Each table races again and again on a known deal. Some players win, and the rest resign part of the way."""

    def __init__(self, urls: Sequence[str], tables: int, seats: int, pace: float, heartbeat: float) -> None:
        self.ledger = Ledger()
        self.players = [Client(urls[n % len(urls)], f"Racer {n}", heartbeat=heartbeat) for n in range(tables * seats)]
        self.tables = [self.players[n : n + seats] for n in range(0, tables * seats, seats)]
        self.trouble: Counter[str] = Counter()
        """The codes of the errors that players were sent, and why their lines dropped."""
        self.moves: Counter[Client] = Counter()
        self.stopping = False
        self._pace = pace

    async def moves_on(self, moves: int = 10) -> None:
        """Wait until every player has had more moves acknowledged."""
        before = self.moves.copy()
        try:
            await until(lambda: all(self.moves[player] >= before[player] + moves for player in self.players))
        except TimeoutError:
            raise AssertionError(f"a player is stuck, after {dict(self.trouble)}") from None

    async def closes_a_race(self) -> None:
        before = len(self.ledger.results)
        await until(lambda: len(self.ledger.results) > before)

    async def note_trouble(self, player: Client) -> None:
        async for event in player.events():
            if isinstance(event, Error | Offline):
                self.trouble[event.code if isinstance(event, Error) else event.reason] += 1

    async def keep_racing(self, host: Client, *guests: Client) -> None:
        chance = random.Random(self.players.index(host))
        while not self.stopping:
            await _insist(lambda: host.create_room(GAME, countdown=0, time_limit=3600))
            for guest in guests:
                await guest.join_room(host.room.code)
            await host.start()
            await asyncio.gather(*(self._race(player, random.Random(chance.random())) for player in (host, *guests)))

    async def _race(self, player: Client, chance: random.Random) -> None:
        await player.wait_for_cards()
        code, line = player.room.code, list(_known_deal()[1])
        plan = line if chance.random() < 0.2 else line[: chance.randrange(10, 60)]
        while plan and not self.stopping:
            ahead = [player.send_move(plan.pop(0)) for _ in range(min(chance.randint(1, 4), len(plan)))]
            for answer in ahead:
                self.ledger.acknowledged(code, player, await answer)
                self.moves[player] += 1
            await asyncio.sleep(self._pace * len(ahead))
        if not player.table.won:
            await _insist(player.resign)
        await self.ledger.wait_for_results(player)


@asynccontextmanager
async def racing(
    urls: Sequence[str],
    database_url: str,
    *,
    tables: int = 3,
    seats: int = 2,
    pace: float = 0.02,
    heartbeat: float = 30,
) -> AsyncIterator[Crowd]:
    """Players spread over the `urls`, each making a move about every `pace` seconds.

    After the block they must all be able to play on. Then they finish, and the database is held to their ledger.
    """
    crowd = Crowd(urls, tables, seats, pace, heartbeat)
    async with open_database(database_url) as database:
        await database.write(_stock, tables * 1000)
    async with AsyncExitStack() as clients, asyncio.TaskGroup() as tasks:
        for player in crowd.players:
            await clients.enter_async_context(player)
            tasks.create_task(crowd.note_trouble(player))
        tables_racing = [tasks.create_task(crowd.keep_racing(*table)) for table in crowd.tables]
        await crowd.moves_on(1)
        yield crowd
        await crowd.moves_on()
        crowd.stopping = True
        await until(lambda: all(table.done() for table in tables_racing))
        await clients.aclose()
    assert not crowd.trouble["internal"]
    await crowd.ledger.audit(database_url)


async def start(host: Client, guest: Client, **choices: Unpack[Choices]) -> str:
    """One race, in a game where `d` is always legal. Returns the room's code."""
    await host.create_room("klondike-3-unlimited", **Choices(deal="random", countdown=0) | choices)
    await guest.join_room(host.room.code)
    await host.start()
    await asyncio.gather(host.wait_for_cards(), guest.wait_for_cards())
    return host.room.code


async def until(condition: Callable[[], object]) -> None:
    async with asyncio.timeout(PATIENCE):
        while not condition():  # noqa: ASYNC110
            await asyncio.sleep(0.01)


async def _insist(request: Callable[[], Awaitable[object]]) -> None:
    """As a player presses the button again."""
    while True:
        try:
            await request()
        except SamedealError as error:
            if not error.is_passing:
                raise
            await asyncio.sleep(0.1)
        else:
            return


@cache
def _known_deal() -> tuple[str, Sequence[str]]:
    seeds = (f"crowd {number}" for number in count())
    solutions = ((seed, solve(new_game(GAME, seed=seed), states=20_000)) for seed in seeds)
    return next((seed, solution.moves) for seed, solution in solutions if solution.verdict == "winnable")


def _stock(connection: Connection, now: int, deals: int) -> None:
    connection.execute(insert(deal_pool), [{"game": GAME, "seed": _known_deal()[0]}] * deals)
