"""Programs and runs that were too fast are labelled, and the browser's own speed is never held against a person."""

from itertools import count

import pytest
from playwright.async_api import expect

from samedeal.bots import hint
from samedeal.deal import Deal
from samedeal.engine import is_too_fast, new_game
from samedeal.engine.pace import DECISION_TIME
from samedeal.storage.races import pool
from tests.browser.pages import become, button, lane, link, play_daily, resign, says, sees
from tests.browser.table import PHONE, Keys, Player
from tests.support.site import Site
from tests.support.wire import gather_room

TOO_FAST, WHY_TOO_FAST, WHY_LAST = "Too fast to count", "under 0.2 seconds a choice", "programs are placed after"


@pytest.fixture
async def fair(sqlite_url):
    async with Site(sqlite_url, fair_play=True) as site:
        yield site


class HeldKeys(Keys):
    """Leans on every key until it repeats."""

    async def press(self, *keys):
        if self.state.get("vacated") == "w":  # a key just after a card has left by itself is ignored
            await self.page.wait_for_selector("[data-seq]:not([data-vacated=w])")
        for key in keys:
            for _ in range(1 if key.startswith("Arrow") else 3):
                await self.page.keyboard.down(key)
            await self.page.keyboard.up(key)


def won_with_auto_play(game):
    """A seed on which the hints win when every safe card goes up first."""

    def wins(seed):
        played = new_game(game, seed=seed)
        while not played.can_finish and len(played.moves) < 90 and (advice := hint(played.rules, played.view())):
            played.play(played.forced_move() or next(iter(played.safe_moves()), advice.move))
        return played.can_finish

    return next(filter(wins, map(str, count())))


@pytest.mark.parametrize(("game", "most_by_hand"), [("klondike-1", None), ("sir-tommy", 24)])
async def test_held_keys_auto_play_and_finish_make_no_decisions(fair, page, line, game, most_by_hand):
    """The server's clock moves only when a hand moves a card, and then by the least that the rule allows.

    Draws, repeats and whatever the page does unasked take no time at all, so one decision among them tips the run over.
    """
    seed = won_with_auto_play(game)
    await fair.database.write(pool.add, game, Deal(seed, proven=True, grade="medium"))
    await page.add_init_script("""localStorage["samedeal.table"] = '{"autoPlay": true}'""")
    await become(fair, page, await fair.guest(), f"daily/{game}")
    await button(page, "Play today").click()
    player, played, by_hand = HeldKeys(page), new_game(game, seed=seed), []
    await player.ready()
    while True:
        for move in line.moves[len(played.moves) :]:
            played.play(move)
        if played.won or len(by_hand) == most_by_hand:
            break
        by_hand.append(hint(played.rules, played.view()).move)
        fair.clock.instant += DECISION_TIME * (by_hand[-1] != "d")
        await player.play(by_hand[-1:])

    if most_by_hand:
        await resign(page)
    else:
        assert played.moves[-1] == "finish"
    await link(page, "See the leaderboard").click()
    await sees(page, "Leaderboards")
    await says(page.locator("tr.mine"), "Ann")
    length = DECISION_TIME * (len(by_hand) - by_hand.count("d"))
    assert is_too_fast(new_game(game, seed=seed), played.moves, length - 1), "there was time to spare"
    assert len(played.moves) > len(by_hand) + 1, "the page played nothing by itself"
    assert played.moves.count("d") == by_hand.count("d")


async def test_a_person_sees_why_a_program_and_a_script_are_placed_behind(fair, new_page):
    ann, script, robo = *await fair.guests("Ann", "Script"), await fair.guest("Robo", program=True)
    winning = await fair.stock()
    code = await gather_room(script, robo, ann)
    page = await new_page(**PHONE)
    main, toast = page.get_by_role("main"), page.locator(".floating")
    await become(fair, page, ann, f"r/{code}")
    await says(main, WHY_LAST)
    await robo.ask("chat", text="Beep")
    await says(page.get_by_role("log"), "Robo program Beep")

    await script.send("start")
    await Player(page).ready()
    await robo.expect("board")
    await robo.play(*winning)
    await says(lane(page, "Robo"), "Won in")
    await script.expect("board")
    await script.play(*winning)
    await says(lane(page, "Script", "compact"), "Script too fast")
    assert "Play on for your place" not in await toast.inner_text()
    await says(lane(page, "Robo", "compact"), "Robo program")
    await button(page, "Players: you are 1st of 3").click()
    await says(page.locator(".players"), WHY_TOO_FAST)
    await button(page, "Close the panel").click()
    await resign(page)

    await sees(page, "You came first")
    await expect(page.locator(".finish")).not_to_contain_text("ahead of")
    rows = page.locator("table.results tbody tr")
    await expect(rows).to_contain_text(["Ann", "program", TOO_FAST])
    for why in WHY_TOO_FAST, WHY_LAST:
        await says(main, why)
    await link(page, "Replay").click()
    await expect(page.locator("option", has_text="Robo").first).to_contain_text("(program)")
    await expect(page.locator("option", has_text="Script").first).to_contain_text(TOO_FAST)
    await page.goto(f"{fair.url}/ghost/{code}/{script.id}")
    await says(main, TOO_FAST)
    await page.goto(f"{fair.url}/p/{robo.id}")
    await says(page.locator(".heading"), "Robo program")


async def test_a_daily_that_was_too_fast_says_why_and_programs_have_their_own_board(fair, new_page):
    ann, bea, robo = *await fair.guests("Ann", "Bea"), await fair.guest("Robo", program=True)
    winning = await fair.stock()
    for guest, seconds in (ann, 0), (robo, 0), (bea, 1):
        await play_daily(fair, guest, winning, seconds=seconds)
    page = await new_page(**PHONE)
    main, names = page.get_by_role("main"), page.locator("table.results .name")
    await become(fair, page, ann, f"r/{ann.room['code']}?result")
    await sees(page, TOO_FAST)
    await expect(page.locator(".cup")).to_have_count(0)
    await says(main, WHY_TOO_FAST)
    await link(page, "See the leaderboard").click()
    await says(main, "You are not on this board")
    await page.get_by_label("Programs").check()
    await says(names, "Robo program")
    await page.get_by_label("Rating").check()
    await says(main, "No program is on this board yet")
    await says(main, "ranked races between programs")
    await page.get_by_label("Wins").check()
    await page.get_by_label("People").check()
    await says(names, "Bea")

    await page.goto(fair.url)
    await link(page, TOO_FAST).click()
    await says(main, WHY_TOO_FAST)
    await says(page.locator("#day-2027-03-10"), "not counted: too fast")
    await page.goto(f"{fair.url}/p/{ann.id}")
    await says(page.locator("table.results"), TOO_FAST)
    await says(main, WHY_TOO_FAST)

    page = await new_page(**PHONE)
    await become(fair, page, robo, "leaderboard")
    await says(page.locator("tr.mine"), "Robo program")
    await says(page.locator(".whoami"), "Robo program")
