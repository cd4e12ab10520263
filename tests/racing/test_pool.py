import asyncio

from samedeal.engine import GAMES
from samedeal.storage.races import pool
from tests.support.deals import winnable
from tests.support.site import Site
from tests.support.wire import gather_room, start_race


async def test_an_empty_pool_finds_a_deal_while_the_room_says_so(lite):
    ann = await lite.guest()
    await gather_room(ann, game="klondike-3", deal="easy")
    await ann.ask("start")
    assert (ann.room["phase"], ann.room["dealing"]) == ("lobby", True)
    await ann.expect("board")
    assert (ann.room["dealing"], ann.room["proven"], ann.room["grade"]) == (False, True, "easy")


async def test_a_pooled_deal_is_used_once_even_by_rooms_that_start_together(site):
    hosts = await site.guests("Ann", "Bob", "Cat")
    for skip in range(3):
        await site.stock(skip=skip)
    await asyncio.gather(*(start_race(host) for host in hosts))
    for host in hosts:
        await host.ask("resign")
    assert {host.room["seed"] for host in hosts} == {winnable(skip=skip)[0] for skip in range(3)}
    assert await site.database.read(pool.sizes) == {}


async def test_a_random_deal_leaves_the_pool_alone_and_says_that_it_is_not_proven(lite):
    ann = await lite.guest()
    await lite.stock()
    for options in {"deal": "random"}, {"game": "strategy"}:
        await start_race(ann, **options)
        assert not ann.room["proven"] and ann.room["commitment"]
    assert await lite.database.read(pool.sizes) == {"klondike-1": 1}
    assert "no grades" in (await ann.refusal("create_room", game="strategy", deal="easy"))["message"]


async def test_the_pool_fills_and_refills_by_itself(sqlite_url, monkeypatch):
    monkeypatch.setattr("samedeal.racing.deals.pool.GAMES", {name: GAMES[name] for name in ("klondike-1", "strategy")})

    async def until_full():
        while await site.database.read(pool.sizes) != {"klondike-1": 2}:  # noqa: ASYNC110
            await asyncio.sleep(0.05)

    async with Site(sqlite_url, deal_pool=2) as site:
        await until_full()
        ann = await site.guest()
        await start_race(ann)
        assert ann.room["proven"] and not any(message.get("dealing") for message in ann.heard)
        await until_full()


async def test_a_fault_in_dealing_is_logged_and_the_room_goes_back_to_its_lobby(lite, monkeypatch, caplog):
    monkeypatch.setattr("samedeal.racing.deals.pool.find_deal", int)  # which raises in the worker
    ann = await lite.guest()
    await gather_room(ann)
    await ann.send("start")
    await ann.expect("error", code="unavailable")
    await ann.until_room(phase="lobby", dealing=False)
    assert "background work failed" in caplog.messages
