"""The SDK in a series: seats, hosts, chat, places, and the ways into and out of a room."""

import asyncio
from contextlib import aclosing
from datetime import timedelta

from samedeal.protocol.rooms import Matching, Room
from samedeal_client import Client, Online
from tests.client.helpers import eventually, next_event, race, refused
from tests.support.deals import RISING
from tests.support.site import START, Site


def statuses(client):
    return {person.name: person.status for person in client.series.people}


async def test_a_series_has_one_host_and_one_chat_with_each_line_once(connect):
    ann, bob, cat = await connect("Ann"), await connect("Bob"), await connect("Cat")
    await race(ann, bob, cat, seed="friday")
    lines = [f"line {number}" for number in range(40)]  # more than the server repeats
    for line in lines:
        await ann.say(line)
    for player in ann, bob, cat:
        await player.resign()
    await bob.wait_for_results()
    await bob.rematch()
    await ann.until(lambda: ann.series.round == 2)
    await cat.until(lambda: cat.series.round == 2)
    await cat.join_room(cat.series.code, spectate=True)
    await bob.say("again?")
    await ann.until(lambda: statuses(ann) == {"Ann": "behind", "Bob": "seated", "Cat": "watching"})
    await ann.rematch(spectate=True)
    await cat.ping()
    assert (ann.seat, bob.seat.ready, bob.series.host) == (None, True, ann.player)
    for player in ann, bob, cat:
        assert [said.text for said in player.chat] == [*lines, "again?"]

    await ann.create_room("klondike-1")
    assert (list(ann.chat), statuses(ann)) == ([], {"Ann": "seated"})
    await ann.leave_room()
    assert ann.series is None


async def test_a_freed_seat_makes_a_spectator_who_stays_one_until_they_sit_down(relay, connect):
    ann, bob = await connect("Ann"), await connect("Bob", relay.url)
    code = (await ann.create_room("klondike-1")).code
    await bob.join_room(code)
    await ann.remove_player(bob.player.id, bar=False)
    await bob.until(lambda: bob.seat is None)

    # The seat that he takes on his phone is not this client's to take back.
    phone = await connect(token=bob.token)
    await phone.join_room(code)
    await bob.until(lambda: len(bob.room.players) == 2)
    events = bob.events()
    relay.cut()
    await next_event(events, Online)
    await phone.ready()
    assert bob.seat is None
    await bob.join_room(code)
    assert bob.seat.ready


async def test_a_host_sits_out_keeps_hosting_and_bars_a_watcher_though_the_request_is_lost(lite, relay, connect):
    ann, bob, cat = await connect("Ann", relay.url), await connect("Bob"), await connect("Cat")
    code = (await ann.create_room("klondike-1")).code
    await bob.join_room(code)
    await cat.join_room(code, spectate=True)
    await ann.sit_out()
    assert (ann.seat, ann.room.host) == (None, ann.player.id)
    await bob.ready()
    await ann.until(lambda: ann.series.host_until)
    first = ann.series.host_until
    await lite.advance(2)
    await ann.keep_hosting()
    await ann.until(lambda: ann.series.host_until == first + 2000)

    relay.lose_requests()
    barring = asyncio.create_task(ann.remove_player(cat.player.id))
    await bob.ping()
    relay.cut()
    await barring
    with refused("removed"):
        await cat.join_room(code)


async def test_a_seat_is_kept_on_stepping_out_only_if_asked(connect):
    ann = await connect("Ann")
    code = (await ann.create_room("klondike-1")).code
    await ann.leave_room(keep_seat=True)
    assert (ann.in_room, [room.code for room in await ann.open_rooms()]) == (False, [code])
    await ann.join_room(code)
    await ann.leave_room()
    assert await ann.open_rooms() == []


async def test_ones_own_face_down_count_and_everyones_place_are_current(lite, connect):
    ann, bob = await connect("Ann"), await connect("Bob")
    await race(ann, bob, game="sir-tommy", deck=RISING)
    before = bob.seat.buried
    await bob.play("w>f w>f")
    assert bob.seat.buried == bob.table.buried == before - 2
    await lite.advance(1)
    for player in ann, bob:
        await player.ping()
        assert [seat.place for seat in player.room.players] == [2, 1]


async def test_cards_that_come_after_the_start_are_waited_for(lite, relay, connect):
    ann, bob = await connect("Ann"), await connect("Bob", relay.url)
    await bob.join_room((await ann.create_room("klondike-1", seed="friday", countdown=10)).code)
    await ann.start()
    events = bob.events()
    relay.lose_requests()
    await lite.advance(10)
    await next_event(events, Room, phase="racing")
    cards = asyncio.create_task(bob.wait_for_cards())
    await ann.wait_for_cards()
    assert not (bob.dealt or cards.done())
    relay.cut()
    assert await cards == ann.table


async def test_a_refused_quick_match_leaves_the_client_in_its_room(sqlite_url):
    async with Site(sqlite_url, rate_limits=True, rooms_per_player=1) as site, Client(site.url, "Ann") as ann:
        await race(ann, seed="friday")
        with refused("limit_reached"):
            await ann.quick_match("klondike-1")
        assert (await ann.play("d")).seq == 1


async def test_a_quick_match_from_a_lobby_and_a_second_client_that_loses_its_place(lite, connect):
    await lite.stock()
    ann, bob = await connect("Ann"), await connect("Bob")
    laptop, news = await connect(token=ann.token), []
    await ann.create_room("klondike-1")
    wishes = (ann, "klondike-1"), (bob, "klondike-1"), (laptop, "sir-tommy")
    events = laptop.events()
    waits = [asyncio.create_task(player.quick_match(game, waiting=news.append)) for player, game in wishes]
    await next_event(events, Matching)
    await eventually(lambda: len(news) >= 3 and not ann.in_room)
    await lite.advance(9)
    assert (await waits[0]).code == (await waits[1]).code
    with refused("seat_taken"):
        await asyncio.wait_for(waits[2], 30)


async def test_no_daily_is_begun_for_a_day_that_was_not_meant(lite, connect):
    await lite.stock()
    ann = await connect("Ann")
    async with aclosing(ann.watch_dailies()) as news:
        assert (await anext(news)).day == START.date()
        await lite.advance(24 * 3600)
        assert (await anext(news)).day == START.date() + timedelta(days=1)
    with refused("wrong_phase"):
        await ann.play_daily("klondike-1", day=START.date())
    await ann.play_daily("klondike-1", day=START.date() + timedelta(days=1))
    assert ann.table.seq == 0
