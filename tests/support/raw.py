"""HTTP as bytes, for requests that no library would send."""

import asyncio

from tests.support.wire import PATIENCE

UPGRADE = {
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec-WebSocket-Key": "c2l4dGVlbiBieXRlcyBvaw==",
    "Sec-WebSocket-Version": "13",
}


def request(line="GET /", headers=(), body=b""):
    fields = {"Host": "localhost"} | ({"Content-Length": len(body)} if body else {}) | dict(headers)
    lines = [f"{line} HTTP/1.1", *(f"{name}: {value}" for name, value in fields.items()), "", ""]
    return "\r\n".join(lines).encode() + body


STRAYS = {
    "a body": (405, request("POST /", body=b"name=Ann")),
    "a large body": (405, request("POST /", {"Connection": "close"}, b"x" * 4_000_000)),
    "a body on a GET": (200, request("GET /healthz", body=b"{}")),
    "a body to the socket": (405, request("POST /ws", UPGRADE, b"{}")),
    "letters outside ASCII": (400, request("GET /?q=é")),
    "bytes that are not UTF-8": (404, request("GET /%ff%00")),
    "a long address": (431, request(f"GET /?q={'x' * 40_000}")),
    "large headers": (431, request(headers={"Cookie": "x" * 40_000})),
    "huge headers": (431, request("GET /ws", UPGRADE | {f"X-{number}": "x" * 8000 for number in range(117)})),
    "headers that fit": (200, request(headers={"Cookie": "x" * 30_000})),
    "HTTP/2 on offer": (200, request(headers={"Connection": "Upgrade", "Upgrade": "h2c"})),
    "a socket somewhere else": (404, request("GET /socket", UPGRADE)),
    "no handshake": (426, request("GET /ws")),
    "a wrong key": (400, request("GET /ws", UPGRADE | {"Sec-WebSocket-Key": "é"})),
    "an old WebSocket": (400, request("GET /ws", UPGRADE | {"Sec-WebSocket-Version": "8"})),
    "a broken chunk": (400, request("POST /", {"Transfer-Encoding": "chunked"}) + b"2\r\nab\r\nno size\r\n"),
}
"""Each with the status of its answer."""


class Caller:
    """One connection."""

    def __init__(self, port, **options):
        self._opening = asyncio.open_connection("127.0.0.1", port, **options)

    async def __aenter__(self):
        self.reader, self.writer = await self._opening
        return self

    async def __aexit__(self, *_):
        self.writer.transport.abort()

    async def send(self, data):
        self.writer.write(data)
        await self.writer.drain()

    async def ask(self, data):
        """Like most clients, it reads nothing until it has sent everything."""
        await self.send(data)
        return await self.answer()

    async def answer(self):
        """The status. The rest is left in `headers` and `body`."""
        async with asyncio.timeout(PATIENCE):
            first, *lines = (await self.reader.readuntil(b"\r\n\r\n")).decode().strip().lower().split("\r\n")
            self.headers = dict(line.split(": ", 1) for line in lines)
            self.body = await self.reader.readexactly(int(self.headers.get("content-length", 0)))
        return int(first.split()[1])

    async def is_hung_up_on(self):
        async with asyncio.timeout(PATIENCE):
            return await self.reader.read() == b""


def pass_time(listener, seconds):
    """Connections keep a time of their own, apart from the site's clock. Await what this returns."""
    then = listener.now() + seconds
    listener.now = lambda: then
    return listener.sweep()
