"""Dailies, leaderboards, profiles, accounts and groups."""

import json

from playwright.async_api import expect

from tests.browser.pages import (
    become,
    button,
    confirm,
    give_name,
    link,
    play_daily,
    ranked_race,
    sees,
    skip_ahead,
)
from tests.browser.table import Keys, Player

DAY = 86_400
PASSWORD = "three of clubs"


async def test_the_daily_is_played_found_on_the_board_and_opened_the_next_day(lite, new_page):
    line = await lite.stock("sir-tommy")
    page = await new_page(reduced_motion="reduce", permissions=["clipboard-read", "clipboard-write"])
    await page.goto(lite.url)
    await page.get_by_label("Game").select_option("sir-tommy")
    await button(page, "Play the daily").click()
    await give_name(page, "Ann")
    await Player(page).ready()
    await lite.advance(95)
    await Keys(page).play(line)
    await sees(page, "You won")
    await sees(page, "Sealed for now")
    await expect(link(page, "Replay")).to_have_count(0)
    await button(page, "Copy my result").click()
    await expect(page.get_by_text("Copied.")).to_be_visible()
    assert "1:35" in await page.evaluate("navigator.clipboard.readText()")

    await link(page, "See the leaderboard").click()
    await expect(page.locator("tr.mine td")).to_have_text(["1", "Ann #1 you", "Won in 1:35.0"])
    await play_daily(lite, await lite.guest("Bea"), line, game="sir-tommy", seconds=0.1)
    while await page.locator("tr.mine .medal").inner_text() != "2":
        await lite.advance(1)

    await link(page, "Samedeal").click()
    await link(page, "See the daily").click()
    await sees(page, "Today")
    await expect(page.locator(".day.won")).to_have_text("10 March 2027, won in 1:35")
    await skip_ahead(lite, page, DAY)
    await expect(button(page, "Play today’s")).to_be_visible()
    await button(page, "10 March 2027").click()
    await link(page, "Watch the best runs").click()
    await expect(page.get_by_label("The first player")).to_contain_text("Bea")
    await page.go_back()
    await button(page, "10 March 2027").click()
    await button(page, "Practise this deal").click()
    await Player(page).ready()
    await expect(page.locator(".about")).to_contain_text("Unranked")


async def test_a_long_board_has_pages_and_my_neighbours(lite, page):
    line = await lite.stock()
    guests = await lite.guests(*(f"Player {number}" for number in range(1, 41)))
    for number, guest in enumerate(guests, 1):
        await play_daily(lite, guest, line[:30], seconds=number / 100)
    await become(lite, page, guests[-1], "leaderboard")
    ranks = page.locator(".medal")
    await expect(ranks).to_have_text([str(rank) for rank in range(1, 26)])
    await link(page, "Next page").click()
    await expect(ranks).to_have_text([str(rank) for rank in range(26, 41)])
    await page.go_back()
    await expect(ranks.first).to_have_text("1")
    await page.get_by_label("Around me").check()
    await expect(page.locator(".mine .medal")).to_have_text("40")
    await page.get_by_label("Day", exact=True).fill("2027-03-09")
    await expect(page.get_by_text("not on this board")).to_be_visible()


async def test_a_profile_shows_figures_head_to_head_and_history(lite, page):
    ann, bea = await lite.guests("Ann", "Bea")
    for skip, (winner, loser) in enumerate([(ann, bea), (bea, ann), (ann, bea)]):
        await ranked_race(lite, winner, loser, skip=skip)
    await become(lite, page, ann, "leaderboard?board=fastest")
    await button(page, "Bea").click()
    await link(page, "Profile").click()
    await expect(page.locator(".figures").first.locator("dd")).to_have_text(["2", "1", "0"])
    await expect(page.locator(".figures").last).to_contain_text("33% 1 of 3")
    await expect(page.get_by_role("img", name="The rating went from")).to_be_visible()
    await expect(page.locator("tbody td:last-child .aside")).to_have_text(["2nd of 2", "1st of 2", "2nd of 2"])
    await link(page, "Klondike, draw one").first.click()
    await link(page, "Race this run").first.click()
    await sees(page, "Your ghost")


async def sign_in(page, name, password):
    await page.get_by_label("Name").fill(name)
    await page.get_by_label("Password").fill(password)
    await page.keyboard.press("Enter")


async def test_an_account_is_registered_used_elsewhere_exported_and_deleted(lite, new_page):
    laptop, phone = await new_page(), await new_page()
    await become(lite, laptop, await lite.guest("Ann"), "account")
    await laptop.get_by_label("Your name").fill("Annie")
    await button(laptop, "Rename").click()
    await expect(laptop.locator(".heading")).to_contain_text("Annie")
    await laptop.get_by_label("New password").fill(PASSWORD)
    await button(laptop, "Set password").click()
    await expect(laptop.locator(".heading")).to_contain_text("Signed in as Annie")

    await phone.goto(f"{lite.url}/account")
    await sign_in(phone, "annie", "four of clubs")
    await expect(phone.get_by_role("alert")).to_contain_text("password")
    await sign_in(phone, "annie", PASSWORD)
    await link(phone, "Annie").click()
    await link(phone, "Account").click()
    async with phone.expect_download() as download:
        await button(phone, "Export my data").click()
    assert json.loads((await (await download.value).path()).read_text())["account"]["player"]["name"] == "Annie"

    await button(phone, "Sign out everywhere").click()
    await confirm(phone, "Sign out")
    for page in laptop, phone:
        await sees(page, "Sign in")
    await sign_in(laptop, "Annie", PASSWORD)
    await expect(link(laptop, "Annie")).to_be_visible()
    await laptop.goto(f"{lite.url}/account")
    await button(laptop, "Delete my account").click()
    await laptop.get_by_role("dialog").get_by_label("Password").fill(PASSWORD)
    await confirm(laptop, "Delete for good")
    await sees(laptop, "Patience, at speed")
    await expect(link(laptop, "Sign in")).to_be_visible()
    await sign_in(phone, "Annie", PASSWORD)
    await expect(phone.get_by_role("alert")).to_contain_text("No account")


async def test_a_group_is_joined_by_link_and_has_its_own_boards(lite, new_page):
    ann, outsider = await lite.guests("Ann", "Outsider")
    line = await lite.stock()
    for guest in ann, outsider:
        await play_daily(lite, guest, line[:30])
    owner, friend = await new_page(), await new_page()
    await become(lite, owner, ann, "groups")
    await owner.get_by_label("Group name").fill("<b>Fridays</b>")
    await button(owner, "Create the group").click()
    await sees(owner, "<b>Fridays</b>")
    invitation = await owner.get_by_label("Invitation link").input_value()
    await friend.goto(invitation)
    await give_name(friend, "Bea")
    await sees(friend, "2 members")
    await link(friend, "Our leaderboards").click()
    await expect(friend.locator("tbody bdi")).to_have_text(["Ann"])
    await friend.get_by_label("Among").select_option("Everyone")
    await expect(friend.locator("tbody bdi")).to_have_text(["Ann", "Outsider"])

    await button(owner, "Remove").click()
    await confirm(owner, "Remove")
    await sees(owner, "1 member")
    await button(owner, "Renew the link").click()
    await confirm(owner, "Renew")
    await expect(owner.get_by_label("Invitation link")).not_to_have_value(invitation)
    await friend.goto(invitation)
    await sees(friend, "This invitation does not work")
