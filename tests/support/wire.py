"""A player who speaks the protocol directly, as dictionaries, and keeps all that they hear."""

import asyncio
import itertools
import json
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

from websockets.asyncio.client import connect

PATIENCE = 30


class Refused(Exception):
    def __init__(self, error):
        super().__init__(f"{error['code']}: {error['message']}")
        self.code = error["code"]


class Guest:
    def __init__(self, connection):
        self.connection = connection
        self.heard = []
        self.latest = {}
        """The last message of each type."""
        self.seq = 0
        self._refs = itertools.count(1)

    @classmethod
    async def connect(cls, url, **options):
        return cls(await connect(f"{url.replace('http', 'ws', 1)}/ws", proxy=None, max_queue=None, **options))

    @classmethod
    async def arrive(cls, url, name="Ann", *, token=None, **fields):
        guest = await cls.connect(url)
        await guest.ask("hello", **({"token": token} if token else {"name": name}), **fields)
        return guest

    @property
    def id(self):
        return self.latest["welcome"]["player"]["id"]

    @property
    def token(self):
        return self.latest["welcome"]["token"]

    @property
    def room(self):
        return self.latest["room"]

    @property
    def board(self):
        return self.latest["board"]

    async def send(self, kind, **fields):
        await self.connection.send(json.dumps({"type": kind, **fields}))

    async def receive(self):
        async with asyncio.timeout(PATIENCE):
            message = json.loads(await self.connection.recv())
        self.heard.append(message)
        self.latest[message["type"]] = message
        if message["type"] == "board":
            self.seq = message["seq"]
        return message

    async def expect(self, kind=None, where=lambda _: True, **fields):
        """The next such message. Any other error on the way is raised."""
        while True:
            message = await self.receive()
            if kind in (None, message["type"]) and fields.items() <= message.items() and where(message):
                return message
            if message["type"] == "error":
                raise Refused(message)

    async def ask(self, kind, **fields):
        """Send a request and wait for its last answer."""
        ref = next(self._refs)
        await self.send(kind, ref=ref, **fields)
        return await self.expect(where=lambda message: message["type"] != "error", ref=ref)

    async def refusal(self, kind, **fields):
        """The error that a request gets."""
        ref = next(self._refs)
        await self.send(kind, ref=ref, **fields)
        answer = await self.expect(ref=ref)
        assert answer["type"] == "error", answer
        return answer

    async def catch_up(self):
        """Read everything that has been sent so far."""
        await self.ask("ping")

    async def until(self, kind, where=lambda _: True, **fields):
        """The last message of that type, once it is so, which it may be already."""
        latest = self.latest.get(kind)
        if latest and fields.items() <= latest.items() and where(latest):
            return latest
        return await self.expect(kind, where, **fields)

    async def until_room(self, where=lambda _: True, **fields):
        return await self.until("room", where, **fields)

    async def play(self, *moves):
        """Make the moves one at a time, and return the last acknowledgement."""
        for move in moves:
            await self.send("move", seq=self.seq + 1, move=move)
            moved = await self.expect("moved", seq=self.seq + 1)
            self.seq += 1
        return moved

    def lose_signal(self):
        """Nothing is closed, but nothing more is read or answered."""
        self.connection.transport.pause_reading()

    def regain_signal(self):
        self.connection.transport.resume_reading()

    async def close(self):
        self.regain_signal()
        await self.connection.close()


async def gather_room(host, *guests, game="klondike-1", **options):
    """Returns the lobby's code."""
    await host.ask("create_room", game=game, **{"countdown": 0} | options)
    for guest in guests:
        await guest.ask("join_room", code=host.room["code"])
    return host.room["code"]


async def start_race(host, *guests, **options):
    """Returns the room's code, once everyone has their board."""
    code = await gather_room(host, *guests, **options)
    await host.send("start")
    for player in host, *guests:
        await player.expect("board", code=code)
    return code


async def fetch(url, method="GET", **headers):
    """The response, whatever its status, with its `body` read."""

    def get():
        request = Request(url, method=method, headers={name.replace("_", "-"): v for name, v in headers.items()})
        try:
            response = build_opener(ProxyHandler({})).open(request, timeout=PATIENCE)
        except HTTPError as error:
            response = error
        with response:
            response.body = response.read()
        return response

    return await asyncio.to_thread(get)
