"""Past each limit the refusal names its cause, and a bystander plays on. Limits are the defaults unless given."""

import asyncio
import gc
import socket
from collections import Counter
from contextlib import AsyncExitStack

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from samedeal.racing.live.attempt import Attempt
from samedeal.racing.live.room import LiveRoom
from samedeal.transport.session import Session
from samedeal.transport.socket import Socket
from tests.faults.crowd import until
from tests.support.site import Site
from tests.support.wire import Guest, fetch, gather_room, start_race

ENDLESS = {"game": "klondike-3-unlimited", "seed": "limits"}


@pytest.fixture
async def limited(sqlite_url):
    """`await limited(**settings)` starts a site, with a bystander in a race."""

    async def start(**settings):
        site = await stack.enter_async_context(Site(sqlite_url, rate_limits=True, **settings))
        site.bystander = await site.guest("Bystander")
        await start_race(site.bystander, **ENDLESS)
        stack.push_async_callback(site.bystander.play, "d")
        return site

    async with AsyncExitStack() as stack:
        yield start


async def closing(guest):
    with pytest.raises(ConnectionClosed) as closed:
        while True:
            await guest.receive()
    return closed.value.rcvd


async def refused(guest, kind, **fields):
    error = await guest.refusal(kind, **fields)
    return f"{error['code']}: {error['message']}"


async def test_frame_size(limited):
    ann = await (await limited()).guest()
    await ann.connection.send('{"type": "ping"}'.ljust(8192))
    await ann.expect("pong")
    await ann.connection.send('{"type": "ping"}'.ljust(8193))
    close = await closing(ann)
    assert (close.code, "8192 bytes" in close.reason) == (1009, True)


async def test_message_rate(limited):
    ann = await (await limited(messages_per_second=5)).guest()
    await start_race(ann, **ENDLESS)
    await ann.play(*"d" * 90)
    for _ in range(30):
        await ann.send("move", seq=1, move="d")
    assert (await closing(ann)).code == 1008
    assert "too many messages" in ann.latest["error"]["message"]


async def test_request_rate(limited):
    site = await limited()
    ann = await site.guest()
    for _ in range(100):
        await ann.ask("ping")
    assert await refused(ann, "ping") == "rate_limited: too many requests: try again in 1 s"
    await site.advance(1)
    await ann.ask("ping")


async def test_a_class_of_200_behind_one_address_gets_in_and_races(limited):
    site = await limited()
    pupils = await asyncio.gather(*(site.guest(f"Pupil {number}") for number in range(200)))
    await asyncio.gather(*(start_race(*pupils[first : first + 25], **ENDLESS) for first in range(0, 200, 25)))
    await asyncio.gather(*(pupil.play("d") for pupil in pupils))
    assert not any(site.nodes[0].services.limits.refusals().values())


async def test_sockets_per_address(limited):
    site = await limited(sockets_per_address=3)
    ann, _ = await site.guests("Ann", "Bob")
    with pytest.raises(InvalidStatus) as rejected:
        await Guest.connect(site.url)
    assert rejected.value.response.status_code == 429
    assert b"from your address" in rejected.value.response.body
    await ann.close()
    await until(lambda: len(site.nodes[0].listener.sockets) == 2)
    await site.guest("Cy")


async def test_new_guests_per_address(limited):
    site = await limited(guests_per_hour=2)
    ann, late = await site.guest(), await Guest.connect(site.url)
    assert "too many new players from your address: try again in 1800 s" in await refused(late, "hello", name="Bob")
    await late.ask("hello", token=ann.token)


@pytest.mark.parametrize(
    ("proxies", "first", "second", "is_one_address"),
    [
        ("", "198.51.100.1", "198.51.100.2", True),
        ("10.0.0.0/8", "198.51.100.1", "198.51.100.2", True),
        ("127.0.0.1", "198.51.100.1", "198.51.100.2", False),
        ("127.0.0.1", "203.0.113.1, 198.51.100.1", "203.0.113.2, 198.51.100.1", True),
        ("127.0.0.1, 10.0.0.0/8", "198.51.100.1, 10.0.0.1", "198.51.100.2, ::ffff:10.0.0.1", False),
        ("127.0.0.1", "198.51.100.1:4001", "198.51.100.2:4001", False),
        ("127.0.0.1", "2001:db8::1", "[2001:db8::2]:4001", True),
        ("127.0.0.1", "2001:db8::1", "2001:db8:0:1::1", False),
        ("127.0.0.1", "unknown", "", True),
    ],
)
async def test_forwarded_addresses_are_believed_only_from_proxies(sqlite_url, proxies, first, second, is_one_address):
    async with Site(sqlite_url, rate_limits=True, guests_per_hour=1, trusted_proxies=proxies) as site:
        ann, bob = [await Guest.connect(site.url, additional_headers={"X-Forwarded-For": h}) for h in (first, second)]
        await ann.ask("hello", name="Ann")
        await bob.send("hello", name="Bob")
        assert (await bob.receive())["type"] == ("error" if is_one_address else "welcome")


async def test_only_the_sites_own_pages_may_open_a_socket(limited):
    site = await limited(public_url="https://cards.example/patience")
    for origin in None, site.url, "https://cards.example":
        await (await Guest.connect(site.url, origin=origin)).close()
    for origin in "null", "https://other.example", "https://cards.example.other.example", "http://127.0.0.1:1":
        with pytest.raises(InvalidStatus, match="403"):
            await Guest.connect(site.url, origin=origin)


async def test_time_to_say_hello(limited):
    site = await limited()
    site.settings.hello_seconds = 0.5  # only now, since the bystander might have been too slow for it
    silent, writer = await asyncio.open_connection("127.0.0.1", site.ports[0])
    close = await closing(await Guest.connect(site.url))
    assert (close.code, close.reason) == (1008, "no hello in time")
    assert await silent.read() == b""
    writer.close()


async def test_rooms_per_player(limited):
    ann, bob = await (await limited(rooms_per_player=2)).guests("Ann", "Bob")
    for _ in range(2):
        await start_race(ann, **ENDLESS)
    expected = "limit_reached: you have seats in 2 unfinished rooms: finish or leave one first"
    assert await refused(ann, "create_room", **ENDLESS) == expected
    assert await refused(ann, "join_room", code=await gather_room(bob)) == expected
    await ann.ask("resign")
    await ann.ask("create_room", **ENDLESS)


async def test_spectators(limited):
    site = await limited(spectators=2)
    *watchers, late = await site.guests("Ann", "Bob", "Cy")
    code = site.bystander.room["code"]
    for watcher in watchers:
        await watcher.ask("join_room", code=code)
    assert await refused(late, "join_room", code=code) == "limit_reached: 2 people are already watching this room"
    await watchers[0].ask("leave_room")
    await late.ask("join_room", code=code)


async def test_chat_rate_and_length(limited):
    site = await limited()
    ann, bob = await site.guests("Ann", "Bob")
    await gather_room(ann, bob)
    assert await refused(ann, "chat", text="é" * 301) == "bad_message: a chat message has 1 to 300 characters"
    for _ in range(15):
        await ann.ask("chat", text="é" * 300)
    assert await refused(ann, "chat", text="more") == "rate_limited: too many chat messages: try again in 2 s"
    await bob.ask("chat", text="my turn")
    assert sum(message["type"] == "chat" for message in bob.heard) == 16


async def test_moves_per_attempt(limited):
    ann = await (await limited(moves_per_attempt=3)).guest()
    await start_race(ann, **ENDLESS)
    await ann.play(*"ddd")
    await ann.send("move", seq=4, move="d")
    await ann.expect("error", code="limit_reached", seq=4, message="an attempt has at most 3 moves")
    await ann.ask("resign")
    assert ann.room["standings"][0]["moves"] == 3


async def test_write_buffer(sqlite_url):
    async with Site(sqlite_url, write_buffer_bytes=2**16) as site:
        deaf, bob = await site.guests("Deaf", "Bob")
        [held] = [each for each in site.nodes[0].listener.sockets if each.session.player.id == deaf.id]
        held._transport.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 4096)
        await start_race(deaf, bob, **ENDLESS)
        deaf.connection.transport.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        deaf.connection.transport.pause_reading()
        while held.session:
            assert held._transport.get_write_buffer_size() <= 2**16
            await bob.ask("chat", text="🂡" * 300)
        await bob.play("d")
        again = await site.guest(token=deaf.token)
        await again.ask("join_room", code=bob.room["code"])
        await again.play("d")
        deaf.connection.transport.abort()


async def test_solver_work(limited):
    ann, bob = await (await limited(solver_jobs_per_minute=2)).guests("Ann", "Bob")
    for _ in range(2):
        await start_race(ann, **ENDLESS)
    await gather_room(ann, bots=["hard"])
    assert await refused(ann, "start") == "rate_limited: too many deals, bots and reviews: try again in 30 s"
    await start_race(bob, **ENDLESS)


async def test_reviews_waiting(limited):
    ann, bob = await (await limited(reviews_waiting=1)).guests("Ann", "Bob")
    code = await start_race(ann, bob, **ENDLESS)
    for player in ann, bob:
        await player.ask("resign")
    # Both are read long before the solver's process has started.
    await asyncio.gather(ann.send("review", code=code, ref=0), bob.send("review", code=code, ref=0))
    answers = await asyncio.gather(ann.expect(ref=0), bob.expect(ref=0))
    assert sorted(answer.get("message", "") for answer in answers) == [
        "",
        "many reviews are waiting: ask again in a minute",
    ]


async def test_downloads(limited):
    site = await limited()
    statuses = [(await fetch(f"{site.url}/races/NONE/record")).status for _ in range(301)]
    assert statuses == [404] * 300 + [429]
    assert (await fetch(site.url)).status == 200


async def test_nothing_is_left_in_memory_when_rooms_have_come_and_gone(limited):
    async def evening(host, guest, watcher):
        await start_race(host, guest, **ENDLESS)
        await watcher.ask("join_room", code=host.room["code"])
        await watcher.ask("leaderboard", board="wins", game="klondike-1", watch=True)
        await host.ask("chat", text="good luck")
        await host.play("d")
        await host.ask("resign")
        await guest.ask("resign")
        await host.ask("rematch")
        await guest.ask("quick_match", game="klondike-1")
        await asyncio.gather(host.close(), guest.close())
        watcher.connection.transport.abort()

    def held():
        gc.collect()
        return Counter(kind for kind in map(type, gc.get_objects()) if kind in (Socket, Session, LiveRoom, Attempt))

    site = await limited()
    before, services = held(), site.nodes[0].services
    for _ in range(10):
        await evening(*[await Guest.arrive(site.url) for _ in range(3)])
    await until(lambda: len(site.nodes[0].listener.sockets) == len(services.hub.series) == len(services.roster) == 1)
    await site.bystander.play("d")  # the writer keeps its last batch
    await site.advance(300)
    await services.limits.forget_idle()
    assert services.limits._sockets == {"127.0.0.1": 1}
    assert not any(throttle._clear_at for throttle in services.limits._throttles)
    await until(lambda: held() <= before)
