"""A private site, from its door to the cards."""

from pathlib import Path

from playwright.async_api import expect

from samedeal.community import moderation
from tests.browser.pages import button, give_name, resign, says, sees, sit_through_countdown
from tests.support.site import Site

NAME, CONTACT = "<i>Heron</i> & Friends", "Ask <b>Jo</b> at the bar"
PHONE = {"viewport": {"width": 320, "height": 568}}


async def test_from_the_door_by_an_invitation_link_to_the_cards_and_out_again(sqlite_url, new_page, axe):
    settings = {"site_key": "blue heron", "site_name": NAME, "contact": CONTACT, "public_url": "http://127.0.0.1/club"}
    async with Site(sqlite_url, **settings) as site:
        ann, bob, eve = await new_page(**PHONE), await new_page(**PHONE), await new_page(**PHONE)
        asked = []
        for page in ann, bob:
            page.on("request", lambda request: asked.append(request.url.partition("#")[0]))

        await ann.goto(f"{site.url}/club/leaderboard")
        await sees(ann, f"{NAME} is private")
        await expect(ann.locator(".brand")).to_have_text(NAME)
        await expect(ann.locator("footer")).to_contain_text(CONTACT)
        await expect(ann.get_by_role("navigation", name="Main")).to_be_hidden()
        assert await ann.evaluate("document.documentElement.scrollWidth") == 320
        await ann.evaluate(axe)
        assert (await ann.evaluate("axe.run()"))["violations"] == []
        await ann.get_by_label("Site key").fill("grey heron")
        await give_name(ann, "Ann")
        await says(ann.get_by_role("alert"), "That is not this site's key")
        await ann.get_by_label("Site key").fill("Blue heron ")
        await button(ann, "Come in").click()
        await expect(ann).to_have_title(f"Leaderboards · {NAME}")
        await expect(ann.get_by_role("navigation", name="Main")).to_be_visible()

        await site.stock()
        await ann.locator(".brand").click()
        await button(ann, "Race a friend").click()
        link = await ann.get_by_label("Invitation link").input_value()
        await expect(ann.locator("img.qr")).to_have_js_property("complete", True)
        await ann.locator("img.qr[src]").evaluate("image => image.decode()")
        address, _, site_pass = link.partition("#")

        await bob.goto(address)
        await sees(bob, "is private")
        await bob.goto(link)
        await sees(bob, "invites you to a race")
        await eve.goto(address)
        await eve.get_by_role("link", name="Sign in").click()
        await expect(eve.get_by_label("Password", exact=True)).to_be_visible()
        await eve.goto(link)
        await sees(eve, "invites you to a race")
        await give_name(bob, "Bob")
        await says(ann.locator(".room"), "Bob")
        await button(ann, "Start").click()
        await sit_through_countdown(site, ann, bob)
        for page in ann, bob:
            await resign(page)
        async with bob.expect_download() as download:
            await button(bob, "Download the record").click()
        assert '"Ann"' in Path(await (await download.value).path()).read_text()  # noqa: ASYNC240
        token = await bob.evaluate("localStorage['samedeal.token']")
        assert [url for url in asked if site_pass in url or token in url or "heron" in url.lower()] == []

        await site.database.write(moderation.ban, "Ann")
        await site.advance(1)
        await says(ann.locator(".doorway"), f"banned from the server. Contact: {CONTACT}")
        await says(eve.locator(".doorway"), "That invitation no longer works")
        await eve.reload()
        await says(eve.locator(".doorway"), "That invitation no longer works")
