"""Each feature on a quiet server, at its usual size and at ten times that: `python -m benchmarks.features`."""

import asyncio
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Awaitable
from pathlib import Path
from typing import TypeVar
from urllib.request import ProxyHandler, build_opener

from benchmarks.harness import SAMEDEAL, Racer, arrive_all, serving, start_race, winning_lines
from samedeal_client import Client

T = TypeVar("T")
GAME = "klondike-1"
ROUNDS = 5
SIZES = {"usual": (3, 1), "ten times": (30, 10)}
"""Players in the room, and how many times longer than a clean win each run is."""


class Stopwatch:
    def __init__(self) -> None:
        self.times: defaultdict[str, defaultdict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
        self.size = ""

    async def time(self, what: str, work: Awaitable[T], *, each_of: int = 1) -> T:
        began = time.perf_counter()
        result = await work
        self.times[what][self.size].append((time.perf_counter() - began) / each_of)
        return result

    def report(self) -> None:
        print(f"{'median milliseconds':44}", *(f"{size:>10}" for size in SIZES))
        for what, by_size in self.times.items():
            print(f"{what:44}", *(f"{statistics.median(times) * 1e3:10.1f}" for times in by_size.values()))


def padded(line: list[str], times: int) -> list[str]:
    """The same win, with whole passes through the stock first."""
    return ["d"] * 25 * (len(line) * (times - 1) // 25) + line


async def review(racer: Racer, code: str) -> None:
    await racer.send("review", code=code)
    await racer.expect('"finding"')


async def run(*command: str) -> None:
    await asyncio.to_thread(subprocess.run, command, check=True, capture_output=True)


async def one_race(watch: Stopwatch, url: str, seed: str, line: list[str], players: int) -> str:
    host, loser, *others = racers = await arrive_all([url], players)
    await watch.time("hello", Racer.arrive(url))
    await watch.time("create a room", host.ask("create_room", game=GAME, seed=seed))
    await watch.time("create, join and start, per player", start_race(racers, seed=seed), each_of=players)
    await asyncio.gather(*(racer.play_ahead(line) for racer in others), host.play_ahead(line[:-21]))
    await loser.play_ahead(line[: len(line) // 2])
    code = (await watch.time("hello with a token", Racer.arrive(url, host.token))).racing[0]
    await watch.time("resume an attempt", host.ask("join_room", code=code))
    await loser.ask("resign")
    for move in line[-21:-1]:
        await watch.time("a move, stored and acknowledged", host.play(move))
    await host.send("move", seq=len(line), move=line[-1])
    await watch.time("from the last move to the standings", host.expect('"phase":"finished"'))
    await watch.time("replay", host.ask("replay", code=code))
    await watch.time("one run of a replay", host.ask("run", code=code, player=host.id))
    await watch.time("review", review(loser, code))
    await watch.time("review, cached", review(loser, code))
    await watch.time("race a ghost", loser.ask("race_ghost", code=code, player=host.id))
    await watch.time("profile", host.ask("profile"))
    await watch.time("export", host.ask("export_data"))
    await asyncio.gather(*(racer.close() for racer in racers))
    return code


async def through_the_sdk(watch: Stopwatch, url: str, seed: str, line: list[str]) -> None:
    async with Client(url, "Racer", program=True) as client:
        await client.create_room(GAME, seed=seed, countdown=0)
        await client.start()
        await client.wait_for_cards()
        await watch.time("SDK, per move sent ahead", client.play(*line), each_of=len(line))


async def measure(url: str, folder: Path) -> None:
    watch, opener, record = Stopwatch(), build_opener(ProxyHandler({})), folder / "record.jsonl"

    def get(path: str) -> bytes:
        with opener.open(url + path) as response:
            return bytes(response.read())

    for watch.size, (players, times) in SIZES.items():
        for seed, line in winning_lines(GAME, ROUNDS).items():
            code = await one_race(watch, url, seed, padded(line, times), players)
            await through_the_sdk(watch, url, seed, padded(line, times))
            await watch.time("HTTP, the page", asyncio.to_thread(get, "/"))
            record.write_bytes(await watch.time("HTTP, the record", asyncio.to_thread(get, f"/races/{code}/record")))
            await watch.time("samedeal verify, that record", run(SAMEDEAL, "verify", str(record)))
            await watch.time("samedeal solve, that record", run(SAMEDEAL, "solve", str(record), "--seconds", "1"))
            await watch.time("samedeal --help", run(SAMEDEAL, "--help"))
            await watch.time(
                "samedeal-play, until loaded", run(sys.executable, "-c", "import samedeal_client.terminal.app")
            )
    watch.report()


def main() -> None:
    began = time.perf_counter()
    with serving() as server, tempfile.TemporaryDirectory() as folder:
        print(f"samedeal serve, on a new database, listens after {time.perf_counter() - began:.2f} s")
        asyncio.run(measure(server.url, Path(folder)))


if __name__ == "__main__":
    main()
