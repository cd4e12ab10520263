"""Every request is answered, connections are kept within their limits, and none leaves anything behind."""

import asyncio
import gc
import logging
import socket
from collections import Counter
from contextlib import AsyncExitStack

import pytest
from websockets.exceptions import ConnectionClosed

from tests.faults.crowd import until
from tests.support.raw import STRAYS, UPGRADE, Caller, pass_time, request
from tests.support.site import Site
from tests.support.wire import Guest, fetch


@pytest.fixture
def listener(lite):
    return lite.nodes[0].listener


@pytest.fixture
def slow_reads(lite, monkeypatch):
    """Futures that stand for the queries of HTTP routes, which last until the test ends them."""
    database, waiting = lite.database, []

    async def read(query, *arguments, real=database.read, **options):
        if query.__name__ == "field_of_race" or query.__qualname__.startswith("Site."):
            waiting.append(asyncio.Future())
            await waiting[-1]
        return await real(query, *arguments, **options)

    monkeypatch.setattr(database, "read", read)
    return waiting


async def test_every_request_is_answered_and_none_is_logged(lite, caplog):
    for name, (status, data) in STRAYS.items():
        async with Caller(lite.ports[0]) as caller:
            assert await caller.ask(data) == status, name
            assert caller.body
    assert [record for record in caplog.records if record.levelno >= logging.WARNING] == []


async def test_a_client_that_is_refused_can_finish_sending_and_read_why(lite):
    async with Caller(lite.ports[0]) as caller:
        assert await caller.ask(request(headers={"Cookie": "x" * 30_000_000})) == 431  # more than any buffer holds
        assert b"at most 32 KB" in caller.body


async def test_one_connection_carries_many_requests_and_then_a_socket(lite, listener):
    async with Caller(lite.ports[0]) as caller:
        assert await caller.ask(request("POST /", body=b"x" * 100_000)) == 405
        await caller.send(request() + request("GET /nothing") + request("GET /healthz"))
        assert [await caller.answer() for _ in range(3)] == [200, 404, 200]
        assert await caller.ask(request("GET /ws", UPGRADE)) == 101
        assert (len(listener.connections), len(listener.sockets)) == (0, 1)


@pytest.mark.parametrize("earlier", [0, 1])
@pytest.mark.parametrize("half", [b"GET / HTTP/1.1\r\nCookie: ", request("POST /", {"Content-Length": 100})])
async def test_a_half_sent_request_has_a_deadline_however_it_trickles(lite, listener, earlier, half):
    await pass_time(listener, 0)
    async with Caller(lite.ports[0]) as caller:
        for _ in range(earlier):
            await caller.ask(request())
            await pass_time(listener, 25)
        for part, seconds in (half, 9), (b"x", 2):
            await caller.send(part)
            await fetch(f"{lite.url}/healthz")  # by now the server has read it
            assert not caller.reader._buffer
            await pass_time(listener, seconds)
        assert await caller.answer() == 408
        await pass_time(listener, 5)
        await until(lambda: not listener.connections)


async def test_a_client_that_never_reads_its_answers_is_dropped(lite, listener):
    async with Caller(lite.ports[0]) as caller:
        await caller.send(request("GET /protocol.json") * 1000)
        await until(lambda: any(each.flow.write_paused for each in listener.connections))
        [held] = listener.connections
        assert held.transport.get_write_buffer_size() < 2**20
        while listener.connections:
            await pass_time(listener, 61)
            await asyncio.sleep(0.01)


async def test_a_route_is_cancelled_when_its_client_hangs_up(lite, slow_reads, caplog):
    async with Caller(lite.ports[0]) as caller:
        await caller.send(request("GET /races/BCD234/record"))
        await until(lambda: slow_reads)
    await until(slow_reads[0].cancelled)
    assert (await fetch(lite.url)).status == 200
    assert not caplog.records


async def test_readiness_checks_share_one_query_which_outlives_any_of_them(lite, listener, slow_reads):
    async with Caller(lite.ports[0]) as staying:
        async with Caller(lite.ports[0]) as leaving:
            await leaving.send(request("GET /readyz"))
            await staying.send(request("GET /readyz"))
            assert (await fetch(f"{lite.url}/healthz")).status == 200
        await until(lambda: len(listener.connections) == 1)
        [query] = slow_reads
        query.set_result(None)
        assert await staying.answer() == 200


async def test_stopping_closes_idle_connections_and_finishes_answers(lite, slow_reads):
    async with Caller(lite.ports[0]) as idle, Caller(lite.ports[0]) as waiting:
        await idle.ask(request())
        await waiting.send(request("GET /readyz"))
        await until(lambda: slow_reads)
        stopping = asyncio.ensure_future(lite.__aexit__())
        assert await idle.is_hung_up_on()
        slow_reads[0].set_result(None)
        assert (await waiting.answer(), waiting.headers["connection"]) == (200, "close")
        await stopping


async def test_idle_connections_leave_an_address_half_of_its_sockets(sqlite_url):
    async with Site(sqlite_url, rate_limits=True, sockets_per_address=6) as site, AsyncExitStack() as stack:
        for _ in range(10):
            caller = await stack.enter_async_context(Caller(site.ports[0]))
            assert await caller.ask(request()) == 200
        await site.guests("Ann", "Bob", "Cy")
        assert (await fetch(site.url)).status == 429


async def test_a_proxys_connection_is_counted_against_each_client_in_turn(sqlite_url):
    def of(address, line="GET /"):
        return request(line, {"X-Forwarded-For": address})

    async with Site(sqlite_url, rate_limits=True, sockets_per_address=4, trusted_proxies="127.0.0.1") as site:
        headers = {"X-Forwarded-For": "198.51.100.1"}
        guests = [await Guest.connect(site.url, additional_headers=headers) for _ in range(4)]
        async with Caller(site.ports[0]) as proxy:
            await proxy.send(of("198.51.100.2", "GET /qr.svg?text=a") * 301)
            assert [await proxy.answer() for _ in range(301)] == [200] * 300 + [429]
            assert await proxy.ask(of("198.51.100.3", "GET /qr.svg?text=a")) == 200
            assert await proxy.ask(of("198.51.100.1")) == 429
        async with Caller(site.ports[0]) as proxy:
            assert await proxy.ask(of("198.51.100.1", "GET /readyz")) == 200
        await asyncio.gather(*(guest.close() for guest in guests))
        await until(lambda: not site.nodes[0].services.limits._sockets)


async def test_a_quiet_socket_is_pinged_within_a_minute_and_a_dead_one_dropped(lite, listener):
    await pass_time(listener, 0)
    quiet, dead = await lite.guests("Quiet", "Dead")
    dead.connection.transport.pause_reading()
    [held] = [each for each in listener.sockets if each.session.player.id == quiet.id]
    heard_at = [0]
    for second in range(1, 200):
        frames = held._frames
        await pass_time(listener, 1)
        if held._pings and held._heard == frames:
            await until(lambda frames=frames: held._frames > frames)
            heard_at.append(second)
    gaps = [later - earlier for earlier, later in zip(heard_at, [*heard_at[1:], 200], strict=True)]
    assert max(gaps) < 55
    await until(lambda: listener.sockets == {held})
    dead.connection.transport.abort()


async def test_no_kind_of_connection_leaves_a_cycle(lite, listener):
    """The server collects garbage seldom, so whatever is in a cycle stays for long."""

    async def one_of_each():
        more = [request("GET /races/NONE/record"), request("GET /ws", UPGRADE), request("GET /readyz")]
        for data in [*(data for _, data in STRAYS.values()), *more]:
            async with Caller(lite.ports[0]) as caller:
                await caller.ask(data)
            async with Caller(lite.ports[0]) as caller:
                await caller.send(data[:-3])
            async with Caller(lite.ports[0]) as caller:
                await caller.send(data)
        guest = await Guest.connect(lite.url)
        await guest.connection.send("x" * 100_000)
        with pytest.raises(ConnectionClosed):
            await guest.receive()
        await until(lambda: not listener.connections and not listener.sockets)

    def is_the_servers(thing):
        if type(thing).__name__ == "ServerProtocol" or (type(thing) is dict and "raw_path" in thing):
            return True
        return str(type(thing).__module__).startswith(("uvicorn", "h11", "starlette", "samedeal.transport"))

    def held():
        return Counter(type(thing) for thing in gc.get_objects() if is_the_servers(thing))

    await one_of_each()  # so that whatever is made only once exists
    gc.collect()
    gc.disable()
    try:
        before = held()
        await one_of_each()
        await until(lambda: held() <= before)
    finally:
        gc.enable()


async def test_small_frames_are_not_held_back(lite, listener):
    await lite.guest()
    (accepted,) = (each._transport.get_extra_info("socket") for each in listener.sockets)
    assert accepted.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)


async def test_stopping_survives_a_client_that_has_only_just_gone(lite, listener):
    gone, staying = await lite.guests("Ann", "Bob")
    (unaware,) = (each for each in listener.sockets if each.session.player.id == gone.id)
    unaware._transport.pause_reading()
    gone.connection.transport.abort()
    await gone.connection.wait_closed()
    await listener.say_goodbye()
    await staying.connection.wait_closed()
    assert staying.connection.close_code == 1012 and not listener.sockets
