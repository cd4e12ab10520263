"""Replay, review, ghost and the checks of fairness."""

import asyncio
import json
import re

from playwright.async_api import expect

from samedeal.engine import new_game
from tests.browser.pages import (
    become,
    button,
    give_name,
    link,
    play_slowly,
    ranked_race,
    resign,
    sees,
    sit_through_countdown,
)
from tests.browser.table import Keys, Player
from tests.support.deals import RISING, winnable
from tests.support.servers import SAMEDEAL
from tests.support.wire import start_race

FACE_UP = "cards => cards.map(card => card.dataset.card).sort()"


def face_up(line):
    game = new_game("klondike-1", seed=winnable()[0])
    for move in line:
        game.play(move)
    return sorted(card for pile in game.piles().values() for card in pile.cards)


async def shown_on(screen):
    return await screen.locator("[data-card]").evaluate_all(FACE_UP)


async def test_a_race_is_replayed_reviewed_raced_as_a_ghost_and_verified(lite, new_page):
    line = await lite.stock()
    ann, bea = await lite.guests("Ann", "Bea")
    code = await start_race(ann, bea)
    page = await new_page(reduced_motion="reduce")
    await become(lite, page, ann, f"r/{code}")
    await play_slowly(lite, bea, line)
    await Keys(page).play(line[:30])
    await resign(page)
    await sees(page, "You came 2nd")

    await link(page, "Replay").click()
    winner, mine = page.locator(".screen").first, page.locator(".screen").last
    await page.get_by_label("Position").fill("20000")
    await expect(winner).to_contain_text("Move 20:")
    await expect(mine).to_contain_text("The deal")
    assert (await shown_on(winner), await shown_on(mine)) == (face_up(line[:20]), face_up([]))
    await button(page, "Next move").click()
    await expect(winner).to_contain_text("Move 21:")
    await page.get_by_label("Position").press("ArrowLeft")
    await expect(winner).to_contain_text("Move 20:")
    await page.get_by_label("Position").fill(str(len(line) * 1000 - 4000))
    await page.get_by_label("8×").check()
    await button(page, "Play").click()
    await expect(winner).to_contain_text("52 cards up")
    await expect(mine).to_contain_text("Move 30:")
    await page.get_by_label("The first player").select_option(index=1)
    await expect(winner).to_contain_text("Move 30:")

    await page.go_back()
    await link(page, "Review").click()
    await sees(page, "It could still be won")
    await expect(page.get_by_text("knows where every hidden card lay")).to_be_visible()
    await expect(page.get_by_text("After your move 30, you stopped and Bea")).to_be_visible()
    await button(page, "Watch a winning line").click()
    await page.get_by_label("Position").press("End")
    await expect(page.locator(".screen")).to_contain_text("52 cards up")

    await link(page, "Results").click()
    await button(page, "Beat my run").click()
    friend = await new_page()
    await friend.goto(await page.get_by_label("Link to your ghost").input_value())
    await sees(friend, "Can you beat Ann")
    await give_name(friend, "Cy")
    await sit_through_countdown(lite, friend)
    await expect(friend.locator(".full .lane", has_text="Ann").locator(".badge")).to_have_text("ghost")
    await Keys(friend).play(line[:30])
    await resign(friend)
    await sees(friend, "You beat the ghost")  # as many cards, and sooner

    await page.keyboard.press("Escape")
    async with page.expect_download() as download:
        await link(page, "Download the record").click()
    record = await (await download.value).path()
    assert {json.loads(line)["player"] for line in record.read_text().splitlines()} == {"Ann", "Bea"}
    assert await (await asyncio.create_subprocess_exec(SAMEDEAL, "verify", record)).wait() == 0

    await link(page, "Samedeal").click()
    await expect(page.get_by_role("row", name="Cy")).to_contain_text("Beat the ghost")


async def test_the_review_names_the_turning_point_and_plays_on_from_before_it(lite, page):
    ann = await lite.guest()
    code = await start_race(ann, game="sir-tommy-classic", deck=RISING)
    await ann.play(*["w>f"] * 44, *["w>t1"] * 5, "w>t2")  # a king goes on top of all four queens
    await ann.ask("resign")
    await become(lite, page, ann, f"review/{code}")
    await sees(page, "Move 49 was the turning point")
    await expect(page.get_by_text("After K♣\ufe0e to column 1, no line wins.")).to_be_visible()
    await button(page, "Play on from there").click()
    await Player(page).ready()
    await expect(page.locator("[data-pile=t1]")).to_have_count(4)


async def test_a_server_that_swaps_the_seed_is_found_out(lite, page):
    def tamper(browser):
        server = browser.connect_to_server()
        server.on_message(lambda text: browser.send(re.sub(r'"seed":"[^"]*"', '"seed":"another"', text)))

    ann, bea = await lite.guests("Ann", "Bea")
    code = await ranked_race(lite, ann, bea)
    await page.route_web_socket("**/ws", tamper)
    await become(lite, page, bea, f"r/{code}")
    await expect(page.locator(".findings li")).to_have_text(
        ["The seed does not match the commitment.", "The seed does not give the cards that were dealt."]
    )
