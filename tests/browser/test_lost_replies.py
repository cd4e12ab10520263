"""When a reply is lost, a page finds out what happened or says that it does not know."""

import pytest
from playwright.async_api import expect

from tests.browser.line import Line
from tests.browser.pages import become, button, confirm, finished_race, give_name, link, sees
from tests.browser.table import Player

PASSWORD = "three of clubs"


@pytest.fixture
async def line(page):
    return await Line.of(page)


async def test_a_group_is_made_once_and_its_members_are_managed(lite, page, line):
    ann, bea = await lite.guests("Ann", "Bea")
    await become(lite, page, ann, "groups")
    await page.get_by_label("Group name").fill("Family")
    line.lose_reply_to("create_group")
    await button(page, "Create the group").click()
    await sees(page, "Family")
    assert (line.count("create_group"), len((await ann.ask("groups"))["groups"])) == (2, 1)

    await bea.ask("join_group", invite=await page.get_by_label("Invitation link").input_value())
    line.lose_reply_to("remove_member")
    await button(page, "Remove").click()
    await confirm(page, "Remove")
    await sees(page, "1 member")
    line.lose_reply_to("leave_group")
    await button(page, "Leave the group").click()
    await confirm(page, "Leave")
    await sees(page, "Your groups")
    await expect(page.locator(".floating p")).to_have_count(0)


async def test_a_password_is_set_and_changed_and_the_account_deleted(lite, page, line):
    await become(lite, page, await lite.guest("Ann"), "account")
    await page.get_by_label("New password").fill(PASSWORD)
    line.lose_reply_to("set_password")
    await button(page, "Set password").click()
    await expect(page.get_by_text("Your name is registered.")).to_be_visible()

    await page.get_by_label("Current password").fill(PASSWORD)
    await page.get_by_label("New password").fill("four of clubs")
    line.lose_reply_to("set_password")
    await button(page, "Change password").click()
    await expect(page.get_by_text("Your password is changed.")).to_be_visible()

    await button(page, "Delete my account").click()
    await page.get_by_role("dialog").get_by_label("Password").fill("four of clubs")
    line.lose_reply_to("delete_account")
    await confirm(page, "Delete for good")
    await expect(page.get_by_text("Your account is deleted.")).to_be_visible()


async def test_a_new_name_is_given(lite, page, line):
    await page.goto(lite.url)
    await button(page, "Race a friend").click()
    line.lose_reply_to("hello")
    await give_name(page, "Ann")
    await sees(page, "Players 1 of 32")


async def test_what_cannot_be_repeated_may_have_happened_and_the_page_then_shows_it(lite, page, line):
    await become(lite, page, await lite.guest())
    line.lose_reply_to("create_room")
    await button(page, "Race a friend").click()
    await expect(page.get_by_text("may have happened")).to_be_visible()
    await expect(link(page, "Back to your room")).to_have_count(1)


async def test_a_change_that_cannot_be_checked_is_not_called_a_failure(lite, page, line):
    await become(lite, page, await lite.guest("Ann"), "account")
    await page.get_by_label("Your name").fill("Annie")
    line.lose_reply_to("rename", stay_down=True)
    await button(page, "Rename").click()
    await expect(page.get_by_text("may have happened")).to_be_visible()


async def test_a_daily_whose_clock_has_started_is_opened(lite, page, line):
    await lite.stock()
    await become(lite, page, await lite.guest())
    line.lose_reply_to("play_daily")
    await button(page, "Play the daily").click()
    await Player(page).ready()


async def test_a_seat_in_the_rematch_is_found_again(lite, page, line):
    ann, bea = await lite.guests("Ann", "Bea")
    await become(lite, page, ann, f"r/{await finished_race(ann, bea, seed='friday')}")
    line.lose_reply_to("rematch")
    await button(page, "Rematch").click()
    await button(page, "Join the rematch").click()
    await sees(page, "Race 2 in room")
