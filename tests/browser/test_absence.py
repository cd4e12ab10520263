"""A race that begins without someone."""

import pytest
from playwright.async_api import expect

from tests.browser.pages import become, button, lane, link, resign, says, sees, while_time_passes
from tests.browser.table import Keys, Player
from tests.support.site import Site
from tests.support.wire import gather_room, start_race


@pytest.fixture
async def friends(lite):
    """Ann, in a race that would be ranked, and Bea, who closed her tab in its lobby."""
    ann, bea = await lite.guests("Ann", "Bea")
    await lite.stock()
    await gather_room(ann, bea)
    await bea.ask("leave_room", keep_seat=True)
    await ann.send("start")
    await ann.expect("board")
    await lite.advance(3)
    return ann, bea


async def test_an_absent_seat_has_no_place_on_the_track_until_its_player_comes(lite, page, friends):
    ann, bea = friends
    await become(lite, page, ann, f"r/{ann.room['code']}")
    await says(lane(page, "Bea"), "Absent")
    await expect(page.locator(".full .place")).to_have_text(["1st", "–"])
    await expect(page.locator(".about")).to_contain_text("Unranked")
    await bea.ask("join_room", code=ann.room["code"])
    await expect(page.locator(".full .place")).to_have_text(["1st", "1st"])
    await expect(page.locator(".about").get_by_text("Ranked", exact=True)).to_be_visible()


async def test_a_player_who_only_watches_the_race_that_began_without_them_is_not_rated(lite, page, friends):
    ann, bea = friends
    await become(lite, page, bea, f"r/{ann.room['code']}")
    await sees(page, "The race began without you")
    await page.reload()
    await button(page, "Only watch").click()
    await sees(page, "You are watching")
    await expect(button(page, "Sit down late")).to_be_visible()
    await ann.ask("resign")
    await sees(page, "Ann #1 played alone")
    assert [row["player"]["name"] for row in (await ann.until_room(phase="finished"))["standings"]] == ["Ann"]


async def test_a_player_sits_down_late_and_then_resumes_with_no_tap(lite, page, friends):
    ann, bea = friends
    await lite.advance(100)
    await become(lite, page, bea, f"r/{ann.room['code']}")
    await expect(page.get_by_role("timer")).to_contain_text("1:4")
    await button(page, "Sit down late").click()
    await Keys(page).play("d")
    await page.reload()
    assert await Player(page).ready() == 1
    other = await page.context.new_page()
    await other.goto(page.url)
    assert await Player(other).ready() == 1
    await ann.ask("resign")
    await resign(other)
    await expect(other.locator(".mine .rating")).to_be_visible()


async def test_a_player_gets_to_their_seat_when_no_more_may_watch(sqlite_url, page):
    async with Site(sqlite_url, rate_limits=True, spectators=1) as site:
        ann, bea = await site.guests("Ann", "Bea")
        code = await start_race(ann, seed="friday")
        await bea.ask("join_room", code=code)
        await ann.play("d")
        await become(site, page, ann, f"r/{code}")
        assert await Player(page).ready() == 1


@pytest.mark.parametrize(("seconds", "asked"), [(5, False), (300, True)])
async def test_someone_who_saw_the_countdown_is_asked_only_after_a_long_absence(lite, page, seconds, asked):
    ann, bea = await lite.guests("Ann", "Bea")
    await become(lite, page, bea, f"r/{await gather_room(ann, seed='friday', countdown=3)}")
    await sees(page, "Players 2 of 32")
    await ann.ask("start")
    await expect(page.locator(".countdown")).to_be_visible()
    await page.goto(f"{lite.url}/games")
    await sees(page, "Games and rules")
    await lite.until(ann, "board")
    assert ann.room["players"][1]["absent"]
    await lite.advance(seconds)
    await page.go_back()
    await (sees(page, "The race began without you") if asked else Player(page).ready())


async def test_a_line_that_dropped_in_the_lobby_comes_back_to_the_question(lite, page):
    lines, cut = [], False

    async def relay(browser):
        if cut:
            await browser.close()
        else:
            lines.extend([browser.connect_to_server(), browser])

    ann, bea = await lite.guests("Ann", "Bea")
    await page.route_web_socket("**/ws", relay)
    await become(lite, page, bea, f"r/{await gather_room(ann, seed='friday')}")
    await sees(page, "Players 2 of 32")
    cut = True
    for end in lines:
        await end.close()
    await ann.until_room(lambda room: [seat["online"] for seat in room["players"]] == [True, False])
    await ann.ask("start")
    cut = False
    await sees(page, "The race began without you")


@pytest.mark.parametrize("bots", [[], ["easy"]])
async def test_the_results_of_a_race_that_nobody_sat_down_to(lite, page, bots):
    ann, bea = await lite.guests("Ann", "Bea")
    code = await gather_room(ann, seed="friday", countdown=3, bots=bots)
    await become(lite, page, bea, f"r/{code}?watch")
    await sees(page, "Players")
    await ann.ask("start")
    await ann.until_room(phase="countdown")
    await ann.ask("leave_room")
    await while_time_passes(lite, page.get_by_role("heading", name="Nobody sat down to this race"), step=10)
    await expect(page.get_by_text("nobody was rated")).to_be_visible()
    await expect(link(page, "Replay")).to_have_count(0)
    await button(page, "Play the next race").click()
    await sees(page, "Race 2 in room")
