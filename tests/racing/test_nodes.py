"""One room, several processes."""

import asyncio

import pytest

from tests.support.deals import RISING
from tests.support.site import Site
from tests.support.wire import gather_room, start_race


@pytest.fixture
async def pair(postgres, redis):
    async with Site(postgres.new_database(), nodes=2, redis_url=redis.new_bus()) as site:
        yield site


async def test_players_on_different_nodes_share_a_room(pair):
    ann, bob = await pair.guests("Ann", "Bob")
    await gather_room(ann, bob, game="sir-tommy", deck=RISING)
    await bob.ask("chat", text="hello from over here")
    assert (await ann.expect("chat"))["text"] == "hello from over here"
    await ann.send("start")
    await asyncio.gather(ann.expect("board"), bob.expect("board"))
    await ann.play("w>f", "w>f")
    news = await pair.until(bob, "progress", lambda news: news["players"][0]["cards"] == 2)
    assert news["players"][0]["online"]
    await ann.close()
    await pair.until(bob, "progress", lambda news: not news["players"][0]["online"], step=0.1)


async def test_a_newer_socket_on_another_node_takes_the_seat(pair):
    old = await pair.guest()
    code = await start_race(old, game="sir-tommy", deck=RISING)
    await old.play("w>f")
    await pair.advance(1)
    new = await pair.guest(token=old.token, node=1)
    await new.ask("join_room", code=code)
    await old.expect("error", code="seat_taken")
    assert (await new.play("w>f"))["cards"] == 2


async def test_without_a_bus_the_journal_alone_settles_two_sockets_on_one_seat(database_url):
    async with Site(database_url, nodes=2) as site:
        one = await site.guest()
        code = await start_race(one, game="sir-tommy", deck=RISING)
        other = await site.guest(token=one.token, node=1)
        await other.ask("join_room", code=code)
        await one.play("w>f", "w>f")
        assert (await other.play("w>f"))["cards"] == 1  # the very move that is stored
        await other.send("move", seq=2, move="w>t1")
        assert (await other.expect("board"))["cards"] == 2
        await other.ask("resign")
        await one.send("move", seq=3, move="w>f")
        await one.expect("error", code="attempt_over")
        await site.advance(1)
        assert (await one.until_room(phase="finished"))["standings"][0]["cards"] == 2
