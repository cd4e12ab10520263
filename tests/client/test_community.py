import asyncio
import json
from contextlib import aclosing

from samedeal_client import Online
from tests.client.helpers import next_event, race, refused
from tests.support.deals import RISING

PASSWORD = "a long winter evening"


async def test_the_daily_its_board_in_pages_and_the_day_after(lite, connect):
    line = await lite.stock()
    players = [await connect(name) for name in ("Ann", "Bob", "Cat")]
    ann = players[0]
    for player, moves in zip(players, (line, line[:100], line[:1]), strict=True):
        await player.play_daily("klondike-1")
        await player.play(*moves)
        if player.playing:
            await player.resign()
        await player.wait_for_results()
    with refused("already_played"):
        await ann.play_daily("klondike-1")
    with refused("sealed"):
        await ann.download_record(ann.room.code)

    visitor = await connect()
    pages = visitor.leaderboard_pages("daily", "klondike-1", limit=2)
    assert [[row.player.name for row in page.rows] async for page in pages] == [["Ann", "Bob"], ["Cat"]]
    today = await ann.dailies()
    assert next(daily.rank for daily in today.games if daily.game == "klondike-1") == 1
    assert (await ann.calendar("klondike-1")).streak.current == 1
    assert (await visitor.profile(ann.player.id)).games[0].won == 1
    assert [row.kind for row in (await ann.history()).rows] == ["daily"]

    await lite.advance(24 * 3600)
    assert len((await visitor.replay_daily("klondike-1", today.day)).runners) == 3
    assert (await ann.practise_daily("klondike-1", today.day)).kind == "practice"


async def test_a_watched_leaderboard_keeps_coming_after_a_reconnection(lite, relay, connect):
    await lite.stock()
    ann, visitor = await connect("Ann"), await connect(url=relay.url)
    async with aclosing(visitor.watch_leaderboard("daily", "klondike-1")) as pages:
        assert (await anext(pages)).rows == []
        relay.cut()
        assert (await anext(pages)).rows == []
        await ann.play_daily("klondike-1")
        await ann.resign()
        await lite.advance(5)
        assert [row.player.name for row in (await anext(pages)).rows] == ["Ann"]


async def test_an_account_from_registering_to_deleting(relay, connect):
    ann, laptop = await connect("Ann"), await connect(url=relay.url)
    assert (await ann.set_password(PASSWORD)).registered
    await ann.rename("Annie")
    with refused("wrong_password"):
        await laptop.sign_in("Annie", "a guess")
    assert await laptop.sign_in("annie", PASSWORD) == ann.player
    assert [page.account["player"]["name"] async for page in laptop.export_data()] == ["Annie"]

    await laptop.create_room("klondike-1")
    events = laptop.events()
    relay.lose_answers()
    await ann.sign_out(everywhere=True)
    relay.cut()
    await next_event(events, Online)
    assert (ann.player, laptop.player, laptop.token, laptop.in_room) == (None, None, None, False)

    await laptop.sign_in("Annie", PASSWORD)
    with refused("wrong_password"):
        await laptop.delete_account("a guess")
    await laptop.delete_account(PASSWORD)
    assert not (await laptop.hello("Annie")).registered


async def test_open_rooms(connect):
    ann = await connect("Ann")
    room = await ann.create_room("klondike-1")
    assert [(each.code, each.phase) for each in await ann.open_rooms()] == [(room.code, "lobby")]


async def test_groups(lite, connect):
    ann = await connect("Ann")
    group = await ann.create_group("Tuesdays")
    bob = await connect("Bob", ann.link(f"g/{group.invite}"))
    assert (await bob.peek_group()).name == "Tuesdays"
    assert (await bob.join_group()).size == (await ann.group(group.id)).size == 2
    async with aclosing(bob.watch_leaderboard("wins", "klondike-1", group=group.id)) as pages:
        assert (await anext(pages)).group == group.id
        await ann.remove_member(group.id, bob.player.id)
        await lite.advance(1)
        with refused("not_found"):
            await anext(pages)
    await ann.renew_invite(group.id)
    with refused("not_found"):
        await bob.join_group()
    assert [row.name for row in await ann.groups()] == ["Tuesdays"]
    assert await ann.leave_group(group.id) == []


async def test_replay_review_ghost_and_record(lite, connect):
    ann, bob, cat = await connect("Ann"), await connect("Bob"), await connect("Cat")
    code = await race(ann, bob, game="sir-tommy", deck=RISING)
    await asyncio.gather(ann.play(*["w>f"] * 52), bob.play("w>f w>f"))
    await bob.resign()
    assert [runner.cards for runner in (await cat.replay(code)).runners] == [52, 2]
    assert len((await cat.run(code, bob.player.id)).frames) == 2
    assert [json.loads(line)["won"] for line in (await cat.download_record(code.lower())).splitlines()] == [True, False]
    with refused("no_such_room"):
        await cat.download_record("BCD234")

    progress = []
    assert (await bob.review(code, progress=progress.append)).finding == "winnable_to_end"
    assert progress[0] < progress[-1] == 1
    await bob.play_on(code, 1)
    assert (await bob.wait_for_cards()).cards == 1

    await cat.race_ghost(code, ann.player.id)
    await lite.advance(5)
    await cat.wait_for_cards()
    await cat.resign()
    await cat.wait_for_results()
    assert [row.challenger.player.name for row in (await ann.challenges()).rows] == ["Cat"]
