"""Kills servers at random while a crowd races, then checks that nothing acknowledged was lost or doubled.

    python -m benchmarks.chaos

It starts its own PostgreSQL, Redis and servers on loopback, and ends with the fault tests' own audit.
"""

import argparse
import asyncio
import random
import sys
import time
from collections import Counter
from collections.abc import Sequence
from contextlib import ExitStack, suppress

from tests.faults.crowd import Crowd, racing, until
from tests.faults.proxy import Proxy
from tests.support.servers import Postgres, Redis, Samedeal, Server

MOVES_BETWEEN_KILLS = 100
RETRIES = 5


async def strike(crowd: Crowd, servers: Sequence[Server], kills: int, chance: random.Random) -> Counter[str]:
    """Each victim starts again at once, and the next need not wait for it. One node is always left."""
    struck: Counter[str] = Counter()
    starting: dict[Server, asyncio.Task[Server]] = {}

    def is_up(server: Server) -> bool:
        return server not in starting or (starting[server].done() and starting[server].result() is server)

    def nodes_up() -> int:
        return sum(is_up(server) for server in servers if isinstance(server, Samedeal))

    while struck["Samedeal"] < kills:
        enough = crowd.moves.total() + MOVES_BETWEEN_KILLS
        await until(lambda: nodes_up() > 1 and crowd.moves.total() >= enough)  # noqa: B023
        await asyncio.sleep(chance.random() / 2)
        up = list(filter(is_up, servers))
        [victim] = chance.choices(up, [5 if isinstance(server, Samedeal) else 1 for server in up])
        await asyncio.to_thread(victim.crash if isinstance(victim, Postgres) else victim.kill)
        starting[victim] = asyncio.create_task(asyncio.to_thread(revive, victim))
        struck[type(victim).__name__] += 1
        print(f"{struck['Samedeal']} of {kills} kills, {crowd.moves.total():,} moves", end="\r", file=sys.stderr)
    await asyncio.gather(*starting.values())
    return struck


def revive(server: Server) -> Server:
    """As a service manager would, since a node refuses to start while PostgreSQL is down."""
    for _ in range(RETRIES):
        with suppress(RuntimeError):
            return server.start()
    return server.start()


async def main(options: argparse.Namespace) -> None:
    with ExitStack() as stack:
        postgres, redis = stack.enter_context(Postgres("fsync=on")), stack.enter_context(Redis())
        database = postgres.new_database()
        settings = {"database_url": database, "redis_url": redis.url, "rate_limits": "off"}
        nodes = [stack.enter_context(Samedeal(**settings)) for _ in range(options.nodes)]
        began = time.monotonic()
        async with (
            asyncio.timeout(options.minutes * 60),
            Proxy(*(node.port for node in nodes)) as balancer,
            racing([balancer.url], database, tables=options.tables, seats=4, pace=0.05) as crowd,
        ):
            struck = await strike(crowd, [postgres, redis, *nodes], options.kills, random.Random(options.seed))
        errors = [line for node in nodes for line in node.log.splitlines() if '"level": "error"' in line]
    print(f"Killed in {time.monotonic() - began:.0f} s: {dict(struck)}")
    print(f"{len(crowd.players)} players, {len(crowd.ledger.results):,} races, {crowd.moves.total():,} moves")
    print(f"What the SDK dealt with: {dict(crowd.trouble)}")
    print(f"Errors in the servers' logs: {len(errors)}", *errors[:5], sep="\n")
    print("No move was lost or doubled, each race has one result, and each rating changed once.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--kills", type=int, default=100, help="of nodes; PostgreSQL and Redis are struck as well")
    parser.add_argument("--nodes", type=int, default=3, choices=range(2, 9))
    parser.add_argument("--tables", type=int, default=10, help="of four players")
    parser.add_argument("--minutes", type=float, default=30, help="after which the run fails")
    parser.add_argument("--seed", type=int, default=0)
    asyncio.run(main(parser.parse_args()))
