"""Moves that the server has not stored: they outlast the page, and the player is told the truth about them."""

import pytest
from playwright.async_api import expect

from samedeal.engine import parse_move
from tests.browser.table import Clicks, expected, sit_down, spot, stacked
from tests.support.deals import FALLING

DECK = stacked(t1="2S", t2="3S", t3="AS", t4="4H", s="AH AD")
KEPT = "localStorage.getItem('samedeal.moves')"


async def make(page, moves):
    """Without waiting for the server. A source alone is a tap on it."""
    player = Clicks(page)
    for move in map(parse_move, moves.split()):
        await player.make(move)


async def elsewhere(site, page):
    """The same player on another device, in the page's seat."""
    device = await site.guest(token=await page.evaluate("localStorage['samedeal.token']"))
    await device.ask("join_room", code=page.url.rpartition("/")[2])
    return device


async def test_a_silent_line_is_shown_until_the_moves_are_stored(lite, page, line):
    await page.clock.install()
    await sit_down(lite, page, deck=DECK)
    await page.clock.pause_at(await page.evaluate("Date.now() / 1000 + 5"))
    line.up.clear()
    await make(page, "d t3>f")
    await page.clock.run_for(1000)
    assert not await page.locator(".sd-unsaved").is_visible()
    await page.clock.run_for(2000)
    await expect(page.locator(".sd-unsaved")).to_have_text("2 moves not saved yet. Kept on this device to send later.")
    await expect(page.get_by_role("button", name="Resign")).to_be_disabled()
    line.up.set()
    await expect(page.locator(".sd-unsaved")).to_be_hidden()
    await expect(page.get_by_role("button", name="Resign")).to_be_enabled()


@pytest.mark.parametrize("lost", ["up", "down"])
async def test_moves_and_the_taps_that_wait_behind_them_outlast_a_reload(lite, page, line, lost):
    game = await sit_down(lite, page, deck=DECK)
    getattr(line, lost).clear()
    # Only the server can say that the two and the three now go up, so they wait, with the draw behind them.
    await make(page, "d t3>f t1 t2 d")
    await line.reload(page)
    player = Clicks(page)
    await player.ready(5)
    assert await player.sees() == expected(game, "d t3>f t1>f t2>f d")
    assert await page.evaluate(KEPT) is None


async def test_a_second_tab_sends_them_and_the_first_does_not_play_them_again(lite, page, line):
    game = await sit_down(lite, page, deck=DECK)
    line.up.clear()
    line.down.clear()
    await make(page, "t3>f t1 d")
    second = Clicks(await page.context.new_page())
    await second.page.goto(page.url)
    await second.ready(3)
    await line.cut()
    first = Clicks(page)
    assert await first.ready(3) == 3
    assert await first.sees() == expected(game, "t3>f t1>f d")


@pytest.mark.parametrize("reload", [True, False])
async def test_no_card_is_played_for_one_that_another_device_has_placed(lite, page, line, reload):
    game = await sit_down(lite, page, deck=DECK)
    line.up.clear()
    line.down.clear()
    await make(page, "t3>f d d")
    device = await elsewhere(lite, page)
    await device.play("d")
    await (line.reload(page) if reload else line.cut())
    await expect(page.locator(".sd-notice")).to_contain_text("your unsaved moves were dropped")
    player = Clicks(page)
    assert await player.ready(1) == 1
    assert await player.sees() == expected(game, "d")
    assert await page.evaluate(KEPT) is None


@pytest.mark.parametrize("reload", [True, False])
async def test_moves_that_come_after_the_end_are_said_not_to_count(lite, page, line, reload):
    await sit_down(lite, page, "sir-tommy", deck=FALLING, time_limit=60)
    line.up.clear()
    line.down.clear()
    await make(page, "w>t1")
    await lite.advance(65)
    await (line.reload(page) if reload else line.cut())
    await expect(page.get_by_text("before your last moves reached the server")).to_be_visible()
    assert await page.evaluate(KEPT) is None


async def test_kept_moves_are_one_players_in_one_room_and_are_cleared_a_day_after_it(lite, page, line):
    await sit_down(lite, page, deck=DECK)
    line.up.clear()
    await make(page, "d")
    await line.reload(page, "about:blank")
    game = await sit_down(lite, page, deck=DECK)
    assert await Clicks(page).sees() == expected(game)
    assert await page.evaluate(KEPT)
    await lite.advance(25 * 3600)
    await page.reload()
    await page.wait_for_function(f"() => {KEPT} === null")


async def test_where_nothing_can_be_kept_the_player_is_told_to_stay(lite, page, line):
    game = await sit_down(lite, page, deck=DECK)
    await page.evaluate("() => { Storage.prototype.setItem = () => { throw new DOMException('full') } }")
    line.up.clear()
    player = Clicks(page)
    await player.tap(spot(await player.piles(), "t3"))
    await expect(page.locator(".sd-unsaved")).to_have_text("1 move not saved yet. Keep this page open.")
    await line.cut()
    await player.ready(1)
    assert await player.sees() == expected(game, "t3>f")
