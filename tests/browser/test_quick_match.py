"""Waiting for strangers."""

import asyncio

import pytest
from playwright.async_api import expect

from samedeal.racing.deals.pool import DealPool
from tests.browser.pages import (
    become,
    button,
    give_name,
    lane,
    link,
    next_step,
    resign,
    room_code,
    says,
    sees,
    sit_through_countdown,
    while_time_passes,
)


async def test_two_strangers_are_seated_and_back_does_not_queue_again(lite, page):
    await lite.stock()
    await page.goto(lite.url)
    await button(page, "Find a match").click()
    await give_name(page, "Ann")
    await sees(page, "Finding a match")
    bea = await lite.guest("Bea")
    await bea.ask("quick_match", game="klondike-1")
    await lite.advance(10)
    await sit_through_countdown(lite, page, seconds=5)
    assert await room_code(page) == (await bea.until_room(ranked=True))["code"]
    await page.go_back()
    await sees(page, "Patience, at speed")


async def test_a_bot_is_offered_only_while_nobody_else_waits(lite, page):
    await lite.stock("sir-tommy")
    ann, bea = await lite.guests("Ann", "Bea")
    await become(lite, page, ann, "match/sir-tommy")
    await link(page, "Stop looking").click()
    await page.go_back()
    await link(page, "Find a match").click()  # going back does not queue by itself
    await sees(page, "Finding a match")
    await expect(button(page, "Race a bot instead")).to_be_hidden()
    await while_time_passes(lite, button(page, "Race a bot instead"))
    await bea.ask("quick_match", game="sir-tommy")
    await expect(page.get_by_text("2 players are here")).to_be_visible()
    assert await page.get_by_text("Nobody").count() == 0
    await bea.ask("leave_room")
    await button(page, "Race a bot instead").click()
    await expect(page.locator(".countdown")).to_contain_text("Unranked")
    await expect(lane(page, "bot").locator(".badge")).to_have_text("bot")


async def test_stop_looking_leaves_the_queue(lite, page):
    ann, bea = await lite.guests("Ann", "Bea")
    await bea.ask("quick_match", game="klondike-1")
    await become(lite, page, ann, "match/klondike-1")
    await bea.expect("matching", waiting=2)
    await link(page, "Stop looking").click()
    await bea.expect("matching", waiting=1)


async def second_tab(page):
    other = await page.context.new_page()
    await other.goto(page.url)
    await sees(other, "Finding a match")
    return other


@pytest.fixture
async def waiting(lite, page):
    await become(lite, page, await lite.guest("Ann"), "match/klondike-1")
    await sees(page, "Finding a match")


async def rival_comes(lite):
    bea = await lite.guest("Bea")
    await bea.ask("quick_match", game="klondike-1")
    await lite.until(bea, "room", step=1)
    return bea


async def test_a_second_tab_that_queues_and_closes_changes_nothing(lite, page, waiting):
    await lite.stock()
    await (await second_tab(page)).close()
    await rival_comes(lite)
    await sit_through_countdown(lite, page, seconds=5)


async def test_of_two_waiting_tabs_one_plays_and_the_other_says_so(lite, page, waiting):
    await lite.stock()
    tabs = page, await second_tab(page)
    await rival_comes(lite)
    told = {asyncio.create_task(sees(tab, "Playing somewhere else")): tab for tab in tabs}
    (_,), (playing,) = await asyncio.wait(told, return_when=asyncio.FIRST_COMPLETED)
    playing.cancel()
    await sit_through_countdown(lite, told[playing], seconds=5)


async def test_the_wait_goes_on_after_a_restart(lite, page, waiting):
    await lite.stock()
    await lite.__aexit__()
    await expect(page.get_by_text("The search goes on once the connection is back.")).to_be_visible()
    await lite.__aenter__()
    await expect(page.get_by_text("Looking for players…")).to_be_visible()
    await rival_comes(lite)
    await sit_through_countdown(lite, page, seconds=5)


@pytest.fixture
async def found(lite, page, waiting, monkeypatch):
    """The page is at "Match found", and no deal comes until this event is set."""
    dealt, find = asyncio.Event(), DealPool.find

    async def find_later(*arguments):
        await dealt.wait()
        return await find(*arguments)

    monkeypatch.setattr(DealPool, "find", find_later)
    bea = await rival_comes(lite)
    await sees(page, "Match found")
    yield dealt, bea
    dealt.set()


async def test_a_match_that_was_found_starts_after_a_restart(lite, page, found):
    dealt, _ = found
    await lite.__aexit__()
    await expect(page.get_by_text("Reconnecting…")).to_be_visible()
    await lite.__aenter__()
    await expect(page.get_by_text("Reconnecting…")).to_be_hidden()
    dealt.set()
    await lite.advance(10)
    await sit_through_countdown(lite, page, seconds=5)


async def test_a_rival_who_cancels_at_match_found_leaves_an_unranked_race_and_an_offer(lite, page, found):
    dealt, bea = found
    await bea.ask("leave_room")
    dealt.set()
    await sit_through_countdown(lite, page, seconds=5)
    await expect(page.get_by_text("Your rival has not come.")).to_be_visible()
    await button(page, "Play on").click()
    await resign(page)
    await says(next_step(page), "Your rival never came, so the race was unranked.")
    await button(page, "Find another match").click()
    await sees(page, "Finding a match")


async def test_another_match_can_be_found_from_the_table_of_one_without_a_rival(lite, page, found):
    dealt, bea = found
    code = bea.room["code"]
    await bea.close()
    dealt.set()
    await sit_through_countdown(lite, page, seconds=5)
    await lite.advance(3)
    await button(page, "Find another match").click()
    await sees(page, "Finding a match")
    late = await lite.guest(token=bea.token)
    await late.ask("join_room", code=code)
    assert (late.room["phase"], late.room["ranked"]) == ("finished", False)


async def test_cancelling_at_match_found_costs_nothing(lite, page, found):
    dealt, bea = found
    await button(page, "Cancel").click()
    await sees(page, "Patience, at speed")
    dealt.set()
    await lite.until(bea, "board")
    await bea.ask("resign")
    assert len((await bea.until_room(phase="finished"))["standings"]) == 1
