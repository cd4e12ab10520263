"""A bad line between a client and a real server."""

import asyncio
import json
from contextlib import suppress

from websockets.frames import Frame, Opcode


class Relay:
    def __init__(self, port):
        self.port = port
        """Where new connections lead."""
        self._lines = []
        self._deaf = set()

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._carry, "127.0.0.1", 0)
        self.url = f"http://127.0.0.1:{self._server.sockets[0].getsockname()[1]}"
        return self

    async def __aexit__(self, *_):
        self._server.close()
        self.cut()

    def lose_answers(self):
        """On the present connections, the server still hears the client but is no longer heard."""
        self._deaf.update(near for near, _ in self._lines)

    def lose_requests(self):
        self._deaf.update(far for _, far in self._lines)

    def cut(self):
        while self._lines:
            for end in self._lines.pop():
                end.transport.abort()

    def inject(self, **message):
        """As if the server had said it. Only while the line is idle."""
        self._lines[-1][0].write(Frame(Opcode.TEXT, json.dumps(message).encode()).serialize(mask=False))

    async def _carry(self, from_client, near):
        with suppress(OSError):
            from_server, far = await asyncio.open_connection("127.0.0.1", self.port)
            self._lines.append((near, far))
            await asyncio.gather(self._pump(from_client, far), self._pump(from_server, near))
        near.close()

    async def _pump(self, reader, writer):
        with suppress(OSError):
            while data := await reader.read(2**16):
                if writer not in self._deaf and not writer.is_closing():
                    writer.write(data)
        writer.close()
