"""A page that is left open goes on saying what is so."""

from playwright.async_api import expect

from tests.browser.line import Line
from tests.browser.pages import become, button, confirm, link, play_daily, sees
from tests.browser.table import Player
from tests.support.site import Site
from tests.support.wire import gather_room

DAY = 86_400
GAME = "klondike-1"


async def daily_status(guest):
    return next(daily["status"] for daily in (await guest.ask("dailies"))["games"] if daily["game"] == GAME)


async def test_a_group_follows_its_members_and_link_on_another_process(sqlite_url, new_page):
    async with Site(sqlite_url, nodes=2) as site:
        bea, ann, cy = await site.guests("Bea", "Ann", "Cy")
        page, listing = await new_page(), await new_page()
        await become(site, listing, bea, "groups")
        await expect(listing.get_by_text("You are in no group yet")).to_be_visible()
        await listing.get_by_label("Group name").fill("Half a na")
        group = await ann.ask("create_group", name="Family")
        await bea.ask("join_group", invite=group["invite"])
        await expect(link(listing, "Family")).to_be_visible()
        await expect(listing.get_by_label("Group name")).to_have_value("Half a na")

        await become(site, page, bea, f"groups/{group['id']}")
        await sees(page, "2 members")
        await cy.ask("join_group", invite=group["invite"])
        await ann.ask("rename", name="Annie")
        await expect(page.locator(".list bdi")).to_have_text(["Annie", "Bea", "Cy"])
        renewed = await ann.ask("renew_invite", group=group["id"])
        await expect(page.get_by_label("Invitation link")).to_have_value(f"{site.url}/g/{renewed['invite']}")
        await ann.ask("remove_member", group=group["id"], player=bea.id)
        await expect(page.get_by_text("You are not in that group")).to_be_visible()
        await expect(listing.get_by_text("You are in no group yet")).to_be_visible()


async def test_a_page_catches_up_after_its_line_was_down_and_goes_on_following(lite, page):
    ann, bea, cy = await lite.guests("Ann", "Bea", "Cy")
    group = await ann.ask("create_group", name="Family")
    line = await Line.of(page)
    await become(lite, page, ann, f"groups/{group['id']}")
    await sees(page, "1 member")
    await line.cut(stay_down=True)
    await bea.ask("join_group", invite=group["invite"])
    line.down = False
    await sees(page, "2 members")
    await cy.ask("join_group", invite=group["invite"])
    await sees(page, "3 members")


async def test_a_rename_on_another_device_shows_on_the_account_and_the_profile(lite, page):
    ann = await lite.guest("Ann")
    await become(lite, page, ann, "account")
    await sees(page, "Account")
    await ann.ask("rename", name="Annie")
    await expect(page.locator(".whoami")).to_have_text("Annie")
    await expect(page.get_by_label("Your name")).to_have_value("Annie")
    await link(page, "My profile").click()
    await sees(page, "Annie")
    await ann.ask("rename", name="Annabel")
    await sees(page, "Annabel")
    await expect(page).to_have_title("Annabel #1 · Samedeal")


async def test_the_day_of_a_board_moves_on_at_midnight(lite, page):
    await play_daily(lite, await lite.guest("Ann"), (await lite.stock())[:30])
    await page.goto(f"{lite.url}/leaderboard")
    await expect(button(page, "Ann")).to_be_visible()
    await lite.advance(DAY)
    await expect(page.get_by_text("Nobody is on this board yet")).to_be_visible()
    await expect(page.get_by_label("Day", exact=True)).to_have_value("2027-03-11")


async def test_the_way_back_follows_a_seat_from_the_lobby_to_the_end(lite, page):
    ann = await lite.guest()
    await become(lite, page, ann)
    await sees(page, "Patience, at speed")
    code = await gather_room(ann, seed="friday")
    await expect(link(page, "Back to your room")).to_have_attribute("href", f"r/{code}")
    await ann.ask("start")
    await expect(link(page, "Back to your race")).to_have_attribute("href", f"r/{code}")
    await ann.ask("resign")
    await expect(page.locator(".resume")).to_have_count(0)


async def test_a_home_page_left_open_overnight_updates_and_asks_before_starting_the_clock(lite, page):
    ann = await lite.guest()
    await play_daily(lite, ann, (await lite.stock())[:30])
    await become(lite, page, ann)
    await expect(link(page, "Played today")).to_be_visible()
    await lite.stock(skip=1)
    await lite.advance(DAY)
    await button(page, "Play the daily").click()
    await expect(page.get_by_role("dialog")).to_contain_text("the daily of 11 March 2027")
    assert await daily_status(ann) == "new"
    await confirm(page, "Start")
    await Player(page).ready()
    assert await daily_status(ann) == "playing"


async def test_played_today_starts_nothing_on_a_page_that_has_not_heard_of_midnight(lite, page):
    ann = await lite.guest()
    await play_daily(lite, ann, (await lite.stock())[:30])
    line = await Line.of(page)
    await become(lite, page, ann)
    await expect(page.get_by_text("Played today")).to_be_visible()
    line.deaf = True
    await lite.advance(DAY)
    await page.get_by_text("Played today").click()
    await expect(button(page, "Play today’s")).to_be_visible()
    assert line.count("play_daily") == 0


async def test_the_daily_is_only_a_link_until_its_status_is_known(lite, page):
    line = await Line.of(page)
    line.refuse("dailies")
    await become(lite, page, await lite.guest())
    await expect(link(page, "See the daily")).to_be_visible()
    await expect(button(page, "daily")).to_have_count(0)
    line.refuse(None)
    await expect(button(page, "Play the daily")).to_be_visible()


async def test_another_page_of_the_site_fetches_no_code(lite, page):
    await page.goto(lite.url)
    await sees(page, "Patience, at speed")
    await page.route("**/*.js", lambda route: route.abort())
    await link(page, "Leaders").click()
    await sees(page, "Leaderboards")


async def test_a_page_first_opened_with_no_line_opens_when_there_is_one(lite, page):
    ann = await lite.guest("Ann")
    line = await Line.of(page)
    line.down = True
    await page.clock.install()
    await become(lite, page, ann, "account")
    await expect(page.get_by_text("Reconnecting…")).to_be_visible()
    await page.clock.fast_forward(15_000)
    await sees(page, "No connection")
    line.down = False
    await expect(page.locator(".heading")).to_contain_text("Playing as the guest Ann")


async def test_a_page_opened_while_storage_is_down_opens_by_itself(lite, page):
    line = await Line.of(page)
    line.refuse("leaderboard")
    await page.goto(f"{lite.url}/leaderboard")
    await sees(page, "That did not work")
    line.refuse(None)
    await sees(page, "Leaderboards")


async def test_a_race_that_started_without_me_says_so(lite, page):
    bea, ann = await lite.guests("Bea", "Ann")
    await gather_room(bea, ann, seed="friday")
    await ann.ask("leave_room", keep_seat=True)
    await become(lite, page, ann)
    await expect(link(page, "Back to your room")).to_be_visible()
    await bea.ask("start")
    await link(page, "A race has started without you").click()
    await button(page, "Sit down late").click()
    await Player(page).ready()


async def test_a_tap_on_yesterdays_offer_starts_nothing(lite, page):
    ann = await lite.guest()
    line = await Line.of(page)
    await become(lite, page, ann)
    await expect(button(page, "Play the daily")).to_be_visible()
    line.deaf = True
    await lite.advance(DAY)
    await button(page, "Play the daily").click()
    await expect(page.get_by_text("That day is over, so nothing was started")).to_be_visible()
    assert await daily_status(ann) == "new"


async def test_resuming_yesterdays_attempt_never_begins_todays(lite, page):
    ann = await lite.guest()
    await lite.stock()
    await lite.advance(DAY / 2 - 60)
    await ann.ask("play_daily", game=GAME)
    await lite.advance(120)
    line = await Line.of(page)
    await become(lite, page, ann, f"daily/{GAME}")
    await expect(page.get_by_text("Yesterday’s attempt is under way")).to_be_visible()
    line.deaf = True
    await ann.ask("resign")
    await button(page, "Resume").click()
    await expect(page.get_by_text("nothing was started")).to_be_visible()
    assert await daily_status(ann) == "new"


async def test_sealed_things_are_no_links_and_open_by_themselves(lite, new_page):
    ann = await lite.guest()
    await play_daily(lite, ann, await lite.stock())
    profile, calendar, replay = pages = [await new_page() for _ in range(3)]
    paths = f"p/{ann.id}", f"daily/{GAME}", f"daily/{GAME}/2027-03-10"
    for page, path in zip(pages, paths, strict=True):
        await page.goto(f"{lite.url}/{path}")
    await expect(profile.get_by_role("img", name="sealed")).to_be_visible()
    await expect(profile.locator("a[href^=replay]")).to_have_count(0)
    await button(calendar, "10 March 2027").click()
    await expect(calendar.get_by_text("Practice and replays open when")).to_be_visible()
    await sees(replay, "Still sealed")

    await lite.advance(DAY)
    await expect(profile.locator("a[href^=replay]")).to_have_count(1)
    await expect(button(calendar, "Practise this deal")).to_be_visible()
    await sees(replay, "Replay")


async def test_resume_that_turns_into_play_asks_before_starting_the_clock(lite, page):
    ann = await lite.guest()
    await lite.advance(DAY / 2 - 60)
    await lite.stock()
    await ann.ask("play_daily", game=GAME)
    await lite.advance(120)
    await become(lite, page, ann)
    await expect(button(page, "Resume the daily")).to_be_visible()
    await ann.ask("resign")
    await button(page, "Play the daily").click()
    await confirm(page, "Not now")
    assert await daily_status(ann) == "new"


async def test_a_phone_that_wakes_on_a_dead_line_catches_up(lite, page):
    ann = await lite.guest()
    line = await Line.of(page)
    await become(lite, page, ann, "daily")
    await expect(page.get_by_text("Wednesday 10 March")).to_be_visible()
    line.die_silently()
    await lite.advance(DAY)
    await page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    await expect(page.get_by_text("Thursday 11 March")).to_be_visible()
