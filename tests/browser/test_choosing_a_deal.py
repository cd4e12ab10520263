"""The race is dealt from what the lobby shows, or does not start."""

import pytest
from playwright.async_api import expect

from tests.browser.pages import become, button, give_name, sees
from tests.support.deals import RISING
from tests.support.wire import gather_room

NOTE_LOBBY = """new MutationObserver(() => (window.sawLobby ||= Boolean(document.querySelector(".lobby"))))
    .observe(document, { childList: true, subtree: true })"""


@pytest.fixture
async def bea(lite, page):
    """The guest in a lobby whose host, on the page, has just chosen "Seed or deck"."""
    ann, bea = await lite.guests("Ann", "Bea")
    await lite.stock()
    await become(lite, page, ann, f"r/{await gather_room(ann, bea)}")
    await page.locator("#option-Deal").select_option("Seed or deck")
    return bea


async def start_is_stopped(page, bea, reason):
    await button(page, "Start the race").click()
    await expect(page.get_by_role("alert").filter(has_text=reason)).to_be_in_viewport()
    await expect(button(page, "Start the race")).not_to_have_attribute("aria-busy", "true")
    await bea.catch_up()
    assert (bea.room["phase"], bea.room["dealing"]) == ("lobby", False)


async def test_start_straight_after_typing_uses_the_seed(lite, page, bea):
    await page.get_by_label("Deck", exact=True).fill(RISING)
    await page.get_by_label("Seed", exact=True).fill(" friday ")
    await expect(page.get_by_label("Deck", exact=True)).to_be_empty()
    await button(page, "Start the race").dispatch_event("click")  # as on a phone, where a button takes no focus
    await bea.expect("board")
    await bea.ask("resign")
    ann = await lite.guest(token=await page.evaluate("localStorage['samedeal.token']"))
    await ann.ask("join_room", code=bea.room["code"])
    await ann.ask("resign")
    assert (await bea.until_room(phase="finished"))["seed"] == "friday"


@pytest.mark.parametrize("key", ["Enter", "Tab"])
async def test_a_seed_is_used_on_enter_and_on_leaving_its_field(page, bea, key):
    await page.get_by_label("Seed", exact=True).fill("friday")
    await page.keyboard.press(key)
    await bea.until_room(lambda room: room["options"]["deal"] == "chosen")
    await expect(page.get_by_text("The race will be dealt from this seed.")).to_be_visible()
    await page.reload()
    await expect(page.get_by_text("A seed or deck is already set.")).to_be_visible()
    await button(page, "Start the race").click()
    await bea.expect("board")


async def test_a_bad_deck_or_an_empty_field_stops_the_start(page, bea):
    await start_is_stopped(page, bea, "Type a seed or a deck")
    await page.get_by_label("Deck", exact=True).fill("AS AS")
    await start_is_stopped(page, bea, "repeats AS")
    await page.get_by_label("Seed", exact=True).fill("friday")
    await page.keyboard.press("Enter")
    await expect(page.get_by_text("dealt from this seed")).to_be_visible()
    await page.get_by_label("Seed", exact=True).clear()
    await start_is_stopped(page, bea, "Type a seed or a deck")
    await page.locator("#option-Deal").select_option("Winnable")
    await expect(page.get_by_label("Seed", exact=True)).to_be_hidden()
    await button(page, "Start the race").click()
    assert (await bea.until_room(phase="racing"))["options"]["deal"] == "proven"


async def test_a_game_that_cannot_be_proven_is_not_called_winnable(lite, page):
    ann, bea = await lite.guests("Ann", "Bea")
    await become(lite, page, bea, f"r/{await gather_room(ann, game='strategy')}")
    await sees(page, "The race")
    await expect(page.locator(".terms div", has_text="Deal")).to_have_text("DealRandom")


async def test_race_a_bot_never_shows_the_invitation_lobby(lite, page):
    await lite.stock()
    await page.add_init_script(NOTE_LOBBY)
    await page.goto(lite.url)
    await button(page, "Race a bot").click()
    await give_name(page, "Ann")
    await expect(page.locator(".countdown")).to_be_visible()
    assert await page.evaluate("sawLobby") is False
