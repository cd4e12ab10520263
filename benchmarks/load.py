"""A busy site: `python -m benchmarks.load steady|rush`.

`steady` seats players in ranked races on pooled deals, which they play to a win at a person's pace and then race again,
while others read leaderboards. First races are cut short at random, so that races are ending and starting all along.
`rush` times a restart under racing players, and a crowd that begins the daily at one instant.
"""

import argparse
import asyncio
import gc
import random
import resource
import time
from contextlib import ExitStack
from dataclasses import dataclass, field
from itertools import cycle, islice
from zoneinfo import ZoneInfo

import psutil
import uvloop
from sqlalchemy import Connection

from benchmarks.harness import Racer, Server, arrive_all, cpu_seconds, serving, spread, start_race, winning_lines
from samedeal.clock import Clock
from samedeal.deal import Deal
from samedeal.engine import commitment
from samedeal.storage.drivers.connect import connect
from samedeal.storage.races import pool
from tests.support.servers import Postgres, Redis

GAME = "klondike-1"
BOARD_READS_A_SECOND = 20
WARM_UP = 10


@dataclass
class Tallies:
    waits: list[float] = field(default_factory=list)
    reads: list[float] = field(default_factory=list)
    races: int = 0


async def stock_pool(database_url: str, size: int) -> dict[str, list[str]]:
    """Fill the pool with deals that the players know how to win. Returns their lines by commitment."""
    lines = winning_lines(GAME, 40)

    def stock(connection: Connection, now: int) -> None:
        for seed in islice(cycle(lines), size):
            pool.add(connection, now, GAME, Deal(seed, proven=True, grade="medium"))

    database = connect(database_url, Clock(ZoneInfo("UTC")))
    await database.write(stock)
    await database.close()
    return {commitment(seed): line for seed, line in lines.items()}


async def race_on(table: list[Racer], promise: str, lines: dict[str, list[str]], pace: float, tallies: Tallies) -> None:
    async def play(racer: Racer, line: list[str], *, resign: bool) -> None:
        for move in line:
            await asyncio.sleep(random.uniform(0, 2 * pace))
            sent = time.perf_counter()
            await racer.play(move)
            tallies.waits.append(time.perf_counter() - sent)
        if resign:
            await racer.send("resign")
        await racer.expect('"phase":"finished"')

    cut: int | None = random.randrange(len(lines[promise]))
    while True:
        await asyncio.gather(*(play(racer, lines[promise][:cut], resign=cut is not None) for racer in table))
        tallies.races += 1
        promise, cut = (await start_race(table, time_limit=3600))["commitment"], None


async def read_boards(reader: Racer, tallies: Tallies) -> None:
    for board in cycle(("wins", "fastest", "rating")):
        await asyncio.sleep(random.expovariate(BOARD_READS_A_SECOND))
        sent = time.perf_counter()
        await reader.ask("leaderboard", board=board, game=GAME)
        tallies.reads.append(time.perf_counter() - sent)


async def steady(servers: list[Server], args: argparse.Namespace) -> None:
    rooms = args.players // args.room_size
    lines = await stock_pool(servers[0].database_url, rooms * (3 + int(args.seconds / args.pace / 50)))
    nodes = [server.process for server in servers]
    processes = [*nodes, *map(psutil.Process, args.also_count)]
    reader, *racers = await arrive_all([server.url for server in servers], args.players + 1)
    tables = [racers[index * args.room_size :][: args.room_size] for index in range(rooms)]
    promises = [(await start_race(table, time_limit=3600))["commitment"] for table in tables]
    gc.collect()
    gc.freeze()  # or the driver's own pauses would count as the server's
    tallies, megabytes = Tallies(), []
    async with asyncio.TaskGroup() as group:
        tasks = [
            group.create_task(race_on(*race, lines, args.pace, tallies)) for race in zip(tables, promises, strict=True)
        ]
        tasks.append(group.create_task(read_boards(reader, tallies)))
        await asyncio.sleep(WARM_UP)
        tallies.waits, tallies.reads, tallies.races = [], [], 0
        before = cpu_seconds(processes)
        for _ in range(5):
            await asyncio.sleep(args.seconds / 5)
            megabytes.append(sum(node.memory_info().rss for node in nodes) >> 20)
        spent, moves = cpu_seconds(processes) - before, len(tallies.waits)
        for task in tasks:
            task.cancel()
    print(f"{len(racers)} players in rooms of {args.room_size} on {len(servers)} node(s), {args.seconds:g} s, no drops")
    print(f"  {moves / args.seconds:.0f} moves a second at {spent / moves * 1e6:.0f} µs of CPU each")
    print(f"  {tallies.races} races ended")
    print(f"  acknowledgement {spread(tallies.waits)}; leaderboard {spread(tallies.reads)}")
    print(f"  memory at each fifth of the run: {megabytes} MB")


async def rush(servers: list[Server], args: argparse.Namespace) -> None:
    server, (seed, line) = servers[0], next(iter(winning_lines(GAME, 1).items()))
    racers = await arrive_all([server.url], args.reconnecting)
    codes = []
    for index in range(0, len(racers), args.room_size):
        table = racers[index : index + args.room_size]
        codes += [(await start_race(table, seed=seed, time_limit=3600))["code"]] * len(table)
    for move in line[:40]:
        await asyncio.gather(*(racer.play(move) for racer in racers))

    async def resume(token: str, code: str) -> Racer:
        racer = await Racer.arrive(server.url, token)
        await racer.send("join_room", code=code)
        racer.seq = (await racer.expect('"type":"board"'))["seq"]
        await racer.play(line[40])
        return racer

    async def begin_daily(racer: Racer) -> None:
        await racer.ask("play_daily", game="klondike-3")
        racer.seq = 0
        await racer.play("d")

    await asyncio.to_thread(server.stop)
    began = time.perf_counter()
    server.start()
    racers = await asyncio.gather(*(resume(racer.token, code) for racer, code in zip(racers, codes, strict=True)))
    print(f"{len(racers)} players were playing again {time.perf_counter() - began:.1f} s after the server was launched")
    began = time.perf_counter()
    await asyncio.gather(*map(begin_daily, racers[: args.daily]))
    print(f"{args.daily} players were playing a daily not yet dealt after {time.perf_counter() - began:.1f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenario", choices=["steady", "rush"])
    parser.add_argument("--players", type=int, default=10_000)
    parser.add_argument("--room-size", type=int, default=4)
    parser.add_argument("--pace", type=float, default=2, help="seconds between one player's moves")
    parser.add_argument("--seconds", type=float, default=300)
    parser.add_argument("--reconnecting", type=int, default=5000)
    parser.add_argument("--daily", type=int, default=2000)
    parser.add_argument("--nodes", type=int, default=1)
    parser.add_argument("--postgres", action="store_true", help="start PostgreSQL and Redis, and count their CPU too")
    args = parser.parse_args()
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    gc.set_threshold(1_000_000)
    with ExitStack() as stack:
        settings, args.also_count = {}, []
        if args.postgres:
            postgres, redis = stack.enter_context(Postgres("fsync=on")), stack.enter_context(Redis())
            settings = {"database_url": postgres.new_database(), "redis_url": redis.url}
            args.also_count = [postgres.process.pid, redis.process.pid]
        servers = [stack.enter_context(serving(**settings)) for _ in range(args.nodes)]

        async def run() -> None:
            await (steady if args.scenario == "steady" else rush)(servers, args)

        uvloop.run(run())


if __name__ == "__main__":
    main()
