"""One client repeats each request as hard as the default limits allow, beside a bystander who plays and signs in.

    python -m benchmarks.greedy [--postgres] [NAME...]

The greedy client has a process and an address of its own, and was in the longest race possible. It begins each turn
with its whole allowance, uses several sockets, ignores refusals, and reconnects when it is closed.
"""

import argparse
import asyncio
import multiprocessing
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Awaitable, Callable
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack, closing, suppress
from itertools import count, cycle
from pathlib import Path
from statistics import median, quantiles
from typing import NamedTuple

from websockets.exceptions import WebSocketException

from benchmarks.greedy_habits import GAME, Habit, Past, Step, habits
from benchmarks.harness import Racer, Server, arrive_all, start_race
from samedeal.protocol.rooms import SEATS
from tests.support.servers import Postgres

LONGEST_RUN = 4999
SOCKETS = 4
PAUSE_AFTER_REFUSAL = 0.1
"""On each socket, which keeps them together just under the rate that would close them."""
GOAL = 3


async def longest_race(url: str) -> list[Past]:
    racers = await arrive_all([url], SEATS)
    code = (await start_race(racers, GAME, seed="greedy", time_limit=3600))["code"]
    await asyncio.gather(*(racer.play_ahead("d" * LONGEST_RUN) for racer in racers))
    pasts = []
    for racer in racers:
        await racer.ask("resign")
        group = await racer.ask("create_group", name="Club")
        pasts.append(Past(racer.token, racer.id, code, LONGEST_RUN, group["id"], group["invite"]))
    await asyncio.gather(*(racer.close() for racer in racers))
    return pasts


async def get(url: str, path: str, address: str, *, hang_up: bool = False) -> bool:
    host, port = url.removeprefix("http://").split(":")
    reader, writer = await asyncio.open_connection(host, port)
    with closing(writer):
        writer.write(f"GET {path} HTTP/1.1\nHost: {host}\nX-Forwarded-For: {address}\nConnection: close\n\n".encode())
        await asyncio.sleep(0.005 if hang_up else 0)
        return not hang_up and (await reader.read()).startswith(b"HTTP/1.1 200")


class Greedy:
    def __init__(self, url: str, address: str, past: Past, habit: Habit) -> None:
        self.url, self.address, self.past, self.habit = url, address, past, habit
        self.outcomes: Counter[bool] = Counter()
        self._numbers = count()

    async def run(self, seconds: float) -> int:
        """How many of its requests were carried out."""
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await asyncio.gather(*(self._one_socket() for _ in range(1 if self.habit.alone else SOCKETS)))
        return self.outcomes[True]

    async def _one_socket(self) -> None:
        while True:
            with suppress(WebSocketException, RuntimeError):
                racer = await Racer.arrive(self.url, self.past.token, self.address)
                with closing(racer.connection.transport):
                    for step in self.habit.first:
                        await self._take(racer, step)
                    for step in cycle(self.habit.repeated):
                        if step.kind == "hello":
                            self.outcomes[True] += 1
                            break
                        self.outcomes[done := await self._take(racer, step)] += 1
                        await asyncio.sleep(0 if done else PAUSE_AFTER_REFUSAL)

    async def _take(self, racer: Racer, step: Step) -> bool:
        fields = step.fields | ({"name": f"Greedy {next(self._numbers)}"} if step.kind == "rename" else {})
        if step.kind.startswith("/"):
            return await get(self.url, step.kind, self.address, **step.fields)
        with suppress(RuntimeError):
            await (racer.play("d") if step.kind == "move" else racer.ask(step.kind, **fields))
            return True
        return False


def be_greedy(greedy: tuple[str, str, Past, Habit], seconds: float) -> int:
    return asyncio.run(Greedy(*greedy).run(seconds))


class Waits(NamedTuple):
    move: list[float]
    sign_in: list[float]
    ready: list[float]


async def stand_by(url: str, token: str, seconds: float, address: str) -> Waits:
    async def repeat(action: Callable[[], Awaitable[object]], pause: float) -> list[float]:
        waits, until = [], time.perf_counter() + seconds
        while (began := time.perf_counter()) < until:
            await action()
            waits.append((time.perf_counter() - began) * 1000)
            await asyncio.sleep(pause)
        return waits

    async def sign_in() -> None:
        (await Racer.arrive(url, token, address)).connection.transport.close()

    racer = await Racer.arrive(url, address=address)
    await start_race([racer], GAME, seed="bystander")
    waits = await asyncio.gather(
        repeat(lambda: racer.play("d"), 0.023), repeat(sign_in, 0.1), repeat(lambda: get(url, "/readyz", address), 0.2)
    )
    await racer.close()
    return Waits(*waits)


async def measure(server: Server, disk: Callable[[], int], chosen: list[str], seconds: float) -> float:
    """Prints a row for each habit, and returns the worst ratio."""
    pasts, token = await longest_race(server.url), (await Racer.arrive(server.url)).token
    server.stop()
    server.start(rate_limits="on")
    worst = 0.0
    print("The bystander's median ms, and its ratio to the quiet second before; the slowest 1%; the server's MB")
    print(f"{'':28}{'done':>6}{'move':>13}{'sign-in':>13}{'readyz':>8}{'move p99':>10}{'memory':>8}{'disk':>7}")
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as apart:
        apart.submit(habits, pasts[0]).result()
        for number, name in enumerate(chosen or habits(pasts[0])):
            past, stored = pasts[number % len(pasts)], disk()
            quiet = await stand_by(server.url, token, 1, f"192.0.2.{number}")
            greedy = apart.submit(be_greedy, (server.url, f"198.51.100.{number}", past, habits(past)[name]), seconds)
            busy = await stand_by(server.url, token, seconds, f"192.0.2.{number}")
            move, sign_in = (median(busy[kind]) / median(quiet[kind]) for kind in (0, 1))
            worst = max(worst, move, sign_in)
            print(
                f"{name:28}{await asyncio.wrap_future(greedy):6}{median(busy.move):8.1f}{move:4.1f}x"
                f"{median(busy.sign_in):8.1f}{sign_in:4.1f}x{median(busy.ready):8.1f}"
                f"{quantiles(busy.move, n=100, method='inclusive')[-1]:10.1f}"
                f"{server.process.memory_info().rss / 1e6:8.0f}{(disk() - stored) / 1e6:+7.1f}",
                flush=True,
            )
    return worst


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("habits", nargs="*", metavar="NAME")
    parser.add_argument("--seconds", type=float, default=5)
    parser.add_argument("--postgres", action="store_true")
    args = parser.parse_args()
    with ExitStack() as stack:
        folder, settings = Path(stack.enter_context(tempfile.TemporaryDirectory())), {"trusted_proxies": "127.0.0.1"}
        data = folder
        if args.postgres:
            postgres = stack.enter_context(Postgres("fsync=on"))
            settings["database_url"], data = postgres.new_database(), postgres.folder / "data" / "base"
        server = Server(str(folder), **settings)
        stack.callback(server.stop)

        def disk() -> int:
            return sum(file.stat().st_size for file in data.rglob("*"))

        worst = asyncio.run(measure(server, disk, args.habits, args.seconds))
        print(f"The worst ratio is {worst:.1f}, where the goal is {GOAL}. The database takes {disk() / 1e6:.0f} MB.")
    sys.exit(worst > GOAL)


if __name__ == "__main__":
    main()
