"""What holds on every page."""

from datetime import UTC, datetime

import pytest
from playwright.async_api import expect

from tests.browser import tour
from tests.browser.pages import become, button, give_name, link, resign, sees, sit_through_countdown, skip_ahead
from tests.browser.table import Keys, Player
from tests.support.servers import Samedeal
from tests.support.wire import gather_room, start_race

SERIOUS = """async (rules) => (await axe.run({ resultTypes: ["violations"], ...rules })).violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`))"""
FIRST_LOAD_LIMIT = 150_000


@pytest.mark.parametrize("screens", [tour.racing, tour.community])
async def test_every_screen_passes_axe_in_both_themes_and_fits_a_phone(lite, new_page, screens, axe):
    page = await new_page(reduced_motion="reduce", viewport={"width": 360, "height": 700})
    async for screen in screens(lite, page):
        if not await page.evaluate("'axe' in window"):
            await page.evaluate(axe)
        for theme, rules in ("light", {}), ("dark", {"runOnly": ["color-contrast", "link-in-text-block"]}):
            await page.emulate_media(color_scheme=theme)
            await expect(page.locator("html")).to_have_attribute("data-theme", theme)
            assert await page.evaluate(SERIOUS, rules) == [], (screen, theme)
        assert await page.evaluate("document.documentElement.scrollWidth") <= 360, screen


async def test_the_way_to_a_board_is_light_and_all_from_this_server(lite, page):
    requests = []
    page.on("request", lambda request: requests.append(request))
    await lite.stock()
    await page.goto(lite.url)
    await button(page, "Race a bot").click()
    await give_name(page, "Ann")
    await sit_through_countdown(lite, page)
    assert all(request.url.startswith(lite.url) for request in requests)
    sizes = [await request.sizes() for request in requests]
    assert sum(size["responseHeadersSize"] + size["responseBodySize"] for size in sizes) < FIRST_LOAD_LIMIT
    assert len({request.url for request in requests}) <= 7  # the page, and the six that a browser fetches at once


async def test_a_second_visit_asks_only_whether_the_page_has_changed(lite, page):
    async def counted(scope, receive, send):
        asked.append(scope["path"])
        await router(scope, receive, send)

    ann, site, asked = await lite.guest(), lite.nodes[0].listener.site, []
    path = f"r/{await start_race(ann, seed='friday')}"
    await become(lite, page, ann, path)
    await Player(page).ready()
    router, site._router = site._router, counted
    again = await page.context.new_page()
    await again.goto(f"{lite.url}/{path}")
    await Player(again).ready()
    assert asked == [f"/{path}"]


async def test_names_and_chat_stay_text(lite, page):
    name, words = "<img src=x onerror=a()>", '<script>a()</script><a href="/">x</a> &amp;'
    host, me = await lite.guests(name, "Ann")
    code = await gather_room(host, seed=words)
    await become(lite, page, me, f"r/{code}")
    await sees(page, "Players 2 of 32")
    await host.ask("chat", text=words)
    await expect(page.get_by_role("log").locator("bdi")).to_have_text([name, words])
    await host.ask("start")
    await expect(page.locator(".full bdi")).to_have_text([name, "Ann"])
    await host.ask("resign")
    await resign(page)
    await expect(page.locator(".fairness dd")).to_have_text(words)
    await expect(page.locator("main img, main script, .log a")).to_have_count(0)
    await button(page.locator("table"), name).click()
    await sees(page, name)
    await link(page, "Profile").click()
    await expect(page).to_have_title(f"{name} #{host.id} · Samedeal")


async def test_the_clock_is_the_servers_on_a_wrong_device_and_after_a_sleep(lite, page):
    ann = await lite.guest()
    code = await start_race(ann, seed="friday", time_limit=3600)
    await lite.advance(125.5)
    await page.clock.set_fixed_time(datetime(2001, 1, 1, tzinfo=UTC))
    await become(lite, page, ann, f"r/{code}")
    await expect(page.get_by_role("timer")).to_have_text("2:05 of 1:00:00")
    await page.clock.set_fixed_time(datetime(2040, 1, 1, tzinfo=UTC))
    await lite.advance(60)
    await expect(page.get_by_role("timer")).to_have_text("3:05 of 1:00:00")
    await skip_ahead(lite, page, 3400)
    await expect(page.get_by_role("timer")).to_have_text("59:45 0:15 left")


async def test_the_page_says_that_it_is_reconnecting_and_comes_back(lite, page):
    ann = await lite.guest()
    await become(lite, page, ann, f"r/{await start_race(ann, seed='friday')}")
    await Keys(page).play("d")
    await lite.__aexit__()
    await expect(page.get_by_text("Reconnecting…")).to_be_visible()
    await page.keyboard.press("d")
    await lite.__aenter__()
    assert await Player(page).ready(2) == 2
    await expect(page.get_by_text("Reconnecting…")).to_be_hidden()


async def test_the_page_comes_back_behind_a_proxy_that_hides_the_health_check(lite, page, line):
    ann = await lite.guest()
    await become(lite, page, ann, f"r/{await start_race(ann, seed='friday')}")
    await Player(page).ready()
    await page.route("**/healthz", lambda route: route.fulfill(status=404))
    async with page.expect_response("**/healthz"):
        await line.cut()
    await Keys(page).play("d")


async def test_a_token_that_the_server_does_not_know_leads_to_a_fresh_start(lite, page):
    await page.goto(lite.url)
    await page.evaluate("localStorage.setItem('samedeal.token', 'from another database')")
    await page.reload()
    await button(page, "Race a friend").click()
    await give_name(page, "Ann")
    await sees(page, "Players 1 of 32")


async def test_a_tab_left_open_takes_up_the_name_given_in_another(lite, page):
    await page.goto(f"{lite.url}/r/{await gather_room(await lite.guest('Bea'))}")
    await sees(page, "invites you")
    other = await page.context.new_page()
    await other.goto(lite.url)
    await button(other, "Race a friend").click()
    await give_name(other, "Ann")
    await sees(other, "Players 1 of 32")
    await page.wait_for_function("() => localStorage['samedeal.token']")
    await give_name(page, "Ann")
    await expect(page.locator(".list .name")).to_have_text(["Bea #1 host", "Ann #2 you"])


async def test_the_chosen_theme_outlasts_a_reload_and_overrides_the_system(lite, new_page):
    page = await new_page(color_scheme="dark")
    await page.goto(lite.url)
    await expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    await page.get_by_label("Light").check()
    await expect(page.locator("html")).to_have_attribute("data-theme", "light")
    await page.reload()
    await expect(page.locator("html")).to_have_attribute("data-theme", "light")


async def test_the_site_works_under_a_sub_path_and_shares_its_public_address(page):
    with Samedeal(public_url="http://cards.test/club/") as site:
        await page.goto(f"{site.url}/club/games/colonel")
        await button(page, "Race a friend").click()
        await give_name(page, "Ann")
        code = await page.locator(".code").inner_text()
        await page.reload()
        assert page.url == f"{site.url}/club/r/{code}"
        await expect(page.get_by_label("Invitation link")).to_have_value(f"http://cards.test/club/r/{code}")
        await page.wait_for_function("() => document.querySelector('.qr').naturalWidth > 0")
        await page.close()


async def test_plain_http_still_copies_links_and_gives_the_command_to_check_a_deal(lite, page):
    # Loopback counts as secure, so take away what browsers withhold from any other plain HTTP page.
    await page.add_init_script("delete Navigator.prototype.clipboard; delete Crypto.prototype.subtle")
    await lite.stock()
    ann = await lite.guest()
    code = await gather_room(ann)
    await become(lite, page, ann, f"r/{code}")
    await expect(page.get_by_text("samedeal serve --host 0.0.0.0")).to_be_visible()
    await button(page, "Copy link").click()
    await expect(page.get_by_text("Copied.")).to_be_visible()
    message = page.get_by_role("textbox", name="Message")
    await message.press("ControlOrMeta+v")
    await expect(message).to_have_value(f"{lite.url}/r/{code}")
    await button(page, "Start alone").click()
    await Player(page).ready()
    await resign(page)
    await expect(page.locator(".fairness")).to_contain_text("only over HTTPS")
    await expect(page.locator(".fairness")).to_contain_text(f"samedeal verify samedeal-{code}.jsonl")
