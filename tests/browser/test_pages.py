"""What the pages outside a room say, and where they lead."""

from playwright.async_api import expect

from samedeal.community import moderation
from tests.browser.pages import become, button, confirm, give_name, link, play_daily, room_code, sees
from tests.community.racing import beat
from tests.support.wire import gather_room

HOUR = 3600
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True}


async def test_the_remove_and_renew_dialogs_say_what_the_link_then_does(lite, page):
    ann, bea = await lite.guests("Ann", "Bea")
    group = await ann.ask("create_group", name="Family")
    await bea.ask("join_group", invite=group["invite"])
    await become(lite, page, ann, f"groups/{group['id']}")
    await button(page, "Remove").click()
    await expect(page.get_by_role("dialog")).to_contain_text("not be able to come back by the present link")
    await confirm(page, "Remove")
    await sees(page, "1 member")
    assert (await bea.refusal("join_group", invite=group["invite"]))["code"] == "not_allowed"
    await button(page, "Renew the link").click()
    await expect(page.get_by_role("dialog")).to_contain_text("anyone whom you removed can join by the new one")
    await confirm(page, "Renew")
    await expect(page.get_by_label("Invitation link")).not_to_have_value(f"{lite.url}/g/{group['invite']}")
    assert (await bea.ask("join_group", invite=await page.get_by_label("Invitation link").input_value()))["size"] == 2


async def test_an_invitation_names_its_group_and_a_dead_one_asks_for_no_name(lite, page):
    ann = await lite.guest()
    group = await ann.ask("create_group", name="The Friday table")
    await page.goto(f"{lite.url}/g/{group['invite']}")
    await sees(page, "You are invited to The Friday table")
    renewed = await ann.ask("renew_invite", group=group["id"])
    await sees(page, "This invitation does not work")
    await expect(page.get_by_label("Your name")).to_have_count(0)

    await link(page, "Groups").click()
    await page.get_by_label("Invitation link").fill(group["invite"])
    await button(page, "Join the group").click()
    await expect(page.get_by_text("leads to no group")).to_be_visible()
    await expect(page.get_by_label("Your name")).to_have_count(0)

    await page.goto(f"{lite.url}/g/{renewed['invite']}")
    await give_name(page, "Bea")
    await sees(page, "2 members")
    await page.goto(f"{lite.url}/g/{renewed['invite']}")
    await sees(page, "You are in The Friday table")


async def test_a_pasted_message_leads_to_its_room_or_its_group(lite, page):
    ann = await lite.guest()
    code, group = await gather_room(ann), await ann.ask("create_group", name="Family")

    async def paste(path):
        await page.goto(lite.url)
        await page.get_by_label("Room code").fill(f"Join me: {lite.url}/{path} now")
        await page.keyboard.press("Enter")

    await paste(f"r/{code}")
    assert await room_code(page) == code
    await paste(f"g/{group['invite']}")
    await sees(page, "You are invited to Family")


async def test_a_new_password_can_be_shown_and_deleting_says_what_stays(lite, page):
    await become(lite, page, await lite.guest(), "account")
    password = page.get_by_label("New password")
    await password.press_sequentially("three of")
    await expect(password).to_have_attribute("type", "password")
    await button(page, "Show").click()
    await page.keyboard.type(" clubs")
    await expect(password).to_have_attribute("type", "text")
    await expect(password).to_have_value("three of clubs")
    await button(page, "Hide").click()
    await expect(password).to_have_attribute("type", "password")
    await button(page, "Delete my account").click()
    await expect(page.get_by_role("dialog")).to_contain_text("raced as a ghost, stay under “Deleted player”")


async def test_around_me_shows_me_on_a_phone(lite, new_page):
    guests = await lite.guests(*(f"Player {number}" for number in range(25)))
    await beat(lite, *guests)
    page = await new_page(**PHONE)
    await become(lite, page, guests[-1], "leaderboard?board=rating")
    me = page.locator("tr.mine")
    await expect(me).not_to_be_in_viewport()
    await page.get_by_label("Around me").check()
    await expect(me).to_be_in_viewport(ratio=1)
    await me.get_by_role("link").click(trial=True)  # it is not under the tabs
    await page.goto(f"{lite.url}/leaderboard?board=rating&view=me")
    await expect(me).to_be_in_viewport(ratio=1)


async def test_the_day_field_keeps_its_cursor_through_a_pause_in_typing(lite, new_page):
    page = await new_page(locale="en-US")
    await page.goto(f"{lite.url}/leaderboard")
    day = page.get_by_label("Day", exact=True)
    await day.focus()
    await page.keyboard.type("02")
    await expect(page).to_have_url(f"{lite.url}/leaderboard?board=daily&players=people&game=klondike-1&day=2027-02-10")
    await expect(page.get_by_text("Nobody is on this board.")).to_be_visible()
    await page.keyboard.type("05")
    await expect(day).to_have_value("2027-02-05")
    await expect(page).to_have_url(f"{lite.url}/leaderboard?board=daily&players=people&game=klondike-1&day=2027-02-05")


async def test_the_wins_board_explains_ten_for_twelve(lite, page):
    ann, *friends = await lite.guests("Ann", *(f"Friend {number}" for number in range(12)))
    for friend in friends:
        await beat(lite, ann, friend)
    await page.goto(f"{lite.url}/leaderboard?board=wins")
    await expect(page.locator("tbody .figure")).to_have_text("10 wins")
    await expect(page.get_by_text("12 wins over 12 new friends show as 10")).to_be_visible()
    await page.get_by_label("Rating").check()
    await expect(page.get_by_text("Past 1700, a race lifts a rating")).to_be_visible()


async def test_a_daily_is_dated_by_its_day_and_a_time_without_a_win_says_what_it_is(lite, new_page):
    ann = await lite.guest()
    await lite.advance(11 * HOUR)
    await play_daily(lite, ann, (await lite.stock())[:60])
    page = await new_page(timezone_id="Pacific/Auckland")
    await become(lite, page, ann, f"p/{ann.id}")
    await expect(page.locator("tbody td").first).to_contain_text("Daily · 10 Mar 2027")
    await expect(page.get_by_text("Times and wins in a row count only")).to_be_visible()
    await link(page, "Leaders").click()
    await sees(page, "Leaderboards")
    await expect(page.locator("tbody .aside")).to_contain_text("last card up at")


async def test_deleted_and_banned_players_are_not_links(lite, page):
    ann, bea, cy = await lite.guests("Ann", "Bea", "Cy")
    code = await beat(lite, ann, bea, cy)
    await bea.send("delete_account")
    await bea.expect("error", code="signed_out")
    await lite.database.write(moderation.ban, "Cy")
    await become(lite, page, ann, f"r/{code}?result")
    await expect(page.locator("table.results bdi")).to_have_text(["Ann", "Deleted player", "Cy"])
    await expect(page.locator("table.results .name a")).to_have_text(["Ann"])


async def test_a_guest_who_signs_in_sees_the_other_account(lite, page):
    ann, bea = await lite.guests("Ann", "Bea")
    await bea.ask("set_password", password="three of clubs")
    await become(lite, page, ann, "account")
    await button(page, "Sign in").click()
    await page.get_by_role("dialog").get_by_label("Name").fill("Bea")
    await page.get_by_role("dialog").get_by_label("Password").fill("three of clubs")
    await confirm(page, "Sign in")
    await expect(page.locator(".heading")).to_contain_text("Signed in as Bea")
