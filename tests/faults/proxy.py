"""A TCP proxy on loopback: a load balancer, or a line to the database that can go wrong."""

import asyncio
from contextlib import suppress
from typing import Self

from tests.support.servers import free_port


class Proxy:
    """Takes the `ports` in turn, passing over any that refuses."""

    def __init__(self, *ports: int) -> None:
        self.ports = list(ports)
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.flowing = asyncio.Event()
        """While it is clear nothing passes, and nothing is lost."""
        self.flowing.set()
        self._trap: tuple[bytes, bytes, asyncio.Future[None]] | None = None
        self._lines: set[asyncio.Task[None]] = set()

    async def __aenter__(self) -> Self:
        self._server = await asyncio.start_server(self._accept, "127.0.0.1", self.port)
        return self

    async def __aexit__(self, *_: object) -> None:
        self._server.close()
        for line in self._lines:
            line.cancel()
        await asyncio.gather(*self._lines, return_exceptions=True)

    async def cut_reply_to(self, words: bytes, *, after: bytes = b"") -> None:
        """Deliver the next request that holds `words`, and drop its connection in place of the reply.

        With `after`, only on a connection that has carried those words too.
        """
        self._trap = words, after, asyncio.get_running_loop().create_future()
        await self._trap[2]

    def _accept(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        line = asyncio.create_task(self._carry(reader, writer))
        self._lines.add(line)
        line.add_done_callback(self._lines.discard)
        line.add_done_callback(lambda _: writer.close())

    async def _carry(self, client: asyncio.StreamReader, to_client: asyncio.StreamWriter) -> None:
        self.ports = self.ports[1:] + self.ports[:1]
        for port in self.ports:
            with suppress(OSError):
                server, to_server = await asyncio.open_connection("127.0.0.1", port)
                break
        else:
            return
        sprung: list[asyncio.Future[None]] = []
        ways = self._requests(client, to_server, sprung), self._replies(server, to_client, sprung)
        tasks = [asyncio.create_task(way) for way in ways]
        try:
            await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        finally:
            to_server.close()
            for task in tasks:
                task.cancel()
            for cut in sprung:
                cut.set_result(None)

    async def _requests(
        self, client: asyncio.StreamReader, server: asyncio.StreamWriter, sprung: list[asyncio.Future[None]]
    ) -> None:
        armed = False
        while data := await self._read(client):
            armed = self._trap is not None and (armed or self._trap[1] in data)
            if self._trap and armed and self._trap[0] in data:
                sprung.append(self._trap[2])
                self._trap = None
            server.write(data)

    async def _replies(
        self, server: asyncio.StreamReader, client: asyncio.StreamWriter, sprung: list[asyncio.Future[None]]
    ) -> None:
        while (data := await self._read(server)) and not sprung:
            client.write(data)

    async def _read(self, reader: asyncio.StreamReader) -> bytes:
        data = b""
        with suppress(OSError):
            data = await reader.read(2**16)
        await self.flowing.wait()
        return data
