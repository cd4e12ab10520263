"""The track and the results say what the server knows."""

import re

import pytest
from playwright.async_api import expect

from samedeal.engine import CARDS
from tests.browser.pages import (
    become,
    button,
    confirm,
    lane,
    link,
    play_daily,
    play_slowly,
    says,
    sees,
    skip_ahead,
    while_time_passes,
)
from tests.browser.table import Keys, Player
from tests.support.deals import RISING
from tests.support.wire import start_race


def dead_deck():
    """In Klondike only twos and kings lie face up, and the aces and queens that they need are under them."""
    tops = {0: "2C", 7: "2D", 13: "2H", 18: "2S", 22: "KC", 25: "KD", 27: "KH"}
    rest = iter(sorted(set(CARDS) - set(tops.values()), key=lambda card: (card[0] not in "AQ", card)))
    return " ".join(tops.get(place) or next(rest) for place in range(52))


async def test_level_players_are_placed_as_the_server_will_rank_them(lite, page):
    ann, bea, cy = await lite.guests("Ann", "Bea", "Cy")
    code = await start_race(ann, bea, game="sir-tommy", deck=RISING)
    await become(lite, page, cy, f"r/{code}")
    await sees(page, "You are watching")
    await play_slowly(lite, bea, ["w>f"] * 3)
    await play_slowly(lite, ann, ["w>f"] * 3)
    await lite.advance(1)
    await expect(page.locator(".count")).to_have_text(["3", "3"])
    await expect(page.locator(".lane bdi")).to_have_text(["Bea", "Ann"])
    await expect(page.locator(".place")).to_have_text(["1st", "2nd"])


async def test_my_own_lane_counts_the_cards_face_down_and_lanes_follow_a_rename(lite, page):
    ann, bea = await lite.guests("Ann", "Bea")
    await become(lite, page, ann, f"r/{await start_race(ann, bea, game='sir-tommy', deck=RISING)}")
    await says(lane(page, "Ann"), "51 face down")
    await Keys(page).play("w>f w>f")
    await says(lane(page, "Ann"), "49 face down")
    await bea.ask("rename", name="Beatrice")
    await expect(page.locator(".full bdi")).to_have_text(["Ann", "Beatrice"])


async def test_a_time_beside_an_ending_is_when_the_last_card_went_up(lite, page):
    ann, bea = await lite.guests("Ann", "Bea")
    code = await start_race(ann, bea, game="sir-tommy", deck=RISING, time_limit=120)
    await play_slowly(lite, bea, ["w>f"], 2.7)
    await play_slowly(lite, ann, ["w>f"], 90)
    await ann.ask("resign")
    await lite.until(ann, "room", phase="finished", step=10)
    await become(lite, page, ann, f"r/{code}")
    await says(page.get_by_role("row", name="Ann"), "Last card up at 1:32.7 Resigned")
    await says(page.get_by_role("row", name="Bea"), "Last card up at 0:02.7 Out of time")


async def test_a_game_at_its_dead_end_is_out_of_moves_and_not_resigned(lite, page):
    ann = await lite.guest()
    code = await start_race(ann, deck=dead_deck())
    await ann.play(*["d"] * 24)
    await become(lite, page, ann, f"r/{code}")
    await Player(page).ready()
    await button(page, "End my game").click()
    await says(page.get_by_role("dialog"), "Your game ends as out of moves, with 0 cards up.")
    await confirm(page, "End my game")
    await expect(page.locator(".finish h1")).to_have_text("Out of moves")


@pytest.mark.parametrize(
    ("limit", "still", "warned", "left"),
    [(600, "1 minute", "30 seconds", r"\d\d\ss to move"), (86_400, "144 minutes", "72 minutes", r"1:1\d:\d\d to move")],
)
async def test_the_words_about_calling_time_follow_the_time_limit(lite, page, limit, still, warned, left):
    ann, bea = await lite.guests("Ann", "Bea")
    code = await start_race(ann, bea, seed="friday", time_limit=limit)
    await ann.ask("resign")
    await become(lite, page, ann, f"r/{code}")
    await says(page.locator(".banner"), f"no move for {still}, you can call time: they then have {warned} to move")
    await skip_ahead(lite, page, limit / 10 + 1)
    await button(page, "Call time").click()
    await expect(lane(page, "Bea")).to_contain_text(re.compile(left))


async def test_a_finished_dailys_page_follows_its_unsealing(lite, page):
    ann = await lite.guest()
    await play_daily(lite, ann, (await lite.stock())[:5])
    await become(lite, page, ann, f"r/{ann.room['code']}")
    await sees(page, "Sealed for now")
    await expect(link(page, "Replay")).to_have_count(0)
    await lite.advance(86_400)
    await while_time_passes(lite, link(page, "Replay"), step=10)
    await expect(page.locator(".findings .gain")).to_have_count(2)
