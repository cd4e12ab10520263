from playwright.async_api import expect

from samedeal.community import moderation
from tests.browser.pages import become, button, link, says, sees
from tests.browser.test_site import SERIOUS
from tests.oversight.staff import appoint, waiting, win_daily

PHONE = {"viewport": {"width": 320, "height": 568}, "is_mobile": True, "has_touch": True, "reduced_motion": "reduce"}
SPAM = "Buy <b>gold</b> at https://gold.example/" + "x" * 60


async def tap_in_dialog(page, name):
    await button(page.get_by_role("dialog"), name).tap()


async def is_fit_to_use(page, axe):
    await page.evaluate(axe)
    assert await page.evaluate(SERIOUS, {}) == []
    assert await page.evaluate("document.documentElement.scrollWidth") <= 320


async def test_a_report_is_made_on_one_phone_and_acted_on_from_another(lite, new_page, axe):
    mo, (ann, bob) = await appoint(lite), await lite.guests("Ann", "Bob")
    hers, his, fetched = await new_page(**PHONE), await new_page(**PHONE), []
    hers.on("request", lambda request: fetched.append(request.url))
    await become(lite, his, mo)
    await expect(link(his, "Moderators: nothing waiting")).to_be_visible()

    await bob.ask("create_room", game="klondike-1")
    await become(lite, hers, ann, f"r/{bob.room['code']}")
    await bob.until_room(lambda room: len(room["players"]) == 2)
    await bob.ask("chat", text=SPAM)
    await button(hers.get_by_role("log"), "Bob").tap()
    await tap_in_dialog(hers, "Report")
    await hers.get_by_label("What is wrong?").fill("Spam")
    await is_fit_to_use(hers, axe)
    await tap_in_dialog(hers, "Send report")
    await says(hers.locator(".floating"), "Your report is with the moderators")
    assert not await link(hers, "Moderators").count() and not any("desk" in url for url in fetched)

    await link(his, "Moderators: 1 waiting").tap()
    case = his.locator(".case")
    await says(case, "Reported by Ann: Spam")
    await expect(case.locator("mark")).to_have_text(SPAM)
    await is_fit_to_use(his, axe)
    await button(case, "Ban").tap()
    await tap_in_dialog(his, "Ban")
    await says(his.locator("main"), "Nothing is waiting")
    await bob.expect("error", code="banned")

    await link(his, "Players").tap()
    await his.get_by_label("Name or id").fill("bo")
    await button(his, "Find").tap()
    await expect(link(his, "Bob")).to_be_visible()
    await is_fit_to_use(his, axe)
    await link(his, "Bob").tap()
    await button(his, "Unban").tap()
    await says(his.locator(".deeds"), "Mo unbanned Bob")
    await button(his, "Rename").tap()
    await tap_in_dialog(his, "Rename")
    await sees(his, f"Player {bob.id}")
    await is_fit_to_use(his, axe)

    await lite.database.write(moderation.demote, "Mo")
    await sees(his, "Not open to you")
    await expect(link(his, "Moderators")).to_have_count(0)


async def test_a_suspicion_appears_by_itself_leads_to_its_replay_and_is_voided(lite, new_page, axe):
    mo, (ann, bob), page = await appoint(lite), await lite.guests("Ann", "Bob"), await new_page(**PHONE)
    await become(lite, page, mo, "moderators")
    await says(page.locator("main"), "Nothing is waiting")
    line = await lite.stock()
    for player in ann, bob:
        await win_daily(lite, player, line)
    await waiting(lite, mo)
    case = page.locator(".case")
    await says(case, "Replay sealed")
    await is_fit_to_use(page, axe)

    hers = await new_page(**PHONE)
    await become(lite, hers, ann, "leaderboard?board=daily")
    await button(hers.get_by_role("table"), "Bob").tap()
    await tap_in_dialog(hers, "Report")
    await tap_in_dialog(hers, "Send report")
    await says(case.last, "Reported result Bob")

    await lite.advance(24 * 60 * 60)
    await link(case, "Watch the replay").first.tap()
    await expect(button(page, "Play")).to_be_visible()
    await page.go_back()
    await button(case.first, "Void").tap()
    await tap_in_dialog(page, "Void")
    await expect(case).to_have_count(0)
    await link(page, "Log").tap()
    await says(page.locator(".deeds"), "Mo voided a result of Bob")
    await is_fit_to_use(page, axe)
