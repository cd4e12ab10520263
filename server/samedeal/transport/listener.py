"""The port, and every connection on it."""

import asyncio
import socket
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from email.utils import formatdate

from uvicorn import Config
from uvicorn.server import ServerState
from websockets.frames import CloseCode

from samedeal.transport import descriptors
from samedeal.transport.connection import HEADER_BYTES, IDLE_SECONDS, Connection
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
        self.connections: set[Connection] = set()
        """Those that speak HTTP. One that becomes a socket moves to `sockets`."""
        self.accepting = True
        self.now: Callable[[], float] = time.monotonic
        self._http = ServerState()
        self._unflushed: list[Socket] = []
        self._server: asyncio.Server | None = None

    async def open(self, bound: socket.socket) -> None:
        # Not uvicorn's own `Server`, which would take over the process's signals and the order of stopping.
        config = Config(
            self.site,
            http="h11",
            ws="none",
            lifespan="off",
            proxy_headers=False,
            log_config=None,
            log_level="error",
            access_log=False,
            timeout_keep_alive=IDLE_SECONDS,
            h11_max_incomplete_event_size=HEADER_BYTES,
        )
        config.load()
        # uvloop sets this itself, but asyncio's loop would hold a reply's second frame back for 40 ms.
        bound.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        loop = asyncio.get_running_loop()
        self._server = await loop.create_server(lambda: Connection(self, config, self._http), sock=bound, backlog=4096)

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
        """One timer for every connection."""
        now = self.now()
        for each in [each for each in self._everyone() if each.due <= now]:
            each.look_in()
        self._http.default_headers = [(b"date", formatdate(usegmt=True).encode())]
        descriptors.check()

    def stop_accepting(self) -> None:
        """Connections and messages alike. Clients send again whatever is not acknowledged."""
        self.accepting = False
        if self._server:
            self._server.close()
        for each in list(self.connections):
            each.shutdown()

    async def say_goodbye(self) -> None:
        """Close every socket with the code that tells clients to come back."""
        for each in list(self.sockets):
            each.close(CloseCode.SERVICE_RESTART, "the server is restarting")
        with suppress(TimeoutError):
            async with asyncio.timeout(GOODBYE_SECONDS):
                while self.sockets or self.connections:  # noqa: ASYNC110
                    await asyncio.sleep(0.01)
        for straggler in self._everyone():
            straggler.abort()
        await asyncio.sleep(0)

    def _everyone(self) -> list[Socket | Connection]:
        return [*self.sockets, *self.connections]
