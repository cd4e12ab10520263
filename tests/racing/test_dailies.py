import asyncio
from datetime import timedelta

from tests.support.site import START, Site


async def test_a_daily_is_one_attempt_that_resumes_and_then_is_spent(site):
    ann = await site.guest()
    await ann.ask("play_daily", game="sir-tommy")
    room = ann.room
    assert (room["kind"], room["ranked"], room["proven"], room["day"]) == ("daily", True, True, str(START.date()))
    assert room["ends_at"] - room["starts_at"] == 30 * 60_000
    await ann.play("w")
    await site.restart()
    await site.advance(60)
    ann = await site.guest(token=ann.token)
    await ann.ask("play_daily", game="sir-tommy")
    assert (ann.room["code"], ann.room["ends_at"], ann.board["seq"]) == (room["code"], room["ends_at"], 1)
    await ann.ask("resign")
    assert (await ann.refusal("play_daily", game="sir-tommy"))["code"] == "already_played"


async def test_an_attempt_that_crosses_midnight_belongs_to_the_day_it_began(site):
    ann = await site.guest()
    site.clock.set(START + timedelta(hours=11, minutes=50))
    await ann.ask("play_daily", game="strategy")
    first = ann.room
    assert not first["proven"]
    await site.advance(15 * 60)
    await ann.ask("play_daily", game="strategy")
    assert (ann.room["code"], ann.room["day"]) == (first["code"], "2027-03-10")
    await ann.ask("resign")
    await ann.ask("play_daily", game="strategy")
    assert ann.room["day"] == "2027-03-11" and ann.room["commitment"] != first["commitment"]


async def test_two_processes_that_make_the_daily_at_once_deal_the_same_one(database_url):
    async with Site(database_url, nodes=2) as site:
        players = await site.guests("Ann", "Bob", "Cat", "Dan")
        await asyncio.gather(*(player.ask("play_daily", game="strategy") for player in players))
        assert len({player.room["commitment"] for player in players}) == 1
        assert len({player.room["code"] for player in players}) == 4


async def test_two_tabs_that_begin_at_once_get_one_attempt(database_url):
    async with Site(database_url, nodes=2) as site:
        first = await site.guest()
        second = await site.guest(token=first.token, node=1)
        await asyncio.gather(*(tab.ask("play_daily", game="strategy") for tab in (first, second)))
        assert first.room["code"] == second.room["code"]


async def test_no_attempt_begins_on_another_day_than_the_one_that_was_meant(site):
    ann, meant = await site.guest(), {"game": "strategy", "day": str(START.date())}
    site.clock.set(START + timedelta(hours=11, minutes=50))
    await ann.ask("play_daily", **meant)
    await site.advance(15 * 60)
    await ann.ask("play_daily", **meant)
    await ann.ask("resign")
    assert (await ann.refusal("play_daily", **meant))["code"] == "wrong_phase"
    assert {daily["status"] for daily in (await ann.ask("dailies"))["games"]} == {"new"}
