"""Redis goes away or goes silent. It only hurries things, so races go on."""

import asyncio
import random
from contextlib import suppress

from samedeal_client import Client, SamedealError
from tests.faults.crowd import racing, start, until
from tests.faults.ledger import Ledger
from tests.support.wire import fetch


async def bus_is(up, pair):
    async with asyncio.timeout(60):
        for node in pair:
            while (await fetch(f"{node.url}/readyz")).body != (b"ready\n" if up else b"ready, without the bus\n"):  # noqa: ASYNC110
                await asyncio.sleep(0.05)


async def test_races_across_nodes_go_on_without_redis_and_rooms_catch_up(pair, redis, database):
    urls = [node.url for node in pair]
    async with racing(urls, database) as crowd, Client(urls[0], "Ann") as ann, Client(urls[1], "Bob") as bob:
        redis.kill()
        await bus_is(False, pair)
        await start(ann, bob)
        await crowd.closes_a_race()
        await crowd.moves_on()

        await asyncio.to_thread(redis.start)
        await bus_is(True, pair)
        await ann.say("back again")
        await until(lambda: bob.chat)
        await until(lambda: all(seat.online for seat in (*ann.room.players, *bob.room.players)))

        redis.freeze()
        await bus_is(False, pair)
        await crowd.moves_on()
        redis.thaw()
        await bus_is(True, pair)
    assert not crowd.trouble


async def test_one_token_plays_on_two_nodes_at_once(pair, redis, database):
    ledger, overtaken = Ledger(), []

    async def play(twin, chance):
        """Draws and undos, either of which is soon illegal on the other twin's board."""
        while len(overtaken) < 20:
            try:
                ledger.acknowledged(code, twin, await twin.send_move(chance.choice(["d", "d", "undo"])))
            except SamedealError as error:
                assert error.code in ("overtaken", "illegal_move")
                overtaken.extend([twin] * (error.code == "overtaken"))

    async with Client(pair[0].url, "Ann") as ann, Client(pair[0].url, "Bob") as bob:
        await bus_is(True, pair)
        code = await start(ann, bob, undo="free")
        async with Client(pair[1].url, token=ann.token) as twin:
            await twin.join_room(code)
            await until(lambda: not ann.in_room)  # with the bus, the newer socket takes the seat

            redis.kill()
            await bus_is(False, pair)
            await ann.join_room(code)
            async with asyncio.timeout(60):
                await asyncio.gather(play(ann, random.Random(1)), play(twin, random.Random(2)))
            await bob.resign()
            with suppress(SamedealError):
                await asyncio.gather(ann.resign(), twin.resign())
            await asyncio.gather(*map(ledger.wait_for_results, (ann, twin, bob)))
    await ledger.audit(database)
