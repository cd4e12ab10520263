"""Real servers on loopback, and the lightest client that can load them."""

import asyncio
import json
import os
import socket
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cache
from itertools import count, islice
from pathlib import Path
from typing import Any

import psutil
from websockets.asyncio.client import ClientConnection, connect

from samedeal.engine import new_game
from samedeal.solver import solve

Message = dict[str, Any]
SAMEDEAL = str(Path(sys.executable).with_name("samedeal"))


class Server:
    """`samedeal serve` with no rate limits, deal pool or rule on pace. Keywords are further settings."""

    def __init__(self, folder: str, **settings: str) -> None:
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port: int = probe.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"
        settings = {
            "database_url": f"sqlite:///{folder}/samedeal.db",
            "rate_limits": "off",
            "fair_play": "off",
            "deal_pool": "0",
        } | settings
        self.database_url = settings["database_url"]
        self._settings = settings
        self._folder = folder  # away from any .env in the checkout
        self.start()

    def start(self, **changed: str) -> None:
        variables = {f"SAMEDEAL_{name.upper()}": value for name, value in (self._settings | changed).items()}
        command = [SAMEDEAL, "serve", "--port", str(self.port)]
        self.process = psutil.Popen(command, cwd=self._folder, env=os.environ | variables, stdout=subprocess.DEVNULL)
        while True:
            with suppress(OSError), socket.create_connection(("127.0.0.1", self.port)):
                return
            if self.process.poll() is not None:
                sys.exit("the server did not start")
            time.sleep(0.01)

    def stop(self) -> None:
        self.process.terminate()
        self.process.wait(30)


@contextmanager
def serving(**settings: str) -> Iterator[Server]:
    with tempfile.TemporaryDirectory() as folder:
        server = Server(folder, **settings)
        try:
            yield server
        finally:
            server.stop()


def cpu_seconds(processes: Sequence[psutil.Process]) -> float:
    """Of these processes and all their children, living or ended."""
    return sum(sum(each.cpu_times()[:4]) for parent in processes for each in (parent, *parent.children(recursive=True)))


def spread(seconds: Sequence[float]) -> str:
    cuts = statistics.quantiles(seconds, n=100, method="inclusive")
    return f"p50 {cuts[49] * 1e3:.1f} ms, p99 {cuts[98] * 1e3:.1f} ms"


@cache
def winning_lines(game: str, how_many: int) -> dict[str, list[str]]:
    """By seed."""
    solved = ((seed, solve(new_game(game, seed=seed), states=5000)) for seed in map("benchmark {}".format, count()))
    return dict(islice(((seed, found.moves) for seed, found in solved if found.verdict == "winnable"), how_many))


class Racer:
    """Reads only while it waits for an answer, and parses only what it waits for."""

    def __init__(self, connection: ClientConnection) -> None:
        self.connection = connection
        self.seq = 0
        self.token = ""
        self.id = 0
        self.racing: list[str] = []

    @classmethod
    async def arrive(cls, url: str, token: str | None = None, address: str = "") -> "Racer":
        """`address` is where they seem to come from, to a server that trusts loopback as a proxy."""
        racer = cls(
            await connect(
                f"{url.replace('http', 'ws')}/ws",
                additional_headers={"X-Forwarded-For": address} if address else None,
                proxy=None,
                max_queue=None,
                max_size=None,
                ping_interval=None,
                open_timeout=60,
            )
        )
        welcome = await racer.ask("hello", **({"token": token} if token else {"name": "Racer"}))
        racer.token, racer.id, racer.racing = welcome["token"], welcome["player"]["id"], welcome["racing"]
        return racer

    async def send(self, kind: str, **fields: object) -> None:
        await self.connection.send(json.dumps({"type": kind, **fields}))

    async def expect(self, marker: str) -> Message:
        """The next message whose text holds the marker."""
        while marker not in (frame := str(await self.connection.recv())):
            if '"type":"error"' in frame:
                break
        message: Message = json.loads(frame)
        if message["type"] == "error":
            raise RuntimeError(message["message"])
        return message

    async def ask(self, kind: str, **fields: object) -> Message:
        await self.send(kind, ref=1, **fields)
        return await self.expect('"ref":1')

    async def play(self, move: str) -> None:
        self.seq += 1
        await self.send("move", seq=self.seq, move=move)
        await self.expect('"type":"moved"')

    async def play_ahead(self, line: Sequence[str]) -> None:
        for start in range(0, len(line), 32):
            for move in line[start : start + 32]:
                self.seq += 1
                await self.send("move", seq=self.seq, move=move)
            await self.expect(f'"seq":{self.seq},')

    async def close(self) -> None:
        await self.connection.close()


async def start_race(racers: Sequence[Racer], game: str = "klondike-1", **options: object) -> Message:
    """The first hosts. Returns the room once everyone has their cards."""
    host, *guests = racers
    await host.send("create_room", game=game, countdown=0, **options)
    code = (await host.expect('"phase":"lobby"'))["code"]
    for guest in guests:
        await guest.ask("join_room", code=code)
    await host.send("start")
    room = await host.expect('"phase":"racing"')
    for racer in racers:
        racer.seq = (await racer.expect('"type":"board"'))["seq"]
    return room


async def arrive_all(urls: Sequence[str], how_many: int) -> list[Racer]:
    """Spread over the servers in turn."""
    at_once = asyncio.Semaphore(50)

    async def arrive(index: int) -> Racer:
        async with at_once:
            return await Racer.arrive(urls[index % len(urls)])

    return await asyncio.gather(*map(arrive, range(how_many)))
