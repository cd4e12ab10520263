"""A room and its rematches feel like one room."""

import pytest

from tests.support.deals import RISING
from tests.support.site import Site
from tests.support.wire import gather_room, start_race


@pytest.fixture(params=["one process", "two"])
async def site(request, sqlite_url):
    if request.param == "one process":
        running = Site(sqlite_url)
    else:
        postgres, redis = map(request.getfixturevalue, ("postgres", "redis"))
        running = Site(postgres.new_database(), nodes=2, redis_url=redis.new_bus())
    async with running:
        yield running


def company(series):
    return {each["name"]: each["status"] for each in series["people"]}


def tally(room):
    return {each["player"]["name"]: each["firsts"] for each in room["tally"]}


async def finish(*players):
    for player in players:
        await player.ask("resign")
    for player in players:
        await player.until_room(phase="finished")


async def test_the_first_to_ask_for_a_rematch_keeps_the_host_the_chat_and_the_company(site):
    ann, bob, cat = await site.guests("Ann", "Bob", "Cat")
    code = await start_race(ann, bob, deal="random")
    await cat.ask("join_room", code=code)
    await ann.ask("chat", text="good luck")
    await finish(ann, bob)
    bob.heard.clear()
    await bob.ask("rematch")
    assert (bob.room["round"], bob.room["host"], bob.room["players"][0]["ready"]) == (2, ann.id, True)
    await bob.until("chat", text="good luck")
    everyone = {"Bob": "seated", "Ann": "behind", "Cat": "behind"}
    for player in ann, bob, cat:
        series = await player.until("series", lambda series: company(series) == everyone)
        assert (series["code"], series["phase"], series["host"]["name"]) == (bob.room["code"], "lobby", "Ann")

    await bob.ask("chat", text="again?")
    await ann.until("chat", text="again?")
    await ann.ask("chat", text="you two play")
    await bob.until("chat", text="you two play")
    await ann.ask("rematch", spectate=True)
    await cat.ask("rematch")
    await bob.until("series", lambda series: company(series) == {"Bob": "seated", "Cat": "seated", "Ann": "watching"})
    await ann.ask("start")
    for player in bob, cat:
        await player.until("board", code=ann.room["code"])
    assert ann.board["code"] == code


async def test_those_who_are_still_on_the_results_hear_that_the_next_race_has_begun(site):
    ann, bob = await site.guests("Ann", "Bob")
    await start_race(ann, bob, deal="random")
    await finish(ann, bob)
    await ann.ask("rematch")
    await ann.ask("start")
    await site.until(bob, "series", step=0, code=ann.room["code"], phase="racing", round=2)
    assert bob.room["rematch"] == ann.room["code"]


async def test_a_latecomer_reads_what_was_said_wherever_they_arrive(site):
    ann, bob = await site.guests("Ann", "Bob")
    code = await gather_room(ann)
    await ann.ask("chat", text="first")
    await ann.ask("chat", text="second")
    await bob.ask("join_room", code=code)
    await bob.until("chat", text="second")
    await ann.catch_up()
    for player in ann, bob:
        assert [each["text"] for each in player.heard if each["type"] == "chat"] == ["first", "second"]


async def test_freeing_a_seat_bars_nobody_and_removing_bars_from_every_room(site):
    ann, bob, cat = await site.guests("Ann", "Bob", "Cat")
    first = await start_race(ann, bob, cat, deal="random")
    await finish(ann, bob, cat)
    for player in ann, cat:
        await player.ask("rematch")
    await ann.ask("remove_player", player=cat.id, bar=False)
    await cat.until("series", lambda series: company(series).get("Cat") == "watching")
    await cat.ask("join_room", code=first)
    assert [seat["name"] for seat in cat.room["players"]] == ["Ann", "Cat"]

    await ann.ask("remove_player", player=bob.id)
    await bob.expect("error", code="removed")
    for follow in True, False:
        assert (await bob.refusal("join_room", code=first, follow=follow))["code"] == "removed"


async def test_a_series_point_takes_a_rival_and_a_card(lite):
    ann, bob = await lite.guests("Ann", "Bob")

    async def rematch(*players):
        for player in players:
            await player.ask("rematch")
        await ann.ask("set_options", deck=RISING)
        await ann.ask("start")
        for player in players:
            await player.until("board", code=ann.room["code"])

    await start_race(ann, bob, game="sir-tommy", deck=RISING)
    await finish(ann, bob)
    await rematch(ann)
    await ann.play("w>f")
    await finish(ann)
    assert tally(ann.room) == {"Ann": 0, "Bob": 0}
    await rematch(ann, bob)
    await bob.play("w>f")
    await finish(ann, bob)
    assert tally(ann.room) == {"Ann": 0, "Bob": 1}


async def test_aces_that_start_up_earn_no_series_point(lite):
    ann, bob = await lite.guests("Ann", "Bob")
    await start_race(ann, bob, game="auld-lang-syne", deal="random")
    await finish(ann, bob)
    await ann.ask("rematch")
    assert tally(ann.room) == {"Ann": 0, "Bob": 0}


async def test_a_rename_reaches_the_room(site):
    ann, bob = await site.guests("Ann", "Bob")
    await gather_room(ann, bob)
    await (await site.guest(token=bob.token)).ask("rename", name="Robert")
    await site.until(ann, "room", lambda room: room["players"][-1]["name"] == "Robert", step=0)


async def test_a_crowd_of_watchers_is_counted_rather_than_listed(lite):
    host, *crowd = await lite.guests(*(f"Guest {number}" for number in range(36)))
    code = await gather_room(host)
    for watcher in crowd:
        await watcher.ask("join_room", code=code, spectate=True)
    assert len((await host.until("series", unlisted=3))["people"]) == 33
