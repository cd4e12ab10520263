"""One client misbehaves in a room where others are racing."""

import asyncio
import socket

import pytest
from websockets.exceptions import ConnectionClosed

from tests.faults.crowd import racing
from tests.support.wire import Guest


async def test_a_client_that_never_reads_is_dropped(nodes, sqlite_url):
    [server] = await nodes(sqlite_url)
    async with racing([server.url], sqlite_url) as crowd:
        deaf = await Guest.arrive(server.url, "Deaf")
        await deaf.ask("join_room", code=crowd.players[0].room.code, spectate=True)
        deaf.connection.transport.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        deaf.connection.transport.pause_reading()
        with pytest.raises(ConnectionClosed):
            async with asyncio.timeout(60):
                while True:
                    await deaf.send("visit")  # which has a long answer
                    await asyncio.sleep(0.001)
    assert not crowd.trouble


async def test_a_client_that_floods_is_closed(nodes, sqlite_url):
    [server] = await nodes(sqlite_url, rate_limits="on")
    async with racing([server.url], sqlite_url) as crowd:
        for kind, fields in ("move", {"seq": 1, "move": "d"}), ("chat", {"text": "spam"}), ("nonsense", {}):
            flooder = await Guest.arrive(server.url, "Flooder")
            await flooder.ask("join_room", code=crowd.players[0].room.code, spectate=True)
            with pytest.raises(ConnectionClosed) as closed:
                for _ in range(100_000):
                    await flooder.send(kind, **fields)
                    await asyncio.sleep(0)
            assert (closed.value.rcvd.code, closed.value.rcvd.reason) == (1008, "too many messages")
    assert not crowd.trouble
