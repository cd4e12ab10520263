"""What leaderboards, profiles and the end of a race cost with a million results, against ten thousand.

python -m benchmarks.boards [--results N] [--database-url postgresql://...]

With PostgreSQL it makes two scratch databases beside the one named, and drops them afterwards.
"""

import argparse
import asyncio
import secrets
import tempfile
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from functools import partial
from statistics import quantiles
from time import perf_counter
from typing import Any
from zoneinfo import ZoneInfo

from sqlalchemy import URL, make_url

from benchmarks.boards_data import GAME, HEAVY, fill, last_on
from benchmarks.harness import Racer, serving, spread, start_race, winning_lines
from samedeal.clock import Clock
from samedeal.community.boards import board_key
from samedeal.community.guests import issue_token
from samedeal.deal import Deal
from samedeal.storage.drivers.connect import connect
from samedeal.storage.drivers.postgres import open_connection, run_exclusively
from samedeal.storage.races import pool

SMALL = 10_000
ROUNDS = 100
RACES = 15
Trial = Callable[[], Awaitable[float]]


@asynccontextmanager
async def scratch_database(beside: str | None) -> AsyncIterator[str]:
    if beside is None:
        with tempfile.TemporaryDirectory() as folder:
            yield f"sqlite:///{folder}/samedeal.db"
        return
    url, name = make_url(beside), f"boards_{secrets.token_hex(4)}"
    await _administer(url, f"CREATE DATABASE {name}")
    try:
        yield url.set(database=name).render_as_string(hide_password=False)
    finally:
        await _administer(url, f"DROP DATABASE {name} WITH (FORCE)")


async def _administer(url: URL, statement: str) -> None:
    connection = await open_connection(url, {}, patience=None)
    await connection.execute(statement)
    await connection.close()


async def prepare(url: str, results: int, heavy_every: int = 90) -> dict[str, str]:
    """Fill the database, and return the tokens of the players who will ask."""
    clock = Clock(ZoneInfo("UTC"))
    database, today = connect(url, clock), clock.day_of(clock.now())
    await database.migrate()
    if url.startswith("sqlite"):
        await database.write(fill, results, today, heavy_every)
    else:
        await run_exclusively(
            make_url(url), lambda connection: fill(connection, clock.now(), results, today, heavy_every)
        )
        await _administer(make_url(url), "VACUUM ANALYZE")  # as autovacuum would have by now
    for seed in winning_lines(GAME, RACES):
        await database.write(pool.add, GAME, Deal(seed, proven=True, grade="medium"))
    tokens = {
        "heavy": await database.write(issue_token, HEAVY[0]),
        "rival": await database.write(issue_token, HEAVY[1]),
        "light": await database.write(last_on, board_key("daily", GAME, day=today)),
        "lowest rated": await database.write(last_on, board_key("rating", GAME)),
    }
    await database.close()
    return tokens


async def timed(racer: Racer, kind: str, **fields: Any) -> float:
    started = perf_counter()
    await racer.ask(kind, **fields)
    return perf_counter() - started


async def deep_cursor(racer: Racer, rows: int) -> str:
    """Pages down the daily to nine tenths of its length."""
    cursor = ""
    for _ in range(rows * 9 // 10 // 100):
        cursor = (await racer.ask("leaderboard", board="daily", game=GAME, limit=100, cursor=cursor or None))["next"]
    return cursor


async def finish_race(winner: Racer, loser: Racer, lines: list[list[str]]) -> float:
    """From sending the winning move to hearing the standings."""
    *moves, last = lines.pop(0)
    await start_race([winner, loser])
    await loser.ask("resign")
    for move in moves:
        await winner.play(move)
    started = perf_counter()
    await winner.play(last)
    room = await winner.expect('"phase":"finished"')
    elapsed = perf_counter() - started
    assert room["standings"][0]["won"] and room["standings"][0]["rating"]
    await loser.expect('"phase":"finished"')
    return elapsed


async def reads(people: dict[str, Racer], results: int) -> dict[str, Trial]:
    heavy, light = people["heavy"], people["light"]
    page = partial(timed, light, "leaderboard", game=GAME)
    return {
        "Top page of the daily": partial(page, board="daily"),
        "Page nine tenths down it": partial(page, board="daily", cursor=await deep_cursor(light, results // 10)),
        "Top page of wins": partial(page, board="wins"),
        "A group of 200": partial(timed, heavy, "leaderboard", game=GAME, board="daily", group=1),
        "Neighbours, last on the daily": partial(page, board="daily", around_me=True),
        "Neighbours, last by rating": partial(
            timed, people["lowest rated"], "leaderboard", game=GAME, board="rating", around_me=True
        ),
        "Today's dailies": partial(timed, light, "dailies"),
        "Profile": partial(timed, light, "profile"),
        "Profile of a heavy player": partial(timed, people["rival"], "profile", player=heavy.id),
        "History of a heavy player": partial(timed, heavy, "history"),
    }


async def compare(name: str, small: Trial, large: Trial, rounds: int) -> None:
    """In turns, so that both meet the same noise. The first decile shows the work; the median, other programs too."""
    pairs = [(await small(), await large()) for _ in range(rounds)]
    few, many = (quantiles(times, n=10, method="inclusive") for times in zip(*pairs, strict=True))
    cells = " | ".join(f"{deciles[0] * 1e3:.1f} ({deciles[4] * 1e3:.1f})" for deciles in (few, many))
    print(f"| {name} | {cells} | {many[0] / few[0]:.2f} |", flush=True)


async def move_times(mover: Racer) -> list[float]:
    times = []
    for _ in range(500):
        started = perf_counter()
        await mover.play("d")
        times.append(perf_counter() - started)
        await asyncio.sleep(0.003)
    return times


async def moves_beside(url: str, trials: dict[str, Trial]) -> None:
    async def keep_asking() -> None:
        while not done.is_set():
            for trial in trials.values():
                await trial()

    mover, done = await Racer.arrive(url), asyncio.Event()
    await start_race([mover], seed="moves")
    print(f"\nA move, alone: {spread(await move_times(mover))}")
    asking = asyncio.create_task(keep_asking())
    print(f"A move, while those requests run without a pause: {spread(await move_times(mover))}")
    done.set()
    await asking
    await mover.close()


async def run(results: int, database_url: str | None) -> None:
    async with AsyncExitStack() as stack:
        trials, finishes = [], []
        for size in SMALL, results:
            url = await stack.enter_async_context(scratch_database(database_url))
            tokens = await prepare(url, size)
            server = stack.enter_context(serving(database_url=url))
            people = {role: await Racer.arrive(server.url, token) for role, token in tokens.items()}
            for racer in people.values():
                stack.push_async_callback(racer.close)
            trials.append((people, size))
            lines = list(winning_lines(GAME, RACES).values())
            finishes.append(partial(finish_race, people["heavy"], people["rival"], lines))
        small, large = [await reads(people, size) for people, size in trials]
        print("Round trips in milliseconds: the first decile, and in brackets the median\n")
        print(f"| Request | {SMALL:,} results | {results:,} results | Ratio |\n| --- | --- | --- | --- |")
        for name in small:
            await compare(name, small[name], large[name], ROUNDS)
        await compare("Finishing a race", finishes[0], finishes[1], RACES)
        await moves_beside(server.url, large)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--results", type=int, default=1_000_000)
    parser.add_argument("--database-url")
    options = parser.parse_args()
    asyncio.run(run(options.results, options.database_url))


if __name__ == "__main__":
    main()
