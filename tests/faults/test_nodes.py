"""A server dies, stops or freezes in the middle of races."""

import asyncio

from samedeal_client import Client
from tests.faults.crowd import racing, until
from tests.faults.proxy import Proxy
from tests.support.wire import Guest, start_race


async def test_players_of_a_killed_node_carry_on_elsewhere(pair, database):
    first, second = pair
    async with Proxy(first.port, second.port) as balancer, racing([balancer.url], database) as crowd:
        first.kill()
        await crowd.moves_on()
        await crowd.closes_a_race()
        await asyncio.to_thread(first.start)
        second.kill()
    assert crowd.trouble["the connection dropped"] > len(crowd.players)


async def test_a_lone_server_on_sqlite_is_killed_and_then_stopped(nodes, sqlite_url):
    [server] = await nodes(sqlite_url)
    async with racing([server.url], sqlite_url) as crowd:
        server.kill()
        await asyncio.to_thread(server.start)
        await crowd.moves_on()
        await asyncio.to_thread(server.stop)
        assert server.process.returncode == 0
        await asyncio.to_thread(server.start)
    assert crowd.trouble["the server is restarting"] == len(crowd.players)


async def test_a_node_thaws_after_its_players_have_moved(pair, database):
    frozen, other = pair
    async with Proxy(frozen.port, other.port) as balancer, racing([balancer.url], database, heartbeat=2) as crowd:
        balancer.ports = [other.port]
        frozen.freeze()
        await until(lambda: crowd.trouble.total() >= len(crowd.players) // 2)
        await crowd.moves_on()
        await crowd.closes_a_race()
        frozen.thaw()
        async with Client(frozen.url, "Late") as late:
            await late.create_room("klondike-1")
    assert not crowd.trouble["seat_taken"]


async def test_a_join_left_behind_on_a_frozen_node_does_not_take_the_seat_back(pair):
    frozen, other = pair
    ann, bob = await Guest.arrive(other.url, "Ann"), await Guest.arrive(frozen.url, "Bob")
    code = await start_race(ann, bob, seed="thaw")
    abandoned = await Guest.arrive(frozen.url, token=ann.token)
    frozen.freeze()
    await abandoned.send("join_room", code=code)
    abandoned.connection.transport.close()
    await abandoned.connection.wait_closed()
    frozen.thaw()

    # Bob's chat follows whatever the thawed node tells the bus about that join.
    for _ in range(3):
        await bob.ask("join_room", code=code)
    await bob.ask("chat", text="still there?")
    await ann.expect("chat")
    assert (await ann.play("d"))["seq"] == 1
    await asyncio.gather(ann.close(), bob.close())
