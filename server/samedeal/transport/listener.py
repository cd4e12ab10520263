"""The port, and every connection on it."""

import asyncio
import socket
from collections.abc import Mapping
from contextlib import suppress

from websockets.frames import CloseCode

from samedeal.transport.handlers import HANDLERS
from samedeal.transport.http import Site
from samedeal.transport.services import Services
from samedeal.transport.session import Handler
from samedeal.transport.socket import Socket

GOODBYE_SECONDS = 2


class Listener:
    def __init__(self, services: Services) -> None:
        self.services = services
        self.site = Site(services)
        self.handlers: Mapping[type, Handler] = HANDLERS
        self.sockets: set[Socket] = set()
        self.accepting = True
        self._unflushed: list[Socket] = []
        self._server: asyncio.Server | None = None

    async def open(self, bound: socket.socket) -> None:
        self._server = await asyncio.get_running_loop().create_server(lambda: Socket(self), sock=bound, backlog=4096)

    def flush_soon(self, connection: Socket) -> None:
        """Writing to the sockets in one run is cheaper than a system call in the middle of each answer."""
        if not self._unflushed:
            asyncio.get_running_loop().call_soon(self._flush)
        self._unflushed.append(connection)

    def _flush(self) -> None:
        unflushed, self._unflushed = self._unflushed, []
        for connection in unflushed:
            connection.flush()

    async def sweep(self) -> None:
        """One timer for every socket."""
        now = asyncio.get_running_loop().time()
        for each in [each for each in self.sockets if each.due <= now]:
            each.look_in()

    def stop_accepting(self) -> None:
        """Connections and messages alike. Clients send again whatever is not acknowledged."""
        self.accepting = False
        if self._server:
            self._server.close()

    async def say_goodbye(self) -> None:
        """Close every socket with the code that tells clients to come back."""
        for each in list(self.sockets):
            each.close(CloseCode.SERVICE_RESTART, "the server is restarting")
        with suppress(TimeoutError):
            async with asyncio.timeout(GOODBYE_SECONDS):
                while self.sockets:  # noqa: ASYNC110
                    await asyncio.sleep(0.01)
        for each in list(self.sockets):
            each.abort()
        await asyncio.sleep(0)
