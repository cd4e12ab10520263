"""The menu on a name, and chat between strangers, on a phone."""

from playwright.async_api import expect

from tests.browser.pages import become, button, confirm, link, ranked_race, says, sees
from tests.racing.test_civility import meet
from tests.support.site import Site
from tests.support.wire import gather_room

PHONE = {"viewport": {"width": 390, "height": 844}}


async def check_accessible(page, axe):
    await page.evaluate(axe)
    assert await page.evaluate("axe.run().then(({violations}) => violations.map(({id}) => id))") == []


async def test_strangers_go_from_phrases_to_free_chat_and_one_mutes_the_other(lite, new_page, axe):
    ann, bob = await lite.guests("Ann", "Bob")
    code = await meet(lite, ann, bob)
    for each in ann, bob:
        await each.ask("resign")
    await lite.hang_up(ann)
    page = await new_page(**PHONE)
    await become(lite, page, ann, f"r/{code}")
    chat, typing = page.locator(".chat"), page.get_by_label("Message", exact=True)
    await button(chat, "Well played").click()
    await bob.until("chat", text="Well played")
    await expect(typing).to_be_hidden()

    await bob.ask("agree_to_chat")
    await says(chat, "Bob is open to free chat")
    await button(chat, "Chat freely").click()
    await typing.fill("Where did it go wrong?")
    await typing.press("Enter")
    await bob.until("chat", text="Where did it go wrong?")
    await bob.ask("chat", text='https://spam.example www.spam.example <a href="/">here</a> me@spam.example')
    await expect(chat).to_contain_text("https://spam.example")
    await expect(chat.locator("a")).to_have_count(0)
    await check_accessible(page, axe)

    await button(chat.locator(".log"), "Bob").click()
    await sees(page, "Bob")
    await check_accessible(page, axe)
    await button(page.get_by_role("dialog"), "Report").click()
    await expect(page.locator("dialog blockquote")).to_contain_text("https://spam.example")
    await confirm(page, "Send report")
    await says(page.locator(".floating"), "Your report is kept")
    await button(chat.locator(".log"), "Bob").click()
    await confirm(page, "Mute")
    await expect(chat).not_to_contain_text("spam.example")
    await button(chat, "Phrases only").click()
    await expect(typing).to_be_hidden()

    await page.goto(f"{lite.url}/account")
    await button(page, "Unmute").click()
    await says(page.locator("main"), "Nobody. To mute or block someone")


async def test_a_name_opens_the_menu_everywhere_and_no_chat_shows_where_it_is_off(sqlite_url, new_page):
    async with Site(sqlite_url, chat=False, fair_play=False) as site:
        ann, bob = await site.guests("Ann", "Bob")
        race = await ranked_race(site, ann, bob)
        group = await ann.ask("create_group", name="Club")
        await bob.ask("join_group", invite=group["invite"])
        lobby = await gather_room(bob, ann)
        await site.hang_up(ann)
        page = await new_page(**PHONE)
        await become(site, page, ann)
        menu = page.get_by_role("dialog")
        for path in f"r/{lobby}", f"r/{race}?result", f"groups/{group['id']}", "leaderboard?board=rating":
            await page.goto(f"{site.url}/{path}")
            await button(page, "Bob").first.click()
            await expect(button(menu, "Block")).to_be_visible()
            await says(menu, "about this result" if "result" in path else "about their name")
            await expect(page.locator(".chat:visible")).to_have_count(0)
        await expect(button(menu, "Mute")).to_have_count(0)
        await link(menu, "Profile").click()
        await page.locator("#name-menu").click()
        await confirm(page, "Block")
        await says(page.locator(".floating"), "is blocked")
        await page.locator("#name-menu").click()
        await expect(button(menu, "Unblock")).to_be_visible()
